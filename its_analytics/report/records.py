"""The data of the pages that the browser puts together: rankings, events, and each player and event."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable

from its_analytics.report.season import Season, sql
from its_analytics.warehouse.catalogue import identifier

_SHARD_CHARACTERS = 150_000


def _json_rows(season: Season, name: str) -> tuple[list[str], dict[str, list[str]]]:
    """A query's columns after the first, and its rows as JSON arrays, grouped by the first."""
    query, parameters = sql(name), {"season": season.id}
    key, *columns = season.reader.rows(f"FROM ({query}) LIMIT 0", parameters).columns
    # DuckDB writes JSON many times faster than Python would, and a projection keeps the order.
    texts = f"SELECT {key}, json_array({', '.join(map(identifier, columns))}) FROM ({query})"
    groups = defaultdict(list)
    for id, text in season.reader.rows(texts, parameters).rows:
        groups[id].append(text)
    return columns, groups


def shards(season: Season, queries: Iterable[str]) -> list[str]:
    """JSON files that hold each key's rows of each query. A key's file is its CRC-32 modulo their number."""
    tables = {name: _json_rows(season, name) for name in queries}
    records = {
        key: json.dumps(key) + "".join(f",[{','.join(groups.get(key, ()))}]" for _, groups in tables.values())
        for key in sorted({key for _, groups in tables.values() for key in groups})
    }
    size = sum(map(len, records.values()))
    parts: list[list[str]] = [[] for _ in range(min(len(records), size // _SHARD_CHARACTERS) or 1)]
    for key, record in records.items():
        parts[zlib.crc32(key.encode()) % len(parts)].append(f"[{record}]")
    head = json.dumps({name: columns for name, (columns, _) in tables.items()})
    return [f'{{"tables":{head},"records":[{",".join(part)}]}}' for part in parts]
