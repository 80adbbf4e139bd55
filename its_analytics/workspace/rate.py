"""The whole build on a frame of games, with no workspace."""

import io
import os
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa

from its_analytics.database import connect, first_line, seal
from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders
from its_analytics.ingest.context import context_of
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.read.files import RawFile, as_toml, facts_file, find_files, in_memory
from its_analytics.ingest.recognise.header_words import Headers
from its_analytics.ingest.recognise.questions import topic_of
from its_analytics.ingest.recognise.stated import meaning_of_key
from its_analytics.names.seasons import find_season
from its_analytics.queries.lookups import one_of
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.catalogue import TABLES
from its_analytics.warehouse.connection import register
from its_analytics.warehouse.internal import create_names_and_site
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.steps import fill
from its_analytics.words import waiting
from its_analytics.workspace.incoming import keys_of
from its_analytics.workspace.reading import read

_LENT = ("season", "aliases", "players", "events", "rulings", "settings", "ratings")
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


def _renamed(games: pl.DataFrame, columns: Mapping[str, str]) -> pl.DataFrame:
    for ours, theirs in columns.items():
        if theirs not in games.columns or not meaning_of_key(ours):
            raise InputError(
                f'`columns` has "{ours}": "{theirs}". Each key is our name, and each value a column of the frame, '
                f'as in {{"player_1": "home"}}. The frame has: {", ".join(games.columns)}.'
            )
    headers, stated = Headers({}), {topic_of(meaning) for ours in columns if (meaning := meaning_of_key(ours))}
    rivals = [name for name in games.columns if (meaning := headers.read(name)) and topic_of(meaning) in stated]
    others = games.drop({*columns.values(), *columns, *rivals}, strict=False)
    return games.select(*others.columns, **{ours: pl.col(theirs) for ours, theirs in columns.items()})


def _rule_files(rules: Path | Mapping[str, Any], season: str | None) -> list[RawFile]:
    """Rules with dates of their own are a new season. Others change every shipped season."""
    text = rules.read_bytes() if isinstance(rules, Path) else as_toml(rules).encode()
    file = in_memory("rules.toml", text)._replace(role="season")
    shipped = context_of([]).rules.seasons
    if {"start", "end"} <= (keys_of(file) or {}).keys() and season not in shipped:
        name = season or (rules.stem if isinstance(rules, Path) else "own")
        return [file._replace(name=f"seasons/{name}.toml")]
    return [file._replace(amends=key) for key in shipped]


def _read_frame(
    games: Any, season: str | None, lent: list[RawFile], folders: Folders | None, columns: Mapping[str, str]
) -> tuple[Ingested, list[Problem]]:
    if not isinstance(games, pl.DataFrame):
        if set(games.columns) >= _OF_RESULTS:
            games = pl.DataFrame(games)
        else:  # as text, because a pandas column may mix types
            games = pl.DataFrame({str(name): pa.array(column.astype("string")) for name, column in games.items()})
    games = _renamed(games, columns)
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
    return data, problems + waiting(data.held.height, data.held["event_name"].n_unique())


def table_from_frame(
    games: Any, season: str | None, table: str, folders: Folders | None
) -> tuple[pa.Table, list[Problem]]:
    table = one_of("table", table, TABLES)
    data, problems = _read_frame(games, season, _lent_files(folders) if folders else [], folders, {})
    with connect() as db:
        fill(db, data)
        return db.table(table).to_arrow_table(), problems


def warehouse_from_frame(
    games: Any, season: str | None, rules: Path | Mapping[str, Any] | None, columns: Mapping[str, str]
) -> tuple[Reader, list[Problem]]:
    rule_files = _rule_files(rules, season and str(season)) if rules else []
    data, problems = _read_frame(games, season, rule_files, None, columns)
    db = connect().execute("ATTACH ':memory:' AS its; USE its; SET temp_directory = ''")
    fill(db, data)
    create_names_and_site(db, data)
    seal(db)
    reader = Reader(Folders(os.devnull), db)  # no folder can be below that, so no command finds a file or leaves one
    reader.rule_files = rule_files
    return reader, problems
