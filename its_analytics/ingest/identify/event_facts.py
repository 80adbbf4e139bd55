"""Each event's facts: its name, season, kind, tier, extras and K."""

import re
from collections import Counter
from typing import Any

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.identify.events import Group
from its_analytics.ingest.recognise.header_row import heading_round
from its_analytics.ingest.schema import EVENT_FACTS, RESOLVED_EVENTS
from its_analytics.names.extras import known_extras
from its_analytics.names.vocabulary import is_word
from its_analytics.rules.load import Rules
from its_analytics.rules.season import Kind, Season
from its_analytics.text import nearest, term


def _season_by_date(group: Group, name: str, rules: Rules, told: set[str], findings: Findings) -> Season | None:
    """`told` holds the user's seasons of which we have said that they go before a shipped one."""
    at, date = group.parts[0]["at"], group.dates[0]
    found = rules.holding(date)
    if len(found) == 1:
        passed = [s.name for s in rules.seasons.values() if s.start <= date <= s.end and s is not found[0]]
        if passed and found[0].id not in told:
            told.add(found[0].id)
            findings.add("own_season", season=found[0].id, shipped=passed[0])
        return found[0]
    if not found:
        findings.add("no_season", at, date=date, name=name)
    elif not any(part["at"] in findings.failed for part in (*group.parts, *group.listed)):
        findings.add("two_seasons", at, date=date, name=name, seasons=[season.id for season in found])
    return None


def _extras(text: str, known: dict[str, str]) -> tuple[str, ...] | None:
    items = [item.strip() for item in re.split("[|,;+]", text) if item.strip() and not is_word(item, "no")]
    return tuple(sorted({known.get(term(item), item) for item in items})) or None


def _facts(group: Group, name: str, extras: dict[str, str], findings: Findings) -> tuple[dict[str, Any], list[str]]:
    """The one value of each fact, and the names of those that have several. Only an army's size may grow."""
    written: dict[str, dict[Any, int]] = {}
    for part in (*group.listed, *group.parts):
        for fact in EVENT_FACTS:
            value = _extras(part[fact], extras) if fact == "extras" and part[fact] is not None else part[fact]
            if value is not None:
                written.setdefault(fact, {}).setdefault(value, part["at"])
    facts: dict[str, Any] = dict.fromkeys(EVENT_FACTS) | {fact: max(values) for fact, values in written.items()}
    varied = [fact for fact, values in written.items() if len(values) > 1]
    for fact in varied:
        if fact not in ("points", "tier") or not (facts["kind"] == "league" or facts["extras"]):
            (theirs, there), (own, at) = list(written[fact].items())[:2]
            findings.add("two_facts", at, name=name, fact=fact, own=own, theirs=theirs, there=there)
    return facts, varied


def _event_id(group: Group, taken: Counter[str]) -> str:
    event_id = group.id
    taken[event_id] += 1
    return f"{event_id}-{taken[event_id]}" if taken[event_id] > 1 else event_id


def settle_events(groups: list[Group], context: Context, findings: Findings) -> pl.DataFrame:
    """One row per group that has a season. Its `event_n` is the group's index."""
    rules, extras = context.rules, known_extras(context.rules, context.aliases)
    events, told, taken = [], set[str](), Counter[str]()
    for n, group in enumerate(groups):
        name, at = group.name, group.parts[0]["at"]
        facts, varied = _facts(group, name, extras, findings)
        season = rules.seasons.get(facts["season"]) or _season_by_date(group, name, rules, told, findings)
        if not season:
            continue
        if group.by_stem and not group.listed and heading_round(name) and len(name.split()) < 3:
            findings.add("round_as_event", at, name=name)
        played_with = list(facts["extras"] or ())
        for extra in sorted(set(played_with).difference(extras.values())):
            findings.add("unknown_extra", at, extra=extra, near=nearest(extra, season.extras))
        kind: Kind = facts["kind"] or "tournament"
        tier = season.tier(kind, facts["points"], facts["tier"])
        escalates = any(extra.tiers for extra in season.extras_of(played_with))
        by_round = kind not in season.tiers.fixed and (escalates or "points" in varied or "tier" in varied)
        k = season.k(kind, tier) if facts["k"] is None else facts["k"]
        if k is None and not by_round:
            findings.add("no_k", at, name=name, kind=kind, tier=tier, season=season.id)
        events.append(
            {
                "event_n": n,
                "at": at,
                "event_id": _event_id(group, taken),
                "event_name": name,
                "sort_name": group.key.name,
                "start_date": group.dates[0],
                "season": season.id,
                "kind": kind,
                "points": facts["points"],
                "tier": None if by_round else tier,
                "country": facts["country"],
                "own_k": facts["k"],
                "k": k,
                "by_round": by_round,
                "extras": played_with,
                "stated_rounds": facts["rounds"],
                "scenarios": facts["scenarios"],
            }
        )
    used = [row["at"] for group in groups for row in group.listed]
    findings.each("event_without_results", context.events.filter(~pl.col("at").is_in(used) & findings.has_no_error()))
    return pl.DataFrame(events, schema=RESOLVED_EVENTS)
