"""Questions about events."""

import json

from its_analytics.queries.answer import Answer, query
from its_analytics.queries.lookups import Lookup
from its_analytics.warehouse.reader import Reader

BOOKS_ORDER = ["tp", "op", "vp", "opponents_op"]


def events(reader: Reader, season: str | None = None) -> Answer:
    season = reader.season(season)
    rows = reader.rows("FROM events WHERE season = ? ORDER BY start_date DESC, event_name, event_id", [season])
    return Answer(rows, {"season": season})


def standings_order(reader: Reader, season: str) -> list[str]:
    if not reader.has_internal("rules"):  # the release before that table knew one order only
        return BOOKS_ORDER
    stored = reader.column("SELECT rules FROM internal.rules WHERE season = ?", [season])
    return list(json.loads(stored[0])["standings"]["order"])


def standings(reader: Reader, event: str | None = None, season: str | None = None) -> Answer:
    """Of the latest event of that name; without a name, of the season's latest."""
    season = reader.season(season) if season or not event else None
    event = event or reader.column("SELECT max(event_id) FROM events WHERE season = ?", [season])[0]
    latest, *earlier = Lookup(reader).events(event, season)
    rows = reader.rows("FROM standings WHERE event_id = ?", [latest["event_id"]])
    rulings = reader.rows(
        f"FROM ({query('pages/event_rulings')}) WHERE event_id = $event",
        {"season": latest["season"], "event": latest["event_id"]},
    )
    has_cut = bool(reader.column("FROM games WHERE event_id = ? AND cut NOTNULL LIMIT 1", [latest["event_id"]]))
    about = {"event": latest, "earlier": earlier, "rulings": rulings.dicts(), "has_cut": has_cut}
    return Answer(rows, about | {"order": standings_order(reader, latest["season"])})


def audit(reader: Reader, event: str | None = None, season: str | None = None) -> Answer:
    """Of the latest event of that name; without a name, of the whole season."""
    if not event:
        season = reader.season(season)
        return Answer(reader.rows("FROM audit WHERE season = ?", [season]), {"season": season})
    latest = Lookup(reader).events(event, season and reader.season(season))[0]
    return Answer(reader.rows("FROM audit WHERE event_id = ?", [latest["event_id"]]), {"event": latest})
