"""Army lists as frames for the SQL. Each list gets a number for each event and player, and its name is dropped."""

import polars as pl

from its_analytics.ingest.frames import both_sides
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.read.otm import MANAGERS_FILE

_LIST = ("event_n", "id", "faction", "key")


def stage_lists(data: Ingested, games: pl.DataFrame, placings: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """`games` must already have `game_id`, and both frames must have their event's columns."""
    sided, shared = ("id", "faction", "lists", "list_points"), ("at", "event_n", "season", "event_id", "game_id")
    with_lists = pl.col("lists_1").is_not_null() | pl.col("lists_2").is_not_null()
    frames = (games.filter(with_lists), placings.filter(with_lists).with_columns(game_id=pl.lit(None, pl.Int64)))
    seats = pl.concat(both_sides(frame, *sided, shared=shared) for frame in frames).drop_nulls(["id", "lists"])
    is_handed_in = data.sources.per_sheet(lambda source: source.format == MANAGERS_FILE, pl.Boolean)
    is_one_of_several = pl.col("lists").str.contains("\n")
    seats = seats.with_columns(
        key=pl.col("lists").str.split("\n"),
        was_played=pl.col("game_id").is_not_null() & ~is_handed_in & ~is_one_of_several,
    )
    seats = seats.explode("key").join(data.units, on="key", how="semi")
    lists = seats.group_by(*_LIST, "season", "event_id").agg(pl.max("list_points"), pl.col("was_played").any())
    lists = lists.sort(_LIST).with_row_index("list_id", offset=1)
    lists = lists.with_columns(pl.col("list_id").cast(pl.Int64), may_be_shown=data.context.shows_lists)
    in_games = seats.drop_nulls("game_id").join(lists, on=_LIST, nulls_equal=True)
    return {
        "lists": lists.drop("key"),
        "list_units": lists.select("season", "list_id", "key").join(data.units, on="key").drop("key"),
        "game_lists": in_games.select("season", "game_id", "id", "list_id"),
    }
