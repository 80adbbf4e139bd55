"""The whole build on a frame of games, with no workspace."""

import io
from contextlib import nullcontext
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa

from its_analytics.database import connect, first_line
from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders
from its_analytics.ingest.context import context_of
from its_analytics.ingest.read.files import RawFile, facts_file, find_files, in_memory
from its_analytics.ingest.recognise.header_words import Headers
from its_analytics.names.seasons import find_season
from its_analytics.queries.lookups import one_of
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.catalogue import TABLES
from its_analytics.warehouse.connection import register
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.steps import fill
from its_analytics.words import waiting
from its_analytics.workspace.reading import read

_LENT = ("season", "aliases", "players", "events", "rulings", "settings")
_OF_RESULTS = {"event_id", "game_id", "player_id", "opponent_id", "op", "outcome", "is_bye", "is_forfeit"}


def _lent_files(folders: Folders) -> list[RawFile]:
    if not folders.raw.is_dir():
        raise InputError(f"There is no workspace at {folders.root}.")
    files = find_files(folders.raw, results=False)
    if not any(file.role == "results" and not file.in_demo for file in files):  # the demo is all that it holds
        files = [file._replace(name=f"its {file.name}") if file.in_demo else file for file in files]
    return [file for file in files if file.role in _LENT and not file.in_demo]


def _as_games(results: pl.DataFrame, folders: Folders | None) -> list[pl.DataFrame]:
    """Puts our own table `results` into the canonical layout. Only a workspace knows events' kinds, K and ringers."""
    if not folders and "has_ringer" in results.columns and results["has_ringer"].cast(pl.Boolean).any():
        raise InputError("These results have a ringer, whom only the rulings name. Give `workspace` too.")
    with Reader(folders, any_version=True) if folders else nullcontext() as reader, connect() as db:
        known = "SELECT event_id, kind, points AS army_points, k, extras, country FROM events"
        events = reader.frame(known) if reader else pl.DataFrame(schema={"event_id": pl.String})
        register(db, {"results": results})
        try:
            games = pl.DataFrame(db.sql(query("results_as_games")))
        except duckdb.Error as error:
            raise InputError(
                f"The frame is like our table `results`, but lacks part of it: {first_line(error)}"
            ) from None
    if "kind" in events.columns:
        games = games.drop("kind").join(events, on="event_id", how="left", maintain_order="left")
    games, by_winner = games.drop("event_id"), pl.col("winner").is_not_null()
    tables = [games.filter(~by_winner).drop("winner"), games.filter(by_winner).drop("op_1", "op_2", "forfeit")]
    return [table for table in tables if table.height] or tables[:1]


def _as_file(number: int, games: pl.DataFrame, facts: dict[str, str]) -> list[RawFile]:
    games.write_parquet(parquet := io.BytesIO())
    return [in_memory(f"games-{number}.parquet", parquet.getvalue()), facts_file(f"games-{number}.parquet", facts)]


def table_from_frame(
    games: Any, season: str | None, table: str, folders: Folders | None
) -> tuple[pa.Table, list[Problem]]:
    table = one_of("table", table, TABLES)
    lent = _lent_files(folders) if folders else []
    if not isinstance(games, pl.DataFrame):
        if set(games.columns) >= _OF_RESULTS:
            games = pl.DataFrame(games)
        else:  # as text, because a pandas column may mix types
            games = pl.DataFrame({str(name): pa.array(column.astype("string")) for name, column in games.items()})
    tables = _as_games(games, folders) if set(games.columns) >= _OF_RESULTS else [games]

    rules = context_of(lent).rules
    chosen = rules.latest
    if season:
        named = find_season(str(season), {key: each.name for key, each in rules.seasons.items()})
        chosen = rules.seasons[named or one_of("season", str(season), rules.seasons)]
    facts = {"season": chosen.id} if season else {}
    if not any(column and column.quantity == "date" for column in map(Headers({}).read, games.columns)):
        facts["date"] = str(chosen.start)
    data = read([*lent, *(file for n, rows in enumerate(tables) for file in _as_file(n, rows, facts))])
    # The lent files may well name events and players that the frame lacks.
    theirs = {file.name for file in lent}
    problems = [
        problem if problem.file in theirs else problem._replace(file=None)
        for problem in data.problems
        if problem.code != "skipped" and (problem.file not in theirs or problem.severity == "error")
    ]
    if data.findings.failed:
        raise InputError("Nothing was rated. The frame's rows are counted from 1.", problems)
    if data.events.is_empty() and not data.held.is_empty():
        raise InputError(
            "Nothing was rated, as every game is in doubt.",
            [each._replace(severity="error") for each in problems if each.severity == "warning"],
        )
    if data.is_empty:
        raise InputError("The frame holds no games. It needs columns such as player_1, op_1, player_2 and op_2.")
    problems += waiting(data.held.height, data.held["event_name"].n_unique())
    with connect() as db:
        fill(db, data)
        return db.table(table).to_arrow_table(), problems
