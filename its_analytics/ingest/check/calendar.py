"""Doubts about which games are one event: a stray date, two events that count as one, a league without its kind."""

import datetime as dt
from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.identify.events import Group
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import LEAGUE, Doubt

_ONE_DAY = dt.timedelta(days=1)
_LONGEST_TOURNAMENT = dt.timedelta(days=3)
_MOST_TOURNAMENT_DAYS = 3
_FEWEST_LEAGUE_DAYS = 3
_MOST_STRAY_ROWS = 2  # Without written rounds, more rows than this are taken for a day of their own.
_MOST_NEIGHBOURS = 40  # A small event is compared with only so many others, as a club may use one name for years.


class _Day(NamedTuple):
    """The games of one event on one date."""

    event_n: int
    date: dt.date
    at: int  # the address of its first row
    rows: int
    games: int  # the rows that are not byes
    first_round: int
    last_round: int
    has_written_rounds: bool
    has_times: bool
    rounds: list[int | None]  # of each row
    first_players: list[str]
    second_players: list[str | None]

    def has_round(self, number: int) -> bool:
        return self.first_round <= number <= self.last_round


class _Seat(NamedTuple):
    round: int | None
    player: str


def _seats_on(days: list[_Day]) -> set[_Seat]:
    pairings = (each for day in days for each in zip(day.rounds, day.first_players, day.second_players, strict=True))
    return {_Seat(number, player) for number, *players in pairings for player in players if player}


def _players_on(days: list[_Day]) -> set[str]:
    return {player for day in days for player in (*day.first_players, *day.second_players) if player}


class _Event:
    def __init__(self, name: str, days: list[_Day]) -> None:
        self.name = name
        self.days = days
        self.n = days[0].event_n
        self.start = days[0].date
        self.first_round = days[0].first_round
        self.rows = sum(day.rows for day in days)
        self.games = sum(day.games for day in days)
        self.has_written_rounds = all(day.has_written_rounds for day in days)

    @cached_property
    def players(self) -> set[str]:
        return _players_on(self.days)

    @cached_property
    def seats(self) -> set[_Seat]:
        return _seats_on(self.days)

    def is_larger_than(self, other: "_Event") -> bool:
        """Of two events of one size, the one that was found first counts as the larger."""
        if self.rows == other.rows:
            return self.n < other.n
        return self.rows > other.rows

    def day_of_round(self, number: int) -> _Day:
        """Returns the event's first day if it has no such round."""
        return next((day for day in self.days if day.has_round(number)), self.days[0])


def _is_unlike_a_tournament(event: _Event) -> bool:
    lasts_long = event.days[-1].date - event.start > _LONGEST_TOURNAMENT
    starts_midway = event.first_round > 1
    has_one_round = all(day.last_round == 1 for day in event.days)
    return lasts_long or starts_midway or has_one_round


def _league_days(events: list[_Event]) -> list[_Day]:
    """Returns the days that make the events of one name look like a league, or none if they do not."""
    days = [day for event in events if _is_unlike_a_tournament(event) for day in event.days if day.games]
    if len(days) < _FEWEST_LEAGUE_DAYS:
        return []
    games = sum(day.games for day in days)
    hold_most_games = games > sum(event.games for event in events) / 2
    are_spread_out = all(day.games <= games / 2 for day in days)
    return days if hold_most_games and are_spread_out else []


def _ask_if_league(events: list[_Event], days: list[_Day], matcher: RulingMatcher) -> None:
    first, last = days[0], days[-1]
    same = matcher.about("same", first.event_n)._replace(date=None, value=LEAGUE)
    doubt = Doubt(yes=same, no=same.as_("keep"), games=sum(event.games for event in events))
    matcher.ask(
        "league_without_kind",
        first.at,
        doubt,
        name=same.event,
        days=len(days),
        first=first.date,
        last=last.date,
        events=len(events),
        holds=[event.days[0].at for event in events],
    )


def _ask_if_misdated(event: _Event, day: _Day, meant_day: _Day, matcher: RulingMatcher, *, is_likely: bool) -> None:
    meant = meant_day.date
    same = matcher.about("same", event.n, day.date)._replace(value=str(meant))
    doubt = Doubt(yes=same, no=same.as_("keep"), games=day.games, proposed=is_likely or None)
    matcher.ask(
        "stray_date",
        day.at,
        doubt,
        name=event.name,
        rows=day.rows,
        date=day.date,
        meant=meant,
        holds=[day.at, meant_day.at],
    )


def _is_one_slip_apart(date: dt.date, other: dt.date) -> bool:
    """Two dates are one slip apart if only the year, the month or the day differs, or day and month are swapped."""
    differences = [date.year != other.year, date.month != other.month, date.day != other.day]
    is_swapped = date.year == other.year and date.month == other.day and date.day == other.month
    return differences.count(True) <= 1 or is_swapped


def _is_mistyped_part(small: _Event, large: _Event) -> bool:
    return small.rows < large.rows / 2 and _is_one_slip_apart(small.start, large.start)


def _may_be_part_of(small: _Event, large: _Event) -> bool:
    """Whether the sizes, dates and rounds allow that the small event is a part of the large one."""
    if not small.games:
        return True  # Byes alone are no event.
    if small.has_written_rounds:
        one_starts_midway = small.first_round > 1 or large.first_round > 1
        return one_starts_midway or small.rows < large.rows / 2
    return small.rows <= _MOST_STRAY_ROWS and _is_mistyped_part(small, large)


def _fills_gaps_of(small: _Event, large: _Event) -> bool:
    """At least half of the small event's players must be in the large one, and none twice in a written round."""
    if len(small.players & large.players) < len(small.players) / 2:
        return False
    return not small.has_written_rounds or small.seats.isdisjoint(large.seats)


def _doubt_stray_event(small: _Event, events: list[_Event], matcher: RulingMatcher) -> None:
    """Asks whether a small event is a misdated part of a larger one of its name."""
    larger = [event for event in events if event.is_larger_than(small)]
    larger.sort(key=lambda event: abs(event.start - small.start))
    for large in larger[:_MOST_NEIGHBOURS]:
        if _may_be_part_of(small, large) and _fills_gaps_of(small, large):
            is_likely = small.has_written_rounds and (not small.games or _is_mistyped_part(small, large))
            for day in small.days:
                _ask_if_misdated(small, day, large.day_of_round(day.first_round), matcher, is_likely=is_likely)
            return


def _doubt_second_event(event: _Event, matcher: RulingMatcher) -> bool:
    """Asks whether a day that starts again with all new players is another event. Returns whether there is one."""
    for index, (before, day) in enumerate(pairwise(event.days), start=1):
        starts_again = day.date - before.date > _ONE_DAY and day.games > 0 and day.first_round == 1
        if not starts_again:
            continue
        earlier, later = event.days[:index], event.days[index:]
        if _players_on(earlier).isdisjoint(_players_on(later)):
            keep = matcher.about("keep", event.n, day.date)
            doubt = Doubt(
                yes=keep._replace(value="one event"), no=keep.as_("different"), games=sum(each.games for each in later)
            )
            matcher.ask("two_events_as_one", day.at, doubt, name=keep.event, date=day.date, first=before.date)
            return True
    return False


def _doubt_stray_days(event: _Event, matcher: RulingMatcher) -> None:
    """Asks about a few rows that are dated apart from the rest of their round."""
    if len(event.days) > _MOST_TOURNAMENT_DAYS:
        return
    for day in event.days:
        main_days = [other for other in event.days if other.rows > 2 * day.rows and other.has_round(day.last_round)]
        if not main_days or day.has_times:
            continue
        is_far_off = any(abs(other.date - day.date) > _ONE_DAY for other in main_days)
        if day.has_written_rounds or (is_far_off and day.rows <= _MOST_STRAY_ROWS):
            _ask_if_misdated(event, day, main_days[0], matcher, is_likely=False)


def _days_by_event(games: pl.DataFrame) -> dict[int, list[_Day]]:
    summaries = games.group_by("event_n", "date").agg(
        pl.min("at"),
        rows=pl.len(),
        games=(~pl.col("is_bye")).sum(),
        first_round=pl.col("round").min().fill_null(1),
        last_round=pl.col("round").max().fill_null(1),
        has_written_rounds=pl.col("round_written").all(),
        has_times=pl.col("time").is_not_null().any(),
        rounds="round",
        first_players="id_1",
        second_players="id_2",
    )
    days = defaultdict(list)
    for day in map(_Day._make, summaries.sort("date").select(_Day._fields).iter_rows()):
        days[day.event_n].append(day)
    return days


def doubt_dates(games: pl.DataFrame, events: pl.DataFrame, groups: list[Group], matcher: RulingMatcher) -> None:
    """Looks into each event name that has several dates, unless it is known to be a league's."""
    by_name = defaultdict(list)
    for n in events.filter(pl.col("kind") != LEAGUE)["event_n"]:
        by_name[groups[n].key].append(n)
    namesakes = [numbers for numbers in by_name.values() if sum(len(groups[n].dates) for n in numbers) > 1]
    days = _days_by_event(games.filter(pl.col("event_n").is_in([n for numbers in namesakes for n in numbers])))

    for numbers in namesakes:
        of_one_name = [_Event(groups[n].name, days[n]) for n in numbers if n in days]
        states_kind = any(each.facts["kind"] for n in numbers for each in groups[n].statements)
        if not states_kind and (league_days := _league_days(of_one_name)):
            _ask_if_league(of_one_name, league_days, matcher)
            continue
        for event in of_one_name:
            _doubt_stray_event(event, of_one_name, matcher)
        for event in of_one_name:
            if not _doubt_second_event(event, matcher):
                _doubt_stray_days(event, matcher)
