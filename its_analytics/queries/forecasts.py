"""Forecasts from the games in the warehouse, and how well they would have done."""

import datetime as dt

import numpy as np
import polars as pl

from its_analytics.arrays import Floats
from its_analytics.errors import InputError
from its_analytics.forecast import backtest as scoring
from its_analytics.forecast.history import History, Pairings
from its_analytics.forecast.model import forecast
from its_analytics.queries.answer import Answer, query
from its_analytics.queries.lookups import Day, as_day
from its_analytics.ratings.elo import expected_score
from its_analytics.warehouse.coded import FIRST, codes, distinct
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Rows

_WARM_UP = 1 / 3  # of the games, which a backtest only learns from unless told where to start


def earlier_games(reader: Reader) -> pl.DataFrame:
    return reader.frame(query("history"))


def _pairings(rows: pl.DataFrame, games: pl.DataFrame) -> Pairings:
    """The rows, with players, factions and seasons numbered as in `games`."""
    players, factions = distinct(games["id_1"], games["id_2"]), distinct(games["faction_1"], games["faction_2"])
    seasons = distinct(games["season"])
    season = codes(rows["season"], seasons)
    return Pairings(
        day=rows["date"].cast(pl.Int64).to_numpy(),
        player_1=codes(rows["id_1"], players),
        player_2=codes(rows["id_2"], players),
        faction_1=codes(rows["faction_1"], factions),
        faction_2=codes(rows["faction_2"], factions),
        first=rows.select(FIRST).to_series().to_numpy(),
        season=np.where(season < 0, len(seasons), season),
        scenario=codes(rows["scenario"], distinct(games["scenario"])),
    )


def _history(games: pl.DataFrame) -> History:
    return History(**_pairings(games, games)._asdict(), margin=games["margin"].to_numpy())


def expected_scores(pairings: pl.DataFrame, games: pl.DataFrame) -> Floats:
    """Side 1's, from the `earlier_games` of the days before each pairing's."""
    return forecast(_history(games), _pairings(pairings, games))


def backtest(reader: Reader, since: Day | None = None, calibration: bool = False) -> Answer:
    """The scores of the model, the season's Elo and a coin on the same rated games; or their calibration."""
    games = earlier_games(reader)
    day = as_day(since) or (games["date"][int(games.height * _WARM_UP)] if games.height else dt.date.min)
    tested = games.filter(pl.col("date") >= day)
    rated = tested["elo_lead"].is_not_null().to_numpy()
    if not rated.any():
        raise InputError(f"There are no rated games to score{f' from {day} on' if games.height else ''}.")
    actual = tested["score_1"].to_numpy()[rated]
    forecasts = {
        "model": scoring.walk_forward(_history(games), (day - dt.date(1970, 1, 1)).days)[rated],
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
