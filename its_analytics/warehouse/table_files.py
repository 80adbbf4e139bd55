"""A table as a CSV, Parquet or xlsx file."""

import codecs
import datetime as dt
from pathlib import Path
from typing import IO, TYPE_CHECKING

from its_analytics.text import FORMULA, defused
from its_analytics.writing import atomic_write, workbook

if TYPE_CHECKING:
    import polars as pl
    import pyarrow as pa

_SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_CELL_CHARACTERS = 32_767
_FORMATS = {"Date": "yyyy-mm-dd", "Datetime": "yyyy-mm-dd hh:mm:ss", "Time": "hh:mm:ss"}
_CREATED = dt.datetime(2000, 1, 1)  # so that the same table gives the same bytes


def as_plain_frame(table: "pa.Table") -> "pl.DataFrame":
    """Converts the table to polars. Lists, structs and bytes become text; only analysts' tables have them."""
    import polars as pl
    import pyarrow as pa

    for i, field in enumerate(table.schema):
        if pa.types.is_nested(field.type) or pa.types.is_binary(field.type):
            texts = [None if value is None else str(value) for value in table.column(i).to_pylist()]
            table = table.set_column(i, field.name, pa.array(texts, pa.string()))
    return pl.DataFrame(table).with_columns(pl.col(pl.Categorical, pl.Enum).cast(pl.String))


def write_csv(frame: "pl.DataFrame", path: Path, verbatim: bool = False) -> None:
    with atomic_write(path) as file:
        print_csv(frame, file, verbatim)


def print_csv(frame: "pl.DataFrame", file: IO[bytes], verbatim: bool = False) -> None:
    import polars as pl

    if not verbatim:
        frame = frame.with_columns(pl.col(pl.String).str.replace(f"^{FORMULA}", "'$0")).rename(defused)
    file.write(codecs.BOM_UTF8)  # without it Excel garbles accents
    frame.write_csv(file)


def write_parquet(table: "pa.Table", path: Path) -> None:
    import pyarrow.parquet as pq

    with atomic_write(path) as file:
        pq.write_table(table, file, compression="zstd")


def refuse_long_texts(frame: "pl.DataFrame") -> None:
    import polars as pl

    for column in frame.select(pl.col(pl.String).str.len_chars() > _CELL_CHARACTERS):
        if column.any():
            raise ValueError(
                f'The column "{column.name}" has a text of over {_CELL_CHARACTERS:,} characters, '
                "which is more than a cell of a workbook can hold. Export it as CSV or Parquet instead."
            )


def write_xlsx(frame: "pl.DataFrame", path: Path, title: str) -> None:
    options = {"constant_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
    with workbook(path, new=False, **options) as book:
        book.set_properties({"created": _CREATED})
        bold = book.add_format({"bold": True})
        formats = {name: book.add_format({"num_format": code}) for name, code in _FORMATS.items()}
        styles = [formats.get(str(dtype.base_type())) for dtype in frame.dtypes]
        for part in frame.iter_slices(_SHEET_ROWS) if frame.height else [frame]:
            sheet = book.add_worksheet(None if book.worksheets() else title[:31])
            sheet.add_write_handler(str, lambda target, *cell: target.write_string(*cell))  # never a formula or a link
            sheet.freeze_panes(1, 0)
            for i, name in enumerate(part.columns):
                sheet.set_column(i, i, min(40, 3 + max([len(name), *(len(str(v)) for v in part[name].head(200))])))
            sheet.write_row(0, 0, part.columns, bold)
            for number, row in enumerate(part.iter_rows(), 1):
                for i, cell in enumerate(row):
                    sheet.write(number, i, cell, styles[i])
