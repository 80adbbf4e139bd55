"""Columns of text to typed columns."""

from collections.abc import Callable
from functools import partial
from typing import Any

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import mapped
from its_analytics.ingest.parse import values
from its_analytics.ingest.parse.dates import DateOrder, FileDates, read_dates
from its_analytics.ingest.parse.states import doubt_states
from its_analytics.ingest.schema import TYPED, quantity_of
from its_analytics.names.countries import country_names, us_state
from its_analytics.names.vocabulary import Aliases, aliases_by_term
from its_analytics.rules.load import Rules
from its_analytics.text import fold, is_email_address, nearest, term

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
    "final": values.yes_or_no,
}
_SUGGESTIONS = 20  # Each suggestion takes milliseconds, and nobody reads more than this many.
_TYPES = {quantity_of(column): dtype for column, dtype in TYPED.items()} | dict.fromkeys(
    ("anonymous", "final"), pl.Boolean
)


def _report(rows: pl.DataFrame, column: str, faults: dict[str, values.BadValue], findings: Findings) -> None:
    quantity = quantity_of(column)
    faulty = rows.filter(pl.col(column).is_in(list(faults))).select("at", column)
    if quantity == "country":  # only a warning, so once for each text is enough
        faulty = faulty.unique(column, keep="first", maintain_order=True)
        for n, text in enumerate(faulty[column]):
            near = nearest(text, country_names()) if n < _SUGGESTIONS else None
            faults[text].fields["near"] = "US" if us_state(text) else near
    for at, text in faulty.iter_rows():
        findings.add(faults[text].code, at, column=column, quantity=quantity, text=text, **faults[text].fields)


def _convert(
    rows: pl.DataFrame, column: str, texts: list[str], parse: Parser, aliases: dict[str, str], findings: Findings
) -> pl.Expr:
    """Types the column, whose distinct cells are `texts`. A cell that cannot be parsed becomes null, and a finding."""
    dtype, parsed, faults = _TYPES[quantity_of(column)], {}, {}
    is_a_name = parse in (values.name, values.pin)
    for text in texts:
        meant = aliases.get(term(text), text) if aliases else text
        try:
            parsed[text] = parse(meant if is_a_name else values.plain_number(meant))
        except values.BadValue as fault:
            faults[text] = fault
    if faults:
        _report(rows, column, faults, findings)
    is_unchanged = dtype is pl.String and not faults and all(text == value for text, value in parsed.items())
    return pl.col(column) if is_unchanged else mapped(column, parsed, dtype)


def _without_addresses(rows: pl.DataFrame, aliases: dict[str, str], findings: Findings) -> pl.DataFrame:
    """An e-mail address is never a name or a PIN. Its alias takes its place, so that it reaches no table."""
    names = {fold(alias): name for alias, name in aliases.items()}
    for column in (column for column in rows.columns if quantity_of(column) in ("player", "pin")):
        texts = rows[column].filter(rows[column].str.contains("@", literal=True)).unique()
        if addresses := {text: names.get(fold(text)) for text in texts if is_email_address(text)}:
            unknown = [text for text, name in addresses.items() if not name]
            findings.each("email_as_name", rows.filter(pl.col(column).is_in(unknown)), column=column)
            rows = rows.with_columns(pl.col(column).replace(addresses))
    return rows


def type_columns(
    rows: pl.DataFrame,
    rules: Rules,
    aliases: Aliases,
    order: DateOrder | None,
    findings: Findings,
    files: FileDates | None = None,
) -> pl.DataFrame:
    """Types whichever canonical columns the frame has."""
    parsers = PARSERS | {"season": partial(values.season, rules)}
    doubt_states(rows, aliases_by_term(aliases, "country"), findings)
    rows = _without_addresses(rows, aliases.get("player", {}), findings)
    columns = [column for column in rows.columns if quantity_of(column) in parsers]
    typed = []
    for distinct in rows.select(pl.col(columns).unique().drop_nulls().implode()):  # on every core
        quantity = quantity_of(distinct.name)
        own = {} if quantity == "player" else aliases_by_term(aliases, quantity)  # identify/ applies players' aliases
        typed.append(_convert(rows, distinct.name, distinct.item().to_list(), parsers[quantity], own, findings))
    rows = rows.with_columns(typed)
    return read_dates(rows, order, findings, files) if "date" in rows.columns else rows
