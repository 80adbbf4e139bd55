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

Record = tuple[dict[str, str], ...]  # its keys level by level, from the outermost, which other records share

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


def _flatten(value: Any, path: str = "") -> list[Record]:
    """The records in a value. Those in a nested list inherit the plain keys around them."""
    if isinstance(value, list):
        return [record for item in value for record in _flatten(item)]
    if not isinstance(value, dict):
        raise Unreadable("bad_json", why="not_records")
    if path:
        check_limit(len(path), limits.MAX_CELL_LENGTH, "cell_length")
    own: dict[str, str] = {}
    nested: list[Record] = []
    for key, item in value.items():
        if isinstance(item, str):
            own[sys.intern(path + key)] = item
        elif isinstance(item, list) and item and all(isinstance(each, dict) for each in item):
            nested += _flatten(item)
        elif isinstance(item, dict):
            inner = _flatten(item, f"{path}{key} ")
            if len(inner) == 1:
                for level in inner[0]:
                    own |= level
            else:
                nested += inner
        else:
            own[sys.intern(path + key)] = as_text(item)
    return [(own, *record) for record in nested] or [(own,)]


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


def read_json(data: bytes, stated_encoding: str | None) -> Sheet:
    check_limit(len(data), limits.MAX_UNPACKED_BYTES, "bytes")
    max_size = unpacked_limit(len(data), limits.MAX_BYTES)
    text, encoding = decode(data, stated_encoding)
    documents = _documents(text)
    whole: Any = documents[0] if len(documents) == 1 else documents
    if is_event_file(whole):
        sheet = read_event_file(whole, max_size)
    elif _is_list_of_rows(whole):
        sheet = Sheet(join_rows([as_text(cell) for cell in row] for row in whole), f"JSON, {encoding}")
    else:
        sheet = Sheet(join_rows(_rows(_flatten(whole), max_size)), f"JSON, {encoding}", first_row=0)
    return sheet._replace(text=_SURROGATE.sub("\ufffd", sheet.text))
