"""The totals that decide the places in an event."""

import json

from its_analytics.warehouse.reader import Reader

BOOKS_ORDER = ["tp", "op", "vp", "opponents_op"]


def standings_order(reader: Reader, season: str) -> list[str]:
    [rules] = reader.column("SELECT rules FROM internal.rules WHERE season = ?", [season])
    return list(json.loads(rules)["standings"]["order"])
