"""Giving each row its factions' and its scenario's English names."""

from collections import Counter
from dataclasses import dataclass, field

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


@dataclass
class _UnknownName:
    at: int  # of its first use
    season: Season
    spellings: Counter[str] = field(default_factory=Counter)


def _in_english(
    rows: pl.DataFrame, columns: list[str], names: Factions | Scenarios, code: str, rules: Rules, findings: Findings
) -> pl.DataFrame:
    """An unknown name is kept in its commonest spelling, and gets one finding of that `code`."""
    keys = ["season", "edition"]
    cells = pl.concat(rows.lazy().select(*keys, "at", text=column).drop_nulls("text") for column in columns)
    written = cells.group_by(*keys, "text").agg(pl.min("at"), uses=pl.len()).sort("at", "text").collect()
    english, unknown = [], dict[str, _UnknownName]()
    for season_id, edition, text, at, uses in written.iter_rows():
        season = rules.seasons[season_id]
        english.append(names.find(text, season, edition))
        if not english[-1]:
            spelling = " ".join(names.unaliased(text).split())
            unknown.setdefault(term(spelling), _UnknownName(at, season)).spellings[spelling] += uses

    kept = {key: best_spelling(each.spellings) for key, each in unknown.items()}
    for n, (key, each) in enumerate(unknown.items()):
        near = nearest(kept[key], names.known(each.season)) if n < _SUGGESTIONS else None
        near = near and names.find(near, each.season, each.season.edition(each.season.end))
        findings.add(code, each.at, text=kept[key], near=near)

    chosen = [name or kept[term(names.unaliased(text))] for name, text in zip(english, written["text"], strict=True)]
    if chosen == written["text"].to_list():
        return rows
    table = written.select(*keys, "text", name=pl.Series(chosen, dtype=pl.String))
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
    """If an event plays a scenario that belongs to an extra, we add that extra to the event."""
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
    extras = pl.col("extras").list.set_union(pl.col("implied").fill_null([])).list.sort()
    return events.with_columns(extras).drop("implied")
