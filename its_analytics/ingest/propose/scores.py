"""Which columns hold the OP and the VP, and whose each is."""

from itertools import combinations, pairwise, permutations

from its_analytics.ingest.propose.columns import MOST, SheetColumn
from its_analytics.ingest.propose.players import Pair
from its_analytics.ingest.recognise.header_words import says_total
from its_analytics.rules.load import Rules
from its_analytics.rules.season import TournamentPoints
from its_analytics.text import words

_MOST_VP = 1000
_CANDIDATES = 8  # With more columns than this, we do not look for TP among them.


def _written(column: SheetColumn, games: list[int]) -> list[int]:
    return [number for n in games if (number := column.numbers[n]) is not None]


def _counts_tables(numbers: list[int]) -> bool:
    """Whether the numbers run like tables do over several rounds: 1, 2, 3, 1, 2, 3."""
    return numbers[0] == 1 < max(numbers) and all(b in (1, a + 1) for a, b in pairwise(numbers))


def score_columns(columns: list[SheetColumn], games: list[int]) -> list[SheetColumn]:
    """Finds the columns that may hold scores: most games have a number, and the numbers do not just count rows."""
    found = []
    for column in columns:
        numbers = _written(column, games)
        known = column.quantity in ("op", "vp") or says_total(column.header)
        counts = len(numbers) > 3 and (all(a < b for a, b in pairwise(numbers)) or _counts_tables(numbers))
        varies = (len(set(numbers)) > 1 or len(games) < 3) and not counts and len(numbers) >= len(games) / 2
        if column.is_whole and (known or (varies and column.quantity in (None, "points", "result", "?"))):
            found.append(column)
    return [column for column in found if max(_written(column, games), default=0) <= _MOST_VP]


def is_within(column: SheetColumn, games: list[int], most: int) -> bool:
    numbers = [max(pair) for pair in column.pairs if pair] if column.is_pair else _written(column, games)
    return sum(number <= most for number in numbers) >= MOST * len(numbers)


def _are_due(points: TournamentPoints, op_1: int, op_2: int, tp_1: int, tp_2: int) -> bool:
    return points.earned(op_1, op_2) == tp_1 and points.earned(op_2, op_1) == tp_2


def _without_tp(columns: list[SheetColumn], games: list[int], rules: Rules) -> list[SheetColumn]:
    """Leaves out two columns if they hold the TP that two others would earn as OP, under any season's rules."""
    full = [n for n in games if all(column.numbers[n] is not None for column in columns)]
    if len(columns) < 4 or len(columns) > _CANDIDATES or len(full) < 3:
        return columns
    values = {column: _written(column, full) for column in columns}
    for one, two in combinations(columns, 2):
        for season in rules.seasons.values():
            for tp in permutations(set(columns) - {one, two}, 2):
                rows = zip(*(values[column] for column in (one, two, *tp)), strict=True)
                if all(_are_due(season.tournament_points, *row) for row in rows):
                    return [column for column in columns if column not in tp]
    return columns


def score_pairs(columns: list[SheetColumn], quantity: str, games: list[int], rules: Rules) -> list[Pair]:
    """The pairs of columns that could hold that quantity. Twin headers belong together."""
    columns = [column for column in columns if column.quantity not in {"op", "vp"} - {quantity}]
    pairs = [Pair(*two) for two in combinations(_without_tp(columns, games, rules)[: 2 * _CANDIDATES], 2)]
    return [pair for pair in pairs if pair.are_twins] or pairs


def by_position(pair: Pair, players: Pair) -> Pair | None:
    """Orders two columns as the players are ordered, by their headers or their positions. Returns None if unclear."""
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
