"""A workbook's sheet as its filled rows and columns alone, so that a far cell costs no more than a near one."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.limits import check_limit
from its_analytics.ingest.read.sheet import LostCell, Sheet, join_rows

_BLANK_LINES = 4  # cost about as much as one character of a cell does

Cell = tuple[int, int]  # row and column, from 0


class Budget:
    """What a whole workbook may still take. Each part is paid for before it is laid out."""

    def __init__(self, unpacked: int) -> None:
        self._most, self._cells, self._characters = limits.most_decoded("workbook", unpacked), 0, 0

    def spend(self, cells: int = 0, characters: int = 0) -> None:
        self._cells += cells
        self._characters += characters
        check_limit(self._cells, limits.MAX_WORKBOOK_CELLS, "cells")
        check_limit(self._characters, self._most, "decoded")


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class Grid(NamedTuple):
    cells: list[list[str]]
    rows: Sequence[int]  # the place in the sheet of each row of `cells`
    columns: Sequence[int]  # and of each column
    merges: Sequence[tuple[Cell, Cell]] = ()  # the first and the last cell of each
    lost: Sequence[tuple[Cell, str | None]] = ()  # with the error, or None for a formula without its value

    def _fill_merges(self, budget: Budget) -> None:
        """A merged cell's text stands in each of its rows."""
        for (top, left), (bottom, _) in self.merges:
            first, column = bisect_left(self.rows, top), bisect_left(self.columns, left)
            covered = self.cells[first : bisect_right(self.rows, bottom)]
            if covered and column < len(covered[0]) and (self.rows[first], self.columns[column]) == (top, left):
                budget.spend(characters=len(covered) * (len(covered[0][column]) + 1))
                for row in covered[1:]:
                    row[column] = covered[0][column]

    def sheet(self, format: str, name: str, hidden: bool, budget: Budget) -> Sheet:
        self._fill_merges(budget)
        lines, last = [], 0
        for number, line in zip(self.rows, join_rows(self.cells).replace("\0", "").split("\n"), strict=False):
            if line.strip():
                check_limit(number, limits.MAX_ROWS, "rows")
                budget.spend(characters=(number - last) // _BLANK_LINES)
                lines.append("\n" * (number - last) + line)
                last = number
        lost = tuple(
            LostCell(row + 1, bisect_left(self.columns, column), f"{column_letters(column)}{row + 1}", error)
            for (row, column), error in self.lost
        )
        return Sheet("".join(lines), format, name, hidden=hidden, lost=lost)
