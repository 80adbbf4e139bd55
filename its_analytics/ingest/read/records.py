"""JSON, JSON Lines and Parquet. Their first record is row 1."""

import io
import json
import re
from itertools import accumulate
from typing import Any

import polars as pl

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.encoding import decode
from its_analytics.ingest.read.limits import Unreadable, check_limit
from its_analytics.ingest.read.sheet import CELL, Sheet, as_text, join_rows
from its_analytics.text import printable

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


def _flatten(value: Any, path: str = "") -> list[dict[str, Any]]:
    """The records in a value. Those in a nested list inherit the plain keys around them."""
    if isinstance(value, list):
        return [record for item in value for record in _flatten(item)]
    if not isinstance(value, dict):
        raise Unreadable("not_records")
    own: dict[str, Any] = {}
    nested: list[dict[str, Any]] = []
    for key, item in value.items():
        if isinstance(item, list) and item and all(isinstance(each, dict) for each in item):
            nested += _flatten(item)
        elif isinstance(item, dict):
            inner = _flatten(item, f"{path}{key} ")
            if len(inner) == 1:
                own |= inner[0]
            else:
                nested += inner
        else:
            own[path + key] = item
    return [own | record for record in nested] or [own]


def read_json(data: bytes) -> list[Sheet]:
    check_limit(len(data), limits.MAX_UNPACKED_BYTES, "bytes")
    text, encoding = decode(data)
    documents = _documents(text)
    whole = documents[0] if len(documents) == 1 else documents
    if isinstance(whole, list) and all(
        isinstance(row, list) and not any(isinstance(c, dict) for c in row) for row in whole
    ):
        rows, first_row = whole, 1
    else:
        records = _flatten(whole)
        header = list(dict.fromkeys(key for record in records for key in record))
        check_limit(len(header), limits.MAX_COLUMNS, "columns")
        rows, first_row = [header, *([record.get(key) for key in header] for record in records)], 0
    grid = _SURROGATE.sub("\ufffd", join_rows([as_text(cell) for cell in row] for row in rows))
    return [Sheet(grid, f"JSON, {encoding}", first_row=first_row)]


def _column_text(name: str, dtype: pl.DataType) -> pl.Expr:
    column = pl.nth(int(name))
    if isinstance(dtype, pl.Datetime):
        column = column.dt.date()
    elif isinstance(dtype, pl.List):
        column = column.cast(pl.List(pl.String)).list.join("|")
    elif dtype.is_float():
        column = column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    elif dtype.is_nested():
        return pl.lit("")
    return column.cast(pl.String).str.replace_all(f"[\n\r{CELL}]", " ").fill_null("")


def read_parquet(data: bytes) -> Sheet:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(io.BytesIO(data))
        check_limit(file.metadata.num_rows, limits.MAX_ROWS, "rows")
        check_limit(file.metadata.num_columns, limits.MAX_COLUMNS, "columns")
        groups = (file.metadata.row_group(i) for i in range(file.metadata.num_row_groups))
        check_limit(sum(group.total_byte_size for group in groups), limits.MAX_BYTES, "unpacked")
        table = file.read()
        table.validate(full=True)
        frame = pl.DataFrame(table.rename_columns([str(i) for i in range(table.num_columns)]))
        cells = [_column_text(name, dtype) for name, dtype in frame.schema.items()]
        body = frame.select(pl.concat_str(cells, separator=CELL).str.join("\n")).item() if frame.height else ""
    except (pa.ArrowException, pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, ValueError):
        raise Unreadable("bad_parquet") from None
    return Sheet(f"{join_rows([table.column_names])}\n{body}", "Parquet", first_row=0)
