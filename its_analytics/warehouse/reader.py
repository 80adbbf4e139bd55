"""Read-only queries on a published warehouse."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import duckdb

from its_analytics.database import Connection, connect, first_line, seal
from its_analytics.errors import InputError, Problem, WarehouseError
from its_analytics.folders import Folders
from its_analytics.names.seasons import find_season
from its_analytics.warehouse.catalogue import FORMAT_VERSION, TABLES, identifier
from its_analytics.warehouse.connection import attach
from its_analytics.warehouse.rows import Rows
from its_analytics.words import did_you_mean, waiting

if TYPE_CHECKING:
    import polars as pl
    import pyarrow as pa

    from its_analytics.ingest.read.files import RawFile

Parameters = Sequence[Any] | Mapping[str, Any] | None


# A sum of integers would reach pandas as Decimal objects, and neither Parquet nor polars takes an interval.
_PLAINER = {"HUGEINT": "::BIGINT", "INTERVAL": "::VARCHAR"}
_SET_SEARCH_PATH = "SET search_path = 'its.main,its.internal'"


class Reader:
    """Reads the warehouse as it was when it was opened. A later build does not change what it sees."""

    def __init__(self, folders: Folders, unsaved: Connection | None = None, *, any_version: bool = False) -> None:
        """`unsaved` is a warehouse in memory to read instead of the file. `any_version` allows an older format."""
        self.folders = folders
        self.rule_files: list[RawFile] = []  # the season files of a warehouse in memory
        if unsaved:
            self.db, self.format_version, self.fingerprint = unsaved, FORMAT_VERSION, ""
            return
        path, build = folders.warehouse, folders.command("build")
        if not path.is_file():
            raise WarehouseError(f"There is no warehouse at {path} yet. {build} makes it.")
        self._damaged = f"The warehouse {path} is damaged, or is not ours. {build} keeps it aside and makes a new one."
        self.db = connect()
        try:
            self.format_version, self.fingerprint = self._open()
            self._check_version(any_version)
        except WarehouseError:
            self.db.close()
            raise

    def _open(self) -> tuple[int, str]:
        """Attaches the file, and gives its format version and its fingerprint."""
        try:
            attach(self.db, self.folders.warehouse, "its")
            self.db.execute(f"USE its; {_SET_SEARCH_PATH}")
            [(version, fingerprint)] = self.db.sql("SELECT format_version, fingerprint FROM internal.build").fetchall()
            seal(self.db)
            return int(version), str(fingerprint)
        except (duckdb.Error, ValueError, TypeError):
            raise WarehouseError(self._damaged) from None

    def _check_version(self, any_version: bool) -> None:
        is_older = self.format_version < FORMAT_VERSION
        if self.format_version == FORMAT_VERSION or (is_older and any_version):
            return
        build = self.folders.command("build")
        if is_older:
            fix = f"{build} makes it again."
        else:
            fix = f"Use the release that wrote it, or run {build}, which keeps it aside and makes a new one."
        raise WarehouseError(
            f"The warehouse {self.folders.warehouse} has format version {self.format_version}, "
            f"and this release reads version {FORMAT_VERSION}. {fix}"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except duckdb.Error as error:
            text = first_line(error)
            if "Corrupt" in text or (isinstance(error, duckdb.IOException) and "Could not read" in text):
                raise WarehouseError(self._damaged) from None
            if "read-only mode" in text:
                text = "The warehouse is read-only. Keep your own tables and views as files in data/sql/."
            elif isinstance(error, duckdb.PermissionException):
                text = (
                    "A query here cannot use other files. "
                    "`its export` writes the tables, and --format csv prints a result."
                )
            raise WarehouseError(text) from None

    def rows(self, query: str, parameters: Parameters = None) -> Rows:
        with self._translated():
            result = self.db.execute(query, parameters)
            if result is None or not result.description:
                return Rows([], [])
            names, types = [each[0] for each in result.description], [str(each[1]) for each in result.description]
            return Rows(names, result.fetchall(), types)

    def lend(self, name: str, frame: object) -> None:
        """Lets queries read a caller's polars, pandas or Arrow frame."""
        if name.lower() in map(str.lower, self.tables()):
            raise InputError(f'The warehouse has a table "{name}". Give the frame another name.')
        if type(frame).__module__.partition(".")[0] not in ("polars", "pandas", "pyarrow"):
            raise InputError(f'"{name}" is a {type(frame).__name__}, not a polars, pandas or Arrow frame.')
        with self._translated():
            self.db.register(name, frame)

    def types_of(self, query: str) -> dict[str, str]:
        """The type of each column of a query, which is not run."""
        with self._translated():
            result = self.db.sql(query)
            return dict(zip(result.columns, map(str, result.types), strict=True))

    def for_thread(self) -> Self:
        """A reader of the same warehouse that another thread can use at the same time."""
        other = copy(self)
        other.db = self.db.cursor().execute(_SET_SEARCH_PATH)
        return other

    def column(self, query: str, parameters: Parameters = None) -> list[Any]:
        return [row[0] for row in self.rows(query, parameters).rows]

    def frame(self, query: str, parameters: Parameters = None) -> "pl.DataFrame":
        """Runs a query without importing pyarrow. Use it only on our own tables, whose types are simple."""
        import polars as pl

        with self._translated():
            return pl.DataFrame(self.db.sql(query, params=parameters))

    def arrow(self, query: str, parameters: Parameters = None) -> "pa.Table":
        with self._translated():
            result = self.db.sql(query, params=parameters)
            if result is None:
                raise WarehouseError("The statement gives no table.")
            casts = [_PLAINER.get(str(kind), "") for kind in result.types]
            if any(casts):
                columns = enumerate(zip(result.columns, casts, strict=True), 1)
                result = result.project(", ".join(f"#{n}{cast} AS {identifier(name)}" for n, (name, cast) in columns))
            return result.to_arrow_table()

    @cached_property
    def _catalogue(self) -> list[tuple[Any, ...]]:
        return self.rows(
            "SELECT table_schema, table_name FROM information_schema.tables WHERE table_catalog = 'its'"
        ).rows

    @cached_property
    def _seasons(self) -> dict[str, str]:
        """The names of the seasons with results, by id. The latest with games is first."""
        query = "SELECT season, name FROM seasons WHERE events > 0 ORDER BY games > 0 DESC, start_date DESC, season"
        return dict(self.rows(query).rows)

    def tables(self) -> list[str]:
        """The public tables, then the analysts' own."""
        names = [name for schema, name in self._catalogue if schema == "main"]
        return [name for name in TABLES if name in names] + sorted(set(names) - set(TABLES))

    def select(self, table: str, season: str | None = None) -> tuple[str, list[str]]:
        """The query for a whole table, or for its rows of one season, in a fixed order."""
        if table not in (tables := self.tables()):
            raise InputError(f'There is no table "{table}".{did_you_mean(table, tables)}')
        query = f"SELECT * FROM {identifier(table)}"
        parameters = []
        if season is not None and "season" in self.types_of(query):
            query += " WHERE season::VARCHAR = ?"
            parameters.append(self.season(season))
        if table not in TABLES:  # ours are stored in order
            query += " ORDER BY ALL"
        return query, parameters

    def season(self, wanted: str | None) -> str:
        """The id of a season with results; by default the latest with games."""
        played = self._seasons
        if not played:
            raise InputError("The warehouse holds no results yet.", self.waiting())
        if wanted is None:
            return next(iter(played))
        if found := find_season(str(wanted), played):
            return found
        hint = did_you_mean(str(wanted), played)
        raise InputError(
            f'There are no results in a season "{wanted}".{hint} Those with results are: {", ".join(played)}.',
            self.waiting(),
        )

    def waiting(self, season: str | None = None, event_id: str | None = None) -> list[Problem]:
        """A warning that says how many games are held, if any are."""
        if "held" not in self.tables():  # the warehouse of an earlier release
            return []
        query = (
            "SELECT count(*), count(DISTINCT coalesce(event_id, event_name)) FROM held "
            "WHERE coalesce(season = $season, true) AND ($event IS NULL OR event_id = $event)"
        )
        [(games, events)] = self.rows(query, {"season": season, "event": event_id}).rows
        return waiting(games, events)

    def has_errors(self) -> bool:
        return bool(self.column("SELECT count(*) FROM problems WHERE severity = 'error'")[0])

    def simulated(self) -> bool:
        return bool(self.column("SELECT bool_or(simulated) FROM seasons")[0])
