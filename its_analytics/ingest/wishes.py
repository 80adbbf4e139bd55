"""Wishes to be anonymous, wherever they are written. Each is honoured, or gets a warning that names its file."""

from itertools import islice

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply
from its_analytics.ingest.lists import PLAYER_LIST, list_headers, list_reading, list_rows
from its_analytics.ingest.parse import values
from its_analytics.ingest.read.limits import HEADER_WITHIN, Unreadable
from its_analytics.ingest.read.sheet import Sheet, filled_lines
from its_analytics.ingest.recognise.header_words import Headers, speaks_of_anonymity
from its_analytics.ingest.recognise.reading import Recognised
from its_analytics.ingest.sources import Sources

_WISHES = ["anonymous", "wish"]
_COLUMNS = {"at": pl.Int64, "player": pl.String, "pin": pl.String, "wish": pl.String}


def _as_list_of_wishes(at: int, sheet: Sheet, headers: Headers) -> Recognised | None:
    header = list_headers({at: sheet}, PLAYER_LIST, headers).get(at)
    if not header or sheet.hidden:
        return None
    try:
        reading = list_reading(header, PLAYER_LIST)
    except Unreadable:
        return None
    return Recognised(at, sheet, reading) if reading.names.intersection(_WISHES) else None


def _from_other_lists(headers: Headers, sources: Sources, findings: Findings) -> pl.DataFrame:
    """The rows of lists of players that are passed over, such as "players (1).csv" or a workbook's entrants."""
    frames = [pl.DataFrame(schema=_COLUMNS)]
    for at, source in sources.items():
        sheet = source.passed_over
        if not sheet or source.file.role not in ("results", "players") or at in findings.failed:
            continue
        first_lines = islice(filled_lines(sheet.text), HEADER_WITHIN)
        if not any(speaks_of_anonymity(line) for _, line, _ in first_lines):
            is_unread = speaks_of_anonymity(f"{source.file.stem} {source.sheet or ''}")
        elif wishes := _as_list_of_wishes(at, sheet, headers):
            faults = Findings(sources)  # what is wrong with a list that is passed over stops no build
            rows = list_rows([wishes], PLAYER_LIST, faults)
            frames.append(rows.with_columns(wish=pl.coalesce(_WISHES)).select(list(_COLUMNS)))
            is_unread = any(fault.severity != "note" for fault in faults)
        else:
            is_unread = True
        if is_unread:
            findings.add("wish_unread", at)
    others = pl.concat(frames)
    return others.with_columns(apply(others, "player", values.name), apply(others, "pin", values.pin))


def _is_yes(text: str) -> bool | None:
    try:
        return values.yes_or_no(text)
    except values.BadValue:
        return None


def honour_wishes(players: pl.DataFrame, headers: Headers, sources: Sources, findings: Findings) -> pl.DataFrame:
    """players.csv with `anonymous` set from its other columns, and with the anonymous of other lists after it.

    An answer that is neither yes nor no counts as yes: a name can be shown later, but not taken back.
    """
    for at, source in sources.items():
        if source.layout and any(map(speaks_of_anonymity, source.unused)):
            findings.add("wish_unread", at)
    others = _from_other_lists(headers, sources, findings)
    rows = pl.concat([players.with_columns(listed=True), others.with_columns(listed=False)], how="diagonal")
    answers = {text: _is_yes(text) for text in rows["wish"].drop_nulls().unique()}
    findings.each("wish_unclear", rows.filter(pl.col("wish").is_in([t for t, yes in answers.items() if yes is None])))
    wishes = pl.col("wish").is_in([text for text, yes in answers.items() if yes is not False]).fill_null(False)
    somebody = pl.col("player").is_not_null() | pl.col("pin").is_not_null()
    rows = rows.with_columns(anonymous=pl.col("anonymous").fill_null(False) | wishes)
    return rows.filter(pl.col("listed") | (wishes & somebody)).drop("wish")
