"""The methods of `Workspace` that work on the raw files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from its_analytics.api.arguments import Frame, Location, as_path, converted, given_facts, several, warn
from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.workspace.build import Build, build, report
from its_analytics.workspace.migrate import migrate

if TYPE_CHECKING:
    from its_analytics.queries.lookups import Day


class Jobs:
    _folders: Folders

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

        readings, problems, proposals = check(
            self._folders, list(filter(None, map(as_path, files))), given_facts(facts)
        )
        if any(problem.severity == "error" for problem in problems):
            raise InputError("The files have errors.", [*problems, *map(as_note, proposals)])
        for some in [[problem] for problem in problems] if all else [problems]:
            warn(some)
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
        """Checks files, copies them into data/raw and builds. `facts`, such as `date`, give what they lack.

        A file that is not recognised raises InputError with the reading that we propose. `accept` takes that.
        """
        from its_analytics.workspace.add import add, prepare

        paths = list(filter(None, map(as_path, (file, *more))))
        prepared = prepare(self._folders, paths, given_facts(facts), name, lambda proposal: accept)
        return add(self._folders, prepared, replace=replace, report=report and not no_report, skip_invalid=skip_invalid)

    def report(self, *, images: bool = False) -> Path:
        """Writes the site, and gives the path of its entry page."""
        warn(migrate(self._folders))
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

        folder = as_path(out) or self._folders.demo
        made = circuit(several(season), games, players, seed, faction_spread, first_turn_spread)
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
        out: Location | Sequence[Location] | None = None,
        add: str | Sequence[str] = (),
        separate: str | None = None,
        rounds: int | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """An event's next round, from the raw files as they are now."""
        from its_analytics.queries.lookups import as_day
        from its_analytics.workspace.pair import Wishes, pair

        outs = [out] if isinstance(out, str | os.PathLike | None) else out
        wishes = Wishes(
            players=as_path(players),
            drop=several(drop),
            add=several(add),
            separate=separate,
            date=as_day(date),
            rounds=rounds,
            seed=seed,
            avoid_rematches=avoid_rematches,
            out=list(filter(None, map(as_path, outs))),
        )
        rows, _ = pair(self._folders, event, wishes)
        return converted(rows.arrow(), frame)

    def review(
        self,
        *,
        out: Location | None = None,
        apply: Location | None = None,
        limit: int | None = None,
        frame: Frame = "polars",
    ) -> Any:
        """The open doubts. `out` saves them as a sheet to answer; `apply` records such a sheet's answers first."""
        from its_analytics.workspace.review import review

        rows, problems = review(self._folders, as_path(out), as_path(apply))
        warn(problems)
        return converted(rows.first(limit).arrow(), frame)

    def close(self, *, season: str, again: bool = False) -> Path:
        """Writes a season's final lists and honours, and gives their folder."""
        from its_analytics.workspace import quiet
        from its_analytics.workspace.close import close_season

        warn(migrate(self._folders))
        folder, problems = close_season(self._folders, season, again, quiet)
        warn(problems)
        return folder
