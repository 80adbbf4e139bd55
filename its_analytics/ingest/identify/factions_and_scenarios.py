"""Giving each row its factions' and its scenario's English names."""

from collections import Counter, defaultdict

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import look_up
from its_analytics.names.factions import Factions
from its_analytics.names.scenarios import Scenarios
from its_analytics.rules.load import Rules
from its_analytics.rules.season import Season
from its_analytics.text import best_spelling, nearest, term

_SUGGESTIONS = 200  # past this many unknown names, suggestions help nobody and cost time


def _in_english(
    rows: pl.DataFrame, columns: list[str], names: Factions | Scenarios, code: str, rules: Rules, findings: Findings
) -> pl.DataFrame:
    """An unknown name is kept, in its commonest spelling, with one finding of that `code`."""
    keys = ["season", "edition"]
    written = pl.concat(rows.select(*keys, "at", text=column) for column in columns).drop_nulls("text")
    written = written.group_by(*keys, "text").agg(pl.min("at"), uses=pl.len()).sort("at", "text")
    found, unknown, first = [], defaultdict[str, Counter[str]](Counter), dict[str, tuple[int, Season]]()
    for season_id, edition, text, at, uses in written.iter_rows():
        found.append(names.find(text, rules.seasons[season_id], edition))
        if not found[-1]:
            kept = " ".join(names.unaliased(text).split())
            unknown[term(kept)][kept] += uses
            first.setdefault(term(kept), (at, rules.seasons[season_id]))
    for n, (key, (at, season)) in enumerate(first.items()):
        text = best_spelling(unknown[key])
        near = nearest(text, names.known(season)) if n < _SUGGESTIONS else None
        findings.add(code, at, text=text, near=near and names.find(near, season, season.edition(season.end)))
    chosen = [
        name or best_spelling(unknown[term(names.unaliased(text))])
        for name, text in zip(found, written["text"], strict=True)
    ]
    table = written.select(*keys, "text", name=pl.Series(chosen, dtype=pl.String))
    if table.select((pl.col("text") == pl.col("name")).all()).item():
        return rows
    for column in columns:
        rows = look_up(rows, table.rename({"text": column}), *keys, column)
        rows = rows.with_columns(pl.col("name").alias(column)).drop("name")
    return rows


def resolve_names(rows: pl.DataFrame, events: pl.DataFrame, context: Context, findings: Findings) -> pl.DataFrame:
    """A row without a scenario takes the one that its event planned for the round, else the one of its extra."""
    facts = []
    for event in events.select("event_n", "season", "start_date", "scenarios", "extras").iter_rows(named=True):
        season = context.rules.seasons[event["season"]]
        fixed = next((extra.every_round for extra in season.extras_of(event["extras"]) if extra.every_round), None)
        facts.append(event | {"edition": season.edition(event["start_date"]), "every_round": fixed})
    schema = {"event_n": pl.Int32, "edition": pl.String, "scenarios": pl.String, "every_round": pl.String}
    rows = look_up(rows, pl.DataFrame(facts, schema=schema), "event_n")
    if rows["scenarios"].is_not_null().any() or rows["every_round"].is_not_null().any():
        of_round = pl.col("scenarios").str.split("|").list.get(pl.col("round") - 1, null_on_oob=True)
        planned = pl.when(pl.col("round").is_not_null()).then(of_round).str.strip_chars().replace(["", "-"], None)
        rows = rows.with_columns(scenario=pl.coalesce("scenario", planned, "every_round"))
    factions, scenarios = Factions(context.aliases), Scenarios(context.aliases)
    rows = _in_english(
        rows, ["faction_1", "faction_2", "army_1", "army_2"], factions, "unknown_faction", context.rules, findings
    )
    return _in_english(rows, ["scenario"], scenarios, "unknown_scenario", context.rules, findings)


def add_implied_extras(events: pl.DataFrame, rows: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """An event that plays a scenario which only an extra has, has that extra."""
    implying = [
        {"season": season.id, "scenario": scenario, "implied": name}
        for season in rules.seasons.values()
        for name, extra in season.extras.items()
        for scenario in (*extra.scenarios, extra.every_round)
        if scenario
    ]
    table = pl.DataFrame(implying, schema=dict.fromkeys(("season", "scenario", "implied"), pl.String))
    implied = rows.select("event_n", "season", "scenario").join(table, on=["season", "scenario"])
    if implied.is_empty():
        return events
    events = look_up(events, implied.group_by("event_n").agg(pl.col("implied").unique()), "event_n")
    return events.with_columns(pl.col("extras").list.set_union(pl.col("implied").fill_null([])).list.sort()).drop(
        "implied"
    )
