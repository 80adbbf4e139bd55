"""Wishes to be anonymous, wherever they are written. Each is honoured, or the build is refused."""

from collections.abc import Iterator
from itertools import islice

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.lists import PLAYER_LIST, list_headers, list_reading, list_rows, unused_column
from its_analytics.ingest.parse import values
from its_analytics.ingest.privacy import Scrub
from its_analytics.ingest.read.limits import HEADER_WITHIN, Unreadable
from its_analytics.ingest.read.sheet import CELL, Sheet, filled_lines
from its_analytics.ingest.recognise.header_words import LONGEST_QUESTION, Headers, speaks_of_anonymity, split_side
from its_analytics.ingest.recognise.reading import Recognised
from its_analytics.ingest.sources import Sources

_WISHES = ["anonymous", "wish"]
_COLUMNS = {"at": pl.Int64, "player": pl.String, "pin": pl.String, "wish": pl.String}


def _as_list_of_wishes(at: int, sheet: Sheet, headers: Headers) -> Recognised | None:
    header = list_headers({at: sheet}, PLAYER_LIST, headers).get(at)
    if not header:
        return None
    try:
        reading = list_reading(header, PLAYER_LIST)
    except Unreadable:
        return None
    return Recognised(at, sheet, reading) if reading.names.intersection(_WISHES) else None


def is_yes(text: str) -> bool | None:
    try:
        return values.yes_or_no(text)
    except values.BadValue:
        return None


def _in_other_lists(headers: Headers, sources: Sources, findings: Findings) -> Iterator[pl.DataFrame]:
    """Yields the wishes in lists that are passed over, such as "players (1).csv" or a workbook's entrants."""
    for at, source in sources.items():
        sheet = source.passed_over
        if not sheet or source.file.role not in ("results", "players") or at in findings.failed:
            continue
        lines = [line for _, line in islice(filled_lines(sheet.text), HEADER_WITHIN)]
        speaks = any(speaks_of_anonymity(cell[:LONGEST_QUESTION]) for line in lines for cell in line.split(CELL))
        if speaks and (wishes := _as_list_of_wishes(at, sheet, headers)):
            faults = Findings(sources)  # We report only that a wish is unread, and not the list's own errors.
            rows = list_rows([wishes], PLAYER_LIST, faults)
            yield rows.with_columns(wish=pl.coalesce(_WISHES)).select(list(_COLUMNS))
            for row in sorted(faults.failed):
                findings.add("wish_unread", row)
        elif speaks or speaks_of_anonymity(f"{source.file.stem} {source.sheet or ''}"):
            findings.unread_wishes.append(at)


def _in_unused_columns(headers: Headers, sources: Sources, findings: Findings) -> Iterator[pl.DataFrame]:
    """Yields the wishes in the unused columns of results and of players.csv."""
    for at, source in sources.items():
        if not source.recognised or source.file.role not in ("results", "players"):
            continue
        reading = source.recognised.reading
        for header in filter(speaks_of_anonymity, source.unused):
            meaning = headers.read(header)
            if meaning and meaning.quantity not in _WISHES:
                continue
            side = split_side(header)[0] or (1 if reading.own_side else None)
            suffix = "" if reading.layout == "list" else f"_{side}"
            player, pin = (reading.shared.get(name + suffix) for name in ("player", "pin"))
            cells = unused_column(source, header, player=player, pin=pin)
            answers = {is_yes(text) for text in cells["text"].unique()}
            has_lost_cell = any(
                cell.row >= reading.first_row and source.header[cell.position : cell.position + 1] == [header]
                for cell in source.recognised.sheet.lost
            )
            if meaning and (player or pin) and not has_lost_cell:
                yield cells.rename({"text": "wish"}).select(list(_COLUMNS))
            elif has_lost_cell or (answers - {False} if meaning else answers - {None}):
                findings.add("wish_column_unread", at, header=header)


def honour_wishes(players: pl.DataFrame, headers: Headers, sources: Sources, findings: Findings) -> pl.DataFrame:
    """Sets `anonymous` in players.csv, and appends the players who ask for it in other sheets.

    An answer that is neither yes nor no counts as yes: a name can be shown later, but not taken back.
    `consents` marks the rows of players.csv that say no.
    """
    found = (*_in_other_lists(headers, sources, findings), *_in_unused_columns(headers, sources, findings))
    others = pl.concat([pl.DataFrame(schema=_COLUMNS), *found])
    others = others.with_columns(apply(others, "player", values.name), apply(others, "pin", values.pin))
    rows = pl.concat([players.with_columns(listed=True), others.with_columns(listed=False)], how="diagonal")
    # In a row that is one comma short, the yes stands under the club.
    is_slipped = pl.col("club").is_in([club for club in rows["club"].drop_nulls().unique() if is_yes(club)])
    rows = rows.with_columns(wish=pl.coalesce("wish", pl.when(is_slipped, pl.col("anonymous").is_null()).then("club")))
    answers = {text: is_yes(text) for text in rows["wish"].drop_nulls().unique()}
    findings.each("wish_unclear", rows.filter(pl.col("wish").is_in([t for t, yes in answers.items() if yes is None])))
    wishes = pl.col("wish").is_in([text for text, yes in answers.items() if yes is not False]).fill_null(False)
    anonymous = pl.col("anonymous").fill_null(False) | wishes
    has_answer = pl.col("anonymous").is_not_null() | pl.col("wish").is_not_null()
    rows = rows.with_columns(anonymous=anonymous, consents=has_answer & ~anonymous)
    somebody = pl.col("player").is_not_null() | pl.col("pin").is_not_null()
    return rows.filter(pl.col("listed") | (wishes & somebody)).drop("wish")


def refuse_unread_wishes(data: Ingested) -> None:
    """A sheet that mentions anonymity is an error if it names a player for whom players.csv has no answer."""
    if not data.findings.unread_wishes:
        return
    unanswered = data.players.join(data.listed.filter(pl.col("anonymous") | pl.col("consents")), on="id", how="anti")
    texts = [(text, player) for player, *own in unanswered.select("id", "name", "pin").rows() for text in own if text]
    scrub = Scrub(dict.fromkeys(unanswered["id"], 0), texts)
    for at in data.findings.unread_wishes:
        sheet = data.sources.of(at).passed_over
        if sheet and any(scrub(line) != line for line in sheet.text.split("\n")):
            data.findings.add("wish_unread", at)
