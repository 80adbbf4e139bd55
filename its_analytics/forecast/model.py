"""The expected score of a pairing, from all earlier games across seasons.

The model walks through the history a day at a time: forecast the day, then learn from its margins. Each step
forgets how the effects depend on each other, so now and then all games so far are fitted afresh, together.
Then too it learns the slope in expected score = logistic(slope × edge), from its own latest forecasts.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from its_analytics.arrays import Floats, Ints, dot, logistic
from its_analytics.forecast.belief import Belief
from its_analytics.forecast.effects import Terms, Variances, effects_of, prior_of, terms_of
from its_analytics.forecast.history import History, Pairings

REFIT_GROWTH = 1.05  # refit whenever the history has grown by this factor, which keeps the total work linear
HALF_LIFE_DAYS = 730  # of a game's weight in a refit; a judgement, as the games used for tuning span 8 months
PRIOR_SLOPE = 3.0  # a normal prior with variance 1, which a few hundred games outweigh
SLOPE_GAMES = 20_000  # the slope is fitted to this many of the latest forecasts
SLOPE_TOLERANCE = 1e-10
TUNED = Variances()


class Learnt(NamedTuple):
    """Everything that the model has learnt from a history, for forecasts of later days."""

    keys: Ints  # of the effects, in order
    mean: Floats
    variance: Floats
    games: Ints  # by player
    slope: Floats  # one number


def _refits(ends: list[int]) -> list[int]:
    """Chooses the days after which the model is fitted afresh. Each day is given as the number of games so far."""
    refits = [0]
    for end in ends:
        if end >= REFIT_GROWTH * refits[-1]:
            refits.append(end)
    return refits


def _walk(terms: Terms, prior: Floats, day: Ints, margin: Floats, needed: int) -> Iterator[tuple[int, Belief, float]]:
    """Yields the number of games so far, the belief and the slope after each day, from `needed` games on.

    A refit discards what came before it. So we start at the last refit before the games that the slope needs.
    """
    bounds = [*np.unique(day, return_index=True)[1].tolist(), len(day)]
    refits = _refits(bounds[1:])
    last = max(end for end in refits if end <= needed)
    start = max(end for end in refits if end <= max(0, last - SLOPE_GAMES))
    belief, edge, slope = Belief(prior), np.zeros(len(day)), PRIOR_SLOPE
    if not needed:
        yield 0, belief, slope
    for begin, end in pairwise(bounds):
        if end < start:
            continue
        today = terms.rows(slice(begin, end))
        edge[begin:end] = belief.edge(today)
        if end in refits:
            belief, latest = Belief(prior), slice(max(0, end - SLOPE_GAMES), end)
            weight = 0.5 ** ((day[begin] - day[:end]) / HALF_LIFE_DAYS)
            belief.learn(terms.rows(slice(end)), margin[:end], weight)
            slope = _fit_slope(edge[latest], (1 + np.sign(margin[latest])) / 2)
        else:
            belief.learn(today, margin[begin:end], np.ones(end - begin))
        if end >= needed:
            yield end, belief, slope


def forecast(history: History, pairings: Pairings, variances: Variances = TUNED) -> Floats:
    """Side 1's expected score in each pairing, using only games of days before that pairing's own."""
    expected = np.full(len(pairings.day), 0.5)
    if not len(expected):
        return expected
    in_order = np.argsort(history.day, kind="stable")
    in_order = in_order[history.day[in_order] < pairings.day.max()]
    day, n = history.day[in_order], len(in_order)
    columns = zip(history.pairings(), pairings, strict=True)
    terms, keys = terms_of(
        Pairings(*(np.concatenate([old[in_order], new]).astype(np.int64) for old, new in columns)), n
    )

    known = np.searchsorted(day, pairings.day)  # how many games each pairing may learn from
    queue = np.argsort(known)
    known = known[queue]
    for end, belief, slope in _walk(terms, prior_of(keys, variances), day, history.margin[in_order], known[0]):
        due = queue[np.searchsorted(known, end) : np.searchsorted(known, end, side="right")]
        expected[due] = logistic(slope * belief.edge(terms.rows(n + due)))
    return expected


def learn(history: History) -> Learnt:
    """Learns from all the games. The history must hold at least one."""
    in_order = np.argsort(history.day, kind="stable")
    games = Pairings(*(column[in_order].astype(np.int64) for column in history.pairings()))
    terms, keys = terms_of(games, len(in_order))
    [(_, belief, slope)] = _walk(terms, prior_of(keys, TUNED), games.day, history.margin[in_order], len(in_order))
    played = np.bincount(np.concatenate([games.player_1, games.player_2]))
    return Learnt(keys, belief.mean, belief.variance, played, np.array(slope))


def foresee(learnt: Learnt, pairings: Pairings) -> Floats:
    """Forecasts pairings that come after all the games, from what `learn` returned."""
    players = np.column_stack([pairings.player_1, pairings.player_2])
    terms = effects_of(pairings, np.append(learnt.games, 0)[np.minimum(players, len(learnt.games))])
    keys = terms.effect.ravel()
    at = np.searchsorted(learnt.keys, keys).clip(max=len(learnt.keys) - 1)
    known = learnt.keys[at] == keys
    belief = Belief(np.where(known, learnt.variance[at], prior_of(keys, TUNED)))
    belief.mean = np.where(known, learnt.mean[at], 0)
    return logistic(learnt.slope * belief.edge(Terms(np.arange(len(keys)).reshape(terms.effect.shape), terms.factor)))


def _fit_slope(edge: Floats, score: Floats) -> float:
    """Logistic regression through the origin: the slope at which the gradient of the log posterior is 0."""
    from scipy.optimize import brentq

    def gradient(slope: float) -> float:
        return dot(edge, score - logistic(slope * edge)) - (slope - PRIOR_SLOPE)

    furthest = 1 + float(np.abs(edge).sum())  # further from its prior, the games cannot pull the slope
    return brentq(gradient, PRIOR_SLOPE - furthest, PRIOR_SLOPE + furthest, xtol=SLOPE_TOLERANCE)
