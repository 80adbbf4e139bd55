"""Staged games through the balance model, season by season, to named rows."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from its_analytics.balance.season import Balance, Games, assess
from its_analytics.errors import FitError
from its_analytics.warehouse.stage import Stage

FIRST = pl.col("first_turn").replace_strict({1: 1, 2: -1}, default=0, return_dtype=pl.Int64)


def codes(column: pl.Series, names: pl.Series) -> NDArray[np.int64]:
    """Each value's position in `names`, or -1."""
    if names.is_empty():
        return np.full(len(column), -1)
    return column.replace_strict(
        names, pl.int_range(len(names), eager=True), default=-1, return_dtype=pl.Int64
    ).to_numpy()


def distinct(*columns: pl.Series) -> pl.Series:
    return pl.concat(columns).drop_nulls().unique().sort()


def _season_fit(season: str, games: pl.DataFrame, parent_of: dict[str, str]) -> Stage:
    players = distinct(games["player_n_1"], games["player_n_2"])
    factions, scenarios = distinct(games["faction_1"], games["faction_2"]), distinct(games["scenario"])
    parents = pl.Series([parent_of[faction] for faction in factions], dtype=pl.String)
    try:
        balance = assess(
            Games(
                codes(games["player_n_1"], players),
                codes(games["player_n_2"], players),
                codes(games["faction_1"], factions),
                codes(games["faction_2"], factions),
                codes(games["scenario"], scenarios),
                games.select(FIRST).to_series().to_numpy(),
                games["op_1"].cast(pl.Int64).to_numpy(),
                games["op_2"].cast(pl.Int64).to_numpy(),
            ),
            codes(parents, distinct(parents)),
        )
    except FitError as error:
        raise FitError(f"Season {season}: {error}") from None
    names = {"faction": factions, "opponent": factions, "scenario": scenarios, "parent": distinct(parents)}
    return {
        f"fit_{table}": pl.DataFrame(
            {name: names[name].gather(values) if name in names else values for name, values in columns.items()}
        )
        .fill_nan(None)
        .with_columns(pl.col(pl.Float64).round(9), season=pl.lit(season))  # further digits depend on the BLAS threads
        .cast({"games": pl.Int64})
        for table, columns in zip(Balance._fields, balance, strict=True)
    }


def stage_fits(stage: Stage) -> Stage:
    columns = (
        "season",
        "player_n_1",
        "player_n_2",
        "faction_1",
        "faction_2",
        "scenario",
        "first_turn",
        "op_1",
        "op_2",
    )
    games = stage["games"].filter(~pl.col("is_bye") & pl.col("forfeit").is_null()).select(columns)
    parent_of = dict(stage["factions"].select("faction", "parent_faction").iter_rows())
    fits = [
        _season_fit(season, games.filter(season=season), parent_of)
        for season in distinct(games["season"]).to_list() or [""]
    ]
    return {name: pl.concat(fit[name] for fit in fits) for name in fits[0]}
