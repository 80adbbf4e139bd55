"""Final tables: the whole record of some events, and beside games only something to check against."""

import polars as pl

from its_analytics.ingest.findings import Log

_TOTALS = ["tp_1", "op_1", "vp_1"]


def settle_placings(rows: pl.DataFrame, events: pl.DataFrame, log: Log) -> pl.DataFrame:
    """One row per player, each with a place, for the events that have no games."""
    if rows.is_empty():
        return rows
    entry = ["event_n", "id_1"]
    rows = rows.with_columns(who=pl.coalesce("player_1", "id_1"), first_at=pl.first("at").over(entry))
    rows = rows.with_columns(
        differs=pl.any_horizontal(pl.col(name).ne_missing(pl.first(name).over(entry)) for name in ("place", *_TOTALS))
    )
    again = rows.filter(pl.col("at") != pl.col("first_at"))
    for differs in (True, False):
        log.each(
            again.filter(pl.col("differs") == differs),
            "error" if differs else "warning",
            "duplicate_placing",
            lambda row: f'"{row["who"]}" is already in this final table, in {log.place(row["first_at"])}.',
            "Keep one row; if these are games, add the columns round and opponent."
            if differs
            else "The row counts once.",
            "who",
            left_out=not differs,
        )
    rows = rows.filter(pl.col("at") == pl.col("first_at"))

    unplaced = pl.col("place").is_null()
    lacking = rows.filter(unplaced & ((~unplaced).any().over("event_n") | pl.col("tp_1").is_null()) & log.sound())
    log.each(
        lacking,
        "error",
        "no_place",
        '"{who}" has no place.',
        "Write it; players who share a place each have it.",
        "who",
    )
    by_totals = pl.struct(pl.col(_TOTALS).fill_null(0)).rank("min", descending=True).over("event_n")
    rows = rows.with_columns(pl.col("place").fill_null(by_totals.cast(pl.Int32)))

    each = (
        rows.group_by("event_n")
        .agg(pl.min("at"), listed=pl.len(), last=pl.max("place"))
        .join(events.drop("at"), on="event_n")
    )
    message = '"{event_name}" is known only by its final table, and rating it needs the number of rounds.'
    log.each(
        each.filter(pl.col("stated_rounds").is_null()),
        "error",
        "no_rounds",
        message,
        "Give its `rounds` in events.csv, or --rounds to `its add`.",
        "event_name",
    )
    message = (
        'The final table of "{event_name}" goes down to place {last} but '
        "lists {listed} players, and is rated as a field of {listed}."
    )
    log.each(
        each.filter(pl.col("last") > pl.col("listed")),
        "warning",
        "partial_table",
        message,
        "Add the missing players.",
    )
    return rows.drop("who", "first_at", "differs")
