"""The files of a review: the sheet of questions, and rulings.csv."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

from its_analytics.errors import InputError
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.lists import ListKind, headers_with, read_list
from its_analytics.ingest.opening import sheets_of
from its_analytics.ingest.parse import values
from its_analytics.ingest.read.files import RawFile, in_memory
from its_analytics.ingest.read.sheet import CELL, filled_lines
from its_analytics.ingest.rulings import RULING_COLUMNS, Ruling
from its_analytics.ingest.sources import Sources
from its_analytics.text import defused
from its_analytics.warehouse.rows import Rows
from its_analytics.writing import workbook, write_whole

COLUMNS = {
    **dict.fromkeys(("question", "answer", "reason", "evidence", "where"), "VARCHAR"),
    **{"games": "BIGINT", "code": "VARCHAR", "id": "VARCHAR"},
}
_WIDTHS = (52, 9, 22, 70, 26, 8, 20, 14)
_READ = ("id", "answer", "reason")
_SHEET = ListKind(columns=_READ, needed=(("id",), ("answer",)), renamed={}, example=_READ)


class Reply(NamedTuple):
    answer: bool
    reason: str | None = None


def write_sheet(rows: Rows, path: Path) -> None:
    if path.suffix.lower() == ".csv":
        rows.write_csv(text := io.StringIO())
        write_whole(path, text.getvalue().encode("utf-8-sig"))
        return
    with workbook(path, in_memory=True, strings_to_formulas=False, strings_to_urls=False) as book:
        sheet, plain = book.add_worksheet("Doubts"), {"text_wrap": True, "valign": "top"}
        to_fill = book.add_format(plain | {"bg_color": "#FFF8DC", "border": 1, "border_color": "#DDDDDD"})
        sheet.freeze_panes(1, 0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.write_row(0, 0, rows.columns, book.add_format({"bold": True, "bottom": 1}))
        for column, width in enumerate(_WIDTHS):
            sheet.set_column(column, column, width, book.add_format(plain))
        for number, row in enumerate(rows.rows, 1):
            sheet.write_row(number, 0, row)
            sheet.write_row(number, 1, row[1:3], to_fill)
        sheet.data_validation(1, 1, max(1, len(rows.rows)), 1, {"validate": "list", "source": ["yes", "no"]})


def read_replies(path: Path) -> dict[str, Reply]:
    """Returns the reply to each doubt by its id. Rows with a blank answer are skipped."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    sources = Sources()
    findings, replies = Findings(sources), dict[str, Reply]()
    rows = read_list([in_memory(path.name, path.read_bytes())], _SHEET, headers_with(*_READ), sources, findings)
    for at, key, text, reason in rows.drop_nulls("answer").iter_rows():
        try:
            reply = Reply(values.yes_or_no(text), reason)
        except values.BadValue as fault:
            findings.add(fault.code, at, column="answer", quantity="answer", text=text, **fault.fields)
            continue
        if not key or replies.setdefault(key, reply).answer != reply.answer:
            findings.add("reply_unclear", at)
    if findings.failed:
        raise InputError(f"{path} cannot be used, so no answer was recorded.", findings.problems())
    return replies


def _as_csv(grid: list[list[object]]) -> bytes:
    cells = ([defused(cell) if isinstance(cell, str) else cell for cell in row] for row in grid)
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(cells)
    return text.getvalue().encode()


def with_rulings(old: RawFile | None, rulings: list[Ruling]) -> bytes:
    """Returns rulings.csv with more rows. If a spreadsheet changed its format, we rewrite its cells in our format."""
    rows: list[list[object]] = [list(ruling[: len(RULING_COLUMNS)]) for ruling in rulings]
    start, mark = _as_csv([list(RULING_COLUMNS)]), "\ufeff".encode()
    if not old or not old.data.strip():
        return mark + start + _as_csv(rows)
    is_utf8 = old.data.decode(errors="ignore").encode() == old.data
    if is_utf8 and old.data.removeprefix(mark).replace(b"\r\n", b"\n").partition(b"\n")[0] == start.strip():
        return old.data + (b"" if old.data.endswith(b"\n") else b"\n") + _as_csv(rows)
    sources = Sources()
    sheets = sheets_of(old, sources, Findings(sources))
    grid: list[list[object]] = [[*line.split(CELL)] for _, sheet in sheets for _, line in filled_lines(sheet.text)]
    for header in grid:
        names = [str(cell).strip().lower() for cell in header]
        if "ruling" in names:
            header += (missing := [name for name in RULING_COLUMNS if name not in names])
            added = [[ruling._asdict().get(name) for name in (*names, *missing)] for ruling in rulings]
            return mark + _as_csv([*grid, *added])
    raise InputError(f"{old.name} cannot be read, so no answer was recorded. `its check` says why.")
