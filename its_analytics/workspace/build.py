"""The main job: raw files to warehouse to report."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from its_analytics import words
from its_analytics.errors import Problem
from its_analytics.folders import Folders
from its_analytics.workspace import Tell, quiet
from its_analytics.workspace.lock import locked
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


def build(
    folders: Folders,
    *,
    report: bool = True,
    skip_invalid: bool = False,
    force: bool = False,
    progress: Tell = quiet,
    waiting: Tell = quiet,
) -> Build:
    if not folders.raw.is_dir():
        from its_analytics.workspace.reading import no_results

        raise no_results(folders, [])
    with locked(folders, waiting):
        progress("Reading files")
        built = build_locked(folders, Inputs(folders, skip_invalid), force=force, progress=progress)
        return with_report(folders, built, progress) if report else built


def build_locked(
    folders: Folders, inputs: Inputs, *, force: bool = False, progress: Tell = quiet, data: "Ingested | None" = None
) -> Build:
    """The warehouse alone, for a caller that holds the lock. `data` is what the inputs say, if they have been read."""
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
        progress("Writing the report")
        write_site(folders)
    return replace(built, report=folders.reports / "index.html")


def report(folders: Folders, images: bool, waiting: Tell = quiet) -> Path:
    """The site alone, from the warehouse as it is."""
    from its_analytics.report.site import write_site
    from its_analytics.warehouse.reader import Reader

    with Reader(folders):  # refuses a missing warehouse before the lock makes its folder
        pass
    with locked(folders, waiting):
        return write_site(folders, images)
