"""Reads a table of entrants or pairings that is not among the raw files, with the workspace's aliases."""

from pathlib import Path
from typing import Literal, NamedTuple

import polars as pl

from its_analytics.errors import InputError
from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.lists import PLAYER_LIST, list_headers, list_rows, recognise_list
from its_analytics.ingest.opening import sheets_of
from its_analytics.ingest.parse.stage import type_rows
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.read.files import RawFile, in_memory
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import CELL, Sheet, filled_lines
from its_analytics.ingest.recognise.columns import looks_like_results, name_columns, refuse_ambiguous
from its_analytics.ingest.recognise.header_row import Header, HeaderFinder
from its_analytics.ingest.recognise.reading import Column, Reading, Recognised
from its_analytics.ingest.reshape.stage import reshape
from its_analytics.ingest.schema import quantity_of
from its_analytics.ingest.sources import Sources

_OF_A_PAIRING = ("date", "season", "player", "pin", "country", "faction", "first_turn", "scenario")


class ReadTable(NamedTuple):
    rows: pl.DataFrame  # typed: as players.csv, or as schema.TYPED
    findings: Findings
    written: list[list[str]]  # for pairings only: the original cells of the header and of each row


def _entrants(file: RawFile, context: Context, column: str | None, sources: Sources, findings: Findings) -> ReadTable:
    """Reads a table like players.csv, or one name on each line. The header `column` is read as `group`."""
    kind = PLAYER_LIST._replace(own={**PLAYER_LIST.own, "group": [column] if column else []})
    sheets = sheets_of(file, sources, findings)
    if sheets and _is_bare_names(sheets[0][1]) and not list_headers(dict(sheets), kind, context.headers):
        at, sheet = sheets[0]
        reading = Reading("list", [{"player": Column(0)}], width=1, first_row=sheet.first_row)
        recognised = [Recognised(at, sheet, reading)]
    else:
        recognised = recognise_list(sheets, kind, context.headers, sources, findings)
    rows = list_rows(recognised, kind, findings)
    return ReadTable(type_columns(rows, context.rules, context.aliases, None, findings), findings, [])


def _is_bare_names(sheet: Sheet) -> bool:
    return not any(line.partition(CELL)[2].strip() for _, line in filled_lines(sheet.text))


def _pairings_reading(header: Header) -> Reading:
    """Pairings need no scores, and we read only what a forecast uses."""
    named = name_columns(header.cells, header.meanings)
    refuse_ambiguous(named, needs_tp=False)
    unwanted = [name for name in named.shared if quantity_of(name) not in _OF_A_PAIRING]
    return header.place(Reading("pairings", [named.without(*unwanted)], own_side=named.own_side))


def _pairings(file: RawFile, context: Context, sources: Sources, findings: Findings) -> ReadTable:
    finder = HeaderFinder(context.headers, looks_like_results)
    sheets = sheets_of(file, sources, findings)
    tables = [(at, sheet, found) for at, sheet in sheets if (found := finder.find(sheet))]
    reading = None
    if len(tables) == 1:
        [(at, sheet, header)] = tables
        try:
            reading = _pairings_reading(header)
        except Unreadable as fault:
            fault.row = header.row
            findings.refuse(at, fault)
    if not reading or not reading.names_opponent:
        raise InputError(
            f"{file.name} must hold one table with a row per pairing, and columns such as player_1 and player_2.",
            findings.problems(),
        )
    rows = reshape([Recognised(at, sheet, reading)], (), findings)
    rows = type_rows(rows, context, findings)
    lines, padding = sheet.text.split("\n"), [""] * reading.width
    written = [(lines[row - at - sheet.first_row].split(CELL) + padding)[: reading.width] for row in rows["at"]]
    return ReadTable(rows, findings, [header.cells, *written])


def read_table(
    source: Path | RawFile, of: Literal["entrants", "pairings"], context: Context, column: str | None = None
) -> ReadTable:
    """The file may have any format and language that results may have. Without an extension, it is read as text."""
    if isinstance(source, Path):
        if not source.is_file():
            raise InputError(f"There is no file {source}.")
        source = in_memory(source.name if source.suffix else f"{source.name}.txt", source.read_bytes())
    sources = Sources()
    findings = Findings(sources)
    if of == "entrants":
        return _entrants(source, context, column, sources, findings)
    return _pairings(source, context, sources, findings)
