"""What people put between their rows: headings, totals and notes."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.recognise.blocks import BLOCK_COLUMNS
from its_analytics.ingest.recognise.header_row import Table, heading_round
from its_analytics.ingest.recognise.layouts import final_table
from its_analytics.ingest.recognise.plan import Plan
from its_analytics.names.vocabulary import is_word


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
    return 0 < len(words) < 3 and is_word(words[0], "total")


def drop_furniture(cells: pl.DataFrame, tables: list[Table], plan: Plan, findings: Findings) -> pl.DataFrame:
    """Removes rows that are no results. Adds `heading`: the round that the sheet or a heading gives each row."""
    labels = ["first", *(plan.positions[name] for name in ("player_1", "player_2") if name in plan.positions)]
    carried = [plan.positions[name] for name in BLOCK_COLUMNS if name in plan.positions]
    dropped, headings = [], {table.at: table.round for table in tables}
    for row in _incomplete(cells, plan).iter_rows(named=True):
        number = heading_round(row["first"]) if row["cells"] <= 2 and not row["scored"] else None
        if number is not None:
            headings[row["at"]] = number
        elif any(_says_total(row[column]) for column in labels):
            pass
        elif not row["anyone"] and not row["scored"]:
            if any(row[column] for column in carried) and row["cells"] > 1:
                continue  # an empty line of a form, which may still open a block
        elif row["cells"] > 1:
            continue
        else:
            findings.add("stray_cell", row["at"], first=row["first"])
        dropped.append(row["at"])

    cells = cells.filter(~pl.col("at").is_in(dropped)) if dropped else cells
    if all(number is None for number in headings.values()):
        return cells.with_columns(heading=pl.lit(None, pl.String))
    marks = pl.DataFrame({"at": list(headings), "heading": list(headings.values())}).sort("at")
    return cells.sort("at").join_asof(marks.cast({"heading": pl.String}), on="at")
