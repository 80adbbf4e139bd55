"""Closed seasons: their final lists, and noticing when a build no longer gives them."""

import json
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
_SAME_RATING = 1e-6


def _same(then: list[Any] | None, now: list[Any] | None) -> bool:
    return then is not None and now is not None and abs(then[0] - now[0]) < _SAME_RATING and then[1:] == now[1:]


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
        if moved := sum(not _same(then.get(player), now.get(player)) for player in {*then, *now}):
            message = (
                f"Season {season} is closed, but this build changes its list for {count(moved, 'player')}. "
                "The closed lists stay as they were."
            )
            fix = "Undo the change (`its diff` shows the last one), or close the season again with --again."
            problems.append(Problem("warning", "closed_season", message, fix, file, value=season))
    return problems
