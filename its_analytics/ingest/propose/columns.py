"""A sheet's columns, by what their cells hold. It may have no header."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from its_analytics.ingest.parse.dates import readings
from its_analytics.ingest.read.limits import HEADER_WITHIN
from its_analytics.ingest.read.sheet import CELL, Sheet, filled_lines
from its_analytics.ingest.recognise.header_words import Headers, Meaning, split_side
from its_analytics.ingest.recognise.questions import with_questions
from its_analytics.ingest.reshape.cells import MISSING
from its_analytics.text import fold

MOST = 0.9  # This share of a column's cells must fit a guess. The rest may be typing mistakes.
_COLUMNS = 200  # We look at only this many.
_WHOLE = re.compile(r"(-?\d{1,15})(?:[.,]0+)?")
_PAIR = re.compile(r"(\d{1,4})\s*[-–—−:/]\s*(\d{1,4})(?:\s*\(.*\))?")


@dataclass(frozen=True, eq=False)
class SheetColumn:
    position: int
    header: str
    name: str | int  # as [columns] would name it: by its header, or by its number where that is blank or stands twice
    meaning: Meaning | None
    cells: list[str]

    def __str__(self) -> str:
        return f'"{self.name}"' if isinstance(self.name, str) else f"column {self.name}"

    @property
    def quantity(self) -> str | None:
        return self.meaning.quantity if self.meaning else None

    @cached_property
    def side(self) -> int | None:
        """The side that its header marks."""
        if marked := (self.meaning and self.meaning.side) or split_side(self.header)[0]:
            return marked
        digits = set(re.findall(r"\d+", self.header))
        return int(digits.pop()) if digits in ({"1"}, {"2"}) else None

    @cached_property
    def stem(self) -> str:
        """The header without its side's marker, so that it equals the other side's stem."""
        return re.sub(r"\d", "", split_side(self.header)[1])

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def folded(self) -> list[str]:
        return list(map(fold, self.cells))

    @cached_property
    def numbers(self) -> list[int | None]:
        return [int(whole[1]) if (whole := _WHOLE.fullmatch(cell)) else None for cell in self.cells]

    @cached_property
    def pairs(self) -> list[tuple[int, int] | None]:
        return [(int(pair[1]), int(pair[2])) if (pair := _PAIR.fullmatch(cell)) else None for cell in self.cells]

    def mostly(self, holds: Callable[[str], object], share: float = MOST) -> bool:
        fitting = {cell for cell in set(self.filled) if holds(cell)}
        return bool(fitting) and sum(cell in fitting for cell in self.filled) >= share * len(self.filled)

    @cached_property
    def is_whole(self) -> bool:
        return self.mostly(_WHOLE.fullmatch)

    @cached_property
    def is_pair(self) -> bool:
        return self.mostly(_PAIR.fullmatch)

    @cached_property
    def is_date(self) -> bool:
        return self.mostly(lambda cell: any(readings(cell)))

    @property
    def is_text(self) -> bool:
        return not self.is_date and self.mostly(lambda cell: not _is_figure(cell), 0.5)


class Sample(NamedTuple):
    columns: list[SheetColumn]
    first_row: int  # of the games


def _is_figure(cell: str) -> bool:
    return cell.lstrip("+-")[:1].isdigit() and sum(map(str.isalpha, cell)) < 3


def _header_index(rows: list[list[str]]) -> int | None:
    """Finds the row that has words where the others have numbers. Without numbers, its cells must be unique."""
    columns = [[cell for cell in cells if cell] for cells in zip(*rows[len(rows) // 2 :], strict=True)]
    of_figures = [i for i, cells in enumerate(columns) if cells and sum(map(_is_figure, cells)) >= MOST * len(cells)]
    width, found = sum(map(bool, columns)), None
    for n, row in enumerate(rows[: min(HEADER_WITHIN, len(rows) - 1)]):
        if row in ([str(i + start) for i in range(len(row))] for start in (0, 1)):
            return n
        if sum(map(bool, row)) <= width / 2 or any(cell.endswith(":") for cell in row):
            continue
        if not of_figures:
            return n if {cell for other in rows[n + 1 :] for cell in other if cell}.isdisjoint(row) else None
        words = sum(bool(row[i]) and not _is_figure(row[i]) for i in of_figures)
        if words < len(of_figures) / 2:
            break
        found = n
    return found


def sample(sheet: Sheet, headers: Headers) -> Sample:
    lines = list(filled_lines(sheet.text))
    rows = [[cell.strip() for cell in line.split(CELL)[:_COLUMNS]] for _, line in lines]
    width = max(map(len, rows))
    rows = [["" if cell in MISSING else cell for cell in row] + [""] * (width - len(row)) for row in rows]
    index = 0 if sheet.first_row == 0 else _header_index(rows)
    if index is None:
        header = [""] * width
        is_game = (sum(map(bool, row)) > 1 and not any(cell.endswith(":") for cell in row) for row in rows)
        start = next((n for n, found in enumerate(is_game) if found), 0)
        first_row = lines[start][0]
    else:
        header, start, first_row = rows[index], index + 1, lines[index][0] + 1
    body = [row for row in rows[start:] if row != header]
    meanings = with_questions(header, [headers.read(cell) if cell else None for cell in header])
    folded = list(map(fold, header))
    columns = [
        SheetColumn(
            i, cell, cell if cell and folded.count(folded[i]) == 1 else i + 1, meanings[i], [row[i] for row in body]
        )
        for i, cell in enumerate(header)
    ]
    return Sample([column for column in columns if column.filled], sheet.first_row + first_row)
