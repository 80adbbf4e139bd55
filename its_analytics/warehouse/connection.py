"""Opening DuckDB: never with the network, and with plain words for a file that will not open."""

from pathlib import Path

import duckdb

from its_analytics.errors import WarehouseError
from its_analytics.warehouse.catalogue import literal

Connection = duckdb.DuckDBPyConnection


class InUse(WarehouseError):
    pass


def connect() -> Connection:
    """An empty database to attach files to. A direct connection is cached by path, and could serve a replaced file."""
    db = duckdb.connect(config={"autoinstall_known_extensions": False, "autoload_known_extensions": False})
    db.execute("SET enable_progress_bar = false; SET python_enable_replacements = false")
    return db


def attach(db: Connection, path: Path, name: str, options: str = "READ_ONLY") -> None:
    try:
        db.execute(f"ATTACH {literal(path.absolute())} AS {name} (TYPE duckdb, {options})")
    except duckdb.Error as error:
        if any(
            sign in str(error)
            for sign in ("Could not set lock", "another process", "file handle conflict", "already open")
        ):
            holder = str(error).partition("Conflicting lock is held in ")[2].partition(". See")[0]
            raise InUse(
                f"{path} is open for writing in another program{f': {holder}' if holder else ''}. "
                "Close it there, or open it read-only, and try again. Nothing was changed."
            ) from None
        if "Permission denied" in str(error):
            raise InUse(f"{path} cannot be opened: permission denied.") from None
        raise


def seal(db: Connection) -> None:
    """From here on, SQL can reach no other file."""
    db.execute("SET enable_external_access = false; SET lock_configuration = true")


def first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n\n")[0].split())


def objects(db: Connection, name: str) -> set[str]:
    """Everything that SQL can create in an attached database."""
    kinds = {
        "tables": "table",
        "views": "view",
        "functions": "function",
        "sequences": "sequence",
        "types": "type",
        "indexes": "index",
    }
    selects = [
        f"SELECT schema_name || '.' || {kind}_name FROM duckdb_{plural}() WHERE database_name = '{name}'"
        + (" AND NOT internal" if kind in ("view", "function", "type") else "")
        for plural, kind in kinds.items()
    ]
    return {row[0] for row in db.execute(" UNION ALL ".join(selects)).fetchall()}
