"""The schema `internal`: what our own commands need beside the public tables."""

from collections import defaultdict

import msgspec

from its_analytics.database import Connection
from its_analytics.ingest.ingested import Ingested
from its_analytics.text import is_email_address
from its_analytics.warehouse.catalogue import FORMAT_VERSION, literal, sql
from its_analytics.warehouse.connection import register
from its_analytics.warehouse.create import create_table
from its_analytics.warehouse.decisions import changed_rules, changed_rulings, changed_starts
from its_analytics.warehouse.publish import OldWarehouse
from its_analytics.warehouse.stage_rules import frame
from its_analytics.words import phrase

_ANY_ANONYMOUS = "SELECT 1 FROM players WHERE anonymous UNION SELECT 1 FROM old.players WHERE anonymous"


def _scrub_removed_events(db: Connection, data: Ingested) -> None:
    """Hides anonymous players in the names of removed events. Only the old warehouse may still know their names."""
    query = "SELECT player_name, player_id FROM old.players WHERE player_id IN (SELECT unnest(?))"
    scrub = data.scrub.knowing(db.execute(query, [list(data.hidden)]).fetchall())
    for (name,) in db.execute("SELECT DISTINCT name FROM changed_events WHERE change = 'removed'").fetchall():
        db.execute("UPDATE changed_events SET name = ? WHERE name = ? AND change = 'removed'", [scrub(name), name])


def _create_id_now(db: Connection, has_old: bool) -> None:
    """Creates the macro that maps an old player id to the current one. It is temporary, as it holds real ids."""
    ids = {}
    if has_old and db.execute(_ANY_ANONYMOUS).fetchall():
        ids = dict(db.execute(sql("renumbered")).fetchall())
        ids = {new: f"left-{new}" for new in ids.values()} | ids  # a player who lost their id to another has left
    cases = " ".join(f"WHEN {literal(old)} THEN {literal(new)}" for old, new in ids.items() if old != new)
    db.execute(f"CREATE TEMP MACRO id_now(id) AS {f'CASE id {cases} ELSE id END' if cases else 'id'}")


def _create_changes(db: Connection, data: Ingested, last: OldWarehouse) -> None:
    """Creates the table of changes. A first build has nothing to compare with, so its table is empty."""
    has_old = last.comparable
    old, limit = ("old", "") if has_old else ("its", "LIMIT 0")
    _create_id_now(db, has_old)
    decisions = []
    if has_old and not last.is_older:
        decisions = [*changed_rules(db), *changed_starts(db), *changed_rulings(db)]
    register(db, {"decisions": frame(decisions, season=str, change=str, detail=str)})
    db.execute("CREATE TEMP TABLE new_rules AS SELECT season FROM stage_decisions WHERE change = 'rules'")
    before, now = sql("event_digests", db=old, id="id_now"), sql("event_digests", db="its", id="")
    events = sql("changed_events", old_events=before, new_events=now)
    db.execute(f"CREATE TEMP TABLE changed_events AS FROM ({events}) {limit}")
    if has_old and data.hidden:
        _scrub_removed_events(db, data)
    details = defaultdict(list)
    if has_old:
        for (game,) in db.execute(f"SELECT game FROM ({sql('rescored_games', old=old)}) game").fetchall():
            details[game["event_id"]].append(phrase("change", "rescored", **game))
    rescored = [(event, phrase("list", "semicolon").join(games)) for event, games in details.items()]
    register(db, {"rescored": frame(rescored, event_id=str, detail=str)})
    create_table(db, "internal.changes", f"FROM ({sql('changes', old=old)}) {limit}")


def _other_names(data: Ingested) -> list[tuple[str, str]]:
    others = data.directory.other_names(dict(data.players.select("id", "name").iter_rows()))
    return [
        (name, player)
        for name, ids in others.items()
        if data.hidden.keys().isdisjoint(ids) and not is_email_address(name)
        for player in ids
    ]


def create_names_and_site(db: Connection, data: Ingested) -> None:
    """Creates the internal tables that the lookups and the charts need."""
    register(db, {"other_names": frame(_other_names(data), name=str, player_id=str)})
    title = data.context.title and data.scrub(data.context.title)
    register(db, {"site": frame([(title, data.context.language)], title=str, language=str)})
    create_table(db, "internal.site")
    create_table(db, "internal.other_names")


def create_internal(db: Connection, data: Ingested, fingerprint: str, old: OldWarehouse) -> None:
    build = sql("build", version=str(FORMAT_VERSION), fingerprint=literal(fingerprint), first=str(not old.comparable))
    create_table(db, "internal.build", build)
    seasons = data.context.rules.seasons
    used = {*data.events["season"], *data.held["season"].drop_nulls()}
    rules = [(key, msgspec.json.encode(seasons[key], order="sorted").decode()) for key in used]
    register(db, {"rules": frame(rules, season=str, rules=str)})
    create_table(db, "internal.rules")
    create_names_and_site(db, data)
    _create_changes(db, data, old)


def carry_over_changes(db: Connection) -> None:
    """If a migration changes nothing, `its diff` goes on showing what the last real build changed."""
    if db.execute(sql("same_as_old")).fetchall()[0][0]:
        db.execute("INSERT INTO its.internal.changes BY NAME FROM old.internal.changes")
        db.execute("UPDATE its.internal.build SET is_first = (SELECT is_first FROM old.internal.build)")
