"""Tables whose columns a FILE.toml states, under [columns]."""

from collections.abc import Mapping
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from its_analytics.ingest.read.limits import HEADER_WITHIN, MAX_COLUMNS, Unreadable
from its_analytics.ingest.read.sheet import CELL, Sheet, filled_lines
from its_analytics.ingest.recognise.header_row import Header, cells_of
from its_analytics.ingest.recognise.header_words import Headers, Meaning
from its_analytics.ingest.recognise.questions import topic_of
from its_analytics.ingest.schema import quantity_of
from its_analytics.text import fold


class Stated(NamedTuple):
    columns: Mapping[str, str | int]  # a header, or a column's number from 1, by what it holds
    first_row: int = 1  # where the games start, if all columns are given by number
    blank_is_bye: bool = False

    @property
    def headers(self) -> list[str]:
        return [name for name in self.columns.values() if isinstance(name, str)]

    def as_keys(self) -> dict[str, Any]:
        """The keys of FILE.toml."""
        plain = Stated({})._asdict()
        return {key: value for key, value in self._asdict().items() if value != plain[key]}

    @property
    def is_whole(self) -> bool:
        """Whether it names a player's column. If not, it only adds to the headers that we know."""
        return any(
            meaning and meaning.is_person and meaning.role != "winner" for meaning in map(meaning_of_key, self.columns)
        )


@cache
def meaning_of_key(key: str) -> Meaning | None:
    if key in ("army_1", "army_2", "army", "time"):  # as a header, "army" is the faction
        return Meaning(quantity_of(key), number=int(key[-1]) if key[-1].isdigit() else None)
    meaning = Headers({}).read(key)
    return meaning._replace(weak=False, spelling=key) if meaning and meaning.quantity not in ("?", "wish") else None


def _meanings(cells: list[str], stated: Stated) -> list[Meaning | None]:
    folded = list(map(fold, cells))
    found = {}
    for key, name in stated.columns.items():
        position = name - 1 if isinstance(name, int) else folded.index(fold(name))
        found[position] = meaning_of_key(key)
    return [found.get(position) for position in range(len(cells))]


def _widened(cells: list[str], stated: Stated) -> list[str]:
    """A column may be named by a number that is past the last header."""
    last = max((number for number in stated.columns.values() if isinstance(number, int)), default=0)
    return cells + [""] * (min(last, MAX_COLUMNS) - len(cells))


def numbered_header(sheet: Sheet, stated: Stated) -> Header:
    """Stands in for the header of a sheet that has none. It calls the columns by their numbers."""
    *above, body = sheet.text.split("\n", max(0, stated.first_row - sheet.first_row))
    width = max((line.count(CELL) + 1 for _, line in islice(filled_lines(body), 1000)), default=0)
    cells = _widened([f"column {n + 1}" for n in range(width)], stated)
    titles = [line for line in above if line.strip()]
    return Header(sheet.first_row + len(above) - 1, cells, _meanings(cells, stated), CELL.join(cells), titles)


def with_stated(header: Header, stated: Stated) -> Header | None:
    """Adds the columns of [columns] to a header that we know. Returns None if the header lacks one of them."""
    if not set(map(fold, stated.headers)) <= set(map(fold, header.cells)):
        return None
    added = _meanings(header.cells, stated)
    taken = {topic_of(meaning) for meaning in added if meaning and meaning.role != "winner"}
    others = [None if meaning and topic_of(meaning) in taken else meaning for meaning in header.meanings]
    return header._replace(meanings=[new or old for new, old in zip(added, others, strict=True)])


def stated_header(sheet: Sheet, stated: Stated) -> Header | None:
    """The first row that has every header which [columns] names."""
    if not stated.is_whole:
        return None
    if not stated.headers:
        return numbered_header(sheet, stated)
    named, titles = set(map(fold, stated.headers)), list[str]()
    for index, line in islice(filled_lines(sheet.text), HEADER_WITHIN + 1):
        cells = _widened(cells_of(line), stated)
        if named <= set(map(fold, cells)):
            return Header(sheet.first_row + index, cells, _meanings(cells, stated), line, titles)
        titles.append(line)
    return None


def columns_absent(sheets: list[Sheet], stated: Stated) -> Unreadable:
    """The error names the headers that occur nowhere. If all occur, but not in one row, it names them all."""
    lines = (line for sheet in sheets for _, line in islice(filled_lines(sheet.text), HEADER_WITHIN + 1))
    present = {fold(cell) for line in lines for cell in cells_of(line)}
    absent = [name for name in stated.headers if fold(name) not in present] or stated.headers
    return Unreadable("columns_absent", headers=[f'"{name}"' for name in absent])
