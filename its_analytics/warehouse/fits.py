"""Any selection of games through the balance model, season by season, to named rows."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from its_analytics.balance.season import Balance, PlayedGames, assess
from its_analytics.errors import FitError
from its_analytics.warehouse.catalogue import sql
from its_analytics.warehouse.connection import Connection
from its_analytics.words.verdicts import Subject, Verdict

FIRST = pl.col("first_turn").replace_strict({1: 1, 2: -1}, default=0, return_dtype=pl.Int64)
_DIGITS = 9  # further ones depend on the BLAS threads


class ToFit(NamedTuple):
    games: pl.DataFrame
    parent_of: dict[str, str]


def codes(column: pl.Series, names: pl.Series) -> NDArray[np.int64]:
    """Each value's position in `names`, or -1."""
    if names.is_empty():
        return np.full(len(column), -1)
    positions = pl.int_range(len(names), eager=True)
    return column.replace_strict(names, positions, default=-1, return_dtype=pl.Int64).to_numpy()


def distinct(*columns: pl.Series) -> pl.Series:
    return pl.concat(columns).drop_nulls().unique().sort()


def games_to_fit(db: Connection, selection: str = "true") -> ToFit:
    """`selection` is a condition on the table `games`."""
    games = pl.DataFrame(db.sql(sql("games_to_fit", selection=selection)))
    return ToFit(games, dict(db.execute("SELECT faction, parent_faction FROM factions").fetchall()))


def _with_verdicts(table: pl.DataFrame, subject: Subject, figure: str) -> pl.DataFrame:
    rows = table.select("games", f"{figure}_win_rate", f"{figure}_low", f"{figure}_high", "flagged").iter_rows()
    return table.with_columns(verdict=pl.Series([str(Verdict(subject, *row)) for row in rows], dtype=pl.String))


def _fit_season(season: str, games: pl.DataFrame, parent_of: dict[str, str]) -> dict[str, pl.DataFrame]:
    players = distinct(games["player_id_1"], games["player_id_2"])
    factions, scenarios = distinct(games["faction_1"], games["faction_2"]), distinct(games["scenario"])
    parents = pl.Series([parent_of[faction] for faction in factions], dtype=pl.String)
    played = PlayedGames(
        player_1=codes(games["player_id_1"], players),
        player_2=codes(games["player_id_2"], players),
        faction_1=codes(games["faction_1"], factions),
        faction_2=codes(games["faction_2"], factions),
        scenario=codes(games["scenario"], scenarios),
        first=games.select(FIRST).to_series().to_numpy(),
        score=games["score_1"].to_numpy(),
    )
    try:
        balance = assess(played, codes(parents, distinct(parents)))
    except FitError as error:
        raise FitError(f"Season {season}: {error}") from None
    names = {"faction": factions, "opponent": factions, "scenario": scenarios, "parent": distinct(parents)}
    tables = {}
    for table, columns in zip(Balance._fields, balance, strict=True):
        named = {name: names[name].gather(values) if name in names else values for name, values in columns.items()}
        rows = pl.DataFrame(named).fill_nan(None).cast({"games": pl.Int64})
        tables[table] = rows.with_columns(pl.col(pl.Float64).round(_DIGITS), season=pl.lit(season))
    tables["factions"] = _with_verdicts(tables["factions"], "faction", "adjusted")
    tables["scenarios"] = _with_verdicts(tables["scenarios"], "scenario", "first_turn")
    return tables


def fit_balance(chosen: ToFit) -> dict[str, pl.DataFrame]:
    """The tables of `Balance`, as fit_NAME. Without games they are empty, but have their columns."""
    seasons = distinct(chosen.games["season"]).to_list() or [""]
    fits = [_fit_season(season, chosen.games.filter(season=season), chosen.parent_of) for season in seasons]
    return {f"fit_{name}": pl.concat(fit[name] for fit in fits) for name in fits[0]}
