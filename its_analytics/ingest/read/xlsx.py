"""Inspects the XML of an xlsx file for what calamine does not tell us.

calamine lays a sheet out as a full rectangle and copies a shared text into each of its cells, so we measure a workbook
before it does. It gives errors, and formulas without a value, as blanks, so we note those cells.
"""

import posixpath
import re
import zipfile
from xml.etree import ElementTree

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.grid import cell_name
from its_analytics.ingest.read.limits import Unreadable, check_limit
from its_analytics.ingest.read.sheet import LostCell

_TAG = rb"<(?:\w+:)?"  # a tag may have a namespace's prefix
_PLACE = rb"""\br=["']([A-Za-z]{1,7})(\d{1,10})["']"""
_FILLED_CELL = re.compile(_TAG + rb"c\s[^>]*?" + _PLACE + rb"[^>]*(?<!/)>")
_UNPLACED_CELL = re.compile(_TAG + rb"c(?:\s(?![^>]*\br=)[^>]*|/)?>")
_ROW_START = re.compile(_TAG + rb"row\b")
_ROW_NUMBER = re.compile(_TAG + rb"""row\s[^>]*?\br=["'](\d{1,10})["']""")
_WHOLE_CELL = re.compile(_TAG + rb"c\s([^>]*(?<!/))>(.*?)</(?:\w+:)?c>", re.DOTALL)
_VALUE = re.compile(_TAG + rb"(?:v|t)(?: [^>]*)?(?<!/)>([^<]+)")
_FORMULA = re.compile(_TAG + rb"f[ />]")
_ERROR_TYPE = re.compile(rb"""\bt=["']e["']""")
_TEXT_TYPE = re.compile(rb"""\bt=["']str["']""")
_SHARED_TEXT = re.compile(rb"""\bt=["']s["'][^>]*>\s*""" + _TAG + rb"v>\s*(\d{1,9})")


def _column_index(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(letters.upper()))) - 1


def _sheet_paths(archive: zipfile.ZipFile) -> dict[str, str]:
    """The path in the archive of each sheet, by the sheet's name."""
    names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    book = next(name for name in names if posixpath.basename(name) == "workbook.xml")
    folder = posixpath.dirname(book)
    links = ElementTree.fromstring(archive.read(names[posixpath.join(folder, "_rels/workbook.xml.rels")]))
    targets = {link.get("Id"): link.get("Target", "").lower() for link in links}
    paths = {}
    for sheet in ElementTree.fromstring(archive.read(names[book])).iterfind(".//{*}sheet"):
        target = next((targets.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
        if path := names.get(posixpath.normpath(posixpath.join(folder, target)).lstrip("/")) or names.get(target):
            paths[sheet.get("name", "")] = path
    return paths


def _shared_text_lengths(archive: zipfile.ZipFile) -> list[int]:
    xml = b"".join(archive.read(name) for name in archive.namelist() if name.lower().endswith("sharedstrings.xml"))
    return [len(item) for item in re.split(_TAG + rb"si\b", xml)[1:]]


def _height_and_width(xml: bytes) -> tuple[int, int]:
    """The size of the rectangle from A1 that holds every filled cell."""
    places = _FILLED_CELL.findall(xml)
    height = max((int(number) for _, number in places), default=0)
    width = max(map(_column_index, {letters for letters, _ in places}), default=-1) + 1
    if _UNPLACED_CELL.search(xml):  # such a cell follows the one before it
        rows = _ROW_START.split(xml)
        height = max(height, len(rows), *map(int, _ROW_NUMBER.findall(xml)))
        width += max(len(_UNPLACED_CELL.findall(row)) for row in rows)
    return height, width


def _was_never_computed(archive: zipfile.ZipFile) -> bool:
    """A library such as XlsxWriter gives every formula the value 0, and asks the next program to compute them."""
    books = (name for name in archive.namelist() if name.lower().endswith("workbook.xml"))
    return any(re.search(rb"""fullCalcOnLoad=["'](1|true)""", archive.read(name)) for name in books)


def _lost_cells(xml: bytes, zero_is_no_value: bool) -> tuple[LostCell, ...]:
    if not _FORMULA.search(xml) and not _ERROR_TYPE.search(xml):
        return ()
    lost = []
    for attributes, content in _WHOLE_CELL.findall(xml):
        value = _VALUE.search(content)
        is_empty_text = _TEXT_TYPE.search(attributes) and re.search(_TAG + rb"v\b", content)
        if zero_is_no_value and value and value[1] == b"0":
            value = None
        is_uncomputed = _FORMULA.search(content) and not value and not is_empty_text
        if (is_uncomputed or _ERROR_TYPE.search(attributes)) and (place := re.search(_PLACE, attributes)):
            row, column = int(place[2]) - 1, _column_index(place[1])
            error = value[1].decode(errors="replace") if value else None
            lost.append(LostCell(row + 1, column, cell_name(row, column), error))
    return tuple(lost)


def inspect_xlsx(archive: zipfile.ZipFile, max_size: int) -> dict[str, tuple[LostCell, ...]]:
    """Refuses a workbook that is too large. Else it gives the lost cells of each sheet, by the sheet's name."""
    lengths = _shared_text_lengths(archive)
    lost = {}
    size = cells = 0
    for name, path in _sheet_paths(archive).items():
        xml = archive.read(path)
        size += sum(lengths[index] for index in map(int, _SHARED_TEXT.findall(xml)) if index < len(lengths))
        check_limit(size, max_size, "unpacked")
        height, width = _height_and_width(xml)
        cells += height * width
        if cells > limits.MAX_WORKBOOK_CELLS:
            corner = cell_name(height - 1, width - 1)
            limit = limits.MAX_WORKBOOK_CELLS
            raise Unreadable("over_limit", why="far_cell", found=cells, limit=limit, name=name, corner=corner)
        lost[name] = _lost_cells(xml, _was_never_computed(archive))
    return lost
