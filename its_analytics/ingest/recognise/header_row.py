"""Finding the row of a sheet at which its table starts."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from its_analytics.ingest.read.limits import HEADER_WITHIN
from its_analytics.ingest.read.sheet import CELL, Sheet, filled_lines
from its_analytics.ingest.recognise.header_words import Headers, Meaning, split_round
from its_analytics.ingest.recognise.questions import has_rivals, with_questions
from its_analytics.ingest.recognise.reading import Reading
from its_analytics.names.cuts import CUT, find_cut
from its_analytics.names.vocabulary import plain_words


class Header(NamedTuple):
    row: int
    cells: list[str]  # with the label above each, where the header has two rows
    meanings: list[Meaning | None]
    line: str
    titles: list[str]  # the filled lines above it
    has_rivals: bool = False  # two of its cells could mean the same

    def place(self, reading: Reading, **other_fields: Any) -> Reading:
        """Returns the reading with its width and its first row taken from this header."""
        return replace(reading, width=len(self.cells), first_row=self.row + 1, header_line=self.line, **other_fields)


class _Candidate(NamedTuple):
    cells: list[str]
    meanings: list[Meaning | None]
    fits: bool
    has_rivals: bool

    def as_header(self, row: int, line: str, titles: list[str]) -> Header:
        return Header(row, self.cells, self.meanings, line, titles, self.has_rivals)

    @property
    def has_op(self) -> bool:
        return any(meaning and meaning.quantity == "op" for meaning in self.meanings)


def cells_of(line: str) -> list[str]:
    return [cell.strip() for cell in line.split(CELL)]


class HeaderFinder:
    """Finds the first row whose meanings `fit`. Most files share their header, so each line is read once."""

    def __init__(self, headers: Headers, fit: Callable[[list[Meaning | None]], bool], questions: bool = True) -> None:
        self.headers, self.fit, self.questions = headers, fit, questions
        self._seen: dict[tuple[str, str], _Candidate] = {}

    def _under_labels(self, labels: list[str], cells: list[str]) -> list[str]:
        """Joins a header of two rows. A label such as "Player 1" or "Round 2" spans the columns up to the next."""
        joined, span = [], ""
        for label, cell in zip(labels + [""] * len(cells), cells, strict=False):
            span = label or span
            if not cell or cell == label:
                joined.append(label)
            elif self.headers.is_group(span) and self.headers.read(f"{span} {cell}"):
                joined.append(f"{span} {cell}")
            else:
                joined.append(cell)
        return joined

    def _read(self, above: str, line: str) -> _Candidate:
        if (above, line) not in self._seen:
            labels, cells = cells_of(above), cells_of(line)
            if sum(map(self.headers.is_group, labels)) > 1:
                cells = self._under_labels(labels, cells)
            known = [self.headers.read(cell) if cell else None for cell in cells]
            meanings = with_questions(cells, known) if self.questions else known
            fits = self.fit(meanings)
            self._seen[above, line] = _Candidate(cells, meanings, fits, fits and has_rivals(cells, known))
        return self._seen[above, line]

    def find(self, sheet: Sheet) -> Header | None:
        titles: list[str] = []
        lines = islice(filled_lines(sheet.text), HEADER_WITHIN + 1)
        for index, line in lines:
            found = self._read(titles[-1] if titles else "", line)
            if not found.fits:
                titles.append(line)
                continue
            if not found.has_op and (below := next(lines, None)):  # it may be the upper of two header rows
                lower_index, lower_line = below
                both = self._read(line, lower_line)
                if both.fits and both.has_op:
                    return both.as_header(sheet.first_row + lower_index, lower_line, titles)
            return found.as_header(sheet.first_row + index, line, titles)
        return None


def heading_round(text: str) -> int | None:
    """The round of a heading or sheet name such as "Ronda 2" or "Round 2 - Supplies"."""
    number, rest = split_round(plain_words(text))
    another, _ = split_round(rest)
    return number if another is None else None


def heading_round_or_cut(text: str) -> int | None:
    return CUT + cut if (cut := find_cut(text.strip())) else heading_round(text)
