"""Scoring forecasts on games that they have not seen. An actual score is 1, ½ or 0."""

from typing import NamedTuple

import numpy as np

from its_analytics.arrays import Floats
from its_analytics.forecast.history import History, Pairings
from its_analytics.forecast.model import forecast

BINS = 10
LEAST_CHANCE = 1e-15  # keeps the log loss of a certain forecast finite


class Scores(NamedTuple):
    """Lower is better. Both are NaN without games."""

    log_loss: float
    brier: float


class Bin(NamedTuple):
    """The games forecast from `low` up to `high`, with their mean expected and actual scores."""

    low: float
    high: float
    games: int
    expected: float
    actual: float


def walk_forward(history: History, from_day: int) -> Floats:
    """Forecasts for the games with `day >= from_day`, in their order, each from the days before its own."""
    return forecast(history, Pairings(*(column[history.day >= from_day] for column in history.pairings())))


def scores(expected: Floats, actual: Floats) -> Scores:
    """Mean log loss, with a tie as half a win and half a loss, and mean squared error."""
    if not len(expected):
        return Scores(np.nan, np.nan)
    log_win, log_loss = np.log(np.maximum([expected, 1 - expected], LEAST_CHANCE))
    loss = -(actual * log_win + (1 - actual) * log_loss)
    return Scores(float(loss.mean()), float(((expected - actual) ** 2).mean()))


def calibration(expected: Floats, actual: Floats) -> list[Bin]:
    """Equally wide bins of the expected score, leaving out the empty ones."""
    bin_of = np.minimum((expected * BINS).astype(int), BINS - 1)
    members = {i: bin_of == i for i in np.unique(bin_of).tolist()}
    return [
        Bin(
            i / BINS,
            (i + 1) / BINS,
            int(held.sum()),
            float(expected[held].mean()),
            float(actual[held].mean()),
        )
        for i, held in members.items()
    ]
