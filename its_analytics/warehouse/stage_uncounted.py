"""The games that do not count yet, as frames for the SQL: those without a result, and those that are held."""

import polars as pl

from its_analytics.ingest.frames import mapped, who
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.sources import ROW_OF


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


def stage_held(data: Ingested) -> pl.DataFrame:
    distinct = {id(reason): reason for reason in data.reasons}  # one doubt may hold thousands of games
    worded = {key: (data.in_words([reason])[0].code, data.question(reason)) for key, reason in distinct.items()}
    codes, questions = ({n: worded[id(reason)][part] for n, reason in enumerate(data.reasons)} for part in (0, 1))
    return data.held.with_columns(
        player_1=who(1),
        player_2=who(2),
        code=mapped("reason", codes),
        question=mapped("reason", questions),
        file=data.sources.per_sheet(lambda source: data.scrub(source.file.name), pl.String),
        sheet=data.sources.per_sheet(lambda source: source.sheet and data.scrub(source.sheet), pl.String),
        row=ROW_OF.cast(pl.Int32),
    )
