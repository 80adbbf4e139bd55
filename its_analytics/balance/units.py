"""What a unit adds to a faction's results.

Strong players favour some units, so we never compare one player with another. Each is compared with themself: in
their games with and without the unit, and in their games with this faction and with others. We regress what the model
of skill leaves of the OP margins on all of a faction's units at once. Margins tell half as much again as wins do.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from its_analytics.arrays import Floats, Ints, logistic, total
from its_analytics.balance.design import MIN_GAMES
from its_analytics.balance.evidence import Evidence
from its_analytics.balance.season import Table
from its_analytics.balance.shrink import judge
from its_analytics.balance.skill import Skills

NEARLY_ALL = 0.95  # of a faction's games
_ALWAYS_TOGETHER = 0.95  # the correlation of two units in those games
_OTHERS_VARIANCE = 0.15**2  # in log odds: how much each other unit is taken to matter, while one is measured
# Hundreds of units that show nothing would draw the prior so close to 0 that it hid a real edge among them.
_LEAST_SCALE = 0.05  # in log odds. At 0.09, a quarter of the findings in simulation were false.
_FEWEST_PLAYERS = 5  # the fewest players whose games must give evidence on a unit
_MOST_UNITS = 300  # of a faction; rarer ones would make dense matrices large


class UnitsInGames(NamedTuple):
    """A row for each side of a game and each unit that it had."""

    game: Ints
    side: Ints  # 0 or 1
    unit: Ints
    presence: Floats  # 1, or ½ if only one of two lists has it


class _Sides(NamedTuple):
    """All the sides of the games; the first sides, and then the second."""

    player: Ints
    faction: Ints
    surprise: Floats
    weight: Floats


def _by_player(player: Ints, values: Floats) -> Floats:
    sums = np.zeros((player.max() + 1, values.shape[1]))
    np.add.at(sums, player, values)
    return sums


def _evidence(sides: _Sides, own: Ints, presence: Floats) -> Evidence:
    """`own` holds one faction's sides with a known list, and `presence` has a row for each and a column per unit."""
    players, player = np.unique(sides.player[own], return_inverse=True)
    weight, surprise = sides.weight[own], sides.surprise[own]
    own_weight, own_surprise = np.bincount(player, weight), np.bincount(player, surprise)
    habit = _by_player(player, weight[:, None] * presence) / own_weight[:, None]
    within = presence - habit[player]

    elsewhere = sides.faction != sides.faction[own[0]]
    other_weight = total(sides.player, sides.weight * elsewhere, 0)[players]
    other_surprise = total(sides.player, sides.surprise * elsewhere, 0)[players]
    across_weight = own_weight * other_weight / (own_weight + other_weight)
    across_surprise = (own_surprise * other_weight - other_surprise * own_weight) / (own_weight + other_weight)
    across = habit - np.average(habit, axis=0, weights=across_weight + 1e-12)

    scores = _by_player(player, within * surprise[:, None]) + across * across_surprise[:, None]
    told = _by_player(player, within**2 * weight[:, None]) + across**2 * across_weight[:, None]
    information = (within.T * weight) @ within + (across.T * across_weight) @ across
    covariance = np.linalg.inv(information + np.eye(len(information)) / _OTHERS_VARIANCE)
    mode, variance = covariance @ scores.sum(axis=0), covariance.diagonal()
    precision = (1 / variance - 1 / _OTHERS_VARIANCE).clip(1e-9)  # without the unit's own prior

    # A player's games are not independent. So the variance grows by as much as the players' sums scatter.
    whole = told.sum(axis=0).clip(1e-9)
    scatter = (((scores - told * scores.sum(axis=0) / whole) ** 2).sum(axis=0) / whole).clip(1)
    telling_players = whole**2 / (told**2).sum(axis=0).clip(1e-9)
    evidence = Evidence(mode / variance / precision, scatter / precision)
    return evidence.where((telling_players >= _FEWEST_PLAYERS) & (precision > 1))


def _is_never_alone(presence: Floats) -> NDArray[np.bool_]:
    centred = presence - presence.mean(axis=0)
    centred /= np.sqrt((centred**2).sum(axis=0)).clip(1e-9)
    correlation = centred.T @ centred - np.eye(presence.shape[1])
    return np.asarray(correlation.max(axis=0) > _ALWAYS_TOGETHER)


def _sides_of(skills: Skills) -> _Sides:
    surprise, weight = skills.surprises()
    faction = np.concatenate([skills.games.faction_1, skills.games.faction_2])
    return _Sides(skills.player.ravel(), faction, surprise.ravel(), weight.ravel())


def unit_edges(skills: Skills, had: UnitsInGames) -> Table:
    """A row per faction and unit."""
    sides = _sides_of(skills)
    seat = had.side * len(skills.margin) + had.game
    counted = sides.faction[seat] >= 0
    seat, had = seat[counted], UnitsInGames._make(column[counted] for column in had)
    width = int(had.unit.max(initial=0)) + 1
    keys, cell, games = np.unique(sides.faction[seat] * width + had.unit, return_inverse=True, return_counts=True)
    faction, unit = np.divmod(keys, width)

    estimate, variance = np.full((2, len(keys)), np.nan)
    is_too_common, is_never_alone = np.zeros((2, len(keys)), bool)
    for each in np.unique(faction[games >= MIN_GAMES]):
        cells = np.flatnonzero((faction == each) & (games >= MIN_GAMES))
        cells = np.sort(cells[np.argsort(-games[cells], kind="stable")[:_MOST_UNITS]])
        own, rows = np.unique(seat[faction[cell] == each]), np.isin(cell, cells)
        presence = np.zeros((len(own), len(cells)))
        presence[np.searchsorted(own, seat[rows]), np.searchsorted(cells, cell[rows])] = had.presence[rows]
        is_too_common[cells] = presence.mean(axis=0) >= NEARLY_ALL
        is_never_alone[cells] = _is_never_alone(presence)
        has_games_without = (presence < 1).sum(axis=0) >= MIN_GAMES
        estimate[cells], variance[cells] = _evidence(sides, own, presence).where(has_games_without)

    judged = judge(Evidence(estimate, variance).where(~is_too_common & ~is_never_alone), least_scale=_LEAST_SCALE)
    edge, low, high = (2 * logistic(log_odds / 2) - 1 for log_odds in judged[:3])  # with the unit, minus without
    return {
        **{"faction": faction, "unit": unit, "games": games, "edge": edge, "edge_low": low, "edge_high": high},
        **{"flagged": judged.flagged, "chance": judged.chance},
        "obstacle": np.select([is_too_common, is_never_alone], ["too_common", "never_alone"], ""),
    }
