"""An event's facts where people write them: above the header, and in the file's name."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Literal

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.parse import values
from its_analytics.ingest.parse.dates import DateOrder, readings
from its_analytics.ingest.parse.types import Parser
from its_analytics.ingest.read.sheet import CELL
from its_analytics.ingest.sources import SHEET_OF, Hint, Source
from its_analytics.names.events import event_key

_PARSERS: dict[str, Parser] = {
    "event": values.name,
    "points": values.army_points,
    "tier": partial(values.choice, "tier"),
    "country": values.country,
    "rounds": values.positive,
    "scenario": values.name,
}
_DATE = re.compile(
    r"(?<!\d)(?:\d{4}([-_./ ]?)\d\d\1\d\d|\d\d?([-_./ ])\d\d?\2\d{4}|\d\d?([-./])\d\d\3\d\d"
    r"|\d\d?[-_ ](?:de )?[^\W\d_]{3,10}\.?[-_ ](?:de )?\d{4}|[^\W\d_]{3,10} \d\d?,? \d{4})(?!\d)"
)
_POINTS = re.compile(r"(?<![\d.,])([1-9]\d[05]) ?(?:pts?|points?|puntos|ptos)\b", re.IGNORECASE)


def _dates(text: str, order: DateOrder | None) -> tuple[dt.date, ...]:
    both = readings(text)
    found = tuple(dict.fromkeys(filter(None, both)))
    return (found[order == "mdy"],) if order and len(found) > 1 else found


def _within(text: str, place: Literal["title", "name"], order: DateOrder | None) -> dict[str, Hint]:
    """The one date, and the one figure of points, in a text such as "Spring Cup, 15 March 2025, 300 points"."""
    hints = {}
    dates = [match[0] for match in _DATE.finditer(text) if _dates(match[0], order)]
    if len(dates) == 1:
        hints["date"] = Hint(_dates(dates[0], order), dates[0], place)
    if len(points := list(_POINTS.finditer(text))) == 1:
        hints["points"] = Hint((int(points[0][1]),), points[0][0], place)
    return hints


def _labelled(line: str) -> Iterator[tuple[str, str]]:
    """Pairs such as "Date: 15/03/2025", in one cell or in two. Alone in its row, a pair needs no colon."""
    cells = [cell.strip() for cell in line.split(CELL) if cell.strip()]
    for cell, following in zip(cells, [*cells[1:], ""], strict=True):
        label, colon, value = cell.partition(":")
        if value.strip() or ((colon or len(cells) == 2) and following and not following.endswith(":")):
            yield label, value.strip() or following


def _above_header(at: int, source: Source, context: Context, findings: Findings) -> dict[str, Hint]:
    hints: dict[str, Hint] = {}
    for line in source.titles:
        hints = _within(line, "title", context.date_order) | hints
        for label, text in _labelled(line):
            meaning = context.headers.read(label)
            fact = meaning.quantity.removeprefix("event_") if meaning and not meaning.side else ""
            try:
                if fact == "date":
                    own = _within(text, "title", context.date_order).get("date")
                    found = _dates(text, context.date_order) or (own.values if own else ())
                elif fact in _PARSERS:
                    found = tuple(filter(None, [_PARSERS[fact](text)]))
                else:
                    continue
            except values.BadValue:
                found = ()
            if found:
                hints[fact] = Hint(found, text, "label")
            else:
                findings.add("hint_unread", at, label=label, text=text)
    return hints


def find_hints(context: Context, findings: Findings) -> None:
    """Gives each sheet of results its hints. What only one sheet of a workbook says holds for the others too."""
    files, starts = defaultdict(list), dict[str, int]()
    for at, source in findings.sources.items():
        if source.layout and source.file.role == "results":
            source.hints = _above_header(at, source, context, findings)
            files[source.file.name].append(source)
            starts.setdefault(source.file.name, at)
    for sources in files.values():
        shared = _within(sources[0].file.stem, "name", context.date_order)
        for fact in {fact for source in sources for fact in source.hints} - {"scenario"}:
            hints = [source.hints[fact] for source in sources if fact in source.hints]
            if len({hint.values for hint in hints}) == 1:
                if fact in shared and set(shared[fact].values).isdisjoint(hints[0].values):
                    about = {"fact": fact, "place": "name", "text": shared[fact].text, "own": hints[0].values[0]}
                    findings.add("hint_differs", starts[sources[0].file.name], **about)
                shared[fact] = hints[0]
        for source in sources:
            source.hints = shared | source.hints


def name_events(rows: pl.DataFrame, context: Context, findings: Findings) -> pl.DataFrame:
    """Names the event of a sheet that names none, unless its file's name is already that of an event."""
    hinted = {n: each for n, each in enumerate(findings.sources.items()) if "event" in each[1].hints}
    if not hinted:
        return rows
    named = {event_key(name) for name in (*context.events["event"], *rows["event"].drop_nulls().unique())}
    written = dict(rows.group_by(SHEET_OF).agg(pl.col("event").drop_nulls().unique().sort()).rows())
    names = {}
    for n, (at, source) in hinted.items():
        hint = source.hints["event"]
        own = written.get(n) or ([source.file.stem] if event_key(source.file.stem) in named else [])
        if not own:
            names[n] = hint.values[0]
            use_hint(at, "event", hint.values[0], findings)
        elif event_key(hint.text) not in map(event_key, own):
            findings.add("hint_differs", at, fact="event", place=hint.place, text=hint.text, own=own[0])
    return rows.with_columns(
        pl.col("event").fill_null(SHEET_OF.replace_strict(names, default=None, return_dtype=pl.String))
    )


def name_scenarios(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """A scenario above the header is that of a sheet's one round."""
    for n, (at, source) in enumerate(findings.sources.items()):
        if hint := source.hints.get("scenario"):
            own = rows.filter(n == SHEET_OF)
            if own["round"].n_unique() == 1 and not own["scenario"].count():
                use_hint(at, "scenario", hint.text, findings)
                rows = rows.with_columns(scenario=pl.when(n == SHEET_OF).then(pl.lit(hint.text)).otherwise("scenario"))
    return rows


def use_hint(at: int, fact: str, value: object, findings: Findings) -> None:
    source = findings.sources.of(at)
    findings.add("hint_used", at, fact=fact, place=source.hints[fact].place, own=value)


def known_dates(rows: pl.DataFrame, context: Context, findings: Findings, own: pl.DataFrame) -> set[dt.date]:
    """The sure dates that anything gives to the events of one file's rows, `own`."""
    source = findings.sources.of(own["at"][0])
    keys = {event_key(name or source.file.stem) for name in own["event"].unique()}
    dates = {date for name, date in context.events.select("event", "date").rows() if event_key(name) in keys}
    texts = rows.filter(pl.col("event").is_in(own["event"].drop_nulls().unique().implode()))["date"].drop_nulls()
    settings = context.settings.get(source.file.name)
    given = [settings.facts["date"]] if settings and "date" in settings.facts else []
    found = [_dates(text, None) for text in (*texts.unique(), *given)]
    found += [source.hints["date"].values] if "date" in source.hints else []
    return dates | {each[0] for each in found if len(each) == 1}
