"""One small reader per layout. Each gives rows of text under the canonical column names.

A layout that writes a game from both sides gives two half rows, which `duplicates` joins once players are known.
To add a layout: recognise it in `plan`, and add its reader to READERS.
"""

from collections.abc import Callable

import polars as pl

from its_analytics.ingest.findings import SHEET_OF, Log
from its_analytics.ingest.parse.values import excel_date_fix
from its_analytics.ingest.recognise.plan import Layout, Plan
from its_analytics.names.vocabulary import is_word

_PAIR = r"^(\d+(?:[.,]0+)?)\s*(?:[-–—−:/xX]|to|a|à|vs\.?)\s*(\d+(?:[.,]0+)?)$"


def _columns(frame: pl.DataFrame, plan: Plan, number: int | None = None) -> pl.DataFrame:
    fields = sorted((field for field in plan.fields if field[0][1] in (None, number)), key=lambda f: f[0][1] or 0)
    rows = frame.select("at", "heading", **{name: pl.col(str(position)) for (name, _), position in fields})
    written = [pl.lit(str(number))] if number else [name for name in ("round", "heading") if name in rows.columns]
    rows = rows.with_columns(round=pl.coalesce(written)).drop("heading")
    people = [
        name for name in ("player_1", "pin_1", "player_2", "pin_2", "op_1", "op_2", "tp_1") if name in rows.columns
    ]
    return rows.filter(pl.any_horizontal(pl.col(people).is_not_null()))


def _split_scores(rows: pl.DataFrame, plan: Plan, log: Log) -> pl.DataFrame:
    """Both scores in one cell, such as 7-3."""
    for score in ("op", "vp", "tp"):
        if f"{score}_1" not in rows.columns or f"{score}_2" in rows.columns:
            continue
        cell, both_needed = pl.col(f"{score}_1"), score in plan.both_in_one
        single = rows.filter(cell.is_not_null() & ~cell.str.contains(_PAIR)) if both_needed else rows.clear()
        for at, text in single.select("at", cell).iter_rows():
            fix = excel_date_fix(text) or f"Write it as 7-3, or use two columns, {score}_1 and {score}_2."
            log.each(
                pl.DataFrame({"at": [at], "text": [text]}),
                "error",
                "not_a_score",
                f'"{{text}}" is not both players\' {score.upper()}.',
                fix,
                "text",
            )
        own = cell.str.extract(_PAIR, 1)
        rows = rows.with_columns(
            (own if both_needed else own.fill_null(cell)).alias(f"{score}_1"),
            cell.str.extract(_PAIR, 2).alias(f"{score}_2"),
        )
    return rows


def _opponents_by_table(rows: pl.DataFrame, log: Log) -> pl.DataFrame:
    if "table" not in rows.columns:
        return rows
    seat = [SHEET_OF, *(name for name in ("event", "date", "round", "table") if name in rows.columns)]
    byes = [text for text in rows["table"].drop_nulls().unique() if is_word(text, "bye")]
    seated = ~pl.col("table").is_in(byes) & (pl.len().over(seat) == 2)
    others: dict[str, pl.Expr] = {
        f"{name}_2": pl.when(seated).then(pl.col(f"{name}_1").reverse().over(seat))
        for name in ("player", "pin")
        if f"{name}_1" in rows.columns
    }
    fix = "With no opponent column, exactly two rows of a round share each table. For a bye, write BYE as the table."
    seated &= pl.col("table").is_not_null()
    unseated = rows.filter((~seated & ~pl.col("table").is_in(byes)).fill_null(True))
    log.each(unseated, "error", "no_table", "The table does not tell who the opponent is.", fix, "table")
    lone = pl.when(pl.col("table").is_in(byes)).then("table")
    others["player_2"] = pl.coalesce(others.get("player_2", pl.lit(None, pl.String)), lone)
    return rows.with_columns(**others).drop("table")


def row_per_game(frame: pl.DataFrame, plan: Plan, log: Log) -> pl.DataFrame:
    rows = _split_scores(_columns(frame, plan), plan, log)
    return rows.with_columns(winner=pl.lit("1")) if plan.winner_first else rows


def row_per_player(frame: pl.DataFrame, plan: Plan, log: Log) -> pl.DataFrame:
    return _split_scores(_opponents_by_table(_columns(frame, plan), log), plan, log)


def columns_per_round(frame: pl.DataFrame, plan: Plan, log: Log) -> pl.DataFrame:
    rounds = []
    for number in sorted({number for (_, number), _ in plan.fields if number}):
        # A player with nothing in a round's columns was absent.
        own = [str(i) for (name, n), i in plan.fields if n == number and name in ("player_2", "pin_2", "table", "op_1")]
        if own:
            rows = _columns(frame.filter(pl.any_horizontal(pl.col(own).is_not_null())), plan, number)
            rounds.append(_split_scores(_opponents_by_table(rows, log), plan, log))
    return pl.concat(rounds, how="diagonal")


def final_table(frame: pl.DataFrame, plan: Plan, log: Log) -> pl.DataFrame:
    return _columns(frame, plan).drop("round")


READERS: dict[Layout, Callable[[pl.DataFrame, Plan, Log], pl.DataFrame]] = {
    "row per game": row_per_game,
    "row per player and round": row_per_player,
    "columns per round": columns_per_round,
    "final table": final_table,
}
