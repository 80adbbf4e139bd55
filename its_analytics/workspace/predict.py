"""Forecasts for pairings that a user names or gives as a file."""

import datetime as dt
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from its_analytics.errors import InputError, Problem, WrongCall
from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply
from its_analytics.ingest.other_tables import read_table
from its_analytics.ingest.read.files import in_memory
from its_analytics.names.factions import Factions
from its_analytics.names.scenarios import Scenarios
from its_analytics.queries.forecasts import Known, known_names
from its_analytics.queries.lookups import Lookup, with_other_zeros
from its_analytics.text import fold, nearest
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Rows
from its_analytics.workspace.learnt import expected_scores

_SUGGESTIONS = 10
_DIGITS = 9


def _add_ids(rows: pl.DataFrame, lookup: Lookup, findings: Findings) -> pl.DataFrame:
    """Adds the players' ids in the warehouse, null for a newcomer."""
    newcomers: set[str] = set()

    def identify(at: int, name: str | None, pin: str | None) -> str | None:
        if not (text := pin or name):
            return None
        found = lookup.players(text)
        if name and pin and not found:
            found = with_other_zeros(pin, lookup.players(name))
        if len(found) > 1:
            findings.add("name_of_several", at, name=text, pins=found)
        elif not found and fold(text) not in newcomers:
            newcomers.add(fold(text))
            near = lookup.nearest_player(text) if not pin and len(newcomers) <= _SUGGESTIONS else None
            findings.add("newcomer", at, name=name or pin, text=text, near=near)
        return found[0] if found else None

    for side in (1, 2):
        ids = [identify(*row) for row in rows.select("at", f"player_{side}", f"pin_{side}").iter_rows()]
        rows = rows.with_columns(pl.Series(f"id_{side}", ids, pl.String))
    return rows


def _add_dates(rows: pl.DataFrame, known: Known, context: Context) -> pl.DataFrame:
    """A pairing without a date comes after all games. A date outside every season gets the last game's season."""
    date, season = known.last_day or dt.date.today(), known.last_season or context.rules.latest.id
    rows = rows.with_columns(pl.col("date").fill_null(date + dt.timedelta(1)))
    holding = apply(rows, "date", lambda day: next((each.id for each in context.rules.holding(day)), None))
    return rows.with_columns(season=pl.coalesce("season", holding, pl.lit(season)))


def _with_known_names(
    rows: pl.DataFrame, known: Known, context: Context, findings: Findings, kind: str, columns: Sequence[str]
) -> pl.DataFrame:
    """Gives the factions or the scenarios in those columns their names in the warehouse."""
    names = Factions(context.aliases) if kind == "faction" else Scenarios(context.aliases)
    played = {fold(name): name for name in (known.factions if kind == "faction" else known.scenarios)}

    def name_of(at: int, text: str | None, season_id: str, date: dt.date) -> str | None:
        if not text:
            return None
        season = context.rules.seasons.get(season_id, context.rules.latest)
        found = names.find(text, season, season.edition(date)) or played.get(fold(names.unaliased(text)))
        if not found:
            findings.add("left_out_of_forecast", at, kind=kind, text=text, near=nearest(text, played.values()))
        return found

    return rows.with_columns(
        pl.Series(name, [name_of(*row) for row in rows.select("at", name, "season", "date").iter_rows()], pl.String)
        for name in columns
    )


def forecast_pairings(
    reader: Reader, players: Sequence[str], file: Path | None, details: Mapping[str, object]
) -> tuple[Rows, list[Problem]]:
    """Returns the pairings as written, in their order and with `expected_1`, which is blank for a bye.

    `details` are further canonical columns of the two players' pairing.
    """
    given = {name: str(value) for name, value in details.items() if value}
    is_file_alone = file and not players and not given
    is_one_pairing = not file and len(players) == 2
    if not (is_file_alone or is_one_pairing):
        raise WrongCall("Give two players, or --file alone.")
    lookup = Lookup(reader)
    pairing = dict(zip(("player_1", "player_2"), players, strict=False)) | given
    source = file or in_memory("pairing.json", json.dumps([pairing]).encode())
    rows, findings, (header, *lines) = read_table(source, "pairings", lookup.context)
    known = known_names(reader)
    rows = _add_dates(_add_ids(rows, lookup, findings), known, lookup.context)
    rows = _with_known_names(rows, known, lookup.context, findings, "faction", ("faction_1", "faction_2"))
    rows = _with_known_names(rows, known, lookup.context, findings, "scenario", ("scenario",))
    findings.each("paired_with_themself", rows.filter(pl.col("id_1") == pl.col("id_2")))
    problems = [problem if file else problem._replace(file=None, row=None) for problem in findings.problems()]
    if findings.failed:
        raise InputError("Nothing was forecast.", problems)

    expected = expected_scores(reader, rows, known).round(_DIGITS).tolist()
    kept = [position for position, cell in enumerate(header) if cell != "expected_1"]
    forecasts = [
        (*(line[position].strip() or None for position in kept), None if is_bye else score)
        for line, score, is_bye in zip(lines, expected, rows["is_bye"], strict=True)
    ]
    columns = [*(header[position] for position in kept), "expected_1"]
    return Rows(columns, forecasts, ["VARCHAR"] * len(kept) + ["DOUBLE"]), problems
