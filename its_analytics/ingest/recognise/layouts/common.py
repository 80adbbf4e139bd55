"""The steps that several layouts share."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.sheet import was_a_score
from its_analytics.ingest.recognise.plan import Field, Plan
from its_analytics.ingest.sources import SHEET_OF
from its_analytics.names.vocabulary import is_word

_PAIR = r"^(\d+(?:[.,]0+)?)\s*(?:[-–—−:/xX]|to|a|à|vs\.?)\s*(\d+(?:[.,]0+)?)$"
_WITH_VP = r"^([\d\s–—−:/-]+?)\s*[(\[]\s*([\d\s–—−:/-]+?)\s*(?i:vp|pv)?[)\]]$"
_SIGNS_OF_A_RESULT = ("player_1", "pin_1", "player_2", "pin_2", "op_1", "op_2", "tp_1")


def tells_of_game(field: Field, plan: Plan) -> bool:
    """A place does not, and a table only where no column names the opponent."""
    return not plan.names_opponent if field.name == "table" else field.name != "place"


def named_columns(cells: pl.DataFrame, plan: Plan, number: int | None = None) -> pl.DataFrame:
    """The rows that hold a result, under canonical names. Round `number`'s own columns go before the shared ones."""
    columns = {field.name: field.cells for field in plan.fields if field.round is None}
    columns |= {field.name: field.cells for field in plan.fields if field.round == number}
    columns |= {kept.column: pl.col(kept.column) for kept in plan.kept}
    if number:
        columns["round"] = pl.lit(str(number))
    else:
        columns["round"] = pl.coalesce(columns.get("round"), "heading")
    signs = [name for name in _SIGNS_OF_A_RESULT if name in columns]
    return cells.select("at", **columns).filter(pl.any_horizontal(pl.col(signs).is_not_null()))


def _split_off_vp(rows: pl.DataFrame) -> pl.DataFrame:
    """VP in brackets after the OP, as in 7-3 (200-100) or 7 (200)."""
    for op, vp in (("op_1", "vp_1"), ("op_2", "vp_2")):
        if op in rows.columns and vp not in rows.columns and rows[op].str.contains_any([")", "]"]).any():
            own = pl.col(op).str.extract(_WITH_VP, 1).fill_null(pl.col(op))
            rows = rows.with_columns(own, pl.col(op).str.extract(_WITH_VP, 2).alias(vp))
    return rows


def split_scores(rows: pl.DataFrame, plan: Plan, findings: Findings) -> pl.DataFrame:
    """Both scores in one cell, such as 7-3."""
    rows = _split_off_vp(rows)
    for score in ("op", "vp", "tp"):
        if f"{score}_1" not in rows.columns or f"{score}_2" in rows.columns:
            continue
        cell = pl.col(f"{score}_1")
        own = cell.str.extract(_PAIR, 1)
        if score in plan.both_in_one or (score == "vp" and "op" in plan.both_in_one and "vp_1" not in plan.names):
            for at, text in rows.filter(cell.is_not_null() & own.is_null()).select("at", cell).iter_rows():
                findings.add("score_became_date" if was_a_score(text) else "not_a_score", at, text=text, score=score)
        else:
            own = own.fill_null(cell)
        rows = rows.with_columns(own.alias(f"{score}_1"), cell.str.extract(_PAIR, 2).alias(f"{score}_2"))
    return rows


def opponents_by_table(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """The two rows of a round that share a table are each other's opponents."""
    if "table" not in rows.columns:
        return rows
    seat = [SHEET_OF, *(name for name in ("event", "date", "round", "table") if name in rows.columns)]
    is_bye = pl.col("table").is_in([text for text in rows["table"].drop_nulls().unique() if is_word(text, "bye")])
    seated = ~is_bye & (pl.len().over(seat) == 2)
    others: dict[str, pl.Expr] = {
        f"{name}_2": pl.when(seated).then(pl.col(f"{name}_1").reverse().over(seat))
        for name in ("player", "pin")
        if f"{name}_1" in rows.columns
    }
    findings.each("no_table", rows.filter((~seated & ~is_bye).fill_null(True)))
    others["player_2"] = pl.coalesce(others.get("player_2", pl.lit(None, pl.String)), pl.when(is_bye).then("table"))
    return rows.with_columns(**others).drop("table")
