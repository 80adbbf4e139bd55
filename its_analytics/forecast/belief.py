"""What is believed about each effect, a normal distribution, and how games change it."""

from collections.abc import Callable

import numpy as np

from its_analytics.arrays import Floats
from its_analytics.errors import FitError
from its_analytics.forecast.effects import Terms

TOLERANCE = 1e-6
MAX_STEPS = 2000


class Belief:
    """A mean and a variance for each effect. Covariances are dropped, as they grow with players squared."""

    def __init__(self, prior_variance: Floats) -> None:
        self.mean = np.zeros(len(prior_variance))
        self.variance = prior_variance.copy()

    def edge(self, games: Terms) -> Floats:
        """Side 1's expected margin, discounted for doubt: mean / sqrt(1 + variance)."""
        mean = (games.factor * self.mean[games.effect]).sum(axis=1)
        variance = (games.factor**2 * self.variance[games.effect]).sum(axis=1)
        edge: Floats = mean / np.sqrt(1 + variance)
        return edge

    def learn(self, games: Terms, margin: Floats, weight: Floats) -> None:
        """Move the means by the d that solves (X'WX + 1 / variance) d = X'W (margin − X mean)."""
        from scipy.sparse import csr_array

        # Only the effects in play, so that a small day is cheap however long the history.
        used, column = np.unique(games.effect.ravel(), return_inverse=True)
        starts = np.arange(len(margin) + 1) * games.effect.shape[1]
        x = csr_array((games.factor.ravel(), column, starts))
        xt, precision = x.T, 1 / self.variance[used]

        # A game says less about one effect the more the others in it are in doubt.
        doubt = games.factor**2 * self.variance[games.effect]
        noise = 1 + doubt.sum(axis=1, keepdims=True) - doubt
        new_precision = precision + np.bincount(column, (weight[:, None] * games.factor**2 / noise).ravel())

        self.mean[used] += _solve(
            lambda d: xt @ (weight * (x @ d)) + precision * d,
            xt @ (weight * (margin - x @ self.mean[used])),
            diagonal=new_precision,
        )
        self.variance[used] = 1 / new_precision


def _solve(times: Callable[[Floats], Floats], target: Floats, diagonal: Floats) -> Floats:
    """The x with times(x) = target, by conjugate gradients, preconditioned with a rough diagonal.

    SciPy's takes its dot products from BLAS, whose threads change the last bits and crawl on a busy machine.
    """
    x, residual, direction = np.zeros(len(target)), target, target / diagonal
    size = (residual * direction).sum()
    small_enough = TOLERANCE**2 * size
    for _ in range(MAX_STEPS):
        if size <= small_enough:
            return x
        image = times(direction)
        length = size / (direction * image).sum()
        x, residual = x + length * direction, residual - length * image
        scaled = residual / diagonal
        size, previous = (residual * scaled).sum(), size
        direction = scaled + size / previous * direction
    raise FitError(f"The forecast model did not converge in {MAX_STEPS:,} steps.")
