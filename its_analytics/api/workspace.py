"""A workspace, and the commands that need its files."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from its_analytics import commands
from its_analytics.api.arguments import (
    Frame,
    Location,
    as_frame,
    as_path,
    as_texts,
    converted,
    optional_path,
    several,
    warn_of,
)
from its_analytics.api.lookups import Lookups
from its_analytics.commands.call import Call
from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders
from its_analytics.text import is_url

if TYPE_CHECKING:
    from its_analytics.queries.lookups import Day
    from its_analytics.warehouse.export import Format
    from its_analytics.workspace.build import Build


class Workspace(Lookups):
    """A folder with data/raw. Each call reads the warehouse as it is then, and holds nothing open.

    Each method runs the command of the same name, and takes the command's options as keywords.
    """

    def __init__(self, path: Location = ".") -> None:
        self._folders = Folders(as_path(path))

    def __repr__(self) -> str:
        return f"Workspace({str(self._folders.root)!r})"

    def _call(self, tell: Callable[[list[Problem]], None]) -> Call:
        return Call(self._folders, tell)

    def init(self, *, demo: bool = False) -> Path:
        """Makes the workspace, and returns the path of its blank sheet or of the demo."""
        return self._run(commands.building.init, demo)

    def build(
        self, *, report: bool = True, skip_invalid: bool = False, force: bool = False, no_report: bool = False
    ) -> Build:
        """Builds the warehouse and the site. Bad input raises InputError, whose `problems` lists every problem."""
        return self._run(commands.building.build, report and not no_report, skip_invalid, force)

    def check(self, *files: Location, all: bool = False, frame: Frame = "polars", **facts: object) -> Any:
        """Says how each sheet is read. Errors raise InputError. With `all`, similar warnings are not summarised."""
        from its_analytics.workspace.incoming import as_note

        readings, problems, proposals = self._run(commands.building.check, list(map(as_path, files)), facts)
        if any(problem.severity == "error" for problem in problems):
            raise InputError("The files have errors.", [*problems, *map(as_note, proposals)])
        if all:
            for problem in problems:
                warn_of([problem])
        else:
            warn_of(problems)
        return converted(readings.arrow(), frame)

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
        """Checks files, copies them into data/raw and builds. Keywords such as `date` give missing details.

        A file with an unknown layout raises InputError, which proposes how to read it. `accept` takes that proposal.
        """
        added = self._run(
            commands.building.add,
            [each if isinstance(each, str) and is_url(each) else as_path(each) for each in (file, *more)],
            facts,
            confirm=lambda proposal: proposal.only if accept else None,
            name=name,
            replace=replace,
            report=report and not no_report,
            skip_invalid=skip_invalid,
        )
        return added.built

    def pull(self, *, frame: Frame = "polars") -> Any:
        """Downloads each shared sheet again. If one fails, it tries the others and then raises InputError."""
        answer = self._run(commands.building.pull)
        if failures := [f"{row['file']}: {row['detail']}" for row in answer.rows.dicts() if row["status"] == "failed"]:
            raise InputError(" ".join(failures))
        return as_frame(answer, frame)

    def review(
        self,
        *,
        out: Location | None = None,
        apply: Location | None = None,
        limit: int | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """The open doubts. `out` saves them as a sheet to answer; `apply` records such a sheet's answers first."""
        return as_frame(self._run(commands.keeping.review, optional_path(out), optional_path(apply)), frame, limit)

    def report(self, *, images: bool = False) -> Path:
        """Writes the site, and returns the path of its entry page."""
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
        unit_edge: float | None = None,
    ) -> Path:
        """Writes simulated seasons as raw files, and returns their folder."""
        written = self._run(
            commands.building.simulate,
            optional_path(out),
            file_per_event,
            seasons=as_texts(season),
            games=games,
            players=players,
            seed=seed,
            faction_spread=faction_spread,
            first_turn_spread=first_turn_spread,
            unit_edge=unit_edge,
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
        redraw: bool = False,
        frame: Frame = "polars",
    ) -> Any:
        """An event's next round, from the raw files as they are now."""
        answer = self._run(
            commands.events.pair,
            event,
            date,
            players=optional_path(players),
            drop=as_texts(drop),
            add=as_texts(add),
            separate=separate,
            rounds=rounds,
            redraw=redraw,
            seed=seed,
            avoid_rematches=avoid_rematches,
            out=[as_path(each) for each in several(out) if each is not None],
        )
        return as_frame(answer, frame)

    def close(self, *, season: str, again: bool = False) -> Path:
        """Writes a season's final rankings and honours, and returns their folder."""
        return self._run(commands.keeping.close, season, again).facts

    def news(self, *, since: Day | None = None, until: Day | None = None, out: Location | None = None) -> str:
        """A period's post, as Markdown. `out` saves it too, with a picture beside it."""
        return self._run(commands.lists.news, since, until, optional_path(out)).facts[0]

    def diff(
        self, *, since: Day | None = None, player: str | None = None, limit: int | None = None, frame: Frame = "polars"
    ) -> Any:
        """What the last build changed. With `since` or `player`, it also covers the earlier builds."""
        return as_frame(self._run(commands.lists.diff, since, player), frame, limit)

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
        factions = {"faction_1": faction_1, "faction_2": faction_2}
        details = {**factions, "first_turn": first_turn, "date": date, "scenario": scenario}
        return as_frame(self._run(commands.forecasts.predict, players, optional_path(file), details), frame)

    def backtest(self, *, since: Day | None = None, calibration: bool = False, frame: Frame = "polars") -> Any:
        """The scores of the forecasts on games that they have not seen, or their calibration."""
        return as_frame(self._run(commands.forecasts.backtest, since, calibration), frame)

    def export(
        self,
        out: Location,
        *,
        format: Format = "csv",
        table: str | Sequence[str] = (),
        season: str | None = None,
        verbatim: bool = False,
    ) -> list[Path]:
        """Writes tables as CSV, Parquet or xlsx, and returns their paths."""
        return self._run(commands.data.export, as_path(out), format, as_texts(table), season, verbatim).facts
