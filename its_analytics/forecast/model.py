"""The expected score of a pairing, from all earlier games across seasons.

The model walks through the history a day at a time: forecast the day, then learn from its margins. Each step
forgets how the effects depend on each other, so now and then all games so far are fitted afresh, together.
Then too it learns the slope in expected score = logistic(slope × edge), from its own earlier forecasts.
"""

from itertools import pairwise

import numpy as np

from its_analytics.arrays import Floats, dot, logistic
from its_analytics.forecast.belief import Belief
from its_analytics.forecast.effects import Variances, terms_of
from its_analytics.forecast.history import History, Pairings

__all__ = ["History", "Pairings", "forecast"]

REFIT_GROWTH = 1.05  # refit whenever the history has grown by this factor, which keeps the total work linear
HALF_LIFE_DAYS = 730  # of a game's weight in a refit; a judgement, as the games used for tuning span 8 months
PRIOR_SLOPE = 3.0  # a normal prior with variance 1, which a few hundred games outweigh
SLOPE_TOLERANCE = 1e-10
TUNED = Variances()


def forecast(history: History, pairings: Pairings, variances: Variances = TUNED) -> Floats:
    """Side 1's expected score in each pairing, using only games of days before that pairing's own."""
    expected = np.full(len(pairings.day), 0.5)
    if not len(expected):
        return expected
    in_order = np.argsort(history.day, kind="stable")
    in_order = in_order[history.day[in_order] < pairings.day.max()]
    day, margin, n = history.day[in_order], history.margin[in_order], len(in_order)
    columns = zip(history.pairings(), pairings, strict=True)
    games = Pairings(*(np.concatenate([old[in_order], new]).astype(np.int64) for old, new in columns))
    terms, prior = terms_of(games, n, variances)

    known = np.searchsorted(day, pairings.day)  # how many games each pairing may learn from
    queue = np.argsort(known)
    known = known[queue]

    belief, edge, slope, fitted = Belief(prior), np.empty(n), PRIOR_SLOPE, 0
    for begin, end in pairwise([*np.unique(day, return_index=True)[1].tolist(), n]):
        today = terms.rows(slice(begin, end))
        edge[begin:end] = belief.edge(today)
        if end < REFIT_GROWTH * fitted:
            belief.learn(today, margin[begin:end], np.ones(end - begin))
        else:
            belief, fitted = Belief(prior), end
            weight = 0.5 ** ((day[begin] - day[:end]) / HALF_LIFE_DAYS)
            belief.learn(terms.rows(slice(end)), margin[:end], weight)
            slope = _fit_slope(edge[:end], (1 + np.sign(margin[:end])) / 2)
        due = queue[np.searchsorted(known, end) : np.searchsorted(known, end, side="right")]
        expected[due] = logistic(slope * belief.edge(terms.rows(n + due)))
    return expected


def _fit_slope(edge: Floats, score: Floats) -> float:
    """Logistic regression through the origin, by Newton's steps.

    The gradient only falls, so each step also narrows a bracket round its root, which is halved if a step leaves it.
    """
    reach = 1 + float(np.abs(edge).sum())
    slope, low, high = PRIOR_SLOPE, PRIOR_SLOPE - reach, PRIOR_SLOPE + reach
    while high - low > SLOPE_TOLERANCE:
        expected = logistic(slope * edge)
        gradient = dot(edge, score - expected) - (slope - PRIOR_SLOPE)
        step = gradient / (dot(edge**2, expected * (1 - expected)) + 1)
        if abs(step) < SLOPE_TOLERANCE:
            return slope + step
        low, high = (slope, high) if step > 0 else (low, slope)
        slope = slope + step if low < slope + step < high else (low + high) / 2
    return slope
