"""A row holds a whole game: `player_1, op_1, player_2, op_2`."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.recognise.layouts.common import named_columns, split_scores, tells_of_game
from its_analytics.ingest.recognise.plan import Field, Plan

NAME = "row per game"


def fits(plan: Plan) -> bool:
    return plan.paired and (not plan.own_side or "op_2" in plan.names)


def uses(field: Field, plan: Plan) -> bool:
    return not field.round and tells_of_game(field, plan)


def lacks(plan: Plan) -> str | None:
    if plan.by_winner or {"won_op", "lost_op", "winner"} <= plan.names:
        return None
    if "op_1" not in plan.names:
        return "no_first_op"
    return None if "op_2" in plan.names or "op" in plan.both_in_one else "no_second_op"


def read(cells: pl.DataFrame, plan: Plan, findings: Findings) -> pl.DataFrame:
    rows = split_scores(named_columns(cells, plan), plan, findings)
    return rows.with_columns(winner=pl.lit("1")) if plan.winner_first else rows
