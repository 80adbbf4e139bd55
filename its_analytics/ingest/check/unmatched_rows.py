"""A row of players.csv or starting_ratings.csv that matches no player may be meant for one with a similar name."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.check.lookalikes import LIKENESSES, alike_names
from its_analytics.ingest.frames import both_sides
from its_analytics.ingest.identify.matcher import RulingMatcher, cited
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.rulings import Doubt, Ruling
from its_analytics.ingest.starting_ratings import StartingRatings
from its_analytics.names.likeness import are_near_pins
from its_analytics.names.players import NAME_ID

_SAME_NAME = ("spacing", "order")


class _Person(NamedTuple):
    """A row of a list, or a player with the address of their first result."""

    at: int
    id: str
    name: str

    @property
    def has_pin(self) -> bool:
        return not self.id.startswith(NAME_ID)


def _alike(rows: pl.DataFrame, players: pl.DataFrame) -> Iterator[tuple[_Person, _Person]]:
    """Yields each row with each player whom it may mean. Both frames have the columns of `_Person`."""
    people = pl.concat([rows.select(_Person._fields), players.select(_Person._fields)], how="vertical_relaxed")
    pairs = alike_names(people["name"]).with_columns(row=pl.min_horizontal("n", "m"), own=pl.max_horizontal("n", "m"))
    pairs = pairs.filter(pl.col("row") < rows.height, pl.col("own") >= rows.height)
    for n, m, rank in pairs.group_by("row", "own").agg(pl.min("likeness")).sort("row", "own").iter_rows():
        row, player = _Person(*people.row(n)), _Person(*people.row(m))
        have_unlike_pins = row.has_pin and player.has_pin and not are_near_pins(row.id, player.id)
        if not have_unlike_pins or LIKENESSES[rank] in _SAME_NAME:
            yield row, player


def _results(data: Ingested) -> pl.DataFrame:
    """The `id`, `season` and address of each player's games and places."""
    games = data.games.filter("has_result", ~pl.col("is_bye"))
    return pl.concat(both_sides(frame, "id", shared=("season", "at")) for frame in (games, data.placings))


def _with_results(players: pl.DataFrame, results: pl.DataFrame) -> pl.DataFrame:
    first_results = results.group_by("id").agg(pl.min("at"))
    return players.select("id", "name").join(first_results, on="id").sort("id")


def _ask(code: str, rows: pl.DataFrame, players: pl.DataFrame, results: pl.DataFrame, matcher: RulingMatcher) -> None:
    for row, player in _alike(rows, _with_results(players, results)):
        goes, stays = (player, row) if row.has_pin and not player.has_pin else (row, player)
        same = Ruling("same", player=cited(goes.id, goes.name), other=cited(stays.id, stays.name))
        addresses = results.filter(id=player.id)["at"].sort().to_list()
        matcher.ask(
            code,
            row.at,
            Doubt(yes=same, no=same.as_("different"), games=len(addresses)),
            name=row.name,
            pin=row.id if row.has_pin else None,
            other=player.name,
            known_as=player.id if player.has_pin else None,
            there=player.at,
            holds=addresses,
        )


def doubt_listed_players(data: Ingested, matcher: RulingMatcher) -> None:
    """No game depends on such a row, so none waits. hiding.py looks after the rows of anonymous players."""
    absent = data.listed.filter(~pl.col("anonymous")).drop_nulls("listed_name").join(data.players, on="id", how="anti")
    if absent.is_empty():
        return
    rows = absent.rename({"listed_name": "name"}).sort("at")
    unlisted = data.players.join(data.listed, on="id", how="anti")
    _ask("listed_player_unmatched", rows, unlisted, _results(data), matcher)


def doubt_starting_ratings(data: Ingested, starts: StartingRatings, matcher: RulingMatcher) -> None:
    """The player's games of that season wait, as each of them would change by other points."""
    for (season,), rows in starts.unmatched.group_by("season", maintain_order=True):
        rated = [player for key, player in starts.ratings if key == season]
        unrated = data.players.filter(~pl.col("id").is_in(rated))
        _ask("starting_rating_unmatched", rows, unrated, _results(data).filter(season=season), matcher)
