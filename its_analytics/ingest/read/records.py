"""JSON and JSON Lines. Their first record is row 1."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.encoding import decode, doubt_encoding
from its_analytics.ingest.read.limits import Unreadable, check_limit
from its_analytics.ingest.read.otm import is_event_file, read_event_file
from its_analytics.ingest.read.sheet import Sheet, as_text, join_rows
from its_analytics.text import printable

Record = tuple[dict[str, str], ...]  # its keys level by level, from the outermost, which other records share

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')
_SPACE = re.compile(r"\s*")
_SURROGATE = re.compile("[\ud800-\udfff\0]")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = [key for key, _ in pairs]
        twice = next(key for key in keys if keys.count(key) > 1)
        raise Unreadable("key_twice", key=printable(twice))
    return record


def _documents(text: str) -> list[Any]:
    """One JSON document, or one after another."""
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", _STRING.sub("", text)))
    check_limit(max(depths, default=0), limits.MAX_JSON_DEPTH, "nesting")
    decoder, documents, end = json.JSONDecoder(object_pairs_hook=_object), [], 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            document, end = decoder.raw_decode(text, space.end())
            documents.append(document)
    except ValueError as error:
        raise Unreadable("bad_json", reason=str(error)) from None
    return documents


def _flatten(value: Any, path: str = "") -> list[Record]:
    """The records in a value. Those in a nested list inherit the plain keys around them."""
    if isinstance(value, list):
        return [record for item in value for record in _flatten(item)]
    if not isinstance(value, dict):
        raise Unreadable("not_records")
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


def _grid(records: list[Record], most: int) -> Iterator[list[str]]:
    """The header and the rows."""
    levels = {id(level): level for record in records for level in record}
    uses = Counter(id(level) for record in records for level in record)
    sizes: dict[str, int] = {}
    for key, level in levels.items():
        for name, text in level.items():
            sizes[name] = sizes.get(name, 0) + uses[key] * len(text)
    check_limit(len(sizes), limits.MAX_COLUMNS, "columns")
    check_limit(sum(sizes.values()) + len(records) * len(sizes), most, "decoded")
    read = list(sizes)
    yield read
    positions = {name: position for position, name in enumerate(read)}
    for record in records:
        cells = [""] * len(read)
        for level in record:
            for name, text in level.items():
                if name in positions:
                    cells[positions[name]] = text
        yield cells


def read_json(data: bytes, stated: str | None = None) -> list[Sheet]:
    check_limit(len(data), limits.MAX_UNPACKED_BYTES, "bytes")
    text, encoding = decode(data, stated)
    documents = _documents(text)
    whole: Any = documents[0] if len(documents) == 1 else documents
    caveats = doubt_encoding(text) if encoding == "cp1252" and not stated else ()
    if is_event_file(whole):
        sheet = read_event_file(whole, limits.most_decoded("json", len(data)))
        return [sheet._replace(text=_SURROGATE.sub("\ufffd", sheet.text), caveats=sheet.caveats + caveats)]
    rows: Iterator[list[str]]
    if isinstance(whole, list) and all(isinstance(row, list) and dict not in map(type, row) for row in whole):
        rows, first_row = ([as_text(cell) for cell in row] for row in whole), 1
    else:
        rows, first_row = _grid(_flatten(whole), limits.most_decoded("json", len(data))), 0
    return [Sheet(_SURROGATE.sub("\ufffd", join_rows(rows)), f"JSON, {encoding}", first_row=first_row, caveats=caveats)]
