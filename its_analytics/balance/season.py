"""Makes the balance tables from a season's games, or a selection of them. docs/methods.md explains the figures."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from its_analytics.arrays import Floats, Ints, logistic
from its_analytics.balance.design import MIN_GAMES, Design, PlayedGames
from its_analytics.balance.evidence import (
    Cells,
    Evidence,
    against_field,
    cells,
    contrasts,
    first_turn_over,
    first_turns,
    residuals,
    strength_covariance,
)
from its_analytics.balance.fit import fit
from its_analytics.balance.shrink import Judgement, judge, judged_centre, summed, typical, unshrunk

Table = dict[str, NDArray[Any]]


class Balance(NamedTuple):
    """Tables as equally long columns. A figure is NaN where there is too little data."""

    factions: Table
    scenarios: Table
    faction_scenario: Table
    parent_scenario: Table
    matchups: Table
    first_turn: Table


def rates(name: str, estimate: Floats, low: Floats, high: Floats) -> Table:
    return {f"{name}_win_rate": logistic(estimate), f"{name}_low": logistic(low), f"{name}_high": logistic(high)}


def rate_difference(
    names: tuple[str, str],
    win_rates: Callable[[Floats], tuple[Floats, Floats]],
    gap: Floats,
    low: Floats,
    high: Floats,
) -> Table:
    """Two win rates, and their difference with its interval. `win_rates` gives both for a gap in log odds."""

    def difference(log_odds: Floats) -> Floats:
        first, second = win_rates(log_odds)
        return second - first

    columns: Table = dict(zip(names, win_rates(gap), strict=True))
    return columns | {
        "difference": difference(gap),
        "difference_low": difference(low),
        "difference_high": difference(high),
    }


def _verdict(judged: Judgement, prefix: str = "") -> Table:
    return {f"{prefix}flagged": judged.flagged, f"{prefix}chance": judged.chance}


def _adjusted(judged: Judgement, prefix: str = "") -> Table:
    return rates("adjusted", judged.estimate, judged.low, judged.high) | _verdict(judged, prefix)


def _edges(judged: Judgement, usual: Floats, name: str = "edge", prefix: str = "") -> Table:
    """Converts an edge in log odds to an edge in win rate, starting from the `usual` log odds."""
    edge, low, high = (logistic(usual + x) - logistic(usual) for x in (judged.estimate, judged.low, judged.high))
    return {name: edge, f"{name}_low": low, f"{name}_high": high} | _verdict(judged, prefix)


class Model:
    """One fit of all the games, in which each `part` of them has strengths and first turns of its own.

    Skills are shared, so they are learnt from every game. The tables are of part 0.
    """

    def __init__(self, games: PlayedGames, factions: int, part: Ints | None = None) -> None:
        games = PlayedGames._make([*(np.asarray(column, np.int64) for column in games[:-1]), games.score])
        self.part = np.zeros(len(games.score), np.int64) if part is None else part
        self.games = games
        self.n_factions = factions
        self.n_scenarios = int(games.scenario.max(initial=-1)) + 1
        parts = int(self.part.max(initial=0)) + 1
        self.design = Design(games.in_parts(self.part, factions, self.n_scenarios), parts * factions, parts)
        self.fit = fit(self.design)
        self.covariance = strength_covariance(self.design, self.fit)

    def faction_games(self, part: int) -> Ints:
        return self.design.faction_games[part * self.n_factions :][: self.n_factions]

    def weights(self, part: int) -> Floats:
        return against_field(self.design, part * self.n_factions + np.arange(self.n_factions), self.part == part)

    def strengths(self, part: int) -> Evidence:
        return contrasts(self.fit, self.covariance, self.weights(part))

    def first_turns(self, part: int) -> tuple[Ints, Evidence]:
        """Each scenario's games with a known first turn, and what they say."""
        index = np.minimum(part * self.n_scenarios + np.arange(self.n_scenarios), len(self.design.scenario_games))
        level = self.design.scenario_level[index]
        games = np.append(self.design.scenario_games, 0)[index]
        return games, first_turns(self.design, self.fit).at(level).where(level > 0)

    @cached_property
    def strength(self) -> Judgement:
        return judge(self.strengths(0))

    def _cells(self, row: Ints, column: Ints) -> Cells:
        return cells(np.where(self.part == 0, row, -1), column, residuals(self.design, self.fit))

    def factions(self) -> Table:
        names = {"faction": np.arange(self.n_factions), "games": self.faction_games(0)}
        return names | _adjusted(self.strength) | rates("unshrunk", *unshrunk(self.strengths(0)))

    @cached_property
    def _first_turn(self) -> Judgement:
        return judge(first_turn_over(self.design, self.fit, self.part == 0))

    def first_turn(self) -> Table:
        """One row, for all games with a known first turn."""
        return {"games": np.array([np.count_nonzero(self.games.first[self.part == 0])])} | _adjusted(self._first_turn)

    def scenarios(self) -> Table:
        """The first turn in each scenario, pulled toward the typical scenario.

        Games without a scenario help set that.
        """
        games, evidence = self.first_turns(0)
        rest = first_turn_over(self.design, self.fit, (self.part == 0) & (self.design.scenario == 0))
        family = Evidence._make(map(np.append, evidence, rest))
        judged, centre = judge(evidence, judged_centre(family)), typical(family)
        has_others = np.count_nonzero(~np.isnan(family.estimate)) > 1
        apart = judge(evidence.where(np.full(len(games), has_others)), centre, apart=True)
        return (
            {"scenario": np.arange(len(games)), "games": games}
            | rates("first_turn", judged.estimate, judged.low, judged.high)
            | _verdict(judged)
            | _edges(apart, np.array(centre.estimate), "difference", "difference_")
        )

    def _by_scenario(self, name: str, group: Ints) -> tuple[Table, Judgement]:
        """The edge in each scenario of each group of factions, whose usual strength is their mean by games."""
        games, strength = self.faction_games(0), self.strength.estimate
        played = np.bincount(group, games * ~np.isnan(strength))
        usual = np.bincount(group, games * np.nan_to_num(strength)) / np.where(played > 0, played, np.nan)
        sides = np.append(group, -1)[np.stack([self.games.faction_1, self.games.faction_2])]
        grid = self._cells(sides, np.stack([self.games.scenario] * 2))
        edge = judge(grid.evidence(grid.rest, self.fit.stretch).where(~np.isnan(usual[grid.row])))
        return {name: grid.row, "scenario": grid.column, "games": grid.games} | _edges(edge, usual[grid.row]), edge

    def parent_scenario(self, parent: Ints) -> Table:
        return self._by_scenario("parent", parent)[0]

    def faction_scenario(self) -> Table:
        """Each faction in each scenario. We cannot estimate an edge for a faction that played hardly any other."""
        table, edge = self._by_scenario("faction", np.arange(self.n_factions))
        rate = summed(self.strength.at(table["faction"]), edge.or_none(table["games"] >= MIN_GAMES))
        return table | _adjusted(rate, "favoured_")

    def faction_turn(self) -> Table:
        """The edge is what a faction gains from a turn, beyond what every faction does."""
        turn = np.select([self.games.first > 0, self.games.first < 0], [0, 1], -1)
        sides = np.stack([self.games.faction_1, self.games.faction_2])
        grid = self._cells(sides, np.stack([turn, np.where(turn < 0, -1, 1 - turn)]))
        own = grid.evidence(grid.rest, self.fit.stretch)
        # A faction's two turns come from the same comparison, so we judge each turn as a separate family.
        by_turn = zip(judge(own.where(grid.column == 0)), judge(own.where(grid.column == 1)), strict=True)
        edge = Judgement._make(np.where(grid.column == 0, first, second) for first, second in by_turn)
        common = self._first_turn.at(np.zeros_like(grid.row)).signed(1 - 2 * grid.column)
        usual = summed(self.strength.at(grid.row), common)
        rate = summed(usual, edge.or_none(grid.games >= MIN_GAMES))
        names = {"faction": grid.row, "went_first": grid.column == 0, "games": grid.games}
        return names | _adjusted(rate, "favoured_") | _edges(edge, usual.estimate)

    def matchups(self) -> Table:
        sides = np.stack([self.games.faction_1, self.games.faction_2])
        grid = self._cells(sides, sides[::-1])
        usual = summed(self.strength.at(grid.row), self.strength.at(grid.column).signed(-1))
        reverse = np.lexsort((grid.row, grid.column))  # where the same matchup stands, seen from the other side
        grid = grid._replace(surprise=(grid.surprise - grid.surprise[reverse]) / 2)
        own = grid.evidence(grid.rest * grid.rest[reverse], self.fit.stretch).where(~np.isnan(usual.estimate))
        # A matchup and its reverse are one effect.
        forward = grid.row < grid.column
        half = judge(own.where(forward))
        edge = half.at(np.where(forward, np.arange(len(forward)), reverse)).signed(np.where(forward, 1, -1))
        # If a faction has met hardly any other, we cannot separate the edge from the gap in strength.
        rate = summed(usual, edge.or_none(grid.games >= MIN_GAMES))
        names = {"faction": grid.row, "opponent": grid.column, "games": grid.games}
        return names | _adjusted(rate, "favoured_") | _edges(edge, usual.estimate)


def assess(games: PlayedGames, parent: Ints) -> Balance:
    """Fits the games and returns the main tables. `parent[f]` is the index, from 0, of faction f's parent."""
    model = Model(games, len(parent))
    grids = model.faction_scenario(), model.parent_scenario(np.asarray(parent, np.int64))
    return Balance(model.factions(), model.scenarios(), *grids, model.matchups(), model.first_turn())
