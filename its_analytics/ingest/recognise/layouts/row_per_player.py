"""A row holds one player's side of a game: `player, round, opponent, op`. A table may stand for the opponent."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.recognise.layouts.common import named_columns, opponents_by_table, split_scores, tells_of_game
from its_analytics.ingest.recognise.plan import Field, Plan

NAME = "row per player and round"


def fits(plan: Plan) -> bool:
    return plan.paired or {"table", "round"} <= plan.names


def uses(field: Field, plan: Plan) -> bool:
    return not field.round and tells_of_game(field, plan)


def lacks(plan: Plan) -> str | None:
    return None if "op_1" in plan.names or plan.by_winner else "no_first_op"


def read(cells: pl.DataFrame, plan: Plan, findings: Findings) -> pl.DataFrame:
    return split_scores(opponents_by_table(named_columns(cells, plan), findings), plan, findings)
