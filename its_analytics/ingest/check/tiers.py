"""Each game's tier, K and army size. Under Escalation, and in a league that grows, they belong to the round."""

from typing import Any

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import look_up
from its_analytics.rules.load import Rules
from its_analytics.rules.season import Season, Tier

_KEYS = ("event_n", "round", "points", "tier")


def _tiers(game: dict[str, Any], season: Season) -> list[Tier]:
    """The game's tier; or, for a final table, that of each of its rounds."""
    ladder = next((extra.tiers for extra in season.extras_of(game["extras"]) if extra.tiers), ())
    if not ladder:
        return [season.tier(game["kind"], game["points"] or game["points_event"], game["tier"])]
    rounds = [game["round"]] if game["round"] else range(1, (game["stated_rounds"] or len(ladder)) + 1)
    return [ladder[min(number, len(ladder)) - 1] for number in rounds]


def add_k(rows: pl.DataFrame, events: pl.DataFrame, rules: Rules, findings: Findings) -> pl.DataFrame:
    """Gives each game or placing its `tier` and `k`."""
    varied = rows.select("at", *_KEYS).join(events.filter("by_round"), on="event_n", suffix="_event")
    found = []
    for game in varied.unique(_KEYS, maintain_order=True).iter_rows(named=True):
        season, kind = rules.seasons[game["season"]], game["kind"]
        tiers = _tiers(game, season)
        ks = [season.k(kind, tier) if game["own_k"] is None else game["own_k"] for tier in tiers]
        if None in ks:
            tier = tiers[ks.index(None)]
            findings.add("no_k", game["at"], name=game["event_name"], kind=kind, tier=tier, season=season.id)
        mean_k = sum(k or 0 for k in ks) / len(ks)
        found.append(game | {"round_tier": tiers[0] if len(tiers) == 1 else None, "round_k": mean_k})
    schema = {key: rows.schema[key] for key in _KEYS} | {"round_tier": pl.String(), "round_k": pl.Float64()}
    rows = look_up(rows, pl.DataFrame(found, schema=schema), *_KEYS)
    rows = look_up(rows, events.select("event_n", "tier", "k"), "event_n")
    rows = rows.with_columns(tier=pl.coalesce("round_tier", "tier"), k=pl.coalesce("round_k", "k"))
    return rows.drop("round_tier", "round_k")


def add_army_points(games: pl.DataFrame, events: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Sets each game's army `points`, as far as they are known, and marks VP above them."""
    ladders = [
        next((extra.points for extra in rules.seasons[season].extras_of(extras) if extra.points), None)
        for season, extras in events.select("season", "extras").iter_rows()
    ]
    sizes = events.select(
        "event_n",
        usual=pl.when(~pl.col("by_round")).then("points"),  # one figure for growing armies says nothing of a round
        most="points",
        ladder=pl.Series(ladders, dtype=pl.List(pl.Int32)),
    )
    games = look_up(games, sizes, "event_n")
    own = pl.when(pl.col("usual").is_not_null() | (pl.col("points") < pl.col("most"))).then("points")
    fixed = pl.when("round_written").then(pl.col("ladder").list.get(pl.col("round") - 1, null_on_oob=True))
    games = games.with_columns(points=pl.coalesce(fixed, own, "usual")).drop("usual", "most", "ladder")
    return games.with_columns(**{f"vp_above_points_{side}": pl.col(f"vp_{side}") > pl.col("points") for side in (1, 2)})
