"""A new warehouse from the raw files: built aside, checked, and renamed into place."""

from pathlib import Path
from typing import Any

import duckdb

from its_analytics.errors import InputError, Problem, WarehouseError
from its_analytics.folders import Folders
from its_analytics.ingest.pipeline import Ingested, ingest
from its_analytics.ingest.read.files import RawFile
from its_analytics.text import count
from its_analytics.warehouse import create, publish
from its_analytics.warehouse.analyst import run_analyst_files
from its_analytics.warehouse.closed import check_closed
from its_analytics.warehouse.connection import attach, connect, first_line
from its_analytics.warehouse.standings import check_written_standings
from its_analytics.workspace.build import Tell, no_results
from its_analytics.workspace.stamp import write_stamp

_COUNTS = (
    "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM events), "
    "(SELECT count(*) FROM players), (SELECT bool_or(simulated) FROM seasons)"
)
_REPEATED = (
    "closed_season",
    "sql_failed",
)  # warnings that a build with nothing to do gives again, as it does errors


def read(files: list[RawFile]) -> Ingested:
    data = ingest(files)
    check_written_standings(data)
    return data


def refuse_errors(data: Ingested, skip_invalid: bool, outcome: str) -> None:
    problems = data.problems
    errors = sum(problem.severity == "error" for problem in problems)
    survives = data.can_skip and not data.events.is_empty()
    if errors and not (skip_invalid and survives):
        hint = " With --skip-invalid, a build leaves out the events concerned." if survives else ""
        raise InputError(f"{count(errors, 'error')}: {outcome}.{hint}", (p for p in problems if p.code != "skipped"))


def rebuild(
    folders: Folders,
    files: list[RawFile],
    sql_files: list[RawFile],
    closed: list[Path],
    mark: str,
    skip_invalid: bool,
    untouched: bool,
    progress: Tell,
) -> tuple[dict[str, Any], list[Problem]]:
    progress("Checking results")
    data = read(files)
    refuse_errors(data, skip_invalid, "nothing was built")
    problems = data.problems
    if data.events.is_empty():
        raise no_results(folders, problems)

    progress("Computing standings, ratings and statistics")
    with publish.scratch(folders.scratch) as new, publish.holding(folders.warehouse):
        try:
            with connect() as db:
                old = publish.inspect_old(db, folders.warehouse, untouched)
                create.begin(db, new)
                create.create_tables(db, data)
                problems += check_closed(db, closed)
                create.create_accounts(db, data, problems)
                create.create_internal(db, mark, old.comparable)
                progress("Checking and publishing the warehouse")
                create.check_invariants(db)
                counts = db.execute(_COUNTS).fetchall()[0]
                db.execute("COMMIT; CHECKPOINT its")
            if sql_files:
                with connect() as db:
                    attach(db, new, "its", "READ_ONLY false")
                    db.execute("USE its")
                    problems += [
                        problem._replace(message=data.scrub(problem.message))
                        for problem in run_analyst_files(db, sql_files)
                    ]
                    db.execute("CHECKPOINT its")
        except (
            duckdb.IOException,
            duckdb.TransactionException,
            duckdb.FatalException,
            duckdb.OutOfMemoryException,
        ) as error:
            raise WarehouseError(
                f"The new warehouse could not be written, so the old one stays. {first_line(error)}"
            ) from None
        stamp = dict(zip(("games", "events", "players", "simulated"), counts, strict=True)) | {
            "fingerprint": mark,
            "skipped": [data.scrub(name) for name in data.skipped],
            "problems": [problem for problem in problems if problem.severity == "error" or problem.code in _REPEATED],
        }
        write_stamp(folders, new, stamp)
        return stamp, problems + publish.publish(new, folders.warehouse, old)
