"""Columns of text to typed columns."""

from collections.abc import Callable
from functools import partial
from typing import Any

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import mapped
from its_analytics.ingest.parse import values
from its_analytics.ingest.parse.dates import DateOrder, KnownDates, read_dates
from its_analytics.ingest.parse.states import doubt_states
from its_analytics.ingest.schema import TYPED, quantity_of
from its_analytics.names.countries import country_names, us_state
from its_analytics.names.vocabulary import Aliases, aliases_by_term
from its_analytics.rules.load import Rules
from its_analytics.text import nearest, term

Parser = Callable[[str], Any]

PARSERS: dict[str, Parser] = {
    "event": values.name,
    "kind": partial(values.choice, "kind"),
    "points": values.army_points,
    "tier": partial(values.choice, "tier"),
    "country": values.country,
    "k": values.k_factor,
    "rounds": values.positive,
    "round": values.round_number,
    "place": values.place,
    "player": values.name,
    "pin": values.pin,
    "op": values.small,
    "vp": values.whole,
    "tp": values.small,
    "anonymous": values.yes_or_no,
}
_SUGGESTIONS = 20  # more are never read, and each takes milliseconds
_TYPES = {quantity_of(column): dtype for column, dtype in TYPED.items()} | {"anonymous": pl.Boolean}


def _convert(rows: pl.DataFrame, column: str, parse: Parser, aliases: dict[str, str], findings: Findings) -> pl.Expr:
    """The column, typed. A cell that cannot be parsed becomes null, and a finding."""
    quantity, good, bad = quantity_of(column), {}, {}
    for text in rows[column].drop_nulls().unique().to_list():
        try:
            meant = aliases.get(term(text), text) if aliases else text
            good[text] = parse(meant if parse in (values.name, values.pin) else values.plain_number(meant))
        except values.BadValue as fault:
            bad[text] = fault
    if bad:
        faulty = rows.filter(pl.col(column).is_in(list(bad))).select("at", column)
        if quantity == "country":  # only a warning, so once is enough
            faulty = faulty.unique(column, keep="first", maintain_order=True)
            for n, text in enumerate(faulty[column]):
                near = nearest(text, country_names()) if n < _SUGGESTIONS else None
                bad[text].fields["near"] = "US" if us_state(text) else near
        for at, text in faulty.iter_rows():
            findings.add(bad[text].code, at, column=column, quantity=quantity, text=text, **bad[text].fields)
    if _TYPES[quantity] is pl.String and not bad and all(text == value for text, value in good.items()):
        return pl.col(column)
    return mapped(column, good, _TYPES[quantity])


def type_columns(
    rows: pl.DataFrame,
    rules: Rules,
    aliases: Aliases,
    order: DateOrder | None,
    findings: Findings,
    known: KnownDates | None = None,
) -> pl.DataFrame:
    """Types whichever canonical columns the frame has."""
    parsers = PARSERS | {"season": partial(values.season, rules)}
    doubt_states(rows, aliases_by_term(aliases, "country"), findings)
    typed = []
    for column in rows.columns:
        if (quantity := quantity_of(column)) in parsers:
            own = {} if quantity == "player" else aliases_by_term(aliases, quantity)  # players' wait for identify/
            typed.append(_convert(rows, column, parsers[quantity], own, findings))
    rows = rows.with_columns(typed)
    return read_dates(rows, order, findings, known) if "date" in rows.columns else rows
