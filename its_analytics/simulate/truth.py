"""What decides a simulated game: the planted effects, and luck."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from its_analytics.arrays import Floats

Link = Literal["logistic", "cauchy"]

# A game is tied when advantage + luck is this close to zero, which makes about 8% ties.
TIE_BAND = 0.2
_CAUCHY_SCALE = 4 / np.pi  # gives both links the same slope in an even game


@dataclass(frozen=True)
class Plant:
    """Effects for studies of the balance model. Spreads (standard deviations) and edges are in win rate."""

    factions: int | None = None  # use only this many factions
    scenarios: int | None = None  # use only this many of each season's scenarios
    favoured: bool = False  # strong players flock to faction 0, whose strength is then zero
    first_turn_edge: float = 0  # added in scenario 0
    common_first_turn_edge: float = 0  # added in every scenario
    faction_scenario_edge: float = 0  # added in scenario 1, for the `edge_factions`
    edge_factions: tuple[int, ...] = (1,)
    faction_scenario_spread: float = 0
    matchup_spread: float = 0
    link: Link = "logistic"
    shift: float = 0  # faction 1's win rate falls by this much in the middle of the last season
    craze: float = 1  # multiplies the popularity of faction 1
    spain: float = 0  # the Elo points by which Spain's players are stronger
    visitors: float = 0.08  # the share of entries that are drawn from anywhere
    skill_weight: float = 1  # how much skill counts in scenario 2
    shift_spread: float = 0
    skill_weight_spread: float = 0
    unit_edge: float | None = None  # of one unit, for faction 1. With None, there are no army lists


@dataclass(frozen=True)
class Truth:
    """What was planted, as advantages that add up. `win_rate` turns an advantage into an expected score."""

    factions: list[str]
    scenarios: list[str]
    link: Link
    skill: Floats  # by player
    strength: Floats  # by faction
    first_turn: Floats  # by scenario
    faction_scenario: Floats
    matchup: Floats  # by faction and opponent
    shift: Floats  # by faction: added before the middle of the last season, and taken away from then on
    skill_weight: Floats  # by scenario
    unit_edge: float  # added with the unit, and taken away without it

    def win_rate(self, advantage: Floats) -> Floats:
        return _win_rate(advantage, self.link)

    def luck(self, games: int, rng: np.random.Generator) -> Floats:
        if self.link == "cauchy":
            return _CAUCHY_SCALE * rng.standard_cauchy(games)
        return rng.logistic(size=games)


def _win_rate(advantage: Floats, link: Link) -> Floats:
    edges = np.stack([advantage - TIE_BAND, advantage + TIE_BAND])
    above = np.arctan(edges / _CAUCHY_SCALE) / np.pi if link == "cauchy" else np.tanh(edges / 2) / 2
    return np.asarray(0.5 + above.mean(axis=0))


def _advantage(edge: Floats, link: Link) -> Floats:
    """The advantage that gives a win rate of 0.5 + `edge`. It inverts `_win_rate` by interpolation."""
    advantages = np.linspace(-6, 6, 1201)
    return np.asarray(np.interp(edge, _win_rate(advantages, link) - 0.5, advantages).round(12))


def plant_truth(
    factions: list[str],
    scenarios: list[str],
    skill: Floats,
    faction_spread: float,
    first_turn_spread: float,
    plant: Plant,
    rng: np.random.Generator,
) -> Truth:
    strength = rng.normal(0, faction_spread, len(factions))
    if plant.favoured:
        strength[0] = 0
        strength[1:] -= strength[1:].mean()
    first_turn = rng.normal(0, first_turn_spread, len(scenarios)) + plant.common_first_turn_edge
    first_turn[:1] += plant.first_turn_edge
    cells = rng.normal(0, plant.faction_scenario_spread, (len(factions), len(scenarios)))
    cells[np.isin(np.arange(len(factions)), plant.edge_factions), 1:2] += plant.faction_scenario_edge
    matchup = np.triu(rng.normal(0, plant.matchup_spread, (len(factions), len(factions))), 1)

    extra_rng = rng.spawn(1)[0]  # so that a seed's other draws do not depend on these
    shift = extra_rng.normal(0, plant.shift_spread, len(factions))
    shift[1:2] += plant.shift
    skill_weight = np.where(np.arange(len(scenarios)) == 2, plant.skill_weight, 1.0)
    skill_weight += extra_rng.normal(0, plant.skill_weight_spread, len(scenarios))
    return Truth(
        factions,
        scenarios,
        plant.link,
        skill,
        strength=_advantage(strength, plant.link),
        first_turn=_advantage(first_turn, plant.link),
        faction_scenario=_advantage(cells, plant.link),
        matchup=_advantage(matchup - matchup.T, plant.link),
        shift=_advantage(shift / 2, plant.link),
        skill_weight=skill_weight,
        unit_edge=float(_advantage(np.array((plant.unit_edge or 0) / 2), plant.link)),
    )
