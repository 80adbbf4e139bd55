"""Reads the raw files that are not results: the lists of events, players, aliases and rulings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.opening import sheets_of
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import CELL, Sheet
from its_analytics.ingest.recognise.header_row import Header, HeaderFinder
from its_analytics.ingest.recognise.header_words import Headers, Meaning
from its_analytics.ingest.recognise.questions import with_questions
from its_analytics.ingest.recognise.reading import Column, Constant, Reading, Recognised, Record
from its_analytics.ingest.recognise.stage import record_reading
from its_analytics.ingest.recognise.stated import Stated, numbered_header
from its_analytics.ingest.reshape.stage import reshape_list
from its_analytics.ingest.rulings import RULING_COLUMNS
from its_analytics.ingest.schema import EVENT_FACTS
from its_analytics.ingest.sources import Source, Sources
from its_analytics.names.vocabulary import TOML, meanings
from its_analytics.text import term


class ListKind(NamedTuple):
    columns: tuple[str, ...]
    needed: tuple[tuple[str, ...], ...]  # it must have one column of each of these groups
    renamed: Mapping[str, str]  # headers that mean something else here than in results
    example: tuple[str, ...]
    own: Mapping[str, Sequence[str]] = {}  # further columns, with their headers, that mean nothing in results

    def positions(self, meanings: list[Meaning | None]) -> dict[str, list[int]]:
        """Finds the positions of each of its columns. A weak header counts only if there is no strong one."""
        weak: dict[str, list[int]] = {}
        strong: dict[str, list[int]] = {}
        for position, meaning in enumerate(meanings):
            if meaning and not meaning.number and meaning.role in (None, "own"):
                name = self.renamed.get(meaning.quantity, meaning.quantity)
                (weak if meaning.weak else strong).setdefault(name, []).append(position)
        found = weak | strong
        found["wish"] = found.get("wish", [])[:1]  # wishes.py looks into any further one
        return {name: found[name] for name in self.columns if found.get(name)}

    def has_needed(self, meanings: list[Meaning | None]) -> bool:
        found = self.positions(meanings).keys()
        return all(found & set(names) for names in self.needed)

    def fits(self, meanings: list[Meaning | None]) -> bool:
        """Whether a row is clearly the header. One known word, such as "Players", may be only a title."""
        return self.has_needed(meanings) and (len(self.positions(meanings)) > 1 or len(meanings) == 1)


EVENT_LIST = ListKind(
    columns=("event", "date", *EVENT_FACTS),
    needed=(("event",),),
    renamed={"player": "event", "event_country": "country", "round": "rounds", "scenario": "scenarios"},
    example=("event", "date"),
    own=TOML["event_column"],
)
PLAYER_LIST = ListKind(
    columns=("player", "pin", "country", "faction", "anonymous", "wish"),
    needed=(("player", "pin"),),
    renamed={"alias": "player"},
    example=("pin", "name", "country"),
    own=TOML["player_column"],
)
ALIAS_LIST = ListKind(
    columns=("kind", "alias", "player"),
    needed=(("kind",), ("alias",), ("player",)),
    renamed={},
    example=("kind", "alias", "name"),
)
RULING_LIST = ListKind(columns=RULING_COLUMNS, needed=(("ruling",),), renamed={}, example=RULING_COLUMNS)


def headers_with(*names: str) -> Headers:
    """Returns the usual headers, and adds names that are headers in only one kind of list."""
    headers = Headers({})
    headers.known |= {name: Meaning(name) for name in names}
    return headers


def list_headers(sheets: Mapping[int, Sheet], kind: ListKind, headers: Headers) -> dict[int, Header]:
    """The header of each of a file's sheets that has one.

    A row with only one column that we know, such as `name,club`, counts if the file has no clearer header.
    """
    clear = HeaderFinder(headers, kind.fits, questions=False)
    loose = HeaderFinder(headers, kind.has_needed, questions="pin" in kind.columns)
    for finder in (clear, loose):
        if found := {at: header for at, sheet in sheets.items() if (header := finder.find(sheet))}:
            return found
    # Our messages suggest rows for aliases.csv. Users paste them into a new file, without a header.
    return {
        at: numbered_header(sheet, Stated({"kind": 1, "alias": 2, "player": 3}))
        for at, sheet in sheets.items()
        if kind is ALIAS_LIST and term(sheet.text.lstrip().partition(CELL)[0]) in meanings("alias_kind")
    }


def list_reading(header: Header, kind: ListKind) -> Reading:
    """Raises `Unreadable` if two headers mean the same."""
    record: Record = {}
    positions = kind.positions(header.meanings)
    for name, (position, *others) in positions.items():
        if others:
            first, second = header.cells[position], header.cells[others[0]]
            raise Unreadable("unclear_header", header.row, why="twice_in_list", other=first, header=second)
        record[name] = Column(position)
    terms = list(map(term, header.cells))
    for name, spellings in kind.own.items():
        found = [Column(terms.index(term(spelling))) for spelling in spellings if term(spelling) in terms]
        if unused := [column for column in found if column not in record.values()]:
            record[name] = unused[0]
    if "pin" in kind.columns:  # We prefer a header such as "ITS Nickname" to a plain "Name".
        asked = kind.positions(with_questions(header.cells, header.meanings)).get("player", [])
        if len(asked) == 1 and asked != positions.get("player"):
            record["nickname"] = Column(asked[0])
    return header.place(Reading("list", [record]))


def list_rows(sheets: list[Recognised], kind: ListKind, findings: Findings) -> pl.DataFrame:
    """The rows of the sheets: `at`, and the kind's columns as text."""
    frames = [pl.DataFrame(schema={"at": pl.Int64} | dict.fromkeys((*kind.columns, *kind.own), pl.String))]
    rows = pl.concat([*frames, *(reshape_list(sheet, findings) for sheet in sheets)], how="diagonal")
    if "nickname" in rows.columns:
        names = {"player": pl.coalesce("nickname", "player"), "full_name": pl.coalesce("full_name", "player")}
        return rows.with_columns(**names).drop("nickname")
    return rows


def recognise_list(
    sheets: list[tuple[int, Sheet]], kind: ListKind, headers: Headers, sources: Sources, findings: Findings
) -> list[Recognised]:
    """Returns the sheets of one file that hold a list of that kind."""
    shown = {at: sheet for at, sheet in sheets if not sheet.hidden}
    found, recognised = list_headers(shown, kind, headers), []
    if shown and not found:
        findings.add("no_header", min(shown), columns=kind.example)
    for at, sheet in sheets:
        if at not in found:
            sources.pass_over(at, sheet, "hidden" if sheet.hidden else "no header that we know")
            continue
        try:
            reading = list_reading(found[at], kind)
        except Unreadable as fault:
            findings.refuse(at, fault)
            continue
        recognised.append(Recognised(at, sheet, reading))
        record_reading(recognised[-1], found[at], sources)
    return recognised


def read_list(
    files: list[RawFile], kind: ListKind, headers: Headers, sources: Sources, findings: Findings
) -> pl.DataFrame:
    sheets = []
    for file in files:
        sheets += recognise_list(sheets_of(file, sources, findings), kind, headers, sources, findings)
    return list_rows(sheets, kind, findings)


def unused_column(source: Source, header: str, **others: Column | Constant | None) -> pl.DataFrame:
    """Reads a column that the reading leaves out. Each filled cell gives its `at`, its `text` and the `others`."""
    assert source.recognised
    at, sheet, reading = source.recognised
    record: Record = {name: value or Constant(None) for name, value in others.items()}
    record["text"] = Column(source.header.index(header))
    one_column = replace(reading, layout="list", records=[record], kept=())
    already_told = Findings(Sources())
    return reshape_list(Recognised(at, sheet, one_column), already_told).drop_nulls("text")
