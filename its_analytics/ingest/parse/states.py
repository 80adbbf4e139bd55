"""US states in a column of countries. Half their codes are also a country's, and would be read as that."""

from collections import defaultdict

import polars as pl

from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.rulings import Doubt, Ruling
from its_analytics.ingest.sources import SHEET_OF
from its_analytics.names.countries import country_name, find_country, us_state
from its_analytics.names.vocabulary import word_set
from its_analytics.text import term


def doubt_states(rows: pl.DataFrame, aliases: dict[str, str], findings: Findings) -> None:
    """A code that is a state's and a country's is in doubt if the country is rare, or if its sheet has other states."""
    columns = [name for name in ("country", "country_1", "country_2") if name in rows.columns]
    if not any(rows[name].count() for name in columns):
        return
    cells = pl.concat(rows.select("at", text=name) for name in columns).drop_nulls()
    texts = [text for text in cells["text"].unique() if term(text) not in aliases and us_state(text)]
    found = cells.filter(pl.col("text").is_in(texts)).group_by(SHEET_OF.alias("sheet"), "text")
    sheets = defaultdict(list)
    for sheet, text, at, uses in found.agg(pl.min("at"), pl.len()).sort("at", "text").iter_rows():
        sheets[sheet].append((text, at, uses, find_country(text)))
    asked = set()
    for written in sheets.values():
        beside_states = any(country is None for *_, country in written)
        for text, at, uses, country in written:
            if country and term(text) not in asked and (beside_states or term(text) in word_set("likelier_a_state")):
                asked.add(term(text))
                keep = Ruling("keep", value=text)
                doubt = Doubt(keep.as_("different"), keep, uses, True if beside_states else None)
                fields = {"text": text, "country": country_name(country), "state": us_state(text)}
                findings.defer(Finding("state_or_country", at, fields, doubt))
