"""The shipped tables of factions, scenarios and objectives."""

import csv
from functools import cache
from pathlib import Path
from typing import Literal

from its_analytics.rules.season import Season

FOLDER = Path(__file__).parent


@cache
def reference(name: Literal["factions", "scenarios", "objectives"]) -> list[dict[str, str]]:
    with (FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def listed_scenarios(season: Season) -> list[dict[str, str]]:
    """The season's rows of the scenario table, then the scenarios that its file adds."""
    rows = [row for row in reference("scenarios") if row["season"] == season.scenario_list]
    shipped = {row["scenario"] for row in rows}
    blank = dict.fromkeys(reference("scenarios")[0], "")
    return rows + [blank | {"scenario": name} for name in season.scenarios if name not in shipped]
