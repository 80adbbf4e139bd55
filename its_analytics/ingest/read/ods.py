"""OpenDocument spreadsheets.

calamine reports neither their merged cells nor their errors, and writes out each repeated cell. So we read the XML.
"""

import datetime as dt
import re
import zipfile
from bisect import bisect_left
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from its_analytics.ingest.read import limits
from its_analytics.ingest.read.grid import Merge, Place, cell_name, grid_text
from its_analytics.ingest.read.limits import MAX_CELL_LENGTH, Unreadable, check_limit
from its_analytics.ingest.read.sheet import SHOWN_ERROR, LostCell, Sheet, as_text

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CELL_XML_LENGTH = 30  # the least that a cell would take if it were written out
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def _pieces(element: Element) -> Iterator[str]:
    if element.tag == f"{_TEXT}s":
        yield " " * min(int(element.get(f"{_TEXT}c", 1)), MAX_CELL_LENGTH)
    yield element.text or ""
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""


def _shown(cell: Element) -> str:
    return "\n".join("".join(_pieces(paragraph)) for paragraph in cell.findall(f"{_TEXT}p"))


def _text(cell: Element) -> str:
    """The cell's value, which may differ from what is shown."""
    if number := cell.get(f"{_OFFICE}value"):
        return as_text(float(number))
    if moment := cell.get(f"{_OFFICE}date-value"):
        return as_text(dt.datetime.fromisoformat(moment)) if "T" in moment else moment
    if span := cell.get(f"{_OFFICE}time-value"):
        return ":".join(part.zfill(2) for part in re.findall(r"\d+", span)[:3])
    if truth := cell.get(f"{_OFFICE}boolean-value"):
        return str(truth.lower() == "true")
    return cell.get(f"{_OFFICE}string-value") or _shown(cell)


def _repeats(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _cells(table: Element) -> Iterator[tuple[range, range, Element]]:
    """Each cell, after the rows and the columns over which it is repeated."""
    top = 0
    for row in table.iter(f"{_TABLE}table-row"):
        rows = range(top, top + _repeats(row, "rows-repeated"))
        left = 0
        for cell in row:
            columns = range(left, left + _repeats(cell, "columns-repeated"))
            yield rows, columns, cell
            left = columns.stop
        top = rows.stop


def _read_table(table: Element, max_size: int) -> tuple[str, tuple[LostCell, ...]]:
    """A sheet's text, and its lost cells. A very wide sheet loses its empty columns."""
    texts: dict[Place, str] = {}
    errors: dict[Place, str | None] = {}
    spans: dict[Place, int] = {}
    size = 0
    for rows, columns, cell in _cells(table):
        place, text = (rows.start, columns.start), _text(cell)
        if cell.get(f"{_CALC}value-type") == "error" or re.fullmatch(SHOWN_ERROR, _shown(cell)):
            errors[place] = _shown(cell)
        elif text.strip():
            size += len(rows) * len(columns) * (len(text) + _CELL_XML_LENGTH)
            check_limit(size, max_size, "unpacked")
            texts |= {(row, column): text for row in rows for column in columns}
            if (span := _repeats(cell, "rows-spanned")) > 1:
                spans[place] = span
        elif f"{_TABLE}formula" in cell.attrib and cell.find(f"{_TEXT}p") is None:
            errors[place] = None

    filled_rows = sorted({row for row, _ in texts})
    filled_columns = sorted({column for _, column in texts | errors})
    if filled_columns and filled_columns[-1] < limits.MAX_COLUMNS:  # so that a column keeps its number
        filled_columns = list(range(filled_columns[-1] + 1))
    check_limit(len(filled_rows) * len(filled_columns), limits.MAX_WORKBOOK_CELLS, "cells")
    grid = {row: [texts.get((row, column), "") for column in filled_columns] for row in filled_rows}
    merges: list[Merge] = []
    for (row, column), span in spans.items():
        position = bisect_left(filled_columns, column)
        merges.append(((row, position), (row + span - 1, position)))
    lost = tuple(
        LostCell(row + 1, bisect_left(filled_columns, column), cell_name(row, column), error)
        for (row, column), error in errors.items()
    )
    return grid_text(grid, merges, max_size), lost


def read_ods(archive: zipfile.ZipFile, extension: str, max_size: int) -> list[Sheet]:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise Unreadable("encrypted")
    content = ElementTree.fromstring(archive.read("content.xml"))
    hidden_styles = {
        style.get(f"{_STYLE}name")
        for style in content.iter(f"{_STYLE}style")
        if any(each.get(f"{_TABLE}display") == "false" for each in style)
    }
    sheets = []
    for table in content.iter(f"{_TABLE}table"):
        text, lost = _read_table(table, max_size)
        max_size -= len(text)
        hidden = table.get(f"{_TABLE}style-name") in hidden_styles
        sheets.append(Sheet(text, extension, table.get(f"{_TABLE}name", ""), hidden=hidden, lost=lost))
    return sheets
