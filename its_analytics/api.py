"""The Python API: a method for each command, over the same jobs and queries. docs/python.md is its manual.

Imports wait until a method needs them, as they are most of a small call's time.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Unpack, cast

from its_analytics.errors import InputError, Problem, WrongCall, summarise
from its_analytics.folders import Folders
from its_analytics.warehouse.rows import checked_limit
from its_analytics.workspace.build import Build, build, report

if TYPE_CHECKING:
    import altair as alt

    from its_analytics.queries.answer import Answer
    from its_analytics.queries.lookups import Day
    from its_analytics.queries.statistics import Filters
    from its_analytics.warehouse.export import Format
    from its_analytics.warehouse.reader import Reader

Frame = Literal["polars", "pandas", "arrow"]
Location = str | os.PathLike[str]
AnyFrame = TypeVar("AnyFrame")


def _converted(table: Any, frame: Frame) -> Any:
    if frame == "polars":
        import polars as pl

        return pl.DataFrame(table)
    if frame == "pandas":
        return table.to_pandas(date_as_object=False)
    if frame == "arrow":
        return table
    raise InputError(f'`frame` is "polars", "pandas" or "arrow", not "{frame}".')


def _warn(problems: Iterable[Problem]) -> None:
    for severity, line in summarise(problems):
        if severity == "warning":
            warnings.warn(line, stacklevel=3)


def _several(values: str | int | Iterable[str | int]) -> list[str]:
    """An option that may be repeated takes one value, or a list."""
    return [str(value) for value in ([values] if isinstance(values, str | int) else values)]


def _path(location: Location | None) -> Path | None:
    if not isinstance(location, str | os.PathLike | None):
        raise WrongCall(f"A file's path is needed here, not a {type(location).__name__}.")
    return None if location is None else Path(location)


def _facts(given: Mapping[str, object]) -> dict[str, str]:
    from its_analytics.ingest.file_settings import FILE_FACTS
    from its_analytics.ingest.read.sheet import as_text

    if unknown := sorted(set(given).difference(FILE_FACTS, ["encoding"])):
        raise WrongCall(f"There is no keyword `{unknown[0]}`. The facts are {', '.join(FILE_FACTS)}.")
    return {name: as_text(value) for name, value in given.items() if value is not None}


class Workspace:
    """A folder with data/raw. Each call reads the warehouse as it is then, and holds nothing open.

    A method is the command of its name, with the command's options as keywords.
    """

    def __init__(self, path: Location = ".") -> None:
        self._folders = Folders(path)

    def __repr__(self) -> str:
        return f"Workspace({str(self._folders.root)!r})"

    def _reader(self) -> Reader:
        from its_analytics.warehouse.reader import Reader

        return Reader(self._folders)

    def _ask(self, question: Callable[..., Answer], frame: Frame, limit: int | None = None, **options: Any) -> Any:
        with self._reader() as reader:
            return _converted(question(reader, **options).rows.first(limit).arrow(), frame)

    def init(self, *, demo: bool = False) -> Path:
        """Makes the workspace, and gives the path of its blank sheet or of the demo."""
        from its_analytics.workspace.init import init

        return init(self._folders, demo)

    def build(
        self, *, report: bool = True, skip_invalid: bool = False, force: bool = False, no_report: bool = False
    ) -> Build:
        """Bad input raises InputError, whose `problems` lists all of it."""
        return build(self._folders, report=report and not no_report, skip_invalid=skip_invalid, force=force)

    def check(self, *files: Location, all: bool = False, frame: Frame = "polars", **facts: object) -> Any:
        """How each sheet is read. Errors raise InputError, and warnings become Python's: with `all`, every one."""
        from its_analytics.workspace.check import check
        from its_analytics.workspace.incoming import as_note

        readings, problems, proposals = check(self._folders, list(filter(None, map(_path, files))), _facts(facts))
        if any(problem.severity == "error" for problem in problems):
            raise InputError("The files have errors.", [*problems, *map(as_note, proposals)])
        for some in [[problem] for problem in problems] if all else [problems]:
            _warn(some)
        return _converted(readings.arrow(), frame)

    def add(
        self,
        file: Location,
        *more: Location,
        name: str | None = None,
        replace: bool = False,
        report: bool = True,
        no_report: bool = False,
        skip_invalid: bool = False,
        accept: bool = False,
        **facts: object,
    ) -> Build:
        """Checks files, copies them into data/raw and builds. `facts`, such as `date`, give what they lack.

        A file that is not recognised raises InputError with the reading that we propose. `accept` takes that.
        """
        from its_analytics.workspace.add import add, prepare

        paths = list(filter(None, map(_path, (file, *more))))
        incoming = prepare(self._folders, paths, _facts(facts), name, lambda proposal: accept)
        return add(self._folders, incoming, replace=replace, report=report and not no_report, skip_invalid=skip_invalid)

    def report(self, *, images: bool = False) -> Path:
        """Writes the site, and gives the path of its entry page."""
        return report(self._folders, images)

    def simulate(
        self,
        *,
        games: int = 3000,
        players: int | None = None,
        season: str | Sequence[str] = ("16", "17"),
        seed: int = 0,
        faction_spread: float = 0,
        first_turn_spread: float = 0,
        file_per_event: bool = False,
        out: Location | None = None,
    ) -> Path:
        """Writes a simulated circuit as raw files, and gives their folder."""
        from its_analytics.workspace.simulate import circuit, write_circuit

        folder = _path(out) or self._folders.demo
        made = circuit(_several(season), games, players, seed, faction_spread, first_turn_spread)
        write_circuit(self._folders, made, folder, file_per_event)
        return folder

    def pair(
        self,
        event: str,
        *,
        players: Location | None = None,
        drop: str | Sequence[str] = (),
        seed: int | None = None,
        avoid_rematches: bool = False,
        date: Day | None = None,
        out: Location | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """An event's next round, from the raw files as they are now."""
        from its_analytics.queries.lookups import as_day
        from its_analytics.workspace.pair import pair

        rows, _ = pair(
            self._folders,
            event,
            entrants=_path(players),
            drops=_several(drop),
            date=as_day(date),
            seed=seed,
            avoid_rematches=avoid_rematches,
            out=_path(out),
        )
        return _converted(rows.arrow(), frame)

    def events(self, *, season: str | None = None, limit: int | None = None, frame: Frame = "polars") -> Any:
        """A season's events, the latest first."""
        from its_analytics.queries.events import events

        return self._ask(events, frame, limit, season=season)

    def standings(self, event: str | None = None, *, season: str | None = None, frame: Frame = "polars") -> Any:
        """An event's standings, by its name or id; by default the season's latest."""
        from its_analytics.queries.events import standings

        return self._ask(standings, frame, event=event, season=season)

    def audit(
        self, event: str | None = None, *, season: str | None = None, limit: int | None = None, frame: Frame = "polars"
    ) -> Any:
        """Breaches of the rules that make an event official."""
        from its_analytics.queries.events import audit

        return self._ask(audit, frame, limit, event=event, season=season)

    def rankings(
        self,
        *,
        season: str | None = None,
        region: str | None = None,
        country: str | None = None,
        as_of: Day | None = None,
        limit: int | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """The world list, or a region's or a country's."""
        from its_analytics.queries.rankings import rankings

        return self._ask(rankings, frame, limit, season=season, region=region, country=country, as_of=as_of)

    def player(self, name: str, *, season: str | None = None, show: str = "ledger", frame: Frame = "polars") -> Any:
        """One part of a player's story: seasons, events, factions, scenarios, opponents or ledger."""
        from its_analytics.queries.players import player

        return self._ask(player, frame, name=name, season=season, show=show)

    def honours(self, *, season: str | None = None, veterans: bool = False, frame: Frame = "polars") -> Any:
        """A season's winners, and the best player of each faction."""
        from its_analytics.queries.rankings import honours

        return self._ask(honours, frame, season=season, veterans=veterans)

    def diff(self, *, limit: int | None = None, frame: Frame = "polars") -> Any:
        """What the last build changed."""
        from its_analytics.queries.rankings import diff

        return self._ask(diff, frame, limit)

    def factions(
        self,
        *,
        season: str | None = None,
        parents: bool = False,
        by: str | None = None,
        top: bool = False,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """Each faction's win rate, raw beside adjusted."""
        from its_analytics.queries.statistics import factions

        return self._ask(factions, frame, season=season, parents=parents, by=by, top=top, **filters)

    def matchups(
        self,
        faction: str | None = None,
        *,
        season: str | None = None,
        limit: int | None = None,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """Faction against faction, the most played first."""
        from its_analytics.queries.statistics import matchups

        return self._ask(matchups, frame, limit, faction=faction, season=season, **filters)

    def scenarios(
        self,
        scenario: str | None = None,
        *,
        season: str | None = None,
        by_objective: bool = False,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """Whether each scenario is fair; or one scenario across seasons."""
        from its_analytics.queries.statistics import scenarios

        return self._ask(scenarios, frame, scenario=scenario, season=season, by_objective=by_objective, **filters)

    def predict(
        self,
        *players: str,
        file: Location | None = None,
        faction_1: str | None = None,
        faction_2: str | None = None,
        first_turn: int | str | None = None,
        date: Day | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """The first player's expected score, for two players or for each pairing of a file."""
        from its_analytics.workspace.predict import predict

        details = {"faction_1": faction_1, "faction_2": faction_2, "first_turn": first_turn, "date": date}
        with self._reader() as reader:
            rows, problems = predict(reader, players, _path(file), details)
        _warn(problems)
        return _converted(rows.arrow(), frame)

    def backtest(self, *, since: Day | None = None, calibration: bool = False, frame: Frame = "polars") -> Any:
        """The scores of the forecasts on games that they have not seen, or their calibration."""
        from its_analytics.queries.forecasts import backtest

        return self._ask(backtest, frame, since=since, calibration=calibration)

    def query(
        self,
        sql: str | None = None,
        parameters: Sequence[Any] | Mapping[str, Any] | None = None,
        *,
        frame: Frame = "polars",
        file: Location | None = None,
        columns: str | None = None,
        limit: int | None = None,
    ) -> Any:
        """`its sql`: read-only SQL, with ? or $name for each parameter. Without any, the tables."""
        from its_analytics.queries.tables import describe, query_text

        if sum(map(bool, (sql, file, columns))) > 1:
            raise WrongCall("Give one of `sql`, `file` and `columns`.")
        parameters = [parameters] if isinstance(parameters, str) else parameters
        sql = query_text(Path(file).read_bytes()) if file else sql
        with self._reader() as reader:
            table = describe(reader, columns).arrow() if sql is None else reader.arrow(sql, parameters)
        return _converted(table[: checked_limit(limit)], frame)

    def export(
        self,
        out: Location,
        *,
        format: Format = "csv",
        table: str | Sequence[str] = (),
        season: str | None = None,
        verbatim: bool = False,
    ) -> list[Path]:
        """Writes tables as CSV, Parquet or xlsx, and gives their paths."""
        from its_analytics.warehouse.export import export

        with self._reader() as reader:
            paths, problems = export(reader, Path(out), format, _several(table), season, verbatim)
        _warn(problems)
        return paths

    def tables(self) -> list[str]:
        with self._reader() as reader:
            return reader.tables()

    def table(self, name: str, *, season: str | None = None, frame: Frame = "polars") -> Any:
        """A whole table, or its rows of one season."""
        with self._reader() as reader:
            return _converted(reader.arrow(*reader.select(name, season)), frame)

    def charts(self) -> list[str]:
        from its_analytics.report.charts import CHARTS

        return list(CHARTS)

    def chart(self, name: str, *, season: str | None = None, player: str | None = None) -> alt.TopLevelMixin:
        """One of `charts()`, by default for the latest season. A player's chart needs a name or a PIN."""
        from its_analytics.queries.lookups import Lookup
        from its_analytics.report.charts import chart

        with self._reader() as reader:
            return chart(reader, name, reader.season(season), player and Lookup(reader).player(player))


def rate(games: AnyFrame, *, season: str | None = None, table: str = "rankings") -> AnyFrame:
    """Rates a pandas or polars frame of games, in any layout that a file may have, and writes nothing.

    Gives `table` as a frame of the same library. Games without a date count as one day of `season`.
    """
    from its_analytics.workspace.rate import table_from_frame

    library = type(games).__module__.partition(".")[0]
    if library not in ("polars", "pandas") or type(games).__name__ != "DataFrame":
        raise InputError(f"`games` is a pandas or polars DataFrame, not {type(games).__name__}.")
    rated, problems = table_from_frame(games, season, table)
    _warn(problems)
    return cast(AnyFrame, _converted(rated, cast(Frame, library)))
