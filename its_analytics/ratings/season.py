"""A season's ratings, with a ledger that explains every point."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from its_analytics.ratings.arrays import Floats, Ints
from its_analytics.ratings.batches import batches
from its_analytics.ratings.elo import expected_score
from its_analytics.ratings.placing import PlacingLedger, rate_placing

__all__ = ["Games", "Ledger", "Placing", "PlacingLedger", "rate_season"]


class Games(NamedTuple):
    """One season's rated games, in counting order. `day` and `round` affect speed, never a result."""

    player_1: Ints  # 0 to n_players - 1
    player_2: Ints
    score_1: Floats
    k: Floats
    day: Ints  # non-decreasing
    stage: Ints  # non-decreasing: one value for each day of each event
    round: Ints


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
    games: Games,
    placings: Sequence[Placing],
    n_players: int,
    *,
    start: float,
    scale: float,
    update: Literal["round", "event"],
) -> Ledger:
    """Rate games and placings in order: change = k × (score − expected).

    With `update="event"` a player's expectations throughout a stage use their rating on entering it.
    """
    n = len(games.k)
    by_event = update == "event"
    ratings = np.full(n_players, float(start))
    opening, stage_of = ratings.copy(), np.full(n_players, int(games.stage[0]) - 1 if n else 0)
    before_1, before_2, after_1, after_2, expected_1 = (np.empty(n) for _ in range(5))
    rated_at_1, rated_at_2 = (np.empty(n), np.empty(n)) if by_event else (before_1, before_2)

    def play(i: Any) -> None:
        one, two = games.player_1[i], games.player_2[i]
        before_1[i] = at_1 = old_1 = ratings[one]
        before_2[i] = at_2 = old_2 = ratings[two]
        if by_event:
            stage = games.stage[i]
            rated_at_1[i] = at_1 = np.where(stage_of[one] == stage, opening[one], old_1)[()]
            rated_at_2[i] = at_2 = np.where(stage_of[two] == stage, opening[two], old_2)[()]
            opening[one], opening[two], stage_of[one], stage_of[two] = at_1, at_2, stage, stage
        expected_1[i] = expected = expected_score(at_1, at_2, scale)
        change = games.k[i] * (games.score_1[i] - expected)
        after_1[i] = ratings[one] = old_1 + change
        after_2[i] = ratings[two] = old_2 - change

    def play_between(begin: int, end: int) -> None:
        for batch, apart in batches(games.player_1, games.player_2, games.day, n_players, begin, end):
            for i in [batch] if apart else batch.tolist():
                play(i)

    placed: dict[int, PlacingLedger] = {}
    done = 0
    for index, placing in sorted(enumerate(placings), key=lambda item: item[1].position):
        play_between(done, placing.position)
        done = placing.position
        placed[index] = rate_placing(ratings[placing.players], placing.places, placing.k, scale)
        ratings[placing.players] = placed[index].after
    play_between(done, n)
    in_order = [placed[index] for index in range(len(placings))]
    return Ledger(before_1, before_2, after_1, after_2, rated_at_1, rated_at_2, expected_1, in_order)
