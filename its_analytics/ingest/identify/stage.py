"""The stage `identify`: who played, and in which event."""

from dataclasses import replace
from typing import NamedTuple

import polars as pl

from its_analytics.ingest import schema
from its_analytics.ingest.context import Context, ruled_states
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import look_up
from its_analytics.ingest.identify.copies import join_copies
from its_analytics.ingest.identify.event_table import event_table
from its_analytics.ingest.identify.events import Group
from its_analytics.ingest.identify.factions_and_scenarios import add_implied_extras, resolve_names
from its_analytics.ingest.identify.facts import EventFacts, Settled
from its_analytics.ingest.identify.grouping import doubt_blank_events, group_events, name_final_tables, number_events
from its_analytics.ingest.identify.in_events import settle_in_events
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.identify.no_pins import drop_false_pins
from its_analytics.ingest.identify.players import (
    add_ids,
    directory_of,
    listed_players,
    match_joins,
    refuse_mixed_up_rows,
)
from its_analytics.ingest.identify.ruled_events import (
    annul_events,
    apply_date_rulings,
    drop_copied_events,
    rename_namesakes,
)
from its_analytics.ingest.parse.stage import Parsed
from its_analytics.ingest.rulings import Match
from its_analytics.ingest.schema import declared
from its_analytics.ingest.sources import Sources, sheet_address


class Identified(NamedTuple):
    rows: pl.DataFrame  # schema.IDENTIFIED
    events: pl.DataFrame  # schema.IDENTIFIED_EVENTS
    groups: list[Group]  # by `event_n`, also those without a season
    read: pl.DataFrame  # the event, date, round and players of every row, also of those that could not be identified
    context: Context  # without false PINs
    matcher: RulingMatcher
    listed: pl.DataFrame  # players.csv, by player


def _raise_deferred(groups: list[Group], settled: dict[int, Settled], matcher: RulingMatcher) -> None:
    """Records the deferred findings, unless a ruling answers them or another source gives the missing fact."""
    facts_of_sheet = {part.sheet: facts.values for n, facts in settled.items() for part in groups[n].parts}
    for finding, unless_given in matcher.findings.deferred:
        is_given = unless_given and facts_of_sheet.get(sheet_address(finding.at or 0), {}).get(unless_given) is not None
        is_answered = finding.doubt and matcher.answer(finding.doubt.yes)
        if not is_given and not is_answered:
            matcher.findings.record(finding)


def _with_event_and_players(rows: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """The rows whose event and players are known. A row without a date gets its event's."""
    rows = look_up(declared(rows, schema.IDENTIFIED), events.select("event_n", "season", "start_date"), "event_n")
    has_opponent = pl.col("id_2").is_not_null() | pl.col("is_bye") | pl.col("is_placing")
    rows = rows.drop_nulls(["season", "id_1"]).filter(has_opponent)
    return rows.with_columns(pl.col("date").fill_null(pl.col("start_date")))


def identify(parsed: Parsed, context: Context, sources: Sources, findings: Findings) -> Identified:
    facts = EventFacts(parsed.facts, context, sources, findings)
    rows = name_final_tables(facts.fill_rows(parsed.rows), sources, findings)
    rows, date_rulings = apply_date_rulings(rows, context.rulings, sources)

    rows, namesakes = rename_namesakes(rows, context.rulings, sources)
    rows, listed_rows = drop_false_pins(rows, context, findings)
    context = replace(context, players=listed_rows)
    directory = directory_of(rows, context)
    listed = listed_players(context, directory, findings)
    refuse_mixed_up_rows(rows, context, directory, findings)
    rows, groups = group_events(add_ids(rows, directory), facts, context, sources, findings)

    matcher = RulingMatcher(context.rulings, context.rules, directory, groups, findings)
    byes = (ruling for ruling in context.rulings if ruling.makes_bye)
    applied = (*ruled_states(context.rulings), *date_rulings, *namesakes, *byes)
    matcher.matched |= {ruling.at: Match() for ruling in applied}
    match_joins(matcher)
    rows = settle_in_events(rows, groups, matcher)
    join_copies(rows, groups)
    rows = drop_copied_events(annul_events(number_events(rows, groups), groups, matcher), groups, matcher)
    doubt_blank_events(rows, groups, findings)

    settled = facts.settle(groups)
    _raise_deferred(groups, settled, matcher)
    events = event_table(groups, settled, context, findings)
    read = rows.select("at", "event", "event_n", "date", "round", "^(player|id)_[12]$")
    rows = resolve_names(_with_event_and_players(rows, events), events, context, findings)
    events = declared(add_implied_extras(events, rows, context.rules), schema.IDENTIFIED_EVENTS)
    return Identified(declared(rows, schema.IDENTIFIED), events, groups, read, context, matcher, listed)
