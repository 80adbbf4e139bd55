"""The Python API. Each method runs the function of its name in `commands`. docs/python.md is the manual."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, Literal, ParamSpec, TypeVar, Unpack, cast

from its_analytics import commands
from its_analytics.commands.call import Answer, Call
from its_analytics.errors import InputError, Problem, WrongCall, file_error, summarise
from its_analytics.folders import Folders
from its_analytics.warehouse.rows import checked_limit

if TYPE_CHECKING:
    import altair as alt

    from its_analytics.queries.filters import Filters, Seasons
    from its_analytics.queries.lookups import Day
    from its_analytics.warehouse.export import Format
    from its_analytics.workspace.build import Build

Frame = Literal["polars", "pandas", "arrow"]
Location = str | os.PathLike[str]
AnyFrame = TypeVar("AnyFrame")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _path(location: object) -> Path:
    if not isinstance(location, str | os.PathLike):
        raise WrongCall(f"A file's path is needed here, not a {type(location).__name__}.")
    if "\0" in os.fspath(location):
        raise WrongCall("A path cannot hold a null character.")
    return Path(location)


def _optional_path(location: Location | None) -> Path | None:
    return None if location is None else _path(location)


def _several(values: object) -> list[Any]:
    """An option that may be repeated takes one value, or a list."""
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def _texts(values: object) -> list[str]:
    return [str(value) for value in _several(values)]


def _converted(table: Any, frame: Frame) -> Any:
    """Turns an Arrow table into the frame that was asked for."""
    if frame == "polars":
        import polars as pl

        return pl.DataFrame(table)
    if frame == "pandas":
        return table.to_pandas(date_as_object=False)
    if frame == "arrow":
        return table
    raise InputError(f'`frame` is "polars", "pandas" or "arrow", not "{frame}".')


def _as_frame(answer: Answer[Any], frame: Frame, limit: int | None = None) -> Any:
    return _converted(answer.rows.first(limit).arrow(), frame)


def _warn(problems: Iterable[Problem], stacklevel: int = 3) -> None:
    for severity, line in summarise(problems):
        if severity == "warning":
            warnings.warn(line, stacklevel=stacklevel)


class Workspace:
    """A folder with data/raw. Each call reads the warehouse as it is then, and holds nothing open.

    A method is the command of its name, with the command's options as keywords.
    """

    def __init__(self, path: Location = ".") -> None:
        self._folders = Folders(_path(path))

    def __repr__(self) -> str:
        return f"Workspace({str(self._folders.root)!r})"

    def _run(
        self, command: Callable[Concatenate[Call, Arguments], Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Runs a command. Its warnings become Python's, and a file that cannot be used becomes an InputError."""
        problems: list[Problem] = []
        try:
            with Call(self._folders, tell=problems.extend) as call:
                result = command(call, *args, **kwargs)
                if isinstance(result, Answer):
                    problems += result.problems
        except OSError as error:
            raise file_error(error) from error
        finally:
            _warn(problems, stacklevel=4)
        return result

    def init(self, *, demo: bool = False) -> Path:
        """Makes the workspace, and gives the path of its blank sheet or of the demo."""
        return self._run(commands.building.init, demo)

    def build(
        self, *, report: bool = True, skip_invalid: bool = False, force: bool = False, no_report: bool = False
    ) -> Build:
        """Bad input raises InputError, whose `problems` lists all of it."""
        return self._run(commands.building.build, report and not no_report, skip_invalid, force)

    def check(self, *files: Location, all: bool = False, frame: Frame = "polars", **facts: object) -> Any:
        """How each sheet is read. Errors raise InputError, and warnings become Python's: with `all`, every one."""
        from its_analytics.workspace.incoming import as_note

        readings, problems, proposals = self._run(commands.building.check, list(map(_path, files)), facts)
        if any(problem.severity == "error" for problem in problems):
            raise InputError("The files have errors.", [*problems, *map(as_note, proposals)])
        if all:
            for problem in problems:
                _warn([problem])
        else:
            _warn(problems)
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
        added = self._run(
            commands.building.add,
            list(map(_path, (file, *more))),
            facts,
            confirm=lambda proposal: proposal.only if accept else None,
            name=name,
            replace=replace,
            report=report and not no_report,
            skip_invalid=skip_invalid,
        )
        return added.built

    def review(
        self,
        *,
        out: Location | None = None,
        apply: Location | None = None,
        limit: int | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """The open doubts. `out` saves them as a sheet to answer; `apply` records such a sheet's answers first."""
        return _as_frame(self._run(commands.keeping.review, _optional_path(out), _optional_path(apply)), frame, limit)

    def report(self, *, images: bool = False) -> Path:
        """Writes the site, and gives the path of its entry page."""
        return self._run(commands.building.report, images)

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
        written = self._run(
            commands.building.simulate,
            _optional_path(out),
            file_per_event,
            seasons=_texts(season),
            games=games,
            players=players,
            seed=seed,
            faction_spread=faction_spread,
            first_turn_spread=first_turn_spread,
        )
        return written.folder

    def pair(
        self,
        event: str,
        *,
        players: Location | None = None,
        drop: str | Sequence[str] = (),
        seed: int | None = None,
        avoid_rematches: bool = False,
        date: Day | None = None,
        out: Location | Sequence[Location] | None = None,
        add: str | Sequence[str] = (),
        separate: str | None = None,
        rounds: int | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """An event's next round, from the raw files as they are now."""
        answer = self._run(
            commands.events.pair,
            event,
            date,
            players=_optional_path(players),
            drop=_texts(drop),
            add=_texts(add),
            separate=separate,
            rounds=rounds,
            seed=seed,
            avoid_rematches=avoid_rematches,
            out=[_path(each) for each in _several(out) if each is not None],
        )
        return _as_frame(answer, frame)

    def events(self, *, season: str | None = None, limit: int | None = None, frame: Frame = "polars") -> Any:
        """A season's events, the latest first."""
        return _as_frame(self._run(commands.events.events, season), frame, limit)

    def standings(self, event: str | None = None, *, season: str | None = None, frame: Frame = "polars") -> Any:
        """An event's standings, by its name or id; by default the season's latest."""
        return _as_frame(self._run(commands.events.standings, event, season), frame)

    def audit(
        self, event: str | None = None, *, season: str | None = None, limit: int | None = None, frame: Frame = "polars"
    ) -> Any:
        """Breaches of the rules that make an event official."""
        return _as_frame(self._run(commands.events.audit, event, season), frame, limit)

    def rankings(
        self,
        *,
        season: str | None = None,
        region: str | None = None,
        country: str | None = None,
        as_of: Day | None = None,
        limit: int | None = None,
        area: str | None = None,
        club: str | None = None,
        what_if: Location | None = None,
        out: Location | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """The world list, or a part of it. `what_if` is a season file to try, and `out` a workbook to write."""
        answer = self._run(
            commands.lists.rankings,
            season=season,
            region=region,
            country=country,
            area=area,
            club=club,
            as_of=as_of,
            what_if=_optional_path(what_if),
            out=_optional_path(out),
            limit=limit,
        )
        return _as_frame(answer, frame, limit)

    def strength(
        self,
        *,
        season: str | None = None,
        region: str | None = None,
        regions: bool = False,
        limit: int | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """The players by our estimate of their skill, with intervals; or the regions."""
        return _as_frame(self._run(commands.lists.strength, season, region, regions), frame, limit)

    def player(self, name: str, *, season: str | None = None, show: str = "ledger", frame: Frame = "polars") -> Any:
        """One part of a player's story: seasons, events, factions, scenarios, opponents, ledger or rulings."""
        return _as_frame(self._run(commands.players.player, name, season, show), frame)

    def honours(self, *, season: str | None = None, veterans: bool = False, frame: Frame = "polars") -> Any:
        """A season's winners, and the best player of each faction."""
        return _as_frame(self._run(commands.lists.honours, season, veterans), frame)

    def close(self, *, season: str, again: bool = False) -> Path:
        """Writes a season's final lists and honours, and gives their folder."""
        return self._run(commands.keeping.close, season, again).facts

    def diff(self, *, limit: int | None = None, frame: Frame = "polars") -> Any:
        """What the last build changed."""
        return _as_frame(self._run(commands.lists.diff), frame, limit)

    def factions(
        self,
        *,
        season: Seasons = None,
        parents: bool = False,
        by: str | None = None,
        top: bool = False,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """Each faction's win rate, raw beside adjusted."""
        return _as_frame(self._run(commands.statistics.factions, season, filters, parents, by, top), frame)

    def matchups(
        self,
        faction: str | None = None,
        *,
        season: Seasons = None,
        limit: int | None = None,
        frame: Frame = "polars",
        parents: bool = False,
        **filters: Unpack[Filters],
    ) -> Any:
        """Faction against faction, the most played first."""
        return _as_frame(self._run(commands.statistics.matchups, faction, season, filters, parents), frame, limit)

    def shifts(
        self,
        *,
        season: Seasons = None,
        parents: bool = False,
        limit: int | None = None,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """When each faction's strength changed most, the clearest first."""
        return _as_frame(self._run(commands.statistics.shifts, season, filters, parents), frame, limit)

    def compare(
        self,
        what: str,
        *,
        at: Day | None = None,
        by: str | None = None,
        first: str | None = None,
        second: str | None = None,
        season: Seasons = None,
        parents: bool = False,
        limit: int | None = None,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """The "factions" or "scenarios" in two selections: before a day and from it on, or by what tells them apart."""
        answer = self._run(commands.comparisons.compare, what, season, filters, parents, at, by, first, second)
        return _as_frame(answer, frame, limit)

    def scenarios(
        self,
        scenario: str | None = None,
        *,
        season: Seasons = None,
        by_objective: bool = False,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """Whether each scenario is fair; or one scenario across seasons."""
        return _as_frame(self._run(commands.statistics.scenarios, scenario, season, filters, by_objective), frame)

    def predict(
        self,
        *players: str,
        file: Location | None = None,
        faction_1: str | None = None,
        faction_2: str | None = None,
        first_turn: int | str | None = None,
        date: Day | None = None,
        frame: Frame = "polars",
        scenario: str | None = None,
    ) -> Any:
        """The first player's expected score, for two players or for each pairing of a file."""
        details = {
            "faction_1": faction_1,
            "faction_2": faction_2,
            "first_turn": first_turn,
            "date": date,
            "scenario": scenario,
        }
        return _as_frame(self._run(commands.forecasts.predict, players, _optional_path(file), details), frame)

    def backtest(self, *, since: Day | None = None, calibration: bool = False, frame: Frame = "polars") -> Any:
        """The scores of the forecasts on games that they have not seen, or their calibration."""
        return _as_frame(self._run(commands.forecasts.backtest, since, calibration), frame)

    def query(
        self,
        sql: str | None = None,
        parameters: Sequence[Any] | Mapping[str, Any] | None = None,
        *,
        frame: Frame = "polars",
        file: Location | None = None,
        columns: str | None = None,
        limit: int | None = None,
        frames: Mapping[str, Any] | None = None,
    ) -> Any:
        """`its sql`: read-only SQL, with ? or $name for each parameter. Without any, the tables.

        The query can read each of `frames` as a table of that name.
        """
        if isinstance(parameters, str):
            parameters = [parameters]
        table = self._run(commands.data.sql, sql, _optional_path(file), columns, parameters, frames, as_arrow=True)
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
        return self._run(commands.data.export, _path(out), format, _texts(table), season, verbatim).facts

    def tables(self) -> list[str]:
        """The names of the tables."""
        return self._run(commands.data.tables)

    def table(self, name: str, *, season: str | None = None, frame: Frame = "polars") -> Any:
        """A whole table, or its rows of one season."""
        return _converted(self._run(commands.data.table, name, season), frame)

    def charts(self) -> list[str]:
        """The names of the charts."""
        return commands.charts.names()

    def chart(
        self,
        name: str,
        *,
        season: Seasons = None,
        player: str | None = None,
        faction: str | None = None,
        parents: bool = False,
        language: str | None = None,
        **filters: Unpack[Filters],
    ) -> alt.TopLevelMixin:
        """One of `charts()`, by default for the latest season. A player's chart needs a name or a PIN."""
        return self._run(commands.charts.chart, name, season, filters, parents, player, faction, language)


def rate(
    games: AnyFrame,
    *,
    season: str | None = None,
    table: str = "rankings",
    workspace: Workspace | Location | None = None,
) -> AnyFrame:
    """Rates a pandas or polars frame of games, in any layout that a file may have, and writes nothing.

    Gives `table` as a frame of the same library. Games without a date count as one day of `season`.
    A `workspace` lends its season files, aliases, players, events and rulings, but none of its results.
    """
    from its_analytics.workspace.rate import table_from_frame

    library = type(games).__module__.partition(".")[0]
    if library not in ("polars", "pandas") or type(games).__name__ != "DataFrame":
        raise InputError(f"`games` is a pandas or polars DataFrame, not {type(games).__name__}.")
    if workspace is not None and not isinstance(workspace, Workspace):
        workspace = Workspace(workspace)
    try:
        rated, problems = table_from_frame(games, season, table, workspace._folders if workspace else None)
    except OSError as error:
        raise file_error(error) from error
    _warn(problems)
    return cast(AnyFrame, _converted(rated, cast(Frame, library)))
