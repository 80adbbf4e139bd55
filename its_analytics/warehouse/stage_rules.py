"""The seasons' rules and the reference tables as frames, so that no rule is written in SQL."""

from collections.abc import Iterable
from typing import Any, get_args

import polars as pl
from msgspec import to_builtins

from its_analytics.rules.load import Rules
from its_analytics.rules.reference import listed_scenarios, reference
from its_analytics.rules.season import Kind

_TEXT, _WHOLE, _REAL, _TEXTS = pl.String, pl.Int32, pl.Float64, pl.List(pl.String)


def frame(rows: Iterable[Any], /, **schema: Any) -> pl.DataFrame:
    """Rows, as tuples or as dictionaries, with the type of each column."""
    return pl.DataFrame(list(rows), schema=schema, orient="row")


def _texts(rows: list[dict[str, str]], like: dict[str, str]) -> pl.DataFrame:
    return frame(([row[name] or None for name in like] for row in rows), **dict.fromkeys(like, _TEXT))


def stage_factions(rules: Rules, played: Iterable[str]) -> pl.DataFrame:
    armies = {army["army_id"]: army for army in reference("factions")}
    rows: dict[str, tuple[Any, ...]] = {name: (name, name, None, "unknown", None) for name in played}
    rows |= {name: (name, name, None, "own", None) for season in rules.seasons.values() for name in season.factions}
    rows |= {
        a["name"]: (a["name"], armies[a["parent_id"]]["name"], int(a["army_id"]), a["kind"], a["editions"])
        for a in armies.values()
    }
    return frame(rows.values(), faction=_TEXT, parent_faction=_TEXT, army_id=_WHOLE, kind=_TEXT, editions=_TEXT)


def stage_rules(rules: Rules) -> dict[str, pl.DataFrame]:
    seasons = rules.seasons.values()
    facts = [
        {
            "season": s.id,
            "name": s.name,
            "start_date": s.start,
            "end_date": s.end,
            "source": s.source or "Not stated.",
            "max_op": s.max_op,
            "standings_order": list(s.standings.order),
            "start_rating": s.rating.start,
            "rating_scale": s.rating.scale,
            "rating_update": s.rating.update,
            "provisional_games": s.rating.provisional_games,
            "lopsided_margin": s.statistics.lopsided_margin,
            "top_share": s.statistics.top_share,
            "undefeated_games": s.statistics.undefeated_games,
            "overall_winner": s.honours.overall_winner,
            "min_games": s.honours.min_games,
            "merit_for_entry": s.honours.merit_for_entry,
            "merit_for_placing": s.honours.merit_for_placing,
            "other_region": s.other_region,
            "max_byes": s.audit.max_byes,
            "own_scenarios": s.audit.own_scenarios,
            "unrated": list(s.audit.unrated),
        }
        for s in seasons
    ]
    kinds = [
        {
            "season": s.id,
            "kind": kind,
            "min_players": s.audit.min_players.get(kind, 0),
            "min_rounds": s.audit.min_rounds.get(kind, 0),
            "one_operation_type": kind in s.audit.one_operation_type,
        }
        for s in seasons
        for kind in get_args(Kind)
    ]
    guidelines = [
        (s.id, kind, step.players, step.rounds)
        for s in seasons
        for kind, steps in s.audit.guideline.items()
        for step in steps
    ]
    extras = [to_builtins(extra) | {"season": s.id, "extra": name} for s in seasons for name, extra in s.extras.items()]
    regions = [
        (s.id, country, region) for s in seasons for region, countries in s.regions.items() for country in countries
    ]
    editions = [(s.id, n, each.name, each.start) for s in seasons for n, each in enumerate(s.editions)]
    scenarios = [row | {"season": s.id} for s in seasons for row in listed_scenarios(s)]
    objectives = [
        row | {"season": s.id} for s in seasons for row in reference("objectives") if row["season"] == s.scenario_list
    ]
    return {
        "seasons": pl.DataFrame(facts, schema_overrides={"unrated": _TEXTS}),
        "kinds": pl.DataFrame(kinds),
        "guidelines": frame(guidelines, season=_TEXT, kind=_TEXT, players=_WHOLE, rounds=_WHOLE),
        "extras": frame(
            extras,
            season=_TEXT,
            extra=_TEXT,
            rounds=_WHOLE,
            min_players=_WHOLE,
            excludes=_TEXTS,
            pack=_TEXT,
            scenarios=_TEXTS,
            every_round=_TEXT,
        ),
        "editions": frame(editions, season=_TEXT, n=_WHOLE, edition=_TEXT, start_date=pl.Date),
        "regions": frame(regions, season=_TEXT, country=_TEXT, region=_TEXT),
        "ranks": frame(
            [(s.id, rank.name, rank.merit) for s in seasons for rank in s.honours.ranks],
            season=_TEXT,
            medal=_TEXT,
            merit=_REAL,
        ),
        "scenarios": _texts(scenarios, reference("scenarios")[0]),
        "objectives": _texts(objectives, reference("objectives")[0]),
    }
