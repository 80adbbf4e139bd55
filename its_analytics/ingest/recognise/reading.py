"""How one sheet is to be read. Every layout, form, list and [columns] table becomes a `Reading`."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.read.sheet import Sheet, filled_lines

FINAL_TABLE = "final table"


@dataclass(frozen=True, order=True)
class Column:
    """A value that comes from one of the sheet's columns."""

    position: int  # from 0
    part: int = 0  # which figure of a cell such as 5/7/213
    parts: int = 1

    @property
    def key(self) -> str:
        """Its name in the frame of cells."""
        return str(self.position)

    @property
    def cells(self) -> pl.Expr:
        if self.parts == 1:
            return pl.col(self.key)
        figures = r"\s*[-–/|]\s*".join([r"(\d+)"] * self.parts)
        return pl.coalesce(pl.col(self.key).str.extract(f"^{figures}$", self.part + 1), self.key)


@dataclass(frozen=True)
class Constant:
    """A value that is the same in every row, such as the 2 of the columns "R2 opponent" and "R2 OP"."""

    text: str | None

    @property
    def cells(self) -> pl.Expr:
        return pl.lit(self.text, pl.String)


Record = dict[str, Column | Constant]  # for each canonical name, where its value comes from


class Kept(NamedTuple):
    """One of the user's own columns."""

    name: str
    details: str  # one of schema.DETAILS
    column: Column


@dataclass(frozen=True)
class Reading:
    """Each row of the sheet gives one row of results for each record.

    Sheets with equal readings are reshaped together, so the last three fields are left out of the comparison.
    """

    layout: str
    records: list[Record] = field(hash=False)
    # A record is skipped in a row in which its columns for all of these are blank.
    skip_without: tuple[str, ...] = ("player_1", "pin_1", "player_2", "pin_2", "op_1", "op_2", "tp_1")
    own_side: bool = False  # the sides are player and opponent, so a game may be written from both
    both_in_one: tuple[str, ...] = ()  # scores such as "op" that have one column for both players, as in 7-3
    blank_is_bye: bool = False
    kept: tuple[Kept, ...] = ()
    width: int = 0  # of the header
    first_row: int = field(default=1, compare=False)  # the one below the header
    header_line: str = field(default="", compare=False)  # which may be repeated further down
    round: int | None = field(default=None, compare=False)  # from the sheet's name or a title

    @cached_property
    def names(self) -> set[str]:
        return {name for record in self.records for name in record}

    @cached_property
    def columns(self) -> list[tuple[Column, str]]:
        """The columns that it reads, from left to right, each with its canonical name."""
        items = (item for record in self.records for item in record.items())
        return sorted({(value, name) for name, value in items if isinstance(value, Column)})

    @cached_property
    def shared(self) -> dict[str, Column]:
        """The columns that all records have in common."""
        return {name: column for column, name in self.columns if all(r.get(name) == column for r in self.records)}

    @property
    def names_opponent(self) -> bool:
        return "player_2" in self.names or "pin_2" in self.names

    @property
    def by_winner(self) -> bool:
        """Whether it says who won, and gives no OP."""
        has_op = not self.names.isdisjoint(("op_1", "op_2", "won_op", "lost_op"))
        return bool(self.names & {"winner", "result"}) and self.names_opponent and not has_op

    def columns_for(self, *names: str) -> list[Column]:
        return [column for column, name in self.columns if name in names]


class Recognised(NamedTuple):
    """What the stage hands on for one sheet."""

    at: int  # the sheet's address
    sheet: Sheet
    reading: Reading

    @property
    def has_rows(self) -> bool:
        """Whether anything is written below its header."""
        rows = (self.sheet.first_row + index for index, _ in filled_lines(self.sheet.text))
        return any(row >= self.reading.first_row for row in rows)
