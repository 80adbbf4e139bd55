"""Closed seasons: their final lists, and noticing when a build no longer gives them."""

import csv
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import polars as pl

from its_analytics.errors import Problem
from its_analytics.folders import CLOSED_RECORD
from its_analytics.ingest.ingested import Ingested
from its_analytics.names.players import NAME_ID
from its_analytics.text import FORMULA
from its_analytics.warehouse.connection import Connection
from its_analytics.warehouse.rows import Row
from its_analytics.warehouse.stage_rules import frame
from its_analytics.words import problem

LIST = (
    "SELECT player_id, rating, world_rank, region, "
    "region_rank FROM rankings WHERE season = ? ORDER BY world_rank, player_id"
)
_WINNERS = "SELECT honour, subject, player_id FROM honours WHERE season = ? AND honour <> 'veteran'"
_DIGITS = 6
_ANONYMOUS = re.compile(r"anonymous-\d+")  # their numbers follow players.csv, and so may pass to others
Lines = dict[str, list[Any]]  # of LIST, by player


def _moved(then: Lines, now: Lines) -> int:
    """How many players stand differently. One who only changed id, for a PIN or to be anonymous, does not."""
    old, new = ({player: (round(line[0], _DIGITS), *line[1:]) for player, line in each.items()} for each in (then, now))
    lasting = {player for player in old.keys() & new.keys() if not _ANONYMOUS.fullmatch(player)}
    left, came = (Counter(each[player] for player in each.keys() - lasting) for each in (old, new))
    return sum(old[player] != new[player] for player in lasting) + max((left - came).total(), (came - left).total())


def listed_files(record: Path) -> dict[str, bool]:
    """The files that a record names, each with whether it still has its checksum. An unreadable record names none."""
    try:
        checksums = dict(json.loads(record.read_bytes())["outputs"])
        paths = {name: record.with_name(name) for name in checksums}
        return {
            name: path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == checksums[name]
            for name, path in paths.items()
        }
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _honours(record: Path) -> list[Row]:
    """Those that were written at the closing, if the file is still as it was."""
    if not listed_files(record).get("honours.csv"):
        return []
    with record.with_name("honours.csv").open(encoding="utf-8-sig", newline="") as file:
        return [
            {name: re.sub(f"^'(?={FORMULA})", "", cell) or None for name, cell in row.items()}
            for row in csv.DictReader(file)
        ]


def read_closed(db: Connection, records: Iterable[Path], data: Ingested) -> tuple[list[Problem], pl.DataFrame]:
    """Warnings where a closed season's list is not the one in `db`, or its files have changed; and its honours."""
    problems, honours = [], []
    for path in records:
        file = f"data/closed/{path.parent.name}/{CLOSED_RECORD}"
        try:
            record = json.loads(path.read_bytes())
            season = str(record["season"])
            then = {row[0]: [float(row[1]), *row[2:]] for row in record["list"]}
        except (ValueError, LookupError, TypeError):
            problems.append(problem("closed_unreadable")._replace(file=file))
            continue
        if changed := [name for name, whole in listed_files(path).items() if not whole]:
            problems.append(problem("closed_list_changed", season=season, names=changed)._replace(file=file))
        now = {row[0]: list(row[1:]) for row in db.execute(LIST, [season]).fetchall()}
        if moved := _moved(then, now):
            problems.append(problem("closed_season", season=season, moved=moved)._replace(file=file))
        if named := len(then.keys() & data.hidden.keys()):
            problems.append(problem("closed_names_anonymous", season=season, number=named)._replace(file=file))
        held = [_as_now(row, data, then, now) for row in _honours(path)]
        winners = {(row["honour"], row["subject"], row["player_id"]) for row in held if row["honour"] != "veteran"}
        differs = bool(moved) or winners != set(db.execute(_WINNERS, [season]).fetchall())
        honours += [row | {"differs": differs} for row in held]
    texts = dict.fromkeys(("season", "honour", "subject", "player_id", "player_name"), str)
    return problems, frame(honours, **texts, provisional=bool, differs=bool).with_row_index("n")


def _holder(player: str, data: Ingested, then: Lines, now: Lines) -> str | None:
    """A holder may since have got a PIN, been joined to another, or asked to be anonymous. None if nothing tells."""
    if not _ANONYMOUS.fullmatch(player):
        named = data.directory.named(player.removeprefix(NAME_ID))
        for known in (player, *(named if len(named) == 1 else ())):
            if data.hidden.get(known, known) in now:
                return data.hidden.get(known, known)
    level = [other for other, line in now.items() if player in then and abs(line[0] - then[player][0]) < 10**-_DIGITS]
    level = [other for other in level if other not in then or _ANONYMOUS.fullmatch(other)]
    if len(level) == 1 or player in level:
        return player if player in level else level[0]
    return None if _ANONYMOUS.fullmatch(player) else data.scrub(data.hidden.get(player, player))


def _as_now(row: Row, data: Ingested, then: Lines, now: Lines) -> Row:
    player = _holder(row["player_id"], data, then, now)
    name = data.scrub(row["player_name"]) if player else "Anonymous"
    return row | {"player_id": player, "player_name": name, "provisional": row.get("provisional") == "true"}
