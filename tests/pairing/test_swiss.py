import random
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from its_analytics.errors import InputError
from its_analytics.pairing.swiss import apart, give_tables, pair_round

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


def all_pairings(players):
    if not players:
        yield []
    for opponent in players[1:]:
        for rest in all_pairings([player for player in players[1:] if player != opponent]):
            yield [(players[0], opponent), *rest]


def lawful_rounds(byes, met):
    n = len(byes)
    for bye in [p for p in range(n) if byes[p] == min(byes)] if n % 2 else [None]:
        for tables in all_pairings([p for p in range(n) if p != bye]):
            if not any((a, b) in met or (b, a) in met for a, b in tables):
                yield tables, bye


def distance(paired):
    tables, bye = paired
    place = sorted(player for table in tables for player in table).index
    gaps = [((place(b) - place(a)) ** 2, 2 * len(tables) - place(a)) for a, b in tables]
    return -(bye or 0), sum(gap for gap, _ in gaps), sum(gap * height for gap, height in gaps)


@pytest.mark.parametrize(
    ("byes", "met", "tables", "bye"),
    [
        ([], None, [], None),
        ([0], None, [], 0),
        ([0, 0, 0, 0], None, [(0, 1), (2, 3)], None),
        ([0, 0, 0, 0, 0], None, [(0, 1), (2, 3)], 4),
        ([0, 0, 0, 1, 1], None, [(0, 1), (3, 4)], 2),
        ([1, 1, 2], None, [(0, 2)], 1),
        ([0, 0, 0, 0], [(1, 0)], [(0, 2), (1, 3)], None),
        ([0, 0, 0], [(0, 1)], [(0, 2)], 1),
        ([0] * 6, [(2, 3)], [(0, 1), (2, 4), (3, 5)], None),
    ],
)
def test_worked_examples(byes, met, tables, bye):
    assert pair_round(byes, met) == (tables, bye)


def test_a_second_bye_is_no_way_out_of_a_rematch():
    with pytest.raises(InputError, match="No pairing without a rematch"):
        pair_round([1, 1, 0], [(0, 1)])


@seeded
@given(st.lists(st.integers(0, 1), max_size=10), st.sampled_from([0.1, 0.3, 0.5, 0.7]), st.integers(0, 2**32))
def test_avoiding_rematches_agrees_with_brute_force(byes, density, seed):
    rng = random.Random(seed)
    met = {tuple(rng.sample(pair, 2)) for pair in combinations(range(len(byes)), 2) if rng.random() < density}
    lawful = list(lawful_rounds(byes, met))
    if not lawful:
        with pytest.raises(InputError):
            pair_round(byes, met)
        return
    paired = pair_round(byes, met)
    assert paired in lawful
    assert distance(paired) == min(map(distance, lawful))
    if pair_round(byes) in lawful:
        assert paired == pair_round(byes)


@seeded
@given(st.integers(2, 15), st.booleans(), st.integers(0, 2**32))
def test_everyone_plays_once_a_round_and_byes_go_round(n, avoid, seed):
    rng, byes, met = random.Random(seed), [0] * n, set()
    for _ in range(n // 2 if avoid else 2 * n):  # after fewer than n / 2 rounds a fresh pairing always exists
        order = rng.sample(range(n), n)
        earlier = {(order.index(a), order.index(b)) for a, b in met} if avoid else None
        tables, bye = pair_round([byes[player] for player in order], earlier)
        assert sorted(p for table in [*tables, [bye]] for p in table if p is not None) == list(range(n))
        games = {frozenset((order[a], order[b])) for a, b in tables}
        assert not avoid or met.isdisjoint(games)
        met |= games
        if bye is not None:
            byes[order[bye]] += 1
        assert max(byes) - min(byes) <= 1


def test_a_large_field_in_two_odd_camps_cannot_be_paired():
    with pytest.raises(InputError):
        pair_round([0] * 302, [(a, b) for a, b in combinations(range(302), 2) if (a + b) % 2])


def test_a_large_field_with_one_way_out():
    only = [(player, 300 - player) for player in range(150)]
    assert pair_round([0] * 301, set(combinations(range(301), 2)) - set(only)) == (only, 150)


@pytest.mark.parametrize("seed", range(40))
def test_as_few_clubmates_meet_as_can_be(seed):
    rng = random.Random(seed)
    clubs = rng.choices(["a", "b", "c", None], [rng.random() for _ in range(4)], k=rng.randint(2, 15))
    order = apart(clubs)
    assert sorted(order) == list(range(len(clubs)))
    together = sum(clubs[a] == clubs[b] is not None for a, b in zip(order[::2], order[1::2], strict=False))
    largest = max(clubs.count(club) for club in "abc") - len(clubs) % 2
    assert together == max(0, largest - len(clubs) // 2)


@pytest.mark.parametrize("seed", range(20))
def test_tables_are_repeated_as_seldom_as_brute_force_finds(seed):
    rng, pairs = random.Random(seed), [(0, 1), (2, 3), (4, 5), (6, 7)]
    sat_at = [rng.choices(range(1, 5), k=3) for _ in range(8)]

    def cost(tables):
        return sum(
            sat_at[player].count(table) ** 2 for pair, table in zip(pairs, tables, strict=True) for player in pair
        )

    assert cost(give_tables(pairs, sat_at)) == min(map(cost, permutations(range(1, 5))))
