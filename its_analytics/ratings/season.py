"""A season's ratings, with a ledger that explains every point."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from its_analytics.arrays import Floats, Ints
from its_analytics.ratings.batches import CHUNK, batches
from its_analytics.ratings.elo import expected_score
from its_analytics.ratings.placing import PlacingLedger, rate_placing


class RatedGames(NamedTuple):
    """One season's rated games, in counting order."""

    player_1: Ints  # 0 to n_players - 1
    player_2: Ints
    score_1: Floats
    k: Floats
    stage: Ints  # non-decreasing: one value for each day of each event


class Placing(NamedTuple):
    """An event known only by its final table."""

    position: int  # how many games count before it
    players: Ints
    places: Ints
    k: float  # K × rounds


class Ledger(NamedTuple):
    """One value per game, and one entry per placing, in the order given."""

    before_1: Floats
    before_2: Floats
    after_1: Floats
    after_2: Floats
    rated_at_1: Floats  # the ratings that the expectation used
    rated_at_2: Floats
    expected_1: Floats
    placings: list[PlacingLedger]


def rate_season(
    games: RatedGames,
    placings: Sequence[Placing],
    n_players: int,
    *,
    start: float | Floats,
    scale: float,
    update: Literal["round", "event"],
) -> Ledger:
    """Rate games and placings in order: change = k × (score − expected).

    With `update="event"` a player's expectations throughout a stage use their rating on entering it.
    """
    n = len(games.k)
    ratings = np.full(n_players, start, np.float64)
    before_1, before_2, after_1, after_2, expected_1 = np.empty((5, n))
    rated_at_1, rated_at_2 = np.empty((2, n)) if update == "event" else (before_1, before_2)
    ledger = Ledger(before_1, before_2, after_1, after_2, rated_at_1, rated_at_2, expected_1, [])
    inputs = games.player_1, games.player_2, games.score_1, games.k, games.stage
    entries = _Entries(n_players, games.stage) if update == "event" else None

    def rate_games(begin: int, end: int) -> None:
        for low in range(begin, end, CHUNK):
            columns = [column[low : min(low + CHUNK, end)] for column in (*inputs, *ledger[:-1])]
            _rate_chunk(columns, ratings, entries, float(scale))

    placed: dict[int, PlacingLedger] = {}
    done = 0
    for index, placing in sorted(enumerate(placings), key=lambda item: item[1].position):
        rate_games(done, placing.position)
        done = placing.position
        placed[index] = rate_placing(ratings[placing.players], placing.places, placing.k, scale)
        ratings[placing.players] = placed[index].after
    rate_games(done, n)
    return ledger._replace(placings=[placed[index] for index in range(len(placings))])


class _Entries:
    """Each player's latest stage, and their rating on entering it."""

    def __init__(self, n_players: int, stage: Ints) -> None:
        self.stage = np.full(n_players, int(stage.min(initial=0)) - 1)
        self.rating = np.zeros(n_players)

    def enter(self, player: Any, stage: Any, rating: Any) -> Any:
        """The rating that counts throughout the stage, for one player or an array of different ones."""
        if isinstance(player, int):
            if self.stage[player] != stage:
                self.stage[player], self.rating[player] = stage, rating
            return self.rating.item(player)
        self.rating[player] = np.where(self.stage[player] == stage, self.rating[player], rating)
        self.stage[player] = stage
        return self.rating[player]


def _rate_chunk(columns: list[Any], ratings: Floats, entries: _Entries | None, scale: float) -> None:
    together, singly = batches(columns[0], columns[1])
    _rate(together, columns, ratings, entries, scale)
    # A memoryview reads and writes single numbers several times as fast as its array does.
    _rate(singly, [column.data for column in columns], ratings.data, entries, scale)


def _rate(steps: Iterable[Any], columns: list[Any], ratings: Any, entries: _Entries | None, scale: float) -> None:
    """The Elo update. A step is the index of one game, or an array of games that share no player."""
    player_1, player_2, score_1, k, stage, *ledger = columns
    before_1, before_2, after_1, after_2, rated_at_1, rated_at_2, expected_1 = ledger
    for i in steps:
        one, two = player_1[i], player_2[i]
        before_1[i] = at_1 = old_1 = ratings[one]
        before_2[i] = at_2 = old_2 = ratings[two]
        if entries:
            rated_at_1[i] = at_1 = entries.enter(one, stage[i], old_1)
            rated_at_2[i] = at_2 = entries.enter(two, stage[i], old_2)
        expected_1[i] = expected = expected_score(at_1, at_2, scale)
        change = k[i] * (score_1[i] - expected)
        after_1[i] = ratings[one] = old_1 + change
        after_2[i] = ratings[two] = old_2 - change
