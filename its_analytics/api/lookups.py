"""The methods that only read a warehouse."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Concatenate, Unpack

from its_analytics import commands
from its_analytics.api.arguments import Frame, Location, as_frame, as_texts, converted, optional_path, warn_of
from its_analytics.commands.call import Answer, Arguments, Call, Result
from its_analytics.errors import Problem, file_error
from its_analytics.warehouse.rows import checked_limit

if TYPE_CHECKING:
    import altair as alt

    from its_analytics.queries.filters import Filters, FiltersButScenario, Seasons
    from its_analytics.queries.lookups import Day


class Lookups(ABC):
    """Each method runs the command of the same name, and takes the command's options as keywords."""

    @abstractmethod
    def _call(self, tell: Callable[[list[Problem]], None]) -> Call: ...

    def _run(
        self, command: Callable[Concatenate[Call, Arguments], Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Runs a command. Its warnings become Python's, and a file that cannot be used becomes an InputError."""
        problems: list[Problem] = []
        try:
            with self._call(problems.extend) as call:
                result = command(call, *args, **kwargs)
                if isinstance(result, Answer):
                    problems += result.problems
        except OSError as error:
            raise file_error(error) from error
        finally:
            warn_of(problems, stacklevel=4)
        return result

    def events(self, *, season: str | None = None, limit: int | None = None, frame: Frame = "polars") -> Any:
        """A season's events, the latest first."""
        return as_frame(self._run(commands.events.events, season), frame, limit)

    def standings(
        self,
        event: str | None = None,
        *,
        season: str | None = None,
        out: Location | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """An event's standings. `event` is a name or an id, and the default is the season's latest event."""
        return as_frame(self._run(commands.events.standings, event, season, optional_path(out)), frame)

    def audit(
        self, event: str | None = None, *, season: str | None = None, limit: int | None = None, frame: Frame = "polars"
    ) -> Any:
        """Breaches of the rules that make an event official."""
        return as_frame(self._run(commands.events.audit, event, season), frame, limit)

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
        min_games: int = 0,
        frame: Frame = "polars",
    ) -> Any:
        """The world rankings, or a part of them. `what_if` is a season file to try, and `out` a workbook to write."""
        answer = self._run(
            commands.lists.rankings,
            season=season,
            region=region,
            country=country,
            area=area,
            club=club,
            as_of=as_of,
            what_if=optional_path(what_if),
            out=optional_path(out),
            limit=limit,
            min_games=min_games,
        )
        return as_frame(answer, frame, limit)

    def strength(
        self,
        *,
        season: str | None = None,
        region: str | None = None,
        regions: bool = False,
        min_games: int = 0,
        limit: int | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """Each player's strength, which is our estimate of their skill. With `regions`, each region's strength."""
        return as_frame(self._run(commands.lists.strength, season, region, regions, min_games), frame, limit)

    def player(self, name: str, *, season: str | None = None, show: str = "ledger", frame: Frame = "polars") -> Any:
        """One part of a player's results: seasons, events, factions, scenarios, opponents, ledger or rulings."""
        return as_frame(self._run(commands.players.player, name, season, show), frame)

    def honours(self, *, season: str | None = None, veterans: bool = False, frame: Frame = "polars") -> Any:
        """A season's winners, and the best player of each faction."""
        return as_frame(self._run(commands.lists.honours, season, veterans), frame)

    def qualifiers(self, *, season: str | None = None, frame: Frame = "polars") -> Any:
        """Who holds each of a season's seats, and why."""
        return as_frame(self._run(commands.lists.qualifiers, season), frame)

    def factions(
        self,
        *,
        season: Seasons = None,
        parents: bool = False,
        by: str | None = None,
        top: bool = False,
        limit: int | None = None,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """Each faction's raw and adjusted win rate."""
        return as_frame(self._run(commands.statistics.factions, season, filters, parents, by, top), frame, limit)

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
        return as_frame(self._run(commands.statistics.matchups, faction, season, filters, parents), frame, limit)

    def units(
        self,
        faction: str | None = None,
        *,
        season: Seasons = None,
        by: str | None = None,
        parents: bool = False,
        limit: int | None = None,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """What is in the army lists, and whether a unit shows an edge. `by` is "option" or "month"."""
        return as_frame(self._run(commands.statistics.units, faction, season, filters, parents, by), frame, limit)

    def shifts(
        self,
        *,
        season: Seasons = None,
        parents: bool = False,
        limit: int | None = None,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """When each faction's strength changed most. The clearest changes come first."""
        return as_frame(self._run(commands.statistics.shifts, season, filters, parents), frame, limit)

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
        """Compares the "factions" or "scenarios" before and after the day `at`, or for two values of `by`."""
        answer = self._run(commands.comparisons.compare, what, season, filters, parents, at, by, first, second)
        return as_frame(answer, frame, limit)

    def scenarios(
        self,
        scenario: str | None = None,
        *,
        season: Seasons = None,
        by_objective: bool = False,
        limit: int | None = None,
        frame: Frame = "polars",
        **filters: Unpack[FiltersButScenario],
    ) -> Any:
        """Whether each scenario is fair. With `scenario`, the rows are that scenario's seasons."""
        return as_frame(self._run(commands.statistics.scenarios, scenario, season, filters, by_objective), frame, limit)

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
        """Runs read-only SQL, as `its sql` does. Write ? or $name for a parameter. Without SQL, it lists the tables.

        The query can read each of `frames` as a table of that name.
        """
        if isinstance(parameters, str):
            parameters = [parameters]
        table = self._run(commands.data.sql, sql, optional_path(file), columns, parameters, frames, as_arrow=True)
        return converted(table[: checked_limit(limit)], frame)

    def tables(self) -> list[str]:
        """The names of the tables."""
        return self._run(commands.data.tables)

    def table(self, name: str, *, season: str | None = None, frame: Frame = "polars") -> Any:
        """A whole table, or its rows of one season."""
        return converted(self._run(commands.data.table, name, season), frame)

    def charts(self) -> list[str]:
        """The names of the charts."""
        return commands.charts.names()

    def chart(
        self,
        name: str,
        *,
        season: Seasons = None,
        player: str | None = None,
        faction: str | Sequence[str] | None = None,
        parents: bool = False,
        language: str | None = None,
        out: Location | None = None,
        **filters: Unpack[Filters],
    ) -> alt.TopLevelMixin:
        """One of `charts()`, by default for the latest season. A player's chart needs a name or a PIN."""
        factions, path = as_texts(faction or ()), optional_path(out)
        answer = self._run(commands.charts.chart, name, season, filters, parents, player, factions, language, path)
        return answer.facts.chart
