"""The form that every file format is read into: a grid of text."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.limits import check_limit
from its_analytics.names.months import month_of
from its_analytics.text import words

CELL = "\x1f"  # the unit separator
_FILLED = re.compile(r"\S")
_LONG_LINE = re.compile(rf"\n(.{{{limits.MAX_COLUMNS},}})")  # with ^ it would be tried at every character


# What spreadsheet programs show for a formula that fails, in English, Spanish, French and German.
_ERROR_WORDS = "REF|VALUE|VALOR|VALEUR|WERT|BEZUG|DIV/0|NAME|NOMBRE|NOM|NUM|NULL|ERROR|SPILL"
SHOWN_ERROR = rf"#N/[AD]|#NV|#[¡¿]?(?:{_ERROR_WORDS})[!?]|Err:\d{{3}}"


class LostCell(NamedTuple):
    """A cell that reads as blank, though it is not empty."""

    row: int
    position: int  # among the cells of its line
    name: str  # such as "D7"
    error: str | None  # such as "#N/A"; None for a formula that was saved without its value


class Caveat(NamedTuple):
    """A warning about a sheet that is read all the same, by its code in words/problems/."""

    code: str
    fields: dict[str, object]
    unread_fact: str | None = None  # If another source gives this fact of the event, we drop the warning.


class Sheet(NamedTuple):
    """Rows end in a line feed and cells in CELL, so that thousands of sheets can be split in one native pass."""

    text: str
    format: str  # for people: "csv, cp1252, semicolons"
    name: str | None = None
    first_row: int = 1  # the number of the text's first line, as the user's program shows it
    hidden: bool = False
    cut_off: bool = False  # the last line is short and unfinished
    lost: tuple[LostCell, ...] = ()
    caveats: tuple[Caveat, ...] = ()
    path: tuple[str, ...] | None = None  # in JSON, the keys that lead to its list
    source_rows: tuple[int, ...] = ()  # for the result of a FILE.sql, the file's row that each of its rows came from

    def is_within(self, other: "Sheet") -> bool:
        if self.path is None or other.path is None:
            return False
        return len(self.path) > len(other.path) and self.path[: len(other.path)] == other.path

    def source_row(self, row: int) -> int:
        return self.source_rows[row - 1] if self.source_rows and row else row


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
            return f"{value:%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00")
        case list():
            return "|".join(as_text(item) for item in value)
    return str(value)


def was_a_score(text: str) -> bool:
    """Whether a cell that should hold a score holds the date or time that a spreadsheet makes of "7-3"."""
    tokens = words(text)
    names_a_month = len(tokens) > 1 and any(month_of(token) for token in tokens if token.isalpha())
    return names_a_month or bool(re.fullmatch(r"\d+([-/.:])\d+\1\d+([ T].*)?|4\d{4}", text))


def join_rows(rows: Iterable[list[str]]) -> str:
    lines = []
    for row in rows:
        line = CELL.join(row)
        if line.count(CELL) >= len(row) or "\n" in line or "\r" in line:
            line = CELL.join(" ".join(cell.split()) for cell in row)
        lines.append(line)
    return "\n".join(lines)


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that has a filled cell, with its index."""
    start = index = 0
    while filled := _FILLED.search(text, start):  # CELL counts as white space
        begin = max(start, text.rfind("\n", start, filled.start()) + 1)
        index += text.count("\n", start, begin)
        start = text.find("\n", begin) + 1 or len(text) + 1
        yield index, text[begin : start - 1]
        index += 1


def check_size(sheet: Sheet) -> None:
    if len(sheet.text) <= limits.MAX_COLUMNS:
        return
    check_limit(sheet.text.count("\n"), limits.MAX_ROWS, "rows")
    for line in _LONG_LINE.finditer(f"\n{sheet.text}"):
        cells = line[1].rstrip(CELL).split(CELL)
        if len(cells) > limits.MAX_COLUMNS or max(map(len, cells)) > limits.MAX_CELL_LENGTH:
            row = sheet.first_row + sheet.text.count("\n", 0, line.start())
            check_limit(len(cells), limits.MAX_COLUMNS, "columns", row)
            check_limit(max(map(len, cells)), limits.MAX_CELL_LENGTH, "cell_length", row)
