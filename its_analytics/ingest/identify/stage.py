"""The stage `identify`: who played, and in which event."""

from dataclasses import replace
from typing import NamedTuple

import polars as pl

from its_analytics.ingest import schema
from its_analytics.ingest.context import Context, ruled_states
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import look_up
from its_analytics.ingest.identify.copies import join_copies
from its_analytics.ingest.identify.event_facts import settle_events
from its_analytics.ingest.identify.events import Group, group_events, name_final_tables, number_events
from its_analytics.ingest.identify.factions_and_scenarios import add_implied_extras, resolve_names
from its_analytics.ingest.identify.hints import apply_hints, withdraw_supplied
from its_analytics.ingest.identify.in_events import settle_in_events
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.identify.no_pins import drop_false_pins
from its_analytics.ingest.identify.players import add_ids, directory_of, listed_players
from its_analytics.ingest.identify.ruled_events import annul_events, join_dates
from its_analytics.ingest.rulings import Match
from its_analytics.ingest.schema import declared
from its_analytics.ingest.sources import Sources


class Identified(NamedTuple):
    rows: pl.DataFrame
    events: pl.DataFrame
    groups: list[Group]  # by `event_n`, also those without a season
    read: pl.DataFrame  # `at`, `event` and `event_n` of every row, also of those that could not be resolved
    context: Context  # without false PINs and annulled events
    matcher: RulingMatcher
    listed: pl.DataFrame  # players.csv, by player


def identify(rows: pl.DataFrame, context: Context, sources: Sources, findings: Findings) -> Identified:
    matcher = RulingMatcher(context.rulings, context.rules, findings)
    matcher.matched |= {ruling.at: Match() for ruling in ruled_states(context.rulings)}
    rows = join_dates(name_final_tables(rows, findings), matcher)
    rows, players = drop_false_pins(rows, context.players, context.aliases.get("player", {}), matcher)
    context = replace(context, players=players)
    directory = directory_of(rows, context, matcher)
    listed = listed_players(context, directory, findings)
    rows, groups = group_events(add_ids(rows, directory), context, findings)
    matcher.set_events(groups)
    rows = settle_in_events(rows, groups, matcher)
    matcher.set_events(groups := join_copies(rows, groups))
    rows, groups, listed_events = annul_events(rows, groups, context, matcher)
    context = replace(context, events=listed_events)
    matcher.set_events(groups)
    apply_hints(groups, findings)
    withdraw_supplied(groups, findings)
    events = settle_events(groups, context, findings)
    rows = number_events(rows, groups)
    read = rows.select("at", "event", "event_n")

    rows = look_up(declared(rows, schema.RESOLVED), events.select("event_n", "season", "start_date"), "event_n")
    has_opponent = pl.col("id_2").is_not_null() | pl.col("is_bye") | pl.col("is_placing")
    rows = rows.drop_nulls(["season", "id_1"]).filter(has_opponent)
    rows = resolve_names(rows.with_columns(pl.col("date").fill_null(pl.col("start_date"))), events, context, findings)
    events = declared(add_implied_extras(events, rows, context.rules), schema.RESOLVED_EVENTS)
    return Identified(declared(rows, schema.RESOLVED), events, groups, read, context, matcher, listed)
