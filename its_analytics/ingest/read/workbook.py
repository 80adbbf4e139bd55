"""Workbooks: xlsx and xls through calamine, and ods."""

import io
import zipfile

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.grid import Budget, Grid
from its_analytics.ingest.read.limits import Unreadable, check_limit
from its_analytics.ingest.read.ods import read_ods
from its_analytics.ingest.read.sheet import Sheet, as_text
from its_analytics.ingest.read.xlsx import Survey, survey

_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")


def is_encrypted(data: bytes) -> bool:
    """Office wraps an encrypted xlsx in the container of the old xls."""
    return data.startswith(b"\xd0\xcf\x11\xe0") and _ENCRYPTED_PACKAGE in data


def _through_calamine(data: bytes, format: str, surveys: dict[str, Survey], budget: Budget) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet, known = workbook.get_sheet_by_name(about.name), surveys.get(about.name, Survey())
            cells = [[as_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            grid = Grid(cells, known.rows, known.columns, sheet.merged_cell_ranges or (), known.lost)
            sheets.append(grid.sheet(format, about.name, about.visible != SheetVisibleEnum.Visible, budget))
    return sheets


def _sheets(data: bytes, extension: str) -> list[Sheet]:
    check_limit(len(data), limits.MAX_UNPACKED_BYTES, "bytes")
    if extension == "xls":
        return _through_calamine(data, extension, {}, Budget(len(data)))
    archive = zipfile.ZipFile(io.BytesIO(data))
    unpacked = sum(entry.file_size for entry in archive.infolist())
    check_limit(unpacked, limits.MAX_UNPACKED_BYTES, "unpacked")
    budget = Budget(unpacked)
    if "content.xml" in archive.namelist():
        return read_ods(archive, extension, budget)
    data, surveys = survey(data, archive, budget)
    return _through_calamine(data, extension, surveys, budget)


def read_workbook(data: bytes, extension: str) -> list[Sheet]:
    try:
        return _sheets(data, extension)
    except (Unreadable, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # zip, XML and calamine each fail in their own ways; a Rust panic is no Exception
        if type(error).__name__ == "PasswordError":
            raise Unreadable("encrypted") from None
        raise Unreadable("bad_workbook") from None
