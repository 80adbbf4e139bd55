"""The Elo formula."""

from typing import overload

import numpy as np

from its_analytics.arrays import Floats

BASE = 10.0
MAX_EXPONENT = 300.0  # BASE ** 309 overflows, and by here the expected score is as good as 0


@overload
def expected_score(rating: float, opponent: float, scale: float) -> float: ...
@overload
def expected_score(rating: Floats, opponent: Floats | float, scale: float) -> Floats: ...
def expected_score(rating: Floats | float, opponent: Floats | float, scale: float) -> Floats | float:
    """1 / (1 + 10^((opponent − rating) / scale)). Numbers and arrays give exactly the same result."""
    exponent = (opponent - rating) / scale
    odds: Floats | float
    if isinstance(exponent, float):
        odds = BASE ** (exponent if exponent < MAX_EXPONENT else MAX_EXPONENT)
    else:
        # float_power calls the C library's pow, as Python does. np.power rounds otherwise on some processors.
        odds = np.float_power(BASE, np.minimum(exponent, MAX_EXPONENT))
    return 1.0 / (1.0 + odds)
