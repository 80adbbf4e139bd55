"""Exporting tables, and a season's lists."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from its_analytics.errors import InputError, Problem, WarehouseError
from its_analytics.folders import file_name
from its_analytics.outputs import Guard
from its_analytics.warehouse.catalogue import TABLES, identifier
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.table_files import as_plain_frame, refuse_long_texts, write_csv, write_parquet, write_xlsx
from its_analytics.words import problem

if TYPE_CHECKING:
    import polars as pl
    import pyarrow as pa

Format = Literal["csv", "parquet", "xlsx"]


class Written(NamedTuple):
    paths: list[Path]
    problems: list[Problem]


def _fetch(reader: Reader, name: str, season: str | None, format: Format) -> "pa.Table":
    """Reads a table. For CSV and xlsx, an analyst's column of dates becomes text if any date is out of range."""
    query, parameters = reader.select(name, season)
    if name not in TABLES and format != "parquet":
        for column, kind, *_ in reader.rows(f"DESCRIBE {identifier(name)}").rows:
            cell = identifier(column)
            odd = f"FROM {identifier(name)} WHERE NOT (isfinite({cell}) AND year({cell}) BETWEEN 1 AND 9999) LIMIT 1"
            if kind.startswith(("DATE", "TIMESTAMP")) and "[" not in kind and reader.rows(odd).rows:
                query = f"SELECT * REPLACE ({cell}::VARCHAR AS {cell}) FROM ({query})"
    return reader.arrow(query, parameters)


def export(
    reader: Reader,
    out: Path,
    format: Format,
    tables: Iterable[str] = (),
    season: str | None = None,
    verbatim: bool = False,
) -> Written:
    """Exports the named tables, or else all. In a full export, an analyst's table that fails is only a warning."""
    if format not in get_args(Format):
        raise InputError(f'`format` must be "csv", "parquet" or "xlsx", not "{format}".')
    guard, named, targets = Guard(reader.folders), list(tables), dict[str, Path]()
    for name in named or reader.tables():
        reader.select(name)  # refuses an unknown one before anything is written
        path = out / f"{file_name(name)}.{format}"
        targets[name] = path.with_stem(f"{path.stem}-{len(targets)}") if path in targets.values() else path
        guard.refuse_inputs(targets[name])
    paths, failures = [], []
    for name, target in targets.items():
        try:
            table = _fetch(reader, name, season, format)
            frame = as_plain_frame(table) if format != "parquet" else None
            if frame is not None and format == "xlsx":
                refuse_long_texts(frame)
        except (WarehouseError, ValueError, OverflowError) as error:
            if name in TABLES or named:
                raise WarehouseError(f'"{name}" cannot be exported. {error}') from None
            failures.append(problem("export_failed", table=name, reason=str(error)))
            continue
        with guard.writing(target, "export") as path:
            if frame is None:
                write_parquet(table, path)
            elif format == "csv":
                write_csv(frame, path, verbatim)
            else:
                write_xlsx(frame, path, target.stem)
        paths.append(path)
    return Written(paths, guard.problems + failures)


def season_lists(reader: Reader, season: str) -> dict[str, "pl.DataFrame"]:
    """One season's world list and regional lists, by the names of their files."""
    lists = {"world.csv": reader.frame("FROM rankings WHERE season = ?", [season])}
    for region in reader.column("SELECT DISTINCT region FROM regions WHERE season = ? ORDER BY 1", [season]):
        name = f"{file_name(region)}.csv"
        if name in (*lists, "honours.csv"):
            name = f"{file_name(region)}-region.csv"
        lists[name] = lists["world.csv"].filter(region=region)
    return lists


def write_lists(reader: Reader, season: str, out: Path | None) -> Written:
    """Writes a season's rankings as CSV files, by default to reports/lists/SEASON."""
    guard, out = Guard(reader.folders), out or reader.folders.lists / file_name(season)
    paths = []
    for name, rows in season_lists(reader, season).items():
        with guard.writing(out / name, "list") as path:
            write_csv(rows, path)
        paths.append(path)
    return Written(paths, guard.problems)


def refresh_lists(reader: Reader) -> None:
    """Brings our lists in reports/ up to date, as they are hosted with the site. It deletes our obsolete ones."""
    present = list(reader.folders.lists.glob("*/*.csv"))
    if not present:
        return
    guard = Guard(reader.folders)
    ours = {path for path in present if guard.is_ours(path, "list")}
    for season in reader.column("SELECT season FROM seasons WHERE events > 0"):
        if any(path.parent.name == file_name(season) for path in ours):
            ours -= set(write_lists(reader, season, None).paths)
    for path in ours:
        path.unlink()
