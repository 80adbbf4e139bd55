"""Forecasts from the games in the warehouse, and how well they would have done."""

import datetime as dt
from typing import NamedTuple

import numpy as np
import polars as pl

from its_analytics.errors import InputError
from its_analytics.forecast import backtest as scoring
from its_analytics.forecast.history import History, Pairings
from its_analytics.queries.answer import Answer, query
from its_analytics.queries.lookups import Day, as_day
from its_analytics.ratings.elo import expected_score
from its_analytics.warehouse.coded import FIRST, codes
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Rows

_WARM_UP = 1 / 3  # of the games, which a backtest only learns from unless told where to start


class Known(NamedTuple):
    """What the played games name, in order."""

    players: pl.Series
    factions: pl.Series
    scenarios: pl.Series
    seasons: pl.Series
    last_day: dt.date | None
    last_season: str | None


def known_names(reader: Reader) -> Known:
    players, factions, scenarios, seasons, *last = reader.rows(query("forecast_names")).rows[0]
    return Known._make(
        [*(pl.Series(names or [], dtype=pl.String) for names in (players, factions, scenarios, seasons)), *last]
    )


def as_pairings(rows: pl.DataFrame, known: Known) -> Pairings:
    season = codes(rows["season"], known.seasons)
    return Pairings(
        day=rows["date"].cast(pl.Int64).to_numpy(),
        player_1=codes(rows["id_1"], known.players),
        player_2=codes(rows["id_2"], known.players),
        faction_1=codes(rows["faction_1"], known.factions),
        faction_2=codes(rows["faction_2"], known.factions),
        first=rows.select(FIRST).to_series().to_numpy(),
        season=np.where(season < 0, len(known.seasons), season),
        scenario=codes(rows["scenario"], known.scenarios),
    )


def _as_history(games: pl.DataFrame, known: Known) -> History:
    return History(**as_pairings(games, known)._asdict(), margin=games["margin"].to_numpy())


def history(reader: Reader, known: Known) -> History:
    return _as_history(reader.frame(query("history")), known)


def backtest(reader: Reader, since: Day | None = None, calibration: bool = False) -> Answer:
    """The scores of the model, the season's Elo and a coin on the same rated games; or their calibration."""
    games = reader.frame(query("history"))
    day = as_day(since) or (games["date"][int(games.height * _WARM_UP)] if games.height else dt.date.min)
    tested = games.filter(pl.col("date") >= day)
    rated = tested["elo_lead"].is_not_null().to_numpy()
    if not rated.any():
        raise InputError(f"There are no rated games to score{f' from {day} on' if games.height else ''}.")
    actual = tested["score_1"].to_numpy()[rated]
    forecasts = {
        "model": scoring.walk_forward(_as_history(games, known_names(reader)), (day - dt.date(1970, 1, 1)).days)[rated],
        "elo": expected_score(tested["elo_lead"].to_numpy()[rated], 0.0, 1.0),
        "coin": np.full(len(actual), 0.5),
    }
    scores, bins = [], []
    for name, expected in forecasts.items():
        own = scoring.calibration(expected, actual)
        error = sum(each.games * abs(each.expected - each.actual) for each in own) / len(actual)
        about = {"forecaster": name, "since": day, "games": len(actual)}
        scores.append(about | scoring.scores(expected, actual)._asdict() | {"calibration_error": error})
        bins += [{"forecaster": name} | each._asdict() for each in own]
    both = {"scores": Rows.of(scores[0], scores), "calibration": Rows.of(bins[0], bins)}
    return Answer(both["calibration" if calibration else "scores"], both | {"since": day})
