"""Who qualifies: each season's seats, filled in the order of its rules."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import duckdb
import polars as pl
from msgspec.structs import replace

from its_analytics.database import Connection
from its_analytics.errors import InputError
from its_analytics.names.countries import find_country
from its_analytics.names.events import find_events
from its_analytics.rules.load import Rules
from its_analytics.rules.season import Qualification, Season
from its_analytics.text import term
from its_analytics.warehouse.catalogue import identifier, sql
from its_analytics.warehouse.rows import Row
from its_analytics.words.seats import reason

_SCHEMA = {
    **dict.fromkeys(("season", "player_id", "player_name", "reason", "source", "source_name", "part"), pl.String),
    **dict.fromkeys(("seat", "place"), pl.Int64),
    **dict.fromkeys(("passed_down", "is_tied", "is_final"), pl.Boolean),
    "next_in_line": pl.String,
}


class _List(NamedTuple):
    source: str
    name: str
    players: list[Row]  # in order
    is_final: bool


def _rows(db: Connection, query: str, **parameters: str) -> list[Row]:
    result = db.execute(query, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def _candidates(db: Connection, select: str, **parameters: str) -> list[Row]:
    return _rows(db, sql("seats/candidates", list=select), **parameters)


def _event_list(db: Connection, season: Season, name: str) -> _List:
    events = find_events(name, _rows(db, "FROM events WHERE season = $season", season=season.id))
    if len(events) > 1:
        ids = " or ".join(event["event_id"] for event in events)
        raise InputError(f'In the qualification of season {season.id}, "{name}" could be several events. Write {ids}.')
    if not events:
        return _List("event", name, [], False)
    players = _candidates(db, sql("seats/event"), season=season.id, name=events[0]["event_id"])
    return _List("event", events[0]["event_name"], players, events[0]["is_final"])


def _ranking_name(season: Season, text: str) -> str:
    names = {term(name): name for name in ("world", *season.regions, season.other_region)}
    if name := names.get(term(text)) or find_country(text):
        return name
    raise InputError(
        f'In the qualification of season {season.id}, there is no ranking "{text}". '
        f"Write a country, or one of: {', '.join(names.values())}."
    )


def _table_list(db: Connection, season: Season, name: str) -> list[Row]:
    """The players in a table from data/sql, or none if it is missing. A `season` column filters its rows."""
    query = "SELECT lower(column_name) AS name FROM duckdb_columns() WHERE database_name = current_database()"
    columns = {row["name"] for row in _rows(db, f"{query} AND lower(table_name) = lower($name)", name=name)}
    if not {"player_id", "rank"} <= columns:
        return []
    of_season = "WHERE season::VARCHAR = $season" if "season" in columns else ""
    select = f"SELECT player_id, try_cast(rank AS BIGINT) AS place FROM {identifier(name)} {of_season}"
    try:
        return _candidates(db, select, season=season.id)
    except duckdb.Error:
        return []


def _list_of(db: Connection, season: Season, rule: Qualification, is_closed: bool) -> _List:
    if rule.event:
        return _event_list(db, season, rule.event)
    if rule.table:
        return _List("table", rule.table, _table_list(db, season, rule.table), is_closed)
    name = _ranking_name(season, rule.ranking or "")
    return _List("ranking", name, _candidates(db, sql("seats/ranking"), season=season.id, name=name), is_closed)


def _fill(players: list[Row], rule: Qualification, holders: set[str]) -> Iterator[Row]:
    """Fills one list's seats, numbered from 0. Players who get a seat without a tie are added to `holders`."""

    def may_have_one(player: Row) -> bool:
        return not player["is_out"] and player["player_id"] not in holders and player["events"] >= rule.min_events

    skipped = [player["place"] for player in players if not may_have_one(player)]
    levels = [list(level) for _, level in groupby(filter(may_have_one, players), itemgetter("place"))]
    seats: list[Row] = []
    while levels and len(seats) < rule.places:
        level, first = levels.pop(0), len(seats)
        is_tied = first + len(level) > rule.places
        for n, player in enumerate(level):
            passed_down = any(place < player["place"] for place in skipped)
            seats.append(
                player | {"seat": first if is_tied else first + n, "is_tied": is_tied, "passed_down": passed_down}
            )
    holders.update(seat["player_id"] for seat in seats if not seat["is_tied"])
    seats += [{"seat": n, "is_tied": False, "passed_down": False} for n in range(len(seats), rule.places)]
    next_in_line = ", ".join(player["player_name"] for player in levels[0]) if levels else None
    return (seat | {"next_in_line": next_in_line} for seat in seats)


def _joined(rules: Iterable[Qualification]) -> Iterator[Qualification]:
    """Merges consecutive equal rules, so that two level players can take their two seats without a tie."""
    for rule, alike in groupby(rules, lambda each: replace(each, places=1)):
        yield replace(rule, places=sum(each.places for each in alike))


def _seats(db: Connection, season: Season) -> Iterator[Row]:
    """Fills a season's seats. A seat is final only if all earlier ones are, as they decide who is left."""
    holders, first, is_final = set[str](), 1, True
    is_closed = bool(_rows(db, "FROM closed_honours WHERE season = $season AND NOT differs LIMIT 1", season=season.id))
    for rule in _joined(season.qualification):
        source = _list_of(db, season, rule, is_closed)
        # A player's number of events, and their region, can change until the season is closed.
        is_settled = is_closed or not (rule.min_events or rule.per)
        is_final = is_final and source.is_final and is_settled
        parts = sorted({player[rule.per] for player in source.players if player[rule.per]}) if rule.per else []
        for part in parts or [None]:
            players = [player for player in source.players if not rule.per or (part and player[rule.per] == part)]
            for seat in _fill(players, rule, holders):
                is_final = is_final and not seat["is_tied"]
                row = dict.fromkeys(_SCHEMA) | seat | {"season": season.id, "seat": first + seat["seat"], "part": part}
                row |= {"source": source.source, "source_name": source.name, "is_final": is_final}
                yield {name: row[name] for name in _SCHEMA} | {"reason": reason(row)}
            first += rule.places


def allot_seats(db: Connection, rules: Rules) -> pl.DataFrame:
    rows = [seat for season in rules.seasons.values() if season.qualification for seat in _seats(db, season)]
    return pl.DataFrame(rows, schema=_SCHEMA)
