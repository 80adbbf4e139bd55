"""What a forecast is made from, and what it is made for."""

from typing import NamedTuple

from its_analytics.arrays import Floats, Ints


class Pairings(NamedTuple):
    """Games to forecast, in any order."""

    day: Ints
    player_1: Ints  # -1, or any index without earlier games, is a newcomer
    player_2: Ints
    faction_1: Ints  # -1 if unknown
    faction_2: Ints
    first: Ints  # +1 if side 1 goes first, -1 if side 2 does, 0 if unknown
    season: Ints
    scenario: Ints  # -1 if unknown


class History(NamedTuple):
    """Games played, in any order. The fields are those of Pairings, but every player has an index."""

    day: Ints
    player_1: Ints
    player_2: Ints
    faction_1: Ints
    faction_2: Ints
    first: Ints
    margin: Floats  # (op_1 - op_2) / the season's max_op
    season: Ints
    scenario: Ints

    def pairings(self) -> Pairings:
        """The same games without their results."""
        return Pairings(*(getattr(self, field) for field in Pairings._fields))
