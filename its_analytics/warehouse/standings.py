"""Standings without a warehouse: for pairing a round, and for checking an organiser's own table."""

from dataclasses import replace

import polars as pl

from its_analytics.ingest.pipeline import Ingested
from its_analytics.warehouse.catalogue import sql
from its_analytics.warehouse.connection import connect
from its_analytics.warehouse.stage import register, stage_results


def standings_of(data: Ingested, event_ns: list[int], *, scaled: bool = True) -> pl.DataFrame:
    chosen = pl.col("event_n").is_in(event_ns)
    events = data.events.with_columns(pl.col("is_final") & scaled)
    with connect() as db:
        register(
            db,
            stage_results(
                replace(
                    data,
                    events=events,
                    games=data.games.filter(chosen),
                    placings=data.placings.filter(chosen),
                )
            ),
        )
        return pl.DataFrame(db.sql(sql("standings")))


def check_written_standings(data: Ingested) -> None:
    """Warns where a standings sheet differs from what the games give."""
    written = data.written_standings.join(data.events.select("event_n", "event_id"), on="event_n")
    if written.is_empty():
        return
    due = standings_of(data, written["event_n"].unique().to_list()).select(
        "event_id", "tp", "op", "vp", id_1="player_id", due_place="place"
    )
    rows = written.join(due, on=["event_id", "id_1"], how="left").with_columns(who=pl.coalesce("player_1", "id_1"))
    data.log.each(
        rows.filter(pl.col("tp").is_null()),
        "warning",
        "standings_differ",
        '"{who}" is in the standings but in no game.',
        "The games count.",
        "who",
    )
    for label, given, computed in (
        ("place", "place", "due_place"),
        ("TP", "tp_1", "tp"),
        ("OP", "op_1", "op"),
        ("VP", "vp_1", "vp"),
    ):
        message = f"The standings give {{who}} {label} {{{given}}}, but the games give {{{computed}}}."
        data.log.each(
            rows.filter(pl.col(given) != pl.col(computed)),
            "warning",
            "standings_differ",
            message,
            "The games count.",
            given,
        )
