"""Swiss pairing. Players are 0 to n - 1, in the order of the standings."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import combinations
from operator import eq, ne

from its_analytics.errors import InputError

Table = tuple[int, int]
_TABLES_AWAY = 16  # nobody need move further: a pair has sat at fewer tables than lie within that


def pair_round(byes: Sequence[int], met: Collection[Table] | None = None) -> tuple[list[Table], int | None]:
    """The tables in order, and who has the bye. `byes` counts each player's byes so far.

    The books pair 1st with 2nd, 3rd with 4th and so on, and give the bye to the lowest-placed of those with
    the fewest. Given `met`, the pairs who have played (either way round), the result is the closest
    pairing without a rematch, which is the books' if that has none. Closest means, in this order:

    1. the bye goes to the lowest-placed player possible, among those with the fewest byes;
    2. the sum over the tables of the squared gap in places is least, counting places without that player;
    3. the wide gaps are at the low tables: the sum of squared gap × places from the bottom is least.
    """
    players = list(range(len(byes)))
    fewest = min(byes, default=0)
    may_rest = [player for player in players if byes[player] == fewest] if len(players) % 2 else []
    bye = max(may_rest, default=None)
    barred = {(min(pair), max(pair)) for pair in met or ()}
    tables = _neighbours([player for player in players if player != bye])
    if barred.isdisjoint(tables):
        return tables, bye

    if may_rest:
        bye = _lowest_possible_bye(len(players), may_rest, barred)
    return _closest([player for player in players if player != bye], barred), bye


def _neighbours(players: list[int]) -> list[Table]:
    return list(zip(players[::2], players[1::2], strict=True))


def _lowest_possible_bye(n: int, may_rest: list[int], barred: set[Table]) -> int:
    """The bye is a game against a phantom player n, which costs less the lower its opponent is placed."""
    costs = {pair: 0 for pair in combinations(range(n), 2) if pair not in barred}
    costs |= {(player, n): n - player for player in may_rest}
    return next(player for player, opponent in _cheapest_matching(n + 1, costs) if opponent == n)


def _closest(players: list[int], barred: set[Table]) -> list[Table]:
    n = len(players)
    outweigh = n**4  # more than any sum of squared gap × places from the bottom, so that only breaks ties
    costs = {
        (high, low): (low - high) ** 2 * (outweigh + n - high)
        for high, low in combinations(range(n), 2)
        if (players[high], players[low]) not in barred
    }
    return [(players[high], players[low]) for high, low in _cheapest_matching(n, costs)]


def _cheapest_matching(n: int, costs: dict[Table, int]) -> list[Table]:
    """Seat all n at the tables allowed, at the least total cost: Edmonds' blossom algorithm, O(n³)."""
    import rustworkx

    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(n))
    graph.add_edges_from([(one, two, ceiling - cost) for (one, two), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(matching) < n:
        raise InputError("No pairing without a rematch exists for this round. Allow rematches to pair it.")
    return sorted((min(pair), max(pair)) for pair in matching)


def apart(groups: Sequence[str | None]) -> list[int]:
    """An order for round 1 in which as few neighbours as can be share a group. In an odd field the last has the bye.

    The players come in drawn order. Each takes the next of another group, but a group that holds half of those who
    are left must sit at every table from then on.
    """
    keys = [group or player for player, group in enumerate(groups)]
    waiting, sizes, order = list(range(len(keys))), Counter(keys), []

    def take(fits: Callable[[object], bool]) -> int:
        player = next((each for each in waiting if fits(keys[each])), waiting[0])
        waiting.remove(player)
        sizes[keys[player]] -= 1
        return player

    def crowd() -> object:
        key = max(sizes, key=sizes.__getitem__)
        return key if 2 * sizes[key] >= len(waiting) else None

    bye = [take(partial(eq, crowd()))] if len(waiting) % 2 else []
    while waiting:
        first = take(partial(eq, crowd()))
        order += [first, take(partial(ne, keys[first]))]
    return order + bye


def give_tables(pairs: Sequence[Table], sat_at: Sequence[Collection[int]]) -> list[int]:
    """Each pair's table, from 1, so that players repeat one as seldom as possible; else the best sit at the first.

    `sat_at` has each player's tables so far, with repeats. A third time at a table costs more than two second times.
    """
    n = len(pairs)
    visits = [[Counter(sat_at[player]) for player in pair] for pair in pairs]
    if not any(each[i + 1] for i, both in enumerate(visits) for each in both):
        return list(range(1, n + 1))
    costs = {
        (i, n + j): n**3 * sum(each[j + 1] ** 2 for each in visits[i]) + (i - j) ** 2
        for i in range(n)
        for j in range(max(0, i - _TABLES_AWAY), min(n, i + _TABLES_AWAY + 1))
    }
    return [table - n + 1 for _, table in _cheapest_matching(2 * n, costs)]
