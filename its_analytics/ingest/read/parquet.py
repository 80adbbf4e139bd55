"""Parquet. Its first record is row 1."""

import io
from typing import TYPE_CHECKING

import polars as pl

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.limits import Unreadable, check_limit
from its_analytics.ingest.read.sheet import CELL, Sheet, join_rows

if TYPE_CHECKING:
    import pyarrow as pa
    import pyarrow.parquet as pq


def _column_text(position: int, dtype: pl.DataType) -> pl.Expr:
    column = pl.nth(position)
    if isinstance(dtype, pl.Datetime):
        column = column.dt.strftime("%Y-%m-%d %H:%M:%S").str.strip_suffix(" 00:00:00")
    elif isinstance(dtype, pl.List):
        column = column.cast(pl.List(pl.String)).list.join("|")
    elif dtype.is_float():
        column = column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    elif dtype.is_nested():
        return pl.lit("")
    return column.cast(pl.String).str.replace_all(f"[\n\r{CELL}]", " ").fill_null("")


def _characters(array: "pa.Array") -> int:
    """In an array whose texts are still kept once each, as they are in the file."""
    import pyarrow as pa
    import pyarrow.compute as pc

    if pa.types.is_dictionary(array.type):
        return int(pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    if pa.types.is_struct(array.type):
        return sum(map(_characters, array.flatten()))
    return _characters(array.values) if pa.types.is_nested(array.type) else len(array)


def _sizes(data: bytes, about: "pq.FileMetaData", names: list[str], most: int) -> dict[str, int]:
    """The characters in each column, found without writing any repeated text out."""
    import pyarrow.parquet as pq

    leaves = [about.schema.column(i) for i in range(about.num_columns)]
    texts = [leaf.path for leaf in leaves if leaf.physical_type == "BYTE_ARRAY"]
    file = pq.ParquetFile(io.BytesIO(data), read_dictionary=texts)
    groups = [about.row_group(i) for i in range(about.num_row_groups)]
    sizes = {}
    for name in names:
        own = [i for i, leaf in enumerate(leaves) if leaf.path == name or leaf.path.startswith(f"{name}.")]
        chunks = [group.column(i) for group in groups for i in own]
        sizes[name] = sum(max(chunk.total_uncompressed_size, chunk.num_values) for chunk in chunks)
        repeats = any(chunk.has_dictionary_page and chunk.path_in_schema in texts for chunk in chunks)
        if repeats and sizes[name] <= most:
            parts = (file.read_row_group(i, [name]).column(0) for i in range(len(groups)))
            sizes[name] = sum(_characters(array) for part in parts for array in part.chunks)
    return sizes


def read_parquet(data: bytes) -> Sheet:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file, most = pq.ParquetFile(io.BytesIO(data)), limits.most_decoded("parquet", len(data))
        check_limit(file.metadata.num_rows, limits.MAX_ROWS, "rows")
        check_limit(file.metadata.num_columns, limits.MAX_COLUMNS, "columns")
        names = file.schema_arrow.names
        sizes = _sizes(data, file.metadata, names, most)
        check_limit(sum(sizes.values()) + file.metadata.num_rows * len(sizes), most, "decoded")
        table = file.read()
        table.validate(full=True)
        frame = pl.DataFrame(table.rename_columns([str(i) for i in range(table.num_columns)]))
        cells = [_column_text(position, dtype) for position, dtype in enumerate(frame.dtypes)]
        body = (
            frame.select(pl.concat_str(cells, separator=CELL).str.join("\n")).item() if cells and frame.height else ""
        )
    except (pa.ArrowException, pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, ValueError):
        raise Unreadable("bad_parquet") from None
    return Sheet(f"{join_rows([names])}\n{body}", "Parquet", first_row=0)
