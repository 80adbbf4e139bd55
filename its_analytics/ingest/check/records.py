"""What the results say of each player, as evidence of who they are."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from its_analytics.ingest.frames import both_sides
from its_analytics.text import fold


@dataclass
class Record:
    at: int  # of their first row
    events: Counter[int] = field(default_factory=Counter)  # their games in each
    # The opponent, by event and written round or a game's own number.
    seats: dict[tuple[int, int], str | None] = field(default_factory=dict)
    roundless: set[int] = field(default_factory=set)  # events
    factions: set[str] = field(default_factory=set)
    countries: set[str] = field(default_factory=set)
    spellings: dict[str | None, int] = field(default_factory=dict)  # the first row of each

    def first_as(self, name: str) -> int:
        return self.spellings.get(name, self.at)

    @property
    def games(self) -> int:
        return self.events.total()

    def sat_with(self, other: "Record") -> bool:
        """Whether both were in one event. A name that only fills the other's gaps, or repeats a game, may be a slip."""
        together = self.seats.keys() & other.seats.keys()
        if any(not self.seats[seat] or self.seats[seat] != other.seats[seat] for seat in together):
            return True
        both = self.roundless & other.roundless
        return any(min(self.events[n], other.events[n]) > 1 for n in both)


class Records:
    """A `Record` is made only for those who are in doubt."""

    def __init__(self, games: pl.DataFrame, placings: pl.DataFrame, players: pl.DataFrame) -> None:
        seat = pl.when("round_written").then("round").otherwise(-1 - pl.int_range(pl.len())).cast(pl.Int64)
        self.seats = pl.concat(
            both_sides(
                rows.with_columns(met_1="id_2", met_2="id_1"),
                "id",
                "player",
                "faction",
                "met",
                shared=("event_n", "seat", "at"),
            )
            for rows in (games.with_columns(seat=seat), placings.with_columns(seat=pl.lit(0, pl.Int64)))
        ).drop_nulls("id")
        self.players = players
        self._records: dict[str, Record] = {}
        self._fields: dict[int, set[str]] = {}

    def __getitem__(self, player: str) -> Record:
        return self._records[player]

    @cached_property
    def names(self) -> pl.DataFrame:
        """A row for each name that a player is written under, with the player's `games`."""
        uses = self.seats.group_by("id", "player").agg(pl.min("at"), games=pl.len(), events=pl.n_unique("event_n"))
        return uses.with_columns(pl.sum("games").over("id")).drop_nulls("player").sort("at", "id", "player")

    @cached_property
    def name_of(self) -> dict[str, str]:
        playing = self.players.filter(pl.col("id").is_in(self.seats["id"].unique().implode()))
        return dict(zip(playing["id"].to_list(), playing["name"].to_list(), strict=True))

    def load(self, players: set[str]) -> None:
        if not players:
            return
        own = self.seats.filter(pl.col("id").is_in(list(players)))
        for event, seat, at, player, name, faction, met in own.sort("at").iter_rows():
            record = self._records.get(player) or self._records.setdefault(player, Record(at))
            record.spellings.setdefault(name, at)
            record.events[event] += 1
            record.seats[event, seat] = met
            if seat < 0:
                record.roundless.add(event)
            if faction:
                record.factions.add(faction)
        countries = self.players.filter(pl.col("id").is_in(list(players))).select("id", "country").drop_nulls()
        for player, country in countries.iter_rows():
            self._records[player].countries.add(country)
        fields = self.seats.join(own, on="event_n", how="semi").group_by("event_n").agg(pl.col("id").unique())
        self._fields = {event: set(ids) for event, ids in fields.iter_rows()}

    def share_company(self, one: Record, other: Record) -> bool:
        """Whether at least two others have been at events with both."""
        fields = [self._fields[event] for event in other.events]
        return any(len(self._fields[event] & each) > 1 for event in one.events for each in fields)

    @cached_property
    def _word_uses(self) -> dict[str, int]:
        """In how many names each word stands, whatever the order of their words."""
        names = pl.Series("word", list(map(fold, self.names["player"])), dtype=pl.String)
        parts = names.str.extract_all(r"[\p{L}\p{M}]+").to_frame().with_row_index("n").explode("word")
        # A sum of hashes is blind to order, and far quicker than sorting each name's words.
        distinct = parts.select("word", name=pl.col("word").hash().sum().over("n")).unique()
        return dict(distinct["word"].value_counts().filter(pl.col("count") > 1).iter_rows())

    def are_usual(self, words: set[str]) -> bool:
        """Whether each is also part of another name, as Tim and Tom may be. A slip of the hand makes no such word."""
        return len(words) == 2 and words <= self._word_uses.keys()
