"""The lists beside the results: of events, of players and of aliases."""

from collections.abc import Mapping
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.formats import sheets_of
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.recognise.header_row import HeaderFinder, Table
from its_analytics.ingest.recognise.header_words import Headers, Meaning
from its_analytics.ingest.recognise.plan import Field, Plan
from its_analytics.ingest.recognise.split import record_reading, split_cells
from its_analytics.ingest.schema import EVENT_FACTS
from its_analytics.ingest.sources import row_of
from its_analytics.names.vocabulary import is_word


class ListKind(NamedTuple):
    columns: tuple[str, ...]
    needed: tuple[tuple[str, ...], ...]  # one of each
    renamed: Mapping[str, str]  # headers that stand for one of its columns only here
    example: tuple[str, ...]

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

    def fits(self, columns: list[Meaning | None]) -> bool:
        """A title such as "Player list" is no header, but a sheet of one column may have one."""
        found = self.positions(columns).keys()
        return all(found & set(names) for names in self.needed) and (len(found) > 1 or len(columns) == 1)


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
)
ALIAS_LIST = ListKind(
    columns=("kind", "alias", "player"),
    needed=(("kind",), ("alias",), ("player",)),
    renamed={},
    example=("kind", "alias", "name"),
)


def _rows(table: Table, kind: ListKind, findings: Findings) -> pl.DataFrame:
    positions = kind.positions(table.header.columns)
    if twice := [found for found in positions.values() if len(found) > 1]:
        other, header = (table.header.cells[position] for position in twice[0][:2])
        raise Unreadable("list_header_twice", row_of(table.at), other=other, header=header)
    plan = Plan(
        "list", tuple(Field(name, None, found[0]) for name, found in positions.items()), len(table.header.cells)
    )
    record_reading(table, plan, findings)
    cells = split_cells([table], plan, findings)
    totals = [text for text in cells["first"].filter(cells["cells"] < len(positions)) if is_word(text, "total")]
    return cells.filter(~pl.col("first").is_in(totals)).select("at", **{f.name: f.cells for f in plan.fields})


def read_list(files: list[RawFile], kind: ListKind, headers: Headers, findings: Findings) -> pl.DataFrame:
    """The rows of the files: `at`, and the kind's columns as text."""
    frames = [pl.DataFrame(schema={"at": pl.Int64} | dict.fromkeys(kind.columns, pl.String))]
    finder = HeaderFinder(headers, kind.fits)
    for file in files:
        tables = {
            at: finder.find(sheet, at) for at, sheet in sheets_of(file, headers.knows, findings) if not sheet.hidden
        }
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
