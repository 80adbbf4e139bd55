"""What is believed about each effect, a normal distribution, and how games change it."""

import numpy as np

from its_analytics.errors import FitError
from its_analytics.ratings.arrays import Floats
from its_analytics.ratings.effects import Terms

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
        from scipy.sparse import csr_array, diags_array
        from scipy.sparse.linalg import LinearOperator, cg

        # Only the effects in play, so that a small day is cheap however long the history.
        used, column = np.unique(games.effect.ravel(), return_inverse=True)
        starts = np.arange(len(margin) + 1) * games.effect.shape[1]
        x = csr_array((games.factor.ravel(), column, starts))
        xt, precision = x.T, 1 / self.variance[used]

        # A game says less about one effect the more the others in it are in doubt.
        doubt = games.factor**2 * self.variance[games.effect]
        noise = 1 + doubt.sum(axis=1, keepdims=True) - doubt
        new_precision = precision + np.bincount(column, (weight[:, None] * games.factor**2 / noise).ravel())

        step, failed = cg(
            LinearOperator((len(used),) * 2, lambda d: xt @ (weight * (x @ d)) + precision * d, dtype=float),
            xt @ (weight * (margin - x @ self.mean[used])),
            rtol=TOLERANCE,
            maxiter=MAX_STEPS,
            M=diags_array(1 / new_precision),
        )
        if failed:
            raise FitError(f"The forecast model did not converge on {len(margin):,} games.")
        self.mean[used] += step
        self.variance[used] = 1 / new_precision
