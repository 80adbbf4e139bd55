"""The data of the pages that the browser puts together: rankings, events, and each player and event."""

import json
import zlib
from collections.abc import Iterable

from its_analytics.queries.pages import json_rows
from its_analytics.warehouse.reader import Reader

_SHARD_CHARACTERS = 150_000


def shards(reader: Reader, season: str | None, queries: Iterable[str]) -> list[str]:
    """Gathers the queries' rows into one record for each key, such as a player, and spreads those over JSON files.

    The browser finds a record's file from the CRC-32 of its key, modulo the number of files.
    """
    columns: dict[str, list[str]] = {}
    rows_by_key: dict[str, dict[str, str]] = {}
    for query in queries:
        columns[query], rows_by_key[query] = json_rows(reader, query, season)

    records = {}
    for key in sorted({key for rows in rows_by_key.values() for key in rows}):
        records[key] = json.dumps(key) + "".join(f",[{rows.get(key, '')}]" for rows in rows_by_key.values())

    size = sum(map(len, records.values()))
    file_count = max(1, min(len(records), size // _SHARD_CHARACTERS))
    files: list[list[str]] = [[] for _ in range(file_count)]
    for key, record in records.items():
        files[zlib.crc32(key.encode()) % file_count].append(f"[{record}]")
    return [f'{{"tables":{json.dumps(columns)},"records":[{",".join(file)}]}}' for file in files]
