"""Reads CSV, TSV and other delimited text."""

import csv
import io
import re
from collections.abc import Iterator

from its_analytics.ingest.read.encoding import decode
from its_analytics.ingest.read.limits import HEADER_WITHIN, MAX_CELL_LENGTH, Unreadable
from its_analytics.ingest.read.sheet import CELL, Sheet, join_rows
from its_analytics.text import FORMULA

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SAMPLE_LENGTH = 20_000
_ESCAPED = re.compile(rf"(?<![^\n{CELL}])'(?={FORMULA})")
_MAYBE_ESCAPED = re.compile(f"'{FORMULA}")  # This search is ten times as fast, so we try it first.
_KEPT_AS_TEXT = re.compile(rf'(?<![^\n{CELL}])="([^"\n{CELL}]*)"(?![^\n{CELL}])')  # Excel's ="007"


def _separator(text: str) -> str:
    sample = text[:_SAMPLE_LENGTH]
    present = [separator for separator in _SEPARATORS if separator in sample]
    if len(present) < 2:
        return present[0] if present else ","
    lines = sample.split("\n")[: 2 * HEADER_WITHIN]
    # Most files leave no choice, and importing the sniffer takes a quarter of a second.
    in_every_line = [separator for separator in present if all(separator in line for line in lines if line)]
    if len(in_every_line) == 1:
        return in_every_line[0]
    from clevercsv import Sniffer

    dialect = Sniffer().sniff("\n".join(lines), delimiters=present)
    return dialect.delimiter if dialect and dialect.delimiter else present[0]


def _swallows_rows(cells: list[str], separator: str, width: int) -> bool:
    """Whether a stray quote has taken the rows below it into one cell. A note's lines do not look like rows."""
    if not any("\n" in cell and cell.count(separator) >= max(len(cells) - 1, 2) for cell in cells):
        return False
    numbers = [i for i, cell in enumerate(cells) if cell[:1].isdigit() and "\n" not in cell]
    lines = [line.split(separator) for line in separator.join(cells).split("\n")]
    like_rows = sum(
        len(line) >= len(cells) and all(not line[i].strip()[:1].isalpha() for i in numbers) for line in lines
    )
    return len(cells) != width or like_rows > 1


def _quoted_rows(text: str, separator: str) -> Iterator[list[str]]:
    row = width = 0
    reader = csv.reader(io.StringIO(text + "\n"), delimiter=separator, skipinitialspace=True)
    last_line, lines = 0, text.count("\n") + 1
    try:
        for row, cells in enumerate(reader, 1):
            if reader.line_num > last_line + 1 or reader.line_num == lines:
                open_ended = reader.line_num == lines and cells and cells[-1].endswith("\n")
                if open_ended or _swallows_rows(cells, separator, width):
                    raise Unreadable("bad_csv", row, why="open_quote")
            last_line, width = reader.line_num, max(width, len(cells))
            yield cells
    except csv.Error:
        raise Unreadable("bad_csv", row + 1, why="endless_cell", limit=MAX_CELL_LENGTH) from None


def _without_escapes(text: str) -> str:
    """Removes the escapes that make a spreadsheet treat a cell as text, as in '=SUM and ="007"."""
    if "'" in text and _MAYBE_ESCAPED.search(text):
        text = _ESCAPED.sub("", text)
    return _KEPT_AS_TEXT.sub(r"\1", text) if '="' in text else text


def _ends_in_short_line(text: str) -> bool:
    """Whether the last line looks cut off. A single cell is a closing note, unless an earlier line starts with it."""
    *above, last = text.rsplit("\n", 2)
    if CELL not in last and f"\n{last}" not in text[: -len(last) - 1]:
        return False
    return bool(above) and last.count(CELL) < above[-1].count(CELL)


def read_delimited(data: bytes, stated_encoding: str | None) -> Sheet:
    text, encoding = decode(data, stated_encoding)
    if text[:200].lstrip().startswith(("[{", "[\n", '{"', "{\n", "<?xml", "<html", "<!DOCTYPE")):
        raise Unreadable("bad_csv", why="markup")
    if declared := _DECLARED.match(text):
        separator = declared[1]
        text = text[declared.end() :]  # Excel hides this line, and so does not number it
        if separator in '" ':
            raise Unreadable("bad_csv", 1, why="sep_line")
    else:
        separator = _separator(text)
    is_finished = text.endswith("\n")
    text = text.replace(CELL, " ")
    text = join_rows(_quoted_rows(text, separator)) if '"' in text else text.replace(separator, CELL)
    format = f"{encoding}, {_SEPARATORS.get(separator, separator)}"
    return Sheet(_without_escapes(text), format, cut_off=not is_finished and _ends_in_short_line(text))
