"""Reading files as a build would, beside those of the workspace, without writing anything."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl

from its_analytics.errors import Problem, WrongCall
from its_analytics.folders import Folders
from its_analytics.ingest.check.accounts import first_errors
from its_analytics.ingest.findings import Finding
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.propose.proposal import Proposal
from its_analytics.ingest.read.files import RawFile, find_files
from its_analytics.ingest.recognise.layouts import ROW_PER_GAME
from its_analytics.ingest.sources import SHEET_OF, Source
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.words import problem, waiting
from its_analytics.workspace.incoming import beside, incoming_files, proposals_for, unrecognised
from its_analytics.workspace.reading import no_results, read
from its_analytics.workspace.stamp import closed_seasons

_COLUMNS = (
    *("file", "sheet", "format", "layout", "note", "columns", "unused_columns"),
    *("games", "players", "first_date", "last_date"),
)


class Checked(NamedTuple):
    readings: Rows  # one per sheet
    problems: list[Problem]
    proposals: list[Proposal]  # for the files that are not recognised


def findings_about(data: Ingested, files: list[RawFile]) -> list[Finding]:
    """Returns the findings about these files, and the errors that stop any build. Without files, it returns all."""
    names, stopped = {file.name for file in files}, not data.can_skip

    def concerns(finding: Finding) -> bool:
        places = {data.sources.of(at).file.name for at in finding.addresses}
        return not names or bool(names & places) or (stopped and finding.severity == "error")

    return [finding for finding in data.findings if finding.code not in ("skipped", "waits") and concerns(finding)]


def _reading(source: Source) -> Row:
    has_one_score_column = source.layout == ROW_PER_GAME and "op_2" not in source.columns
    columns = []
    for name, headers in source.columns.items():
        meaning = "op_1 and op_2" if name == "op_1" and has_one_score_column else name
        columns.append(meaning if headers == [meaning] else f"{', '.join(headers)} → {meaning}")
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
    readings = [_reading(source) | figures.get(n, {}) for n, source in enumerate(data.sources)]
    opened = {reading["file"] for reading in readings}
    readings += [{"file": row["file"], "note": row["note"]} for row in data.source_files if row["file"] not in opened]
    readings.sort(key=lambda reading: reading["file"])
    return Rows.of(_COLUMNS, (reading for reading in readings if not names or reading["file"] in names))


def _replaced(present: list[RawFile], incoming: list[RawFile]) -> list[str]:
    there = {file.name: file.sha256 for file in present if file.role != "facts"}
    return [file.name for file in incoming if there.get(file.name, file.sha256) != file.sha256]


def check(folders: Folders, paths: Sequence[Path], facts: Mapping[str, str]) -> Checked:
    """Checks the named files together with the workspace's. Without any names, it checks the whole workspace."""
    if facts and not paths:
        raise WrongCall(f"--{next(iter(facts))} needs a FILE.")
    present, incoming = find_files(folders.raw), list[RawFile]()
    for n, path in enumerate(paths, 1):
        if path.suffix in (".toml", ".sql") and path.with_suffix("") in paths:
            continue  # it comes with its file
        files = incoming_files(folders, path, facts, present)
        taken = any(other.name == files[0].name for other in incoming)  # by a file from another folder; we read both
        incoming += [file._replace(name=f"{n}/{file.name}") if taken else file for file in files]
    files = beside(present, incoming)
    data = read(files, closed=closed_seasons(folders))
    problems = data.in_words(findings_about(data, incoming))
    problems += [problem("name_taken", name=data.scrub(name)) for name in _replaced(present, incoming)]
    held = data.held.filter(data.sources.file_name().is_in([file.name for file in incoming])) if incoming else data.held
    problems += waiting(held.height, held["event_name"].n_unique()) if not data.findings.failed else []
    if not paths and data.seen.is_empty() and not data.findings.failed:
        raise no_results(folders, problems)
    faulty = first_errors(data.sources, data.findings)
    chosen = incoming or [file for file in files if file.name in faulty]
    proposals = proposals_for(unrecognised(data, chosen), files)
    return Checked(
        _readings(data, {file.name for file in incoming if file.role not in ("facts", "query")}), problems, proposals
    )
