"""Adding a file to a workspace: checked, copied and built, or not at all."""

import dataclasses
import os
from collections.abc import Mapping
from pathlib import Path

from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.ingest.pipeline import Ingested
from its_analytics.ingest.read.files import RawFile, find_files
from its_analytics.text import count
from its_analytics.words import problem
from its_analytics.workspace import Tell, quiet
from its_analytics.workspace.build import Build, build_locked, with_report
from its_analytics.workspace.check import findings_about, incoming_files, read_beside
from its_analytics.workspace.lock import locked
from its_analytics.workspace.reading import refuse_errors
from its_analytics.workspace.stamp import Inputs
from its_analytics.writing import written_together


def _target(folders: Folders, file: RawFile, present: list[RawFile]) -> Path:
    """Where a file goes: onto the one of its name, however the disk spells that, and through a link to it."""
    there = next((each.path for each in present if each.name == file.name and each.path), None)
    return Path(os.path.realpath(there or folders.raw / file.name))


def _refuse_overwriting(targets: Mapping[Path, RawFile], folders: Folders) -> None:
    for target, file in targets.items():
        if target.exists() and target.read_bytes() != file.data and not file.fault:
            raise InputError(
                f"A different {folders.raw / file.name} is already there. "
                "Use --replace for a correction, or --name to keep both."
            )


def _refuse_faults(data: Ingested, path: Path, incoming: list[RawFile], skip_invalid: bool) -> None:
    own = findings_about(data, incoming)
    if errors := [finding.code for finding in own if finding.severity == "error"]:
        hint = " Give its date with --date." if {"no_date", "which_date"}.intersection(errors) else ""
        raise InputError(f"{count(len(errors), 'error')}: nothing was added.{hint}", data.in_words(own))
    refuse_errors(data, skip_invalid, "nothing was added")
    has_rows = any(row["rows"] for row in data.source_files if row["file"] == incoming[0].name)
    if incoming[0].role == "results" and not has_rows:
        raise InputError(f"{path} holds no results, so nothing was added.", data.in_words(own))


def add(
    folders: Folders,
    path: Path,
    facts: Mapping[str, str],
    *,
    name: str | None,
    replace: bool,
    report: bool,
    skip_invalid: bool,
    progress: Tell = quiet,
    waiting: Tell = quiet,
) -> Build:
    """Checks, copies and builds. If any of that fails, the workspace is as it was."""
    if not folders.raw.is_dir():
        raise InputError(f"{folders.root.absolute()} is no workspace: it has no data/raw. `its init DIR` makes one.")
    incoming, present = incoming_files(folders, path, facts, name), find_files(folders.raw)
    if incoming[0].in_demo:
        raise InputError("data/raw/demo is for simulated results, and is left out beside others. Give another --name.")
    targets = {_target(folders, file, present): file for file in reversed(incoming)}
    if not replace:
        _refuse_overwriting(targets, folders)
    progress("Checking the file")
    data = read_beside(present, incoming)
    _refuse_faults(data, path, incoming, skip_invalid)

    with locked(folders, waiting):
        if not replace:
            _refuse_overwriting(targets, folders)  # another `add` may have come first
        with written_together({target: file.data for target, file in targets.items()}):
            built = build_locked(folders, Inputs(folders, skip_invalid), progress=progress)
        if unused := [cell for source in data.findings.sources if source.file == incoming[0] for cell in source.unused]:
            note = problem("unused_columns", headers=list(dict.fromkeys(unused)))
            built = dataclasses.replace(built, problems=(note, *built.problems))
        return with_report(folders, built, progress) if report else built
