"""Builds the warehouse and the site, unless they are up to date."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from its_analytics import words
from its_analytics.errors import Problem
from its_analytics.folders import Folders
from its_analytics.workspace import Tell, quiet
from its_analytics.workspace.stamp import Inputs, read_stamp

if TYPE_CHECKING:
    from its_analytics.ingest.ingested import Ingested


@dataclass(frozen=True)
class Build:
    """What a build did. With `changed` false, the warehouse was already up to date."""

    changed: bool
    games: int
    events: int
    players: int
    simulated: bool
    skipped: tuple[str, ...]  # events that have an error
    problems: tuple[Problem, ...]
    fingerprint: str  # a checksum of the inputs, the options and the program
    warehouse: Path
    report: Path | None = None
    doubts: int = 0  # that are open
    held: int = 0  # the rows of the table `held`


def build_locked(
    folders: Folders, inputs: Inputs, *, force: bool = False, progress: Tell = quiet, data: "Ingested | None" = None
) -> Build:
    """Builds the warehouse. The caller must hold the lock, and passes `data` if it has already read the inputs."""
    stamp = read_stamp(folders)
    if stamp and stamp.fingerprint == inputs.fingerprint and not force and not folders.scratch.exists():
        changed, problems = False, stamp.problems
    else:
        from its_analytics.workspace.rebuild import rebuild

        changed = True
        stamp, problems = rebuild(folders, inputs, data, untouched=stamp is not None, progress=progress)
    return Build(
        changed=changed,
        games=stamp.games,
        events=stamp.events,
        players=stamp.players,
        simulated=stamp.simulated,
        skipped=tuple(stamp.skipped),
        problems=(*problems, *words.waiting(stamp.held, stamp.held_events)),
        fingerprint=stamp.fingerprint,
        warehouse=folders.warehouse,
        doubts=stamp.doubts,
        held=stamp.held,
    )


def with_report(folders: Folders, built: Build, progress: Tell) -> Build:
    from its_analytics.report.site import is_current, write_site

    if built.changed or not is_current(folders, built.fingerprint):
        progress("Writing the site")
        write_site(folders)
    return replace(built, report=folders.reports / "index.html")
