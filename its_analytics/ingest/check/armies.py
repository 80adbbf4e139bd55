"""Checks that the players' army lists agree with their factions and with the event."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import both_sides, who
from its_analytics.rules.load import Rules


def _check_tiers(lists: pl.DataFrame, events: pl.DataFrame, rules: Rules, findings: Findings) -> None:
    """An event that states no points is rated at a default tier, which most of its lists may contradict."""
    usual_points = lists.group_by("event_n").agg(pl.col("list_points").mode().max())
    unsized = events.filter(pl.col("points").is_null(), pl.col("own_k").is_null(), ~pl.col("by_round"))
    unsized = unsized.join(usual_points, on="event_n")
    columns = ("at", "event_name", "season", "kind", "tier", "list_points")
    for at, name, season, kind, tier, list_points in unsized.select(columns).iter_rows():
        if rules.seasons[season].tier(kind, list_points) != tier:
            findings.add("lists_of_other_tier", at, event_name=name, tier=tier, list_points=list_points)


def check_lists(games: pl.DataFrame, events: pl.DataFrame, rules: Rules, findings: Findings) -> None:
    games = games.filter(pl.col("list_points_1").is_not_null() | pl.col("list_points_2").is_not_null())
    if games.is_empty():
        return
    games = games.with_columns(who_1=who(1), who_2=who(2))
    lists = both_sides(games, "who", "faction", "army", "list_points", shared=("at", "event_n", "points", "tier"))
    # A player brings one list to every round, and should be warned of it once.
    lists = lists.drop_nulls("list_points").sort("at").unique(pl.exclude("at"), keep="first", maintain_order=True)
    findings.each("army_differs", lists.filter(pl.col("faction") != pl.col("army")))
    findings.each("list_points_differ", lists.filter(pl.col("list_points") != pl.col("points")))
    _check_tiers(lists, events, rules, findings)
