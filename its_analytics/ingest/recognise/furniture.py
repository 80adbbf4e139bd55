"""What people put between their rows: headings, totals and notes. Each row that is dropped is accounted for."""

from collections.abc import Collection
from typing import Any

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.recognise.blocks import BLOCK_COLUMNS
from its_analytics.ingest.recognise.header_row import Table, heading_round_or_cut
from its_analytics.ingest.recognise.layouts import final_table
from its_analytics.ingest.recognise.plan import Plan
from its_analytics.ingest.sources import SHEET_OF, sheet_of
from its_analytics.names.cuts import CUT
from its_analytics.names.vocabulary import is_total, is_word, meanings, phrase_key
from its_analytics.text import fold

_ROUNDING = 0.5  # of a mean


def _filled(plan: Plan, *names: str) -> pl.Expr:
    """Whether a row has something in a column for one of those names."""
    return pl.any_horizontal(False, *(field.cells.is_not_null() for field in plan.fields if field.name in names))


def _incomplete(cells: pl.DataFrame, plan: Plan) -> pl.DataFrame:
    """The rows that lack a player or what makes a result of them: an opponent, or in a final table a place."""
    player, other = _filled(plan, "player_1", "pin_1"), _filled(plan, "player_2", "pin_2", "table")
    if plan.layout == final_table.NAME:
        place = plan.positions.get("place")
        other = pl.col(place).str.contains(r"\d").fill_null(False) if place else pl.lit(False)
    scored = _filled(plan, "op_1", "op_2", "tp_1", "tp_2")
    return cells.with_columns(anyone=player | other, scored=scored).filter(~(player & other))


def _says_total(text: str | None) -> bool:
    words = (text or "").split()
    return 0 < len(words) < 3 and is_total(words[0])


def _sums_up(row: dict[str, Any], label: str, cells: pl.DataFrame, plan: Plan) -> bool:
    """Whether a line of a final table, which has nothing but its TP to place it, is the sum or mean of those above."""
    _, *rest = label.split()
    if rest and not is_total(label) and phrase_key(rest[0]) not in meanings("column") and phrase_key(rest[0]).isalpha():
        return False  # "Average Joe"
    scores = [str(field.position) for field in plan.fields if field.is_score]
    if not all((row[column] or "0").isdecimal() for column in scores) or not row[plan.positions.get("tp_1", "first")]:
        return True
    labels = [text for text in cells["first"].unique() if _says_total(text)] if row["first"] == label else []
    above = cells.filter(sheet_of(row["at"]) == SHEET_OF, pl.col("at") < row["at"], ~pl.col("first").is_in(labels))
    numbers = above.select(pl.col(scores).cast(pl.Float64, strict=False).fill_null(0))
    if numbers.is_empty():
        return False
    written = {column: float(row[column]) for column in scores if row[column]}
    if is_word(label.split()[0], "mean"):
        return all(
            abs(float(numbers[column].sum()) / numbers.height - each) <= _ROUNDING for column, each in written.items()
        )
    return all(each >= numbers[column].sort()[-1] for column, each in written.items())  # a sum may be out of date


def _total_label(row: dict[str, Any], cells: pl.DataFrame, plan: Plan, listed: Collection[str]) -> str | None:
    """The cell that makes a totals row of an incomplete one. `listed` holds the folded names of players.csv."""
    names: list[str] = [row[plan.positions[name]] for name in ("player_1", "player_2") if name in plan.positions]
    if plan.opponents:
        return names[0] if _says_total(names[0]) and fold(names[0]) not in map(fold, plan.opponents) else None
    if plan.layout != final_table.NAME or "place" in plan.names or not any(names):
        return next(filter(_says_total, (row["first"], *names)), None)
    has_pin = "pin_1" in plan.positions and any(map(str.isdigit, row[plan.positions["pin_1"]] or ""))
    in_event_column = "event" in plan.positions and row[plan.positions["event"]] == row["first"]
    label = names[0] if _says_total(names[0]) else None if in_event_column else row["first"]
    if label and _says_total(label) and not has_pin and fold(label) not in listed and _sums_up(row, label, cells, plan):
        return label
    return None


def fill_byes(cells: pl.DataFrame, plan: Plan) -> pl.DataFrame:
    """Writes BYE for a blank player who has scored nothing, opposite one who plays elsewhere or has a row's worth."""
    if not plan.blank_is_bye or not {"player_1", "player_2"} <= plan.positions.keys():
        return cells
    one, two = (pl.col(plan.positions[f"player_{side}"]) for side in (1, 2))
    paired = cells.filter(one.is_not_null() & two.is_not_null()).select(one.append(two).unique()).to_series()
    totals = [text for text in cells.select(one.drop_nulls().unique()).to_series() if _says_total(text)]
    filled = []
    for side, own, other in ((1, one, two), (2, two, one)):
        op = pl.col(plan.positions[f"op_{side}"]) if f"op_{side}" in plan.positions else pl.lit("")
        scored = op.str.contains("[1-9]").fill_null(False) if not plan.both_in_one else pl.lit(False)
        is_player = other.is_in(paired.implode()) | (~other.is_in(totals) & (pl.col("cells") > 1))
        filled.append(own.fill_null(pl.when(is_player & ~scored).then(pl.lit("BYE"))))
    return cells.with_columns(filled)


def drop_furniture(
    cells: pl.DataFrame, tables: list[Table], plan: Plan, findings: Findings, listed: Collection[str] = ()
) -> pl.DataFrame:
    """Removes rows that are no results. Adds `heading`: the round that the sheet or a heading gives each row."""
    carried = [plan.positions[name] for name in BLOCK_COLUMNS if name in plan.positions]
    dropped, headings = [], {table.at: table.round for table in tables}
    for row in _incomplete(cells, plan).iter_rows(named=True):
        number = heading_round_or_cut(row["first"]) if row["cells"] <= 2 and not row["scored"] else None
        if number and number > CUT and (row["cells"] > 1 or plan.layout == final_table.NAME):
            number = None  # a game in the round "Final", or a player called "Semi"
        if number is not None:
            headings[row["at"]] = number
        elif label := _total_label(row, cells, plan, listed):
            findings.add("totals_row", row["at"], label=label)
        elif not row["anyone"] and not row["scored"]:
            if any(row[column] for column in carried) and row["cells"] > 1:
                continue  # an empty line of a form, which may still open a block
            findings.add("no_result", row["at"])
        elif row["cells"] > 1 or row["first"] in plan.opponents:
            continue
        else:
            findings.add("stray_cell", row["at"], first=row["first"])
        dropped.append(row["at"])

    cells = cells.filter(~pl.col("at").is_in(dropped)) if dropped else cells
    if all(number is None for number in headings.values()):
        return cells.with_columns(heading=pl.lit(None, pl.String))
    marks = pl.DataFrame({"at": list(headings), "heading": list(headings.values())}).sort("at")
    return cells.sort("at").join_asof(marks.cast({"heading": pl.String}), on="at")
