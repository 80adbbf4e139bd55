"""The arrays that the models take and give, and the mathematics that they share."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]

_ROUNDING_ERROR = 1e-12  # a residual this small counts as 0


def logistic(log_odds: Floats) -> Floats:
    """1 / (1 + e^-x), without the overflow."""
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def normal_cdf(z: Floats) -> Floats:
    from scipy.special import ndtr

    return np.asarray(ndtr(z))


def total(index: Ints, values: Floats, size: int) -> Floats:
    """The sum of the values at each index."""
    return np.asarray(np.bincount(index, values, size), np.float64)


def dot(a: Floats, b: Floats) -> float:
    return float(np.einsum("i,i", a, b))  # not BLAS, whose sums depend on its threads


def length(vector: Floats) -> float:
    return math.sqrt(dot(vector, vector))


class Solution(NamedTuple):
    x: Floats
    converged: bool


def solve(
    times: Callable[[Floats], Floats], target: Floats, diagonal: Floats, *, max_residual: float, max_steps: int
) -> Solution:
    """Solves times(x) = target by conjugate gradients, until the residual's length is below `max_residual`.

    `times` multiplies by a positive definite matrix, and `diagonal` is roughly that matrix's diagonal.
    """
    from scipy.sparse.linalg import LinearOperator, cg

    shape = (len(target), len(target))
    matrix = LinearOperator(shape, times, dtype=np.float64)
    preconditioner = LinearOperator(shape, lambda residual: residual / diagonal, dtype=np.float64)
    x, status = cg(matrix, target, M=preconditioner, rtol=0, atol=max_residual, maxiter=max_steps)
    return Solution(np.asarray(x), converged=status == 0)


def solve_scaled(
    times: Callable[[Floats], Floats],
    target: Floats,
    diagonal: Floats,
    *,
    tolerance: float,
    max_steps: int,
    start: Floats | None = None,
) -> Solution:
    """As `solve`, but the residual is measured in each unknown's own units, and as a share of the target.

    So an effect with many games does not outweigh one with few. The search begins at `start`, or at 0.
    """
    unit = np.sqrt(diagonal)
    max_residual = max(tolerance * length(target / unit), _ROUNDING_ERROR)
    if start is None:
        start, residual = np.zeros_like(target), target
    else:
        residual = target - times(start)
    step, converged = solve(
        lambda y: times(y / unit) / unit,
        residual / unit,
        np.ones_like(unit),
        max_residual=max_residual,
        max_steps=max_steps,
    )
    return Solution(start + step / unit, converged)


def load_solvers() -> None:
    """Imports the parts of scipy that the fits need. That is slow, so a build does it beside its SQL."""
    import scipy.sparse.linalg
    import scipy.special  # noqa: F401
