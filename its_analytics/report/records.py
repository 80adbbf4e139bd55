"""The data of the pages that the browser puts together: rankings, events, and each player and event."""

import json
import zlib
from collections.abc import Iterable

from its_analytics.queries.pages import json_rows
from its_analytics.warehouse.reader import Reader

_SHARD_CHARACTERS = 150_000


def shards(reader: Reader, season: str | None, queries: Iterable[str]) -> list[str]:
    """JSON files that hold each key's rows of each query. A key's file is its CRC-32 modulo their number."""
    tables = {name: json_rows(reader, name, season) for name in queries}
    records = {
        key: json.dumps(key) + "".join(f",[{groups.get(key, '')}]" for _, groups in tables.values())
        for key in sorted({key for _, groups in tables.values() for key in groups})
    }
    size = sum(map(len, records.values()))
    parts: list[list[str]] = [[] for _ in range(min(len(records), size // _SHARD_CHARACTERS) or 1)]
    for key, record in records.items():
        parts[zlib.crc32(key.encode()) % len(parts)].append(f"[{record}]")
    head = json.dumps({name: columns for name, (columns, _) in tables.items()})
    return [f'{{"tables":{head},"records":[{",".join(part)}]}}' for part in parts]
