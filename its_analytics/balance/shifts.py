"""Each faction's strength over time, and the day on which it changed most.

Both are one Newton step from the season's fit, on what its games in a span scored beyond expectation. The skills of
those who played mostly within that span have already absorbed part of that, so their share of the information is
taken off: information = Σ weight - Σ doubt × (a player's weight in the span)².
"""

import math
from typing import NamedTuple

import numpy as np

from its_analytics.arrays import Floats, Ints, logistic, total
from its_analytics.balance.design import MIN_GAMES
from its_analytics.balance.evidence import Evidence, residuals
from its_analytics.balance.season import Model, Table, rate_difference, rates
from its_analytics.balance.shrink import Z, unshrunk

_EDGE = 0.1  # each side of a shift holds at least this share of the faction's evidence
_FALSE_ALARMS = 0.05  # of seasons


class _Sides(NamedTuple):
    """The sides of the games that give evidence on a faction, sorted by player, faction and time."""

    faction: Ints
    time: Ints
    pick: Ints
    surprise: Floats
    weight: Floats
    doubt: Floats  # the variance of the player's skill
    whole: Floats  # the weight of all the player's games with that faction


def _sides(model: Model, time: Ints) -> _Sides:
    design, residual = model.design, residuals(model.design, model.fit)
    faction = np.stack([model.games.faction_1, model.games.faction_2])
    counted = (design.faction > 0) & (faction[0] != faction[1]) & (model.part == 0)
    columns = (faction, np.stack([time, time]), design.pick, *residual, model.fit.skill_doubt[design.player])
    order = np.lexsort((columns[1][counted], design.pick[counted]))
    faction, time, pick, surprise, weight, doubt = (column[counted][order] for column in columns)
    return _Sides(faction, time, pick, surprise, weight, doubt, total(pick, weight, 0)[pick])


def _against_rest(
    surprise: Floats, own: Floats, shared: Floats, whole: Floats, stretch: float
) -> tuple[Evidence, Floats]:
    """How much better than in the rest of its games a faction did in a span; and the span's share of its evidence.

    `own` is the span's information, `shared` what it has in common with the `whole` season's.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        share = shared / whole
        information = own - shared * share
        information = np.where(information > 1e-6, information, np.nan)
        return Evidence(stretch * surprise / information, stretch**2 / information), share


def _threshold(factions: int) -> float:
    """The z that chance exceeds, on any date for any faction, in only _FALSE_ALARMS of seasons (Siegmund, 1985)."""
    z, span = Z, 2 * math.log((1 - _EDGE) / _EDGE)
    while factions * math.exp(-z * z / 2) / math.sqrt(2 * math.pi) * ((z - 1 / z) * span + 4 / z) > _FALSE_ALARMS:
        z += 0.01
    return z


def find_shifts(model: Model, day: Ints) -> Table:
    """A row per faction. `day` is the first after the change, and the interval allows for the search."""
    days, time = np.unique(day, return_inverse=True)
    sides, shape = _sides(model, time), (model.n_factions, max(1, len(days)))

    def so_far(values: Floats) -> Floats:
        return total(sides.faction * shape[1] + sides.time, values, shape[0] * shape[1]).reshape(shape).cumsum(axis=1)

    earlier = sides.weight.cumsum() - sides.weight
    earlier -= earlier[np.searchsorted(sides.pick, sides.pick)]  # the weight of the pick's games before this one
    own = so_far(sides.weight * (1 - sides.doubt * (2 * earlier + sides.weight)))
    shared, surprise = so_far(sides.weight * (1 - sides.doubt * sides.whole)), so_far(sides.surprise)
    games, whole = so_far(np.ones(len(earlier))), shared[:, -1:]
    surprise = surprise - surprise[:, -1:] * shared / np.where(whole > 0, whole, 1)
    before, share = _against_rest(surprise, own, shared, whole, model.fit.stretch)
    usable = (abs(share - 0.5) <= 0.5 - _EDGE) & (np.minimum(games, games[:, -1:] - games) >= MIN_GAMES)
    z = np.nan_to_num(np.where(usable, abs(before.estimate) / np.sqrt(before.variance), np.nan), nan=-1).round(9)
    best = np.arange(shape[0]), z.argmax(axis=1)
    usual = model.strengths(0).estimate
    known = (z[best] >= 0) & ~np.isnan(usual)

    change = Evidence(-before.estimate[best], before.variance[best]).where(known)
    gap, low, high = unshrunk(change, _threshold(int(known.sum())))

    def win_rates(log_odds: Floats) -> tuple[Floats, Floats]:
        return logistic(usual - (1 - share[best]) * log_odds), logistic(usual + share[best] * log_odds)

    return {
        "faction": best[0],
        "day": np.append(days, [0, 0])[best[1] + 1],
        **rate_difference(("before", "after"), win_rates, gap, low, high),
        "flagged": (low > 0) | (high < 0),
        "games_before": games[best].astype(np.int64),
        "games": games[:, -1].astype(np.int64),
    }


def by_period(model: Model, period: Ints) -> Table:
    """A row per faction and period in which it played. The figures are not shrunk."""
    periods, time = np.unique(period, return_inverse=True)
    sides = _sides(model, time)
    keys, cell, games = np.unique(sides.faction * len(periods) + sides.time, return_inverse=True, return_counts=True)
    faction, time = np.divmod(keys, max(1, len(periods)))
    _, stay = np.unique(sides.pick * len(periods) + sides.time, return_inverse=True)
    own = total(cell, sides.weight * (1 - sides.doubt * total(stay, sides.weight, 0)[stay]), 0)
    shared, surprise = total(cell, sides.weight * (1 - sides.doubt * sides.whole), 0), total(cell, sides.surprise, 0)
    whole = total(faction, shared, 0)[faction]
    surprise -= total(faction, surprise, 0)[faction] * shared / whole
    gap, share = _against_rest(surprise, own, shared, whole, model.fit.stretch)
    usual = model.strengths(0).at(faction)
    estimate = usual.estimate + np.nan_to_num(gap.estimate) * (1 - share)
    variance = usual.variance + np.nan_to_num(gap.variance) * (1 - share) ** 2
    evidence = Evidence(estimate, variance).where(games >= MIN_GAMES)
    return {"faction": faction, "period": periods[time], "games": games} | rates("unshrunk", *unshrunk(evidence))
