"""A grid with the same players down its side and along its top. A cell is its row's player's score: `7-3` or `7`."""

from itertools import islice

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.limits import HEADER_WITHIN, MAX_COLUMNS
from its_analytics.ingest.read.sheet import CELL, Sheet, filled_lines
from its_analytics.ingest.recognise.header_row import Header, Table
from its_analytics.ingest.recognise.layouts.common import split_scores
from its_analytics.ingest.recognise.plan import Field, Plan
from its_analytics.names.vocabulary import is_total
from its_analytics.text import fold

NAME = "player-by-player grid"
_FEWEST = 3  # players


def fits(plan: Plan) -> bool:
    return bool(plan.opponents)


def uses(field: Field, plan: Plan) -> bool:
    return True


def lacks(plan: Plan) -> str | None:
    return None


def _opponents(top: list[str], below: list[list[str]]) -> tuple[int, dict[int, str]] | None:
    """The column of names, and the player of each column of scores. The top may give their numbers instead."""
    for side in (0, 1, 2):
        names = [row[side] for row in below if len(row) > side and row[side] and not is_total(row[side])]
        known = {fold(name): name for name in names if not name.isdecimal()}
        numbered = {row[side - 1]: row[side] for row in below if side and len(row) > side and row[side - 1].isdecimal()}
        for by in (known, numbered):
            found = {i: by[fold(cell)] for i, cell in enumerate(top) if i > side and fold(cell) in by}
            if len(set(found.values())) == len(found) >= max(_FEWEST, len(known) / 2) and len(known) >= _FEWEST:
                span = range(min(found), max(found) + 1)  # a name that is spelt otherwise at the top is still a player
                return side, {i: found.get(i, top[i]) for i in span if top[i]}
    return None


def find(sheet: Sheet, at: int) -> tuple[Table, Plan] | None:
    lines = list(islice(filled_lines(sheet.text), HEADER_WITHIN + MAX_COLUMNS))
    rows = [[cell.strip() for cell in line.split(CELL)] for _, line, _ in lines]
    for n, (index, line, end) in enumerate(lines[:HEADER_WITHIN]):
        if sum(map(bool, rows[n])) >= _FEWEST and (found := _opponents(rows[n], rows[n + 1 :])):
            side, opponents = found
            fields = Field("player_1", None, side), *(Field("op_1", None, position) for position in opponents)
            plan = Plan(NAME, fields, len(rows[n]), paired=True, own_side=True, opponents=tuple(opponents.values()))
            header = Header(rows[n], [None] * len(rows[n]), line, [title for _, title, _ in lines[:n]])
            return Table(at + sheet.first_row + index, header, sheet.text[end:], sheet.lost), plan
    return None


def read(cells: pl.DataFrame, plan: Plan, findings: Findings) -> pl.DataFrame:
    player, *scores = plan.fields
    folded = {name: fold(name) for name in cells.select(player.cells.drop_nulls()).to_series()}
    cells = cells.with_columns(folded=player.cells.replace(folded))
    columns = (
        cells.filter(pl.col("folded") != fold(opponent)).select(
            "at", player_1=player.cells, player_2=pl.lit(opponent), op_1=field.cells
        )
        for field, opponent in zip(scores, plan.opponents, strict=True)
    )
    games = pl.concat(columns).filter(pl.col("op_1").str.to_lowercase() != "x")  # X or a blank: not played
    return split_scores(games, plan, findings)
