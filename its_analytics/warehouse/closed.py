"""Closed seasons: their final lists, and noticing when a build no longer gives them."""

import csv
import hashlib
import json
import re
from collections import Counter
from collections.abc import Collection, Iterable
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


def _moved(then: dict[str, list[Any]], now: dict[str, list[Any]]) -> int:
    """How many players stand differently. One who only changed id, for a PIN or to be anonymous, does not."""
    old, new = ({player: (round(line[0], _DIGITS), *line[1:]) for player, line in each.items()} for each in (then, now))
    left, came = (
        Counter(one[player] for player in one.keys() - other.keys()) for one, other in ((old, new), (new, old))
    )
    changed = sum(old[player] != new[player] for player in old.keys() & new.keys())
    return changed + max((left - came).total(), (came - left).total())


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
        held = [_as_now(row, data, now) for row in _honours(path)]
        winners = {(row["honour"], row["subject"], row["player_id"]) for row in held if row["honour"] != "veteran"}
        differs = bool(moved) or winners != set(db.execute(_WINNERS, [season]).fetchall())
        honours += [row | {"differs": differs} for row in held]
    texts = dict.fromkeys(("season", "honour", "subject", "player_id", "player_name"), str)
    return problems, frame(honours, **texts, provisional=bool, differs=bool).with_row_index("n")


def _as_now(row: Row, data: Ingested, ranked: Collection[str]) -> Row:
    """A holder may since have got a PIN, been joined to another, or asked to be anonymous."""
    player: str = row["player_id"]
    if player not in ranked:
        known = data.directory.named(player.removeprefix(NAME_ID))
        player = known[0] if len(known) == 1 else player
    player = data.scrub(data.hidden.get(player, player)) if player not in ranked else player
    return row | {
        "player_id": player,
        "player_name": data.scrub(row["player_name"]),
        "provisional": row.get("provisional") == "true",
    }
