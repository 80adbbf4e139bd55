"""Drafts a FILE.sql from a file's real columns, for the user to edit."""

import re
from collections.abc import Iterator
from itertools import islice

import duckdb
from duckdb.sqltypes import DuckDBPyType

from its_analytics.ingest.read.files import RECORDS, RawFile
from its_analytics.ingest.read.query import with_source
from its_analytics.ingest.read.sheet import CELL, Sheet, filled_lines
from its_analytics.text import printable

_MOST_COLUMNS = 40
_FIELDS_OF_A_GAME = 3  # two players and a result
Fields = list[tuple[str, DuckDBPyType]]


def _quoted(name: str) -> str:
    return name if re.fullmatch(r"[a-z_][a-z0-9_]*", name) else '"' + printable(name).replace('"', '""') + '"'


def _leaves(path: str, kind: DuckDBPyType) -> Iterator[tuple[str, DuckDBPyType]]:
    if kind.id != "struct":
        yield path, kind
        return
    for name, child in kind.children:
        yield from _leaves(f"{path}.{_quoted(name)}", child)  # type: ignore[arg-type]


def _item(kind: DuckDBPyType) -> DuckDBPyType:
    """The type of a list's items."""
    return kind.children[0][1]  # type: ignore[return-value]


def _for_json(file: RawFile) -> list[str]:
    """Unnests the widest list of objects, and repeats that until the next list has too few fields to hold games."""
    with with_source(file, None) as db:
        source = db.table("source")
        fields: Fields = [
            leaf
            for name, kind in zip(source.columns, source.types, strict=True)
            for leaf in _leaves(f"source.{_quoted(name)}", kind)
        ]
        has_several = len(source) > 1
    tables = ["source"]
    while lists := [(path, _item(kind)) for path, kind in fields if kind.id == "list" and _item(kind).id == "struct"]:
        is_last = len(tables) > 1 or has_several
        path, item = max(lists, key=lambda each: len(str(each[1])))
        if is_last and len(item.children) < _FIELDS_OF_A_GAME and "[]" not in str(item):
            break
        name = f"item{len(tables)}"
        tables.append(f"unnest({path}) AS list{len(tables)}({name})")
        fields = [field for field in fields if field[1].id != "list"] + list(_leaves(name, item))
    columns = []
    for path, kind in fields:
        items = [(f"{path}[{n}]", _item(kind)) for n in (1, 2)] if kind.id == "list" else [(path, kind)]
        columns += [leaf for item_path, item in items for leaf, _ in _leaves(item_path, item)]
    return ["SELECT", *(f"    {column}," for column in columns[-_MOST_COLUMNS:]), f"FROM {', '.join(tables)}"]


def first_query(file: RawFile, sheets: list[Sheet]) -> list[str]:
    """Returns the lines of the query, or none if DuckDB cannot read the file."""
    if file.extension in RECORDS:
        try:
            return _for_json(file)
        except duckdb.Error:
            return []
    sheet = max(sheets, key=lambda sheet: len(sheet.text))
    lines = [(index, line.split(CELL)) for index, line in islice(filled_lines(sheet.text), 20)]
    index, cells = max(lines, key=lambda each: sum(map(bool, each[1])))
    columns = [f"    c{n},  -- {printable(cell)[:40]}" for n, cell in enumerate(cells[:_MOST_COLUMNS], 1)]
    name = printable(sheet.name or "").replace("'", "''")
    where = f"sheet = '{name}' AND " if len(sheets) > 1 else ""
    return ["SELECT", "    row,", *columns, f"FROM source WHERE {where}row > {sheet.first_row + index}"]
