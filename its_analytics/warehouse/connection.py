"""Attaching files and frames to DuckDB, with plain words for a file that will not open."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from its_analytics.database import Connection
from its_analytics.errors import WarehouseError
from its_analytics.warehouse.catalogue import literal

if TYPE_CHECKING:
    import polars as pl

_SIGNS_OF_A_LOCK = ("Could not set lock", "another process", "file handle conflict", "already open")


class InUse(WarehouseError):
    """A file that another program holds, or that we may not open."""


def duckdb_can_write(path: Path) -> bool:
    """DuckDB takes a ? in a path for the start of a URL's query, and needs the path to be UTF-8."""
    return not re.search("[?\ud800-\udfff]", os.fsencode(os.path.realpath(path)).decode(errors="surrogateescape"))


@contextmanager
def _in_sql(path: Path) -> Iterator[str]:
    """Yields the path as an SQL literal. A path that is not UTF-8 is reached through a temporary link."""
    try:
        text = os.fsencode(path.absolute()).decode()
    except UnicodeDecodeError:
        with tempfile.TemporaryDirectory() as folder:
            (link := Path(folder, "link")).symlink_to(path.absolute().parent)
            yield literal(link / path.name)
    else:
        yield literal(text)


def attach(db: Connection, path: Path, name: str, options: str = "READ_ONLY") -> None:
    try:
        with _in_sql(path) as text:
            db.execute(f"ATTACH {text} AS {name} (TYPE duckdb, {options})")
    except duckdb.Error as error:
        if any(sign in str(error) for sign in _SIGNS_OF_A_LOCK):
            holder = str(error).partition("Conflicting lock is held in ")[2].partition(". See")[0]
            raise InUse(
                f"{path} is open for writing in another program{f': {holder}' if holder else ''}. "
                "Close it there, or open it read-only, and try again. Nothing was changed."
            ) from None
        if "Permission denied" in str(error):
            raise InUse(f"{path} cannot be opened: permission denied.") from None
        raise


def objects(db: Connection, name: str) -> set[str]:
    """The names of all tables, views, macros and other objects in an attached database."""
    kinds = {
        "tables": "table",
        "views": "view",
        "functions": "function",
        "sequences": "sequence",
        "types": "type",
        "indexes": "index",
    }
    selects = [
        f"SELECT schema_name || '.' || {kind}_name FROM duckdb_{plural}() WHERE database_name = '{name}'"
        + (" AND NOT internal" if kind in ("view", "function", "type") else "")
        for plural, kind in kinds.items()
    ]
    return {row[0] for row in db.execute(" UNION ALL ".join(selects)).fetchall()}


def stored_columns(db: Connection, name: str) -> set[str]:
    """The columns of an attached database's tables, as SCHEMA.TABLE.COLUMN."""
    query = "SELECT concat_ws('.', schema_name, table_name, column_name) FROM duckdb_columns() WHERE database_name = ?"
    return {
        row[0]
        for row in db.execute(f"{query} AND table_oid IN (SELECT table_oid FROM duckdb_tables())", [name]).fetchall()
    }


def tables_without_comment(db: Connection, name: str) -> set[str]:
    """The tables and views of an attached database that cannot be ours, as each of ours has a comment."""
    query = """
        SELECT schema_name || '.' || table_name FROM duckdb_tables() WHERE database_name = $1 AND comment IS NULL
        UNION
        SELECT schema_name || '.' || view_name FROM duckdb_views() WHERE database_name = $1 AND comment IS NULL
    """
    return {row[0] for row in db.execute(query, [name]).fetchall()}


class _Stream:
    """Hands a frame to DuckDB as an Arrow stream. Given the frame itself, DuckDB would import pyarrow and pandas."""

    def __init__(self, frames: Mapping[str, "pl.DataFrame"], name: str) -> None:
        self.frames, self.name = frames, name  # DuckDB would keep a frame alive until its transaction ends

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.frames[self.name].__arrow_c_stream__()


def register(db: Connection, frames: Mapping[str, "pl.DataFrame"], names: Iterable[str] = ()) -> None:
    """Lets SQL read the frames, or only the named ones, as stage_NAME."""
    for name in names or frames:
        db.register(f"stage_{name}", _Stream(frames, name))
