"""Finding the table in a sheet, and splitting many alike tables into one frame."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.findings import Log
from its_analytics.ingest.read.limits import HEADER_WITHIN
from its_analytics.ingest.read.sheet import CELL, Sheet
from its_analytics.ingest.recognise.header_words import Column, Headers
from its_analytics.ingest.recognise.plan import Plan

_MISSING = ["", "-", "–", "—", "--"]
_SPILL = 3  # cells past the header's last that are looked at


class Header(NamedTuple):
    cells: list[str]  # with the label above each, where the header has two rows
    columns: list[Column | None]
    line: str
    titles: list[str]  # the filled lines above it


class Table(NamedTuple):
    at: int  # the address of the header
    header: Header
    body: str
    round: int | None = None  # from the sheet's name or a title


def filled_lines(text: str) -> Iterator[tuple[int, str, int]]:
    """Each line that has a filled cell, with its index and the offset of the next line."""
    start = index = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text) + 1
        if (line := text[start : end - 1]).strip():  # CELL counts as white space
            yield index, line, end
        start, index = end, index + 1


def _or_left(left: str, label: str) -> str:
    return label or left


class HeaderFinder:
    """Finds the first row that `fits`. Most files share their header, so readings are kept."""

    def __init__(self, headers: Headers, fits: Callable[[list[Column | None]], bool]) -> None:
        self.headers, self.fits = headers, fits
        self._readings: dict[tuple[str, str], tuple[list[str], list[Column | None], bool]] = {}

    def _read(self, above: str, line: str) -> tuple[list[str], list[Column | None], bool]:
        if (above, line) not in self._readings:
            cells = [cell.strip() for cell in line.split(CELL)]
            labels = [cell.strip() for cell in above.split(CELL)]
            if sum(map(self.headers.is_group, labels)) > 1:
                labels += [""] * (len(cells) - len(labels))
                spans = list(accumulate(labels, _or_left))
                cells = [self._join(*three) for three in zip(spans, labels, cells, strict=False)]
            columns = [self.headers.read(cell) if cell else None for cell in cells]
            self._readings[above, line] = cells, columns, self.fits(columns)
        return self._readings[above, line]

    def _join(self, span: str, label: str, cell: str) -> str:
        if not cell or cell == label:
            return label
        return f"{span} {cell}" if self.headers.is_group(span) and self.headers.read(f"{span} {cell}") else cell

    def find(self, sheet: Sheet, at: int) -> Table | None:
        titles: list[str] = []
        lines = islice(filled_lines(sheet.text), HEADER_WITHIN + 1)
        for index, line, end in lines:
            cells, columns, fits = self._read(titles[-1] if titles else "", line)
            if fits:
                if not any(column and column.quantity == "op" for column in columns):
                    # Perhaps only the upper of two header rows.
                    for lower in islice(lines, 1):
                        both = self._read(line, lower[1])
                        if both[2] and any(column and column.quantity == "op" for column in both[1]):
                            (index, line, end), (cells, columns, _) = lower, both
                return Table(at + sheet.first_row + index, Header(cells, columns, line, titles), sheet.text[end:])
            titles.append(line)
        return None


def describe(log: Log, table: Table, plan: Plan) -> None:
    source = log.source(table.at)
    source.layout = plan.layout
    source.columns, source.unused = _uses(tuple(table.header.cells), plan)


@lru_cache
def _uses(cells: tuple[str, ...], plan: Plan) -> tuple[dict[str, list[str]], list[str]]:
    columns: dict[str, list[str]] = {}
    for (name, _), position in plan.fields:
        columns.setdefault(name, []).append(cells[position])
    used = {position for _, position in plan.fields}
    return columns, [cell for position, cell in enumerate(cells) if cell and position not in used]


def split_cells(tables: list[Table], plan: Plan, log: Log) -> pl.DataFrame:
    """The filled rows of tables that share a plan: `at`, then the plan's columns by position, as text or null."""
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
        rows = frame.select("at", cell=pl.coalesce(spill)).drop_nulls()
        fix = "If a name holds the separator, put it in quotation marks; else give the column a header."
        log.each(rows, "error", "too_many_cells", 'The row has more cells than the header: "{cell}".', fix, "cell")
    frame = frame.with_columns(
        cells=pl.sum_horizontal(pl.col(name).is_not_null() for name in filled or names),
        first=pl.coalesce(filled or names),
    )
    used = dict.fromkeys(str(position) for _, position in plan.fields)
    return frame.select("at", "cells", "first", *used).filter(pl.col("cells") > 0)


def drop_repeated_headers(frame: pl.DataFrame, tables: list[Table], plan: Plan) -> pl.DataFrame:
    written = {table.header.line.lower() for table in tables}
    same = [
        pl.col(str(position)).str.to_lowercase().is_in([line.split(CELL)[position].strip() for line in written])
        for _, position in plan.fields
    ]
    # The first test is cheap, and nearly always settles it.
    if not frame.select(pl.any_horizontal(same[-2:]).any()).item():
        return frame
    return frame.filter(
        ~(pl.all_horizontal(each.fill_null(True) for each in same) & (pl.sum_horizontal(same) >= min(2, len(same))))
    )
