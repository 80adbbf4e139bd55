"""The games in the warehouse, as the arrays that the forecast model learns from."""

import datetime as dt
from typing import NamedTuple

import numpy as np
import polars as pl

from its_analytics.forecast.history import History, Pairings
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.coded import FIRST, codes
from its_analytics.warehouse.reader import Reader


class Known(NamedTuple):
    """What the played games name, in order."""

    players: pl.Series
    factions: pl.Series
    scenarios: pl.Series
    seasons: pl.Series
    last_day: dt.date | None
    last_season: str | None


def known_names(reader: Reader) -> Known:
    players, factions, scenarios, seasons, *last = reader.rows(query("forecast_names")).rows[0]
    return Known._make(
        [*(pl.Series(names or [], dtype=pl.String) for names in (players, factions, scenarios, seasons)), *last]
    )


def as_pairings(rows: pl.DataFrame, known: Known) -> Pairings:
    season = codes(rows["season"], known.seasons)
    return Pairings(
        day=rows["date"].cast(pl.Int64).to_numpy(),
        player_1=codes(rows["id_1"], known.players),
        player_2=codes(rows["id_2"], known.players),
        faction_1=codes(rows["faction_1"], known.factions),
        faction_2=codes(rows["faction_2"], known.factions),
        first=rows.select(FIRST).to_series().to_numpy(),
        season=np.where(season < 0, len(known.seasons), season),
        scenario=codes(rows["scenario"], known.scenarios),
    )


def as_history(games: pl.DataFrame, known: Known) -> History:
    return History(**as_pairings(games, known)._asdict(), margin=games["margin"].to_numpy())


def history(reader: Reader, known: Known) -> History:
    return as_history(reader.frame(query("history")), known)
