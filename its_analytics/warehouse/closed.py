"""Closed seasons: their final lists, and noticing when a build no longer gives them."""

import csv
import hashlib
import io
import json
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import polars as pl

from its_analytics.database import Connection
from its_analytics.errors import Problem
from its_analytics.folders import CLOSED_RECORD
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.read.encoding import as_plain_utf8, decode
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.names.players import NAME_ID
from its_analytics.text import FORMULA
from its_analytics.warehouse.rows import Row
from its_analytics.warehouse.stage_rules import frame
from its_analytics.words import problem

LIST = (
    "SELECT player_id, rating, world_rank, region, "
    "region_rank FROM rankings WHERE season = ? ORDER BY world_rank, player_id"
)
_WINNERS = "SELECT honour, subject, player_id FROM honours WHERE season = ? AND honour <> 'veteran'"
_DIGITS = 6
_ANONYMOUS = re.compile(r"anonymous-\d+")  # an edit of players.csv can give such an id to another player
Lines = dict[str, list[Any]]  # the rows of the query LIST, by player id


def _rounded(lines: Lines) -> dict[str, tuple[Any, ...]]:
    return {player: (round(rating, _DIGITS), *ranks) for player, (rating, *ranks) in lines.items()}


def _moved(then: Lines, now: Lines) -> int:
    """Counts the players whose rating or rank has changed. A change of id alone does not count."""
    old, new = _rounded(then), _rounded(now)
    same_id = {player for player in old.keys() & new.keys() if not _ANONYMOUS.fullmatch(player)}
    moved = sum(old[player] != new[player] for player in same_id)
    lines_before = Counter(old[player] for player in old.keys() - same_id)
    lines_now = Counter(new[player] for player in new.keys() - same_id)
    return moved + max((lines_before - lines_now).total(), (lines_now - lines_before).total())


def _has_checksum(path: Path, checksum: str) -> bool:
    """Whether the file has this checksum, ignoring any change of its line ends or encoding."""
    try:
        data = path.read_bytes()
        return any(hashlib.sha256(each).hexdigest() == checksum for each in (data, BOM_UTF8 + as_plain_utf8(data)))
    except (OSError, Unreadable):
        return False


def listed_files(record: Path) -> dict[str, bool]:
    """The files that a record names, each with whether it still has its checksum. An unreadable record names none."""
    try:
        checksums = dict(json.loads(record.read_bytes())["outputs"])
        return {name: _has_checksum(record.with_name(name), checksum) for name, checksum in checksums.items()}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _honours(record: Path) -> list[Row]:
    """The honours that were written at the closing, if the file is still as it was."""
    if not listed_files(record).get("honours.csv"):
        return []
    text, _ = decode(record.with_name("honours.csv").read_bytes())
    rows = csv.DictReader(io.StringIO(text))
    return [{name: re.sub(f"^'(?={FORMULA})", "", cell) or None for name, cell in row.items()} for row in rows]


def _warning(file: str, why: str, **fields: Any) -> Problem:
    return problem("closed_season", why=why, **fields)._replace(file=file)


def read_closed(db: Connection, records: Iterable[Path], data: Ingested) -> tuple[list[Problem], pl.DataFrame]:
    """Returns warnings about closed seasons whose rankings or files have changed, and the honours at closing."""
    problems, honours = [], []
    for path in records:
        file = f"data/closed/{path.parent.name}/{CLOSED_RECORD}"
        try:
            record = json.loads(path.read_bytes())
            season = str(record["season"])
            then = {row[0]: [float(row[1]), *row[2:]] for row in record["list"]}
        except (ValueError, LookupError, TypeError):
            problems.append(_warning(file, "unreadable"))
            continue
        if changed := [name for name, whole in listed_files(path).items() if not whole]:
            problems.append(_warning(file, "files_changed", season=season, names=changed))
        now = {row[0]: list(row[1:]) for row in db.execute(LIST, [season]).fetchall()}
        if moved := _moved(then, now):
            problems.append(_warning(file, "list_changed", season=season, moved=moved))
        if named := len(then.keys() & data.hidden.keys()):
            problems.append(problem("closed_names_anonymous", season=season, number=named)._replace(file=file))
        held = [_as_now(row, data, then, now) for row in _honours(path)]
        winners = {(row["honour"], row["subject"], row["player_id"]) for row in held if row["honour"] != "veteran"}
        differs = bool(moved) or winners != set(db.execute(_WINNERS, [season]).fetchall())
        honours += [row | {"differs": differs} for row in held]
    texts = dict.fromkeys(("season", "honour", "subject", "player_id", "player_name"), str)
    return problems, frame(honours, **texts, provisional=bool, differs=bool).with_row_index("n")


def _holder(player: str, data: Ingested, then: Lines, now: Lines) -> str | None:
    """The current id of an honour's holder, or None if we cannot tell.

    Since the closing, the holder may have got a PIN, been merged with another player or become anonymous.
    """
    if not _ANONYMOUS.fullmatch(player):
        named = data.directory.named(player.removeprefix(NAME_ID))
        for known in (player, *(named if len(named) == 1 else ())):
            if data.hidden.get(known, known) in now:
                return data.hidden.get(known, known)
    if player in then:
        rating = then[player][0]
        same_rating = [other for other, line in now.items() if abs(line[0] - rating) < 10**-_DIGITS]
        candidates = [other for other in same_rating if other not in then or _ANONYMOUS.fullmatch(other)]
        if player in candidates:
            return player
        if len(candidates) == 1:
            return candidates[0]
    return None if _ANONYMOUS.fullmatch(player) else data.scrub(data.hidden.get(player, player))


def _as_now(row: Row, data: Ingested, then: Lines, now: Lines) -> Row:
    player = _holder(row["player_id"], data, then, now)
    name = data.scrub(row["player_name"]) if player else "Anonymous"
    return row | {"player_id": player, "player_name": name, "provisional": row.get("provisional") == "true"}
