"""A row holds all of one player's games: `player, R1 opponent, R1 op, R2 opponent, R2 op`."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.recognise.layouts.common import named_columns, opponents_by_table, split_scores, tells_of_game
from its_analytics.ingest.recognise.plan import Field, Plan

NAME = "columns per round"


def fits(plan: Plan) -> bool:
    return any(field.round and field.name in ("player_2", "pin_2", "table") for field in plan.fields)


def uses(field: Field, plan: Plan) -> bool:
    if field.round:
        return tells_of_game(field, plan)
    return not field.is_score and field.name not in ("place", "round", "table", "winner")  # these are totals


def lacks(plan: Plan) -> str | None:
    return None if "op_1" in plan.names else "no_first_op"


def read(cells: pl.DataFrame, plan: Plan, findings: Findings) -> pl.DataFrame:
    rounds = []
    for number in sorted({field.round for field in plan.fields if field.round}):
        # A player with nothing in a round's columns was absent.
        signs = [f.cells for f in plan.fields if f.round == number and f.name in ("player_2", "pin_2", "table", "op_1")]
        if signs:
            rows = named_columns(cells.filter(pl.any_horizontal(sign.is_not_null() for sign in signs)), plan, number)
            rounds.append(split_scores(opponents_by_table(rows, findings), plan, findings))
    return pl.concat(rounds, how="diagonal")
