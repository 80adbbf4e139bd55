"""Workbooks: xlsx and xls through calamine, and ods."""

import io
import re
import zipfile
from typing import TYPE_CHECKING

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.grid import FilledRows, grid_text
from its_analytics.ingest.read.limits import Unreadable, check_limit, unpacked_limit
from its_analytics.ingest.read.ods import read_ods
from its_analytics.ingest.read.sheet import LostCell, Sheet, as_text
from its_analytics.ingest.read.xlsx import inspect_xlsx

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")  # Office wraps it in the container of the old xls
# An encrypted xls begins with the records BOF, perhaps WriteProtect, and FilePass. See [MS-XLS], 2.1.7.20.3.
_ENCRYPTED_XLS = re.compile(rb"\x09\x08\x10\x00\x00\x06\x05\x00.{12}(?:\x86\x00\x00\x00)?\x2f\x00", re.DOTALL)


def is_encrypted(data: bytes) -> bool:
    return data.startswith(XLS_SIGNATURE) and (_ENCRYPTED_XLSX in data or bool(_ENCRYPTED_XLS.search(data)))


def _filled_rows(sheet: "CalamineSheet") -> FilledRows:
    if sheet.start is None:
        return {}
    margin = [""] * sheet.start[1]  # calamine gives the empty rows at the top, but not the empty columns on the left
    return {
        index: margin + [as_text(cell) for cell in cells]
        for index, cells in enumerate(sheet.iter_rows())
        if cells.count("") < len(cells)
    }


def _read_excel(data: bytes, extension: str, lost: dict[str, tuple[LostCell, ...]], max_size: int) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            rows = _filled_rows(sheet)
            for cell in lost.get(about.name, ()):
                if cell.position < len(rows.get(cell.row - 1, ())):
                    rows[cell.row - 1][cell.position] = ""
            text = grid_text(rows, sheet.merged_cell_ranges or (), max_size)
            max_size -= len(text)
            hidden = about.visible != SheetVisibleEnum.Visible
            sheets.append(Sheet(text, extension, about.name, hidden=hidden, lost=lost.get(about.name, ())))
    return sheets


def _read_sheets(data: bytes, extension: str) -> list[Sheet]:
    check_limit(len(data), limits.MAX_UNPACKED_BYTES, "bytes")
    max_size = unpacked_limit(len(data), limits.MAX_UNPACKED_BYTES)
    if extension == "xls":
        return _read_excel(data, extension, {}, max_size)
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_limit(sum(entry.file_size for entry in archive.infolist()), max_size, "unpacked")
    if "content.xml" in archive.namelist():
        return read_ods(archive, extension, max_size)
    return _read_excel(data, extension, inspect_xlsx(archive, max_size), max_size)


def read_workbook(data: bytes, extension: str) -> list[Sheet]:
    try:
        return _read_sheets(data, extension)
    except (Unreadable, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # zip, XML and calamine each fail in their own ways; a Rust panic is no Exception
        raise Unreadable("damaged", why="workbook") from None
