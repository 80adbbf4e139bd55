"""Which columns hold the OP and the VP, and whose each is."""

from collections.abc import Callable
from itertools import combinations, pairwise, permutations

import numpy as np

from its_analytics.ingest.propose.columns import MOST, SheetColumn
from its_analytics.ingest.propose.players import Pair
from its_analytics.rules.load import Rules
from its_analytics.text import words

_MOST_VP = 1000
_CANDIDATES = 8  # columns: beyond that, we do not look for TP among them
_TELLING = 5  # decided games, after which a winner's column is no accident


def _written(column: SheetColumn, games: list[int]) -> list[int]:
    return [number for n in games if (number := column.numbers[n]) is not None]


def _counts_tables(numbers: list[int]) -> bool:
    """1, 2, 3, 1, 2, 3."""
    return numbers[0] == 1 < max(numbers) and all(b in (1, a + 1) for a, b in pairwise(numbers))


def score_columns(columns: list[SheetColumn], games: list[int]) -> list[SheetColumn]:
    """Those with a number for most games, that are not known to be something else, and do not merely count rows."""
    found = []
    for column in columns:
        numbers = _written(column, games)
        known = column.quantity in ("op", "vp")
        counts = len(numbers) > 3 and (all(a < b for a, b in pairwise(numbers)) or _counts_tables(numbers))
        varies = (len(set(numbers)) > 1 or len(games) < 3) and not counts and len(numbers) >= len(games) / 2
        if column.is_whole and (known or (varies and column.quantity in (None, "points", "result"))):
            found.append(column)
    return [column for column in found if max(_written(column, games), default=0) <= _MOST_VP]


def is_within(column: SheetColumn, games: list[int], most: int) -> bool:
    numbers = [max(pair) for pair in column.pairs if pair] if column.is_pair else _written(column, games)
    return sum(number <= most for number in numbers) >= MOST * len(numbers)


def _without_tp(columns: list[SheetColumn], games: list[int], rules: Rules) -> list[SheetColumn]:
    """Less any two that are the TP which two others earn, in some season."""
    full = [n for n in games if all(column.numbers[n] is not None for column in columns)]
    if len(columns) < 4 or len(columns) > _CANDIDATES or len(full) < 3:
        return columns
    values = {column: np.array(_written(column, full)) for column in columns}
    for one, two in combinations(columns, 2):
        for season in rules.seasons.values():
            due = [season.tournament_points.earned(values[a], values[b]) for a, b in ((one, two), (two, one))]
            for tp in permutations(set(columns) - {one, two}, 2):
                if all((values[column] == earned).all() for column, earned in zip(tp, due, strict=True)):
                    return [column for column in columns if column not in tp]
    return columns


def _agreement(scores: Pair, players: Pair, winner: SheetColumn) -> int:
    """1 if the higher score is always the winner's, -1 if the two columns must be swapped for that, else 0."""
    signs = []
    for n in players.games:
        one, two = scores.one.numbers[n], scores.two.numbers[n]
        if one is not None and two is not None and one != two and winner.folded[n] in players.seats([n]):
            signs.append(1 if (one > two) == (winner.folded[n] == players.one.folded[n]) else -1)
    return signs[0] if len(signs) >= _TELLING and len(set(signs)) == 1 else 0


def likely_pairs(
    columns: list[SheetColumn], quantity: str, players: Pair, winner: SheetColumn | None, rules: Rules
) -> list[Pair]:
    """Of columns in one range, the pairs that are as likely as any to be that quantity's."""
    games = players.games
    columns = [column for column in columns if column.quantity not in {"op", "vp"} - {quantity}]
    pairs = [Pair(*two) for two in combinations(_without_tp(columns, games, rules)[: 2 * _CANDIDATES], 2)]
    byes = [n for n, names in enumerate(zip(players.one.cells, players.two.cells, strict=True)) if any(names)]
    byes = sorted(set(byes).difference(games))
    signs: tuple[Callable[[Pair], object], ...] = (
        lambda pair: all(column.quantity == quantity for column in pair),
        lambda pair: pair.are_twins,
        lambda pair: winner and quantity == "op" and _agreement(pair, players, winner),
        lambda pair: byes and not any(column.numbers[n] for column in pair for n in byes),
    )
    for sign in signs:
        pairs = list(filter(sign, pairs)) or pairs
    return pairs


def by_position(pair: Pair, players: Pair) -> Pair | None:
    """In the order of the players, if their headers' marks say it, or they stand as people lay a table out."""
    (one, two), (left, right) = pair, sorted(players, key=lambda column: column.position)
    if (pair.are_twins or pair.one.quantity) and {one.side, two.side} == {1, 2} == {column.side for column in players}:
        return Pair(one, two) if one.side == players.one.side else Pair(two, one)
    marks = [set(words(own.header)) - set(words(other.header)) for own, other in (players, players[::-1])]
    shared = [[bool(mark.intersection(words(column.header))) for mark in marks] for column in pair]
    if shared in ([[True, False], [False, True]], [[False, True], [True, False]]):  # as "links" and "rechts"
        return pair if shared[0][0] else Pair(two, one)
    a, b, first, second = one.position, two.position, left.position, right.position
    regular = a - first in (b - second, second - b) or b == a + 1 or first < a < second < b
    if not regular:
        return None
    return Pair(one, two) if left is players.one else Pair(two, one)


def in_order(scores: Pair, players: Pair, winner: SheetColumn | None) -> Pair | None:
    """The scores in the order of the players; None if nothing says whose each is."""
    if winner and (agreement := _agreement(scores, players, winner)):
        return scores if agreement > 0 else Pair(scores.two, scores.one)
    return by_position(scores, players)
