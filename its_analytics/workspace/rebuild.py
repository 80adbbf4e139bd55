"""Builds a new warehouse in a scratch folder, checks it, and renames it into place."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb

from its_analytics.database import Connection, connect, first_line
from its_analytics.errors import Problem, WarehouseError
from its_analytics.folders import Folders
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.read.files import AWAY, RawFile, Role
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.warehouse import create, publish, steps
from its_analytics.warehouse.analyst import run_analyst_files
from its_analytics.warehouse.catalogue import sql
from its_analytics.warehouse.internal import carry_over_changes, create_internal
from its_analytics.warehouse.reader import Reader
from its_analytics.words import problem
from its_analytics.workspace import Tell, history, quiet
from its_analytics.workspace.hidden_names import HiddenNames
from its_analytics.workspace.reading import no_results, read, refuse_errors
from its_analytics.workspace.stamp import Inputs, Stamp, forget_stamp, write_stamp

_COUNTS = (
    "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM events), "
    "(SELECT count(*) FROM players), (SELECT bool_or(simulated) FROM seasons), "
    "(SELECT count(DISTINCT coalesce(event_id, event_name)) FROM held)"
)
_FILES_READ = "SELECT (file || '/', role) FROM source_files WHERE sha256 IS NOT NULL OR role <> 'passed over'"
# A build with nothing to do repeats these warnings. It also repeats errors, and the reasons why games wait.
_REPEATED = ("closed_season", "closed_names_anonymous", "sql_failed", "link_away")
_MAX_NAMES = 10  # in a message
_DISK_ERRORS = (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException, duckdb.OutOfMemoryException)


def _last_build(folders: Folders, query: str) -> list[Any]:
    """The first column of a query's rows in the old warehouse, if there is one."""
    with suppress(WarehouseError), Reader(folders, any_version=True) as reader:
        return reader.column(query)
    return []


def _refuse_absent_folders(folders: Folders, files: list[RawFile]) -> list[RawFile]:
    """A link that leads nowhere is an error if the last build read files through it: they would vanish.

    Only results can be skipped. Anything else may affect every event, as a request to be anonymous does.
    """
    if not any(file.note == AWAY for file in files):
        return files
    read = _last_build(folders, _FILES_READ)
    checked = []
    for file in files:
        roles = {role for name, role in read if name.startswith(f"{file.name}/")} if file.note == AWAY else set()
        role: Role = "results" if roles <= {"results", "events", "facts"} else "players"
        checked.append(RawFile(file.name, role, fault=Unreadable("folder_away")) if roles else file)
    return checked


def _compare_with_older(
    db: Connection, folders: Folders, old: publish.OldWarehouse, data: Ingested, migrating: bool
) -> list[Problem]:
    """A warehouse of an older format may hold results that the raw files no longer give.

    A build that the user asked for then keeps it aside. A migration, which nobody asked for, stops.
    """
    if lost := [data.scrub(name) for name in old.lost_inputs()]:
        names = lost if len(lost) <= _MAX_NAMES else [*lost[:_MAX_NAMES], f"and {len(lost) - _MAX_NAMES:,} more"]
        if migrating:
            raise WarehouseError(
                f"It holds results or files that the raw files no longer give: {', '.join(names)}. "
                f"Restore them, or run {folders.command('build')}, which builds without them "
                "and keeps a copy of the old warehouse."
            )
        old.keep_because("lost_inputs", names=names)
    problems = [problem("migrated")]
    if migrating:
        if db.execute("FROM its.internal.changes LIMIT 1").fetchall():
            problems.append(problem("migration_changed"))
        carry_over_changes(db)
    return problems


def _outdated_rounds(db: Connection) -> list[Problem]:
    return [
        problem("round_outdated", name=name, round=round_) for name, round_ in db.sql(sql("outdated_rounds")).fetchall()
    ]


def rebuild(
    folders: Folders,
    inputs: Inputs,
    data: Ingested | None = None,
    *,
    untouched: bool = False,
    migrating: bool = False,
    progress: Tell = quiet,
) -> tuple[Stamp, list[Problem]]:
    """`untouched` says that the old warehouse is byte for byte what the last build wrote.

    `migrating` says that the only reason for this build is the old warehouse's format.
    """
    progress("Checking results")
    data = data or read(_refuse_absent_folders(folders, inputs.files), closed=inputs.closed_seasons)
    refuse_errors(data, inputs.skip_invalid, "nothing was built")
    if data.is_empty:
        raise no_results(folders, data.problems)
    hidden = HiddenNames(folders, data)
    hidden.refuse_to_name()

    progress("Computing standings, ratings and statistics")
    with publish.scratch(folders.scratch) as new, connect() as db:
        try:
            old = publish.OldWarehouse(db, folders.warehouse, untouched)
            create.begin(db, new)
            problems = steps.fill(db, data, inputs.closed)
            create_internal(db, data, inputs.fingerprint, old)
            progress("Checking and publishing the warehouse")
            create.check_invariants(db)
            changes = history.changes_to_record(db, data)
            problems += _outdated_rounds(db)
            old.find_user_objects()
            if old.is_older:
                problems += _compare_with_older(db, folders, old, data, migrating)
            games, events, players, simulated, held_events = db.execute(_COUNTS).fetchall()[0]
            create.finish(db)
            if inputs.sql_files:
                problems += run_analyst_files(new, inputs.sql_files, data.scrub, data.context.rules)
            if old.is_older:
                old.find_lost_sql_objects(new)
        except _DISK_ERRORS as error:
            message = f"The new warehouse could not be written, so the old one stays. {first_line(error)}"
            raise WarehouseError(message) from None
        waits = data.in_words(finding for finding in data.findings if finding.waits)
        stamp = Stamp(
            fingerprint=inputs.fingerprint,
            games=games,
            events=events,
            players=players,
            simulated=simulated,
            skipped=[data.scrub(name) for name in data.skipped],
            problems=[each for each in problems if each.severity == "error" or each.code in _REPEATED] + waits,
            doubts=len(data.doubts),
            held=data.held.height,
            held_events=held_events,
        )
        ready = Path(shutil.move(new, folders.scratch / publish.NEW))
        # Format 1 kept its fits in this file, which may name a player who is anonymous by now.
        folders.warehouse.with_name(".fits.zip").unlink(missing_ok=True)
        write_stamp(folders, ready, stamp)
        problems += old.replace_with(ready)
        db.close()
        try:  # If the build is killed here, the scratch folder makes the next one do it all again.
            history.record(folders, changes)
            problems += hidden.withdraw_new_names()
        except BaseException:
            forget_stamp(folders)
            raise
        return stamp, problems
