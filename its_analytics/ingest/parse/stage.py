"""The stage `parse`: text to typed rows."""

from functools import partial

import polars as pl

from its_analytics.ingest import schema
from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply
from its_analytics.ingest.parse.armies import assign_by_outcome, read_army_codes
from its_analytics.ingest.parse.file_facts import fill_facts
from its_analytics.ingest.parse.hints import find_hints, known_dates, name_events, name_scenarios
from its_analytics.ingest.parse.sides import mark_byes, read_side
from its_analytics.ingest.parse.times import read_times, take_times
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.schema import declared
from its_analytics.ingest.sources import Sources
from its_analytics.names.cuts import find_cut


def type_rows(rows: pl.DataFrame, context: Context, findings: Findings) -> pl.DataFrame:
    rows = take_times(rows).with_columns(cut=apply(rows, "round", find_cut, pl.Int32))
    known = partial(known_dates, rows, context, findings)
    rows = read_times(type_columns(rows, context.rules, context.aliases, context.date_order, findings, known))
    for column in schema.SIDE_COLUMNS:
        rows = read_side(rows, column, findings)
    rows = assign_by_outcome(mark_byes(rows, context.aliases, findings), findings)
    return declared(read_army_codes(rows, findings), schema.TYPED)


def parse(rows: pl.DataFrame, context: Context, sources: Sources, findings: Findings) -> pl.DataFrame:
    find_hints(context, findings)
    rows = name_events(fill_facts(rows, context.settings, findings), context, findings)
    return type_rows(name_scenarios(rows, findings), context, findings)
