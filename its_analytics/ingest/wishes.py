"""Wishes to be anonymous, wherever they are written. Each is honoured, or gets a warning that names its file."""

from itertools import islice

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply
from its_analytics.ingest.opening import sheets_of
from its_analytics.ingest.parse import values
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.limits import HEADER_WITHIN
from its_analytics.ingest.read.sheet import filled_lines
from its_analytics.ingest.recognise.header_words import ABOUT_ANONYMITY, Headers
from its_analytics.ingest.recognise.lists import PLAYER_LIST, read_list
from its_analytics.ingest.sources import ROW_OF, SHEET_OF
from its_analytics.text import fold

_WISHES = ["anonymous", "wish"]
_COLUMNS = {"at": pl.Int64, "player": pl.String, "pin": pl.String, "wish": pl.String}


def _speaks_of_anonymity(text: str) -> bool:
    return bool(ABOUT_ANONYMITY.search(fold(text).replace("_", " ")))


def _speaking_sheets(file: RawFile, headers: Headers) -> set[str | None]:
    """The names of the sheets whose first rows speak of anonymity."""
    return {
        sheet.name
        for _, sheet in sheets_of(file, headers.knows, Findings())
        if any(_speaks_of_anonymity(line) for _, line, _ in islice(filled_lines(sheet.text), HEADER_WITHIN))
    }


def _from_other_lists(headers: Headers, findings: Findings) -> pl.DataFrame:
    """The rows of lists of players that are passed over, such as "players (1).csv" or a workbook's entrants."""
    frames, speaking = [pl.DataFrame(schema=_COLUMNS)], dict[str, set[str | None]]()
    for at, source in findings.sources.items():
        file = source.file
        if source.layout or not file.data or file.role not in ("results", "players") or at in findings.failed:
            continue
        if file.name not in speaking:
            speaking[file.name] = _speaking_sheets(file, headers)
        if source.sheet not in speaking[file.name]:
            if _speaks_of_anonymity(f"{file.stem} {source.sheet or ''}"):
                findings.add("wish_unread", at)
            continue
        apart = Findings()  # what is wrong with a list that is passed over stops no build
        rows = read_list([file], PLAYER_LIST, headers, apart)
        read = [
            n for n, each in enumerate(apart.sources) if each.sheet == source.sheet and set(_WISHES) & set(each.columns)
        ]
        if not read or apart.codes() & {"too_many_cells", "error_cell", "formula_without_value"}:
            findings.add("wish_unread", at)
        rows = rows.filter(SHEET_OF.is_in(read)).with_columns(at=at + ROW_OF, wish=pl.coalesce(_WISHES))
        frames.append(rows.select(list(_COLUMNS)))
    others = pl.concat(frames)
    return others.with_columns(apply(others, "player", values.name), apply(others, "pin", values.pin))


def _is_yes(text: str) -> bool | None:
    try:
        return values.yes_or_no(text)
    except values.BadValue:
        return None


def honour_wishes(players: pl.DataFrame, headers: Headers, findings: Findings) -> pl.DataFrame:
    """players.csv with `anonymous` set from its other columns, and with the anonymous of other lists after it.

    An answer that is neither yes nor no counts as yes: a name can be shown later, but not taken back.
    """
    for at, source in findings.sources.items():
        if source.layout and any(map(_speaks_of_anonymity, source.unused)):
            findings.add("wish_unread", at)
    others = _from_other_lists(headers, findings)
    rows = pl.concat([players.with_columns(listed=True), others.with_columns(listed=False)], how="diagonal")
    answers = {text: _is_yes(text) for text in rows["wish"].drop_nulls().unique()}
    findings.each("wish_unclear", rows.filter(pl.col("wish").is_in([t for t, yes in answers.items() if yes is None])))
    wishes = pl.col("wish").is_in([text for text, yes in answers.items() if yes is not False]).fill_null(False)
    somebody = pl.col("player").is_not_null() | pl.col("pin").is_not_null()
    rows = rows.with_columns(anonymous=pl.col("anonymous").fill_null(False) | wishes)
    return rows.filter(pl.col("listed") | (wishes & somebody)).drop("wish")
