"""What only the site asks: a season at a glance, and every player and event at once. The SQL is in sql/pages/."""

from its_analytics.queries.answer import query
from its_analytics.queries.players import RECORD_BY
from its_analytics.queries.selection import Selection
from its_analytics.warehouse.catalogue import identifier, literal
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Row

# These have no file of their own: each is player/record.sql, split by a column.
_SPLIT_BY = {f"player_{part}": column for part, column in RECORD_BY.items()} | {"player_total": "true"}
_STATISTICS_OF = {"faction_scenario": "faction_scenario", "parent_scenario": "parent_faction_scenario"}
_STATISTICS_OF |= {"parents": "faction_stats", "objectives": "scenario_stats"}


def _query(name: str) -> str:
    if name in _SPLIT_BY:
        return query("pages/player_record", record=query("player/record", by=_SPLIT_BY[name], whose="true"))
    return query(f"pages/{name}", event_changes=query("pages/event_changes"), honours=query("honours"))


def seasons(reader: Reader) -> list[str]:
    """Those with results: the one that commands default to, then the others from the latest."""
    ids = reader.column("SELECT season FROM seasons WHERE events > 0 ORDER BY start_date DESC, season")
    default = reader.season(None) if ids else None
    return sorted(ids, key=lambda season: season != default)


def rows(chosen: Selection, name: str) -> list[Row]:
    return chosen.reader(_STATISTICS_OF.get(name, "")).rows(_query(name), {"season": chosen.season}).dicts()


def json_rows(reader: Reader, name: str, season: str) -> tuple[list[str], dict[str, str]]:
    """A query's columns after the first; and for each value of the first, its rows as JSON arrays, in order."""
    text = _query(name).replace("$season", literal(season))  # a query with parameters has to run to tell its columns
    key, *columns = reader.columns_of(text)
    # DuckDB writes JSON many times faster than Python would.
    row = f"json_array({', '.join(map(identifier, columns))})"
    numbered = f"SELECT {key} AS key, {row} AS row, row_number() OVER () AS n FROM ({text})"
    grouped = f"SELECT key, string_agg(row, ',' ORDER BY n) FROM ({numbered}) GROUP BY key"
    return columns, dict(reader.rows(grouped).rows)
