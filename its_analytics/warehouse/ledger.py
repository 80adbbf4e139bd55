"""Rates the staged games season by season, and makes the rows of the ledger."""

import numpy as np
import polars as pl

from its_analytics.arrays import Floats
from its_analytics.ingest.frames import mapped
from its_analytics.ingest.ingested import Ingested
from its_analytics.ratings.season import Placing, RatedGames, rate_season
from its_analytics.rules.season import Season
from its_analytics.warehouse.stage import IS_PLAYED, Stage, column_at, interleave

_EVENT_DAY = pl.col("date").cast(pl.Int64) * (1 << 32) + pl.col("event_n")  # an event's day, in the order of counting
_COLUMNS = ("season", "event_n", "date", "round", "game_id", "k")


def _season_ledger(
    season: Season, games: pl.DataFrame, placings: pl.DataFrame, stage: Stage, start: Floats
) -> pl.DataFrame:
    games = games.select(*_COLUMNS, "player_n_1", "player_n_2", score="score_1", event_day=_EVENT_DAY)
    placings = placings.with_columns(
        weight=column_at(stage["events"], "rounds", "event_n"), date=column_at(stage["events"], "start_date", "event_n")
    )
    placings = placings.with_columns(event_day=_EVENT_DAY).sort("event_day", "place", "player_n")
    tables = placings.partition_by("event_day")
    ledger = rate_season(
        RatedGames(
            player_1=games["player_n_1"].cast(pl.Int64).to_numpy(),
            player_2=games["player_n_2"].cast(pl.Int64).to_numpy(),
            score_1=games["score"].to_numpy(),
            k=games["k"].to_numpy(),
            stage=games["event_day"].rle_id().cast(pl.Int64).to_numpy(),
        ),
        [
            Placing(
                position=games["event_day"].search_sorted(int(table["event_day"][0])),
                players=table["player_n"].cast(pl.Int64).to_numpy(),
                places=table["place"].to_numpy(),
                k=table["k"][0] * table["weight"][0],
            )
            for table in tables
        ],
        stage["players"].height,
        start=start,
        scale=season.rating.scale,
        update=season.rating.update,
    )
    games = games.with_columns(
        pl.Series(name, values) for name, values in ledger._asdict().items() if name != "placings"
    )
    sides = [
        games.select(
            *_COLUMNS,
            "event_day",
            seat=2 * pl.col("game_id") + side,
            player_n=f"player_n_{side}",
            opponent_n=f"player_n_{3 - side}",
            weight=pl.lit(1, pl.Int32),
            rating_before=f"before_{side}",
            rating_after=f"after_{side}",
            rated_at=f"rated_at_{side}",
            opponent_rated_at=f"rated_at_{3 - side}",
            expected=pl.col("expected_1") if side == 1 else 1 - pl.col("expected_1"),
            score=pl.col("score") if side == 1 else 1 - pl.col("score"),
        )
        for side in (1, 2)
    ]
    rows = interleave(sides[0], sides[1], "seat")
    if tables:
        placed = [
            table.select("season", "event_n", "date", "k", "event_day", "player_n", "weight").with_columns(
                rating_before=rated.before,
                rated_at=rated.before,
                rating_after=rated.after,
                expected=rated.expected,
                score=rated.score,
            )
            for table, rated in zip(tables, ledger.placings, strict=True)
        ]
        rows = pl.concat([rows, *placed], how="diagonal").sort("event_day", maintain_order=True)
    return rows.drop("event_day", "seat").with_columns(step=pl.int_range(1, pl.len() + 1))


def _starts(season: Season, last: tuple[str, Floats] | None, data: Ingested, ids: pl.Series) -> pl.DataFrame:
    """Each player's rating at the season's start. `last` is the season before, with its final ratings."""
    listed = {
        data.hidden.get(player, player): value for (key, player), value in data.starts.items() if key == season.id
    }
    usual = season.rating.start
    carried = usual + season.rating.carry * (last[1] - usual) if last else np.full(len(ids), usual)
    rows = pl.DataFrame({"player_id": ids, "carried": carried}).with_columns(
        listed=mapped("player_id", listed, pl.Float64)
    )
    is_carried = pl.col("listed").is_null() & (pl.col("carried") != usual)
    return rows.select(
        "player_id",
        season=pl.lit(season.id),
        rating=pl.coalesce("listed", "carried"),
        source=pl.when(is_carried).then(pl.lit("carried")).when(pl.col("listed").is_not_null()).then(pl.lit("listed")),
        from_season=pl.when(is_carried).then(pl.lit(last and last[0], pl.String)),
    )


def stage_ledger(stage: Stage, data: Ingested, unrated: list[str]) -> Stage:
    """Makes the ledger and the starting ratings. `unrated` holds the ids of the events to leave out."""
    events, players, seasons = stage["events"], stage["players"], data.context.rules.seasons
    rated = ~column_at(events, "event_id", "event_n").is_in(unrated) if unrated else pl.lit(True)
    games = stage["games"].select(
        *_COLUMNS, "player_n_1", "player_n_2", "score_1", "is_bye", "is_forfeit", "has_ringer"
    )
    games, placings = games.filter(rated & IS_PLAYED), stage["placings"].filter(rated)
    used = {*events["season"].unique(), *(key for key, _ in data.starts)} or {next(iter(seasons))}
    ledgers, starts, last = [], [], None
    for key in (key for key in seasons if key in used):
        own = _starts(seasons[key], last, data, players["id"])
        ratings = own["rating"].to_numpy().copy()
        ledger = _season_ledger(seasons[key], games.filter(season=key), placings.filter(season=key), stage, ratings)
        final = ledger.group_by("player_n").agg(pl.last("rating_after"))
        ratings[final["player_n"].to_numpy()] = final["rating_after"].to_numpy()
        last = key, ratings
        starts.append(own.drop_nulls("source"))
        ledgers.append(
            ledger.with_columns(
                column_at(events, "event_id", "event_n"),
                column_at(events, "event_name", "event_n"),
                player_id=column_at(players, "id", "player_n"),
                player_name=column_at(players, "name", "player_n"),
                opponent_id=column_at(players, "id", "opponent_n"),
            )
        )
    return {"ledger": pl.concat(ledgers), "starts": pl.concat(starts)}
