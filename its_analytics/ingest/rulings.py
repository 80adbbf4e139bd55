"""A keeper's decisions, as rulings.csv holds them; and the doubts that ask for one."""

import datetime as dt
from typing import NamedTuple

# A `same` ruling may have one of these as its value.
LEAGUE = "league"  # All the event's dates are one league.
GAME = "game"  # The reports of `player` against `other` are one game.
BYE = "bye"  # `player` stands for a bye.
COPY_OF = "copy of "  # The event is a copy of another, whose name or id follows.


class Ruling(NamedTuple):
    ruling: str
    event: str | None = None
    date: dt.date | None = None
    round: int | None = None
    player: str | None = None
    other: str | None = None
    value: str | None = None
    reason: str | None = None
    at: int = 0  # of its row, once it is in the file

    @property
    def joins_people(self) -> bool:
        return self.ruling == "same" and bool(self.player) and self.value not in (GAME, BYE)

    @property
    def makes_bye(self) -> bool:
        return self.ruling == "same" and bool(self.player) and self.value == BYE

    @property
    def makes_namesake(self) -> bool:
        """Whether it says that in one event, the name belongs to another person of the same name."""
        return self.ruling == "different" and bool(self.event and self.player) and not self.other

    @property
    def is_sanction(self) -> bool:
        return self.ruling in ("annul", "ban", "decline", "ringer", "penalty")

    def as_(self, kind: str) -> "Ruling":
        return self._replace(ruling=kind)


RULING_COLUMNS = Ruling._fields[:-1]


class Doubt(NamedTuple):
    """Holds the ruling that each answer would write. The question itself comes from the doubt's finding."""

    yes: Ruling
    no: Ruling | None  # None if the keeper must then correct the file
    games: int  # how many games the answer affects
    proposed: bool | None = None


class Match(NamedTuple):
    """What a ruling was found to be about."""

    season: str | None = None
    event_id: str | None = None
    player_id: str | None = None
    other_id: str | None = None
    games: int | None = None  # how many it annuls
    players: tuple[str, ...] = ()  # the ids of those who played them
    game_round: int | None = None  # of the one game that it annuls
    game_date: dt.date | None = None
