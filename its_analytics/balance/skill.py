"""How good each player and each region is, and how much that decides in each scenario.

    margin = skill₁ - skill₂ + faction₁ - faction₂ + first × first_turn + noise,    skill ~ Normal(region, τ²)

It goes by OP margins, which tell more of a player than wins alone. Variances are relative to the noise's, which is
learnt with τ². A margin of m noise deviations wins as often as log odds of 1.81 m do.
"""

import numpy as np

from its_analytics.arrays import Floats, Ints, dot, logistic, solve_scaled, total
from its_analytics.balance.design import MIN_GAMES, PlayedGames
from its_analytics.balance.evidence import Evidence
from its_analytics.balance.season import Table
from its_analytics.balance.shrink import Z, judge, typical
from its_analytics.errors import FitError

_LOG_ODDS = 1.81  # the logistic distribution's deviation
_REGION_VARIANCE, _EFFECT_VARIANCE = 1.0, 0.02
_USUAL_VARIANCE, _USUAL_NOISE, _USUAL_COUNT = 0.22, 0.4**2, 10  # priors, which matter in small seasons
_UNKNOWN_REGION = 0.4  # the deviation in log odds that is added where nothing ties a region to the others
_REFITS, _MAX_STEPS, _TOLERANCE = 4, 2000, 1e-6
_FOLDS, _UPDATES, _SLOPE_STEPS = 4, 12, 8
_REPEATS = 1.3  # scales a slope's variance, as one player's error recurs in many games; from simulation
_LEAST_TYPICAL = 0.25  # of the season's slope. If most scenarios are lotteries, a ratio to them would have no bounds.
_MIN_SEASON_Z = 4  # standard errors by which skill must decide in the whole season, before scenarios are compared


class Skills:
    """The vector holds each player's skill, each region's mean, each faction's effect and the first turn's."""

    def __init__(self, games: PlayedGames, margin: Floats, region: Ints) -> None:
        """`region` is by player, and numbered from 0."""
        self.games, self.margin, self.region = games, margin, region
        self.players, self.regions = len(region), int(region.max(initial=-1)) + 1
        start = self.players + self.regions
        self.player = np.stack([games.player_1, games.player_2])
        self.faction = start + 1 + np.stack([games.faction_1, games.faction_2])
        self.size = int(self.faction.max(initial=start)) + 2
        self.variance, self.x, everything = _USUAL_VARIANCE, np.zeros(self.size), np.ones(len(margin))
        for refit in range(_REFITS + 1):
            self.x = self.solve(everything, self._by_effect(margin), self.x, _TOLERANCE if refit == _REFITS else 1e-2)
            self.doubt = self.doubts(everything)
            determined = float((1 - self.doubt / self.variance).sum())
            rest, own = margin - self._margins(self.x), self._own(self.x)
            self.noise = (dot(rest, rest) + _USUAL_COUNT * _USUAL_NOISE) / (
                max(0, len(margin) - determined) + _USUAL_COUNT
            )
            if refit < _REFITS:  # MacKay's update
                squares = dot(own, own) / self.noise + _USUAL_COUNT * _USUAL_VARIANCE
                self.variance = min(max(squares / (determined + _USUAL_COUNT), 0.01), 3.0)
        self.scale = _LOG_ODDS / np.sqrt(self.noise)

    def _own(self, x: Floats) -> Floats:
        return np.asarray(x[: self.players] - x[self.players + self.region])

    def _margins(self, x: Floats) -> Floats:
        sides = x[self.player] + x[self.faction]
        return np.asarray(sides[0] - sides[1] + self.games.first * x[-1])

    def _by_effect(self, by_game: Floats, sign: float = -1) -> Floats:
        """The transpose of `_margins`; with a `sign` of 1, of its squares."""
        sums = [
            total(index[0], by_game, self.size) + sign * total(index[1], by_game, self.size)
            for index in (self.player, self.faction)
        ]
        sums[0][-1] = dot(by_game, self.games.first.astype(float) ** (2 if sign > 0 else 1))
        return np.asarray(sums[0] + sums[1])

    def solve(self, weight: Floats, target: Floats, start: Floats, tolerance: float) -> Floats:
        """The posterior precision's inverse times `target`, with each game at its `weight`."""
        sizes = (self.players, self.regions, self.size - self.players - self.regions)
        precision = np.repeat([0, 1 / _REGION_VARIANCE, 1 / _EFFECT_VARIANCE], sizes)

        def times(x: Floats) -> Floats:
            own = self._own(x) / self.variance
            pull = (
                self._by_effect(weight * self._margins(x))
                + precision * x
                - total(self.players + self.region, own, self.size)
            )
            pull[: self.players] += own
            return np.asarray(pull)

        diagonal = (
            self._by_effect(weight, 1)
            + precision
            + np.bincount(self.players + self.region, minlength=self.size) / self.variance
        )
        diagonal[: self.players] += 1 / self.variance
        solution = solve_scaled(times, target, diagonal, tolerance=tolerance, max_steps=_MAX_STEPS, start=start)
        if not solution.converged:
            raise FitError(f"The players' strengths did not converge in {_MAX_STEPS:,} steps.")
        return solution.x

    def doubts(self, weight: Floats) -> Floats:
        """Each skill's variance about its region's mean. An uncertain opponent tells less."""
        least = 1 / (self._by_effect(weight, 1)[: self.players] + 1 / self.variance)
        sides = weight * (1 - weight * least[self.player[::-1]])
        return 1 / (total(self.player.ravel(), sides.ravel(), self.players) + 1 / self.variance)

    def surprises(self) -> tuple[Floats, Floats]:
        """Returns the weighted residual margin in log odds, and its weight, for each side of each game."""
        weight = 1 / (1 + self.doubt[self.player[::-1]]) / _LOG_ODDS**2  # an uncertain opponent tells less
        rest = (self.margin - self._margins(self.x)) * self.scale
        return np.stack([rest, -rest]) / _LOG_ODDS**2, weight

    def _region_evidence(self, crossing: Ints) -> Evidence:
        """Each region's mean skill minus the mean of all players, with the prior's influence removed.

        The variance includes the chance of which players happen to be in the region.
        """
        evidence, sizes = np.full((2, self.regions), np.nan), np.bincount(self.region, minlength=self.regions)
        for n in np.flatnonzero(crossing >= MIN_GAMES):
            weights = np.zeros(self.size)
            weights[: self.players] = (self.region == n) / sizes[n] - 1 / self.players
            variance = dot(weights, self.solve(np.ones(len(self.margin)), weights, np.zeros(self.size), 1e-3))
            by_region = total(self.region, weights[: self.players], self.regions)
            kept = 1 - variance / (_REGION_VARIANCE * dot(by_region, by_region) + self.variance * dot(weights, weights))
            evidence[:, n] = (
                dot(weights, self.x) / kept * self.scale,
                (variance / kept + self.variance * dot(weights, weights)) * _LOG_ODDS**2,
            )
        return Evidence(*evidence)

    def strengths(self) -> tuple[Table, Table]:
        """The strengths of the players and of the regions, in log odds against the mean player."""
        sides = self.region[self.player]
        crossing = np.bincount(sides[:, sides[0] != sides[1]].ravel(), minlength=self.regions)
        judged, sizes = judge(self._region_evidence(crossing)), np.bincount(self.region, minlength=self.regions)
        skill = self.x[: self.players] * self.scale
        within = skill - (total(self.region, skill, self.regions) / sizes.clip(1))[self.region]
        unknown = Z * _UNKNOWN_REGION * (1 - sizes / max(1, self.players))
        half_width = np.where(np.isnan(judged.estimate), unknown, (judged.high - judged.low) / 2)[self.region]
        half_width = np.hypot(half_width, Z * _LOG_ODDS * np.sqrt(self.doubt))
        strength = within + np.nan_to_num(judged.estimate)[self.region]
        games = np.bincount(self.player.ravel(), minlength=self.players)
        players: Table = {
            "player": np.arange(self.players),
            "games": games,
            "strength": strength,
            "strength_low": strength - half_width,
            "strength_high": strength + half_width,
        }
        regions: Table = {
            "region": np.arange(self.regions),
            "players": sizes,
            "games": crossing,
            "strength": judged.estimate,
            "strength_low": judged.low,
            "strength_high": judged.high,
            "flagged": judged.flagged,
            "chance": judged.chance,
        }
        return players, regions

    def leads(self, event: Ints, round_: Ints) -> Floats:
        """Side 1's lead in skill, from other events and this one's earlier rounds: never from the game itself.

        Later rounds will not do either, as Swiss pairing makes them depend on it.
        """
        entries, entry = np.unique(event * self.players + self.player, return_inverse=True)
        entry, (held_at, player) = entry.reshape(self.player.shape), np.divmod(entries, max(1, self.players))
        mean, doubt, others = np.zeros(len(entries)), np.zeros(len(entries)), np.zeros(len(event))
        for fold in range(_FOLDS):
            weight, own = 1.0 * (event % _FOLDS != fold), held_at % _FOLDS == fold
            x = self.solve(weight, self._by_effect(weight * self.margin), np.zeros(self.size), 1e-2)
            mean[own], doubt[own] = x[player[own]], self.doubts(weight)[player[own]]
            x[: self.players] = 0
            others += (1 - weight) * self._margins(x)
        lead, stage = np.zeros(len(event)), np.minimum(round_, _UPDATES)
        for games in (np.flatnonzero(stage == each) for each in np.unique(stage)):
            one, two = entry[:, games]
            spread = 1 + doubt[one] + doubt[two]
            lead[games] = (mean[one] - mean[two]) / np.sqrt(spread)
            surprise = (self.margin[games] - others[games] - mean[one] + mean[two]) / spread
            seats = np.concatenate([one, two])
            mean += doubt * total(seats, np.concatenate([surprise, -surprise]), len(mean))
            doubt = 1 / (1 / doubt + total(seats, 1 / (np.tile(spread, 2) - doubt[seats]), len(mean)))
        return np.asarray(lead * self.scale)


def _slopes(group: Ints, lead: Floats, score: Floats, size: int) -> Evidence:
    """In score = logistic(slope × lead), for each group, under a wide prior about 1."""
    slope, dispersion = np.ones(size), max(0.75, np.count_nonzero(score - 0.5) / max(1, len(score)))
    for _ in range(_SLOPE_STEPS):
        expected = logistic(slope[group] * lead)
        information = total(group, lead**2 * expected * (1 - expected), size) / dispersion + 0.1
        gradient = total(group, lead * (score - expected), size) / dispersion - 0.1 * (slope - 1)
        slope += np.clip(gradient / information, -1, 1)
    return Evidence(slope, 1 / information)


def skill_weights(lead: Floats, score: Floats, scenario: Ints, size: int) -> Table:
    """How much a lead in skill decides in each scenario, where 1 is as in the typical one. `scenario` may be -1."""
    [usual], [variance] = _slopes(np.zeros(len(lead), np.int64), lead, score, 1)
    named = scenario >= 0
    own, games = _slopes(scenario[named], lead[named], score[named], size), np.bincount(scenario[named], minlength=size)
    known = (games >= MIN_GAMES) & (len(lead) - games >= MIN_GAMES) & (usual > _MIN_SEASON_Z * np.sqrt(variance))
    usual = max(usual, 1e-6)
    relative = Evidence(own.estimate / usual, _REPEATS * own.variance / usual**2).where(known)
    family = relative
    if np.count_nonzero(~named) >= MIN_GAMES:  # the games without a scenario count as one more scenario
        rest = _slopes(np.zeros(np.count_nonzero(~named), np.int64), lead[~named], score[~named], 1)
        family = Evidence._make(map(np.append, relative, (rest.estimate / usual, _REPEATS * rest.variance / usual**2)))
    centre = typical(family)
    judged = judge(relative, centre, apart=True)
    unit = max(centre.estimate, _LEAST_TYPICAL)
    return {
        "scenario": np.arange(size),
        "games": games,
        "skill_weight": 1 + judged.estimate / unit,
        "skill_weight_low": 1 + judged.low / unit,
        "skill_weight_high": 1 + judged.high / unit,
        "skill_flagged": judged.flagged,
        "skill_chance": judged.chance,
    }
