"""Closing a season: its final rankings and honours, with the checksums of what they came from."""

import hashlib
import json
import shutil
from pathlib import Path

from its_analytics.errors import InputError, Problem
from its_analytics.folders import CLOSED_RECORD, Folders, file_name
from its_analytics.version import __version__
from its_analytics.warehouse.closed import LIST, listed_files
from its_analytics.warehouse.export import season_lists
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.table_files import write_csv
from its_analytics.words import problem
from its_analytics.workspace import Tell
from its_analytics.workspace.build import build_locked
from its_analytics.workspace.lock import locked
from its_analytics.workspace.stamp import Inputs
from its_analytics.writing import free_name, replacing_folder, write_whole

_FORMAT_VERSION = 1


def _write(reader: Reader, season: str, out: Path) -> None:
    tables = season_lists(reader, season)
    tables |= {f"{name}.csv": reader.frame(*reader.select(name, season)) for name in ("honours", "faction_ranks")}
    for name, rows in tables.items():
        write_csv(rows, out / name)
    rules = reader.column("SELECT rules FROM internal.rules WHERE season = ?", [season])[0]
    record = {
        "format_version": _FORMAT_VERSION,
        "its_analytics": __version__,
        "season": season,
        "simulated": reader.simulated(),
        "rules_sha256": hashlib.sha256(rules.encode()).hexdigest(),
        "rules": json.loads(rules),
        "inputs": dict(reader.rows("SELECT file, sha256 FROM source_files WHERE role <> 'passed over'").rows),
        "outputs": {name: hashlib.sha256((out / name).read_bytes()).hexdigest() for name in tables},
        "list": reader.rows(LIST, [season]).rows,
    }
    write_whole(out / CLOSED_RECORD, json.dumps(record, ensure_ascii=False, indent=1))


def _carry_over(old: Path, new: Path) -> None:
    """Copies the user's own files into the new folder. A file of ours that they edited is kept beside the new one."""
    intact = {CLOSED_RECORD, *(name for name, whole in listed_files(old / CLOSED_RECORD).items() if whole)}
    for path in sorted(old.iterdir()) if old.is_dir() else ():
        if path.name not in intact:
            target = free_name(new / path.name)
            if path.is_dir():
                shutil.copytree(path, target, symlinks=True)
            else:
                shutil.copy2(path, target, follow_symlinks=False)


def close_season(folders: Folders, wanted: str, again: bool, tell: Tell) -> tuple[Path, list[Problem]]:
    """Builds first, so that the rankings are up to date. Returns the folder, and warnings."""
    with locked(folders, tell):
        built = build_locked(folders, Inputs(folders, skip_invalid=False))
        with Reader(folders) as reader:
            season = reader.season(wanted)
            out = folders.closed / file_name(season)
            if (out / CLOSED_RECORD).exists() and not again:
                raise InputError(f"Season {season} is already closed, in {out}. --again replaces its final rankings.")
            open_leagues = reader.column("FROM events WHERE season = ? AND kind = 'league' AND NOT is_final", [season])
            waiting = reader.waiting(season)
        if open_leagues and not waiting:  # they end with their season
            built = build_locked(folders, Inputs(folders, skip_invalid=False, closing=season))
        with Reader(folders) as reader:
            if waiting := reader.waiting(season):
                doubts = [each for each in built.problems if each.code != "waiting" and each.severity == "warning"]
                raise InputError(f"Season {season} cannot be closed while some of its games wait.", [*doubts, *waiting])
            with replacing_folder(out) as new:
                _write(reader, season, new)
                _carry_over(out, new)
            unfinished = reader.column("SELECT event_name FROM events WHERE season = ? AND NOT is_final", [season])
        if again:  # the warehouse must no longer show the winners of the earlier closing
            build_locked(folders, Inputs(folders, skip_invalid=False))
    problems = []
    if unfinished:
        problems.append(problem("closed_unfinished", events=unfinished))
    if built.doubts:
        problems.append(problem("closed_in_doubt", doubts=built.doubts))
    return out, problems
