"""A normal distribution for each effect, and how games update it."""

import numpy as np

from its_analytics.arrays import Floats, Ints, solve_scaled, total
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
        """Side 1's expected margin, reduced for its uncertainty: mean / sqrt(1 + variance)."""
        mean = (games.factor * self.mean[games.effect]).sum(axis=1)
        variance = (games.factor**2 * self.variance[games.effect]).sum(axis=1)
        edge: Floats = mean / np.sqrt(1 + variance)
        return edge

    def learn(self, games: Terms, margin: Floats, weight: Floats) -> None:
        """Move the means by the d that solves (X'WX + 1 / variance) d = X'W (margin − X mean)."""
        # Only the effects in play, so that a small day is cheap however long the history.
        used, column = np.unique(games.effect, return_inverse=True)
        x, precision = _Sparse(column.reshape(games.effect.shape), games.factor, len(used)), 1 / self.variance[used]

        # A game says less about one effect when its other effects are uncertain.
        doubt = games.factor**2 * self.variance[games.effect]
        noise = 1 + doubt.sum(axis=1, keepdims=True) - doubt
        new_precision = precision + np.bincount(column.ravel(), (weight[:, None] * games.factor**2 / noise).ravel())

        target = x.transposed_times(weight * (margin - x.times(self.mean[used])))
        move, converged = solve_scaled(
            lambda d: x.transposed_times(weight * x.times(d)) + precision * d,
            target,
            new_precision,
            tolerance=TOLERANCE,
            max_steps=MAX_STEPS,
        )
        if not converged:
            raise FitError(f"The forecast model did not converge in {MAX_STEPS:,} steps.")
        self.mean[used] += move
        self.variance[used] = 1 / new_precision


class _Sparse:
    """A matrix whose every row has a few `values`, in the given `columns`."""

    def __init__(self, columns: Ints, values: Floats, width: int) -> None:
        filled = values.any(axis=0)  # results without factions or first turns leave whole kinds of term empty
        self.columns, self.values, self.width = columns.T[filled], values.T[filled], width

    def times(self, vector: Floats) -> Floats:
        product: Floats = np.einsum("kr,kr->r", self.values, vector.take(self.columns))
        return product

    def transposed_times(self, vector: Floats) -> Floats:
        return total(self.columns.ravel(), (self.values * vector).ravel(), self.width)
