"""The terms of the forecast model. A game's margin is a sum of effects, plus noise of variance 1."""

from typing import NamedTuple

import numpy as np

from its_analytics.arrays import Floats, Ints
from its_analytics.forecast.history import Pairings


class Variances(NamedTuple):
    """Each kind of effect's prior variance, relative to the noise, from benchmarks/tune_forecast.py."""

    player: float = 0.25
    player_faction: float = 0.01
    faction: float = 0.002  # used for the effect over all seasons, and for the effect in each season
    matchup: float = 0.01
    first_turn: float = 0.01
    experience: float = 0.01  # per unit of log(1 + earlier games)
    scenario: float = 0.002  # used for the scenario's first turn, and for each faction's edge in it


class Terms(NamedTuple):
    """A row per game: its expected margin is the sum of factor × the value of effect."""

    effect: Ints
    factor: Floats

    def rows(self, which: slice | Ints) -> "Terms":
        return Terms(self.effect[which], self.factor[which])


_KIND, _MAJOR = 58, 26  # a key packs a kind and two indexes; the kind and the first start at these bits


def effects_of(games: Pairings, earlier: Ints) -> Terms:
    """The terms of each game, with each effect as a key. `earlier` counts the games that each side had played.

    Swapping the sides of a game negates its expected margin.
    """
    player = np.column_stack([games.player_1, games.player_2])
    faction = np.column_stack([games.faction_1, games.faction_2])
    side, known = np.array([1.0, -1.0]), faction >= 0
    lead = np.sign(faction[:, :1] - faction[:, 1:])  # 0 in a mirror, where the factions cancel
    faction_side, shared = side * known * np.abs(lead), np.zeros_like(lead)
    first, scenario, experience = games.first[:, None], games.scenario[:, None], np.log1p(earlier)
    kinds: list[tuple[Ints, Ints | int, Ints | Floats]] = [  # in the order of `prior_of`
        (player, 0, np.broadcast_to(side, player.shape)),
        (player, faction, side * known),
        (faction, 0, faction_side),
        (games.season[:, None], faction, faction_side),
        (
            faction.min(axis=1, keepdims=True),
            faction.max(axis=1, keepdims=True),
            lead * known.all(axis=1, keepdims=True),
        ),
        (shared, 0, first),
        (shared, 0, experience[:, :1] - experience[:, 1:]),
        (scenario, 0, first * (scenario >= 0)),
        (scenario, faction, faction_side * (scenario >= 0)),
    ]
    keys = [
        (kind << _KIND) + ((major + 1) << _MAJOR) + np.add(minor, 1) for kind, (major, minor, _) in enumerate(kinds)
    ]
    return Terms(np.hstack(keys), np.hstack([factor for *_, factor in kinds]))


def prior_of(keys: Ints, v: Variances) -> Floats:
    by_kind = (
        v.player,
        v.player_faction,
        v.faction,
        v.faction,
        v.matchup,
        v.first_turn,
        v.experience,
        v.scenario,
        v.scenario,
    )
    return np.array(by_kind).take(keys >> _KIND)


def terms_of(games: Pairings, n_played: int) -> tuple[Terms, Ints]:
    """The terms with their effects numbered, and the key of each. Only the first `n_played` games give experience."""
    terms = effects_of(games, _earlier_games(games, n_played))
    keys, effect = np.unique(terms.effect, return_inverse=True)
    return Terms(effect.reshape(terms.effect.shape), terms.factor), keys


def _earlier_games(games: Pairings, n_played: int) -> Ints:
    """For each game and side, how many games that player had played on earlier days."""
    days, day = np.unique(games.day, return_inverse=True)
    debut = np.column_stack([games.player_1, games.player_2]) * len(days)
    today = debut + day[:, None]
    played = np.sort(today[:n_played], axis=None)
    earlier: Ints = np.searchsorted(played, today) - np.searchsorted(played, debut)
    return earlier
