"""The analysts' own files in data/sql, run last and unable to harm the rest."""

import duckdb

from its_analytics.errors import Problem
from its_analytics.ingest.read.encoding import decode
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.warehouse.catalogue import INTERNAL_TABLES, OWN_OBJECTS, TABLES, VIEWS, identifier, literal
from its_analytics.warehouse.connection import Connection, first_line, objects, seal
from its_analytics.words import problem

_KINDS = duckdb.StatementType
_ADDING = (_KINDS.CREATE, _KINDS.CREATE_FUNC, _KINDS.SELECT, _KINDS.MULTI)
_CHANGING = (_KINDS.INSERT, _KINDS.UPDATE, _KINDS.DELETE, _KINDS.ALTER, _KINDS.DROP, _KINDS.MERGE_INTO)
_STORED = [*(name for name in TABLES if name not in VIEWS), *(f"internal.{name}" for name in INTERNAL_TABLES)]


def _state(db: Connection, with_rows: bool) -> list[object]:
    """Changes if anything of ours is replaced, altered or dropped."""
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


def _run(db: Connection, file: RawFile) -> Problem | None:
    """Runs one file, whole or not at all, and gives the reason if not."""
    try:
        if file.fault:
            raise file.fault
        statements = db.extract_statements(decode(file.data)[0])
    except Unreadable as fault:
        return problem("sql_failed", reason=problem(fault.code, **fault.fields).message)
    except duckdb.Error as error:
        return problem("sql_failed", reason=first_line(error))
    if refused := [s.type.name for s in statements if s.type not in (*_ADDING, *_CHANGING)]:
        return problem("sql_not_allowed", kind=refused[0])
    queries = [statement.query for statement in statements]
    if [statement.type for statement in statements] == [_KINDS.SELECT]:
        queries = [f"CREATE VIEW {identifier(file.stem.lstrip('0123456789_- ') or file.stem)} AS {queries[0]}"]
    with_rows = any(statement.type in _CHANGING for statement in statements)
    before = _state(db, with_rows)
    db.execute("BEGIN")
    try:
        for query in queries:
            db.execute(query)
        if _state(db, with_rows) == before:
            db.execute("COMMIT")
            return None
        failure = problem("sql_changes_ours")
    except duckdb.Error as error:
        failure = problem("sql_failed", reason=first_line(error))
    db.execute("ROLLBACK")
    return failure


def run_analyst_files(db: Connection, files: list[RawFile]) -> list[Problem]:
    seal(db)
    problems = []
    for file in files:
        if found := _run(db, file):
            problems.append(found._replace(file=f"data/sql/{file.name}"))
            db.execute(
                "INSERT INTO problems (severity, code, file, message, left_out) VALUES (?, ?, ?, ?, false)",
                [found.severity, found.code, problems[-1].file, found.message],
            )
    db.execute("UPDATE internal.build SET own_objects = ?", ["\n".join(sorted(objects(db, "its") - OWN_OBJECTS))])
    return problems
