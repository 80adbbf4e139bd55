"""The games that wait for a result, as a frame for the SQL."""

import polars as pl

from its_analytics.ingest.ingested import Ingested


def stage_pairings(data: Ingested) -> pl.DataFrame:
    waiting = data.games.filter(~pl.col("has_result"), ~pl.col("is_bye"))
    byes = data.games.filter("is_bye").join(waiting, on=["event_n", "round"], how="semi")
    games = pl.concat([waiting, byes]).with_columns(table_number=pl.when(~pl.col("is_bye")).then("table"))
    games = games.select("event_n", "at", "date", "round", "scenario", "^(id|faction)_[12]$", "table_number")
    games = games.join(data.events.select("event_n", "season", "event_id", "event_name", "rounds"), on="event_n")
    for side in (1, 2):
        names = data.players.select(pl.col("id", "name").name.suffix(f"_{side}"))
        games = games.join(names, on=f"id_{side}", how="left")
    return games
