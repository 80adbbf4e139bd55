"""Doubts whether two events are really one, or one event is really two."""

from typing import NamedTuple

import polars as pl

from its_analytics.ingest.check.duplicates import PAIR
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import both_sides
from its_analytics.ingest.identify.events import Group
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import COPY_OF, LEAGUE, Doubt, Ruling
from its_analytics.ingest.sources import SHEET_OF, Sources

_NO_ACCIDENT = 3  # If two events share this many games, we suspect a copy even on different days.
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


def _ruling_to_drop(copy_n: int, original_n: int, matcher: RulingMatcher) -> Ruling:
    return matcher.about("same", copy_n)._replace(value=COPY_OF + matcher.name_of_event(original_n))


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
        name, other = groups[overlap.event_n].name, groups[overlap.other_n].name
        drop = _ruling_to_drop(overlap.event_n, overlap.other_n, matcher)
        if matcher.answer(drop):
            continue
        dates = {"date": groups[overlap.event_n].dates[0], "other_date": groups[overlap.other_n].dates[0]}
        fields = {"name": name, "other": other, "there": overlap.other_at, **dates}
        doubt = Doubt(yes=drop, no=drop.as_("keep"), games=overlap.equal_games, proposed=is_likely or None)
        matcher.ask(
            "event_twice", overlap.at, doubt, equal=overlap.equal_games, games=size, lost=own_games or None, **fields
        )
        if differing := other_size - overlap.equal_games:
            drop_other = _ruling_to_drop(overlap.other_n, overlap.event_n, matcher)
            doubt = Doubt(yes=drop_other, no=drop_other.as_("keep"), games=overlap.equal_games)
            matcher.ask("event_corrected", overlap.at, doubt, differing=differing, **fields)


def doubt_namesake_events(games: pl.DataFrame, events: pl.DataFrame, sources: Sources, findings: Findings) -> None:
    """Two shops may give their events one name. Each file then holds several rounds among its own players."""
    tournaments = events.filter(pl.col("kind") != LEAGUE).select("event_n", "event_name")
    games = games.select("event_n", "at", "round", "id_1", "id_2", file=sources.preference())
    games = games.filter(pl.n_unique("file").over("event_n") > 1).join(tournaments, on="event_n")
    seats = both_sides(games, "id", shared=("event_n", "event_name", "file", "at", "round")).drop_nulls("id")
    seats = seats.with_columns(is_local=pl.n_unique("file").over("event_n", "id") == 1)
    files = seats.group_by("event_n", "file").agg(
        pl.min("at", "event_name"), is_apart=pl.col("is_local").all() & (pl.n_unique("round") > 1)
    )
    files = files.sort("at").with_columns(there=pl.first("at").over("event_n"))
    later = files.filter(pl.col("is_apart").any().over("event_n"), pl.col("at") != pl.col("there"))
    findings.each("two_places_one_event", later.unique("event_n", keep="first"), name=pl.col("event_name"))


def doubt_parts_of_events(games: pl.DataFrame, events: pl.DataFrame, findings: Findings) -> None:
    """A typo in an event's name splits it. The parts share a sheet, a day and a player, in different rounds."""
    tournaments = events.filter(pl.col("kind") != LEAGUE).select("event_n", "event_name")
    games = games.filter("round_written").select("event_n", "at", "date", "round", "id_1", "id_2", sheet=SHEET_OF)
    games = games.with_columns(has_company=pl.n_unique("event_n").over("sheet", "date") > 1)
    games = games.filter(pl.col("has_company").any().over("event_n")).join(tournaments, on="event_n")
    games = games.with_columns(pl.min("at").over("event_n"), size=pl.len().over("event_n"))
    shared = ("event_n", "event_name", "sheet", "date", "round", "at", "size")
    seats = both_sides(games, "id", shared=shared).drop_nulls("id")
    seats = seats.filter(pl.len().over("date", "id") <= _MOST_COPIES)
    met = seats.join(seats, on=["date", "id"], suffix="_other")
    is_equal_but_later = (pl.col("size") == pl.col("size_other")) & (pl.col("at") > pl.col("at_other"))
    is_smaller = (pl.col("size") < pl.col("size_other")) | is_equal_but_later
    share_a_round = (pl.col("round") == pl.col("round_other")).any().over("event_n", "event_n_other")
    parts = met.filter(is_smaller, ~share_a_round, sheet=pl.col("sheet_other")).sort("at_other")
    parts = parts.group_by("at").agg(
        name=pl.first("event_name"),
        other=pl.first("event_name_other"),
        there=pl.first("at_other"),
        holds=pl.col("at").append(pl.col("at_other")).unique(maintain_order=True),
    )
    findings.each("part_of_event", parts)
