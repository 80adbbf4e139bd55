"""Checks that the players' army lists agree with their factions and with the event."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import both_sides, who
from its_analytics.rules.load import Rules


def _check_tiers(lists: pl.DataFrame, events: pl.DataFrame, rules: Rules, findings: Findings) -> None:
    """Reports an event if most of its army lists belong to another tier than the one at which it is rated."""
    usual_points = lists.group_by("event_n").agg(pl.col("list_points").mode())
    rated_by_tier = events.filter(pl.col("own_k").is_null(), ~pl.col("by_round")).join(usual_points, on="event_n")
    columns = ("at", "event_name", "season", "kind", "tier", "list_points")
    for at, name, season, kind, tier, commonest in rated_by_tier.select(columns).iter_rows():
        if all(rules.seasons[season].tier(kind, points) != tier for points in commonest):
            findings.add("lists_of_other_tier", at, event_name=name, tier=tier, list_points=max(commonest))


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
