"""A look at an xlsx file's XML before calamine reads it.

calamine lays a sheet out as a full rectangle, copies a shared text into each of its cells, and gives errors and
formulas without a value as blanks. So we count first, close up wide gaps, and note those cells.
"""

import io
import posixpath
import re
import zipfile
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

from its_analytics.ingest.read.grid import Budget, Cell, column_letters
from its_analytics.ingest.read.limits import MAX_COLUMNS

_TAG = rb"<(?:\w+:)?"  # a tag may have a namespace's prefix
_PLACE = rb"""\br=["']([A-Za-z]{1,4})(\d{1,9})["']"""
_FILLED = re.compile(_TAG + rb"c [^>]*?" + _PLACE + rb"[^>]*(?<!/)>")
_CELL_PLACE = re.compile(rb"(" + _TAG + rb"c [^>]*?)" + _PLACE)
_UNPLACED = re.compile(_TAG + rb"c(?: (?![^>]*\br=)[^>]*)?>")
_ROW_PLACE = re.compile(rb"(" + _TAG + rb"""row [^>]*?)\br=["'](\d{1,9})["']""")
_WHOLE_CELL = re.compile(_TAG + rb"c ([^>]*(?<!/))>(.*?)</(?:\w+:)?c>", re.DOTALL)
_VALUE = re.compile(_TAG + rb"(?:v|t)(?: [^>]*)?(?<!/)>([^<]+)")
_FORMULA = re.compile(_TAG + rb"f[ />]")
_TYPE = re.compile(rb"""\bt=["'](\w+)["']""")
_SHARED = re.compile(rb"""\bt=["']s["'][^>]*>\s*""" + _TAG + rb"v>\s*(\d{1,9})")
_ROOMY = 100_000  # cells: a smaller rectangle is not worth closing up


class Survey(NamedTuple):
    rows: Sequence[int] = range(1 << 32)  # the place in the sheet of each row that calamine will give
    columns: Sequence[int] = range(1 << 32)
    lost: Sequence[tuple[Cell, str | None]] = ()


@cache
def _column(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**power for power, letter in enumerate(reversed(letters.upper()))) - 1


def _parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The file in the archive of each sheet, by the sheet's name."""
    names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    book = next(name for name in names if posixpath.basename(name) == "workbook.xml")
    folder = posixpath.dirname(book)
    links = ElementTree.fromstring(archive.read(names[posixpath.join(folder, "_rels/workbook.xml.rels")]))
    targets = {link.get("Id"): link.get("Target", "").lower() for link in links}
    parts = {}
    for sheet in ElementTree.fromstring(archive.read(names[book])).iterfind(".//{*}sheet"):
        target = next((targets.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
        if part := names.get(posixpath.normpath(posixpath.join(folder, target)).lstrip("/")) or names.get(target):
            parts[sheet.get("name", "")] = part
    return parts


def _shared_lengths(archive: zipfile.ZipFile) -> list[int]:
    xml = b"".join(archive.read(name) for name in archive.namelist() if name.lower().endswith("sharedstrings.xml"))
    return [len(item) for item in re.split(_TAG + rb"si\b", xml)[1:]]


def _lost_cells(xml: bytes) -> list[tuple[Cell, str | None]]:
    if not _FORMULA.search(xml) and not re.search(rb"""t=["']e["']""", xml):
        return []
    lost: list[tuple[Cell, str | None]] = []
    for attributes, content in _WHOLE_CELL.findall(xml):
        kind, value, place = _TYPE.search(attributes), _VALUE.search(content), re.search(_PLACE, attributes)
        is_error = kind and kind[1] == b"e"
        is_empty_text = kind and kind[1] == b"str" and re.search(_TAG + rb"v\b", content)
        if place and (is_error or (_FORMULA.search(content) and not value and not is_empty_text)):
            lost.append(((int(place[2]) - 1, _column(place[1])), value[1].decode(errors="replace") if value else None))
    return lost


def _closed_up(xml: bytes, rows: Sequence[int], columns: Sequence[int]) -> bytes:
    def row(number: bytes) -> int:
        return bisect_left(rows, int(number) - 1) + 1

    def cell(match: re.Match[bytes]) -> bytes:
        letters = column_letters(bisect_left(columns, _column(match[2])))
        return match[1] + f'r="{letters}{row(match[3])}"'.encode()

    return _ROW_PLACE.sub(lambda match: match[1] + b'r="%d"' % row(match[2]), _CELL_PLACE.sub(cell, xml))


def survey(data: bytes, archive: zipfile.ZipFile, budget: Budget) -> tuple[bytes, dict[str, Survey]]:
    """The workbook as calamine should get it, and what we know of each sheet, by name."""
    lengths, surveys, changed = _shared_lengths(archive), {}, {}
    for name, part in _parts(archive).items():
        xml = archive.read(part)
        budget.spend(characters=sum(lengths[n] for n in map(int, _SHARED.findall(xml)) if n < len(lengths)))
        filled = _FILLED.findall(xml)
        rows = sorted({int(number) - 1 for number in {number for _, number in filled}})
        columns = sorted({_column(letters) for letters, _ in filled})
        if _UNPLACED.search(xml):  # such cells follow one another, in the row that holds them
            rows = sorted({*rows, *(int(number) - 1 for _, number in _ROW_PLACE.findall(xml))})
            columns = list(range(max(columns, default=0) + 1))
        area = (max(rows, default=0) + 1) * (max(columns, default=0) + 1)
        if area > max(_ROOMY, 2 * len(rows) * len(columns)) or max(columns, default=0) >= MAX_COLUMNS:
            area, changed[part] = len(rows) * len(columns), _closed_up(xml, rows, columns)
        budget.spend(cells=area)
        surveys[name] = Survey(rows, columns, _lost_cells(xml)) if part in changed else Survey(lost=_lost_cells(xml))
    if changed:
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as copy:
            for part in archive.namelist():
                copy.writestr(part, changed.get(part) or archive.read(part))
        data = packed.getvalue()
    return data, surveys
