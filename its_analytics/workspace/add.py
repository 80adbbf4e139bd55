"""Checks new files, copies them into the workspace and builds. If any step fails, nothing is added."""

import dataclasses
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from its_analytics.errors import InputError, Problem, WrongCall
from its_analytics.folders import Folders
from its_analytics.ingest.file_settings import FILE_FACTS
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.propose.proposal import Proposal
from its_analytics.ingest.read.files import AWAY, RawFile, find_files, read_file
from its_analytics.ingest.read.sheet import as_text
from its_analytics.ingest.recognise.stated import Stated
from its_analytics.words import count, problem
from its_analytics.workspace import Tell
from its_analytics.workspace.build import Build, build_locked, with_report
from its_analytics.workspace.check import findings_about
from its_analytics.workspace.corrections import corrected_by, count_results, loses_an_event
from its_analytics.workspace.incoming import (
    as_note,
    beside,
    incoming_files,
    keys_of,
    proposals_for,
    unrecognised,
    with_keys,
)
from its_analytics.workspace.lock import locked
from its_analytics.workspace.reading import read, refuse_errors
from its_analytics.workspace.stamp import Inputs, closed_seasons
from its_analytics.writing import free_name, written_together

Confirm = Callable[[Proposal], Stated | None]  # returns the proposal that the user accepts, if any
_NO_RESULTS = ("totals_row", "no_result", "stray_cell")


class Prepared(NamedTuple):
    present: list[RawFile]
    incoming: list[RawFile]  # each as it will lie in data/raw
    data: Ingested | None  # all the files as read; None if they must be read again with a confirmed layout
    outgoing: list[RawFile]  # the files that a correction in another format replaces


def _target(folders: Folders, file: RawFile, present: list[RawFile]) -> Path:
    """Returns where to write a file. If a file of that name exists, this is its real path, with links followed."""
    there = next((each.path for each in present if each.name == file.name and each.path), None)
    return Path(os.path.realpath(there or folders.raw / file.name))


def _only_adds(file: RawFile, target: Path) -> bool:
    """Whether a FILE.toml says all that the one in its place does."""
    old = keys_of(read_file(target, file.name)) if file.role == "facts" else None
    new = keys_of(file) or {}
    return old is not None and all(new.get(key) == value for key, value in old.items())


def _refuse_overwriting(targets: Mapping[Path, RawFile], folders: Folders) -> None:
    for target, file in targets.items():
        if target.exists() and target.read_bytes() != file.data and not file.fault and not _only_adds(file, target):
            raise InputError(
                f"A different {folders.raw / file.name} is already there. "
                "If this file corrects it, use --replace. "
                "To keep both, give this file another name, as in --name cup-2.csv."
            )


def _refuse_unrelated(incoming: list[RawFile], present: list[RawFile]) -> None:
    """Refuses to replace a file by one about another event. Two organisers may give their files the same name."""
    there = {file.name: file for file in present if file.role == "results"}
    for file in incoming:
        old = there.get(file.name)
        if old and old.data != file.data and loses_an_event(old, present, file, beside(present, incoming)):
            raise InputError(
                f"The {file.name} that is already there holds an event that this file lacks, so this is no correction. "
                "To keep both, give this file another name, as in --name cup-2.csv. "
                "If the old file should go, remove it from data/raw."
            )


def _fewer_results(incoming: list[RawFile], present: list[RawFile]) -> Iterator[Problem]:
    there = {file.name: file for file in present if file.role == "results"}
    for file in incoming:
        if old := there.get(file.name):
            before, now = count_results(old, present), count_results(file, beside(present, incoming))
            if now < before:
                yield problem("fewer_results", name=file.name, before=before, now=now)


def _named_after_files(incoming: list[RawFile], data: Ingested) -> Iterator[Problem]:
    published = set(data.events["event_name"])
    for file in incoming:
        own = data.context.settings.get(file.name)
        has_column = any("event" in source.columns for source in data.sources if source.file.name == file.name)
        if (name := " ".join(file.stem.split())) in published and not has_column and not (own and "event" in own.facts):
            yield problem("named_after_file", name=name)


def _copies_to_keep(
    folders: Folders, changes: Mapping[Path, bytes | None], names: Mapping[Path, str]
) -> dict[Path, bytes]:
    """Returns the content of each file that will be replaced or removed, under its new path in data/kept."""
    lost = (path for path, content in changes.items() if path.is_file() and path.read_bytes() != content)
    return {free_name(folders.kept / names[path]): path.read_bytes() for path in lost}


def _refuse_faults(data: Ingested, prepared: Prepared, skip_invalid: bool) -> None:
    present, incoming = prepared.present, prepared.incoming
    own = findings_about(data, incoming)
    errors = [finding for finding in own if finding.severity == "error"]
    is_unreadable = any(file.name in data.unreadable for file in incoming)
    if errors and (is_unreadable or not skip_invalid):
        codes, hint = {error.code for error in errors}, ""
        if "no_date" in codes:
            hint = " Run the command again with --date, as in --date 2025-03-15."
        elif codes & {"two_results", "twice_in_round"} and (old := _corrected(incoming, present)):
            hint = f" It looks like a correction of {old.name}. If so, add it with --replace."
        raise InputError(f"{count(len(errors), 'error')}: nothing was added.{hint}", data.in_words(own))
    refuse_errors(data, skip_invalid, "nothing was added")
    rows = Counter({row["file"]: row["rows"] for row in data.source_files})
    rows.subtract(data.sources.of(f.at).file.name for f in own if f.at and f.code in _NO_RESULTS)
    for file in incoming:
        if file.role == "results" and rows[file.name] <= 0:
            raise InputError(f"{file.name} holds no results, so nothing was added.", data.in_words(own))


def _corrected(files: list[RawFile], present: list[RawFile]) -> RawFile | None:
    """The file that the first of `files` corrects, if that has a new name."""
    is_new = files[0].role == "results" and all(file.name != files[0].name for file in present)
    return corrected_by(files[0], present, beside(present, files)) if is_new else None


def _same(checked: list[RawFile], found: list[RawFile]) -> bool:
    """Whether the build can reuse what we read. With a broken link it cannot, as it must look at the last build."""
    one, other = ([file._replace(path=None) for file in files] for files in (checked, found))
    return one == other and not any(file.note == AWAY for file in found)


def _confirmed(prepared: Prepared, confirm: Confirm, closed: list[str]) -> Prepared:
    """Asks the user how to read each file with an unknown layout, and puts the answer into its FILE.toml."""
    present, incoming = prepared.present, prepared.incoming
    data, is_current = read(beside(present, incoming), closed=closed), True
    for file in unrecognised(data, incoming):  # one by one, as the next may have the same header
        files = beside(present, incoming)
        for proposal in proposals_for([file], files):
            if not (stated := confirm(proposal)):
                hint = " If our proposal is right, add the file again with --accept." if proposal.only else ""
                own = [each for each in findings_about(data, [file]) if each.code != "no_results_header"]
                raise InputError(f"Nothing was added.{hint}", [*data.in_words(own), as_note(proposal)])
            toml = next((each for each in files if each.name == f"{file.name}.toml"), None)
            incoming = [*(each for each in incoming if each is not toml), with_keys(file.name, toml, stated.as_keys())]
            is_current = False
    return prepared._replace(incoming=incoming, data=data if is_current else None)


def prepare(
    folders: Folders, paths: Sequence[Path], facts: Mapping[str, str], name: str | None, replace: bool, confirm: Confirm
) -> Prepared:
    """Collects the workspace's files and the files to add. Only this step may ask the user a question."""
    if name and len(paths) > 1:
        raise WrongCall("--name is for one file at a time.")
    if not folders.raw.is_dir():
        raise InputError(
            f"{folders.root.absolute()} is not a workspace, as it has no data/raw. `its init DIR` makes one."
        )
    present, incoming, outgoing = find_files(folders.raw), list[RawFile](), list[RawFile]()
    for path in dict.fromkeys(paths):
        if path.suffix in (".toml", ".sql") and path.with_suffix("") in paths:
            continue  # it comes with its file
        files = incoming_files(folders, path, facts, present, name)
        if replace and not name and (old := _corrected(files, present)):
            # It takes the old file's name, as that may be the name of its event.
            new_name = f"{old.name.rpartition('.')[0]}.{files[0].extension}"
            old_names = (old.name, f"{old.name}.toml", f"{old.name}.sql")
            gone = [file for file in present if file.name in old_names and new_name != old.name]
            old_facts = {
                key: as_text(value)
                for file in gone[1:]
                for key, value in (keys_of(file) or {}).items()
                if key in FILE_FACTS
            }
            present, outgoing = [file for file in present if file not in gone], outgoing + gone
            files = incoming_files(folders, path, old_facts | dict(facts), present, new_name)
        if files[0].in_demo:
            raise InputError("data/raw/demo is only for simulated results. Give another --name.")
        if any(other.name == files[0].name for other in incoming):
            raise InputError(f"Two of the files are called {files[0].name}. Add one of them alone, with --name.")
        incoming += files
    return _confirmed(Prepared(present, incoming, None, outgoing), confirm, closed_seasons(folders))


def add(
    folders: Folders,
    prepared: Prepared,
    *,
    replace: bool,
    report: bool,
    skip_invalid: bool,
    progress: Tell,
    waiting: Tell,
) -> Build:
    """Checks, copies and builds. If any of that fails, the workspace is as it was."""
    present, incoming, data, outgoing = prepared
    targets = {_target(folders, file, present): file for file in reversed(incoming)}
    if replace:
        _refuse_unrelated(incoming, present)
    else:
        _refuse_overwriting(targets, folders)
    progress("Checking the files")
    checked = beside(present, incoming)
    data = data or read(checked, closed=closed_seasons(folders))
    _refuse_faults(data, prepared, skip_invalid)

    with locked(folders, waiting):
        if not replace:
            _refuse_overwriting(targets, folders)  # another `add` may have come first
        removed = {Path(file.path): file for file in outgoing if file.path}
        changes: dict[Path, bytes | None] = dict.fromkeys(removed) | {path: file.data for path, file in targets.items()}
        old_names = {path: file.name for path, file in (targets | removed).items()}
        kept = _copies_to_keep(folders, changes, old_names) if replace else {}
        with written_together({**kept, **changes}):
            inputs = Inputs(folders, skip_invalid)
            built = build_locked(
                folders, inputs, progress=progress, data=data if _same(checked, inputs.files) else None
            )
        notes = [problem("file_replaced", path=path) for path in kept]
        notes += _fewer_results(incoming, present)
        names = {file.name for file in incoming}
        notes += _named_after_files(incoming, data)
        if unused := [cell for source in data.sources if source.file.name in names for cell in source.unused]:
            notes.append(problem("unused_columns", headers=list(dict.fromkeys(unused))))
        built = dataclasses.replace(built, problems=(*notes, *built.problems))
        return with_report(folders, built, progress) if report else built
