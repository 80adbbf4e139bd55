"""One season of a warehouse, and the queries in sql/ about it."""

from functools import cached_property
from pathlib import Path
from typing import Any

from its_analytics.warehouse.reader import Reader

Row = dict[str, Any]


def sql(name: str) -> str:
    return (Path(__file__).with_name("sql") / f"{name}.sql").read_text(encoding="utf-8")


class Season:
    def __init__(self, reader: Reader, id: str) -> None:
        self.reader, self.id = reader, id
        self._rows: dict[str, list[Row]] = {}

    def rows(self, name: str) -> list[Row]:
        """The result of sql/NAME.sql, without the digits that only take up room."""
        if name not in self._rows:
            self._rows[name] = [
                {key: round(value, 6) if isinstance(value, float) else value for key, value in row.items()}
                for row in self.reader.rows(sql(name), {"season": self.id}).dicts()
            ]
        return self._rows[name]

    def where(self, name: str, **wanted: object) -> list[Row]:
        return [row for row in self.rows(name) if wanted.items() <= row.items()]

    @cached_property
    def facts(self) -> Row:
        return self.rows("facts")[0]

    @property
    def credit(self) -> str:
        """What a chart must say about itself, wherever it ends up."""
        label = "Simulated data · " if self.facts["simulated"] else ""
        return f"{label}{self.facts['name']} · Unofficial"


def seasons_of(reader: Reader) -> list[Season]:
    """The seasons with results: the one that commands default to, then the others from the latest."""
    ids = reader.column("SELECT season FROM seasons WHERE events > 0 ORDER BY start_date DESC, season")
    default = reader.season(None) if ids else None
    return [Season(reader, id) for id in sorted(ids, key=lambda id: id != default)]
