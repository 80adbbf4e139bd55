"""Standings without a warehouse: for pairing a round, and for checking an organiser's own table."""

from dataclasses import replace

import polars as pl

from its_analytics.ingest.frames import who
from its_analytics.ingest.ingested import Ingested
from its_analytics.warehouse.catalogue import sql
from its_analytics.warehouse.connection import connect, register
from its_analytics.warehouse.stage import stage_results
from its_analytics.warehouse.stage_rules import stage_rules

_WRITTEN_AS = {"place": "place", "tp": "tp_1", "op": "op_1", "vp": "vp_1"}


def standings_of(data: Ingested, event_ns: list[int], *, scaled: bool = True) -> pl.DataFrame:
    chosen = pl.col("event_n").is_in(event_ns)
    events = data.events.with_columns(pl.col("is_final") & scaled)
    part = replace(data, events=events, games=data.games.filter(chosen), placings=data.placings.filter(chosen))
    with connect() as db:
        register(db, stage_results(part) | stage_rules(data.context.rules))
        return pl.DataFrame(db.sql(sql("standings")))


def check_written_standings(data: Ingested) -> None:
    """Warns where a standings sheet differs from what the games give."""
    written = data.written_standings.join(data.events.select("event_n", "event_id"), on="event_n")
    if written.is_empty():
        return
    due = standings_of(data, written["event_n"].unique().to_list())
    due = due.select("event_id", id_1="player_id", **{f"due_{name}": name for name in _WRITTEN_AS})
    rows = written.join(due, on=["event_id", "id_1"], how="left").with_columns(who=who(1))
    data.findings.each("placed_without_games", rows.filter(pl.col("due_tp").is_null()))
    for name, column in _WRITTEN_AS.items():
        given, computed = pl.col(column), pl.col(f"due_{name}")
        data.findings.each(
            "standings_differ", rows.filter(given != computed), quantity=name, written=given, due=computed
        )
