"""From the evidence on a family of effects to shrunken estimates, intervals and flags."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from its_analytics.arrays import Floats
from its_analytics.balance.evidence import Evidence

FALSE_DISCOVERY_RATE = 0.05
_Z = NormalDist().inv_cdf(0.975)
_SCALES = np.array([0.02, 0.05, 0.1, 0.2, 0.4, 0.8])  # in log odds: from half a point of win rate to 20
# Made-up effects at each scale, so that a small family never proves that large ones do not exist.
_PSEUDO_COUNTS = np.array([0.5, 0.5, 0.5, 0.5, 0.25, 0.1])
_EM_STEPS = 100


class Judgement(NamedTuple):
    estimate: Floats
    low: Floats
    high: Floats
    flagged: NDArray[np.bool_]


def _shrunken(estimate: Floats, variance: Floats) -> Floats:
    """Posterior means under a mixture of centred normals, whose weights are learnt from the family.

    One normal would flatten a lone large effect among many that are nothing.
    """
    spread = _SCALES[:, None] ** 2 + variance
    log_density = -(estimate**2 / spread + np.log(spread)) / 2
    density = np.exp(log_density - log_density.max(axis=0))
    weights = _PSEUDO_COUNTS
    for _ in range(_EM_STEPS):
        marginal = np.einsum("k,ki->i", weights, density)
        weights = weights * np.einsum("ki,i->k", density, 1 / marginal) + _PSEUDO_COUNTS
    belief = weights[:, None] * density
    return np.asarray(estimate * (belief * (1 - variance / spread)).sum(axis=0) / belief.sum(axis=0))


def _discoveries(z: Floats) -> NDArray[np.bool_]:
    """The Benjamini-Hochberg procedure, on two-sided tests."""
    p = np.array([math.erfc(value) for value in (abs(z) / math.sqrt(2)).tolist()])
    ordered = np.sort(p)
    passed = ordered[ordered * len(p) <= FALSE_DISCOVERY_RATE * np.arange(1, len(p) + 1)]
    return np.asarray(p <= passed.max(initial=-1))


def interval(evidence: Evidence, shrunken: Floats) -> tuple[Floats, Floats]:
    """The 95% interval of an effect's own evidence, widened if need be to hold the shrunken estimate."""
    reach = _Z * np.sqrt(evidence.variance)
    return np.minimum(evidence.estimate - reach, shrunken), np.maximum(evidence.estimate + reach, shrunken)


def judge(evidence: Evidence) -> Judgement:
    known = ~np.isnan(evidence.estimate)
    estimate, variance = evidence.estimate[known], evidence.variance[known]
    shrunken, flagged = np.full(len(known), np.nan), np.zeros(len(known), bool)
    shrunken[known] = _shrunken(estimate, variance)
    flagged[known] = _discoveries(estimate / np.sqrt(variance))
    return Judgement(shrunken, *interval(evidence, shrunken), flagged)
