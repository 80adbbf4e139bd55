"""Making tables and macros in a new warehouse, each from its SELECT and with its comments."""

from pathlib import Path

from its_analytics.database import Connection
from its_analytics.errors import WarehouseError
from its_analytics.warehouse.catalogue import MACRO_OF, VIEWS, Macro, comments, literal, sql
from its_analytics.warehouse.connection import attach


def begin(db: Connection, path: Path) -> None:
    """Attaches a new file as `its`, and opens the one transaction that fills it."""
    db.execute(f"SET temp_directory = {literal(path.with_name('spill').absolute())}")
    # Trying these methods takes a fifth of the time to write, and makes a small file only a fifth smaller.
    db.execute("SET disabled_compression_methods = 'fsst,alp,alprd,rle'")
    # DuckDB 1.x clients can open this storage version. We need no log, as an unfinished file is thrown away.
    attach(db, path, "its", "STORAGE_VERSION 'v1.0.0', RECOVERY_MODE 'no_wal_writes'")
    db.execute("USE its; BEGIN")


def finish(db: Connection) -> None:
    """Writes the new file out, and lets go of it."""
    db.execute("COMMIT; CHECKPOINT its; USE memory; DETACH its")


def create_macro(db: Connection, macro: Macro, select: str) -> None:
    db.execute(f"CREATE MACRO {macro.name}({macro.parameters}) AS TABLE {select}")


def describe_columns(db: Connection, table: str, about: dict[str, str]) -> None:
    columns = db.table(table).columns
    db.execute(";".join(f'COMMENT ON COLUMN {table}."{each}" IS {literal(about[each])}' for each in columns))


def create_table(db: Connection, name: str, select: str | None = None) -> None:
    """Creates a table or view with its comments. `name` may include a schema. The default SELECT is sql/NAME.sql."""
    file = name.rpartition(".")[2]
    select = select or sql(file)
    if macro := MACRO_OF.get(name):
        create_macro(db, macro, select)
        select = f"FROM {macro.name}({macro.unfiltered})"
    kind = "VIEW" if name in VIEWS else "TABLE"
    db.execute(f"CREATE {kind} {name} AS {select}")
    about, columns = comments(file)
    db.execute(f"COMMENT ON {kind} {name} IS {literal(about)}")
    describe_columns(db, name, columns)


def check_invariants(db: Connection) -> None:
    if broken := [row[0] for row in db.execute(sql("invariants")).fetchall()]:
        raise WarehouseError(
            f"The new warehouse fails its own checks ({'; '.join(broken)}), so the old one stays. "
            "This is a fault of its-analytics, not of your files: please report it."
        )
