"""What the keeper has decided since the last build: other rules, and rulings."""

import json
from typing import Any

from its_analytics.warehouse.connection import Connection, has_table
from its_analytics.words import phrase

Decision = tuple[str | None, str, str]  # a season, a `change` and its `detail`

_RULINGS = (
    "SELECT ruling, season, event_id, {id}(player_id), {id}(other_id), round, value, reason, summary "
    "FROM {db}.rulings WHERE summary NOTNULL"
)
_NO_RULES = ("name", "source")


def _flat(toml: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in toml.items():
        flat |= _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def changed_rules(db: Connection) -> list[Decision]:
    """A key that the last build did not know, and that is empty or 0, changes nothing."""
    if not has_table(db, "old", "rules"):
        return []
    found = []
    query = "FROM old.internal.rules JOIN its.internal.rules n USING (season) ORDER BY season"
    for season, *texts in db.execute(query).fetchall():
        old, new = (_flat(json.loads(text)) for text in texts)
        keys = [
            key
            for key in sorted({*old, *new})
            if (old.get(key) or None) != (new.get(key) or None) and key not in _NO_RULES
        ]
        values = [
            phrase("change", "rule", key=key, old=json.dumps(old.get(key)), new=json.dumps(new.get(key)))
            for key in keys
        ]
        if keys:
            found.append((season, "rules", phrase("change", "rules", season=season, values=values)))
    return list(found)


def changed_rulings(db: Connection) -> list[Decision]:
    """One that is withdrawn is not quoted: it may name somebody who is anonymous by now."""
    new = db.execute(_RULINGS.format(db="its", id="")).fetchall()
    old = db.execute(_RULINGS.format(db="old", id="id_now")).fetchall() if has_table(db, "old", "rulings") else []
    before, now = {row[:-1] for row in old}, {row[:-2] for row in new}
    made = [
        (row[1], "ruling", phrase("ruling", "told", summary=row[-1], reason=row[-2]))
        for row in new
        if row[:-1] not in before
    ]
    return made + [
        (row[1], "ruling", phrase("ruling", "withdrawn", ruling=row[0])) for row in old if row[:-2] not in now
    ]
