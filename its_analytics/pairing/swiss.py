"""Swiss pairing. Players are 0 to n - 1, in the order of the standings."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from its_analytics.errors import InputError

Table = tuple[int, int]
_TABLES_AWAY = 16  # a pair never needs to move further to find a table that is new to both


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
    group_of = [group or player for player, group in enumerate(groups)]  # a player without a group is their own
    waiting = list(range(len(groups)))
    waiting_in = Counter(group_of)

    def take(candidates: Iterable[int]) -> int:
        """Takes the first candidate off the waiting list, or else whoever is next."""
        player = next(iter(candidates), waiting[0])
        waiting.remove(player)
        waiting_in[group_of[player]] -= 1
        return player

    def take_most_urgent() -> int:
        largest = max(waiting_in, key=lambda group: waiting_in[group])
        if 2 * waiting_in[largest] < len(waiting):
            return take(waiting)
        return take(player for player in waiting if group_of[player] == largest)

    bye = [take_most_urgent()] if len(waiting) % 2 else []
    order = []
    while waiting:
        first = take_most_urgent()
        second = take(player for player in waiting if group_of[player] != group_of[first])
        order += [first, second]
    return order + bye


def give_tables(pairs: Sequence[Table], sat_at: Sequence[Collection[int]]) -> list[int]:
    """Gives each pair a table, from 1, so that players seldom repeat one. Otherwise the best pair gets table 1.

    `sat_at` has each player's tables so far, with repeats. A third time at a table costs more than two second times.
    """
    n = len(pairs)
    visits = [[Counter(sat_at[player]) for player in pair] for pair in pairs]

    def repeats(pair: int, table: int) -> int:
        """The cost of the pair's earlier games at this table. Both arguments count from 0."""
        return sum(times_at[table + 1] ** 2 for times_at in visits[pair])

    if not any(repeats(pair, pair) for pair in range(n)):
        return list(range(1, n + 1))
    # In the matching, the pairs are 0 to n - 1 and the tables follow. One repeat outweighs all moves together.
    costs = {
        (pair, n + table): n**3 * repeats(pair, table) + (pair - table) ** 2
        for pair in range(n)
        for table in range(max(0, pair - _TABLES_AWAY), min(n, pair + _TABLES_AWAY + 1))
    }
    return [table - n + 1 for _, table in _cheapest_matching(2 * n, costs)]
