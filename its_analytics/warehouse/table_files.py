"""A table as a CSV, Parquet or xlsx file; and knowing such a file of ours again."""

import codecs
import csv
import datetime as dt
import io
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from its_analytics.text import FORMULA, defused
from its_analytics.writing import atomic_write, workbook

if TYPE_CHECKING:
    import polars as pl
    import pyarrow as pa

_SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_CREATED = dt.datetime(2000, 1, 1)  # so that the same table gives the same bytes


def as_plain_frame(table: "pa.Table") -> "pl.DataFrame":
    """Lists, structs and bytes, which only analysts' tables have, become text."""
    import polars as pl
    import pyarrow as pa

    for i, field in enumerate(table.schema):
        if pa.types.is_nested(field.type) or pa.types.is_binary(field.type):
            texts = [None if value is None else str(value) for value in table.column(i).to_pylist()]
            table = table.set_column(i, field.name, pa.array(texts, pa.string()))
    return pl.DataFrame(table).with_columns(pl.col(pl.Categorical, pl.Enum).cast(pl.String))


def write_csv(frame: "pl.DataFrame", path: Path, verbatim: bool = False) -> None:
    import polars as pl

    if not verbatim:
        frame = frame.with_columns(pl.col(pl.String).str.replace(f"^{FORMULA}", "'$0")).rename(defused)
    with atomic_write(path) as file:
        file.write(codecs.BOM_UTF8)  # without it Excel garbles accents
        frame.write_csv(file)


def write_parquet(table: "pa.Table", path: Path) -> None:
    import pyarrow.parquet as pq

    with atomic_write(path) as file:
        pq.write_table(table, file, compression="zstd")


def write_xlsx(frame: "pl.DataFrame", path: Path, title: str) -> None:
    options = {"constant_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
    with workbook(path, new=False, default_date_format="yyyy-mm-dd", **options) as book:
        book.set_properties({"created": _CREATED})
        bold = book.add_format({"bold": True})
        for part in frame.iter_slices(_SHEET_ROWS) if frame.height else [frame]:
            sheet = book.add_worksheet(None if book.worksheets() else title[:31])
            sheet.add_write_handler(str, lambda target, *cell: target.write_string(*cell))  # never a formula or a link
            sheet.freeze_panes(1, 0)
            for i, name in enumerate(part.columns):
                sheet.set_column(i, i, min(40, 3 + max([len(name), *(len(str(v)) for v in part[name].head(200))])))
            sheet.write_row(0, 0, part.columns, bold)
            for number, row in enumerate(part.iter_rows(), 1):
                sheet.write_row(number, 0, row)


def _header_if_as_we_write(path: Path) -> list[str]:
    """The columns of a file that is written in our way. One that a spreadsheet program has saved again gives none."""
    with path.open("rb") as file:
        if path.suffix == ".parquet":
            import pyarrow.parquet as pq

            about = pq.ParquetFile(file)
            return list(about.schema_arrow.names) if not about.schema_arrow.metadata else []
        if path.suffix == ".xlsx":
            from python_calamine import CalamineWorkbook

            properties = zipfile.ZipFile(file).read("docProps/core.xml")
            if properties.count(_CREATED.isoformat().encode()) < 2:  # when it was made, and when last changed
                return []
            file.seek(0)
            return list(map(str, next(CalamineWorkbook.from_filelike(file).get_sheet_by_index(0).iter_rows())))
        line = file.readline(1 << 20)
        if not line.startswith(codecs.BOM_UTF8) or line.endswith(b"\r\n"):
            return []
        return next(csv.reader(io.StringIO(line.decode("utf-8-sig"))))


def is_earlier_output(columns: list[str], path: Path) -> bool:
    """Whether we wrote the file, from a table with these columns. An earlier release had only the first of them."""
    with suppress(Exception):  # whatever cannot be read is not ours
        header = [name.lstrip("'") for name in _header_if_as_we_write(path)]
        return 2 * len(header) > len(columns) and header == [name.lstrip("'") for name in columns[: len(header)]]
    return False
