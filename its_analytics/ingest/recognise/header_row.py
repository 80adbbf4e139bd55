"""Finding the row of a sheet at which its table starts."""

from collections.abc import Callable
from itertools import accumulate, islice
from typing import NamedTuple

from its_analytics.ingest.read.limits import HEADER_WITHIN
from its_analytics.ingest.read.sheet import CELL, LostCell, Sheet, filled_lines
from its_analytics.ingest.recognise.header_words import Headers, Meaning, split_round
from its_analytics.ingest.recognise.questions import with_questions
from its_analytics.names.cuts import CUT, find_cut
from its_analytics.names.vocabulary import plain_words


class Header(NamedTuple):
    cells: list[str]  # with the label above each, where the header has two rows
    columns: list[Meaning | None]
    line: str
    titles: list[str]  # the filled lines above it


class Table(NamedTuple):
    at: int  # the address of the header
    header: Header
    body: str
    lost: tuple[LostCell, ...] = ()
    round: int | None = None  # from the sheet's name or a title


def _has_op(columns: list[Meaning | None]) -> bool:
    return any(column and column.quantity == "op" for column in columns)


def _or_left(left: str, label: str) -> str:
    return label or left


class HeaderFinder:
    """Finds the first row that `fits`. Most files share their header, so readings are kept."""

    def __init__(self, headers: Headers, fits: Callable[[list[Meaning | None]], bool], questions: bool = False) -> None:
        self.headers, self.fits, self.questions = headers, fits, questions
        self._readings: dict[tuple[str, str], tuple[list[str], list[Meaning | None], bool]] = {}

    def _read(self, above: str, line: str) -> tuple[list[str], list[Meaning | None], bool]:
        if (above, line) not in self._readings:
            cells = [cell.strip() for cell in line.split(CELL)]
            labels = [cell.strip() for cell in above.split(CELL)]
            if sum(map(self.headers.is_group, labels)) > 1:
                labels += [""] * (len(cells) - len(labels))
                spans = list(accumulate(labels, _or_left))
                cells = [self._join(*three) for three in zip(spans, labels, cells, strict=False)]
            columns = [self.headers.read(cell) if cell else None for cell in cells]
            columns = with_questions(cells, columns) if self.questions else columns
            self._readings[above, line] = cells, columns, self.fits(columns)
        return self._readings[above, line]

    def _join(self, span: str, label: str, cell: str) -> str:
        """A cell of a two-row header. `label` stands right above it, and `span` is the nearest to the left."""
        if not cell or cell == label:
            return label
        return f"{span} {cell}" if self.headers.is_group(span) and self.headers.read(f"{span} {cell}") else cell

    def find(self, sheet: Sheet, at: int) -> Table | None:
        titles: list[str] = []
        lines = islice(filled_lines(sheet.text), HEADER_WITHIN + 1)
        for index, line, end in lines:
            cells, columns, fits = self._read(titles[-1] if titles else "", line)
            if fits:
                if not _has_op(columns):
                    # Perhaps only the upper of two header rows.
                    for lower in islice(lines, 1):
                        both = self._read(line, lower[1])
                        if both[2] and _has_op(both[1]):
                            (index, line, end), (cells, columns, _) = lower, both
                return Table(
                    at + sheet.first_row + index, Header(cells, columns, line, titles), sheet.text[end:], sheet.lost
                )
            titles.append(line)
        return None


def heading_round(text: str) -> int | None:
    """The round of a heading or sheet name such as "Ronda 2" or "Round 2 - Supplies"."""
    number, rest = split_round(plain_words(text))
    return number if split_round(rest)[0] is None else None


def heading_round_or_cut(text: str) -> int | None:
    return CUT + cut if (cut := find_cut(text.strip())) else heading_round(text)
