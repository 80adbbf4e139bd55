"""The commands about events."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from its_analytics.commands.call import Answer, Call
from its_analytics.queries.events import BOOKS_ORDER, standings_order
from its_analytics.queries.lookups import Day, Lookup, as_day
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.rows import Row


class StandingsFacts(NamedTuple):
    event: Row  # of the table `events`
    earlier_ids: list[str]  # of the events with the same name
    rulings: list[Row]
    has_cut: bool
    has_forfeit: bool
    bye_tp: int | None  # None if nobody had a bye
    own_order: list[str] | None  # the totals that decide places, unless they are those of the ITS rules
    saved: Path | None = None


class AuditFacts(NamedTuple):
    subject: str  # the event's name, or the season, in words
    under_way: list[str]  # the names of the events that are not over


def events(call: Call, season: str | None) -> Answer[str]:
    """Also returns the season's id."""
    season = call.reader.season(season)
    latest_first = "FROM events WHERE season = ? ORDER BY start_date DESC, event_name, event_id"
    return Answer(call.reader.rows(latest_first, [season]), season, call.reader.waiting(season))


def standings(call: Call, event: str | None, season: str | None, out: Path | None) -> Answer[StandingsFacts]:
    """Takes the latest event of that name or, without a name, the season's latest."""
    reader = call.reader
    if not event:
        [event] = reader.column("SELECT max(event_id) FROM events WHERE season = ?", [reader.season(season)])
    latest, *earlier = Lookup(reader).events(str(event), season)
    event_id, order = latest["event_id"], standings_order(reader, latest["season"])
    rulings = f"FROM ({query('pages/event_rulings')}) WHERE event_id = $event"
    facts = StandingsFacts(
        event=latest,
        earlier_ids=[each["event_id"] for each in earlier],
        rulings=reader.rows(rulings, {"season": latest["season"], "event": event_id}).dicts(),
        has_cut=bool(reader.column("FROM games WHERE event_id = ? AND cut NOTNULL LIMIT 1", [event_id])),
        has_forfeit=bool(reader.column("FROM results WHERE event_id = ? AND is_forfeit LIMIT 1", [event_id])),
        bye_tp=reader.column("SELECT max(tp) FROM results WHERE event_id = ? AND is_bye", [event_id])[0],
        own_order=None if order == BOOKS_ORDER else order,
    )
    waiting = reader.waiting(event_id=event_id) or reader.waiting(latest["season"])
    rows = reader.rows("FROM standings WHERE event_id = ?", [event_id])
    if out:
        from its_analytics.report.standings_files import write_standings

        path, problems = write_standings(reader, latest, rows, out)
        return Answer(rows, facts._replace(saved=path), [*problems, *waiting])
    return Answer(rows, facts, waiting)


def audit(call: Call, event: str | None, season: str | None) -> Answer[AuditFacts]:
    """Takes the latest event of that name or, without a name, the whole season."""
    reader = call.reader
    if event:
        latest = Lookup(reader).events(event, season)[0]
        column, value, subject = "event_id", latest["event_id"], latest["event_name"]
    else:
        season = reader.season(season)
        column, value, subject = "season", season, f"season {season}"
    under_way = reader.column(f"SELECT event_name FROM events WHERE {column} = ? AND NOT is_final", [value])
    return Answer(reader.rows(f"FROM audit WHERE {column} = ?", [value]), AuditFacts(subject, under_way))


def pair(
    call: Call,
    /,
    event: str,
    date: Day | None,
    ask_rounds: Callable[[int, int], int | None] | None = None,
    **settings: Any,
) -> Answer[list[str]]:
    """Also returns notes for the organiser. `settings` are the other fields of `PairOptions`."""
    from its_analytics.workspace import pair as pairing

    options = pairing.PairOptions(date=as_day(date), **settings)
    if options.redraw:
        return Answer(*pairing.redraw(call.folders, event, options))
    return Answer(*pairing.pair(call.folders, event, options, ask_rounds))
