"""Runs the analysts' own files in data/sql. They run last, and may not change our tables."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import duckdb

from its_analytics.database import Connection, connect, first_line, seal
from its_analytics.errors import Problem
from its_analytics.ingest.read.encoding import decode
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.rules.load import Rules
from its_analytics.warehouse.catalogue import (
    INTERNAL_TABLES,
    OWN_OBJECTS,
    STORED_TABLES,
    TABLES,
    identifier,
    literal,
    sql,
)
from its_analytics.warehouse.connection import attach, objects, register, stored_columns
from its_analytics.warehouse.seats import allot_seats
from its_analytics.words import problem

_KINDS = duckdb.StatementType
_ADDING = (_KINDS.CREATE, _KINDS.CREATE_FUNC, _KINDS.SELECT, _KINDS.MULTI)
_CHANGING = (_KINDS.INSERT, _KINDS.UPDATE, _KINDS.DELETE, _KINDS.ALTER, _KINDS.DROP, _KINDS.MERGE_INTO)
_BY_SYNTAX = ("count_star", "list_value", "struct_pack", "array_extract")  # count(*), [a], {a: 1} and a[1]
_STORED = [*STORED_TABLES, *(f"internal.{name}" for name in INTERNAL_TABLES)]


def _state_of_ours(db: Connection, with_rows: bool) -> list[object]:
    """A value that changes if any table, view or macro of ours is replaced, altered or dropped."""
    ours = f"database_name = 'its' AND schema_name || '.' || {{}}_name IN ({', '.join(map(literal, OWN_OBJECTS))})"
    queries = [
        f"SELECT table_oid, sql FROM duckdb_tables() WHERE {ours.format('table')} ORDER BY ALL",
        f"SELECT view_oid FROM duckdb_views() WHERE {ours.format('view')} ORDER BY ALL",
        f"SELECT function_oid FROM duckdb_functions() WHERE {ours.format('function')} ORDER BY ALL",
        (
            "SELECT count(*) FROM information_schema.tables WHERE table_catalog "
            f"<> 'its' AND table_name IN ({', '.join(map(literal, TABLES))})"
        ),
        *(f"SELECT count(*), sum(hash(t)) FROM its.{name} t" for name in _STORED if with_rows),
    ]
    return [db.execute(query).fetchall() for query in queries]


@cache
def _our_words() -> frozenset[str]:
    """Every word of the code that queries a warehouse."""
    package = Path(__file__).parent.parent
    paths = [
        path
        for layer in ("warehouse", "queries")
        for end in ("py", "sql")
        for path in (package / layer).rglob(f"*.{end}")
    ]
    return frozenset(re.findall(r"\w+", " ".join(path.read_text(encoding="utf-8") for path in paths).lower()))


def _hidden_functions(db: Connection) -> list[str]:
    """The analysts' macros that would hide a DuckDB function that our own queries use."""
    named = "SELECT system.main.lower(function_name) FROM system.main.duckdb_functions() WHERE"
    both = db.execute(f"{named} NOT internal AND schema_name = 'main' INTERSECT {named} internal").fetchall()
    return sorted(name for (name,) in both if name in _our_words() or name in _BY_SYNTAX or not name.isidentifier())


def _run(db: Connection, file: RawFile) -> Problem | None:
    """Runs one file in a transaction. If it fails, nothing changes and the problem is returned."""
    try:
        if file.fault:
            raise file.fault
        statements = db.extract_statements(decode(file.data)[0])
    except Unreadable as fault:
        return problem("sql_failed", why="error", reason=problem(fault.code, **fault.fields).message)
    except duckdb.Error as error:
        return problem("sql_failed", why="error", reason=first_line(error))
    if refused := [s.type.name for s in statements if s.type not in (*_ADDING, *_CHANGING)]:
        return problem("sql_failed", why="not_allowed", kind=refused[0])
    queries = [statement.query for statement in statements]
    if [statement.type for statement in statements] == [_KINDS.SELECT]:
        queries = [f"CREATE VIEW {identifier(file.stem.lstrip('0123456789_- ') or file.stem)} AS {queries[0]}"]
    with_rows = any(statement.type in _CHANGING for statement in statements)
    before = _state_of_ours(db, with_rows)
    db.execute("BEGIN")
    try:
        for query in queries:
            db.execute(query)
        if hidden := _hidden_functions(db):
            failure = problem("sql_failed", why="hides_function", name=hidden[0])
        elif _state_of_ours(db, with_rows) != before:
            failure = problem("sql_failed", why="changes_ours")
        else:
            db.execute("COMMIT")
            return None
    except duckdb.Error as error:
        failure = problem("sql_failed", why="error", reason=first_line(error))
    db.execute("ROLLBACK")
    return failure


def run_analyst_files(path: Path, files: list[RawFile], scrub: Callable[[str], str], rules: Rules) -> list[Problem]:
    """Runs the files on the new warehouse at `path`. `scrub` takes anonymous players' names out of a text."""
    problems = []
    with connect() as db:
        attach(db, path, "its", "READ_ONLY false")
        # A sealed connection can neither open the log nor checkpoint it. So we write once now, and checkpoint below.
        db.execute("USE its; SET checkpoint_threshold = '1TB'; PRAGMA disable_checkpoint_on_shutdown")
        db.execute("UPDATE internal.build SET own_objects = 'to come'")
        ours = objects(db, "its") | stored_columns(db, "its")
        seal(db)
        for file in files:
            if found := _run(db, file):
                problems.append(found._replace(file=scrub(f"data/sql/{file.name}"), message=scrub(found.message)))
                db.execute(
                    "INSERT INTO problems (severity, code, file, message, left_out) VALUES (?, ?, ?, ?, false)",
                    [found.severity, found.code, problems[-1].file, problems[-1].message],
                )
        if any(each.table for season in rules.seasons.values() for each in season.qualification):
            register(db, {"qualifiers": allot_seats(db, rules)})  # again, now that their tables are there
            db.execute(f"DELETE FROM qualifiers; INSERT INTO qualifiers {sql('qualifiers')}")
        made = (objects(db, "its") | stored_columns(db, "its")) - ours
        db.execute("UPDATE internal.build SET own_objects = ?", ["\n".join(sorted(made))])
    with connect() as db:
        attach(db, path, "its", "READ_ONLY false")
        db.execute("CHECKPOINT its")
    return problems
