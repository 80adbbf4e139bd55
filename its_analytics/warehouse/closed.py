"""Closed seasons: their final lists, and noticing when a build no longer gives them."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from its_analytics.errors import Problem
from its_analytics.text import count
from its_analytics.warehouse.connection import Connection

RECORD = "closed.json"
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


def check_closed(db: Connection, records: list[Path]) -> list[Problem]:
    problems = []
    for path in records:
        file = f"data/closed/{path.parent.name}/{RECORD}"
        try:
            record = json.loads(path.read_bytes())
            season = str(record["season"])
            then = {row[0]: [float(row[1]), *row[2:]] for row in record["list"]}
        except (ValueError, LookupError, TypeError):
            problems.append(
                Problem(
                    "warning",
                    "closed_season",
                    "It cannot be read, so the closed season is not checked.",
                    "Restore it.",
                    file,
                )
            )
            continue
        now = {row[0]: list(row[1:]) for row in db.execute(LIST, [season]).fetchall()}
        if moved := _moved(then, now):
            message = (
                f"Season {season} is closed, but this build changes its list for {count(moved, 'player')}. "
                "The closed lists stay as they were."
            )
            fix = "Undo the change (`its diff` shows the last one), or close the season again with --again."
            problems.append(Problem("warning", "closed_season", message, fix, file, value=season))
    return problems
