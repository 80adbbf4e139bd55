"""Turns the filters that a user types into seasons, and into an SQL condition on games."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from its_analytics.errors import InputError, WrongCall
from its_analytics.queries.lookups import Day, Lookup, as_day, one_of
from its_analytics.warehouse.catalogue import literal
from its_analytics.warehouse.reader import Reader

Seasons = str | int | Sequence[str | int] | None
ALL = "all"
KINDS, TIERS = ("tournament", "league", "mini", "one_shot"), ("low", "mid", "top")


class FiltersButScenario(TypedDict, total=False):
    kind: str | None
    tier: str | None
    extra: str | None
    region: str | None  # where the event was held
    country: str | None  # likewise
    points: int | None
    edition: str | None
    since: Day | None
    until: Day | None
    min_rating: float | None  # of both players, before the game
    max_rating: float | None
    where: str | Sequence[str] | Mapping[str, object] | None  # kept columns, as NAME=VALUE


class Filters(FiltersButScenario, total=False):
    scenario: str | None


_OF_EVENT = {name: f"{name} = {{}}" for name in ("kind", "region", "country", "points", "edition", "is_final")}
_OF_EVENT["extra"] = "list_contains(string_split(extras, '|'), {})"
_RATED = "game_id IN (SELECT game_id FROM rating_changes GROUP BY game_id HAVING {})"
_OF_GAME = {
    "tier": "tier = {}",
    "scenario": "scenario = {}",
    "since": "date >= {}",
    "until": "date <= {}",
    "min_rating": _RATED.format("min(rating_before) >= {}"),
    "max_rating": _RATED.format("max(rating_before) <= {}"),
}


def _event_values(reader: Reader, column: str) -> list[str]:
    values = reader.column(f"SELECT DISTINCT {column} FROM events WHERE {column} NOTNULL ORDER BY 1")
    return list(map(str, values))


def _kept_column(reader: Reader, text: str) -> str:
    if not (names := reader.column("SELECT DISTINCT name FROM details ORDER BY 1")):
        raise InputError(
            f'There is no kept column "{text}". `keep` in data/raw/settings.toml names the columns to keep.'
        )
    return one_of("kept column", text, names)


def _cells(reader: Reader, where: str | Sequence[str] | Mapping[str, object]) -> dict[str, str]:
    if isinstance(where, str):
        where = [where]
    if isinstance(where, Mapping):
        pairs = [(name, str(value)) for name, value in where.items()]
    else:
        pairs = [(name, value) for name, _, value in (each.partition("=") for each in where)]
    cells = {}
    for text, value in pairs:
        name = _kept_column(reader, text)
        if not value or name in cells:
            raise WrongCall(f'--where takes one value for a column, as in --where "{name}=VALUE".')
        values = reader.column("SELECT DISTINCT value FROM details WHERE name = ? ORDER BY 1", [name])
        cells[name] = value if value in values else one_of(f"{name} with the value", value, values)
    return cells


def _rating(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        raise WrongCall(f'A rating is a number, not "{value}".') from None


def understood(reader: Reader, filters: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the filters that are set, each with its value as the warehouse spells it."""
    lookup = Lookup(reader)
    readers: dict[str, Any] = {
        "kind": lambda text: one_of("kind", text, KINDS),
        "tier": lambda text: one_of("tier", text, TIERS),
        "scenario": lambda text: lookup.played("scenario", text, reader.season(None)),
        "extra": lookup.extra,
        "region": lambda text: one_of("region", text, reader.column("SELECT DISTINCT region FROM regions ORDER BY 1")),
        "country": lookup.country,
        "points": lambda text: one_of("event with the points", text, _event_values(reader, "points")),
        "edition": lambda text: one_of("event of the edition", text, _event_values(reader, "edition")),
        "since": as_day,
        "until": as_day,
        "min_rating": _rating,
        "max_rating": _rating,
        "where": lambda where: _cells(reader, where),
    }
    if unknown := sorted(set(filters).difference(readers)):
        raise WrongCall(f"There is no filter `{unknown[0]}`. The filters are {', '.join(readers)}.")
    for name, value in filters.items():
        if name != "where" and isinstance(value, list | tuple | set):
            raise WrongCall(f"The filter `{name}` takes one value.")
    given = [name for name in readers if filters.get(name) not in (None, "", (), [], {})]
    found = {name: readers[name](filters[name]) for name in given}
    for low, high in (("since", "until"), ("min_rating", "max_rating")):
        if low in found and high in found and found[low] > found[high]:
            options = [f"--{name.replace('_', '-')} {found[name]}" for name in (low, high)]
            raise WrongCall(f"{options[0]} and {options[1]} are in the wrong order.")
    return found


def plain(text: str) -> str:
    """Returns SQL for a kept cell without its case and accents."""
    return f"lower(strip_accents({text}))"


def in_seasons(seasons: Sequence[str]) -> str:
    return f"season IN ({', '.join(map(literal, seasons))})"


def event_condition(filters: Mapping[str, Any]) -> str:
    """Returns a condition on a row with an `event_id`."""
    tests = [test.format(literal(filters[name])) for name, test in _OF_EVENT.items() if name in filters]
    return f"event_id IN (SELECT event_id FROM events WHERE {' AND '.join(tests)})" if tests else "true"


def game_condition(filters: Mapping[str, Any]) -> str:
    """Returns a condition on a row of `games` or `results`. A kept cell may be the game's, or either player's."""
    tests = [test.format(literal(filters[name])) for name, test in _OF_GAME.items() if name in filters]
    tests += [
        f"game_id IN (SELECT game_id FROM details WHERE name = {literal(name)} "
        f"AND {plain('value')} = {plain(literal(value))})"
        for name, value in filters.get("where", {}).items()
    ]
    return " AND ".join([event_condition(filters), *tests])


def final_table_condition(filters: Mapping[str, Any]) -> str:
    """Returns a condition on the `event_id` of an event without games, which goes by its tier and first day."""
    if filters.keys() & {"min_rating", "max_rating", "where", "scenario"}:
        return "false"
    return (
        f"event_id IN (SELECT event_id FROM (SELECT *, start_date AS date FROM events) WHERE {game_condition(filters)})"
    )


def chosen_seasons(reader: Reader, season: Seasons, filters: Mapping[str, Any]) -> list[str]:
    """Returns the seasons, the earliest first. If none is named, we go by the filters, or take the latest."""
    played = reader.column("SELECT season FROM seasons WHERE events > 0 ORDER BY start_date, season")
    if isinstance(season, str | int):
        season = [season]
    named = [str(each) for each in season or () if each != ""]
    if named and ALL not in played and ALL in map(str.lower, named):
        return played or [reader.season(None)]
    if named:
        parts = [part for text in named for part in ([text] if text in played else re.split("[,+]", text))]
        return sorted({reader.season(part.strip()) for part in parts}, key=played.index)
    if timed := {name: filters[name] for name in ("since", "until", "edition") if name in filters}:
        holding = reader.column(f"SELECT DISTINCT season FROM results WHERE {game_condition(timed)}")
        holding.sort(key=played.index)
        if holding:
            return holding[-1:] if list(timed) == ["until"] else holding
    return [reader.season(None)]


def in_words(reader: Reader, seasons: Sequence[str], filters: Mapping[str, Any]) -> str:
    """Describes a selection, for a title."""
    words = [f"{'seasons' if len(seasons) > 1 else 'season'} {' + '.join(seasons)}"]
    for name, value in filters.items():
        if name == "where":
            own = reader.column("SELECT DISTINCT name FROM details WHERE player_id NOTNULL")
            words += [
                f"{column}{' of either player' if column in own else ''} = {cell}" for column, cell in value.items()
            ]
        else:
            words.append(f"{name.replace('_', ' ')} {value:g}" if isinstance(value, float) else f"{name} {value}")
    return ", ".join(words)
