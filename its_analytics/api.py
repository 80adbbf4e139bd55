"""The Python API. docs/python.md is its manual."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.workspace.build import Build, build

if TYPE_CHECKING:
    import altair as alt

    from its_analytics.warehouse.reader import Reader

Frame = Literal["polars", "pandas", "arrow"]
Games = TypeVar("Games")


def _converted(table: Any, frame: Frame) -> Any:
    if frame == "polars":
        import polars as pl

        return pl.DataFrame(table)
    if frame == "pandas":
        return table.to_pandas(date_as_object=False)
    if frame == "arrow":
        return table
    raise InputError(f'`frame` is "polars", "pandas" or "arrow", not "{frame}".')


class Workspace:
    """A folder with data/raw. Each call reads the warehouse as it is then, and holds nothing open."""

    def __init__(self, path: str | os.PathLike[str] = ".") -> None:
        self._folders = Folders(path)

    def __repr__(self) -> str:
        return f"Workspace({str(self._folders.root)!r})"

    def _reader(self) -> Reader:
        from its_analytics.warehouse.reader import Reader

        return Reader(self._folders)

    def build(self, *, report: bool = True, skip_invalid: bool = False, force: bool = False) -> Build:
        """As `its build`. Bad input raises InputError, whose `problems` lists all of it."""
        return build(self._folders, report=report, skip_invalid=skip_invalid, force=force)

    def tables(self) -> list[str]:
        with self._reader() as reader:
            return reader.tables()

    def table(self, name: str, *, season: str | None = None, frame: Frame = "polars") -> Any:
        """A whole table, or its rows of one season."""
        with self._reader() as reader:
            return _converted(reader.arrow(*reader.select(name, season)), frame)

    def query(
        self,
        sql: str,
        parameters: Sequence[Any] | Mapping[str, Any] | None = None,
        *,
        frame: Frame = "polars",
    ) -> Any:
        """Read-only SQL, with ? or $name for each parameter."""
        with self._reader() as reader:
            return _converted(reader.arrow(sql, parameters), frame)

    def charts(self) -> list[str]:
        from its_analytics.report.charts import CHARTS

        return list(CHARTS)

    def chart(self, name: str, *, season: str | None = None, player: str | None = None) -> alt.TopLevelMixin:
        """One of `charts()`, by default for the latest season. A player's chart needs a name or a PIN."""
        from its_analytics.queries.lookups import find_player
        from its_analytics.report.charts import chart

        with self._reader() as reader:
            return chart(reader, name, reader.season(season), player and find_player(reader, player))


def rate(games: Games, *, season: str | None = None, table: str = "rankings") -> Games:
    """Rates a pandas or polars frame of games, in any layout that a file may have, and writes nothing.

    Gives `table` as a frame of the same library. Games without a date count as one day of `season`.
    """
    from its_analytics.workspace.rate import table_from_frame

    library = type(games).__module__.partition(".")[0]
    if library not in ("polars", "pandas") or type(games).__name__ != "DataFrame":
        raise InputError(f"`games` is a pandas or polars DataFrame, not {type(games).__name__}.")
    return cast(Games, _converted(table_from_frame(games, season, table), cast(Frame, library)))
