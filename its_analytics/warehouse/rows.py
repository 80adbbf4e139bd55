"""A small table in plain Python, as commands print it. Only `arrow` imports anything heavy."""

import csv
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TextIO

from its_analytics.errors import WrongCall
from its_analytics.text import defused, printable

if TYPE_CHECKING:
    import pyarrow as pa

Row = dict[str, Any]

_ARROW_TYPES = {
    "VARCHAR": "string",
    "BOOLEAN": "bool",
    "INTEGER": "int32",
    "BIGINT": "int64",
    "DOUBLE": "double",
    "DATE": "date32",
}


def checked_limit(limit: int | None) -> int | None:
    if limit is not None and limit < 0:
        raise WrongCall("`limit` must be a number of rows, or 0 for all rows.")
    return limit or None


class Rows(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]
    types: Sequence[str] = ()  # DuckDB's types, if known, as a column of nulls does not show its type

    @classmethod
    def of(cls, columns: Iterable[str], records: Iterable[Row]) -> Self:
        """Makes a table from dictionaries. A missing key becomes null."""
        columns = list(columns)
        return cls(columns, [tuple(map(record.get, columns)) for record in records])

    def dicts(self) -> list[Row]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def first(self, limit: int | None) -> Self:
        """At most `limit` rows; 0 and None give all."""
        return self._replace(rows=self.rows[: checked_limit(limit)])

    @property
    def distinct_columns(self) -> list[str]:
        """The columns' names, with a number after each repeat."""
        repeats = [self.columns[:i].count(name) for i, name in enumerate(self.columns)]
        return [f"{name}_{repeat}" if repeat else name for name, repeat in zip(self.columns, repeats, strict=True)]

    def arrow(self) -> "pa.Table":
        import pyarrow as pa

        types = [_ARROW_TYPES.get(kind) for kind in self.types] or [None] * len(self.columns)
        arrays = [pa.array([row[i] for row in self.rows], kind) for i, kind in enumerate(types)]
        return pa.table(arrays, names=self.distinct_columns)

    def write_csv(self, stream: TextIO, verbatim: bool = False) -> None:
        def cell(value: object) -> object:
            if isinstance(value, bool):
                return str(value).lower()
            if isinstance(value, str) and not verbatim:
                return "\n".join(map(printable, defused(value).split("\n")))
            return value

        csv.writer(stream, lineterminator="\n").writerows(map(cell, row) for row in (self.columns, *self.rows))
