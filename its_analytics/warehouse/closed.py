"""Closed seasons: their final lists, and noticing when a build no longer gives them."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from its_analytics.errors import Problem
from its_analytics.folders import CLOSED_RECORD
from its_analytics.warehouse.connection import Connection
from its_analytics.words import problem

LIST = (
    "SELECT player_id, rating, world_rank, region, "
    "region_rank FROM rankings WHERE season = ? ORDER BY world_rank, player_id"
)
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


def closed_season_problems(db: Connection, records: Iterable[Path]) -> list[Problem]:
    """A warning for each closed season whose list is not the one in `db`, or whose files are not as it left them."""
    problems = []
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
    return problems
