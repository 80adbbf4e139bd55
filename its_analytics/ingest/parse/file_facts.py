"""FILE.toml, which says what FILE lacks. `its add` writes it from its options."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.formats import read_toml
from its_analytics.ingest.read.sheet import as_text
from its_analytics.ingest.schema import EVENT_FACTS
from its_analytics.ingest.sources import SHEET_OF

FILE_FACTS = ("event", "date", "round", *EVENT_FACTS)


def fill_facts(rows: pl.DataFrame, files: list[RawFile], findings: Findings) -> pl.DataFrame:
    """Fills the blanks in each file's rows, while they are still text."""
    given: dict[str, dict[str, str]] = {}
    for file in (file for file in files if file.role == "facts"):
        at, toml = read_toml(file, findings)
        for key, value in (toml or {}).items():
            if key in FILE_FACTS:
                given.setdefault(key, {})[file.name[: -len(".toml")]] = as_text(value)
            else:
                findings.add("unknown_fact", at, key=key, keys=FILE_FACTS)
    for key, by_file in given.items():
        rows = rows.with_columns(given=findings.sources.per_file(by_file, pl.String))
        unused = rows.drop_nulls("given").filter((pl.col(key) != pl.col("given")).fill_null(False).all().over(SHEET_OF))
        findings.each(
            "fact_unused", unused.unique("given", keep="first", maintain_order=True), key=key, own=pl.col(key)
        )
        rows = rows.with_columns(pl.col(key).fill_null(pl.col("given"))).drop("given")
    return rows
