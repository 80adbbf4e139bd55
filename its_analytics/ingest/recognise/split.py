"""Cutting many alike tables into one frame of cells, in one native pass."""

from functools import lru_cache

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.sheet import CELL
from its_analytics.ingest.recognise.header_row import Table
from its_analytics.ingest.recognise.plan import Plan
from its_analytics.ingest.sources import row_of

MISSING = ["", "-", "–", "—", "--"]
_SHORT = 32  # cells: rows up to this long are cut together, and longer ones by powers of two
_SPILL = 3  # cells past the header's last that are looked at


def record_reading(table: Table, plan: Plan, findings: Findings) -> None:
    """Keeps which header is read as what, for `its check`; and warns of cells that we use but cannot read."""
    header_row, used = row_of(table.at) or 0, {field.position for field in plan.fields}
    for cell in table.lost:
        if cell.row == header_row or (cell.row > header_row and cell.position in used):
            code = "error_cell" if cell.error else "formula_without_value"
            findings.add(code, table.at - header_row + cell.row, cell=cell.name, error=cell.error)
    source = findings.sources.of(table.at)
    source.layout, source.titles = plan.layout, table.header.titles
    source.columns, source.unused = _uses(tuple(table.header.cells), plan)


@lru_cache
def _uses(cells: tuple[str, ...], plan: Plan) -> tuple[dict[str, list[str]], list[str]]:
    columns: dict[str, list[str]] = {}
    for field in plan.fields:
        columns.setdefault(field.name, []).append(cells[field.position])
    for kept in plan.kept:
        columns.setdefault("details", []).append(cells[kept.position])
    used = {field.position for field in plan.fields} | {kept.position for kept in plan.kept}
    return columns, [cell for position, cell in enumerate(cells) if cell and position not in used]


def split_cells(tables: list[Table], plan: Plan, findings: Findings) -> pl.DataFrame:
    """The filled rows of tables that share a plan, less repeats of the header.

    A row has its `at`, its number of filled `cells`, the `first` of them, and the plan's columns, named by position.
    Kept cells stand together under schema.DETAILS, a line each: the column's name, CELL and the text.
    """
    bodies = [table.body.removesuffix("\n") for table in tables]
    lines = pl.DataFrame({"first": [table.at + 1 for table in tables], "line": pl.Series(bodies).str.split("\n")})
    lines = lines.select("line", at=pl.int_ranges("first", pl.col("first") + pl.col("line").list.len()))
    lines = lines.explode("line", "at").filter(pl.col("line") != "")
    # Rows of like length together, so that time and memory go by the cells that there are, and not by rows × columns.
    length = (pl.col("line").str.count_matches(CELL, literal=True) + 1).clip(upper_bound=plan.width + _SPILL)
    lines = lines.with_columns(length=length, like=length.clip(lower_bound=_SHORT).log(2).ceil())
    parts = [_cut(part, plan) for part in lines.partition_by("like") or [lines]]
    frame = parts[0] if len(parts) == 1 else pl.concat(parts).sort("at")
    findings.each("too_many_cells", frame.select("at", cell="spilled").drop_nulls())
    return _without_headers(frame.drop("spilled"), tables, plan)


def _cut(lines: pl.DataFrame, plan: Plan) -> pl.DataFrame:
    """As `split_cells` gives them, and the first cell that is `spilled` past the header's last."""
    names = [str(position) for position in range(lines.select(pl.max("length")).item() or 1)]
    cells = pl.col("line").str.split_exact(CELL, len(names) - 1).struct.rename_fields(names)
    rows = lines.lazy().select("at", cells).unnest("line").with_columns(pl.col(names).str.strip_chars())
    rows = rows.with_columns(pl.when(~pl.col(name).is_in(MISSING)).then(name) for name in names)

    def cell(position: int) -> pl.Expr:
        return pl.col(names[position]) if position < len(names) else pl.lit(None, pl.String)

    used = {str(field.position): cell(field.position) for field in plan.fields}
    for column in {kept.column for kept in plan.kept}:
        named = (pl.lit(kept.name + CELL) + cell(kept.position) for kept in plan.kept if kept.column == column)
        used[column] = pl.concat_str(named, separator="\n", ignore_nulls=True).replace("", None)
    spilled = pl.coalesce(cell(plan.width + n) for n in range(_SPILL))
    filled = pl.sum_horizontal(pl.col(names).is_not_null())
    rows = rows.select("at", cells=filled, first=pl.coalesce(names), **used, spilled=spilled)
    return rows.filter(pl.col("cells") > 0).collect(engine="streaming")  # on every core


def _without_headers(frame: pl.DataFrame, tables: list[Table], plan: Plan) -> pl.DataFrame:
    headers = [line.split(CELL) for line in {table.header.line.lower() for table in tables}]
    same = [
        field.cells.str.to_lowercase().is_in(["".join(h[field.position : field.position + 1]).strip() for h in headers])
        for field in plan.fields
    ]
    if not frame.select(pl.any_horizontal(same[-2:]).any()).item():  # cheap, and nearly always settles it
        return frame
    none_differs = pl.all_horizontal(each.fill_null(True) for each in same)
    return frame.filter(~(none_differs & (pl.sum_horizontal(same) >= min(2, len(same)))))
