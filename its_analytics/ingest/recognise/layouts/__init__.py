"""A module per layout, which recognises it and reads it.

A layout that writes a game from both sides gives two half rows, which `check.duplicates` joins.
"""

from typing import Protocol

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.recognise.layouts import (
    columns_per_round,
    cross_table,
    final_table,
    row_per_game,
    row_per_player,
)
from its_analytics.ingest.recognise.plan import Field, Plan


class Layout(Protocol):
    NAME: str

    def fits(self, plan: Plan) -> bool:
        """Whether a header with these fields has this layout, given that it has none of the earlier ones."""

    def uses(self, field: Field, plan: Plan) -> bool:
        """Whether the layout reads that field."""

    def lacks(self, plan: Plan) -> str | None:
        """The code of the problem, if a column that results need is missing."""

    def read(self, cells: pl.DataFrame, plan: Plan, findings: Findings) -> pl.DataFrame:
        """The table's cells as rows of text under canonical column names."""


_IN_ORDER: tuple[Layout, ...] = (cross_table, columns_per_round, row_per_game, row_per_player, final_table)
LAYOUTS = {layout.NAME: layout for layout in _IN_ORDER}
