"""Converts names to the indexes that the models take, and the indexes in their results back to names."""

import numpy as np
import polars as pl

from its_analytics.arrays import Ints
from its_analytics.balance.design import PlayedGames
from its_analytics.balance.season import Table

FIRST = pl.col("first_turn").replace_strict({1: 1, 2: -1}, default=0, return_dtype=pl.Int64)
_DIGITS = 9  # further digits vary with the number of BLAS threads


def codes(column: pl.Series, names: pl.Series) -> Ints:
    """Each value's position in `names`, or -1."""
    if names.is_empty():
        return np.full(len(column), -1)
    positions = pl.int_range(len(names), eager=True)
    return column.replace_strict(names, positions, default=-1, return_dtype=pl.Int64).to_numpy()


def distinct(*columns: pl.Series) -> pl.Series:
    return pl.concat(columns).drop_nulls().unique().sort()


class Coded:
    """The rows of sql/games_to_fit.sql, with an index for each player, faction and scenario."""

    def __init__(self, rows: pl.DataFrame) -> None:
        self.rows = rows
        self.players = distinct(rows["player_id_1"], rows["player_id_2"])
        self.factions, self.scenarios = distinct(rows["faction_1"], rows["faction_2"]), distinct(rows["scenario"])
        self.games = PlayedGames(
            player_1=codes(rows["player_id_1"], self.players),
            player_2=codes(rows["player_id_2"], self.players),
            faction_1=codes(rows["faction_1"], self.factions),
            faction_2=codes(rows["faction_2"], self.factions),
            scenario=codes(rows["scenario"], self.scenarios),
            first=rows.select(FIRST).to_series().to_numpy(),
            score=rows["score_1"].to_numpy(),
        )

    def named(self, table: Table, **others: pl.Series) -> pl.DataFrame:
        """Replaces the indexes in a model's table with names. `others` gives the names for any further columns."""
        names = {"faction": self.factions, "opponent": self.factions, "scenario": self.scenarios} | others
        columns = {name: names[name].gather(values) if name in names else values for name, values in table.items()}
        return pl.DataFrame(columns).fill_nan(None).with_columns(pl.col(pl.Float64).round(_DIGITS))
