"""Reading files as a build would, without writing anything; and adding one that passes."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders, write_whole
from its_analytics.ingest.findings import SHEET_OF
from its_analytics.ingest.pipeline import Ingested
from its_analytics.ingest.read.files import RawFile, facts_file, find_files, read_file
from its_analytics.text import count
from its_analytics.workspace.build import Build, Tell, build_locked, no_results, with_report
from its_analytics.workspace.lock import locked
from its_analytics.workspace.rebuild import read, refuse_errors


class Checked(NamedTuple):
    readings: list[dict[str, Any]]  # one per sheet
    problems: list[Problem]


def _incoming(folders: Folders, path: Path, facts: Mapping[str, str], name: str | None = None) -> list[RawFile]:
    """A file under the name that it has, or would have, in data/raw; and the file of its facts."""
    inside = path.resolve().is_relative_to(folders.raw.resolve())
    file = read_file(
        path, name or (path.resolve().relative_to(folders.raw.resolve()).as_posix() if inside else path.name)
    )
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    if file.note:
        raise InputError(f"{path} is {file.note}. Results are CSV, TSV, txt, xlsx, xls, ods, JSON or Parquet files.")
    return [file, facts_file(file.name, facts)] if facts else [file]


def _with(folders: Folders, incoming: list[RawFile]) -> list[RawFile]:
    files = {file.name: file for file in (*find_files(folders.raw), *incoming)}
    return [files[name] for name in sorted(files)]


def _concerning(data: Ingested, incoming: list[RawFile]) -> list[Problem]:
    names = {data.scrub(file.name) for file in incoming}
    return [
        problem
        for problem in data.problems
        if problem.code != "skipped"
        and (
            not names
            or problem.file in names
            or any(f" {name}," in problem.message for name in names)
            or (problem.severity == "error" and not data.can_skip)
        )
    ]


def _readings(data: Ingested, names: set[str]) -> list[dict[str, Any]]:
    players = pl.col("id_1").append(pl.col("id_2")).drop_nulls().n_unique()
    held = data.seen.group_by(SHEET_OF).agg(
        games=pl.sum("is_game"), players=players, first_date=pl.min("date"), last_date=pl.max("date")
    )
    figures = held.rows_by_key("at", named=True, unique=True)
    blank = dict.fromkeys(held.columns[1:])
    readings = [
        {
            "file": source.file.name,
            "sheet": source.sheet,
            "format": source.format,
            "layout": source.layout,
            "note": source.note,
            "columns": "; ".join(
                name if headers == [name] else f"{', '.join(headers)} → {name}"
                for name, headers in source.columns.items()
            )
            or None,
            "unused_columns": "; ".join(source.unused) or None,
            **figures.get(n, blank),
        }
        for n, source in enumerate(data.log.sources)
    ]
    opened = {reading["file"] for reading in readings}
    nothing = dict.fromkeys(readings[0]) if readings else {}
    readings += [
        nothing | {"file": row["file"], "note": row["note"]} for row in data.source_files if row["file"] not in opened
    ]
    return sorted(
        (reading for reading in readings if not names or reading["file"] in names),
        key=lambda reading: reading["file"],
    )


def check(folders: Folders, paths: Sequence[Path], facts: Mapping[str, str]) -> Checked:
    """The named files beside those of the workspace; or all of those."""
    incoming = [file for path in paths for file in _incoming(folders, path, facts)]
    for n, file in enumerate(incoming):  # two files of one name from different folders are both read
        if any(other.name == file.name for other in incoming[:n]):
            incoming[n] = file._replace(name=f"{n + 1}/{file.name}")
    data = read(_with(folders, incoming))
    problems = _concerning(data, incoming)
    if not paths and data.seen.is_empty() and not data.log.failed:
        raise no_results(folders, problems)
    return Checked(_readings(data, {file.name for file in incoming if file.role != "facts"}), problems)


def add(
    folders: Folders,
    path: Path,
    facts: Mapping[str, str],
    *,
    name: str | None,
    replace: bool,
    report: bool,
    skip_invalid: bool,
    progress: Tell,
    waiting: Tell,
) -> Build:
    """Checks, copies and builds. If any of that fails, the workspace is as it was."""
    if not folders.raw.is_dir():
        raise InputError(f"{folders.root.absolute()} is no workspace: it has no data/raw. `its init DIR` makes one.")
    if name and (Path(name).is_absolute() or ".." in Path(name).parts):
        raise InputError("--name is a name within data/raw, such as 2025/cup.xlsx.")
    incoming = _incoming(folders, path, facts, name)

    def present() -> dict[Path, bytes | None]:
        targets = {folders.raw / file.name: file for file in incoming}
        found = {target: target.read_bytes() if target.exists() else None for target in targets}
        for target, old in found.items():
            if old not in (None, targets[target].data) and not replace and not targets[target].fault:
                raise InputError(
                    f"A different {target} is already there. Use --replace for a correction, or --name to keep both."
                )
        return found

    present()
    progress("Checking the file")
    data = read(_with(folders, incoming))
    own = _concerning(data, incoming)
    if errors := sum(problem.severity == "error" for problem in own):
        hint = " Give its date with --date." if any(problem.code == "no_date" for problem in own) else ""
        raise InputError(f"{count(errors, 'error')}: nothing was added.{hint}", own)
    refuse_errors(data, skip_invalid, "nothing was added")
    if incoming[0].role == "results" and not any(
        row["rows"] for row in data.source_files if row["file"] == incoming[0].name
    ):
        raise InputError(f"{path} holds no results, so nothing was added.", own)

    with locked(folders, waiting):
        before = present()
        try:
            for file in reversed(incoming):
                write_whole(folders.raw / file.name, file.data)
            built = build_locked(
                folders, find_files(folders.raw), skip_invalid=skip_invalid, force=False, progress=progress
            )
        except BaseException:
            for target, old in before.items():
                target.unlink(missing_ok=True) if old is None else write_whole(target, old)
            raise
        if unused := [cell for source in data.log.sources if source.file == incoming[0] for cell in source.unused]:
            note = Problem("note", "unused_columns", f"Columns not used: {', '.join(dict.fromkeys(unused))}.")
            built = dataclasses.replace(built, problems=(note, *built.problems))
        return with_report(folders, built, progress) if report else built
