"""Making tables and macros in a new warehouse, each from its SELECT and with its comments."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from its_analytics.database import Connection
from its_analytics.errors import WarehouseError
from its_analytics.warehouse.catalogue import INTERNAL_TABLES, MACRO_OF, TABLES, VIEWS, Macro, comments, literal, sql
from its_analytics.warehouse.connection import attach


def begin(db: Connection, path: Path) -> None:
    """Attaches a new file as `its`, the database that the next statements fill."""
    db.execute(f"SET temp_directory = {literal(path.with_name('spill').absolute())}")
    # Trying these methods takes a fifth of the time to write, and makes a small file only a fifth smaller.
    db.execute("SET disabled_compression_methods = 'fsst,alp,alprd,rle'")
    # DuckDB 1.x clients can open this storage version. We need no log, as an unfinished file is thrown away.
    attach(db, path, "its", "STORAGE_VERSION 'v1.0.0', RECOVERY_MODE 'no_wal_writes'")
    db.execute("SET checkpoint_threshold = '1TB'; USE its")  # only our own CHECKPOINT writes the file


def describe(db: Connection, name: str) -> None:
    """Gives a table and its columns their comments. It has its own connection, so it can run beside another."""
    about, about_columns = comments(name.rpartition(".")[2])
    with db.cursor() as own:
        own.execute("USE its; BEGIN")
        statements = [f"COMMENT ON {'VIEW' if name in VIEWS else 'TABLE'} {name} IS {literal(about)}"]
        own.execute(";".join([*statements, *column_comments(own, name, about_columns), "COMMIT"]))


def column_comments(db: Connection, table: str, about: dict[str, str]) -> list[str]:
    return [f'COMMENT ON COLUMN {table}."{each}" IS {literal(about[each])}' for each in db.table(table).columns]


def finish(db: Connection) -> None:
    """Describes the tables, writes the new file out, and lets go of it."""
    with ThreadPoolExecutor(2) as cores:  # each of the 900 comments takes a statement of its own
        list(cores.map(partial(describe, db), [*TABLES, *(f"internal.{name}" for name in INTERNAL_TABLES)]))
    db.execute("CHECKPOINT its; USE memory; DETACH its")


def create_macro(db: Connection, macro: Macro, select: str) -> None:
    db.execute(f"CREATE MACRO {macro.name}({macro.parameters}) AS TABLE {select}")


def create_table(db: Connection, name: str, select: str | None = None) -> None:
    """Creates a table or view with its comments. `name` may include a schema. The default SELECT is sql/NAME.sql."""
    file = name.rpartition(".")[2]
    select = select or sql(file)
    if macro := MACRO_OF.get(name):
        create_macro(db, macro, select)
        select = f"FROM {macro.name}({macro.unfiltered})"
    kind = "VIEW" if name in VIEWS else "TABLE"
    db.execute(f"CREATE {kind} {name} AS {select}")


def check_invariants(db: Connection) -> None:
    if broken := [row[0] for row in db.execute(sql("invariants")).fetchall()]:
        raise WarehouseError(
            f"The new warehouse fails its own checks ({'; '.join(broken)}), so the old one stays. "
            "This is a fault of its-analytics, not of your files: please report it."
        )
