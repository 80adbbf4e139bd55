"""The Elo kernel beside evalica, elote and a C loop: python benchmarks/elo.py

Each side gets its input ready-made in its own form. Our time includes finding the batches and filling the
ledger. The C loop fills the same ledger; evalica and elote give final ratings only.
"""

import ctypes
import shutil
import subprocess
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import elote
import evalica
import numpy as np
import pandas as pd

from its_analytics.ratings.season import Ledger, RatedGames, rate_season

START, SCALE, K = 1000.0, 400.0, 32.0  # one K, as the peers have no other way
REAL_SEASON = 40_000
GAMES_PER_PLAYER = 5
WEEKEND_DAYS = 104
ROUNDS = 4
TABLES = (4, 11)  # an event's tables, 7 on average: 1,400 events in a real season
DOUBLE_BOOKED = 0.002  # the share of a day's entries made by a player who is in another event that day
OUTCOMES = {1: evalica.Winner.X, 0.5: evalica.Winner.Draw, 0: evalica.Winner.Y}

Run = Callable[[], object]


def season(n_games: int) -> tuple[RatedGames, int]:
    """Weekend events with random pairings, and the number of players."""
    rng = np.random.default_rng(0)
    n_players = n_games // GAMES_PER_PLAYER
    parts, events = [], 0
    for quota in np.diff(np.linspace(0, n_games // ROUNDS, WEEKEND_DAYS + 1).astype(int)):
        event = np.repeat(np.arange(quota), rng.integers(*TABLES, quota))[:quota]  # of each table
        field = rng.choice(n_players, 2 * quota, replace=False)
        twice = np.flatnonzero(rng.random(quota // 2) < 4 * DOUBLE_BOOKED)
        field[twice] = field[twice + quota]
        seats = [field[np.argsort(event.repeat(2) + rng.random(2 * quota))] for _ in range(ROUNDS)]
        stage, rounds = np.tile(events + event, ROUNDS), np.arange(1, ROUNDS + 1).repeat(quota)
        columns = np.vstack([np.concatenate(seats).reshape(-1, 2).T, stage])
        parts.append(columns[:, np.lexsort((rounds, stage))])
        events += event[-1] + 1
    one, two, stage = np.ascontiguousarray(np.hstack(parts))
    score = rng.choice([0, 0.5, 1], n_games, p=[0.45, 0.1, 0.45])
    return RatedGames(one, two, score, np.full(n_games, K), stage), n_players


def final_ratings(games: RatedGames, ledger: Ledger, n_players: int) -> np.ndarray:
    change = ledger.after_1 - ledger.before_1
    return START + np.bincount(games.player_1, change, n_players) - np.bincount(games.player_2, change, n_players)


def with_evalica(games: RatedGames, n_players: int) -> Run:
    xs, ys, index = games.player_1, games.player_2, pd.RangeIndex(n_players)
    winners = [OUTCOMES[score] for score in games.score_1.tolist()]
    return lambda: evalica.elo(xs, ys, winners, index, initial=START, scale=SCALE, k=K).scores


def with_elote(games: RatedGames, n_players: int) -> Run:
    rows = list(zip(games.player_1.tolist(), games.player_2.tolist(), games.score_1.tolist(), strict=True))

    def run() -> list[float]:
        players = [elote.EloCompetitor(initial_rating=START, k_factor=K) for _ in range(n_players)]
        for one, two, score in rows:
            if score == 0.5:
                players[one].tied(players[two])
            elif score:
                players[one].beat(players[two])
            else:
                players[two].beat(players[one])
        return [player.rating for player in players]

    return run


def with_c(games: RatedGames, n_players: int) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("elo_floor.c"), f"{folder}/elo_floor.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", library, source, "-lm"], check=True)
        rate = ctypes.CDLL(library).rate

    def run() -> np.ndarray:
        n, ratings = len(games.k), np.full(n_players, START)
        arrays = [*games[:4], ratings, *(np.empty(n) for _ in range(5))]
        rate(ctypes.c_int64(n), ctypes.c_double(SCALE), *(ctypes.c_void_p(a.ctypes.data) for a in arrays))
        return ratings

    return run


def best_seconds(ours: Run, peer: Run, repeats: int) -> tuple[float, float]:
    """In turns, so that both meet the same machine."""
    times = [(timeit.timeit(ours, number=1), timeit.timeit(peer, number=1)) for _ in range(repeats)]
    return min(own for own, _ in times), min(theirs for _, theirs in times)


def compare(n_games: int, repeats: int) -> list[tuple[str, str, float, float]]:
    games, n_players = season(n_games)

    def ours() -> Ledger:
        return rate_season(games, [], n_players, start=START, scale=SCALE, update="round")

    peers = {"evalica": with_evalica}
    if n_games <= REAL_SEASON:
        peers["elote"] = with_elote
    if shutil.which("cc"):
        peers["C loop"] = with_c
    ratings, rows = final_ratings(games, ours(), n_players), []
    for name, prepare in peers.items():
        peer = prepare(games, n_players)
        theirs = peer()
        if isinstance(theirs, pd.Series):
            theirs = theirs.rename(int).reindex(range(n_players), fill_value=START)
        np.testing.assert_allclose(theirs, ratings, rtol=0, atol=1e-6, err_msg=f"{name} disagrees")
        rows.append((f"Elo, {n_games:,} games", name, *best_seconds(ours, peer, repeats)))
    return rows


def measure() -> list[tuple[str, str, float, float]]:
    """Rows of (work, peer, our seconds, the peer's seconds)."""
    return compare(REAL_SEASON, repeats=15) + compare(100 * REAL_SEASON, repeats=3)


if __name__ == "__main__":
    for work, peer, our_seconds, peer_seconds in measure():
        times = f"{our_seconds * 1000:.1f} ms beside {peer_seconds * 1000:.1f} ms"
        print(f"{work}, {peer}: {times}, {peer_seconds / our_seconds:.2f} times as fast")
