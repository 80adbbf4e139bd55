"""Filling a file's blanks with the facts of its FILE.toml."""

from collections.abc import Mapping

import polars as pl

from its_analytics.ingest.file_settings import FILE_FACTS, FileSettings
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.parse.dates import readings
from its_analytics.ingest.sources import SHEET_OF


def _agree(key: str, own: str, given: str) -> bool:
    return own == given or (key == "date" and bool(set(readings(own)) & set(readings(given)) - {None}))


def fill_facts(rows: pl.DataFrame, settings: Mapping[str, FileSettings], findings: Findings) -> pl.DataFrame:
    """While the rows are still text. A fact that no row of a sheet lacks, or agrees with, gets a warning."""
    for key in FILE_FACTS:
        if by_file := {name: each.facts[key] for name, each in settings.items() if key in each.facts}:
            rows = rows.with_columns(given=findings.sources.per_file(by_file, pl.String))
            sheets = rows.drop_nulls("given").group_by(SHEET_OF.alias("sheet"), maintain_order=True)
            told = set()
            for _, at, given, own in sheets.agg(
                pl.first("at", "given"), pl.col(key).unique(maintain_order=True)
            ).rows():
                if given not in told and not any(text is None or _agree(key, text, given) for text in own):
                    told.add(given)
                    findings.add("fact_unused", at, key=key, own=own[0], given=given)
            rows = rows.with_columns(pl.col(key).fill_null(pl.col("given"))).drop("given")
    return rows
