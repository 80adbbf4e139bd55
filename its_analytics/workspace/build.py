"""The main job: raw files to warehouse to report."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders
from its_analytics.ingest.read.files import RawFile, find_files, read_sql_files
from its_analytics.workspace.lock import locked
from its_analytics.workspace.stamp import fingerprint, read_stamp

Tell = Callable[[str], None]


@dataclass(frozen=True)
class Build:
    """What a build did. With `changed` false, the warehouse was already up to date."""

    changed: bool
    games: int
    events: int
    players: int
    simulated: bool
    skipped: tuple[str, ...]  # events left out for their errors
    problems: tuple[Problem, ...]
    fingerprint: str  # a checksum of the inputs, the options and the program
    warehouse: Path
    report: Path | None = None


def quiet(message: str) -> None:
    pass


def no_results(folders: Folders, problems: list[Problem]) -> InputError:
    return InputError(
        f"There are no results in {folders.raw}. "
        "Put result files there (CSV, xlsx, ods, JSON or Parquet), with one row a game "
        "and columns such as date, round, player_1, op_1, player_2, op_2. "
        f"`its init {folders.root}` writes a blank sheet, and --demo a simulated season.",
        problems,
    )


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
        raise no_results(folders, [])
    with locked(folders, waiting):
        progress("Reading files")
        built = build_locked(
            folders, find_files(folders.raw), skip_invalid=skip_invalid, force=force, progress=progress
        )
        return with_report(folders, built, progress) if report else built


def build_locked(folders: Folders, files: list[RawFile], *, skip_invalid: bool, force: bool, progress: Tell) -> Build:
    """The warehouse alone, for a caller that holds the lock."""
    sql_files, closed = read_sql_files(folders.sql), sorted(folders.closed.glob("*/closed.json"))
    mark = fingerprint([*files, *sql_files], closed, skip_invalid)
    stamp = read_stamp(folders)
    changed = force or not stamp or stamp["fingerprint"] != mark or folders.scratch.exists()
    if stamp and not changed:
        problems = [Problem(*problem) for problem in stamp["problems"]]
    else:
        from its_analytics.workspace.rebuild import rebuild

        stamp, problems = rebuild(folders, files, sql_files, closed, mark, skip_invalid, stamp is not None, progress)
    games, events, players, simulated = (stamp[name] for name in ("games", "events", "players", "simulated"))
    return Build(
        changed,
        games,
        events,
        players,
        simulated,
        tuple(stamp["skipped"]),
        tuple(problems),
        mark,
        folders.warehouse,
    )


def with_report(folders: Folders, built: Build, progress: Tell) -> Build:
    from its_analytics.report.site import is_current, write_site

    if built.changed or not is_current(folders, built.fingerprint):
        progress("Writing the report")
        write_site(folders)
    return replace(built, report=folders.reports / "index.html")


def report(folders: Folders, images: bool, waiting: Tell) -> Path:
    """The site alone, from the warehouse as it is."""
    from its_analytics.report.site import write_site
    from its_analytics.warehouse.reader import Reader

    with Reader(folders):  # refuses a missing warehouse before the lock makes its folder
        pass
    with locked(folders, waiting):
        return write_site(folders, images)
