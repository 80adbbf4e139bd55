"""From the evidence on a family of effects to one posterior for each: its median, its interval and its verdict.

    effect ~ (1 - share) × Student-t(scale) + share × Normal(0, _LARGE²)

The scale and the share of large effects are not known, and are integrated out over a grid. So a family of nothing is
drawn to nothing, one whose members vary is left to vary, and a lone large effect stands. The t is itself a mixture of
normals, which makes each posterior a mixture of normals too.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from its_analytics.arrays import Floats, normal_cdf
from its_analytics.balance.evidence import Evidence

Z = 1.959963984540054  # a 95% interval reaches so many standard errors
_WIDTHS = 0.6 * 1.6 ** np.arange(-9, 3)  # of the normals, in log odds: from a fifth of a point of win rate to 30 points
_LARGE = 9  # the index of the large effects' width, which is 15 points
_SCALES = np.geomspace(0.015, 0.8, 20)
_DEGREES = 6
_LARGE_EFFECTS = np.array([3, 6, 12])  # how many a family may be expected to hold
_INDEPENDENT = 0.5  # a family's effects share their games, and so tell less of its scale than as many separate ones
_HALVINGS, _NEWTON_STEPS = 10, 3


class Judgement(NamedTuple):
    estimate: Floats
    low: Floats
    high: Floats
    flagged: NDArray[np.bool_]  # the interval leaves out 0
    chance: Floats  # that the effect is above 0


@cache
def _student() -> Floats:
    """A row per scale: the weights of the normals that make up its t. Their variances are inverse gamma."""
    ratio = (_SCALES[:, None] / _WIDTHS) ** 2
    weights = ratio ** (_DEGREES / 2) * np.exp(-_DEGREES * ratio / 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _belief(estimate: Floats, variance: Floats) -> Floats:
    """The posterior weight of each normal (rows) for each effect."""
    shares = _LARGE_EFFECTS / (len(estimate) + 2 * _LARGE_EFFECTS + 4)
    priors = np.vstack([(1 - share) * _student() + share * np.eye(len(_WIDTHS))[_LARGE] for share in shares])
    spread = _WIDTHS[:, None] ** 2 + variance
    log_density = -(estimate**2 / spread + np.log(spread)) / 2
    density = np.exp(log_density - log_density.max(axis=0)) + 1e-200
    marginal = np.einsum("hk,ki->hi", priors, density) + 1e-300
    log_prior = np.tile(np.log(_SCALES), len(shares))  # every scale is as likely
    log_weight = _INDEPENDENT * np.log(marginal).sum(axis=1) + log_prior
    weight = np.exp(log_weight - log_weight.max())
    belief = density * np.einsum("hk,hi->ki", priors, weight[:, None] / marginal)
    return np.asarray(belief / belief.sum(axis=0))


class _Mixture(NamedTuple):
    """Normals (rows) for each effect."""

    weight: Floats
    mean: Floats
    deviation: Floats

    def below(self, x: Floats) -> Floats:
        return np.asarray((self.weight * normal_cdf((x - self.mean) / self.deviation)).sum(axis=0))

    def quantile(self, share: float) -> Floats:
        """By halving a bracket, and then by Newton's steps within it."""
        low, high = (self.mean - Z * self.deviation).min(axis=0), (self.mean + Z * self.deviation).max(axis=0)
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            too_low = self.below(middle) < share
            low, high = np.where(too_low, middle, low), np.where(too_low, high, middle)
        x = (low + high) / 2
        for _ in range(_NEWTON_STEPS):
            z = (x - self.mean) / self.deviation
            density = (self.weight * np.exp(-(z**2) / 2) / self.deviation).sum(axis=0)
            x = np.clip(x + (share - self.below(x)) * np.sqrt(2 * np.pi) / (density + 1e-12), low, high)
        return np.asarray(x)


def judge(evidence: Evidence) -> Judgement:
    known = ~np.isnan(evidence.estimate)
    estimate, variance = evidence.estimate[known], evidence.variance[known]
    kept = _WIDTHS[:, None] ** 2 / (_WIDTHS[:, None] ** 2 + variance)
    posterior = _Mixture(_belief(estimate, variance), kept * estimate, np.sqrt(kept * variance))
    figures = np.full((4, len(known)), np.nan)
    figures[:, known] = [*map(posterior.quantile, (0.5, 0.025, 0.975)), 1 - posterior.below(np.zeros(len(estimate)))]
    median, low, high, chance = figures
    return Judgement(median, low, high, (low > 0) | (high < 0), chance)


def unshrunk(evidence: Evidence, standard_errors: float = Z) -> tuple[Floats, Floats, Floats]:
    """An effect by its own evidence alone, and its interval."""
    margin = standard_errors * np.sqrt(evidence.variance)
    return evidence.estimate, evidence.estimate - margin, evidence.estimate + margin
