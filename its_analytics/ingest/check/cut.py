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
from its_analytics.ingest.rulings import LEAGUE
from its_analytics.names.cuts import CUT, FINAL, THIRD_PLACE

_SEMI_FINAL = 4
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
    """Finds the stage of each game that has this round name. The result is empty if the games do not fit a cut.

    A name such as "Top 8" may stand for all the rounds of the cut. Each game that a player has had halves the field.
    """
    stages = {}
    played = Counter[str]()
    for game in games:
        players = [player for player in (game.low, game.high) if player]
        stages[game] = cut // 2 ** max(played[player] for player in players)
        played.update(players)

    sizes = Counter(stages.values())
    goes_past_final = min(sizes) < min(cut, FINAL)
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


def _with_rounds_named_for_players_left(rows: pl.DataFrame) -> pl.DataFrame:
    """A knockout may call its rounds 8, 4 and 2 for the players left, or 4, 2 and 1 for the games."""
    is_power_of_two = (pl.col("round") & (pl.col("round") - 1)) == 0
    games = rows.select("event_n", "round", "id_1", "id_2", "is_bye").filter(~pl.col("is_bye"))
    games = games.filter((is_power_of_two.fill_null(False).all() & (pl.max("round") > 2)).over("event_n"))
    if games.is_empty():
        return rows
    games = games.with_columns(**PAIR)
    sizes = games.unique(["event_n", "round", *PAIR]).group_by("event_n", "round").agg(games=pl.len())
    players_left = pl.col("round") * pl.when(pl.min("round") == 1).then(2).otherwise(1)
    halves = (pl.col("games") <= players_left // 2) & (pl.col("games") > players_left // 4)
    stages = sizes.with_columns(
        stage=players_left.over("event_n"), fits=(halves.all() & (pl.len() > 1)).over("event_n")
    )
    stages = stages.filter("fits").select("event_n", "round", pl.col("stage").cast(pl.Int32))
    rows = look_up(rows, stages, "event_n", "round")
    rows = rows.with_columns(round=pl.coalesce(CUT + pl.col("stage"), "round"), cut=pl.coalesce("stage", "cut"))
    return rows.drop("stage")


def _doubt_rounds_like_a_knockout(rows: pl.DataFrame, events: pl.DataFrame, findings: Findings) -> None:
    """Rounds such as 2, 4 and 8 may be a knockout even if byes or a game for third place spoil the pattern."""
    tournaments = events.filter(pl.col("kind") != LEAGUE).select("event_n")
    rounds = rows.group_by("event_n").agg(
        pl.min("at"), rounds=pl.col("round").filter(pl.col("round") < CUT).unique().sort()
    )
    numbers, last = pl.col("rounds").list, pl.col("rounds").list.max()
    is_alike = last.is_in([4, 8, 16, 32, 64]) & numbers.contains(last // 2) & (numbers.len() < last)
    lacks_an_end = ~numbers.contains(last - 1) | ~numbers.contains(1)
    findings.each("rounds_like_knockout", rounds.join(tournaments, on="event_n").filter(is_alike, lacks_an_end))


def _without_false_third_place(rows: pl.DataFrame) -> pl.DataFrame:
    """A consolation final among players who reached no semi-final is an ordinary game."""
    in_semi_final = pl.col("cut").eq_missing(_SEMI_FINAL)
    semi_finalists = pl.col("id_1").filter(in_semi_final).append(pl.col("id_2").filter(in_semi_final))
    is_outsider = (in_semi_final.any() & ~pl.col("id_1").is_in(semi_finalists.implode())).over("event_n")
    return rows.with_columns(cut=pl.when(pl.col("cut").ne_missing(THIRD_PLACE) | ~is_outsider).then("cut"))


def number_cut(rows: pl.DataFrame, events: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Sets `cut` to each game's stage, and numbers its round. A number that an alias gave to the round stays."""
    rows = _with_rounds_named_for_players_left(rows)
    _doubt_rounds_like_a_knockout(rows, events, findings)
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
    return _without_false_third_place(rows.with_columns(round=number, cut="stage").drop("stage", "number", *PAIR))
