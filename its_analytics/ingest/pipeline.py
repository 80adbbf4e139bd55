"""The stages from raw files to validated frames, in order. schema.py declares what each hands on."""

from dataclasses import replace

import polars as pl

from its_analytics.ingest.check.stage import check
from its_analytics.ingest.context import Context, read_context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.identify.stage import identify
from its_analytics.ingest.ingested import Ingested, conceal
from its_analytics.ingest.parse.stage import parse
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.recognise import unread
from its_analytics.ingest.recognise.results import read_results
from its_analytics.ingest.wishes import honour_wishes
from its_analytics.text import fold

LOOKALIKES = 300  # the pairs of names that a build looks into


def _recognise(files: list[RawFile]) -> tuple[list[RawFile], Context, pl.DataFrame, Findings]:
    """The demo is read only if nothing else holds results; else it is passed over among the files given back."""

    def read(chosen: list[RawFile]) -> tuple[Context, pl.DataFrame, Findings]:
        findings = Findings()
        context = read_context(chosen, findings)
        stated = {name: settings.stated for name, settings in context.settings.items()}
        listed = set(map(fold, context.players["player"].drop_nulls()))
        results = (file for file in context.files if file.role == "results")
        rows = read_results(results, context.headers, stated, listed, findings)
        unread.warn_of_absent_columns(context, findings)
        unread.doubt_ignored_columns(context, findings)
        unread.warn_of_unread_files(chosen, findings)
        return replace(context, players=honour_wishes(context.players, context.headers, findings)), rows, findings

    context, rows, findings = read([file for file in files if not file.in_demo])
    if any(file.in_demo for file in files):
        if rows.is_empty() and not any(findings.sources.of(at).file.role == "results" for at in findings.failed):
            return files, *read(files)
        findings.add("demo_left_out")
        files = [f._replace(role="passed over", note="the simulated demo") if f.in_demo else f for f in files]
    return files, context, rows, findings


def ingest(files: list[RawFile], *, anonymise: bool = True, lookalikes: int = LOOKALIKES) -> Ingested:
    files, context, rows, findings = _recognise(files)
    sources = findings.sources
    parsed = parse(rows, context, sources, findings)
    del rows  # each stage's frame makes room for the next
    identified = identify(parsed, context, sources, findings)
    del parsed
    data = check(identified, files, sources, findings, lookalikes)
    return conceal(data, identified.listed) if anonymise else data
