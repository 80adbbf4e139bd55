"""The queries that only the site needs, such as those for all players at once. The SQL is in sql/pages/."""

from typing import TYPE_CHECKING

from its_analytics.names.areas import area_spellings
from its_analytics.queries.players import RECORD_BY
from its_analytics.queries.selection import Selection
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.catalogue import LIST_TABLES, identifier, literal
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Row

if TYPE_CHECKING:
    import polars as pl

# These have no file of their own: each is player/record.sql, split by a column.
_SPLIT_BY = {f"player_{part}": column for part, column in RECORD_BY.items()} | {"player_total": "true"}
_STATISTICS_OF = {"faction_scenario": "faction_scenario", "parent_scenario": "parent_faction_scenario"}
_STATISTICS_OF |= {"parents": "faction_stats", "objectives": "scenario_stats"}
# Rounding here would have a page round twice. So a number keeps five decimals, and a 5 after them if it has more.
_SHORTENED = "(floor({0} * 1e5) + ceil({0} * 1e5)) / 2e5"


def _query(name: str) -> str:
    if name in _SPLIT_BY:
        return query("pages/player_record", record=query("player/record", by=_SPLIT_BY[name], whose="true"))
    return query(
        f"pages/{name}",
        event_changes=query("pages/event_changes"),
        event_held=query("pages/event_held"),
        honours=query("honours"),
        entrants=query("pages/entrants"),
        rankings=query("pages/rankings"),
    )


def seasons(reader: Reader) -> list[str]:
    """Returns the seasons with results or pairings: first the commands' default, then the others from the latest."""
    uncounted = "SELECT season FROM pairings UNION SELECT season FROM held"
    listed = f"SELECT season, events FROM seasons WHERE events > 0 OR season IN ({uncounted})"
    events = dict(reader.rows(f"{listed} ORDER BY start_date DESC, season").rows)
    default = reader.season(None) if any(events.values()) else None
    return sorted(events, key=lambda season: season != default)


def settings(reader: Reader) -> Row:
    """The site's `title` and `language`."""
    return reader.rows("FROM site").dicts()[0]


def under_way(reader: Reader) -> list[Row]:
    return reader.rows(_query("under_way")).dicts()


def rows(chosen: Selection, name: str) -> list[Row]:
    return chosen.reader(_STATISTICS_OF.get(name, "")).rows(_query(name), {"season": chosen.season}).dicts()


def spellings_of_areas(chosen: Selection) -> dict[str, list[str]]:
    return {row["area"]: area_spellings(row["area"]) for row in rows(chosen, "areas")}


def download(reader: Reader, table: str, season: str) -> "pl.DataFrame":
    """Returns a season's rows of a table, without the names of raw files, and without lists that are private."""
    source = identifier(table)
    if table == "honours":  # of a closed season, the pages show those of the closing
        source = f"({query('honours')})"
    elif table == "rankings":
        source = f"({_query('rankings_download')})"
    shown = "list_id IN (SELECT list_id FROM lists WHERE is_public)" if table in LIST_TABLES else "true"
    columns = "COLUMNS(lambda name: name NOT LIKE 'source_%')"
    return reader.frame(f"SELECT {columns} FROM {source} WHERE season = $season AND {shown}", {"season": season})


def json_rows(reader: Reader, name: str, season: str | None) -> tuple[list[str], dict[str, str]]:
    """Groups a query's rows by their first column. Returns the other columns' names, and each group as JSON."""
    text = _query(name).replace("$season", literal(season))  # a query with parameters has to run to tell its columns
    (key, _), *columns = reader.types_of(text).items()
    # DuckDB writes JSON many times faster than Python would.
    cells = [(_SHORTENED if kind == "DOUBLE" else "{0}").format(identifier(name)) for name, kind in columns]
    numbered = f"SELECT {key} AS key, json_array({', '.join(cells)}) AS row, row_number() OVER () AS n FROM ({text})"
    grouped = f"SELECT key, string_agg(row, ',' ORDER BY n) FROM ({numbered}) GROUP BY key"
    return [name for name, _ in columns], dict(reader.rows(grouped).rows)
