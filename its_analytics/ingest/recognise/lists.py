"""The lists beside the results: of events, players, aliases and rulings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.opening import sheets_of
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import CELL, Sheet
from its_analytics.ingest.recognise.header_row import HeaderFinder, Table
from its_analytics.ingest.recognise.header_words import Headers, Meaning
from its_analytics.ingest.recognise.plan import Field, Plan
from its_analytics.ingest.recognise.questions import with_questions
from its_analytics.ingest.recognise.split import record_reading, split_cells
from its_analytics.ingest.recognise.stated import Stated, headless_table
from its_analytics.ingest.rulings import RULING_COLUMNS
from its_analytics.ingest.schema import EVENT_FACTS
from its_analytics.ingest.sources import row_of
from its_analytics.names.vocabulary import TOML, is_total, is_word, meanings
from its_analytics.text import term


class ListKind(NamedTuple):
    columns: tuple[str, ...]
    needed: tuple[tuple[str, ...], ...]  # one of each
    renamed: Mapping[str, str]  # headers that stand for one of its columns only here
    example: tuple[str, ...]
    own: Mapping[str, Sequence[str]] = {}  # further columns, with their headers, that mean nothing in results

    def positions(self, columns: list[Meaning | None]) -> dict[str, list[int]]:
        """Where each of its columns stands. A weak header counts only without a strong one."""
        weak: dict[str, list[int]] = {}
        strong: dict[str, list[int]] = {}
        for position, column in enumerate(columns):
            if column and not column.number and column.role in (None, "own"):
                name = self.renamed.get(column.quantity, column.quantity)
                (weak if column.weak else strong).setdefault(name, []).append(position)
        found = weak | strong
        found["wish"] = found.get("wish", [])[:1]  # a second one is left to the warning about unused columns
        return {name: found[name] for name in self.columns if found.get(name)}

    def has_needed(self, columns: list[Meaning | None]) -> bool:
        found = self.positions(columns).keys()
        return all(found & set(names) for names in self.needed)

    def fits(self, columns: list[Meaning | None]) -> bool:
        """A title such as "Players" is no header, but a sheet of one column may have one."""
        return self.has_needed(columns) and (len(self.positions(columns)) > 1 or len(columns) == 1)


EVENT_LIST = ListKind(
    columns=("event", "date", *EVENT_FACTS),
    needed=(("event",),),
    renamed={"player": "event", "event_country": "country", "round": "rounds", "scenario": "scenarios"},
    example=("event", "date"),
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
    """The usual words, and some that are headers in only one kind of list."""
    headers = Headers({})
    headers.known |= {name: Meaning(name) for name in names}
    return headers


def _nickname(table: Table, positions: dict[str, list[int]]) -> int | None:
    """The column of a header such as "ITS Nickname", which goes before a mere name."""
    asked = PLAYER_LIST.positions(with_questions(table.header.cells, table.header.columns)).get("player", [])
    return asked[0] if len(asked) == 1 and asked != positions.get("player") else None


def _is_total(row: tuple[str | None, ...]) -> bool:
    """A word such as "Total" with nothing but figures after it. Alone, "Media" is somebody."""
    label, *rest = [cell for cell in row if cell] or [""]
    return is_total(label) and all(cell[0].isdigit() for cell in rest) and (bool(rest) or is_word(label, "sum"))


def _rows(table: Table, kind: ListKind, findings: Findings) -> pl.DataFrame:
    positions = kind.positions(table.header.columns)
    if twice := [found for found in positions.values() if len(found) > 1]:
        other, header = (table.header.cells[position] for position in twice[0][:2])
        raise Unreadable("list_header_twice", row_of(table.at), other=other, header=header)
    fields = [Field(name, None, found[0]) for name, found in positions.items()]
    terms = list(map(term, table.header.cells))
    for name, headers in kind.own.items():
        fields += [Field(name, None, terms.index(term(header))) for header in headers if term(header) in terms][:1]
    if "pin" in kind.columns and (nickname := _nickname(table, positions)) is not None:
        fields.insert(0, Field("player", None, nickname))
    plan = Plan("list", tuple(fields), len(table.header.cells))
    record_reading(table, plan, findings)
    cells = split_cells([table], plan, findings)
    short = cells.filter(pl.col("cells") < len(positions), pl.col("first").is_in([*filter(is_total, cells["first"])]))
    totals = []
    for row in short.iter_rows(named=True):
        if _is_total((row["first"], *(row[str(f.position)] for f in fields if row[str(f.position)] != row["first"]))):
            findings.add("list_total", row["at"], label=row["first"])
            totals.append(row["at"])
    named = {name: pl.coalesce(field.cells for field in fields if field.name == name) for name in plan.names}
    return cells.filter(~pl.col("at").is_in(totals)).select("at", **named)


def _without_header(sheet: Sheet, at: int, kind: ListKind) -> Table | None:
    """Our advice quotes rows for aliases.csv, and a file of just those is clear."""
    if kind is not ALIAS_LIST or term(sheet.text.lstrip().partition(CELL)[0]) not in meanings("alias_kind"):
        return None
    return headless_table(sheet, at, Stated({"kind": 1, "alias": 2, "player": 3}))


def read_list(files: list[RawFile], kind: ListKind, headers: Headers, findings: Findings) -> pl.DataFrame:
    """The rows of the files: `at`, and the kind's columns as text."""
    frames = [pl.DataFrame(schema={"at": pl.Int64} | dict.fromkeys((*kind.columns, *kind.own), pl.String))]
    finder, lenient = HeaderFinder(headers, kind.fits), HeaderFinder(headers, kind.has_needed, "pin" in kind.columns)
    for file in files:
        sheets = {at: sheet for at, sheet in sheets_of(file, headers.knows, findings) if not sheet.hidden}
        tables = {at: finder.find(sheet, at) for at, sheet in sheets.items()}
        if not any(tables.values()):  # such as `name,club`, of which we know one column
            tables = {at: lenient.find(sheet, at) or _without_header(sheet, at, kind) for at, sheet in sheets.items()}
        if tables and not any(tables.values()):
            findings.add("no_header", min(tables), columns=kind.example)
        for at, table in tables.items():
            if table is None:
                findings.sources.of(at).note = "no header that we know"
                continue
            try:
                frames.append(_rows(table, kind, findings))
            except Unreadable as fault:
                findings.refuse(at, fault)
    return pl.concat(frames, how="diagonal")
