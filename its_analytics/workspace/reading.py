"""Reads the raw files for a job, and stops the job if they have errors or no results."""

from typing import Any

from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.pipeline import ingest
from its_analytics.ingest.read.files import RawFile
from its_analytics.warehouse.standings import check_written_standings
from its_analytics.words import count


def read(files: list[RawFile], **options: Any) -> Ingested:
    return ingest(files, inspect=check_written_standings, **options)


def refuse_errors(data: Ingested, skip_invalid: bool, outcome: str) -> None:
    """Raises if there are errors, unless `skip_invalid` is set and a build can leave out what has them."""
    errors = sum(finding.severity == "error" for finding in data.findings)
    has_sound_results = not data.events.is_empty() or any(reason.severity != "error" for reason in data.reasons)
    can_go_on = data.can_skip and has_sound_results
    if errors and not (skip_invalid and can_go_on):
        hint = " With --skip-invalid, a build leaves out what has an error and publishes the rest." if can_go_on else ""
        problems = data.in_words(finding for finding in data.findings if finding.code not in ("skipped", "waits"))
        raise InputError(f"We found {count(errors, 'error')}, so {outcome}.{hint}", problems)


def no_results(folders: Folders, problems: list[Problem]) -> InputError:
    if folders.warehouse.exists():
        return InputError(
            f"There are no results in {folders.raw} any more. The warehouse and the site still hold the last build. "
            f"Add results with `its add FILE`, or delete {folders.warehouse.parent} and {folders.reports}.",
            problems,
        )
    return InputError(
        f"There are no results in {folders.raw}. "
        "Add a sheet with `its add FILE`. It can be a CSV, xlsx, ods, JSON or Parquet file, with one row for each game "
        "and columns such as date, round, player_1, op_1, player_2, op_2. "
        f"To try the program with simulated results, run `its init {folders.root} --demo`.",
        problems,
    )
