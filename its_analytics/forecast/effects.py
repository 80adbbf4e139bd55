"""The terms of the forecast model. A game's margin is a sum of effects, plus noise of variance 1."""

from typing import NamedTuple

import numpy as np

from its_analytics.arrays import Floats, Ints
from its_analytics.forecast.history import Pairings


class Variances(NamedTuple):
    """Each kind of effect's prior variance, relative to the noise, from benchmarks/tune_forecast.py."""

    player: float = 0.25
    player_faction: float = 0.01
    faction: float = 0.002  # of a lasting effect, and again of one for each season
    matchup: float = 0.01
    first_turn: float = 0.01
    experience: float = 0.01  # per unit of log(1 + earlier games)
    scenario: float = 0.002  # of its own first turn, and of each faction's edge in it


class Terms(NamedTuple):
    """A row per game: its expected margin is the sum of factor × the value of effect."""

    effect: Ints
    factor: Floats

    def rows(self, which: slice | Ints) -> "Terms":
        return Terms(self.effect[which], self.factor[which])


def terms_of(games: Pairings, n_played: int, variances: Variances) -> tuple[Terms, Floats]:
    """The terms of each game, and each effect's prior variance. Only the first `n_played` give experience.

    Swapping the sides of a game negates its expected margin.
    """
    player = _numbered(np.column_stack([games.player_1, games.player_2]))
    faction = np.column_stack([games.faction_1, games.faction_2])
    known, faction = faction >= 0, _numbered(faction)
    side = np.array([1.0, -1.0])
    lead = np.sign(faction[:, :1] - faction[:, 1:])  # 0 in a mirror, where the factions cancel
    faction_side = side * known * np.abs(lead)
    matchup = _joined(faction.min(axis=1, keepdims=True), faction.max(axis=1, keepdims=True))
    experience = np.log1p(_earlier_games(player, games.day, n_played))
    shared = np.zeros_like(lead)
    scenario, named = _numbered(games.scenario)[:, None], games.scenario[:, None] >= 0
    kinds = [
        (player, np.broadcast_to(side, player.shape), variances.player),
        (_joined(player, faction), side * known, variances.player_faction),
        (faction, faction_side, variances.faction),
        (_joined(_numbered(games.season)[:, None], faction), faction_side, variances.faction),
        (matchup, lead * known.all(axis=1, keepdims=True), variances.matchup),
        (shared, games.first[:, None], variances.first_turn),
        (shared, experience[:, :1] - experience[:, 1:], variances.experience),
        (scenario, games.first[:, None] * named, variances.scenario),
        (_joined(scenario, faction), faction_side * named, variances.scenario),
    ]
    effects, factors, priors = zip(*kinds, strict=True)
    counts = [effect.max() + 1 for effect in effects]
    effect = np.hstack([effect + sum(counts[:kind]) for kind, effect in enumerate(effects)])
    return Terms(effect, np.hstack(factors)), np.repeat(priors, counts)


def _numbered(keys: Ints) -> Ints:
    """0, 1, 2… for the distinct keys, in their order."""
    return np.unique(keys, return_inverse=True)[1].reshape(keys.shape)


def _joined(major: Ints, minor: Ints) -> Ints:
    return _numbered(major * (minor.max() + 1) + minor)


def _earlier_games(player: Ints, day: Ints, n_played: int) -> Ints:
    """For each game and side, how many games that player had played on earlier days."""
    day = _numbered(day)
    debut = player * (day.max() + 1)
    today = debut + day[:, None]
    played = np.sort(today[:n_played], axis=None)
    earlier: Ints = np.searchsorted(played, today) - np.searchsorted(played, debut)
    return earlier
