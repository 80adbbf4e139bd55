"""The joint logistic model of a season, fitted by Newton steps with conjugate gradients.

    log odds = skill₁ - skill₂ + strength[faction₁] - strength[faction₂] + first × first_turn[scenario]
    skill ~ Normal(the player's shares of games by faction @ following, skill_variance)

`following` is Mundlak's correction: how skilled each faction's players are. Without it, shrinking the
skills would push them into the strengths. A tie is half a win.
"""

from typing import NamedTuple

import numpy as np

from its_analytics.arrays import Floats, dot, length, logistic, solve, total
from its_analytics.balance.design import Design
from its_analytics.errors import FitError

# Prior variances, in log odds. That of the effects only keeps them finite: `shrink` does the shrinking.
EFFECT_VARIANCE = 1.0**2
FOLLOWING_VARIANCE = 0.35**2  # generous: in 14,775 real games, the 16 followings spread by 0.13
_DRIFT_VARIANCE = 0.05**2  # the share of that variance by which parts of the games may differ
# The skill variance is pulled toward the usual one, as if this many more players had shown it.
_USUAL_SKILL_VARIANCE, _USUAL_PLAYERS = 0.8**2, 10
# Without limits, the skill variance would not converge if the better player always won, or if all were equal.
_MIN_SKILL_VARIANCE, _MAX_SKILL_VARIANCE = 0.2**2, 3.0**2
_MIN_WEIGHT = 1e-9  # a game's expected score can round to 0 or 1

_SETTLED = 0.02  # the relative change at which the skill variance is left alone
_TOLERANCE = 1e-5  # on the gradient's norm
_MAX_STEPS, _MAX_HALVINGS, _MAX_CG_STEPS = 100, 30, 500
_CG_REDUCTION = 0.03  # of the gradient. A Newton step need not be exact, as the next one corrects it


class Fit(NamedTuple):
    """The posterior mode. Effects are in log odds, by level of the design."""

    strength: Floats
    first_turn: Floats
    expected: Floats  # side 1's score, by game
    skill_variance: float
    skill_doubt: Floats  # the posterior variance of each player's skill
    stretch: float  # scales the effects up, as uncertainty about the skills makes them look smaller


def following_covariance(design: Design) -> Floats:
    return np.asarray(
        (FOLLOWING_VARIANCE - _DRIFT_VARIANCE) * design.same_faction + _DRIFT_VARIANCE * np.eye(design.factions)
    )


class _Posterior:
    """Minus the log posterior, in coordinates that are nearly independent, so that few steps are needed.

    The vector holds: each player's `overall` = skill + shares @ strength; each faction's
    `combined` = strength + following; each faction's strength; each scenario's first turn.
    """

    def __init__(self, design: Design, skill_variance: float) -> None:
        self.design = design
        self.skill_variance = skill_variance
        self.following_precision = np.linalg.inv(following_covariance(design))
        self.size = design.players + 2 * design.factions + design.scenarios

    def split(self, x: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        a, b = self.design.players, self.design.factions
        return x[:a], x[a : a + b], x[a + b : a + 2 * b], x[a + 2 * b :]

    def log_odds(self, x: Floats) -> Floats:
        d = self.design
        overall, _, strength, first_turn = self.split(x)
        power = (overall - d.mix(strength))[d.pick_player] + strength[d.pick_faction]
        return np.asarray(power[d.pick[0]] - power[d.pick[1]] + d.first * first_turn[d.scenario])

    def own_skill(self, x: Floats) -> Floats:
        """What a player's choice of factions does not explain."""
        overall, combined, _, _ = self.split(x)
        return overall - self.design.mix(combined)

    def pull(self, x: Floats, by_game: Floats) -> Floats:
        """The transpose of `log_odds` at `by_game`, plus the prior's precision times `x`."""
        d, picks = self.design, len(self.design.pick_share)
        _, combined, strength, first_turn = self.split(x)
        by_pick = total(d.pick[0], by_game, picks) - total(d.pick[1], by_game, picks)
        by_player = total(d.pick_player, by_pick, d.players)
        switching = total(d.pick_faction, by_pick, d.factions) - d.unmix(by_player)
        own = self.own_skill(x) / self.skill_variance
        following = np.einsum("ij,j->i", self.following_precision, combined - strength)
        return np.concatenate(
            [
                by_player + own,
                following - d.unmix(own),
                switching - following + strength / EFFECT_VARIANCE,
                total(d.scenario, d.first * by_game, d.scenarios) + first_turn / EFFECT_VARIANCE,
            ]
        )

    def gradient(self, x: Floats, expected: Floats) -> Floats:
        return self.pull(x, (expected - self.design.score) / self.design.dispersion)

    def diagonal(self, weight: Floats) -> Floats:
        """An approximation of the Hessian's diagonal, which the solver preconditions with."""
        d, picks = self.design, len(self.design.pick_share)
        by_pick = total(d.pick[0], weight, picks) + total(d.pick[1], weight, picks)
        following = self.following_precision.diagonal()
        return np.concatenate(
            [
                total(d.pick_player, by_pick, d.players) + 1 / self.skill_variance,
                total(d.pick_faction, d.pick_share**2, d.factions) / self.skill_variance + following,
                total(d.pick_faction, by_pick * (1 - d.pick_share), d.factions) + following,
                total(d.scenario, weight * d.first**2, d.scenarios) + 1 / EFFECT_VARIANCE,
            ]
        )

    def newton_step(self, x: Floats, expected: Floats, gradient: Floats) -> tuple[Floats, Floats, Floats]:
        """Takes one step, halved until it makes the gradient smaller, and returns the three arguments updated."""
        weight = game_weight(self.design, expected)
        step = solve(
            lambda v: self.pull(v, weight * self.log_odds(v)),
            -gradient,
            self.diagonal(weight),
            max_residual=_CG_REDUCTION * length(gradient),
            max_steps=_MAX_CG_STEPS,
        ).x
        for _ in range(_MAX_HALVINGS):
            expected = logistic(self.log_odds(x + step))
            after = self.gradient(x + step, expected)
            if dot(after, after) <= dot(gradient, gradient):
                break
            step /= 2
        return x + step, expected, after


def game_weight(design: Design, expected: Floats) -> Floats:
    """What each game would tell about its log odds if the skills were known."""
    return np.maximum(expected * (1 - expected) / design.dispersion, _MIN_WEIGHT)


def least_doubt(design: Design, weight: Floats, skill_variance: float) -> Floats:
    """The variance of each player's skill if those of all their opponents were known."""
    return 1 / (design.by_player(np.stack([weight, weight])) + 1 / skill_variance)


def side_weight(design: Design, weight: Floats, skill_variance: float) -> Floats:
    """What each game tells about each side, less what goes into learning the opponent's skill."""
    doubt = least_doubt(design, weight, skill_variance)
    return np.asarray(weight * (1 - weight * doubt[design.player[::-1]]))


def _doubt(design: Design, expected: Floats, skill_variance: float) -> tuple[Floats, float]:
    """The skills' variances, and the stretch in E logistic(Normal(m, v)) ≈ logistic(m / √(1 + πv/8))."""
    sides = side_weight(design, game_weight(design, expected), skill_variance)
    doubt = 1 / (design.by_player(sides) + 1 / skill_variance)
    per_game = doubt[design.player].sum() / max(1, len(expected))
    return doubt, float(np.sqrt(1 + np.pi / 8 * per_game))


def _next_skill_variance(posterior: _Posterior, x: Floats, expected: Floats) -> float:
    """MacKay's update: the skills' sum of squares over the number of them that the games determine."""
    doubt, stretch = _doubt(posterior.design, expected, posterior.skill_variance)
    own = posterior.own_skill(x)
    determined = float((1 - doubt / posterior.skill_variance).sum())
    squares = stretch * dot(own, own) + _USUAL_PLAYERS * _USUAL_SKILL_VARIANCE
    return min(max(squares / (determined + _USUAL_PLAYERS), _MIN_SKILL_VARIANCE), _MAX_SKILL_VARIANCE)


def fit(design: Design, skill_variance: float | None = None) -> Fit:
    """Fit the model. The skill variance is learnt from the games unless it is given."""
    posterior = _Posterior(design, skill_variance or _USUAL_SKILL_VARIANCE)
    settled = skill_variance is not None
    x, expected = np.zeros(posterior.size), np.full(len(design.score), 0.5)
    gradient = posterior.gradient(x, expected)
    for _ in range(_MAX_STEPS):
        x, expected, gradient = posterior.newton_step(x, expected, gradient)
        if not settled:
            before = posterior.skill_variance
            posterior.skill_variance = _next_skill_variance(posterior, x, expected)
            settled = abs(posterior.skill_variance / before - 1) < _SETTLED
            gradient = posterior.gradient(x, expected)
        if settled and dot(gradient, gradient) < _TOLERANCE**2:
            _, _, strength, first_turn = posterior.split(x)
            variance = posterior.skill_variance
            return Fit(strength, first_turn, expected, variance, *_doubt(design, expected, variance))
    raise FitError(f"The balance model did not converge in {_MAX_STEPS} steps on {len(expected):,} games.")
