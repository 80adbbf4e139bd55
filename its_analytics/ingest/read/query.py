"""FILE.sql: one SELECT that turns a file of any shape into canonical columns. It can reach nothing but that file."""

import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import polars as pl

from its_analytics.database import Connection, connect, first_line, seal
from its_analytics.ingest.read import limits
from its_analytics.ingest.read.encoding import as_plain_utf8, decode
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.limits import Unreadable, check_limit, unpacked_limit
from its_analytics.ingest.read.sheet import CELL, Sheet, join_rows

_BATCH_ROWS = 1000


def _cells(sheets: list[Sheet]) -> pl.DataFrame:
    """`sheet`, `row`, and the cells as c1, c2 and so on. A lost cell shows its error, and so is not blank."""
    rows = []
    for sheet in sheets:
        lines = {sheet.first_row + n: line.split(CELL) for n, line in enumerate(sheet.text.split("\n")) if line}
        for cell in sheet.lost:
            line = lines.setdefault(cell.row, [])
            line += [""] * (cell.position + 1 - len(line))
            line[cell.position] = cell.error or "#N/A"
        rows += [(sheet.name, row, cells) for row, cells in sorted(lines.items()) if any(map(str.strip, cells))]
    frame = pl.DataFrame(rows, schema={"sheet": pl.String, "row": pl.Int32, "cells": pl.List(pl.String)}, orient="row")
    width = max((len(cells) for *_, cells in rows), default=0)
    check_limit(width * len(rows), limits.MAX_WORKBOOK_CELLS, "cells")
    cells = {
        f"c{n + 1}": pl.col("cells").list.get(n, null_on_oob=True).str.strip_chars().replace("", None)
        for n in range(width)
    }
    return frame.select("sheet", "row", **cells)


@contextmanager
def with_source(file: RawFile, sheets: list[Sheet] | None) -> Iterator[Connection]:
    """Opens a sealed database with a time limit, in which the file is the table `source`. JSON has no `sheets`."""
    with connect() as db:
        timer = threading.Timer(limits.QUERY_SECONDS, db.interrupt)
        timer.start()
        try:
            db.execute(f"SET threads = 1; SET memory_limit = '{limits.QUERY_MEMORY}'; SET temp_directory = ''")
            if sheets is None:
                with tempfile.TemporaryDirectory() as folder:
                    (path := Path(folder, "source.json")).write_bytes(as_plain_utf8(file.data, file.encoding))
                    options = f"sample_size = -1, maximum_object_size = {max(1 << 24, 4 * len(file.data))}"
                    db.execute(f"CREATE TABLE source AS FROM read_json(?, {options})", [str(path)])
            else:
                db.from_arrow(_cells(sheets).to_arrow()).create("source")
            seal(db)
            yield db
        finally:
            timer.cancel()


def _result(db: Connection, select: str, max_size: int) -> tuple[list[str], list[list[str]]]:
    """The query's columns, and its rows as text."""
    result, longest = db.sql(select), limits.MAX_CELL_LENGTH + 1
    casts = (f"#{n} ->> '$'" if str(kind) == "JSON" else f"#{n}::VARCHAR" for n, kind in enumerate(result.types, 1))
    texts = db.execute(f"SELECT {', '.join(f'left({cast}, {longest})' for cast in casts)} FROM query(?)", [select])
    rows: list[list[str]] = []
    size = 0
    while batch := texts.fetchmany(_BATCH_ROWS):
        rows += [[cell or "" for cell in row] for row in batch]
        size += sum(len(cell) + 1 for row in rows[-len(batch) :] for cell in row)
        check_limit(size, max_size, "unpacked")
        check_limit(len(rows), limits.QUERY_ROWS, "rows")
    return result.columns, rows


def _as_sheets(columns: list[str], rows: list[list[str]], name: str) -> list[Sheet]:
    """The columns `sheet` and `row` say where each game stands in the file."""
    names = [column.lower() for column in columns]
    kept = [n for n, column in enumerate(names) if column not in ("sheet", "row")]
    by_sheet = defaultdict(list)
    for row in rows:
        by_sheet[row[names.index("sheet")] if "sheet" in names else ""].append(row)
    sheets = []
    for title, own in by_sheet.items():
        numbers = [row[names.index("row")] for row in own] if "row" in names else []
        if not all(number.isdecimal() and 0 < int(number) <= limits.MAX_ROWS for number in numbers):
            raise Unreadable("bad_query", why="bad_row", name=name)
        text = join_rows([row[n] for n in kept] for row in (columns, *own)).replace("\0", "")
        sheets.append(Sheet(text, f"through {name}", title or None, first_row=0, source_rows=tuple(map(int, numbers))))
    return sheets


def run_query(file: RawFile, query: RawFile, sheets: list[Sheet] | None) -> list[Sheet]:
    if query.fault:
        raise query.fault
    name = query.name.rpartition("/")[2]
    try:
        with with_source(file, sheets) as db:
            statements = db.extract_statements(decode(query.data)[0])
            if [each.type for each in statements] != [duckdb.StatementType.SELECT]:
                raise Unreadable("bad_query", why="not_one_select", name=name)
            columns, rows = _result(db, statements[0].query, unpacked_limit(len(file.data), limits.MAX_UNPACKED_BYTES))
    except duckdb.Error as error:
        if "INTERRUPT" in str(error).upper():
            raise Unreadable("bad_query", why="too_slow", name=name, seconds=limits.QUERY_SECONDS) from None
        if "Out of Memory" in str(error):
            raise Unreadable("bad_query", why="too_large", name=name, memory=limits.QUERY_MEMORY) from None
        raise Unreadable("bad_query", why="fails", name=name, reason=first_line(error).rstrip(".")) from None
    if not rows:
        raise Unreadable("bad_query", why="no_rows", name=name)
    return _as_sheets(columns, rows, name)
