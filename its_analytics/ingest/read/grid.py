"""What the readers of workbooks share: a sheet's filled rows become a `Sheet`."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.limits import check_limit
from its_analytics.ingest.read.sheet import CELL, SHOWN_ERROR, LostCell, Sheet, join_rows

Place = tuple[int, int]  # row and column, from 0
Merge = tuple[Place, Place]  # the first and the last cell of a merged area
FilledRows = dict[int, list[str]]  # the cells of each row that has any, by the row's index, in order


def _column_letters(column: int) -> str:
    letter = chr(ord("A") + column % 26)
    return _column_letters(column // 26 - 1) + letter if column >= 26 else letter


def cell_name(row: int, column: int) -> str:
    return f"{_column_letters(column)}{row + 1}"


def _fill_merges(rows: FilledRows, merges: Iterable[Merge]) -> None:
    """Copies a merged cell's text into each filled row that it covers."""
    indexes = list(rows)
    for (top, column), (bottom, _) in merges:
        if top in rows and column < len(rows[top]):
            for index in indexes[bisect_right(indexes, top) : bisect_right(indexes, bottom)]:
                rows[index][column] = rows[top][column]


def grid_text(rows: FilledRows, merges: Iterable[Merge], max_size: int) -> str:
    """The text of a `Sheet`, in which each row stands on the line of its own number."""
    _fill_merges(rows, merges)
    check_limit(sum(sum(map(len, cells)) for cells in rows.values()), max_size, "unpacked")
    check_limit(max(rows, default=0), limits.MAX_ROWS, "rows")
    lines, previous = [], 0
    for index, cells in rows.items():
        lines.append("\n" * (index - previous) + join_rows([cells]))
        previous = index
    return "".join(lines).replace("\0", "")


def without_errors(sheet: Sheet) -> Sheet:
    """A CSV file holds an error such as #N/A as text. It becomes a lost cell, as it is in a workbook."""
    if "#" not in sheet.text and "Err:" not in sheet.text:
        return sheet
    lines, lost = sheet.text.split("\n"), list(sheet.lost)
    for index, line in enumerate(lines):
        cells = line.split(CELL)
        for position, cell in enumerate(cells):
            if re.fullmatch(SHOWN_ERROR, cell.strip()):
                row = sheet.first_row + index
                lost.append(LostCell(row, position, cell_name(row - 1, position), cell.strip()))
                cells[position] = ""
        lines[index] = CELL.join(cells)
    return sheet._replace(text="\n".join(lines), lost=tuple(lost))
