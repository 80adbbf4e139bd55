"""A row holds a player's place or totals, and no game: `place, player, tp, op, vp`."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.recognise.layouts.common import named_columns
from its_analytics.ingest.recognise.plan import Field, Plan
from its_analytics.ingest.schema import BY_OUTCOME

NAME = "final table"
_OF_A_GAME = (*BY_OUTCOME, "time", "table", "first_turn", "forfeit", "scenario", "winner")


def fits(plan: Plan) -> bool:
    return True


def uses(field: Field, plan: Plan) -> bool:
    return not field.round and not field.name.endswith("_2") and field.name not in _OF_A_GAME


def lacks(plan: Plan) -> str | None:
    if "round" in plan.names or plan.names.isdisjoint(("place", "tp_1")):
        return "no_second_player" if plan.numbered else "no_opponent"
    return None


def read(cells: pl.DataFrame, plan: Plan, findings: Findings) -> pl.DataFrame:
    return named_columns(cells, plan).drop("round")
