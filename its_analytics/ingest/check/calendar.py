"""Doubts about which games are one event: a stray date, two events as one, a league as tournaments, one event twice."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.check.duplicates import PAIR
from its_analytics.ingest.identify.events import Group
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import LEAGUE, Doubt

_WEEKEND = dt.timedelta(days=3)  # the longest that a tournament takes
_TELLING = 3  # equal games, or days of play, that are no accident


class _Day(NamedTuple):
    event_n: int
    date: dt.date
    at: int
    rows: int
    games: int
    first: int  # round
    last: int
    written: bool  # its rounds
    timed: bool


def _is_slip(date: dt.date, other: dt.date) -> bool:
    """Whether two dates differ in one of year, month and day, or have day and month swapped."""
    parts, others = (date.year, date.month, date.day), (other.year, other.month, other.day)
    return sum(a != b for a, b in zip(parts, others, strict=True)) == 1 or sorted(parts) == sorted(others)


class _Calendar:
    def __init__(self, games: pl.DataFrame, groups: list[Group], matcher: RulingMatcher) -> None:
        self.games = games.select("event_n", "date", "round", "id_1", "id_2").sort("event_n")
        self.event_ns = self.games["event_n"].to_list()
        self.groups, self.matcher = groups, matcher

    def _seats(self, days: list[_Day]) -> set[tuple[int, str]]:
        start, end = (find(self.event_ns, days[0].event_n) for find in (bisect_left, bisect_right))
        dates, rows = {day.date for day in days}, self.games.slice(start, end - start).rows()
        return {(number, player) for _, date, number, *ids in rows if date in dates for player in ids if player}

    def _players(self, days: list[_Day]) -> set[str]:
        return {player for _, player in self._seats(days)}

    def doubt_league(self, events: list[list[_Day]]) -> bool:
        """Whether most games of a name trickle in, or go on from an earlier day's rounds."""
        odd = [
            day
            for days in events
            if days[-1].date - days[0].date > _WEEKEND or days[0].first > 1 or max(day.last for day in days) == 1
            for day in days
            if day.games
        ]
        games, total = sum(day.games for day in odd), sum(day.games for days in events for day in days)
        if len(odd) < _TELLING or 2 * games <= total or 2 * max(day.games for day in odd) > games:
            return False
        same = self.matcher.about("same", odd[0].event_n)._replace(date=None, value=LEAGUE)
        about = {
            "name": same.event,
            "days": len(odd),
            "first": odd[0].date,
            "last": odd[-1].date,
            "events": len(events),
        }
        self.matcher.ask("league_without_kind", odd[0].at, Doubt(same, same.as_("keep"), total), **about)
        return True

    def _ask_date(self, day: _Day, meant: dt.date, likely: bool) -> None:
        same = self.matcher.about("same", day.event_n, day.date)._replace(value=str(meant))
        about = {"name": self.groups[day.event_n].name, "rows": day.rows, "date": day.date, "meant": meant}
        self.matcher.ask("stray_date", day.at, Doubt(same, same.as_("keep"), day.games, likely or None), **about)

    def doubt_split(self, events: list[list[_Day]]) -> None:
        """A small event whose games fill the gaps of a larger one of its name."""
        sizes = [sum(day.rows for day in days) for days in events]
        seats = cache(lambda n: self._seats(events[n]))
        for n, (small, size) in enumerate(zip(events, sizes, strict=True)):
            only_byes, written = not any(day.games for day in small), all(day.written for day in small)
            larger = [
                big for big, rows in zip(events, sizes, strict=True) if big is not small and (rows, small) > (size, big)
            ]
            for big in sorted(larger, key=lambda big: abs(big[0].date - small[0].date))[:40]:
                slip, few = _is_slip(small[0].date, big[0].date), 2 * size < sum(day.rows for day in big)
                lacks_start = max(small[0].first, big[0].first) > 1
                if not (only_byes or ((few or lacks_start) if written else (few and slip and size < _TELLING))):
                    continue
                own, theirs = seats(n), seats(events.index(big))
                players = {player for _, player in own}
                among = 2 * len(players & {player for _, player in theirs}) >= len(players)
                if among and (not written or own.isdisjoint(theirs)):
                    for day in small:
                        meant = next((each for each in big if each.first <= day.first <= each.last), big[0]).date
                        self._ask_date(day, meant, written and (only_byes or (slip and few)))
                    break

    def doubt_days(self, days: list[_Day]) -> None:
        """Within one event: a day with new players throughout, or a few rows away from the rest of their round."""
        for n, (before, day) in enumerate(pairwise(days), 1):
            apart = day.date - before.date > dt.timedelta(days=1) and day.games and day.first == 1
            if apart and self._players(days[:n]).isdisjoint(self._players(days[n:])):
                keep = self.matcher.about("keep", day.event_n, day.date)
                doubt = Doubt(keep, keep.as_("different"), sum(each.games for each in days[n:]))
                self.matcher.ask("two_events_as_one", day.at, doubt, name=keep.event, date=day.date, first=before.date)
                return
        for day in days if len(days) <= _TELLING else ():
            hosts = [each for each in days if each.rows > 2 * day.rows and each.first <= day.last <= each.last]
            far = [each for each in hosts if abs(each.date - day.date) > dt.timedelta(days=1)]
            if hosts and not day.timed and (day.written or (far and day.rows < _TELLING)):
                self._ask_date(day, hosts[0].date, False)


def doubt_dates(games: pl.DataFrame, events: pl.DataFrame, groups: list[Group], matcher: RulingMatcher) -> None:
    """Of the names that have several dates, and are not known to be leagues."""
    by_name = defaultdict(list)
    for n in events.filter(pl.col("kind") != LEAGUE)["event_n"]:
        by_name[groups[n].key].append(n)
    several = [ns for ns in by_name.values() if len(ns) > 1 or len(groups[ns[0]].dates) > 1]
    games = games.filter(pl.col("event_n").is_in([n for ns in several for n in ns]))
    summary = games.group_by("event_n", "date").agg(
        pl.min("at"),
        rows=pl.len(),
        games=(~pl.col("is_bye")).sum(),
        first=pl.col("round").min().fill_null(1),
        last=pl.col("round").max().fill_null(1),
        written=pl.col("round_written").all(),
        timed=pl.col("time").is_not_null().any(),
    )
    days_of, calendar = defaultdict(list), _Calendar(games, groups, matcher)
    for day in map(_Day._make, summary.sort("date", "event_n").iter_rows()):
        days_of[day.event_n].append(day)
    for ns in several:
        own = [days_of[n] for n in ns if days_of[n]]
        has_kind = any(part["kind"] for n in ns for part in (*groups[n].parts, *groups[n].listed))
        if has_kind or not calendar.doubt_league(own):
            calendar.doubt_split(own)
            for days in own:
                calendar.doubt_days(days)


def doubt_repeats(games: pl.DataFrame, groups: list[Group], matcher: RulingMatcher) -> None:
    """Two events of which most games of the smaller have the same players and OP as the other's."""
    games = games.filter("has_result", ~pl.col("is_bye"))
    low_first = pl.col("id_1") < pl.col("id_2")
    scores = (pl.when(low_first).then(f"op_{a}").otherwise(f"op_{b}").alias(f"op_{a}") for a, b in ((1, 2), (2, 1)))
    unscored_day = pl.when(pl.col("op_1").is_null()).then("date")
    key = pl.struct(*scores, unscored_day, *(each.alias(name) for name, each in PAIR.items())).hash()
    repeats = games.select("event_n", "at", "date", key=key).filter(pl.len().over("key").is_between(2, 20))
    shared = repeats.join(repeats, on="key").filter(pl.col("event_n") != pl.col("event_n_right"))
    shared = shared.group_by("event_n", "event_n_right").agg(
        pl.min("at", "at_right"), pl.n_unique("key"), same_day=(pl.col("date") == pl.col("date_right")).all()
    )
    shared = shared.filter((pl.col("key") >= _TELLING) | pl.col("same_day")).sort("at", "at_right")
    sizes = dict(games.group_by("event_n").len().iter_rows()) if shared.height else {}
    for n, other, at, there, equal, same_day in shared.iter_rows():
        if (sizes[n], there) < (sizes[other], at) and 2 * equal > sizes[n]:
            annul = matcher.about("annul", n)
            doubt = Doubt(annul, annul.as_("keep"), equal, (same_day and equal == sizes[n] >= _TELLING) or None)
            about = {"name": groups[n].name, "other": groups[other].name, "equal": equal, "games": sizes[n]}
            matcher.ask("event_twice", at, doubt, there=there, lost=sizes[n] - equal or None, **about)
