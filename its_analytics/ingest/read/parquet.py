"""Parquet. Its first record is row 1."""

import io
from typing import TYPE_CHECKING

import polars as pl

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.limits import Unreadable, check_limit, unpacked_limit
from its_analytics.ingest.read.sheet import CELL, Sheet, join_rows

if TYPE_CHECKING:
    import pyarrow as pa
    import pyarrow.parquet as pq


def _column_text(position: int, dtype: pl.DataType) -> pl.Expr:
    column = pl.nth(position)
    if isinstance(dtype, pl.Datetime):
        zone = "Z" if dtype.time_zone == "UTC" else ""
        column = column.dt.strftime(f"%Y-%m-%d %H:%M:%S{zone}").str.strip_suffix(" 00:00:00")
    elif isinstance(dtype, pl.List):
        column = column.cast(pl.List(pl.String)).list.join("|")
    elif dtype.is_float():
        column = column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    elif dtype.is_nested():
        return pl.lit("")
    return column.cast(pl.String).str.replace_all(f"[\n\r{CELL}]", " ").fill_null("")


def _characters(array: "pa.Array") -> int:
    """The length of all texts in an array that stores each text once."""
    import pyarrow as pa
    import pyarrow.compute as pc

    if pa.types.is_dictionary(array.type):
        return int(pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    if pa.types.is_struct(array.type):
        return sum(map(_characters, array.flatten()))
    return _characters(array.values) if pa.types.is_nested(array.type) else len(array)


def _check_size(data: bytes, about: "pq.FileMetaData") -> None:
    """Refuses a file that unpacks too large, without writing out any repeated text."""
    import pyarrow.parquet as pq

    check_limit(about.num_rows, limits.MAX_ROWS, "rows")
    check_limit(about.num_columns, limits.MAX_COLUMNS, "columns")
    max_size = unpacked_limit(len(data), limits.MAX_BYTES)
    groups = range(about.num_row_groups)
    chunks = [(group, about.row_group(group).column(n)) for group in groups for n in range(about.num_columns)]
    size = sum(max(chunk.total_uncompressed_size, chunk.num_values) for _, chunk in chunks)
    check_limit(size, max_size, "unpacked")

    texts = [(group, chunk) for group, chunk in chunks if chunk.physical_type == "BYTE_ARRAY"]
    file = pq.ParquetFile(io.BytesIO(data), read_dictionary=[chunk.path_in_schema for _, chunk in texts])
    for group, chunk in texts:
        if chunk.has_dictionary_page:
            column = file.read_row_group(group, [chunk.path_in_schema]).column(0)
            size += sum(map(_characters, column.chunks))
    check_limit(size, max_size, "unpacked")


def _body(table: "pa.Table") -> str:
    if not table.num_rows or not table.num_columns:
        return ""
    frame = pl.DataFrame(table.rename_columns([str(n) for n in range(table.num_columns)]))  # names may repeat
    cells = [_column_text(position, dtype) for position, dtype in enumerate(frame.dtypes)]
    return str(frame.select(pl.concat_str(cells, separator=CELL).str.join("\n")).item())


def read_parquet(data: bytes) -> Sheet:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(io.BytesIO(data))
        _check_size(data, file.metadata)
        table = file.read()
        table.validate(full=True)
        text = f"{join_rows([table.column_names])}\n{_body(table)}"
    except (pa.ArrowException, pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, ValueError):
        raise Unreadable("damaged", why="parquet") from None
    return Sheet(text, "Parquet", first_row=0)
