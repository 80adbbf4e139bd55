"""OpenDocument spreadsheets. calamine would write each repeated row and cell out, so their XML is read here."""

import datetime as dt
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from its_analytics.ingest.read.grid import Budget, Cell, Grid
from its_analytics.ingest.read.limits import MAX_CELL_LENGTH, Unreadable
from its_analytics.ingest.read.sheet import Sheet, as_text

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_PER_CELL = 30  # characters that a cell costs beyond its text; its XML takes more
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
    """By its value, and not as it is shown."""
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


def _grid(table: Element, budget: Budget) -> Grid:
    texts: dict[Cell, str] = {}
    merges, lost, top = [], list[tuple[Cell, str | None]](), 0
    for row in table.iter(f"{_TABLE}table-row"):
        left, down = 0, _repeats(row, "rows-repeated")
        for cell in row:
            text, across = _text(cell), _repeats(cell, "columns-repeated")
            if cell.get(f"{_CALC}value-type") == "error":
                lost.append(((top, left), _shown(cell)))
                text = ""
            elif f"{_TABLE}formula" in cell.attrib and not text and cell.find(f"{_TEXT}p") is None:
                lost.append(((top, left), None))
            if text.strip():
                budget.spend(characters=down * across * (len(text) + _PER_CELL))
                texts |= {(top + i, left + j): text for i in range(down) for j in range(across)}
            if (span := _repeats(cell, "rows-spanned")) > 1:
                merges.append(((top, left), (top + span - 1, left)))
            left += across
        top += down
    places = [*texts, *(place for place, _ in lost)]
    rows, columns = sorted({row for row, _ in places}), sorted({column for _, column in places})
    budget.spend(cells=len(rows) * len(columns))
    return Grid([[texts.get((row, column), "") for column in columns] for row in rows], rows, columns, merges, lost)


def read_ods(archive: zipfile.ZipFile, format: str, budget: Budget) -> list[Sheet]:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise Unreadable("encrypted")
    content = ElementTree.fromstring(archive.read("content.xml"))
    hidden = {
        style.get(f"{_STYLE}name")
        for style in content.iter(f"{_STYLE}style")
        if any(each.get(f"{_TABLE}display") == "false" for each in style)
    }
    return [
        _grid(table, budget).sheet(
            format, table.get(f"{_TABLE}name", ""), table.get(f"{_TABLE}style-name") in hidden, budget
        )
        for table in content.iter(f"{_TABLE}table")
    ]
