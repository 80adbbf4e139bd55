"""Drops the rows that people put between their results, such as headings, totals and notes."""

import re
from collections.abc import Collection
from typing import Any

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.recognise.header_row import heading_round_or_cut
from its_analytics.ingest.recognise.reading import FINAL_TABLE, Constant, Reading, Recognised
from its_analytics.ingest.reshape.fill_down import BLOCK_COLUMNS
from its_analytics.ingest.sources import GRID, SHEET_OF, sheet_of
from its_analytics.names.cuts import CUT
from its_analytics.names.vocabulary import is_total, is_word, meanings, phrase_key
from its_analytics.text import fold

Row = dict[str, Any]
_SMALL_NUMBER = re.compile(r"(?<![\d/.:])(?<!\d\d-)\d\d?(?![\d/]|[.:]\d\d|-\d+-)")  # and no part of a date or a time
_ROUNDING = 0.5  # of a mean


def _any_filled(reading: Reading, *names: str) -> pl.Expr:
    return pl.any_horizontal(False, *(column.cells.is_not_null() for column in reading.columns_for(*names)))


def _cell(row: Row, reading: Reading, name: str) -> str:
    return (row[reading.shared[name].key] or "") if name in reading.shared else ""


def _incomplete_rows(cells: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Selects the rows that lack a player or an opponent. In a final table, a place stands in for the opponent."""
    has_player = _any_filled(reading, "player_1", "pin_1")
    if reading.layout == FINAL_TABLE and "place" in reading.shared:
        has_other = reading.shared["place"].cells.str.contains(r"\d").fill_null(False)
    elif reading.names_opponent:
        has_other = _any_filled(reading, "player_2", "pin_2")
    else:
        has_other = _any_filled(reading, "table")
    has_score = _any_filled(reading, "op_1", "op_2", "tp_1", "tp_2")
    return cells.with_columns(has_anyone=has_player | has_other, has_score=has_score).filter(~(has_player & has_other))


def _says_total(text: str | None) -> bool:
    words = (text or "").split()
    return 0 < len(words) < 3 and is_total(words[0])


def _is_sum_or_mean(row: Row, label: str, cells: pl.DataFrame, reading: Reading) -> bool:
    """Whether a line in a final table sums up the lines above it. If it does not, "Media" may be a player's name."""
    word, *rest = label.split()
    second = phrase_key(rest[0]) if rest else ""
    if second.isalpha() and second not in meanings("column") and not is_total(label):
        return False  # "Average Joe"
    scores = [column.key for column in reading.columns_for("op_1", "vp_1", "tp_1")]
    if not all((row[key] or "0").isdecimal() for key in scores) or not _cell(row, reading, "tp_1"):
        return True
    labels = [text for text in cells["first"].unique() if _says_total(text)] if row["first"] == label else []
    above = cells.filter(sheet_of(row["at"]) == SHEET_OF, pl.col("at") < row["at"], ~pl.col("first").is_in(labels))
    numbers = above.select(pl.col(scores).cast(pl.Float64, strict=False).fill_null(0))
    if numbers.is_empty():
        return False
    written = {key: float(row[key]) for key in scores if row[key]}
    if is_word(word, "mean"):
        return all(abs(float(numbers[key].sum()) / numbers.height - each) <= _ROUNDING for key, each in written.items())
    return all(each >= numbers[key].sort()[-1] for key, each in written.items())  # a sum may be out of date


def _total_label(row: Row, cells: pl.DataFrame, reading: Reading, listed: Collection[str]) -> str | None:
    """The cell that shows an incomplete row to be a totals row. `listed` holds the folded names of players.csv."""
    player, opponent = _cell(row, reading, "player_1"), _cell(row, reading, "player_2")
    if reading.layout == GRID:
        return player if _says_total(player) and not _heads_grid_column(player, reading) else None
    if reading.layout != FINAL_TABLE or "place" in reading.names or not player:
        return next(filter(_says_total, (row["first"], player, opponent)), None)
    # In a final table without places every row is incomplete, so the word alone is not enough.
    label: str = player
    if not _says_total(player) and row["first"] != _cell(row, reading, "event"):
        label = row["first"]
    is_known_player = fold(label) in listed or any(map(str.isdigit, _cell(row, reading, "pin_1")))
    if _says_total(label) and not is_known_player and _is_sum_or_mean(row, label, cells, reading):
        return label
    return None


def _heads_grid_column(name: str, reading: Reading) -> bool:
    opponents = (record.get("player_2") for record in reading.records)
    return any(isinstance(each, Constant) and fold(each.text or "") == fold(name) for each in opponents)


def _heading(row: Row, reading: Reading) -> int | None:
    """The round that a row such as "Round 2" or "Semi-finals" announces."""
    if row["filled"] > 2 or row["has_score"]:
        return None
    number = heading_round_or_cut(row["first"])
    if number and number > CUT and (row["filled"] > 1 or reading.layout == FINAL_TABLE):
        return None  # it is a game in the round "Final", or a player called "Semi"
    return number


def _why_it_may_count(row: Row, cells: pl.DataFrame, reading: Reading) -> str | None:
    """Says why a nearly empty row may be more than a note, or returns None."""
    text = row["first"]
    label, colon, _ = text.partition(":")
    if colon and meanings("column").get(phrase_key(label)) in ("event", "date", "points"):
        return "label"
    if row["filled"] > 1:
        return None
    if len(_SMALL_NUMBER.findall(text)) > 1 and len(re.findall(r"[^\W\d]{2,}", text)) > 1:
        return "result"
    players = (column.cells == text for column in reading.columns_for("player_1", "player_2"))
    is_elsewhere = pl.any_horizontal(False, *players) & (pl.col("filled") > 1) & (sheet_of(row["at"]) == SHEET_OF)
    return "player" if row["has_anyone"] and cells.select(is_elsewhere.any()).item() else None


def drop_non_result_rows(
    cells: pl.DataFrame, sheets: list[Recognised], listed: Collection[str], findings: Findings
) -> pl.DataFrame:
    """Removes the rows that are no results. Adds `heading`: the round that the sheet or a heading gives each row."""
    reading = sheets[0].reading
    headings = {each.at: each.reading.round for each in sheets}
    dropped = []
    for row in _incomplete_rows(cells, reading).iter_rows(named=True):
        if (number := _heading(row, reading)) is not None:
            headings[row["at"]] = number
        elif label := _total_label(row, cells, reading, listed):
            findings.add("totals_row", row["at"], label=label)
        elif row["filled"] <= 2 and (why := _why_it_may_count(row, cells, reading)) and reading.layout != GRID:
            findings.add("unread_cell", row["at"], why=why, first=row["first"])
        elif not row["has_anyone"] and not row["has_score"]:
            if row["filled"] > 1 and any(_cell(row, reading, name) for name in BLOCK_COLUMNS):
                continue  # its event, date or round may be meant for the rows below it
            findings.add("no_result", row["at"])
        elif row["filled"] > 1 or _heads_grid_column(row["first"], reading):
            continue  # a later stage says what it lacks
        else:
            findings.add("stray_cell", row["at"], first=row["first"])
        dropped.append(row["at"])

    cells = cells.filter(~pl.col("at").is_in(dropped)) if dropped else cells
    if all(number is None for number in headings.values()):
        return cells.with_columns(heading=pl.lit(None, pl.String))
    marks = pl.DataFrame({"at": list(headings), "heading": list(headings.values())}).sort("at")
    return cells.sort("at").join_asof(marks.cast({"heading": pl.String}), on="at")


def fill_byes(cells: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """With `blank_is_bye`, writes BYE for a blank player who has no OP and stands opposite a real player."""
    if not reading.blank_is_bye or not {"player_1", "player_2"} <= reading.shared.keys():
        return cells
    one, two = reading.shared["player_1"].cells, reading.shared["player_2"].cells
    paired = cells.filter(one.is_not_null() & two.is_not_null()).select(one.append(two).unique()).to_series()
    totals = [text for text in cells.select(one.drop_nulls().unique()).to_series() if _says_total(text)]
    filled = []
    for op, own, other in (("op_1", one, two), ("op_2", two, one)):
        has_op = pl.lit(False)
        if op in reading.shared and not reading.both_in_one:
            has_op = reading.shared[op].cells.str.contains("[1-9]").fill_null(False)
        is_player = other.is_in(paired.implode()) | (~other.is_in(totals) & (pl.col("filled") > 1))
        filled.append(own.fill_null(pl.when(is_player & ~has_op).then(pl.lit("BYE"))))
    return cells.with_columns(filled)


def drop_list_totals(cells: pl.DataFrame, reading: Reading, findings: Findings) -> pl.DataFrame:
    """Removes a list's short rows that have a word such as "Total", and otherwise only figures."""
    labels = [text for text in cells["first"].unique() if is_total(text)]
    short = cells.filter(pl.col("filled") < len(reading.columns), pl.col("first").is_in(labels))
    dropped = []
    for row in short.iter_rows(named=True):
        rest = [row[column.key] for column, _ in reading.columns if row[column.key] not in (None, row["first"])]
        may_be_a_name = not rest and not is_word(row["first"], "sum")  # such as "Media"
        if all(cell[0].isdigit() for cell in rest) and not may_be_a_name:
            findings.add("list_total", row["at"], label=row["first"])
            dropped.append(row["at"])
    return cells.filter(~pl.col("at").is_in(dropped))
