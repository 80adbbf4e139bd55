"""Files that are not in the workspace yet, each with the FILE.toml that it would have there."""

import os
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders
from its_analytics.ingest.check.accounts import first_errors
from its_analytics.ingest.context import read_setup
from its_analytics.ingest.file_settings import FILE_FACTS
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.propose.proposal import Proposal, describe, propose
from its_analytics.ingest.read.encoding import decode
from its_analytics.ingest.read.files import RawFile, as_toml, facts_file, in_memory, read_file
from its_analytics.ingest.read.formats import read_keys
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.recognise.stated import Stated
from its_analytics.ingest.sources import Sources
from its_analytics.words import problem

__all__ = ["Proposal", "Stated", "describe"]  # which the commands take from here


def _name_in_raw(folders: Folders, path: Path, name: str | None) -> str:
    if name:
        parts = PureWindowsPath(name)  # it knows both kinds of slash, and drops "./"
        if parts.anchor or ".." in parts.parts:
            raise InputError("--name is a name within data/raw, such as 2025/cup.xlsx.")
        return parts.as_posix()
    for full, raw in ((Path(os.path.abspath(path)), folders.raw.absolute()), (path.resolve(), folders.raw.resolve())):  # noqa: PTH100
        if full.is_relative_to(raw):
            return full.relative_to(raw).as_posix()
    return path.name


def keys_of(toml: RawFile | None) -> dict[str, Any] | None:
    """Returns the keys of a FILE.toml, or None if it is not valid TOML."""
    try:
        return read_keys(toml) if toml else {}
    except Unreadable:
        return None


def with_keys(name: str, toml: RawFile | None, keys: Mapping[str, Any]) -> RawFile:
    """Returns NAME.toml with these keys added. Its text and comments stay, unless it already has one of the keys."""
    own = keys_of(toml)
    if toml and own is None:
        return toml  # reading it will say what is wrong
    if not toml or not own or own.keys() & keys.keys():
        return facts_file(name, {**(own or {}), **keys})
    tables = {key: value for key, value in keys.items() if isinstance(value, dict)}
    plain = {key: value for key, value in keys.items() if key not in tables}
    text = as_toml(plain) + decode(toml.data)[0] + (f"\n{as_toml(tables)}" if tables else "")
    return in_memory(toml.name, text.encode(errors="replace"))


def incoming_files(
    folders: Folders, path: Path, facts: Mapping[str, str], present: list[RawFile], name: str | None = None
) -> list[RawFile]:
    """Returns the file under its name in data/raw, and also its FILE.toml if that would change.

    A FILE.toml or FILE.sql beside it comes along. New details of the event replace all those in data/raw's FILE.toml.
    """
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    file = read_file(path, _name_in_raw(folders, path, name))
    if file.note:
        raise InputError(
            f"{name or path} is {file.note}, so no build would read it. "
            "Results are CSV, TSV, txt, xlsx, xls, ods, JSON or Parquet files, in folders that are not hidden."
        )
    query = path.with_name(f"{path.name}.sql")
    files = [file, read_file(query, f"{file.name}.sql")] if query.is_file() else [file]
    beside, toml_name = path.with_name(f"{path.name}.toml"), f"{file.name}.toml"
    stored = next((each for each in present if each.name == toml_name), None)
    toml = read_file(beside, toml_name) if beside.is_file() else None
    if toml and not (stored and stored.path and beside.samefile(stored.path)):
        return [*files, with_keys(file.name, toml, facts) if facts else toml]
    if not facts:
        return files
    kept = {key: value for key, value in (keys_of(stored) or {}).items() if key not in FILE_FACTS}
    return [*files, facts_file(file.name, kept | dict(facts))]


def beside(present: list[RawFile], incoming: list[RawFile]) -> list[RawFile]:
    """A workspace's files as they would be with the incoming ones among them."""
    files = {file.name: file for file in (*present, *incoming)}
    return [files[name] for name in sorted(files, key=lambda name: name.split("/"))]  # as they are found


def unrecognised(data: Ingested, files: list[RawFile]) -> list[RawFile]:
    """Returns the files with an error or no rows, which may need a proposal. A file that is too large does not."""
    errors = {name: error.code for name, error in first_errors(data.sources, data.findings).items()}
    empty = {row["file"] for row in data.source_files if not row["rows"]}
    doubtful = [file for file in files if file.role == "results" and (file.name in errors or file.name in empty)]
    return [file for file in doubtful if errors.get(file.name) != "over_limit"]


def proposals_for(chosen: list[RawFile], files: list[RawFile]) -> list[Proposal]:
    """Proposes how to read each `chosen` file that we cannot read yet. `files` holds all files, these too."""
    if not chosen:
        return []
    sources = Sources()
    findings = Findings(sources)
    files = [file for file in files if not file.in_demo]
    setup = read_setup(files, sources, findings)
    broken = {sources.of(at).file.name for at in findings.failed}
    proposals = (propose(file, files, setup) for file in chosen if f"{file.name}.toml" not in broken)
    return [proposal for proposal in proposals if proposal]


def as_note(proposal: Proposal) -> Problem:
    return problem("proposal", text="\n".join(describe(proposal)))
