"""The commands that forecast."""

import datetime as dt
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from its_analytics.commands.call import Answer, Call
from its_analytics.errors import InputError
from its_analytics.forecast import backtest as scoring
from its_analytics.queries.forecasts import as_history, known_names
from its_analytics.queries.lookups import Day, as_day
from its_analytics.queries.sql_files import query
from its_analytics.ratings.elo import expected_score
from its_analytics.warehouse.rows import Rows

_WARM_UP = 1 / 3  # by default, a backtest learns from this share of the games and tests on the rest


class BacktestFacts(NamedTuple):
    since: dt.date
    scores: Rows
    calibration: Rows


def predict(call: Call, players: Sequence[str], file: Path | None, details: Mapping[str, object]) -> Answer[None]:
    from its_analytics.workspace.predict import forecast_pairings

    reader = call.reader
    call.progress("Learning from earlier games")
    rows, problems = forecast_pairings(reader, players, file, details)
    return Answer(rows, None, problems)


def backtest(call: Call, since: Day | None, calibration: bool) -> Answer[BacktestFacts]:
    """Scores the model, the season's Elo and a coin on the same rated games."""
    games = call.reader.frame(query("history"))
    if games.is_empty():
        raise InputError("There are no rated games to score.")
    day = as_day(since) or games["date"][int(games.height * _WARM_UP)]
    tested = games.filter(pl.col("date") >= day)
    is_rated = tested["elo_lead"].is_not_null().to_numpy()
    if not is_rated.any():
        raise InputError(f"There are no rated games to score from {day} on.")

    call.progress("Forecasting past games")
    actual, history = tested["score_1"].to_numpy()[is_rated], as_history(games, known_names(call.reader))
    forecasts = {
        "model": scoring.walk_forward(history, (day - dt.date(1970, 1, 1)).days)[is_rated],
        "elo": expected_score(tested["elo_lead"].to_numpy()[is_rated], 0.0, 1.0),
        "coin": np.full(len(actual), 0.5),
    }
    scores, bins = [], []
    for name, expected in forecasts.items():
        own_bins = scoring.calibration(expected, actual)
        error = sum(each.games * abs(each.expected - each.actual) for each in own_bins) / len(actual)
        about = {"forecaster": name, "since": day, "games": len(actual)}
        scores.append(about | scoring.scores(expected, actual)._asdict() | {"calibration_error": error})
        bins += [{"forecaster": name} | each._asdict() for each in own_bins]
    facts = BacktestFacts(day, Rows.of(scores[0], scores), Rows.of(bins[0], bins))
    return Answer(facts.calibration if calibration else facts.scores, facts)
