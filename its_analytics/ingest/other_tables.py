"""Reading one table that is not among a workspace's results, with the workspace's words: entrants, or pairings."""

from collections.abc import Collection
from pathlib import Path
from typing import Literal, NamedTuple

import polars as pl

from its_analytics.errors import InputError
from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.opening import sheets_of
from its_analytics.ingest.parse.stage import type_rows
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.read.files import RawFile, in_memory
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import CELL, filled_lines
from its_analytics.ingest.recognise.header_row import HeaderFinder
from its_analytics.ingest.recognise.layouts import columns_per_round
from its_analytics.ingest.recognise.lists import PLAYER_LIST, read_list
from its_analytics.ingest.recognise.planning import looks_like_results, make_plan
from its_analytics.ingest.recognise.results import as_written, tidy_cells
from its_analytics.ingest.schema import quantity_of
from its_analytics.ingest.sources import row_of, sheet_address

_OF_A_PAIRING = ("date", "season", "player", "pin", "country", "faction", "first_turn", "scenario")


class ReadTable(NamedTuple):
    rows: pl.DataFrame  # typed: as players.csv, or as schema.TYPED
    findings: Findings
    written: list[list[str]]  # of pairings: the header and each of `rows`, cell by cell


def _entrants(file: RawFile, context: Context, column: str | None) -> ReadTable:
    """A table with a header, as players.csv; or just one name a line. Any further `column` is read as `group`."""
    findings, kind = Findings(), PLAYER_LIST._replace(own={**PLAYER_LIST.own, "group": [column] if column else []})
    rows = read_list([file], kind, context.headers, findings)
    if findings.codes() == {"no_header"}:
        plain = Findings()
        at, sheet = sheets_of(file, context.headers.knows, plain)[0]
        names = {at + sheet.first_row + index: line.strip() for index, line, _ in filled_lines(sheet.text)}
        if not any(CELL in name for name in names.values()):
            findings = plain
            rows = pl.concat([rows, pl.DataFrame({"at": list(names), "player": list(names.values())})], how="diagonal")
    return ReadTable(type_columns(rows, context.rules, context.aliases, None, findings), findings, [])


def _pairings(file: RawFile, context: Context) -> ReadTable:
    findings, finder = Findings(), HeaderFinder(context.headers, looks_like_results)
    tables = {
        at: found for at, sheet in sheets_of(file, context.headers.knows, findings) if (found := finder.find(sheet, at))
    }
    plan = None
    if len(tables) == 1:
        [(at, table)] = tables.items()
        try:
            plan = make_plan(table.header)
        except Unreadable as fault:
            fault.row = row_of(table.at)
            findings.refuse(at, fault)
    if not plan or plan.layout == columns_per_round.NAME or not plan.names_opponent:
        raise InputError(
            f"{file.name} must hold one table with a row per pairing, and columns such as player_1 and player_2.",
            findings.problems(),
        )
    wanted = {field.name: field.cells for field in plan.fields if quantity_of(field.name) in _OF_A_PAIRING}
    cells = tidy_cells([table], plan, findings).select("at", **wanted, own_side=plan.own_side, is_placing=False)
    rows = type_rows(as_written(cells), context, findings)
    lines, padding = table.body.split("\n"), [""] * plan.width
    grid = [(lines[at - table.at - 1].split(CELL) + padding)[: plan.width] for at in rows["at"]]
    return ReadTable(rows, findings, [table.header.cells, *grid])


def read_table(
    source: Path | RawFile, of: Literal["entrants", "pairings"], context: Context, column: str | None = None
) -> ReadTable:
    """A file in any format and language that results may have. One without an extension is text."""
    if isinstance(source, Path):
        if not source.is_file():
            raise InputError(f"There is no file {source}.")
        source = in_memory(source.name if source.suffix else f"{source.name}.txt", source.read_bytes())
    return _entrants(source, context, column) if of == "entrants" else _pairings(source, context)


def written_tables(data: Ingested, addresses: Collection[int]) -> dict[int, int]:
    """The number under `table` in each of those rows that has one. A build has no use for it."""
    found, finder = {}, HeaderFinder(data.context.headers, looks_like_results)
    for start in set(map(sheet_address, addresses)):
        source = data.sources.of(start)
        sheets = [sheet for _, sheet in sheets_of(source.file, data.context.headers.knows, Findings())]
        table = next((finder.find(sheet, start) for sheet in sheets if sheet.name == source.sheet), None)
        positions = (
            [n for n, each in enumerate(table.header.columns) if each and each.quantity == "table"] if table else []
        )
        for at, line in enumerate(table.body.split("\n"), table.at + 1) if table and positions else ():
            cell = "".join(line.split(CELL)[positions[0] : positions[0] + 1]).strip().removesuffix(".0")
            if cell.isdecimal() and len(cell) < 6 and at in addresses:
                found[at] = int(cell)
    return found
