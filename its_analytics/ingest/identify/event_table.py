"""The table of events: what each event's facts mean under the rules, such as its season, its tier and its K."""

import datetime as dt
from collections import Counter
from typing import Any

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.identify.events import LONGEST_GAP, Group
from its_analytics.ingest.identify.facts import BEAR_ON_RATINGS, Settled
from its_analytics.ingest.recognise.header_row import heading_round
from its_analytics.ingest.schema import IDENTIFIED_EVENTS
from its_analytics.names.events import event_key
from its_analytics.names.extras import known_extras
from its_analytics.rules.load import Rules
from its_analytics.rules.season import Kind, Season
from its_analytics.text import nearest


def _season_by_date(group: Group, rules: Rules, findings: Findings) -> Season | None:
    date = group.dates[0]
    found = rules.holding(date)
    if len(found) == 1:
        return found[0]
    if not found:
        findings.add("no_season", group.at, why="none", date=date, name=group.name)
    elif not any(each.at in findings.failed for each in group.statements):  # that may be a mistyped season
        seasons = [season.id for season in found]
        findings.add("no_season", group.at, why="several", date=date, name=group.name, seasons=seasons)
    return None


def _note_own_seasons(by_date: list[tuple[Group, Season]], rules: Rules, findings: Findings) -> None:
    """Adds one note for each of the user's seasons that took an event from a built-in season."""
    passed_over: dict[str, str] = {}
    for group, season in by_date:
        for other in rules.seasons.values():
            if other is not season and other.start <= group.dates[0] <= other.end:
                passed_over.setdefault(season.id, other.name)
    for own, shipped in passed_over.items():
        findings.add("own_season", season=own, shipped=shipped)


def _under_rules(group: Group, settled: Settled, season: Season, findings: Findings) -> dict[str, Any]:
    facts = settled.values
    kind: Kind = facts["kind"] or "tournament"
    extras = list(facts["extras"] or ())
    tier = season.tier(kind, facts["points"], facts["tier"])
    escalates = any(extra.tiers for extra in season.extras_of(extras))
    by_round = kind not in season.tiers.fixed and (escalates or settled.army_grows)
    k = season.k(kind, tier) if facts["k"] is None else facts["k"]
    if k is None and not by_round:
        findings.add("no_k", group.at, name=group.name, kind=kind, tier=tier, season=season.id)
    return {
        "at": group.at,
        "event_name": group.name,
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
        "extras": extras,
        "stated_rounds": facts["rounds"],
        "scenarios": facts["scenarios"],
    }


def _is_named_like_a_round(group: Group) -> bool:
    is_short = len(group.name.split()) < 3
    return group.named_by_file and not group.listings and is_short and bool(heading_round(group.name))


def _may_be_listed_as(group: Group, name: str, date: dt.date | None) -> bool:
    """Whether a row of events.csv differs from an event only by a slip in its name or in its date."""
    first = group.dates[0]
    if event_key(name) == group.key.name:
        return date is not None and {date.day, date.month} == {first.day, first.month}
    if date == first and group.named_by_file:
        return True
    return (date is None or abs(date - first) <= LONGEST_GAP) and bool(nearest(name, [group.name]))


def _report_unused_listings(groups: list[Group], context: Context, findings: Findings) -> None:
    used = [listing.at for group in groups for listing in group.listings]
    unlisted = [group for group in groups if not group.listings and not group.is_dropped]
    for row in context.events.filter(~pl.col("at").is_in(used) & findings.has_no_error()).iter_rows(named=True):
        candidates = unlisted if any(row[name] for name in BEAR_ON_RATINGS) else []
        if meant := next((each for each in candidates if _may_be_listed_as(each, row["event"], row["date"])), None):
            fields = {"event": row["event"], "name": meant.name, "date": meant.dates[0]}
            findings.add("listing_may_be_meant", row["at"], holds=[meant.at], **fields)
        else:
            findings.add("event_without_results", row["at"], event=row["event"])


def event_table(groups: list[Group], settled: dict[int, Settled], context: Context, findings: Findings) -> pl.DataFrame:
    """One row for each of the settled events that has a season."""
    rules, extras = context.rules, set(known_extras(context.rules, context.aliases).values())
    events, by_date, uses_of_id = [], [], Counter[str]()
    for n, facts in settled.items():
        group = groups[n]
        season = rules.seasons.get(facts.values["season"])
        if not season and (season := _season_by_date(group, rules, findings)):
            by_date.append((group, season))
        if not season:
            continue
        if _is_named_like_a_round(group):
            findings.add("round_as_event", group.at, name=group.name)
        for extra in sorted(set(facts.values["extras"] or ()) - extras):
            code = "unknown_extra" if facts.values["k"] is None else "unknown_extra_beside_k"
            spellings = [name for own, each in season.extras.items() for name in (own, *each.aliases)]
            findings.add(code, group.at, name=group.name, extra=extra, near=nearest(extra, spellings))
        uses_of_id[event_id := group.id] += 1
        if uses_of_id[event_id] > 1:
            event_id += f"-{uses_of_id[event_id]}"
        events.append({"event_n": n, "event_id": event_id} | _under_rules(group, facts, season, findings))
    _note_own_seasons(by_date, rules, findings)

    _report_unused_listings(groups, context, findings)
    return pl.DataFrame(events, schema=IDENTIFIED_EVENTS)
