"""Facts about an event that stand beside its rows: in FILE.toml, above the header, or in the file's name.

This module only reads them. identify/facts.py decides which of them count.
"""

import datetime as dt
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.file_settings import FILE_FACTS
from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.parse import values
from its_analytics.ingest.parse.dates import DateOrder, readings
from its_analytics.ingest.parse.types import PARSERS, type_columns
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.sheet import CELL
from its_analytics.ingest.sources import Source, Sources
from its_analytics.names.events import event_key
from its_analytics.names.vocabulary import word_set
from its_analytics.text import fold

# In order of precedence. A label is "Date: 15/03/2025" above the header, and a title is any other line there.
Place = Literal["toml", "label", "title", "name"]

_LABELLED_FACTS = ("event", "date", "points", "tier", "country", "rounds", "scenario")
_DATE = re.compile(
    r"(?<!\d)(?:\d{4}([-_./ ]?)\d\d\1\d\d|\d\d?([-_./ ])\d\d?\2\d{4}|\d\d?([-./])\d\d\3\d\d"
    r"|\d\d?[-_ ](?:de )?[^\W\d_]{3,10}\.?[-_ ](?:de )?\d{4}|[^\W\d_]{3,10} \d\d?,? \d{4})(?!\d)"
)
_POINTS = re.compile(r"(?<![\d.,])([1-9]\d[05]) ?(?:pts?|points?|puntos|ptos)\b", re.IGNORECASE)
_ROUND_AT_END = re.compile(r"(?:(?P<event>.*?)[-_ ,.(]+)?(?P<word>[^\W\d_]+)[-_ ]?(?P<number>\d\d?)\)?")


class Fact(NamedTuple):
    sheet: int  # the address of the sheet that it is about
    name: str
    values: tuple[Any, ...]  # only a date such as 03/04/2025 has two
    text: str  # as it is written
    place: Place

    @property
    def value(self) -> Any:
        return self.values[0]

    @property
    def is_ambiguous(self) -> bool:
        return len(self.values) > 1


def _dates(text: str, order: DateOrder | None) -> tuple[dt.date, ...]:
    """The dates that a text could mean."""
    day_first, month_first = readings(text)
    if day_first and month_first and order:
        return (day_first,) if order == "dmy" else (month_first,)
    return tuple(dict.fromkeys(date for date in (day_first, month_first) if date))


def _in_free_text(sheet: int, text: str, place: Place, order: DateOrder | None) -> Iterator[Fact]:
    """The one date, and the one figure of points, in a text such as "Spring Cup, 15 March 2025, 300 points"."""
    dates = [match[0] for match in _DATE.finditer(text) if _dates(match[0], order)]
    if len(dates) == 1:
        yield Fact(sheet, "date", _dates(dates[0], order), dates[0], place)
    points = list(_POINTS.finditer(text))
    if len(points) == 1:
        yield Fact(sheet, "points", (int(points[0][1]),), points[0][0], place)


def round_in_name(file: RawFile) -> tuple[str | None, int] | None:
    """The event and the round in a name such as "Cup Round 2". A bare "Round 2" takes its folder's name, if any."""
    match = _ROUND_AT_END.fullmatch(file.stem)
    if not match or fold(match["word"]) not in word_set("round") or not int(match["number"]):
        return None
    name = match["event"] or file.folder.rpartition("/")[2]
    return " ".join(name.split()) or None, int(match["number"])


def _labels(line: str) -> Iterator[tuple[str, str]]:
    """Pairs such as "Date: 15/03/2025", in one cell or in two. A pair that is alone in its row needs no colon."""
    cells = [cell.strip() for cell in line.split(CELL) if cell.strip()]
    for cell, next_cell in zip(cells, [*cells[1:], ""], strict=False):
        label, colon, text = cell.partition(":")
        next_is_value = bool(next_cell) and not next_cell.endswith(":")
        if text.strip():
            yield label, text.strip()
        elif next_is_value and (colon or len(cells) == 2):
            yield label, next_cell


def _values_of_label(name: str, text: str, order: DateOrder | None) -> tuple[Any, ...]:
    """Parses the text after a label. The result is empty if the text cannot be read."""
    if name == "date":
        within = [fact.values for fact in _in_free_text(0, text, "label", order) if fact.name == "date"]
        return _dates(text, order) or next(iter(within), ())
    try:
        value = PARSERS.get(name, values.name)(text)
    except values.BadValue:
        return ()
    return (value,) if value else ()


def _above_header(sheet: int, source: Source, context: Context, findings: Findings) -> Iterator[Fact]:
    for line in reversed(source.titles):  # of two labels, the one nearer to the header counts
        for label, text in _labels(line):
            meaning = context.headers.read(label)
            name = meaning.quantity.removeprefix("event_") if meaning and not meaning.side else None
            if name not in _LABELLED_FACTS:
                continue
            if found := _values_of_label(name, text, context.date_order):
                yield Fact(sheet, name, found, text, "label")
            elif name in ("points", "tier"):
                findings.defer(Finding("size_unread", sheet, {"label": label, "text": text}), unless_given="points")
            else:
                findings.add("hint_unread", sheet, label=label, text=text)
    for line in source.titles:
        yield from _in_free_text(sheet, line, "title", context.date_order)


def _in_file_settings(sheets: dict[int, Source], context: Context, findings: Findings) -> Iterator[Fact]:
    """The values of FILE.toml are read as cells are, with the same aliases and the same errors."""
    stated = {
        at: context.settings[each.file.name].facts for at, each in sheets.items() if each.file.name in context.settings
    }
    names = [name for name in FILE_FACTS if name != "date" and any(name in texts for texts in stated.values())]
    if names:
        schema = {"at": pl.Int64} | dict.fromkeys(names, pl.String)
        cells = pl.DataFrame([{"at": at, **texts} for at, texts in stated.items()], schema=schema)
        typed = type_columns(cells, context.rules, context.aliases, context.date_order, findings)
        for row in typed.iter_rows(named=True):
            at = row.pop("at")
            yield from (Fact(at, name, (v,), stated[at][name], "toml") for name, v in row.items() if v is not None)
    for at, texts in stated.items():
        if "date" not in texts:
            continue
        if dates := _dates(texts["date"], context.date_order):
            yield Fact(at, "date", dates, texts["date"], "toml")
        else:
            findings.add("not_a_date", at, text=texts["date"])


def read_facts(context: Context, sources: Sources, findings: Findings) -> list[Fact]:
    """The facts beside each sheet of results. Those of one sheet are in order of precedence."""
    sheets = {at: source for at, source in sources.items() if source.layout and source.file.role == "results"}
    facts = list(_in_file_settings(sheets, context, findings))
    for at, source in sheets.items():
        facts += _above_header(at, source, context, findings)
        facts += _in_free_text(at, source.file.stem, "name", context.date_order)
    return facts


def known_dates(
    all_rows: pl.DataFrame, facts: list[Fact], context: Context, sources: Sources, file_rows: pl.DataFrame
) -> set[dt.date]:
    """The unambiguous dates that anything gives to the events of one file. The rows are still text."""
    file = sources.of(file_rows["at"][0]).file
    own_facts = [fact for fact in facts if sources.of(fact.sheet).file.name == file.name]
    names = {name or file.stem for name in file_rows["event"].unique()}
    names |= {fact.value for fact in own_facts if fact.name == "event"}
    keys = set(map(event_key, names))

    dates = {date for name, date in context.events.select("event", "date").rows() if event_key(name) in keys}
    written = all_rows.filter(pl.col("event").is_in(list(names)))["date"].drop_nulls().unique()
    possible = [_dates(text, None) for text in written] + [fact.values for fact in own_facts if fact.name == "date"]
    return dates | {each[0] for each in possible if len(each) == 1}
