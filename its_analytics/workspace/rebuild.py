"""A new warehouse from the raw files: built aside, checked, and renamed into place."""

from pathlib import Path

import duckdb

from its_analytics.errors import Problem, WarehouseError
from its_analytics.folders import Folders
from its_analytics.ingest.pipeline import Ingested
from its_analytics.warehouse import create, publish, steps
from its_analytics.warehouse.analyst import run_analyst_files
from its_analytics.warehouse.connection import attach, connect, first_line
from its_analytics.warehouse.internal import create_internal
from its_analytics.workspace import Tell
from its_analytics.workspace.reading import no_results, read, refuse_errors
from its_analytics.workspace.stamp import Inputs, Stamp, write_stamp

_COUNTS = (
    "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM events), "
    "(SELECT count(*) FROM players), (SELECT bool_or(simulated) FROM seasons)"
)
_REPEATED = ("closed_season", "sql_failed")  # warnings that a build with nothing to do gives again, as it does errors
_DISK_ERRORS = (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException, duckdb.OutOfMemoryException)


def _add_analysts_objects(new: Path, inputs: Inputs, data: Ingested) -> list[Problem]:
    if not inputs.sql_files:
        return []
    with connect() as db:
        attach(db, new, "its", "READ_ONLY false")
        db.execute("USE its")
        problems = run_analyst_files(db, inputs.sql_files)
        db.execute("CHECKPOINT its")
    return [problem._replace(message=data.scrub(problem.message)) for problem in problems]


def rebuild(folders: Folders, inputs: Inputs, *, untouched: bool, progress: Tell) -> tuple[Stamp, list[Problem]]:
    """`untouched` says that the old warehouse is byte for byte what the last build wrote."""
    progress("Checking results")
    data = read(inputs.files)
    refuse_errors(data, inputs.skip_invalid, "nothing was built")
    if data.events.is_empty():
        raise no_results(folders, data.problems)

    progress("Computing standings, ratings and statistics")
    with publish.scratch(folders.scratch) as new, publish.holding(folders.warehouse):
        try:
            with connect() as db:
                old = publish.inspect_old(db, folders.warehouse, untouched)
                create.begin(db, new)
                problems = steps.fill(db, data, inputs.closed)
                create_internal(db, data, inputs.fingerprint, old.comparable)
                progress("Checking and publishing the warehouse")
                create.check_invariants(db)
                games, events, players, simulated = db.execute(_COUNTS).fetchall()[0]
                db.execute("COMMIT; CHECKPOINT its")
            problems += _add_analysts_objects(new, inputs, data)
        except _DISK_ERRORS as error:
            message = f"The new warehouse could not be written, so the old one stays. {first_line(error)}"
            raise WarehouseError(message) from None
        stamp = Stamp(
            fingerprint=inputs.fingerprint,
            games=games,
            events=events,
            players=players,
            simulated=simulated,
            skipped=[data.scrub(name) for name in data.skipped],
            problems=[problem for problem in problems if problem.severity == "error" or problem.code in _REPEATED],
        )
        write_stamp(folders, new, stamp)
        return stamp, problems + publish.publish(new, folders.warehouse, old)
