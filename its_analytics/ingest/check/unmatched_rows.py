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
from its_analytics.text import fold

_SAME_NAME = ("spacing", "order")
_VERY_SIMILAR = 85  # out of 100
_AT_ONCE = 500  # rows that are compared with all players in one matrix


class _Person(NamedTuple):
    """A row of a list, or a player with the address of their first result."""

    at: int
    id: str
    name: str

    @property
    def has_pin(self) -> bool:
        return not self.id.startswith(NAME_ID)


class _Question(NamedTuple):
    code: str
    row: _Person
    player: _Person
    results: list[int]  # the addresses of those that the answer affects


def _in_another_form(rows: pl.DataFrame, players: pl.DataFrame) -> Iterator[tuple[_Person, _Person]]:
    """Pairs the names that we would also ask about if both were in the results."""
    people = pl.concat([rows.select(_Person._fields), players.select(_Person._fields)], how="vertical_relaxed")
    pairs = alike_names(people["name"]).with_columns(row=pl.min_horizontal("n", "m"), own=pl.max_horizontal("n", "m"))
    pairs = pairs.filter(pl.col("row") < rows.height, pl.col("own") >= rows.height)
    for n, m, rank in pairs.group_by("row", "own").agg(pl.min("likeness")).sort("row", "own").iter_rows():
        row, player = _Person(*people.row(n)), _Person(*people.row(m))
        have_unlike_pins = row.has_pin and player.has_pin and not are_near_pins(row.id, player.id)
        if not have_unlike_pins or LIKENESSES[rank] in _SAME_NAME:
            yield row, player


def _most_similar(rows: pl.DataFrame, players: pl.DataFrame) -> Iterator[tuple[_Person, _Person]]:
    """Pairs each row with the closest name, if that is very close. A long name may have several typing mistakes."""
    if rows.is_empty() or players.is_empty():
        return
    import numpy as np
    from rapidfuzz import fuzz, process

    listed, playing = ([*map(_Person._make, each.select(_Person._fields).iter_rows())] for each in (rows, players))
    names = [fold(player.name) for player in playing]
    for start in range(0, len(listed), _AT_ONCE):
        batch = listed[start : start + _AT_ONCE]
        written = [fold(row.name) for row in batch]
        as_written = process.cdist(written, names, scorer=fuzz.ratio)
        in_any_order = process.cdist(written, names, scorer=fuzz.token_sort_ratio)
        scores = np.maximum(as_written, in_any_order)
        for row, own in zip(batch, scores, strict=True):
            if own.max() >= _VERY_SIMILAR:
                yield row, playing[own.argmax()]


def _alike(rows: pl.DataFrame, players: pl.DataFrame) -> set[tuple[_Person, _Person]]:
    """Pairs each row with each player whom it may mean. Both frames have the columns of `_Person`."""
    lacks_pin = pl.col("id").str.starts_with(NAME_ID)
    return {
        *_in_another_form(rows, players),
        *_most_similar(rows.filter(lacks_pin), players),
        *_most_similar(rows.filter(~lacks_pin), players.filter(lacks_pin)),
    }


def _results(data: Ingested) -> pl.DataFrame:
    """The `id`, `season` and address of each player's games and places."""
    games = data.games.filter("has_result", ~pl.col("is_bye"))
    return pl.concat(both_sides(frame, "id", shared=("season", "at")) for frame in (games, data.placings))


def _with_results(players: pl.DataFrame, results: pl.DataFrame) -> pl.DataFrame:
    first_results = results.group_by("id").agg(pl.min("at"))
    return players.select("id", "name").join(first_results, on="id").sort("id")


def _about_ratings(data: Ingested, starts: StartingRatings) -> Iterator[_Question]:
    """The player's games of that season wait, as each of them would change the ratings by other points."""
    for (season,), rows in starts.unmatched.group_by("season", maintain_order=True):
        results = _results(data).filter(~pl.col("id").is_in(starts.rated_in(season)), season=season)
        for row, player in sorted(_alike(rows, _with_results(data.players, results))):
            yield _Question("starting_rating_unmatched", row, player, results.filter(id=player.id)["at"].to_list())


def _about_players(data: Ingested) -> Iterator[_Question]:
    """The player's games wait if the row would put them on another list. hiding.py looks after anonymous players."""
    absent = data.listed.filter(~pl.col("anonymous")).drop_nulls("listed_name").join(data.players, on="id", how="anti")
    if absent.is_empty():
        return
    rows = absent.rename({"listed_name": "name"}).sort("at")
    results = _results(data).join(data.listed.select("id"), on="id", how="anti")
    places = rows.select("id", "listed_country", "area", "club").rows_by_key("id", unique=True)
    countries = dict(data.players.select("id", "country").iter_rows())
    for row, player in sorted(_alike(rows, _with_results(data.players, results))):
        country, area, club = places[row.id]
        changes_a_list = area or club or country not in (None, countries[player.id])
        code = "listed_place_unmatched" if changes_a_list else "listed_player_unmatched"
        yield _Question(code, row, player, results.filter(id=player.id)["at"].to_list())


def _as_ruling(row: _Person, player: _Person, listed: set[str]) -> Ruling:
    """A PIN stays the player's id, and the spelling in players.csv stays their name."""
    row_stays = not player.has_pin and (row.has_pin or row.id in listed)
    goes, stays = (player, row) if row_stays else (row, player)
    return Ruling("same", player=cited(goes.id, goes.name), other=cited(stays.id, stays.name))


def doubt_unmatched_rows(data: Ingested, starts: StartingRatings, matcher: RulingMatcher) -> None:
    """Asks once about each row and player, even if the row is in both lists, or in several seasons."""
    questions: dict[tuple[str, str], _Question] = {}
    for question in (*_about_ratings(data, starts), *_about_players(data)):
        first = questions.setdefault((question.row.id, question.player.id), question)
        if first is not question and question.code != "listed_player_unmatched":  # for that, nothing waits
            first.results.extend(question.results)

    listed = set(data.listed["id"])
    for code, row, player, results in questions.values():
        same, addresses = _as_ruling(row, player, listed), sorted(set(results))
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
