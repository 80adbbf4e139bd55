"""Each event's facts: its season, kind, tier, extras and K."""

import hashlib
import re
from collections import Counter
from typing import Any

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Log
from its_analytics.ingest.frames import look_up
from its_analytics.ingest.recognise.furniture import heading_round
from its_analytics.ingest.recognise.plan import EVENT_FACTS
from its_analytics.ingest.resolve.events import Group
from its_analytics.names.vocabulary import is_word
from its_analytics.rules.load import Rules
from its_analytics.rules.season import Kind, Season
from its_analytics.text import best_spelling, did_you_mean, fold, term

SCHEMA: dict[str, Any] = {
    "event_n": pl.Int32,
    "at": pl.Int64,
    "event_id": pl.String,
    "event_name": pl.String,
    "sort_name": pl.String,
    "start_date": pl.Date,
    "season": pl.String,
    "kind": pl.String,
    "points": pl.Int32,
    "tier": pl.String,
    "country": pl.String,
    "own_k": pl.Float64,
    "k": pl.Float64,
    "by_round": pl.Boolean,  # the tier, and so K, may differ between its games
    "extras": pl.List(pl.String),
    "stated_rounds": pl.Int32,
    "scenarios": pl.String,
}


def _season(group: Group, written: str | None, name: str, rules: Rules, log: Log, told: set[str]) -> Season | None:
    at, date = group.parts[0]["at"], group.dates[0]
    if written:
        return rules.seasons[written]
    found = rules.holding(date)
    if len(found) == 1:
        passed = [s.name for s in rules.seasons.values() if s.start <= date <= s.end and s is not found[0]]
        if passed and found[0].id not in told:
            told.add(found[0].id)
            log.problems.append(
                Problem(
                    "note",
                    "own_season",
                    f'Your season "{found[0].id}" goes before {passed[0]} on the dates that they share.',
                )
            )
        return found[0]
    if any(part["at"] in log.failed for part in (*group.parts, *group.listed)) and found:
        return None
    if found:
        message = f'{date}, the date of "{name}", is in the seasons {" and ".join(season.id for season in found)}.'
        fix = "Write the event's season, or change the seasons' dates."
    else:
        message = f'No season holds {date}, the date of "{name}".'
        fix = "Correct the date, write the event's season, or add a season as data/raw/seasons/ID.toml."
    log.add(at, Problem("error", "no_season", message, fix, value=str(date)))
    return None


def _extras(text: str | None, known: dict[str, str]) -> tuple[str, ...] | None:
    items = [item.strip() for item in re.split("[|,;+]", text or "") if item.strip() and not is_word(item, "no")]
    return tuple(sorted({known.get(term(item), item) for item in items})) or None


def _facts(group: Group, name: str, extras: dict[str, str], log: Log) -> tuple[dict[str, Any], list[str]]:
    """The one value of each fact, and the names of those that have several."""
    facts: dict[str, Any] = dict.fromkeys(EVENT_FACTS)
    written: dict[str, dict[Any, int]] = {}
    for part in (*group.listed, *group.parts):
        for fact in EVENT_FACTS:
            if (
                part[fact] is not None
                and (value := _extras(part[fact], extras) if fact == "extras" else part[fact]) is not None
            ):
                written.setdefault(fact, {}).setdefault(value, part["at"])
    facts |= {fact: max(values) for fact, values in written.items()}
    varied = [fact for fact, values in written.items() if len(values) > 1]
    for fact in varied:
        if fact not in ("points", "tier") or not (facts["kind"] == "league" or facts["extras"]):
            (one, first), (other, at) = list(written[fact].items())[:2]
            message = f'"{name}" has {fact} {other!r} here, but {one!r} in {log.place(first)}.'
            log.add(
                at,
                Problem("error", "two_facts", message, "Write one value for the whole event.", value=str(other)),
            )
    return facts, varied


def missing_k(season: Season, kind: str, tier: str, name: str) -> Problem:
    message = f'"{name}" is a {kind} at {tier} tier, for which season {season.id} has no K.'
    return Problem(
        "error",
        "no_k",
        message,
        f"Give the event a `k`, or set rating.k.{kind} in the season's file.",
        value=kind,
    )


def settle_events(groups: list[Group], context: Context, log: Log) -> pl.DataFrame:
    """One row per group that has a season."""
    seasons = context.rules.seasons.values()
    extras = {term(word): name for s in seasons for name, extra in s.extras.items() for word in (name, *extra.aliases)}
    extras |= {term(alias): extras.get(term(name), name) for alias, name in context.aliases.get("extra", {}).items()}
    events, told, taken = [], set[str](), Counter[str]()
    for n, group in enumerate(groups):
        uses = Counter[str]()
        for part in (*group.listed, *group.parts):
            if part["name"] and (part["event"] or group.by_stem) and fold(part["name"]) == group.key[1]:
                uses[part["name"]] += part.get("rows", 1 << 30)  # events.csv has the last word
        name, at = best_spelling(uses) if uses else group.parts[0]["name"], group.parts[0]["at"]
        facts, varied = _facts(group, name, extras, log)
        if not (season := _season(group, facts["season"], name, context.rules, log, told)):
            continue
        if group.by_stem and not group.listed and heading_round(name) and len(name.split()) < 3:
            message = f'The file names no event, so "{name}" is an event of its own, not a round of one.'
            fix = "If it is a round, add the columns event and round."
            log.add(at, Problem("warning", "round_as_event", message, fix, value=name))
        for extra in sorted(set(facts["extras"] or ()) - set(extras.values())):
            fix = f"It is kept as written.{did_you_mean(extra, season.extras)}"
            log.add(
                at,
                Problem("warning", "unknown_extra", f'The extra "{extra}" is not known.', fix, value=extra),
            )
        kind: Kind = facts["kind"] or "tournament"
        tier = season.tier(kind, facts["points"], facts["tier"])
        escalates = any(season.extras[extra].tiers for extra in facts["extras"] or () if extra in season.extras)
        by_round = kind not in season.tiers.fixed and (escalates or "points" in varied or "tier" in varied)
        k = season.k(kind, tier) if facts["k"] is None else facts["k"]
        if k is None and not by_round:
            log.add(at, missing_k(season, kind, tier, name))
        event_id = (
            f"{group.dates[0]}-{hashlib.sha256(f'{group.key[0] or str()}/{group.key[1]}'.encode()).hexdigest()[:8]}"
        )
        taken[event_id] += 1
        events.append(
            (
                n,
                at,
                event_id + (f"-{taken[event_id]}" if taken[event_id] > 1 else ""),
                name,
                group.key[1],
                group.dates[0],
                season.id,
                kind,
                facts["points"],
                None if by_round else tier,
                facts["country"],
                facts["k"],
                k,
                by_round,
                list(facts["extras"] or ()),
                facts["rounds"],
                facts["scenarios"],
            )
        )

    used = [row["at"] for group in groups for row in group.listed]
    unused = context.events.filter(~pl.col("at").is_in(used) & log.sound())
    log.each(
        unused,
        "warning",
        "event_without_results",
        'No results match the event "{event}".',
        "If it has been played, check its name and date.",
        "event",
    )
    return pl.DataFrame(events, schema=SCHEMA, orient="row")


def add_k(rows: pl.DataFrame, events: pl.DataFrame, rules: Rules, log: Log) -> pl.DataFrame:
    """Gives each game its `tier` and `k`. Under Escalation they belong to the round."""
    varied = rows.select("event_n", "at", "round", "points", "tier").join(
        events.filter("by_round"), on="event_n", suffix="_event"
    )
    keys, found = ["event_n", "round", "points", "tier"], []
    for game in varied.unique(keys, maintain_order=True).iter_rows(named=True):
        season = rules.seasons[game["season"]]
        ladder = next(
            (season.extras[e].tiers for e in game["extras"] if e in season.extras and season.extras[e].tiers),
            (),
        )
        if ladder:  # a final table stands for all of its rounds
            played = [game["round"]] if game["round"] else range(1, (game["stated_rounds"] or len(ladder)) + 1)
            tiers = [ladder[min(number, len(ladder)) - 1] for number in played]
        else:
            tiers = [season.tier(game["kind"], game["points"] or game["points_event"], game["tier"])]
        ks = [season.k(game["kind"], tier) if game["own_k"] is None else game["own_k"] for tier in tiers]
        if None in ks:
            log.add(game["at"], missing_k(season, game["kind"], tiers[ks.index(None)], game["event_name"]))
        found.append(
            (
                *(game[key] for key in keys),
                tiers[0] if len(tiers) == 1 else None,
                sum(k or 0 for k in ks) / len(ks),
            )
        )
    schema = {key: rows.schema[key] for key in keys} | {"round_tier": pl.String(), "round_k": pl.Float64()}
    rows = look_up(rows, pl.DataFrame(found, schema=schema, orient="row"), *keys)
    rows = look_up(rows, events.select("event_n", "tier", "k"), "event_n")
    return rows.with_columns(tier=pl.coalesce("round_tier", "tier"), k=pl.coalesce("round_k", "k")).drop(
        "round_tier", "round_k"
    )
