"""Gives each game its tier, K and army size. Under Escalation, and in a growing league, they belong to the round."""

from statistics import fmean
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import look_up
from its_analytics.rules.load import Rules
from its_analytics.rules.season import Kind, Season, Tier

_KEYS = ("event_n", "round", "points", "tier")


class _Round(NamedTuple):
    """The games of one round and army size, or a final table, in an event whose tier may change between rounds."""

    at: int
    round: int | None
    points: int | None
    tier: Tier | None
    # The rest is about the event.
    event_name: str
    season: str
    kind: Kind
    points_of_event: int | None
    extras: list[str]
    own_k: float | None
    stated_rounds: int | None


def _tiers(games: _Round, season: Season) -> list[Tier]:
    """Gives the tier of the round. For a final table under Escalation, it gives the tier of each round."""
    by_round = next((extra.tiers for extra in season.extras_of(games.extras) if extra.tiers), ())
    if not by_round:
        return [season.tier(games.kind, games.points or games.points_of_event, games.tier)]
    last_round = games.stated_rounds or len(by_round)
    numbers = [games.round] if games.round else range(1, last_round + 1)
    return [by_round[min(number, len(by_round)) - 1] for number in numbers]


def _mean_k(games: _Round, tiers: list[Tier], season: Season, findings: Findings) -> float:
    if games.own_k is not None:
        return games.own_k
    ks = []
    for tier in tiers:
        k = season.k(games.kind, tier)
        if k is None:
            findings.add("no_k", games.at, name=games.event_name, kind=games.kind, tier=tier, season=season.id)
            return 0  # The error leaves the event out.
        ks.append(k)
    return fmean(ks)


def add_k(rows: pl.DataFrame, events: pl.DataFrame, rules: Rules, findings: Findings) -> pl.DataFrame:
    """Gives each game or placing its `tier` and `k`."""
    rounds = rows.select("at", *_KEYS).join(events.filter("by_round"), on="event_n", suffix="_of_event")
    rounds = rounds.unique(_KEYS, maintain_order=True)
    round_tiers, round_ks = [], []
    for games in map(_Round._make, rounds.select(_Round._fields).iter_rows()):
        season = rules.seasons[games.season]
        tiers = _tiers(games, season)
        round_tiers.append(tiers[0] if len(tiers) == 1 else None)
        round_ks.append(_mean_k(games, tiers, season, findings))
    rounds = rounds.select(_KEYS).with_columns(
        round_tier=pl.Series(round_tiers, dtype=pl.String), round_k=pl.Series(round_ks, dtype=pl.Float64)
    )
    rows = look_up(rows, rounds, *_KEYS)
    rows = look_up(rows, events.select("event_n", "tier", "k"), "event_n")
    rows = rows.with_columns(tier=pl.coalesce("round_tier", "tier"), k=pl.coalesce("round_k", "k"))
    return rows.drop("round_tier", "round_k")


def add_army_points(games: pl.DataFrame, events: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Sets each game's army `points`, as far as they are known, and marks the VP that are above them."""
    points_by_round = [
        next((extra.points for extra in rules.seasons[season].extras_of(extras) if extra.points), None)
        for season, extras in events.select("season", "extras").iter_rows()
    ]
    sizes = events.select(
        "event_n",
        event_points="points",
        constant_points=pl.when(~pl.col("by_round")).then("points"),
        points_by_round=pl.Series(points_by_round, dtype=pl.List(pl.Int32)),
    )
    games = look_up(games, sizes, "event_n")
    of_round = pl.col("points_by_round").list.get(pl.col("round") - 1, null_on_oob=True)
    # Where armies grow, a row that only repeats the event's figure says nothing about its own round.
    is_about_the_game = pl.col("constant_points").is_not_null() | (pl.col("points") < pl.col("event_points"))
    points = pl.coalesce(
        pl.when("round_written").then(of_round), pl.when(is_about_the_game).then("points"), "constant_points"
    )
    games = games.with_columns(points=points).drop("event_points", "constant_points", "points_by_round")
    return games.with_columns(
        vp_above_points_1=pl.col("vp_1") > pl.col("points"), vp_above_points_2=pl.col("vp_2") > pl.col("points")
    )
