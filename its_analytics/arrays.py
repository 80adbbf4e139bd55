"""The arrays that the models take and give, and the mathematics that they share."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]


def logistic(log_odds: Floats) -> Floats:
    """1 / (1 + e^-x), without the overflow."""
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def normal_cdf(z: Floats) -> Floats:
    """Within 1e-7, by Abramowitz and Stegun's 26.2.17. NumPy has no error function."""
    t = 1 / (1 + 0.2316419 * np.abs(z))
    series = t * (0.319381530 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))))
    return np.asarray(0.5 + np.sign(z) * (0.5 - np.exp(-z * z / 2) * series / np.sqrt(2 * np.pi)))


def total(index: Ints, values: Floats, size: int) -> Floats:
    """The sum of the values at each index."""
    return np.asarray(np.bincount(index, values, size), np.float64)


def dot(a: Floats, b: Floats) -> float:
    return float(np.einsum("i,i", a, b))  # not BLAS, whose sums depend on its threads


def conjugate_gradients(
    times: Callable[[Floats], Floats], diagonal: Floats, target: Floats
) -> Iterator[tuple[Floats, Floats]]:
    """Ever better solutions x of times(x) = target, from 0, each with what is left of the target.

    `times` multiplies by a positive definite matrix, and `diagonal` is roughly that matrix's diagonal.
    The caller stops when what is left is small enough.
    """
    x, rest, direction = np.zeros_like(target), target, target / diagonal
    size = dot(rest, direction)
    while True:
        yield x, rest
        image = times(direction)
        length = size / dot(direction, image)
        x, rest = x + length * direction, rest - length * image
        scaled = rest / diagonal
        previous, size = size, dot(rest, scaled)
        direction = scaled + size / previous * direction
