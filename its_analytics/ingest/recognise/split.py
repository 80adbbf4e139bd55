"""Cutting many alike tables into one frame of cells, in one native pass."""

from functools import lru_cache

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.sheet import CELL
from its_analytics.ingest.recognise.header_row import Table
from its_analytics.ingest.recognise.plan import Plan
from its_analytics.ingest.sources import Source

_MISSING = ["", "-", "–", "—", "--"]
_SPILL = 3  # cells past the header's last that are looked at


def record_reading(source: Source, table: Table, plan: Plan) -> None:
    """Keeps which header is read as what, for `its check`."""
    source.layout = plan.layout
    source.columns, source.unused = _uses(tuple(table.header.cells), plan)


@lru_cache
def _uses(cells: tuple[str, ...], plan: Plan) -> tuple[dict[str, list[str]], list[str]]:
    columns: dict[str, list[str]] = {}
    for field in plan.fields:
        columns.setdefault(field.name, []).append(cells[field.position])
    used = {field.position for field in plan.fields}
    return columns, [cell for position, cell in enumerate(cells) if cell and position not in used]


def split_cells(tables: list[Table], plan: Plan, findings: Findings) -> pl.DataFrame:
    """The filled rows of tables that share a plan, less repeats of the header.

    A row has its `at`, its number of filled `cells`, the `first` of them, and the plan's columns, named by position.
    """
    names = [str(position) for position in range(plan.width + _SPILL)]
    bodies = [table.body if table.body.endswith("\n") else table.body + "\n" for table in tables]
    frame = pl.read_csv(
        "".join([CELL.join(names), "\n", *bodies]).encode(),
        separator=CELL,
        quote_char=None,
        infer_schema=False,
        truncate_ragged_lines=True,
    )
    spans = pl.DataFrame({"first": [table.at + 1 for table in tables], "rows": [body.count("\n") for body in bodies]})
    at = spans.select(at=pl.int_ranges("first", pl.col("first") + pl.col("rows"))).explode("at")["at"]
    filled = [name for name in names if frame[name].null_count() < frame.height]
    frame = frame.with_columns(at, *(pl.col(name).str.strip_chars() for name in filled))
    frame = frame.with_columns(pl.when(~pl.col(name).is_in(_MISSING)).then(pl.col(name)) for name in filled)
    if spill := [name for name in names[plan.width :] if name in filled]:
        findings.each("too_many_cells", frame.select("at", cell=pl.coalesce(spill)).drop_nulls())
    frame = frame.with_columns(
        cells=pl.sum_horizontal(pl.col(name).is_not_null() for name in filled or names),
        first=pl.coalesce(filled or names),
    )
    used = dict.fromkeys(str(field.position) for field in plan.fields)
    return _without_headers(frame.select("at", "cells", "first", *used).filter(pl.col("cells") > 0), tables, plan)


def _without_headers(frame: pl.DataFrame, tables: list[Table], plan: Plan) -> pl.DataFrame:
    headers = [line.split(CELL) for line in {table.header.line.lower() for table in tables}]
    same = [
        field.cells.str.to_lowercase().is_in([header[field.position].strip() for header in headers])
        for field in plan.fields
    ]
    if not frame.select(pl.any_horizontal(same[-2:]).any()).item():  # cheap, and nearly always settles it
        return frame
    none_differs = pl.all_horizontal(each.fill_null(True) for each in same)
    return frame.filter(~(none_differs & (pl.sum_horizontal(same) >= min(2, len(same)))))
