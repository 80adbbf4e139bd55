"""How one table is to be read: its layout, and the place of each quantity in it."""

from typing import NamedTuple

import polars as pl


class Field(NamedTuple):
    name: str  # a canonical column
    round: int | None  # where rounds have columns of their own
    position: int  # among the table's columns

    @property
    def cells(self) -> pl.Expr:
        """Its column of the frame from `split_cells`."""
        return pl.col(str(self.position))

    @property
    def is_score(self) -> bool:
        return self.name.startswith(("op_", "vp_", "tp_"))


class Kept(NamedTuple):
    """One of the user's own columns."""

    name: str
    column: str  # one of schema.DETAILS
    position: int


class Plan(NamedTuple):
    """Tables with equal plans are read together, however their headers are spelt."""

    layout: str
    fields: tuple[Field, ...]
    width: int
    paired: bool = False  # a row names both players
    own_side: bool = False  # sides are player and opponent, so a game may be written from both
    winner_first: bool = False
    numbered: bool = False  # its players are 1 and 2
    both_in_one: tuple[str, ...] = ()  # scores whose one column must hold both players'
    opponents: tuple[str, ...] = ()  # of a grid: whom each of its columns of scores is against
    blank_is_bye: bool = False
    kept: tuple[Kept, ...] = ()

    @property
    def names(self) -> set[str]:
        return {field.name for field in self.fields}

    @property
    def names_opponent(self) -> bool:
        return not self.names.isdisjoint(("player_2", "pin_2"))

    @property
    def by_winner(self) -> bool:
        """Whether it says who won, and gives no OP."""
        says_who = self.winner_first or "winner" in self.names
        return says_who and self.names_opponent and self.names.isdisjoint(("op_1", "op_2", "won_op", "lost_op"))

    @property
    def positions(self) -> dict[str, str]:
        """The frame's column for each field that belongs to no round."""
        return {field.name: str(field.position) for field in self.fields if not field.round}
