"""Staged games through the Elo kernel, season by season, to the rows of the ledger."""

import polars as pl

from its_analytics.ratings.season import Placing, RatedGames, rate_season
from its_analytics.rules.load import Rules
from its_analytics.rules.season import Season
from its_analytics.warehouse.stage import IS_PLAYED, Stage, column_at, interleave

_EVENT_DAY = pl.col("date").cast(pl.Int64) * (1 << 32) + pl.col("event_n")  # an event's day, in the order of counting
_COLUMNS = ("season", "event_n", "date", "round", "game_id", "k")


def _season_ledger(season: Season, games: pl.DataFrame, placings: pl.DataFrame, stage: Stage) -> pl.DataFrame:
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
        start=season.rating.start,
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


def stage_ledger(stage: Stage, rules: Rules, unrated: list[str]) -> pl.DataFrame:
    """A row per player and rated game or placing. `unrated` holds the ids of the events to leave out."""
    events, players = stage["events"], stage["players"]
    rated = ~column_at(events, "event_id", "event_n").is_in(unrated) if unrated else pl.lit(True)
    games = stage["games"].select(
        *_COLUMNS, "player_n_1", "player_n_2", "score_1", "is_bye", "is_forfeit", "has_ringer"
    )
    games, placings = games.filter(rated & IS_PLAYED), stage["placings"].filter(rated)
    played = set(events["season"].unique()) or {next(iter(rules.seasons))}
    return pl.concat(
        _season_ledger(season, games.filter(season=key), placings.filter(season=key), stage).with_columns(
            column_at(events, "event_id", "event_n"),
            column_at(events, "event_name", "event_n"),
            player_id=column_at(players, "id", "player_n"),
            player_name=column_at(players, "name", "player_n"),
            opponent_id=column_at(players, "id", "opponent_n"),
        )
        for key, season in rules.seasons.items()
        if key in played
    )
