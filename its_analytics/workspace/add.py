"""Adding a file to a workspace: checked, copied and built, or not at all."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path

from its_analytics.errors import InputError
from its_analytics.folders import Folders, write_whole
from its_analytics.ingest.pipeline import Ingested
from its_analytics.ingest.read.files import RawFile
from its_analytics.text import count
from its_analytics.words import problem
from its_analytics.workspace import Tell, quiet
from its_analytics.workspace.build import Build, build_locked, with_report
from its_analytics.workspace.check import findings_about, incoming_files, read_beside
from its_analytics.workspace.lock import locked
from its_analytics.workspace.reading import refuse_errors
from its_analytics.workspace.stamp import Inputs


def _present(folders: Folders, incoming: list[RawFile], replace: bool) -> dict[Path, bytes | None]:
    """What lies where the files would go. It must be the same, unless it is to be replaced."""
    found = {}
    for file in incoming:
        target = folders.raw / file.name
        found[target] = target.read_bytes() if target.exists() else None
        if found[target] not in (None, file.data) and not replace and not file.fault:
            raise InputError(
                f"A different {target} is already there. Use --replace for a correction, or --name to keep both."
            )
    return found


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
    if name and (Path(name).is_absolute() or ".." in Path(name).parts):
        raise InputError("--name is a name within data/raw, such as 2025/cup.xlsx.")
    incoming = incoming_files(folders, path, facts, name)
    _present(folders, incoming, replace)
    progress("Checking the file")
    data = read_beside(folders, incoming)
    _refuse_faults(data, path, incoming, skip_invalid)

    with locked(folders, waiting):
        before = _present(folders, incoming, replace)
        try:
            for file in reversed(incoming):
                write_whole(folders.raw / file.name, file.data)
            built = build_locked(folders, Inputs(folders, skip_invalid), progress=progress)
        except BaseException:
            for target, old in before.items():
                if old is None:
                    target.unlink(missing_ok=True)
                else:
                    write_whole(target, old)
            raise
        if unused := [cell for source in data.findings.sources if source.file == incoming[0] for cell in source.unused]:
            note = problem("unused_columns", headers=list(dict.fromkeys(unused)))
            built = dataclasses.replace(built, problems=(note, *built.problems))
        return with_report(folders, built, progress) if report else built
