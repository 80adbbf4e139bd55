"""Standings without a warehouse: for pairing a round, and for checking an organiser's own table."""

from dataclasses import replace

import polars as pl

from its_analytics.database import connect
from its_analytics.ingest.frames import who
from its_analytics.ingest.ingested import Ingested
from its_analytics.text import nearest
from its_analytics.warehouse.catalogue import sql
from its_analytics.warehouse.connection import register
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
    _doubt_other_winners(rows, due, data)


def _doubt_other_winners(rows: pl.DataFrame, due: pl.DataFrame, data: Ingested) -> None:
    """Raises a doubt if a finished event's own table has another winner, or a player who has no games."""
    rows = rows.join(data.events.filter("is_final"), on="event_n", how="semi")
    names = data.players.select(id_1="id", other="name")
    winners = due.filter(due_place=1).join(names, on="id_1").group_by("event_id").agg(pl.min("other"))
    is_top = pl.coalesce(pl.col("place") == 1, pl.col("tp_1") == pl.max("tp_1").over("event_n"))
    written_winners = rows.filter(is_top)
    contradicted = written_winners.filter(~pl.col("due_place").eq_missing(1).any().over("event_n"))
    contradicted = contradicted.unique("event_n", keep="first").join(winners, on="event_id")
    data.findings.each("standings_contradict", contradicted, why="winner")

    absent = rows.filter(pl.col("due_tp").is_null(), pl.col("tp_1") > 0).join(contradicted, on="event_n", how="anti")
    entrants = due.join(names, on="id_1")
    is_misspelt = [
        bool(nearest(name, entrants.filter(event_id=event)["other"]))
        for name, event in absent.select("who", "event_id").rows()
    ]
    data.findings.each(
        "standings_contradict",
        absent.filter(~pl.Series(is_misspelt, dtype=pl.Boolean)),
        why="absent",
        written=pl.col("tp_1"),
    )
