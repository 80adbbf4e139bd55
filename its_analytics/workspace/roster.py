"""The list of players that an organiser gives to `its pair`."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from its_analytics.errors import InputError, Problem
from its_analytics.ingest.context import read_list
from its_analytics.ingest.findings import SHEET, Log
from its_analytics.ingest.parse import values
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.pipeline import Ingested
from its_analytics.ingest.read.files import in_memory
from its_analytics.ingest.read.sheet import CELL
from its_analytics.ingest.recognise.header_row import filled_lines
from its_analytics.ingest.recognise.results import sheets_of
from its_analytics.ingest.resolve.players import name_of_several
from its_analytics.names.vocabulary import is_word


class Entrant(NamedTuple):
    id: str
    player: str | None
    pin: str | None
    country: str | None = None
    faction: str | None = None


def read_roster(path: Path, data: Ingested, in_event: set[str]) -> list[Entrant]:
    """A table with a header, as players.csv; or just one name a line."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    file, log, context = (
        in_memory(path.name if path.suffix else f"{path.name}.txt", path.read_bytes()),
        Log(),
        data.context,
    )
    rows = read_list([file], "players", context.headers, log)
    if [problem.message for problem in log.problems] == ["No header was found."]:
        plain = Log()
        at, sheet = sheets_of(file, plain)[0]
        lines = [(at + sheet.first_row + index, line.strip()) for index, line, _ in filled_lines(sheet.text)]
        if not any(CELL in line for _, line in lines):
            log, rows = (
                plain,
                pl.concat([rows, pl.DataFrame(lines, schema=["at", "player"], orient="row")], how="diagonal"),
            )
    entrants: dict[str, tuple[int, Entrant]] = {}
    for row in type_columns(rows, context.rules, context.aliases, None, log).iter_rows(named=True):
        name, pin, at = row["player"], row["pin"], row["at"]
        who = name or pin
        if not who or (not pin and is_word(who, "bye")):
            continue
        pins = data.directory.candidates(name) if not pin else []
        pins = [each for each in pins if each in in_event] or pins
        player = pins[0] if pins else str(data.directory.identify(name, pin))
        if len(pins) > 1:
            log.add(
                at,
                name_of_several(who, pins, "Write the PIN."),
            )
        elif player in entrants:
            message = f'"{who}" is already listed in row {entrants[player][0] % SHEET}.'
            log.add(
                at,
                Problem(
                    "error",
                    "listed_twice",
                    message,
                    "Remove one; if these are two people, write their PINs.",
                    value=who,
                ),
            )
        entrants.setdefault(
            player,
            (at, Entrant(player, name, pin, row["country"], row["faction"] and values.name(row["faction"]))),
        )
    if log.failed:
        raise InputError("The list of players cannot be used, so nothing was paired.", log.problems)
    return [entrant for _, entrant in entrants.values()]
