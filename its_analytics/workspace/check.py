"""Reading files as a build would, beside those of the workspace, without writing anything."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import polars as pl

from its_analytics.errors import InputError, Problem, WrongCall
from its_analytics.folders import Folders
from its_analytics.ingest.findings import Finding
from its_analytics.ingest.pipeline import Ingested
from its_analytics.ingest.read.files import RawFile, facts_file, find_files, read_file
from its_analytics.ingest.sources import SHEET_OF, Source
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.workspace.reading import no_results, read

_COLUMNS = (
    *("file", "sheet", "format", "layout", "note", "columns", "unused_columns"),
    *("games", "players", "first_date", "last_date"),
)


class Checked(NamedTuple):
    readings: Rows  # one per sheet
    problems: list[Problem]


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


def incoming_files(folders: Folders, path: Path, facts: Mapping[str, str], name: str | None = None) -> list[RawFile]:
    """A file under the name that it has, or would have, in data/raw; and the file of its facts."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    file = read_file(path, _name_in_raw(folders, path, name))
    if file.note:
        raise InputError(
            f"{name or path} is {file.note}, so no build would read it. "
            "Results are CSV, TSV, txt, xlsx, xls, ods, JSON or Parquet files, in folders that are not hidden."
        )
    return [file, facts_file(file.name, facts)] if facts else [file]


def read_beside(present: list[RawFile], incoming: list[RawFile]) -> Ingested:
    """A workspace's files as they would be with the incoming ones among them."""
    files = {file.name: file for file in (*present, *incoming)}
    return read([files[name] for name in sorted(files)])


def findings_about(data: Ingested, files: list[RawFile]) -> list[Finding]:
    """Those in the files or that point to them, and errors that stop any build. Without files, all."""
    names, stopped = {file.name for file in files}, not data.can_skip

    def concerns(finding: Finding) -> bool:
        places = {data.findings.sources.of(at).file.name for at in finding.addresses}
        return not names or bool(names & places) or (stopped and finding.severity == "error")

    return [finding for finding in data.findings if finding.code != "skipped" and concerns(finding)]


def _reading(source: Source) -> Row:
    columns = [name if read == [name] else f"{', '.join(read)} → {name}" for name, read in source.columns.items()]
    return {
        "file": source.file.name,
        "sheet": source.sheet,
        "format": source.format,
        "layout": source.layout,
        "note": source.note or source.file.note,
        "columns": "; ".join(columns) or None,
        "unused_columns": "; ".join(source.unused) or None,
    }


def _readings(data: Ingested, names: set[str]) -> Rows:
    players = pl.col("id_1").append(pl.col("id_2")).drop_nulls().n_unique()
    held = data.seen.group_by(sheet=SHEET_OF).agg(
        games=pl.sum("is_game"), players=players, first_date=pl.min("date"), last_date=pl.max("date")
    )
    figures = held.rows_by_key("sheet", named=True, unique=True)
    readings = [_reading(source) | figures.get(n, {}) for n, source in enumerate(data.findings.sources)]
    opened = {reading["file"] for reading in readings}
    readings += [{"file": row["file"], "note": row["note"]} for row in data.source_files if row["file"] not in opened]
    readings.sort(key=lambda reading: reading["file"])
    return Rows.of(_COLUMNS, (reading for reading in readings if not names or reading["file"] in names))


def check(folders: Folders, paths: Sequence[Path], facts: Mapping[str, str]) -> Checked:
    """The named files beside those of the workspace; or all of those."""
    if facts and not paths:
        raise WrongCall(f"--{next(iter(facts))} needs a FILE.")
    incoming = [file for path in paths for file in incoming_files(folders, path, facts)]
    for n, file in enumerate(incoming):  # two files of one name from different folders are both read
        if any(other.name == file.name for other in incoming[:n]):
            incoming[n] = file._replace(name=f"{n + 1}/{file.name}")
    data = read_beside(find_files(folders.raw), incoming)
    problems = data.in_words(findings_about(data, incoming))
    if not paths and data.seen.is_empty() and not data.findings.failed:
        raise no_results(folders, problems)
    return Checked(_readings(data, {file.name for file in incoming if file.role != "facts"}), problems)
