"""The queries that are kept as files."""

from pathlib import Path

from its_analytics.warehouse.catalogue import sql

_FOLDER = Path(__file__).with_name("sql")


def query(name: str, **parts: str) -> str:
    """Returns the file sql/NAME.sql, with its $parts filled in."""
    return sql(name, _FOLDER, **parts)
