"""Grouping games so that many can be rated at once, with every player's games still in their order.

A game has two seats. A seat is free once its player's previous game is rated, and the games with both seats
free make the next batch. Dates and rounds play no part, so no schedule can make the result wrong.
"""

import numpy as np

from its_analytics.arrays import Ints

SEAT_BITS = 15  # a seat and its player share one 32-bit key, as those sort fastest
CHUNK = 2**SEAT_BITS // 2  # games looked at together
MIN_WIDTH = 12  # a narrower batch costs more in calls to NumPy than a plain loop does
BOTH_FREE = 0x0101  # two true bytes, read as one number
TAKEN = 0xFFFF  # marks a game that is in a batch; two booleans never read as this number


def batches(player_1: Ints, player_2: Ints) -> tuple[list[Ints], list[int]]:
    """Splits 1 to CHUNK games into batches in which no player repeats, and the rest, to be rated one by one."""
    n = len(player_1)
    next_seat = _next_seats(player_1, player_2)
    free = np.ones(2 * n + 2, dtype=bool)  # with a spare game, where each player's last seat leads
    free[next_seat] = False
    state = free.view(np.uint16)[:n]
    together: list[Ints] = []
    while len(batch := (state == BOTH_FREE).nonzero()[0]) >= MIN_WIDTH:
        together.append(batch)
        state[batch] = TAKEN
        free[next_seat.take(batch, axis=0)] = True
    return together, (state != TAKEN).nonzero()[0].tolist()


def _next_seats(player_1: Ints, player_2: Ints) -> Ints:
    """For each game and side, the seat (2 × game + side) that the same player takes next, else a spare one.

    The key keeps only a player's low bits. Players who share those wait for each other needlessly, and a
    game between two of them is left to the plain loop. That can cost time, but never changes a rating.
    """
    n_seats = 2 * len(player_1)
    keys = np.empty(n_seats, dtype=np.uint32)
    keys[0::2], keys[1::2] = player_1, player_2
    keys <<= SEAT_BITS
    keys |= np.arange(n_seats, dtype=np.uint32)
    keys.sort()
    seats = (keys & (2**SEAT_BITS - 1)).astype(np.intp)
    keys >>= SEAT_BITS
    next_seat = np.empty(n_seats, dtype=np.intp)
    next_seat[seats[:-1]] = np.maximum(seats[1:], (keys[:-1] != keys[1:]) * n_seats)
    next_seat[seats[-1]] = n_seats
    return next_seat.reshape(-1, 2)
