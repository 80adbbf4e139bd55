"""What the results say of each player, as evidence of who they are."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.frames import both_sides
from its_analytics.text import fold

_FINAL_TABLE = 0  # We treat a line of a final table as a game in this round.


class _Seat(NamedTuple):
    """One player's side of a game, or their line in a final table."""

    event_n: int
    round: int | None  # None unless the round is written
    at: int
    id: str
    player: str | None  # the name as it is written there
    faction: str | None
    opponent: str | None


@dataclass
class Record:
    """The results of one player."""

    id: str
    at: int  # the address of their first row
    country: str | None = None
    factions: set[str] = field(default_factory=set)
    first_rows: dict[str | None, int] = field(default_factory=dict)  # by each spelling of their name
    games_by_event: Counter[int] = field(default_factory=Counter)
    events_without_rounds: set[int] = field(default_factory=set)
    opponents: set[str | None] = field(default_factory=set)
    opponent_by_round: dict[tuple[int, int], str | None] = field(default_factory=dict)  # by event and written round

    def add(self, seat: _Seat) -> None:
        self.first_rows.setdefault(seat.player, seat.at)
        self.games_by_event[seat.event_n] += 1
        self.opponents.add(seat.opponent)
        if seat.round is None:
            self.events_without_rounds.add(seat.event_n)
        else:
            self.opponent_by_round[seat.event_n, seat.round] = seat.opponent
        if seat.faction:
            self.factions.add(seat.faction)

    def first_row_as(self, name: str) -> int:
        return self.first_rows.get(name, self.at)

    @property
    def games(self) -> int:
        return self.games_by_event.total()

    @property
    def events(self) -> int:
        return len(self.games_by_event)

    def shares_event_with(self, other: "Record") -> bool:
        return not self.games_by_event.keys().isdisjoint(other.games_by_event)

    def played_alongside(self, other: "Record") -> bool:
        """Says whether an event shows that these are two people.

        Sharing an event is not enough. A name that only fills the other's gaps, or repeats a game, may be a slip.
        """
        if other.id in self.opponents:
            return True
        for shared_round in self.opponent_by_round.keys() & other.opponent_by_round.keys():
            opponent = self.opponent_by_round[shared_round]
            if opponent is None or opponent != other.opponent_by_round[shared_round]:
                return True
        shared_events = self.events_without_rounds & other.events_without_rounds
        return any(self.games_by_event[n] > 1 and other.games_by_event[n] > 1 for n in shared_events)


def _seats(rows: pl.DataFrame, round_number: pl.Expr) -> pl.DataFrame:
    rows = rows.with_columns(round=round_number.cast(pl.Int32), opponent_1="id_2", opponent_2="id_1")
    seats = both_sides(rows, "id", "player", "faction", "opponent", shared=("event_n", "date", "round", "at"))
    return seats.drop_nulls("id")


class Records:
    """The results of all players. Only those who are in doubt get a `Record`, through `load`."""

    def __init__(self, games: pl.DataFrame, placings: pl.DataFrame, players: pl.DataFrame) -> None:
        written_round = pl.when("round_written").then("round")
        self.seats = pl.concat([_seats(games, written_round), _seats(placings, pl.lit(_FINAL_TABLE))])
        self.players = players
        self._records: dict[str, Record] = {}
        self._entrants: dict[int, set[str]] = {}  # by event

    def __getitem__(self, player: str) -> Record:
        return self._records[player]

    @cached_property
    def names(self) -> pl.DataFrame:
        """Has a row for each name that a player is written under, with its `events` and `uses`.

        `games` counts the player's games under all their names.
        """
        uses = self.seats.group_by("id", "player").agg(pl.min("at"), games=pl.len(), events=pl.n_unique("event_n"))
        uses = uses.with_columns(pl.sum("games").over("id"), uses="games")
        return uses.drop_nulls("player").sort("at", "id", "player")

    @cached_property
    def name_of(self) -> dict[str, str]:
        """Gives the usual name of each player who has a result, by id."""
        playing = self.players.filter(pl.col("id").is_in(self.seats["id"].unique().implode()))
        return dict(zip(playing["id"].to_list(), playing["name"].to_list(), strict=True))

    def load(self, players: set[str]) -> None:
        if not players:
            return
        is_wanted = pl.col("id").is_in(list(players))
        countries = dict(self.players.filter(is_wanted).select("id", "country").iter_rows())
        seats = self.seats.filter(is_wanted)
        for seat in map(_Seat._make, seats.sort("at").select(_Seat._fields).iter_rows()):
            if seat.id not in self._records:
                self._records[seat.id] = Record(seat.id, seat.at, countries.get(seat.id))
            self._records[seat.id].add(seat)
        entrants = self.seats.join(seats, on="event_n", how="semi").group_by("event_n").agg(pl.col("id").unique())
        self._entrants = {event_n: set(ids) for event_n, ids in entrants.iter_rows()}

    def share_company(self, one: Record, other: Record) -> bool:
        """Says whether an event of the one and an event of the other have at least two players in common."""
        return any(
            len(self._entrants[own_event] & self._entrants[other_event]) >= 2
            for own_event in one.games_by_event
            for other_event in other.games_by_event
        )

    @cached_property
    def common_words(self) -> set[str]:
        """Holds the words that stand in several names. Names that differ only in the order of words count as one."""
        names = pl.Series("word", list(map(fold, self.names["player"])), dtype=pl.String)
        words = names.str.extract_all(r"[\p{L}\p{M}]+").to_frame().with_row_index("n").explode("word")
        # A sum of hashes is blind to order, and far quicker than sorting each name's words.
        distinct = words.select("word", name=pl.col("word").hash().sum().over("n")).unique()
        return set(distinct["word"].value_counts().filter(pl.col("count") > 1)["word"])
