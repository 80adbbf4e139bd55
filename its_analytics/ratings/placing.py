"""Rating an event that is known only by its final table."""

from typing import NamedTuple

import numpy as np

from its_analytics.arrays import Floats, Ints
from its_analytics.ratings.elo import expected_score


class PlacingLedger(NamedTuple):
    """One value per player, in the order given."""

    before: Floats
    expected: Floats
    score: Floats
    after: Floats


def rate_placing(before: Floats, places: Ints, k: float, scale: float) -> PlacingLedger:
    """change = k × (share of the others who finished below − mean expected score against them).

    Level players count half. A player alone has nobody to be measured against, and keeps their rating.
    """
    others = len(before) - 1
    if others < 1:
        return PlacingLedger(before, np.full(len(before), 0.5), np.full(len(before), 0.5), before.copy())
    # One opponent at a time: memory stays linear, and the sums are those of a plain loop.
    expected, score = np.zeros(len(before)), np.zeros(len(before))
    for opponent, (rating, place) in enumerate(zip(before, places, strict=True)):
        is_other = np.arange(len(before)) != opponent
        expected += is_other * expected_score(before, rating, scale)
        score += is_other * ((places < place) + 0.5 * (places == place))
    expected, score = expected / others, score / others
    return PlacingLedger(before, expected, score, before + k * (score - expected))
