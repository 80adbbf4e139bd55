"""The rounds of a cut, such as a semi-final, get numbers that follow the event's other rounds.

A stage of a cut is known by the number of players who are left in it, or is THIRD_PLACE.
"""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.check.duplicates import PAIR
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import look_up
from its_analytics.names.cuts import CUT, FINAL, THIRD_PLACE

_KEY = ("event_n", "cut", *PAIR)


class _Game(NamedTuple):
    event_n: int
    cut: int  # the stage that its round is named for
    low: str
    high: str | None
    at: int


def _most_games(stage: int) -> int:
    return 1 if stage == THIRD_PLACE else math.ceil(stage / 2)


def _stages(cut: int, games: list[_Game]) -> dict[_Game, int]:
    """Finds the stage of each game under one name, or of none if the games do not fit a cut.

    A name such as "Top 8" may stand for all the rounds of the cut. Each game that a player has had halves the field.
    """
    stages = {}
    played = Counter[str]()
    for game in games:
        players = [player for player in (game.low, game.high) if player]
        stages[game] = cut // 2 ** max(played[player] for player in players)
        played.update(players)

    sizes = Counter(stages.values())
    goes_past_final = min(sizes) < FINAL
    # Two last games are too many as well, since nothing tells the final from the game for third place.
    has_too_many = any(size > _most_games(stage) for stage, size in sizes.items())
    return {} if goes_past_final or has_too_many else stages


def _round_numbers(stages: set[int], last_round: int | None) -> dict[int, int]:
    """Numbers an event's stages. The game for third place is in the same round as the final."""
    if not last_round:
        return {}
    if THIRD_PLACE in stages:
        stages = stages - {THIRD_PLACE} | {FINAL}
    numbers = {stage: number for number, stage in enumerate(sorted(stages, reverse=True), start=last_round + 1)}
    if FINAL in numbers:
        numbers[THIRD_PLACE] = numbers[FINAL]
    return numbers


def number_cut(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Sets `cut` to each game's stage, and numbers its round. A number that an alias gave to the round stays."""
    if rows["cut"].null_count() == rows.height:
        return rows
    rows = rows.with_columns(**PAIR)
    games = rows.drop_nulls("cut").group_by(_KEY, maintain_order=True).agg(pl.first("at"))
    games_by_name = defaultdict(list)
    for game in map(_Game._make, games.iter_rows()):
        games_by_name[game.event_n, game.cut].append(game)

    stages_by_event: dict[int, dict[_Game, int]] = defaultdict(dict)
    for (event_n, cut), named in games_by_name.items():
        if stages := _stages(cut, named):
            stages_by_event[event_n] |= stages
        else:
            findings.add("not_a_cut", named[0].at, games=len(named))

    last_rounds = dict(rows.filter(pl.col("round") < CUT).group_by("event_n").agg(pl.max("round")).iter_rows())
    numbered = []
    for event_n, stages in stages_by_event.items():
        numbers = _round_numbers(set(stages.values()), last_rounds.get(event_n))
        for game, stage in stages.items():
            numbered.append((event_n, game.cut, game.low, game.high, stage, numbers.get(stage)))
    schema = {name: rows.schema[name] for name in _KEY} | {"stage": pl.Int32(), "number": pl.Int32()}
    rows = look_up(rows, pl.DataFrame(numbered, schema=schema, orient="row"), *_KEY)
    number = pl.when(pl.col("round") > CUT).then("number").otherwise("round")
    return rows.with_columns(round=number, cut="stage").drop("stage", "number", *PAIR)
