"""Cutting many alike tables into one frame of cells, in one native pass."""

from functools import lru_cache

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.sheet import CELL
from its_analytics.ingest.recognise.header_row import Table
from its_analytics.ingest.recognise.plan import Plan
from its_analytics.ingest.sources import row_of

MISSING = ["", "-", "–", "—", "--"]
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
    # As lists, so that time and memory go by the cells that there are, and not by rows × columns.
    lines = lines.explode("line", "at").filter(pl.col("line") != "")
    text = pl.element().str.strip_chars()
    cells = pl.col("line").str.split(CELL).list.head(plan.width + _SPILL)
    cut = lines.lazy().select("at", row=cells.list.eval(pl.when(~text.is_in(MISSING)).then(text)))
    lines = cut.collect(engine="streaming")  # on every core
    row, filled = pl.col("row"), pl.col("row").list.drop_nulls()
    too_long = lines.filter(row.list.len() > plan.width)
    spilled = too_long.select("at", cell=row.list.slice(plan.width).list.drop_nulls().list.first())
    findings.each("too_many_cells", spilled.drop_nulls())
    used = {str(field.position): row.list.get(field.position, null_on_oob=True) for field in plan.fields}
    for column in {kept.column for kept in plan.kept}:
        own = (kept for kept in plan.kept if kept.column == column)
        named = (pl.lit(kept.name + CELL) + row.list.get(kept.position, null_on_oob=True) for kept in own)
        used[column] = pl.concat_str(named, separator="\n", ignore_nulls=True).replace("", None)
    frame = lines.with_columns(filled=filled).filter(pl.col("filled").list.len() > 0)
    frame = frame.select("at", cells=pl.col("filled").list.len(), first=pl.col("filled").list.first(), **used)
    return _without_headers(frame, tables, plan)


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
