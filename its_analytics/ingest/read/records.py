"""JSON and JSON Lines. Their first record is row 1."""

import json
import re
import sys
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.encoding import decode
from its_analytics.ingest.read.limits import Unreadable, check_limit, unpacked_limit
from its_analytics.ingest.read.otm import is_event_file, read_event_file
from its_analytics.ingest.read.sheet import Sheet, as_text, join_rows
from its_analytics.text import printable

Path = tuple[str, ...]  # the keys that lead to a list
Record = tuple[dict[str, str], ...]  # the cells of each enclosing object, outermost first, and then its own

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')
_SPACE = re.compile(r"\s*")
_SURROGATE = re.compile("[\ud800-\udfff\0]")


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = [key for key, _ in pairs]
        twice = next(key for key in keys if keys.count(key) > 1)
        raise Unreadable("bad_json", why="key_twice", key=printable(twice))
    return record


def _documents(text: str) -> list[Any]:
    """One JSON document, or one after another."""
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", _STRING.sub("", text)))
    check_limit(max(depths, default=0), limits.MAX_JSON_DEPTH, "nesting")
    decoder = json.JSONDecoder(object_pairs_hook=_object_without_repeats)
    documents, end = [], 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            document, end = decoder.raw_decode(text, space.end())
            documents.append(document)
    except ValueError as error:
        raise Unreadable("bad_json", why="syntax", reason=str(error)) from None
    return documents


def _is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _plain_keys(value: dict[str, Any], path: Path, lists: list[tuple[Path, Any]], prefix: str = "") -> dict[str, str]:
    """An object's cells, with those of the objects within it. It adds each list of objects that it meets to `lists`."""
    check_limit(len(prefix), limits.MAX_CELL_LENGTH, "cell_length")
    cells: dict[str, str] = {}
    for key, item in value.items():
        if isinstance(item, dict):
            cells |= _plain_keys(item, (*path, key), lists, f"{prefix}{key} ")
        elif _is_list_of_objects(item):
            lists.append(((*path, key), item))
        else:
            cells[sys.intern(prefix + key)] = as_text(item)
    return cells


def _collect(value: Any, path: Path, around: Record, tables: dict[Path, list[Record]]) -> None:
    """Each list of objects becomes a table. Its records inherit the plain keys around them."""
    if isinstance(value, list):
        for item in value:
            _collect(item, path, around, tables)
        return
    if not isinstance(value, dict):
        raise Unreadable("bad_json", why="not_records")
    lists: list[tuple[Path, Any]] = []
    record = (*around, _plain_keys(value, path, lists))
    tables.setdefault(path, []).append(record)
    for inner, items in lists:
        _collect(items, inner, record, tables)


def _rows(records: list[Record], max_size: int) -> Iterator[list[str]]:
    """The header, and then a row for each record."""
    levels = {id(level): level for record in records for level in record}  # a shared level is measured only once
    header = list(dict.fromkeys(name for level in levels.values() for name in level))
    check_limit(len(header), limits.MAX_COLUMNS, "columns")
    lengths = {key: sum(map(len, level.values())) for key, level in levels.items()}
    size = len(records) * len(header) + sum(lengths[id(level)] for record in records for level in record)
    check_limit(size, max_size, "unpacked")
    yield header
    for record in records:
        cells = {name: text for level in record for name, text in level.items()}
        yield [cells.get(name, "") for name in header]


def _is_list_of_rows(document: Any) -> bool:
    return isinstance(document, list) and all(isinstance(row, list) and dict not in map(type, row) for row in document)


def _tables(whole: Any, format: str, max_size: int) -> Iterator[Sheet]:
    tables: dict[Path, list[Record]] = {}
    _collect(whole, (), (), tables)
    if isinstance(whole, dict) and len(tables) > 1:
        del tables[()]  # it only wraps the lists
    for path, records in tables.items():
        text = join_rows(_rows(records, max_size))
        max_size -= len(text)
        name = printable(path[-1]) if path and len(tables) > 1 else None
        yield Sheet(text, format, name, first_row=0, path=path)


def read_json(data: bytes, stated_encoding: str | None) -> list[Sheet]:
    check_limit(len(data), limits.MAX_UNPACKED_BYTES, "bytes")
    max_size = unpacked_limit(len(data), limits.MAX_BYTES)
    text, encoding = decode(data, stated_encoding)
    documents = _documents(text)
    whole: Any = documents[0] if len(documents) == 1 else documents
    if is_event_file(whole):
        sheets = [read_event_file(whole, max_size)]
    elif _is_list_of_rows(whole):
        sheets = [Sheet(join_rows([as_text(cell) for cell in row] for row in whole), f"JSON, {encoding}")]
    else:
        sheets = list(_tables(whole, f"JSON, {encoding}", max_size))
    return [sheet._replace(text=_SURROGATE.sub("\ufffd", sheet.text)) for sheet in sheets]
