"""A grid with the same players down its side and along its top. A cell is its row's player's score: `7-3` or `7`.

It has no header that we know, so we recognise it by its names.
"""

from itertools import islice

from its_analytics.ingest.read.limits import HEADER_WITHIN, MAX_COLUMNS
from its_analytics.ingest.read.sheet import Sheet, filled_lines
from its_analytics.ingest.recognise.header_row import Header, cells_of
from its_analytics.ingest.recognise.reading import Column, Constant, Reading, Record
from its_analytics.ingest.sources import GRID
from its_analytics.names.vocabulary import is_total
from its_analytics.text import fold

_FEWEST_PLAYERS = 3


def _opponents(top: list[str], below: list[list[str]], side: int) -> dict[int, str]:
    """Finds each score column's player, if column `side` holds the names. The top row may give numbers instead."""
    rows = [row for row in below if len(row) > side]
    names = [row[side] for row in rows if row[side] and not is_total(row[side])]
    by_name = {fold(name): name for name in names if not name.isdecimal()}
    by_number = {row[side - 1]: row[side] for row in rows if side and row[side - 1].isdecimal()}
    if len(by_name) < _FEWEST_PLAYERS:
        return {}
    for players in (by_name, by_number):
        found = {i: players[fold(cell)] for i, cell in enumerate(top) if i > side and fold(cell) in players}
        are_distinct = len(set(found.values())) == len(found)
        if are_distinct and len(found) >= max(_FEWEST_PLAYERS, len(by_name) / 2):
            # A column between the matched ones is a player's too, even if the name is spelt differently.
            return {i: found.get(i, top[i]) for i in range(min(found), max(found) + 1) if top[i]}
    return {}


def find_grid(sheet: Sheet) -> tuple[Header, Reading] | None:
    lines = list(islice(filled_lines(sheet.text), HEADER_WITHIN + MAX_COLUMNS))
    rows = [cells_of(line) for _, line in lines]
    for n, (index, line) in enumerate(lines[:HEADER_WITHIN]):
        if sum(map(bool, rows[n])) < _FEWEST_PLAYERS:
            continue
        for side in (0, 1, 2):
            records: list[Record] = [
                {"player_1": Column(side), "player_2": Constant(name), "op_1": Column(i), "round": Constant(None)}
                for i, name in _opponents(rows[n], rows[n + 1 :], side).items()
            ]
            if records:
                titles = [title for _, title in lines[:n]]
                header = Header(sheet.first_row + index, rows[n], [None] * len(rows[n]), line, titles)
                return header, Reading(GRID, records, skip_without=("op_1",), own_side=True)
    return None
