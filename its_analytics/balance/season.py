"""A season's games to its tables of balance. docs/balance.md explains the figures."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from its_analytics.arrays import Floats, Ints, logistic
from its_analytics.balance.design import MIN_GAMES, Design, PlayedGames
from its_analytics.balance.evidence import (
    Cells,
    Evidence,
    cells,
    first_turns,
    residuals,
    strength_contrasts,
    strength_covariance,
)
from its_analytics.balance.fit import fit
from its_analytics.balance.shrink import Judgement, interval, judge

__all__ = ["Balance", "PlayedGames", "assess"]

Table = dict[str, NDArray[Any]]


class Balance(NamedTuple):
    """Tables as equally long columns. A figure is NaN where there is too little data."""

    factions: Table
    scenarios: Table
    faction_scenario: Table
    parent_scenario: Table
    matchups: Table


def _rates(name: str, estimate: Floats, low: Floats, high: Floats) -> Table:
    return {
        f"{name}_win_rate": logistic(estimate),
        f"{name}_low": logistic(low),
        f"{name}_high": logistic(high),
    }


def _edges(judged: Judgement, usual: Floats) -> Table:
    """Log odds beyond the `usual` ones, as win rate beyond the usual one."""
    edge, low, high = (logistic(usual + x) - logistic(usual) for x in judged[:3])
    return {"edge": edge, "edge_low": low, "edge_high": high, "flagged": judged.flagged}


def _by_scenario(name: str, grid: Cells, usual: Floats, stretch: float) -> Table:
    judged = judge(grid.evidence(grid.rest, stretch).where(~np.isnan(usual[grid.row])))
    return {name: grid.row, "scenario": grid.column, "games": grid.games} | _edges(judged, usual[grid.row])


def _matchups(grid: Cells, gap: Evidence, usual: Floats, stretch: float) -> Table:
    """`gap` is the difference in strength of each cell's two factions, and `usual` the same when shrunken."""
    reverse = np.lexsort((grid.row, grid.column))
    grid = grid._replace(surprise=(grid.surprise - grid.surprise[reverse]) / 2)
    own = grid.evidence(grid.rest * grid.rest[reverse], stretch).where(~np.isnan(usual))

    # A matchup and its reverse are one test.
    forward = grid.row < grid.column
    half = judge(own.where(forward))
    mirrored = (-half.estimate, -half.high, -half.low, half.flagged)
    judged = Judgement(*(np.where(forward, a, b[reverse]) for a, b in zip(half, mirrored, strict=True)))

    # Where a faction has met hardly anyone else, the gap alone is the matchup.
    edge, edge_variance = (np.where(np.isnan(own.estimate), 0, column) for column in own)
    whole = Evidence(gap.estimate + edge, gap.variance + edge_variance)
    unknown = (grid.games < MIN_GAMES) | np.isnan(gap.estimate)
    estimate = np.where(unknown, np.nan, usual + np.nan_to_num(judged.estimate))
    names = {"faction": grid.row, "opponent": grid.column, "games": grid.games}
    return names | _rates("adjusted", estimate, *interval(whole, estimate)) | _edges(judged, usual)


def _parent_strength(strength: Floats, games: Ints, parent: Ints) -> Floats:
    """The mean over each parent's factions, by their games."""
    played = np.bincount(parent, games * ~np.isnan(strength))
    return np.bincount(parent, games * np.nan_to_num(strength)) / np.where(played > 0, played, np.nan)


def assess(games: PlayedGames, parent: Ints) -> Balance:
    """Fit one season. `parent[f]` is the index of faction f's parent; the parents are numbered from 0.

    `factions` has a row for each index of `parent`, and `scenarios` one for each index up to the highest.
    """
    games = PlayedGames._make([*(np.asarray(column, np.int64) for column in games[:-1]), games.score])
    parent = np.asarray(parent, np.int64)
    design = Design(games, len(parent))
    fitted = fit(design)

    level = design.faction_level[:-1]
    covariance = strength_covariance(design, fitted)
    field = np.bincount(design.faction.ravel(), minlength=design.factions) / max(1, design.faction.size)
    mixes = np.vstack([np.eye(design.factions), field])
    estimate, variance = strength_contrasts(fitted, covariance, mixes)
    strength = judge(Evidence(estimate[-1], variance[-1]).at(level).where(level > 0))
    scenario_level = design.scenario_level[:-1]
    first_turn = judge(first_turns(design, fitted).at(scenario_level).where(scenario_level > 0))

    residual = residuals(design, fitted)
    faction, scenario = np.stack([games.faction_1, games.faction_2]), np.stack([games.scenario] * 2)
    by_faction = cells(faction, scenario, residual)
    by_parent = cells(np.append(parent, -1)[faction], scenario, residual)
    parent_strength = _parent_strength(strength.estimate, design.faction_games, parent)
    pairs = cells(faction, faction[::-1], residual)
    gap = Evidence(*(table[level[pairs.column], level[pairs.row]] for table in (estimate, variance)))
    usual_gap = strength.estimate[pairs.row] - strength.estimate[pairs.column]

    return Balance(
        factions={"faction": np.arange(len(level)), "games": design.faction_games}
        | _rates("adjusted", *strength[:3])
        | {"flagged": strength.flagged},
        scenarios={"scenario": np.arange(len(scenario_level)), "games": design.scenario_games}
        | _rates("first_turn", *first_turn[:3])
        | {"flagged": first_turn.flagged},
        faction_scenario=_by_scenario("faction", by_faction, strength.estimate, fitted.stretch),
        parent_scenario=_by_scenario("parent", by_parent, parent_strength, fitted.stretch),
        matchups=_matchups(pairs, gap, usual_gap, fitted.stretch),
    )
