"""data/history: a file for each build that changed a rating. It has real ids, and so is as private as data/raw."""

import datetime as dt
from collections.abc import Iterator

import msgspec

from its_analytics.database import Connection
from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.pipeline import ingest
from its_analytics.ingest.read.files import find_files
from its_analytics.names.players import NAME_ID
from its_analytics.queries.lookups import Lookup
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.words import phrase
from its_analytics.writing import free_name, write_whole

FORMAT_VERSION = 1
_OF_PLAYERS = ("moved", "entered", "left")
_TYPES = {
    **dict.fromkeys(("built_at", "season", "change", "name"), "VARCHAR"),
    "date": "DATE",
    **dict.fromkeys(("player_id", "detail"), "VARCHAR"),
    **dict.fromkeys(("rating_before", "rating_after"), "DOUBLE"),
    **dict.fromkeys(("rank_before", "rank_after"), "BIGINT"),
    "rating_change": "DOUBLE",
}


class Change(msgspec.Struct, omit_defaults=True):
    """A row of `its diff`. It holds a player's id, but never their name."""

    change: str
    season: str | None = None
    name: str | None = None
    date: dt.date | None = None
    player_id: str | None = None
    detail: str | None = None
    rating_before: float | None = None
    rating_after: float | None = None
    rank_before: int | None = None
    rank_after: int | None = None


class _Version(msgspec.Struct):
    format_version: int


class _Entry(_Version):
    built_at: dt.datetime
    changes: list[Change]


def changes_to_record(db: Connection, data: Ingested) -> list[Change]:
    """Returns the new warehouse's changes, or none if no rating changed. A mere change of rank is left out."""
    result = db.execute(query("diff"))
    names = [column[0] for column in result.description]
    real_ids = {public: real for real, public in data.hidden.items()}
    changes = []
    for row in (dict(zip(names, values, strict=True)) for values in result.fetchall()):
        difference = row.pop("rating_change")
        if row["change"] not in _OF_PLAYERS:
            changes.append(Change(**row))
        elif difference is None or abs(difference) > 1e-9:
            row.update(name=None, player_id=real_ids.get(row["player_id"], row["player_id"]))
            changes.append(Change(**row))
    return changes if any(each.change in _OF_PLAYERS for each in changes) else []


def record(folders: Folders, changes: list[Change]) -> None:
    if changes:
        now = dt.datetime.now(dt.UTC)
        path = free_name(folders.history / f"{now:%Y-%m-%d-%H%M%S}.json")
        write_whole(path, msgspec.json.encode(_Entry(FORMAT_VERSION, now, changes)))


def _entries(folders: Folders) -> Iterator[_Entry]:
    for path in folders.history.glob("[!.]*.json"):
        try:
            if msgspec.json.decode(path.read_bytes(), type=_Version).format_version > FORMAT_VERSION:
                raise InputError(f"{path} was written by a later release. Use that release to read it.")
            yield msgspec.json.decode(path.read_bytes(), type=_Entry)
        except msgspec.DecodeError:
            raise InputError(f"{path} is damaged. Restore it, or move it out of data/history.") from None


def _detail_today(detail: str, raw: Ingested) -> str:
    """Hides anonymous players. A `same` ruling would then only say that "Anonymous 1" is Anonymous 1."""
    detail = raw.scrub.with_parts(detail)
    for name in raw.players.filter("anonymous")["name"]:
        if detail.startswith(phrase("ruling", "same", player=name, who=name, event=None).removesuffix(".")):
            return phrase("change", "joined_anonymous", who=name)
    return detail


def _as_shown_today(change: Change, raw: Ingested, names: dict[str, str]) -> Row:
    """Somebody may have become anonymous since, or have got a PIN."""
    row = msgspec.structs.asdict(change)
    row["name"] = change.name and raw.scrub(change.name)
    row["detail"] = change.detail and _detail_today(change.detail, raw)
    if player := change.player_id:
        if len(found := raw.directory.named(player.removeprefix(NAME_ID))) == 1:
            player = found[0]
        player = raw.hidden.get(player, player)
        row |= {"player_id": player if player in names else None, "name": names.get(player)}
    before, after = change.rating_before, change.rating_after
    return row | {"rating_change": None if before is None or after is None else after - before}


def story(reader: Reader, since: dt.date | None, player: str | None) -> Rows:
    """The recorded builds from that day on, the earliest first. With a player, only those that changed their rating."""
    lookup = Lookup(reader)
    player_id = lookup.player(player) if player else None
    entries = [each for each in _entries(reader.folders) if not since or each.built_at.date() >= since]
    rows: list[Row] = []
    if entries:
        raw = ingest(find_files(reader.folders.raw), lookalikes=0)
        if not raw.can_skip:  # the error may be in a request to be anonymous
            raise InputError("The history cannot be shown while the raw files have errors. `its check` lists them.")
        for entry in sorted(entries, key=lambda each: each.built_at):
            changes = [_as_shown_today(change, raw, lookup.player_names) for change in entry.changes]
            if player_id:
                changes = [row for row in changes if row["change"] not in _OF_PLAYERS or row["player_id"] == player_id]
            if any(row["change"] in _OF_PLAYERS for row in changes):
                rows += [row | {"built_at": entry.built_at.isoformat(timespec="milliseconds")} for row in changes]
    return Rows.of(_TYPES, rows)._replace(types=list(_TYPES.values()))
