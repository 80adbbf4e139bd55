"""What a header means may depend on the cells below it."""

from itertools import zip_longest

from its_analytics.ingest.read.sheet import Sheet
from its_analytics.ingest.recognise.header_row import Header, cells_of
from its_analytics.ingest.recognise.header_words import OUTCOME, Headers, Meaning
from its_analytics.ingest.recognise.questions import topic_of, with_questions
from its_analytics.names.outcomes import is_outcome
from its_analytics.text import is_email_address

_ROWS = 500  # We look at this many rows at each end of a sheet.


def _filled_cells(sheet: Sheet, header: Header) -> list[list[str]]:
    """Returns the filled cells of each of the header's columns."""
    lines = sheet.text.split("\n")[header.row - sheet.first_row + 1 :]
    split = [cells_of(line) for line in lines[:_ROWS] + lines[_ROWS:][-_ROWS:] if line != header.line]
    columns = [[cell for cell in cells if cell.strip("-–— ")] for cells in zip_longest(*split, fillvalue="")]
    return (columns + [[]] * len(header.cells))[: len(header.cells)]


def _are_mostly(holds: list[bool]) -> bool:
    return sum(holds) > len(holds) / 2


def _holds_outcomes(meaning: Meaning | None, cells: list[str]) -> bool:
    """Whether a column holds outcomes such as W and L. Under "Winner", a number names a side and is no outcome."""
    if not meaning or meaning.quantity not in ("result", "winner"):
        return False
    figures = [cell for cell in cells if not cell[0].isalpha() and cell != "="]
    if figures and (meaning.quantity == "winner" or not all(map(is_outcome, figures))):
        return False
    return _are_mostly(list(map(is_outcome, cells)))


def with_outcomes(header: Header, sheet: Sheet) -> Header:
    if not any(meaning and meaning.quantity in ("result", "winner") for meaning in header.meanings):
        return header
    meanings = [
        meaning._replace(quantity=OUTCOME) if meaning and _holds_outcomes(meaning, cells) else meaning
        for meaning, cells in zip(header.meanings, _filled_cells(sheet, header), strict=True)
    ]
    return header._replace(meanings=meanings)


def without_useless_rivals(header: Header, sheet: Sheet, headers: Headers) -> Header:
    """If two columns could mean the same, we never choose a blank one or one of e-mail addresses."""
    if not header.has_rivals:
        return header
    columns = _filled_cells(sheet, header)
    useless = [not cells or _are_mostly(list(map(is_email_address, cells))) for cells in columns]
    if all(useless) or not any(useless):
        return header
    texts = ["" if is_useless else text for text, is_useless in zip(header.cells, useless, strict=True)]
    useful = with_questions(texts, [headers.read(text) if text else None for text in texts])
    taken = {
        topic_of(meaning): text for meaning, text in zip(useful, texts, strict=True) if meaning and not meaning.round
    }
    for position, meaning in enumerate(header.meanings):
        if not (useless[position] and meaning):
            continue
        # Columns do not compete if they belong to different rounds, or to the two sides under equal headers.
        has_rival = taken.get(topic_of(meaning)) not in (None, header.cells[position])
        if not has_rival or meaning.round or meaning.number:
            useful[position] = meaning
    return header._replace(meanings=useful)
