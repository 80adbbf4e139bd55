"""The keeper's changes to the season rules, the starting ratings and the rulings since the last build."""

import json
from typing import Any, NamedTuple

from its_analytics.database import Connection
from its_analytics.warehouse.catalogue import sql
from its_analytics.words import phrase

Decision = tuple[str | None, str, str]  # a season, a `change` and its `detail`

_RULINGS = (
    "SELECT (ruling, season, event_id, {id}(player_id), {id}(other_id), round, value), ruling, season, reason, summary "
    "FROM {db}.rulings WHERE summary NOTNULL"
)
# Once a player is anonymous, the warehouse no longer says that a `same` ruling is about them.
_STILL_SHOWN = "NOT (ruling = 'same' AND id_now(player_id) IN (SELECT player_id FROM its.players WHERE anonymous))"
_WITHOUT_EFFECT = ("name", "source", "qualification")  # keys that change no rating


class _Ruling(NamedTuple):
    effect: tuple[Any, ...]  # what it does, and to whom
    ruling: str
    season: str | None
    reason: str | None
    summary: str


def _flat(toml: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in toml.items():
        flat |= _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def changed_rules(db: Connection) -> list[Decision]:
    """The seasons whose rules have changed. A new key that is empty or 0 does not count as a change."""
    found: list[Decision] = []
    query = "FROM old.internal.rules JOIN its.internal.rules n USING (season) ORDER BY season"
    for season, *texts in db.execute(query).fetchall():
        old, new = (_flat(json.loads(text)) for text in texts)
        keys = [
            key
            for key in sorted({*old, *new})
            if (old.get(key) or None) != (new.get(key) or None) and key not in _WITHOUT_EFFECT
        ]
        values = [
            phrase("change", "rule", key=key, old=json.dumps(old.get(key)), new=json.dumps(new.get(key)))
            for key in keys
        ]
        if keys:
            found.append((season, "rules", phrase("change", "rules", season=season, values=values)))
    return found


def changed_starts(db: Connection) -> list[Decision]:
    """The seasons in which starting_ratings.csv gives a player another rating than before."""
    changed = db.execute(sql("changed_starts")).fetchall()
    return [
        (season, "starting_ratings", phrase("change", "starts", season=season, players=players))
        for season, players in changed
    ]


def changed_rulings(db: Connection) -> list[Decision]:
    """The new and the withdrawn rulings. We do not quote a withdrawn one, as it may name an anonymous player."""
    new = [_Ruling(*row) for row in db.execute(_RULINGS.format(db="its", id="")).fetchall()]
    old_rulings = _RULINGS.format(db="old", id="id_now")
    old = [_Ruling(*row) for row in db.execute(f"{old_rulings} AND {_STILL_SHOWN}").fetchall()]
    known_before = {(each.effect, each.reason) for each in old}
    in_force = {each.effect for each in new}
    made = [
        (each.season, "ruling", phrase("ruling", "told", summary=each.summary, reason=each.reason))
        for each in new
        if (each.effect, each.reason) not in known_before
    ]
    withdrawn = [
        (each.season, "ruling", phrase("ruling", "withdrawn", ruling=each.ruling))
        for each in old
        if each.effect not in in_force
    ]
    return made + withdrawn
