import csv

import naive_elo
import numpy as np
import pytest
from helpers import shared
from hypothesis import given, settings
from hypothesis import strategies as st

from its_analytics.ratings.batches import CHUNK, batches
from its_analytics.ratings.elo import expected_score
from its_analytics.ratings.season import Placing, RatedGames, rate_season

UPDATES = ["round", "event"]


def games_of(rows):
    """From rows of (player_1, player_2, score_1, k, stage)."""
    columns = np.array(rows, dtype=float).reshape(-1, 5).T
    return RatedGames(*(c if i in (2, 3) else c.astype(np.int64) for i, c in enumerate(columns)))


def circuit(rng, n_players, days, events, clashes):
    """Events of random rounds. With clashes, a day's events share players and a round repeats some."""
    rows, stage = [], 0
    for _ in range(days):
        for field in np.array_split(rng.permutation(n_players), events):
            if rng.random() < clashes:
                field = rng.choice(n_players, len(field), replace=False)
            stage += 1
            k = rng.choice([4, 27.2, 32, 36.8])
            for _ in range(1, rng.integers(2, 6)):
                for _ in range(1 + (rng.random() < clashes / 2)):
                    order = rng.permutation(field)
                    for one, two in zip(order[::2], order[1::2], strict=False):
                        rows.append((one, two, rng.integers(3) / 2, k, stage))
    return games_of(rows)


def rate_both_ways(games, placings, n_players, update, scale=400.0):
    """The ledger, once it is known to equal the plain loop's bit for bit."""
    rules = {"start": 1000.0, "scale": scale, "update": update}
    ledger = rate_season(games, placings, n_players, **rules)
    rows, placed = naive_elo.rate_season(games, placings, n_players, **rules)
    np.testing.assert_array_equal(np.column_stack(ledger[:-1]), np.reshape(rows, (-1, 7)))
    for ours, theirs in zip(ledger.placings, placed, strict=True):
        np.testing.assert_array_equal(np.column_stack(ours), np.reshape(theirs, (-1, 4)))
    return ledger


def test_400_points_are_odds_of_ten_to_one():
    assert expected_score(1400.0, 1000.0, 400.0) == pytest.approx(10 / 11)
    assert expected_score(np.array([1000.0, 600.0]), 1000.0, 400.0) == pytest.approx([1 / 2, 1 / 11])


@settings(derandomize=True, deadline=None, max_examples=120, database=None)
@given(
    seed=st.integers(0, 2**32),
    n_players=st.sampled_from([2, 5, 30, 120, 400]),
    days=st.integers(1, 4),
    events=st.integers(1, 6),
    clashes=st.sampled_from([0, 0.2, 1]),
    n_placings=st.integers(0, 3),
    update=st.sampled_from(UPDATES),
    dtype=st.sampled_from([np.int64, np.int32, np.uint32]),
)
def test_equals_the_plain_loop_and_sums_to_zero(seed, n_players, days, events, clashes, n_placings, update, dtype):
    rng = np.random.default_rng(seed)
    games = circuit(rng, n_players, days, events, clashes)
    n = len(games.k)
    games = RatedGames(*(c.astype(dtype) if c.dtype.kind == "i" else c for c in games))
    placings = [
        Placing(int(rng.integers(n + 1)), rng.permutation(n_players)[:size], rng.integers(1, 9, size), 96.0)
        for size in rng.integers(1, min(n_players, 12) + 1, n_placings)
    ]
    ledger = rate_both_ways(games, placings, n_players, update)
    total = (ledger.after_1 - ledger.before_1 + ledger.after_2 - ledger.before_2).sum()
    assert total + sum((p.after - p.before).sum() for p in ledger.placings) == pytest.approx(0, abs=1e-7)


@pytest.mark.parametrize("update", UPDATES)
def test_no_games(update):
    assert rate_both_ways(games_of([]), [], 0, update).placings == []


@pytest.mark.parametrize("update", UPDATES)
def test_a_long_league_of_two_players(update):
    rate_both_ways(games_of([(0, 1, i % 3 / 2, 32, i // 2000) for i in range(5000)]), [], 2, update)


@pytest.mark.parametrize("update", UPDATES)
def test_a_season_of_several_chunks_whose_players_share_low_bits(update):
    games = circuit(np.random.default_rng(1), 2000, 14, 40, 0.1)
    assert len(games.k) > 2 * CHUNK
    games = games._replace(player_1=games.player_1 << 8, player_2=games.player_2 << 8)
    rate_both_ways(games, [Placing(CHUNK + 5, np.arange(9) << 8, np.arange(9), 96.0)], 2000 << 8, update)


def test_the_rounds_of_an_event_are_its_batches():
    games = circuit(np.random.default_rng(2), 200, 1, 1, 0)
    together, singly = batches(games.player_1, games.player_2)
    assert [batch.tolist() for batch in together] == np.arange(len(games.k)).reshape(-1, 100).tolist()
    assert singly == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n_players", [4, 200])
def test_extreme_rules_do_not_overflow(n_players):
    games = circuit(np.random.default_rng(0), n_players, 3, 1, 0)
    placing = Placing(len(games.k), np.arange(4), np.arange(4), 1e9)
    ledger = rate_both_ways(games._replace(k=games.k * 1e9), [placing], n_players, "round", scale=1e-6)
    assert np.isfinite(ledger[:-1]).all()


def test_event_update_takes_expectations_from_the_start_of_the_day():
    games = games_of([(0, 1, 1, 32, 0), (0, 1, 1, 32, 0), (0, 1, 1, 32, 1)])
    ledger = rate_both_ways(games, [], 2, "event")
    assert ledger.before_1.tolist() == [1000, 1016, 1032]
    assert ledger.rated_at_1.tolist() == [1000, 1000, 1032]


def test_a_final_table_is_rated_by_the_share_finishing_below():
    placing = Placing(0, np.array([3, 0, 1, 2]), np.array([1, 2, 2, 4]), 32.0 * 3)
    (table,) = rate_both_ways(games_of([]), [placing], 4, "round").placings
    assert table.score.tolist() == [1, 0.5, 0.5, 0]
    assert table.after.tolist() == [1048, 1000, 1000, 952]


def test_a_final_table_of_2000_players():
    placing = Placing(0, np.arange(2000), np.arange(1, 2001), 100.0)
    ledger = rate_season(games_of([]), [placing], 2000, start=1000, scale=400, update="round")
    assert ledger.placings[0].after == pytest.approx(np.linspace(1050, 950, 2000))


def test_the_ratings_published_by_the_r_package_elo():
    folder = shared("elo_r_package")
    header, *weeks = csv.reader((folder / "expected_by_week_k20.csv").read_text().splitlines())
    _, *played = csv.reader((folder / "tournament.csv").read_text().splitlines())
    teams = header[1:]
    games = games_of(
        [
            (teams.index(home), teams.index(away), (1 + np.sign(float(a) - float(b))) / 2, 20, week)
            for home, away, a, b, week, _ in played
        ]
    )
    ledger = rate_season(games, [], len(teams), start=1500, scale=400, update="round")
    ratings = np.full(len(teams), 1500.0)
    assert len(weeks) == 14
    for week, *published in weeks:
        now = games.stage == int(week)
        ratings[games.player_1[now]], ratings[games.player_2[now]] = ledger.after_1[now], ledger.after_2[now]
        assert ratings == pytest.approx([float(rating) for rating in published], abs=5e-4)
