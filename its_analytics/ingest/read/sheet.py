"""The form that every file format is read into: a grid of text."""

import datetime as dt
from collections.abc import Iterable
from typing import NamedTuple

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.limits import check_limit

CELL = "\x1f"  # the unit separator


class Sheet(NamedTuple):
    """Rows end in a line feed and cells in CELL, so that thousands of sheets can be split in one native pass."""

    text: str
    format: str  # for people: "csv, cp1252, semicolons"
    name: str | None = None
    first_row: int = 1  # the number of the text's first line, as the user's program shows it
    hidden: bool = False
    cut_off: bool = False  # the last line is short and unfinished


def as_text(value: object) -> str:
    """A typed cell, as its user would have typed it."""
    match value:
        case str():
            return value
        case None:
            return ""
        case float() if value != value:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case dt.datetime():
            return value.date().isoformat()
        case list():
            return "|".join(as_text(item) for item in value)
    return str(value)


def join_rows(rows: Iterable[list[str]]) -> str:
    lines = []
    for row in rows:
        line = CELL.join(row)
        if line.count(CELL) >= len(row) or "\n" in line or "\r" in line:
            line = CELL.join(" ".join(cell.split()) for cell in row)
        lines.append(line)
    return "\n".join(lines)


def check_size(sheet: Sheet) -> None:
    if len(sheet.text) <= limits.MAX_COLUMNS:
        return
    check_limit(sheet.text.count("\n"), limits.MAX_ROWS, "rows")
    lines = sheet.text.split("\n")
    if max(map(len, lines)) >= limits.MAX_COLUMNS:
        for row, line in enumerate(lines, sheet.first_row):
            cells = line.rstrip(CELL).split(CELL)
            check_limit(len(cells), limits.MAX_COLUMNS, "columns", row)
            check_limit(max(map(len, cells)), limits.MAX_CELL_LENGTH, "characters in one cell", row)
