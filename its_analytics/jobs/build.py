"""The main job: raw files to warehouse to report."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders
from its_analytics.ingest.files import RawFile, find_files, read_sql_files
from its_analytics.jobs.lock import locked
from its_analytics.jobs.stamp import fingerprint, read_stamp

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
    warehouse: Path
    report: Path | None = None


def quiet(message: str) -> None:
    pass


def no_results(folders: Folders, problems: list[Problem]) -> InputError:
    return InputError(
        f"There are no results in {folders.raw}. Put result files there (CSV, xlsx, ods, JSON or Parquet), with one row a game "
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
        return build_locked(
            folders,
            find_files(folders.raw),
            report=report,
            skip_invalid=skip_invalid,
            force=force,
            progress=progress,
        )


def build_locked(
    folders: Folders, files: list[RawFile], *, report: bool, skip_invalid: bool, force: bool, progress: Tell
) -> Build:
    """For a caller that holds the lock."""
    sql_files, closed = read_sql_files(folders.sql), sorted(folders.closed.glob("*/closed.json"))
    mark = fingerprint([*files, *sql_files], closed, skip_invalid)
    stamp = read_stamp(folders)
    changed = (
        force
        or not stamp
        or stamp["fingerprint"] != mark
        or folders.warehouse.with_name(".building").exists()
    )
    if stamp and not changed:
        problems = [Problem(*problem) for problem in stamp["problems"]]
    else:
        from its_analytics.jobs.rebuild import rebuild

        stamp, problems = rebuild(
            folders, files, sql_files, closed, mark, skip_invalid, stamp is not None, progress
        )
    index = None
    if report:
        from its_analytics.report.site import is_current, write_site

        index = folders.reports / "index.html"
        if changed or not is_current(folders, mark):
            progress("Writing the report")
            write_site(folders)
    counts = (stamp[name] for name in ("games", "events", "players", "simulated"))
    games, events, players, simulated = counts
    return Build(
        changed,
        games,
        events,
        players,
        simulated,
        tuple(stamp["skipped"]),
        tuple(problems),
        folders.warehouse,
        index,
    )
