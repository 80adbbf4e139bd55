"""FILE.toml, which says what FILE lacks. `its add` writes it from its options."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.formats import read_toml
from its_analytics.ingest.read.sheet import as_text
from its_analytics.ingest.schema import EVENT_FACTS
from its_analytics.ingest.sources import SHEET_OF
from its_analytics.text import nearest

FILE_FACTS = ("event", "date", "round", *EVENT_FACTS)
_END = ".toml"


def _owner(facts: RawFile, tables: set[str], described: set[str]) -> str | None:
    """The file of that name; else the one that differs only in case, and has no TOML file of its own."""
    name = facts.name[: -len(_END)]
    if name in tables:
        return name
    alike = [table for table in tables - described if table.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else None


def _given(files: list[RawFile], findings: Findings) -> dict[str, dict[str, str]]:
    """Each fact's text, by the name of the file that it is about."""
    tables = {file.name for file in files if file.role == "results"}
    described = {file.name[: -len(_END)] for file in files if file.role == "facts"}
    given: dict[str, dict[str, str]] = {}
    for file in (file for file in files if file.role == "facts"):
        at, toml = read_toml(file, findings)
        owner = _owner(file, tables, described)
        if not owner:
            near = nearest(file.name[: -len(_END)], tables - described, cutoff=85)
            findings.add("facts_without_file", at, near=near and near + _END)
        elif owner not in described:
            findings.add("facts_by_case", at, name=owner)
        for key, value in (toml or {}).items():
            if key not in FILE_FACTS:
                findings.add("unknown_fact", at, key=key, keys=FILE_FACTS)
            elif owner:
                given.setdefault(key, {})[owner] = as_text(value)
    return given


def fill_facts(rows: pl.DataFrame, files: list[RawFile], findings: Findings) -> pl.DataFrame:
    """Fills the blanks in each file's rows, while they are still text."""
    for key, by_file in _given(files, findings).items():
        rows = rows.with_columns(given=findings.sources.per_file(by_file, pl.String))
        unused = rows.drop_nulls("given").filter((pl.col(key) != pl.col("given")).fill_null(False).all().over(SHEET_OF))
        unused = unused.unique("given", keep="first", maintain_order=True)
        findings.each("fact_unused", unused, key=key, own=pl.col(key))
        rows = rows.with_columns(pl.col(key).fill_null(pl.col("given"))).drop("given")
    return rows
