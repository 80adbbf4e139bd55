"""Finds the events that a row or a sheet belongs to."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import Any

import polars as pl

from its_analytics.ingest.identify.stage import Identified
from its_analytics.ingest.sources import SHEET_OF, Sources, row_of, sheet_address, sheet_of


class Places:
    """Nothing is worked out until it is asked for, as most builds hold nothing back."""

    def __init__(self, identified: Identified, sources: Sources) -> None:
        self._identified, self._sources = identified, sources

    @cached_property
    def _rows(self) -> tuple[list[int], list[int]]:
        """The sorted addresses of the identified rows, and the event of each."""
        rows = self._identified.rows.select("at", "event_n").sort("at")
        return rows["at"].to_list(), rows["event_n"].to_list()

    @cached_property
    def _read(self) -> pl.DataFrame:
        return self._identified.read.sort("at", maintain_order=True)

    @cached_property
    def _read_addresses(self) -> list[int]:
        return self._read["at"].to_list()

    @cached_property
    def _position_of_game(self) -> dict[int, int]:
        return {n: position for position, n in enumerate(self._identified.rows["n"].to_list())}

    @cached_property
    def events_with_games(self) -> set[int]:
        return set(self._identified.rows.filter(~pl.col("is_placing"))["event_n"].unique())

    @cached_property
    def _events_by_sheet(self) -> dict[int, set[int]]:
        sheets = self._identified.rows.group_by(SHEET_OF).agg(pl.col("event_n").unique())
        return {sheet: set(events) for sheet, events in sheets.iter_rows()}

    def events_of_file(self, name: str) -> set[int]:
        sheets = (sheet_of(at) for at, source in self._sources.items() if source.file.name == name)
        return {n for sheet in sheets for n in self._events_by_sheet.get(sheet, ())}

    def row(self, at: int) -> dict[str, Any] | None:
        """What the first game at that address says, whether or not it could be identified."""
        position = bisect_left(self._read_addresses, at)
        is_there = position < self._read.height and self._read_addresses[position] == at
        return self._read.row(position, named=True) if is_there else None

    def game(self, n: int) -> dict[str, Any]:
        return self._identified.rows.row(self._position_of_game[n], named=True)

    def reports_of_game(self, at: int) -> list[int]:
        """The rows with that row's event, players and round. One of them may correct another."""
        row = self.row(at)
        if not row or not (row["id_1"] and row["id_2"]):
            return []
        players, when = [row["id_1"], row["id_2"]], "round" if row["round"] else "date"
        same = [pl.col(name).eq_missing(row[name]) for name in ("event_n", when)]
        return self._read.filter(*same, pl.col("id_1").is_in(players), pl.col("id_2").is_in(players))["at"].to_list()

    def events(self, at: int) -> set[int]:
        """A row that has no event of its own goes with the game above it. A header goes with its whole sheet."""
        if self._sources.of(at).file.role == "events":
            return self._listed_at(at)
        addresses, events = self._rows
        first, end = bisect_left(addresses, at), bisect_right(addresses, at)
        if first < end:
            return set(events[first:end])
        if first and sheet_address(addresses[first - 1]) == sheet_address(at):
            return {events[first - 1]}
        return self._events_by_sheet.get(sheet_of(at)) or self.events_of_file(self._sources.of(at).file.name)

    def _listed_at(self, at: int) -> set[int]:
        """The events of a row of events.csv, or of all its rows if the address is above them."""
        listings = [(each.at, n) for n, group in enumerate(self._identified.groups) for each in group.listings]
        rows = [row for row in self._identified.context.events["at"] if sheet_of(row) == sheet_of(at)]
        is_above = not row_of(at) or at < min(rows, default=0)
        return {n for row, n in listings if row == at or (is_above and sheet_of(row) == sheet_of(at))}
