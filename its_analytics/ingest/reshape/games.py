"""Turns the rows that a reading's records give into whole games."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply
from its_analytics.ingest.read.sheet import was_a_score
from its_analytics.ingest.recognise.reading import Reading
from its_analytics.ingest.sources import SHEET_OF
from its_analytics.names.vocabulary import is_word
from its_analytics.text import fold

_PAIR = r"^(\d+(?:[.,]0+)?)\s*(?:[-–—−:/xX]|to|a|à|vs\.?)\s*(\d+(?:[.,]0+)?)$"
_WITH_VP = r"^([\d\s–—−:/-]+?)\s*[(\[]\s*([\d\s–—−:/-]+?)\s*(?i:vp|pv)?[)\]]$"


def drop_unplayed_cells(rows: pl.DataFrame) -> pl.DataFrame:
    """In a grid, an X is a game that was not played, and so is any cell on the diagonal."""
    is_diagonal = apply(rows, "player_1", fold) == apply(rows, "player_2", fold)
    return rows.filter(~is_diagonal, pl.col("op_1").str.to_lowercase() != "x")


def _split_off_vp(rows: pl.DataFrame) -> pl.DataFrame:
    """Splits off VP in brackets after the OP, as in 7-3 (200-100) or 7 (200)."""
    for op, vp in (("op_1", "vp_1"), ("op_2", "vp_2")):
        if op in rows.columns and vp not in rows.columns and rows[op].str.contains_any([")", "]"]).any():
            own = pl.col(op).str.extract(_WITH_VP, 1).fill_null(pl.col(op))
            rows = rows.with_columns(own, pl.col(op).str.extract(_WITH_VP, 2).alias(vp))
    return rows


def split_scores(rows: pl.DataFrame, reading: Reading, findings: Findings) -> pl.DataFrame:
    """Splits a cell that holds both players' scores, such as 7-3."""
    rows = _split_off_vp(rows)
    for score in ("op", "vp", "tp"):
        if f"{score}_1" not in rows.columns or f"{score}_2" in rows.columns:
            continue
        cell = pl.col(f"{score}_1")
        own = cell.str.extract(_PAIR, 1)
        written_under = score if f"{score}_1" in reading.names else "op"  # VP in brackets stand with the OP
        if written_under in reading.both_in_one:
            for at, text in rows.filter(cell.is_not_null() & own.is_null()).select("at", cell).iter_rows():
                findings.add("not_a_score", at, why="date" if was_a_score(text) else "other", text=text, score=score)
        else:
            own = own.fill_null(cell)
        rows = rows.with_columns(own.alias(f"{score}_1"), cell.str.extract(_PAIR, 2).alias(f"{score}_2"))
    return rows


def pair_by_table(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """The two rows of a round that share a table are each other's opponents."""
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
    return rows.with_columns(**others)
