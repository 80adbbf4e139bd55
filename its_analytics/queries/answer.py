"""What every question gives back, and where its SQL is kept."""

from pathlib import Path
from typing import Any, NamedTuple

from its_analytics.warehouse.catalogue import sql
from its_analytics.warehouse.rows import Rows

_FOLDER = Path(__file__).with_name("sql")


class Answer(NamedTuple):
    rows: Rows
    about: dict[str, Any]  # the question as it was understood, such as its season: what a title needs


def query(name: str, **parts: str) -> str:
    """The file sql/NAME.sql, with its $parts filled in."""
    return sql(name, _FOLDER, **parts)
