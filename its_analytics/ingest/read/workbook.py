"""xlsx, xls and ods, through calamine."""

import io
import re
import zipfile
from collections import defaultdict

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.limits import Unreadable, check_limit
from its_analytics.ingest.read.sheet import Sheet, as_text, join_rows

Merge = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell, as (row, column)

_REFERENCE = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")


def is_encrypted(data: bytes) -> bool:
    """Office wraps an encrypted xlsx in the container of the old xls."""
    return data.startswith(b"\xd0\xcf\x11\xe0") and _ENCRYPTED_PACKAGE in data


def _check_span(rows: int, columns: int) -> None:
    """calamine lays a sheet out as a full rectangle, so one far cell could take all memory."""
    check_limit(columns, limits.MAX_COLUMNS, "columns")
    check_limit(rows * columns, limits.MAX_WORKBOOK_CELLS, "cells")


def _survey_xlsx(archive: zipfile.ZipFile) -> None:
    for name in archive.namelist():
        if name.lower().endswith(".xml") and (cells := _REFERENCE.findall(archive.read(name))):
            letters = max({column.upper() for column, _ in cells}, key=lambda column: (len(column), column))
            columns = sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(letters)))
            _check_span(max(int(row) for _, row in cells), columns)


def _survey_ods(archive: zipfile.ZipFile) -> dict[str, list[Merge]]:
    """Checks each sheet's span, and finds the merged cells, which calamine does not report for ods."""
    from xml.etree import ElementTree

    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise Unreadable("encrypted")
    merges = defaultdict(list)
    for table in ElementTree.fromstring(archive.read("content.xml")).iter(f"{_TABLE}table"):
        top = width = 0
        for row in table.iter(f"{_TABLE}table-row"):
            left, repeats = 0, int(row.get(f"{_TABLE}number-rows-repeated", 1))
            for cell in row:
                if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                    merges[table.get(f"{_TABLE}name", "")].append(((top, left), (top + span - 1, left)))
                left += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                if len(cell) or any("value" in key for key in cell.attrib):
                    width = max(width, left)
                    _check_span(top + repeats, width)
            top += repeats
    return merges


def _sheets(data: bytes, extension: str) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    merges: dict[str, list[Merge]] = {}
    check_limit(len(data), limits.MAX_UNPACKED_BYTES, "bytes")
    if extension != "xls":
        archive = zipfile.ZipFile(io.BytesIO(data))
        unpacked = sum(entry.file_size for entry in archive.infolist())
        check_limit(unpacked, limits.MAX_UNPACKED_BYTES, "unpacked")
        if "content.xml" in archive.namelist():
            merges = _survey_ods(archive)
        else:
            _survey_xlsx(archive)
    workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        rows = [[as_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or merges.get(about.name, []):
            for row in rows[top + 1 : bottom + 1]:
                if left < len(row):
                    row[left] = rows[top][left]
        hidden = about.visible != SheetVisibleEnum.Visible
        sheets.append(Sheet(join_rows(rows).replace("\0", ""), extension, about.name, hidden=hidden))
    return sheets


def read_workbook(data: bytes, extension: str) -> list[Sheet]:
    try:
        return _sheets(data, extension)
    except (Unreadable, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # zip, XML and calamine each fail in their own ways; a Rust panic is no Exception
        if type(error).__name__ == "PasswordError":
            raise Unreadable("encrypted") from None
        raise Unreadable("bad_workbook") from None
