"""The methods of `Workspace` that ask the warehouse."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from its_analytics.api.arguments import Frame, Location, as_path, converted, several, warn
from its_analytics.errors import WrongCall
from its_analytics.folders import Folders
from its_analytics.warehouse.rows import checked_limit

if TYPE_CHECKING:
    from its_analytics.queries.answer import Answer
    from its_analytics.queries.lookups import Day
    from its_analytics.warehouse.export import Format
    from its_analytics.warehouse.reader import Reader


class Lookups:
    _folders: Folders

    def _reader(self, any_version: bool = False) -> Reader:
        from its_analytics.warehouse.reader import Reader
        from its_analytics.workspace.migrate import migrate

        if not any_version:
            warn(migrate(self._folders))
        return Reader(self._folders, any_version=any_version)

    def _ask(self, question: Callable[..., Answer], frame: Frame, limit: int | None = None, **options: Any) -> Any:
        with self._reader() as reader:
            return converted(question(reader, **options).rows.first(limit).arrow(), frame)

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
        area: str | None = None,
        club: str | None = None,
        what_if: Location | None = None,
        out: Location | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """The world list, or a part of it. `what_if` is a season file to try, and `out` a workbook to write."""
        from its_analytics.queries.rankings import rankings
        from its_analytics.workspace.list_to_send import write_list

        choice: dict[str, Any] = {
            "season": season,
            "region": region,
            "country": country,
            "as_of": as_of,
            "area": area,
            "club": club,
        }
        if rules := as_path(what_if):
            from its_analytics.workspace.what_if import what_if as compare

            if out:
                raise WrongCall("`what_if` writes nothing, so it goes without `out`.")
            return converted(compare(self._folders, rules, **choice).rows.first(limit).arrow(), frame)
        with self._reader() as reader:
            answer = rankings(reader, **choice)
            if path := as_path(out):
                warn(write_list(reader, answer, path, limit)[1])
        return converted(answer.rows.first(limit).arrow(), frame)

    def player(self, name: str, *, season: str | None = None, show: str = "ledger", frame: Frame = "polars") -> Any:
        """One part of a player's story: seasons, events, factions, scenarios, opponents, ledger or rulings."""
        from its_analytics.queries.players import player

        return self._ask(player, frame, name=name, season=season, show=show)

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
        from its_analytics.queries.rankings import strength

        return self._ask(strength, frame, limit, season=season, region=region, regions=regions)

    def honours(self, *, season: str | None = None, veterans: bool = False, frame: Frame = "polars") -> Any:
        """A season's winners, and the best player of each faction."""
        from its_analytics.queries.rankings import honours

        return self._ask(honours, frame, season=season, veterans=veterans)

    def diff(self, *, limit: int | None = None, frame: Frame = "polars") -> Any:
        """What the last build changed."""
        from its_analytics.queries.rankings import diff

        return self._ask(diff, frame, limit)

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
        from its_analytics.workspace.predict import predict

        details = {
            "faction_1": faction_1,
            "faction_2": faction_2,
            "first_turn": first_turn,
            "date": date,
            "scenario": scenario,
        }
        with self._reader() as reader:
            rows, problems = predict(reader, players, as_path(file), details)
        warn(problems)
        return converted(rows.arrow(), frame)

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
        frames: Mapping[str, Any] | None = None,
    ) -> Any:
        """`its sql`: read-only SQL, with ? or $name for each parameter. Without any, the tables.

        The query can read each of `frames` as a table of that name.
        """
        from its_analytics.queries.tables import describe, query_text

        if sum(map(bool, (sql, file, columns))) > 1:
            raise WrongCall("Give one of `sql`, `file` and `columns`.")
        parameters = [parameters] if isinstance(parameters, str) else parameters
        sql = query_text(Path(file).read_bytes()) if file else sql
        with self._reader(any_version=True) as reader:
            for name, given in (frames or {}).items():
                reader.lend(name, given)
            table = describe(reader, columns).arrow() if sql is None else reader.arrow(sql, parameters)
        return converted(table[: checked_limit(limit)], frame)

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
            paths, problems = export(reader, Path(out), format, several(table), season, verbatim)
        warn(problems)
        return paths

    def tables(self) -> list[str]:
        with self._reader(any_version=True) as reader:
            return reader.tables()

    def table(self, name: str, *, season: str | None = None, frame: Frame = "polars") -> Any:
        """A whole table, or its rows of one season."""
        with self._reader(any_version=True) as reader:
            return converted(reader.arrow(*reader.select(name, season)), frame)
