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

from its_analytics.arrays import Floats, Ints, normal_cdf
from its_analytics.balance.evidence import Evidence

Z = 1.959963984540054  # a 95% interval reaches this many standard errors to each side
_WIDTHS = 0.6 * 1.6 ** np.arange(-9, 3)  # of the normals, in log odds: from a fifth of a point of win rate to 30 points
_LARGE = 9  # the index of the large effects' width, which is 15 points
_SCALES = np.geomspace(0.015, 0.8, 20)
_DEGREES = 6
_LARGE_EFFECTS = np.array([3, 6, 12])  # how many a family may be expected to hold
_INDEPENDENT = 0.5  # discounts the evidence on the scale, because a family's effects share their games
_HALVINGS, _NEWTON_STEPS = 10, 3
_AGREEING = 3  # standard errors
_STEPS = 2 * np.sinh(np.linspace(-3.5, 3.5, 41))  # the centres to try, in standard errors: closest near the median


class Judgement(NamedTuple):
    estimate: Floats
    low: Floats
    high: Floats
    flagged: NDArray[np.bool_]  # the interval leaves out 0
    chance: Floats  # the probability that the effect is above 0

    def at(self, index: Ints) -> "Judgement":
        return Judgement._make(column[index] for column in self)

    def signed(self, sign: Ints | int) -> "Judgement":
        """The opposite effect, where the sign is -1."""
        opposite = (-self.estimate, -self.high, -self.low, self.flagged, 1 - self.chance)
        return Judgement._make(np.where(np.greater(sign, 0), *both) for both in zip(self, opposite, strict=True))

    def or_none(self, is_none: NDArray[np.bool_]) -> "Judgement":
        """Replaces an unknown effect with 0 where `is_none` is true."""
        estimate, low, high = (np.where(is_none & np.isnan(x), 0, x) for x in (self.estimate, self.low, self.high))
        return self._replace(estimate=estimate, low=low, high=high)


class Centre(NamedTuple):
    """What a family's effects are pulled toward."""

    estimate: float
    variance: float


EVEN = Centre(0, 0)


@cache
def _student() -> Floats:
    """A row per scale: the weights of the normals that make up its t. Their variances are inverse gamma."""
    ratio = (_SCALES[:, None] / _WIDTHS) ** 2
    weights = ratio ** (_DEGREES / 2) * np.exp(-_DEGREES * ratio / 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _priors(size: int, least_scale: float = 0) -> tuple[Floats, Floats]:
    """The possible priors for a family of this size, as weights of the normals, and the log probability of each."""
    shares = _LARGE_EFFECTS / (size + 2 * _LARGE_EFFECTS + 4)
    priors = np.vstack([(1 - share) * _student() + share * np.eye(len(_WIDTHS))[_LARGE] for share in shares])
    scales = np.tile(_SCALES, len(shares))
    return priors[scales >= least_scale], np.log(scales[scales >= least_scale])  # every scale is as likely


def _belief(estimate: Floats, variance: Floats, least_scale: float) -> Floats:
    """The posterior weight of each normal (rows) for each effect."""
    priors, log_prior = _priors(len(estimate), least_scale)
    spread = _WIDTHS[:, None] ** 2 + variance
    log_density = -(estimate**2 / spread + np.log(spread)) / 2
    density = np.exp(log_density - log_density.max(axis=0)) + 1e-200
    marginal = np.einsum("hk,ki->hi", priors, density) + 1e-300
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
        """Finds the quantile by bisection, and refines it with Newton steps."""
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


def _judgement(known: NDArray[np.bool_], posterior: _Mixture) -> Judgement:
    figures = np.full((4, len(known)), np.nan)
    figures[:, known] = [*map(posterior.quantile, (0.5, 0.025, 0.975)), 1 - posterior.below(np.zeros(known.sum()))]
    median, low, high, chance = figures
    return Judgement(median, low, high, (low > 0) | (high < 0), chance)


def judge(evidence: Evidence, centre: Centre = EVEN, *, apart: bool = False, least_scale: float = 0) -> Judgement:
    """Each effect, pulled toward the centre. With `apart`, it is the effect's distance from the centre."""
    known = ~np.isnan(evidence.estimate)
    gap, variance = evidence.estimate[known] - centre.estimate, evidence.variance[known]
    kept = _WIDTHS[:, None] ** 2 / (_WIDTHS[:, None] ** 2 + variance)
    # What is kept of an effect's own evidence does not depend on the centre, but its distance from the centre does.
    share_of_centre, origin = (kept, 0.0) if apart else (1 - kept, centre.estimate)
    deviation = np.sqrt(kept * variance + share_of_centre**2 * centre.variance)
    return _judgement(known, _Mixture(_belief(gap, variance, least_scale), origin + kept * gap, deviation))


def typical(evidence: Evidence) -> Centre:
    """The mean of the effects near the median, so that outliers do not move it. With only two, both are used."""
    known = ~np.isnan(evidence.estimate)
    estimate, variance = evidence.estimate[known], evidence.variance[known]
    if not len(estimate):
        return EVEN
    if len(estimate) > 2:
        median = np.quantile(estimate, 0.5, weights=variance**-0.5, method="inverted_cdf")
        agrees = abs(estimate - median) <= _AGREEING * np.sqrt(variance)
        estimate, variance = estimate[agrees], variance[agrees]
    return Centre(np.average(estimate, weights=1 / variance), 1 / (1 / variance).sum())


def _centre(estimate: Floats, variance: Floats) -> Centre:
    """The centre of the prior from which the effects came. Its heavy tails keep an outlier from moving it much."""
    start = typical(Evidence(estimate, variance))
    if len(estimate) < 3:
        return start
    centres = start.estimate + _STEPS / np.sqrt((1 / variance).sum())
    priors, log_prior = _priors(len(estimate))
    spread = _WIDTHS[:, None] ** 2 + variance
    density = np.exp(-((estimate - centres[:, None, None]) ** 2) / spread / 2) / np.sqrt(spread)
    log_weight = np.log(priors @ density + 1e-300).sum(axis=2) + log_prior
    weight = np.exp(log_weight - log_weight.max()).sum(axis=1) * np.gradient(centres)
    below = (weight.cumsum() - weight / 2) / weight.sum()
    low, middle, high = np.interp([0.025, 0.5, 0.975], below, centres)
    return Centre(middle, ((high - low) / (2 * Z)) ** 2)


def judged_centre(evidence: Evidence) -> Centre:
    """The centre that a family's effects are pulled toward. It is itself pulled toward 0 if its evidence is weak."""
    known = ~np.isnan(evidence.estimate)
    if not known.any():
        return EVEN
    centre = _centre(evidence.estimate[known], evidence.variance[known])
    judged = judge(Evidence(np.array([centre.estimate]), np.array([centre.variance])))
    return Centre(judged.estimate[0], ((judged.high[0] - judged.low[0]) / (2 * Z)) ** 2)


def summed(*parts: Judgement) -> Judgement:
    """The sum of independent posteriors. On each side, the half-widths of their intervals add as squares."""
    estimate = np.sum([part.estimate for part in parts], axis=0)
    down = np.sqrt(np.sum([(part.estimate - part.low) ** 2 for part in parts], axis=0))
    up = np.sqrt(np.sum([(part.high - part.estimate) ** 2 for part in parts], axis=0))
    chance = normal_cdf(Z * estimate / np.where(estimate > 0, down, up))
    return Judgement(estimate, estimate - down, estimate + up, (estimate > down) | (estimate < -up), chance)


def unshrunk(evidence: Evidence, standard_errors: float = Z) -> tuple[Floats, Floats, Floats]:
    """An effect by its own evidence alone, and its interval."""
    margin = standard_errors * np.sqrt(evidence.variance)
    return evidence.estimate, evidence.estimate - margin, evidence.estimate + margin
