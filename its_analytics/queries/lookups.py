"""From a name as someone types it to the thing in the warehouse, or to a "did you mean"."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

from its_analytics.errors import InputError
from its_analytics.text import did_you_mean, fold, term
from its_analytics.warehouse.reader import Reader


def one_of(what: str, text: str, names: Iterable[str]) -> str:
    names = list(names)
    for name in names:
        if term(name) == term(text):
            return name
    hint = did_you_mean(text, names) or (f" There are: {', '.join(names)}." if 0 < len(names) < 12 else "")
    raise InputError(f'There is no {what} "{text}".{hint}')


def find_player(reader: Reader, text: str) -> str:
    players = reader.rows("SELECT player_id, player_name FROM players").rows
    key = fold(text)
    found = [p for p, _ in players if fold(p) == key] or [p for p, name in players if fold(name) == key]
    if len(found) > 1:
        raise InputError(f'Several players are called "{text}": {", ".join(found)}. Give the PIN.')
    if not found:
        raise InputError(f'There is no player "{text}".{did_you_mean(text, (name for _, name in players))}')
    return str(found[0])


def find_event(reader: Reader, text: str, season: str | None) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The latest event with that name or id, and the earlier ones."""
    events = reader.rows(
        "FROM events WHERE $season IS NULL OR season = $season ORDER BY start_date DESC, event_id",
        {"season": season},
    ).dicts()
    found = [event for event in events if fold(text) in (event["event_id"], fold(event["event_name"]))]
    if not found:
        where = f" in season {season}" if season else ""
        raise InputError(f'There is no event "{text}"{where}.{did_you_mean(text, {e["event_name"] for e in events})}')
    return found[0], found[1:]


def find_name(reader: Reader, kind: str, text: str, season: str) -> str:
    """A faction or a scenario, also by a shipped alias or in another language."""
    played = reader.column(f"SELECT DISTINCT {kind} FROM {kind}_stats ORDER BY 1")
    if term(text) not in map(term, played):
        from its_analytics.ingest.resolve.factions_and_scenarios import Names
        from its_analytics.rules.load import load_rules

        rules = load_rules()
        shipped = rules.seasons.get(season) or list(rules.seasons.values())[-1]
        text = getattr(Names(rules, {}), kind)(text, shipped, shipped.edition(dt.date.max)) or text
    return one_of(f"played {kind}", text, played)


def find_country(text: str) -> str:
    from its_analytics.ingest.parse import values

    try:
        return values.country(text)
    except values.BadValue as fault:
        raise InputError(f'"{text}" {fault.fault}. {fault.fix}') from None


def find_region(reader: Reader, text: str, season: str) -> str:
    return one_of(
        "region",
        text,
        reader.column("SELECT DISTINCT region FROM regions WHERE season = ? ORDER BY 1", [season]),
    )
