"""CSV, TSV and their kin."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from its_analytics.ingest.read.encoding import decode, doubt_encoding
from its_analytics.ingest.read.limits import HEADER_WITHIN, MAX_CELL_LENGTH, Unreadable
from its_analytics.ingest.read.sheet import CELL, Sheet, join_rows
from its_analytics.text import FORMULA

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_ESCAPED = re.compile(rf"(?<![^\n{CELL}])'(?={FORMULA})")
_MAYBE_ESCAPED = re.compile(f"'{FORMULA}")  # ten times as quick to rule out
_KEPT_AS_TEXT = re.compile(rf'(?<![^\n{CELL}])="([^"\n{CELL}]*)"(?![^\n{CELL}])')  # Excel's ="007"


def _separator(text: str) -> str:
    """The one that cuts the first lines most evenly, into most cells."""
    head = text[:20_000]
    present = [separator for separator in _SEPARATORS if separator in head]
    if len(present) < 2:
        return present[0] if present else ","
    lines = _QUOTED.sub("", head).split("\n")[: 2 * HEADER_WITHIN]

    def evenness(separator: str) -> tuple[int, int]:
        widths = Counter(line.count(separator) for line in lines if separator in line)
        return max(((rows, width) for width, rows in widths.items()), default=(0, 0))

    return max(present, key=evenness)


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
                    raise Unreadable("unclosed_quote", row)
            last_line, width = reader.line_num, max(width, len(cells))
            yield cells
    except csv.Error:
        raise Unreadable("endless_cell", row + 1, limit=MAX_CELL_LENGTH) from None


def read_delimited(data: bytes, stated: str | None = None) -> Sheet:
    text, encoding = decode(data, stated)
    caveats = doubt_encoding(text) if encoding == "cp1252" and not stated else ()
    if text[:200].lstrip().startswith(("[{", "[\n", '{"', "{\n", "<?xml", "<html", "<!DOCTYPE")):
        raise Unreadable("not_delimited")
    if declared := _DECLARED.match(text):
        separator = declared[1]
        text = text[declared.end() :]  # Excel hides this line, and so does not number it
        if separator in '" ':
            raise Unreadable("bad_sep_line", 1)
    else:
        separator = _separator(text)
    finished = text.endswith("\n")
    text = text.replace(CELL, " ")
    text = join_rows(_quoted_rows(text, separator)) if '"' in text else text.replace(separator, CELL)
    if "'" in text and _MAYBE_ESCAPED.search(text):
        text = _ESCAPED.sub("", text)
    if '="' in text:
        text = _KEPT_AS_TEXT.sub(r"\1", text)
    widths = [] if finished else [line.count(CELL) for line in text.rsplit("\n", 2)[-2:]]
    cut_off = len(widths) == 2 and widths[1] < widths[0]
    return Sheet(text, f"{encoding}, {_SEPARATORS.get(separator, separator)}", cut_off=cut_off, caveats=caveats)
