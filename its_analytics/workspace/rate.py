"""The whole build on a frame of games, with no workspace."""

import io
from typing import Any

import polars as pl
import pyarrow as pa

from its_analytics.errors import InputError, Problem
from its_analytics.ingest.read.files import facts_file, in_memory
from its_analytics.ingest.recognise.header_words import Headers
from its_analytics.names.seasons import find_season
from its_analytics.queries.lookups import one_of
from its_analytics.rules.load import load_rules
from its_analytics.warehouse.catalogue import TABLES
from its_analytics.warehouse.connection import connect
from its_analytics.warehouse.steps import fill
from its_analytics.workspace.reading import read

_NAME = "games.parquet"


def table_from_frame(games: Any, season: str | None, table: str) -> tuple[pa.Table, list[Problem]]:
    table, rules = one_of("table", table, TABLES), load_rules()
    if not isinstance(games, pl.DataFrame):  # as text, because a pandas column may mix types
        games = pl.DataFrame({str(name): pa.array(column.astype("string")) for name, column in games.items()})
    games.write_parquet(parquet := io.BytesIO())

    chosen = rules.latest
    if season:
        named = find_season(str(season), {key: each.name for key, each in rules.seasons.items()})
        chosen = rules.seasons[named or one_of("season", str(season), rules.seasons)]
    facts = {"season": chosen.id} if season else {}
    if not any(column and column.quantity == "date" for column in map(Headers({}).read, games.columns)):
        facts["date"] = str(chosen.start)
    data = read([in_memory(_NAME, parquet.getvalue()), facts_file(_NAME, facts)])
    problems = [problem._replace(file=None) for problem in data.problems if problem.code != "skipped"]
    if data.findings.failed:
        raise InputError("Nothing was rated. The frame's rows are counted from 1.", problems)
    if data.events.is_empty():
        raise InputError("The frame holds no games. It needs columns such as player_1, op_1, player_2 and op_2.")
    with connect() as db:
        fill(db, data)
        return db.table(table).to_arrow_table(), problems
