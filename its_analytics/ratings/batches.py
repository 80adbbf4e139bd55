"""Grouping games so that many can be rated at once, with every player's games still in their order."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from its_analytics.ratings.arrays import Ints

MIN_WIDTH = 16  # a narrower batch costs more in calls to NumPy than a plain loop does
MAX_DEPTH = 48  # searching more waiting games than this for each one found also costs more than the loop
NO_GAME = np.iinfo(np.intp).max


def batches(
    player_1: Ints, player_2: Ints, day: Ints, n_players: int, begin: int, end: int
) -> Iterator[tuple[Ints, bool]]:
    """Games `begin` to `end` as groups of indices, each with whether its games share no player."""
    first = np.full(n_players, NO_GAME)
    edges = begin + 1 + np.flatnonzero(np.diff(day[begin:end]))
    for low, high in pairwise([begin, *edges.tolist(), end]):
        waiting = np.arange(low, high)
        while len(waiting) >= MIN_WIDTH:
            one, two = player_1[waiting], player_2[waiting]
            np.minimum.at(first, one, waiting)
            np.minimum.at(first, two, waiting)
            ready = (first[one] == waiting) & (first[two] == waiting)
            first[one] = first[two] = NO_GAME
            batch = waiting[ready]
            if len(batch) < max(MIN_WIDTH, len(waiting) // MAX_DEPTH):
                break
            yield batch, True
            waiting = waiting[~ready]
        if len(waiting):
            yield waiting, False
