"""Checksums of the warehouse's content. They tell whether a cached page or forecast is still right."""

import hashlib
from collections import defaultdict

from its_analytics.version import program_checksum
from its_analytics.warehouse.catalogue import TABLES, VIEWS
from its_analytics.warehouse.reader import Reader

# Hashed twice: DuckDB joins the hashes of columns too simply for their sum to notice two swapped cells for sure.
_ROWS = "count(*), sum(hash(hash(t)))"
_NOT_SHOWN = ("details", "problems", "source_files")
_SEASONLESS = {
    "factions": "SELECT NULL AS season, * FROM factions",
    "players": (
        "FROM (SELECT DISTINCT season, "
        "player_id FROM (FROM results UNION ALL BY NAME FROM standings)) JOIN players USING (player_id)"
    ),
}


def _digest(rows: object) -> str:
    return hashlib.sha256(repr([program_checksum(), rows]).encode()).hexdigest()


def season_digests(reader: Reader) -> dict[str, str]:
    """Returns a checksum of every row that a season's pages could show. A row without a season is in every one."""
    stored = [name for name in TABLES if name not in (*VIEWS, *_NOT_SHOWN)]
    tables = [*stored, "honours", "ruled", "annulled_games", "sentences", "rules"]
    sums = [
        f"SELECT season, '{name}', {_ROWS} FROM ({_SEASONLESS.get(name, f'FROM {name}')}) t GROUP BY ALL"
        for name in tables
    ]
    rows = defaultdict(list)
    for season, *figures in reader.rows(f"{' UNION ALL '.join(sums)} ORDER BY ALL").rows:
        rows[season].append(figures)
    return {season: _digest([own, rows.get(None)]) for season, own in rows.items() if season is not None}


def games_digest(reader: Reader) -> str:
    """Returns a checksum of all that the forecasts learn from."""
    return _digest([reader.rows(f"SELECT {_ROWS} FROM {name} t").rows for name in ("games", "seasons")])
