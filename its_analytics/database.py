"""Opening DuckDB without the network, and sealing it off from all files."""

import duckdb

Connection = duckdb.DuckDBPyConnection


def connect() -> Connection:
    """An empty database to attach files to. A direct connection is cached by path, and could serve a replaced file."""
    db = duckdb.connect(config={"autoinstall_known_extensions": False, "autoload_known_extensions": False})
    db.execute("SET enable_progress_bar = false; SET python_enable_replacements = false")
    return db


def seal(db: Connection) -> None:
    """After this call, SQL cannot open any file. Files that are already open stay open.

    Turning off external access alone would leave the attached files, and the folder that it spills to, writable.
    """
    db.execute("SET temp_directory = ''; SET enable_external_access = false")
    db.execute("SET disabled_filesystems = 'LocalFileSystem'; SET lock_configuration = true")


def first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n\n")[0].split())
