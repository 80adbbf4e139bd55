"""Tables whose columns a FILE.toml states, under [columns]."""

from collections.abc import Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from its_analytics.ingest.read.limits import HEADER_WITHIN, MAX_COLUMNS
from its_analytics.ingest.read.sheet import CELL, Sheet, filled_lines
from its_analytics.ingest.recognise.header_row import Header, Table
from its_analytics.ingest.recognise.header_words import Headers, Meaning
from its_analytics.ingest.schema import quantity_of
from its_analytics.text import fold


class Stated(NamedTuple):
    columns: Mapping[str, str | int]  # a header, or a column's number from 1, by what it holds
    first_row: int = 1  # of the games, where no column is named by its header
    blank_is_bye: bool = False


@cache
def meaning_of_key(key: str) -> Meaning | None:
    if key in ("army_1", "army_2", "army", "time"):  # as a header, "army" is the faction
        return Meaning(quantity_of(key), number=int(key[-1]) if key[-1].isdigit() else None)
    meaning = Headers({}).read(key)
    return meaning._replace(weak=False, spelling=key) if meaning and meaning.quantity not in ("?", "wish") else None


def _header(cells: list[str], line: str, titles: list[str], stated: Stated) -> Header:
    folded = list(map(fold, cells))
    places = {key: n - 1 if isinstance(n, int) else folded.index(fold(n)) for key, n in stated.columns.items()}
    cells = cells + [""] * (min(max(places.values()) + 1, MAX_COLUMNS) - len(cells))
    held = {place: meaning_of_key(key) for key, place in places.items()}
    return Header(cells, [held.get(place) for place in range(len(cells))], line, titles)


def headless_table(sheet: Sheet, at: int, stated: Stated) -> Table:
    """Its columns are called by their numbers."""
    *above, body = sheet.text.split("\n", max(0, stated.first_row - sheet.first_row))
    width = max((line.count(CELL) + 1 for _, line, _ in islice(filled_lines(body), 1000)), default=0)
    header = _header([f"column {n + 1}" for n in range(width)], "", list(filter(str.strip, above)), stated)
    return Table(at + sheet.first_row + len(above) - 1, header._replace(line=CELL.join(header.cells)), body, sheet.lost)


def stated_table(sheet: Sheet, at: int, stated: Stated) -> Table | None:
    """From the first row that has every header which is named."""
    named = {fold(name) for name in stated.columns.values() if isinstance(name, str)}
    if not named:
        return headless_table(sheet, at, stated)
    titles: list[str] = []
    for index, line, end in islice(filled_lines(sheet.text), HEADER_WITHIN + 1):
        cells = [cell.strip() for cell in line.split(CELL)]
        if named <= set(map(fold, cells)):
            return Table(
                at + sheet.first_row + index, _header(cells, line, titles, stated), sheet.text[end:], sheet.lost
            )
        titles.append(line)
    return None
