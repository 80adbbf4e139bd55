"""The stage `parse`: text to typed rows."""

from functools import partial
from typing import NamedTuple

import polars as pl

from its_analytics.ingest import schema
from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply
from its_analytics.ingest.parse.armies import assign_by_outcome, read_army_codes
from its_analytics.ingest.parse.dates import FileDates
from its_analytics.ingest.parse.facts import Fact, known_dates, read_facts
from its_analytics.ingest.parse.sides import (
    mark_byes,
    read_results,
    read_side,
    refuse_ones_and_noughts,
    refuse_turns_of_ones_and_noughts,
)
from its_analytics.ingest.parse.times import doubt_seasons_in_utc, read_times, take_times
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.schema import declared
from its_analytics.ingest.sources import Sources
from its_analytics.names.cuts import find_cut


class Parsed(NamedTuple):
    rows: pl.DataFrame  # schema.TYPED
    facts: list[Fact]


def type_rows(rows: pl.DataFrame, context: Context, findings: Findings, files: FileDates | None = None) -> pl.DataFrame:
    rows = take_times(rows).with_columns(cut=apply(rows, "round", find_cut, pl.Int32))
    rows = type_columns(rows, context.rules, context.aliases, context.date_order, findings, files)
    rows = read_times(rows, findings)
    for column in schema.SIDE_COLUMNS:
        rows = read_side(rows, column, findings)
    rows = assign_by_outcome(read_results(mark_byes(rows, context.aliases, findings), findings), findings)
    return declared(read_army_codes(rows, set(context.named_lists["key"].unique()), findings), schema.TYPED)


def parse(rows: pl.DataFrame, context: Context, sources: Sources, findings: Findings) -> Parsed:
    facts = read_facts(context, sources, findings)
    stating = {name for name, settings in context.settings.items() if "winner" in settings.stated.columns}
    refuse_ones_and_noughts(rows, sources.per_sheet(lambda source: source.file.name in stating, pl.Boolean), findings)
    refuse_turns_of_ones_and_noughts(rows, findings)
    doubt_seasons_in_utc(rows, context.rules, findings)
    files = FileDates(sources.file_name(), partial(known_dates, rows, facts, context, sources))
    return Parsed(type_rows(rows, context, findings, files), facts)
