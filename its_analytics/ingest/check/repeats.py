"""The doubt whether an event is a copy of another, under a different name or date."""

from typing import NamedTuple

import polars as pl

from its_analytics.ingest.check.duplicates import PAIR
from its_analytics.ingest.identify.events import Group
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import Doubt

_NO_ACCIDENT = 3  # So many equal games on different days are no accident.
_MOST_COPIES = 20  # A result that occurs more often is ignored, as comparing all its copies would take long.


class _Overlap(NamedTuple):
    """The games that an event has in common with another."""

    event_n: int
    other_n: int
    at: int  # the address of the first such game in the event
    other_at: int
    equal_games: int
    on_same_days: bool


def _overlaps(games: pl.DataFrame) -> list[_Overlap]:
    """Games are equal if they have the same players and OP. Games without OP must also have the same date."""
    is_in_order = pl.col("id_1") < pl.col("id_2")
    result = pl.struct(
        low=PAIR["low"],
        high=PAIR["high"],
        low_op=pl.when(is_in_order).then("op_1").otherwise("op_2"),
        high_op=pl.when(is_in_order).then("op_2").otherwise("op_1"),
        date=pl.when(pl.col("op_1").is_null()).then("date"),
    )
    results = games.select("event_n", "at", "date", result=result.hash())
    repeated = results.filter(pl.len().over("result").is_between(2, _MOST_COPIES))
    others = repeated.rename({"event_n": "other_n", "at": "other_at", "date": "other_date"})
    equal = repeated.join(others, on="result").filter(pl.col("event_n") != pl.col("other_n"))
    overlaps = equal.group_by("event_n", "other_n").agg(
        pl.min("at", "other_at"),
        equal_games=pl.n_unique("result"),
        on_same_days=(pl.col("date") == pl.col("other_date")).all(),
    )
    overlaps = overlaps.filter((pl.col("equal_games") >= _NO_ACCIDENT) | pl.col("on_same_days"))
    return [_Overlap(*row) for row in overlaps.sort("at", "other_at").iter_rows()]


def doubt_repeats(games: pl.DataFrame, groups: list[Group], matcher: RulingMatcher) -> None:
    """Asks about an event if most of its games are also in a larger event, or in an earlier one of its size."""
    games = games.filter("has_result", ~pl.col("is_bye"))
    sizes = dict(games["event_n"].value_counts().iter_rows())
    for overlap in _overlaps(games):
        size, other_size = sizes[overlap.event_n], sizes[overlap.other_n]
        is_the_copy = size < other_size or (size == other_size and overlap.at > overlap.other_at)
        if not is_the_copy or overlap.equal_games <= size / 2:
            continue
        own_games = size - overlap.equal_games
        is_likely = overlap.on_same_days and not own_games and size >= _NO_ACCIDENT
        annul = matcher.about("annul", overlap.event_n)
        matcher.ask(
            "event_twice",
            overlap.at,
            Doubt(yes=annul, no=annul.as_("keep"), games=overlap.equal_games, proposed=is_likely or None),
            name=groups[overlap.event_n].name,
            other=groups[overlap.other_n].name,
            there=overlap.other_at,
            equal=overlap.equal_games,
            games=size,
            lost=own_games or None,
        )
