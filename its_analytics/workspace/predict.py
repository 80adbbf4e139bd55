"""Forecasts for pairings, and a backtest, from the games in the warehouse."""

import datetime as dt
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from its_analytics.errors import InputError, Problem
from its_analytics.forecast.backtest import calibration, scores, walk_forward
from its_analytics.forecast.history import History, Pairings
from its_analytics.forecast.model import forecast
from its_analytics.ingest.context import Context, read_context
from its_analytics.ingest.findings import Log
from its_analytics.ingest.frames import apply
from its_analytics.ingest.parse import types as cells
from its_analytics.ingest.read.files import find_files, in_memory
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import CELL
from its_analytics.ingest.recognise.furniture import drop_furniture, fill_down
from its_analytics.ingest.recognise.header_row import HeaderFinder, drop_repeated_headers, split_cells
from its_analytics.ingest.recognise.plan import looks_like_results, make_plan
from its_analytics.ingest.recognise.results import COLUMNS, sheets_of
from its_analytics.ingest.resolve.factions_and_scenarios import Names
from its_analytics.ingest.resolve.players import name_of_several
from its_analytics.ratings.elo import expected_score
from its_analytics.text import did_you_mean, fold
from its_analytics.warehouse.fits import FIRST, codes, distinct
from its_analytics.warehouse.ledger import SCORE_1
from its_analytics.warehouse.reader import Reader, Rows

# Like the model, Elo forecasts from the ratings with which the day began.
_GAMES = """
WITH mornings AS (
    SELECT season, date, player_id, arg_min(rating_before, step) AS rating FROM rating_changes GROUP BY ALL
)
SELECT g.season, g.date, player_id_1 AS id_1, player_id_2 AS id_2, faction_1, faction_2, first_turn, op_1, op_2,
    (op_1 - op_2) / max_op AS margin, (one.rating - two.rating) / rating_scale AS elo_lead
FROM games g JOIN seasons USING (season)
LEFT JOIN mornings one ON (one.season, one.date, one.player_id) = (g.season, g.date, player_id_1)
LEFT JOIN mornings two ON (two.season, two.date, two.player_id) = (g.season, g.date, player_id_2)
WHERE forfeit IS NULL
ORDER BY game_id
"""
_WARM_UP = 1 / 3  # of the games, which a backtest only learns from unless told where to start
_SUGGESTIONS = 10


def _pairings(rows: pl.DataFrame, games: pl.DataFrame) -> Pairings:
    players, factions = (
        distinct(games["id_1"], games["id_2"]),
        distinct(games["faction_1"], games["faction_2"]),
    )
    seasons = distinct(games["season"])
    season = codes(rows["season"], seasons)
    return Pairings(
        rows["date"].cast(pl.Int64).to_numpy(),
        codes(rows["id_1"], players),
        codes(rows["id_2"], players),
        codes(rows["faction_1"], factions),
        codes(rows["faction_2"], factions),
        rows.select(FIRST).to_series().to_numpy(),
        np.where(season < 0, len(seasons), season),
    )


def _history(games: pl.DataFrame) -> History:
    return History(**_pairings(games, games)._asdict(), margin=games["margin"].to_numpy())


def backtest(reader: Reader, since: dt.date | None) -> tuple[Rows, Rows]:
    """The scores of the model, the season's Elo and a coin on the same rated games; and their calibration."""
    games = pl.DataFrame(reader.arrow(_GAMES))
    since = since or (games["date"][int(games.height * _WARM_UP)] if games.height else dt.date.min)
    tested = games.filter(pl.col("date") >= since)
    rated = tested["elo_lead"].is_not_null().to_numpy()
    if not rated.any():
        raise InputError(f"There are no rated games to score{f' from {since} on' if games.height else ''}.")
    actual = tested.select(SCORE_1).to_series().to_numpy()[rated]
    forecasts = {
        "model": walk_forward(_history(games), (since - dt.date(1970, 1, 1)).days)[rated],
        "elo": expected_score(tested["elo_lead"].to_numpy()[rated], 0.0, 1.0),
        "coin": np.full(len(actual), 0.5),
    }
    bins = {name: calibration(expected, actual) for name, expected in forecasts.items()}
    gaps = {name: sum(b.games * abs(b.expected - b.actual) for b in bins[name]) / len(actual) for name in bins}
    return (
        Rows(
            ["forecaster", "since", "games", "log_loss", "brier", "calibration_error"],
            [(name, since, len(actual), *scores(e, actual), gaps[name]) for name, e in forecasts.items()],
        ),
        Rows(
            ["forecaster", "low", "high", "games", "expected", "actual"],
            [(name, *each) for name in bins for each in bins[name]],
        ),
    )


def _read_pairings(name: str, data: bytes, context: Context, log: Log) -> tuple[Rows, pl.DataFrame]:
    """A file's rows as written, and typed."""
    finder = HeaderFinder(context.headers, looks_like_results)
    tables = [table for at, sheet in sheets_of(in_memory(name, data), log) if (table := finder.find(sheet, at))]
    try:
        plan = make_plan(tables[0].header.cells, tables[0].header.columns, scored=False) if len(tables) == 1 else None
    except Unreadable as fault:
        log.unreadable(tables[0].at, fault)
        plan = None
    if (
        not plan
        or plan.layout == "columns per round"
        or not any(field in ("player_2", "pin_2") for (field, _), _ in plan.fields)
    ):
        raise InputError(
            f"{name} must hold one table with a row per pairing, and columns such as player_1 and player_2.",
            log.problems,
        )
    frame = fill_down(
        drop_furniture(drop_repeated_headers(split_cells(tables, plan, log), tables, plan), tables, plan, log),
        plan,
        log,
    )
    wanted = [
        column
        for column in COLUMNS
        if column.rstrip("_12") in ("date", "season", "player", "pin", "country", "faction", "first_turn")
    ]
    given = {field: pl.col(str(position)) for (field, _), position in plan.fields}
    rows = frame.select(
        "at",
        **{column: given.get(column, pl.lit(None, pl.String)) for column in wanted},
        own_side=plan.own_side,
        is_placing=False,
    )
    rows = cells.type_columns(rows, context.rules, context.aliases, context.date_order, log)
    rows = cells.mark_byes(cells.read_side(rows, "first_turn", log), context.aliases, log)
    header, lines = tables[0].header.cells, tables[0].body.split("\n")
    kept = [position for position, cell in enumerate(header) if cell != "expected_1"]
    grid = (lines[at - tables[0].at - 1].split(CELL) + [""] * len(header) for at in rows["at"])
    return Rows([header[i] for i in kept], [tuple(line[i].strip() or None for i in kept) for line in grid]), rows


def _identify(rows: pl.DataFrame, reader: Reader, context: Context, log: Log) -> pl.DataFrame:
    """Adds the players' ids in the warehouse, null for a newcomer."""
    players = reader.rows("SELECT player_id, player_name FROM players").rows
    ids, named = {fold(player): player for player, _ in players}, defaultdict[str, set[str]](set)
    for player, name in (*players, *context.players.select("pin", "player").drop_nulls().iter_rows()):
        named[fold(name)] |= {ids[fold(player)]} if fold(player) in ids else set()
    aliases = {fold(alias): fold(name) for alias, name in context.aliases.get("player", {}).items()}
    new: set[str] = set()

    def identify(at: int, name: str | None, pin: str | None) -> str | None:
        who = pin or name
        if not who:
            return None
        key = aliases.get(fold(who), fold(who))
        found = [ids[key]] if key in ids else [] if pin else sorted(named[key])
        if len(found) > 1:
            log.add(
                at,
                name_of_several(who, found, "Give the PIN."),
            )
        elif not found and key not in new:
            new.add(key)
            hint = did_you_mean(who, (known for _, known in players)) if not pin and len(new) <= _SUGGESTIONS else ""
            log.add(
                at,
                Problem(
                    "warning",
                    "newcomer",
                    f'"{name or pin}" is not known, and counts as a newcomer.{hint}',
                    value=who,
                ),
            )
        return found[0] if found else None

    return rows.with_columns(
        pl.Series(
            f"id_{side}",
            [identify(*row) for row in rows.select("at", f"player_{side}", f"pin_{side}").iter_rows()],
            pl.String,
        )
        for side in (1, 2)
    )


def _place_in_time(rows: pl.DataFrame, games: pl.DataFrame, context: Context, log: Log) -> pl.DataFrame:
    """A pairing without a date comes after all games. Its season settles its factions' names."""
    last: dict[str, Any] = (
        games.row(-1, named=True)
        if games.height
        else {"date": dt.date.today(), "season": list(context.rules.seasons)[-1]}
    )
    rows = rows.with_columns(pl.col("date").fill_null(last["date"] + dt.timedelta(1)))
    holding = apply(rows, "date", lambda date: next((season.id for season in context.rules.holding(date)), None))
    rows = rows.with_columns(season=pl.coalesce("season", holding, pl.lit(last["season"])))
    names, played = (
        Names(context.rules, context.aliases),
        {fold(name): name for name in distinct(games["faction_1"], games["faction_2"])},
    )

    def faction(at: int, text: str | None, season_id: str, date: dt.date) -> str | None:
        if not text:
            return None
        season = context.rules.seasons.get(season_id)
        found = (season and names.faction(text, season, season.edition(date))) or played.get(fold(text))
        if not found:
            log.add(
                at,
                Problem(
                    "warning",
                    "unknown_faction",
                    f'The faction "{text}" is not known, and is left out.{did_you_mean(text, played.values())}',
                    value=text,
                ),
            )
        return found

    return rows.with_columns(
        pl.Series(name, [faction(*row) for row in rows.select("at", name, "season", "date").iter_rows()], pl.String)
        for name in ("faction_1", "faction_2")
    )


def predict(reader: Reader, source: Path | bytes) -> tuple[Rows, list[Problem]]:
    """The pairings of a file, or of JSON text, in their order and with `expected_1`: blank for a bye."""
    log = Log()
    context = read_context([file for file in find_files(reader.folders.raw) if file.role != "results"], Log())
    if isinstance(source, Path) and not source.is_file():
        raise InputError(f"There is no file {source}.")
    written, rows = _read_pairings(
        *((source.name, source.read_bytes()) if isinstance(source, Path) else ("pairing.json", source)),
        context,
        log,
    )
    games = pl.DataFrame(reader.arrow(_GAMES))
    rows = _place_in_time(_identify(rows, reader, context, log), games, context, log)
    log.each(
        rows.filter(pl.col("id_1") == pl.col("id_2")),
        "error",
        "plays_themself",
        "The same player is on both sides.",
        "Name two.",
    )
    problems = (
        log.problems
        if isinstance(source, Path)
        else [problem._replace(file=None, row=None) for problem in log.problems]
    )
    if log.failed:
        raise InputError("Nothing was forecast.", problems)
    expected = forecast(_history(games), _pairings(rows, games)).round(9).tolist()
    filled = zip(written.rows, expected, rows["is_bye"], strict=True)
    return Rows(
        [*written.columns, "expected_1"], [(*row, None if bye else each) for row, each, bye in filled]
    ), problems
