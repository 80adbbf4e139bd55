"""Tables to CSV, Parquet and xlsx files."""

import codecs
import datetime as dt
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from its_analytics.errors import InputError
from its_analytics.folders import aside, file_name
from its_analytics.text import FORMULA, defused
from its_analytics.warehouse.reader import Reader

if TYPE_CHECKING:
    import polars as pl
    import pyarrow as pa

Format = Literal["csv", "parquet", "xlsx"]
_SHEET_ROWS = 1_048_575  # Excel's limit, less the header


def _flat(table: "pa.Table") -> "pl.DataFrame":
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
    with aside(path) as partial, partial.open("wb") as file:
        file.write(codecs.BOM_UTF8)  # without it Excel garbles accents
        frame.write_csv(file)


def _write_parquet(table: "pa.Table", path: Path) -> None:
    import pyarrow.parquet as pq

    with aside(path) as partial:
        pq.write_table(table, partial, compression="zstd")


def _write_xlsx(table: "pa.Table", path: Path) -> None:
    import xlsxwriter

    frame = _flat(table)
    options = {
        "constant_memory": True,
        "default_date_format": "yyyy-mm-dd",
        "nan_inf_to_errors": True,
        "remove_timezone": True,
    }
    with aside(path) as partial, partial.open("wb") as file, xlsxwriter.Workbook(file, options) as book:
        book.set_properties({"created": dt.datetime(2000, 1, 1)})  # the same tables give the same bytes
        bold = book.add_format({"bold": True})
        for part in frame.iter_slices(_SHEET_ROWS) if frame.height else [frame]:
            sheet = book.add_worksheet(None if book.worksheets() else path.stem[:31])
            sheet.add_write_handler(str, lambda target, *cell: target.write_string(*cell))  # never a formula or a link
            sheet.freeze_panes(1, 0)
            for i, name in enumerate(part.columns):
                sheet.set_column(i, i, min(40, 3 + max([len(name), *(len(str(v)) for v in part[name].head(200))])))
            sheet.write_row(0, 0, part.columns, bold)
            for number, row in enumerate(part.iter_rows(), 1):
                sheet.write_row(number, 0, row)


def export(
    reader: Reader,
    out: Path,
    format: Format,
    tables: Iterable[str] = (),
    season: str | None = None,
    verbatim: bool = False,
) -> list[Path]:
    if format not in get_args(Format):
        raise InputError(f'`format` is "csv", "parquet" or "xlsx", not "{format}".')
    if out.resolve().is_relative_to(reader.folders.raw.resolve()):
        raise InputError("The next build would read the export as results. Name a folder outside data/raw.")
    queries = {table: reader.select(table, season) for table in list(tables) or reader.tables()}
    paths: list[Path] = []
    for name, query in queries.items():
        path = out / f"{file_name(name)}.{format}"
        paths.append(path.with_stem(f"{path.stem}-{len(paths)}") if path in paths else path)
        table = reader.arrow(*query)
        if format == "csv":
            write_csv(_flat(table), paths[-1], verbatim)
        else:
            (_write_parquet if format == "parquet" else _write_xlsx)(table, paths[-1])
    return paths


def write_lists(reader: Reader, season: str, out: Path) -> list[Path]:
    """One season's world list and regional lists, as CSV."""
    lists = {"world": reader.frame("FROM rankings WHERE season = ?", [season])}
    for region in reader.column("SELECT DISTINCT region FROM regions WHERE season = ? ORDER BY 1", [season]):
        name = file_name(region)
        if name in (*lists, "honours"):
            name += "-region"
        lists[name] = reader.frame("FROM rankings WHERE season = ? AND region = ?", [season, region])
    for name, table in lists.items():
        write_csv(table, out / f"{name}.csv")
    return [out / f"{name}.csv" for name in lists]
