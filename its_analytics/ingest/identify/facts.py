"""Settles the value of each fact of an event. This is the only place that weighs one source against another.

1. The event's rows and events.csv count most, and must agree. FILE.toml fills the blank cells of its file's rows.
2. A hint fills what none of those gives. We look for it in a label above the header, a title, and the file's name.
   A hint that contradicts them gets a warning.
"""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import mapped
from its_analytics.ingest.identify.events import Group, Part
from its_analytics.ingest.parse.facts import Fact, round_in_name
from its_analytics.ingest.schema import EVENT_FACTS
from its_analytics.ingest.sources import ROW_OF, Sources
from its_analytics.names.cuts import find_cut
from its_analytics.names.events import event_key
from its_analytics.names.extras import known_extras
from its_analytics.names.vocabulary import is_word
from its_analytics.text import term

_SHEET_ADDRESS = (pl.col("at") - ROW_OF).alias("sheet")
_MAY_GROW = ("points", "tier")  # in a league, or with an extra such as Escalation
BEAR_ON_RATINGS = ("season", "kind", "points", "tier", "k", "extras")


class Settled(NamedTuple):
    values: dict[str, Any]  # each of schema.EVENT_FACTS, or None
    army_grows: bool  # its points or its tier differ between its rows


def _fill_by_sheet(rows: pl.DataFrame, column: str, by_sheet: dict[int, Any]) -> pl.DataFrame:
    if not by_sheet:
        return rows
    given = rows.select(_SHEET_ADDRESS).select(mapped("sheet", by_sheet, type(rows.schema[column])))
    return rows.with_columns(pl.col(column).fill_null(given.to_series()))


def _values_by_sheet(rows: pl.DataFrame, column: str) -> dict[int, list[Any]]:
    """The distinct values of a column in each sheet, with None for a blank."""
    return dict(rows.group_by(_SHEET_ADDRESS).agg(pl.col(column).unique(maintain_order=True)).iter_rows())


class EventFacts:
    def __init__(self, facts: list[Fact], context: Context, sources: Sources, findings: Findings) -> None:
        self._context, self._sources, self._findings = context, sources, findings
        self._extras = known_extras(context.rules, context.aliases)
        self._stated = defaultdict[str, list[Fact]](list)  # those of FILE.toml, by name
        self._hints = defaultdict[int, dict[str, Fact]](dict)  # the best of each name, by sheet
        by_file = defaultdict(list)
        for fact in facts:
            if fact.place == "toml" and not fact.is_ambiguous:
                self._stated[fact.name].append(fact)
            else:  # a date with two readings can only confirm another, as a hint does
                self._hints[fact.sheet].setdefault(fact.name, fact)
                by_file[sources.of(fact.sheet).file.name].append(fact)
        for at, source in sources.items():
            if source.layout and source.file.name in by_file:
                self._share_within_file(at, by_file[source.file.name])

    def _share_within_file(self, sheet: int, hints: list[Fact]) -> None:
        """A hint above one sheet's header also applies to the workbook's other sheets, unless they disagree."""
        for name in {hint.name for hint in hints} - {"scenario"}:
            best = (self._hints[each][name] for each in dict.fromkeys(h.sheet for h in hints if h.name == name))
            above = [hint for hint in best if hint.place != "name"]
            if len({hint.values for hint in above}) != 1:
                continue
            in_name = [hint for hint in hints if (hint.sheet, hint.name, hint.place) == (sheet, name, "name")]
            if in_name and sheet == above[0].sheet and set(in_name[0].values).isdisjoint(above[0].values):
                self._warn_of(in_name[0], above[0].value)
            own = self._hints[sheet].get(name)
            if not own or own.place == "name":
                self._hints[sheet][name] = above[0]._replace(sheet=sheet)

    def _use(self, hint: Fact) -> Any:
        self._findings.add("hint_used", hint.sheet, place=hint.place, fact=hint.name, own=hint.value)
        return hint.value

    def _warn_of(self, hint: Fact, counting: object) -> None:
        """Reports a contradicted hint. A date in a title or a file name may be an export date, so nothing waits."""
        is_weighty = hint.name in BEAR_ON_RATINGS or (hint.name == "date" and hint.place == "label")
        fields = {"place": hint.place, "fact": hint.name, "text": hint.text, "own": counting}
        self._findings.add(
            "fact_contradicted" if is_weighty else "hint_differs", hint.sheet, kind="hint_differs", **fields
        )

    def _hints_of(self, name: str) -> list[Fact]:
        return [hints[name] for hints in self._hints.values() if name in hints]

    def fill_rows(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Fills the cells that rows need before they can be grouped into events."""
        for name, stated in self._stated.items():
            self._warn_of_unused(stated, _values_by_sheet(rows, name))
            if name == "round":
                cuts = {fact.sheet: find_cut(fact.text) for fact in stated}
                cut = pl.when(pl.col("round").is_null()).then(_fill_by_sheet(rows, "cut", cuts)["cut"]).otherwise("cut")
                rows = rows.with_columns(cut=cut)
            rows = _fill_by_sheet(rows, name, {fact.sheet: fact.value for fact in stated})
        rows = _fill_by_sheet(rows, "event", self._hinted_events(rows))
        rows = self._fill_from_round_files(rows)
        return _fill_by_sheet(rows, "scenario", self._hinted_scenarios(rows))

    def _fill_from_round_files(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A file such as "Cup Round 2.csv" is one round of "Cup", unless it holds several or events.csv lists it."""
        listed = set(map(event_key, self._context.events["event"]))
        in_names = {
            at: found
            for at, source in self._sources.items()
            if source.layout and event_key(source.file.stem) not in listed and (found := round_in_name(source.file))
        }
        if not in_names:
            return rows
        is_one_round = (pl.col("round").n_unique() == 1) & ~pl.col("is_placing").any()
        plays_once = pl.coalesce("player_1", "pin_1").is_unique().all()
        sheets = rows.group_by(_SHEET_ADDRESS).agg(pl.first("event", "round"), fits=is_one_round & plays_once)
        names, numbers = {}, {}
        for sheet, event, written_round, _ in sheets.filter("fits").sort("sheet").iter_rows():
            name, number = in_names.get(sheet, (None, None))
            if (name or event) and number and written_round in (None, number):
                names[sheet], numbers[sheet] = name, number
                if not event or not written_round:
                    self._findings.add("round_in_name", sheet, name=event or name, round=number)
        return _fill_by_sheet(_fill_by_sheet(rows, "event", names), "round", numbers)

    def _warn_of_unused(self, stated: list[Fact], written: dict[int, list[Any]]) -> None:
        """Warns once about each value in a FILE.toml that has no effect, as every row has another value."""
        warned = set()
        for fact in stated:
            own = written.get(fact.sheet, [None])
            if None not in own and fact.value not in own and fact.text not in warned:
                warned.add(fact.text)
                if fact.name in BEAR_ON_RATINGS or (fact.name == "date" and len(own) == 1):
                    fields = {"place": fact.place, "fact": fact.name, "text": fact.text, "own": own[0]}
                    self._findings.add("fact_contradicted", fact.sheet, kind="fact_unused", **fields)
                else:
                    self._findings.add("fact_unused", fact.sheet, key=fact.name, own=own[0], given=fact.text)

    def _hinted_events(self, rows: pl.DataFrame) -> dict[int, str]:
        """A hint names the event of a sheet that names none, unless the file's name is already that of an event."""
        hints = self._hints_of("event")
        if not hints:
            return {}
        known = {event_key(name) for name in (*self._context.events["event"], *rows["event"].drop_nulls().unique())}
        written, names = _values_by_sheet(rows, "event"), {}
        for hint in hints:
            stem = self._sources.of(hint.sheet).file.stem
            own = sorted(name for name in written.get(hint.sheet, ()) if name)
            if not own and event_key(stem) in known:
                own = [stem]
            if not own:
                names[hint.sheet] = self._use(hint)
            elif event_key(hint.value) not in map(event_key, own):
                self._warn_of(hint, own[0])
        return names

    def _hinted_scenarios(self, rows: pl.DataFrame) -> dict[int, str]:
        """A scenario above the header counts for a sheet that holds one round, and names no scenario."""
        hints = self._hints_of("scenario")
        if not hints:
            return {}
        rounds, scenarios = _values_by_sheet(rows, "round"), _values_by_sheet(rows, "scenario")
        usable = [hint for hint in hints if scenarios.get(hint.sheet) == [None] and len(rounds[hint.sheet]) == 1]
        return {hint.sheet: self._use(hint) for hint in usable}

    def date_hint(self, part: Part) -> Fact | None:
        return self._hints.get(part.sheet, {}).get("date")

    def date_of(self, part: Part, listed: Collection[dt.date], dated_files: Collection[str]) -> dt.date | None:
        """Returns a part's date. `listed` holds its event's dates in events.csv; `dated_files` also date the event.

        A date in a title or in a file's name may be the day of an export, so it gives way to any other.
        """
        if part.date or part.file.name in dated_files:
            return part.date
        if len(listed) == 1:
            return next(iter(listed))
        hint = self.date_hint(part)
        if not hint or hint.is_ambiguous:
            return None
        has_rival = bool(dated_files or listed) and hint.value not in listed
        if has_rival and hint.place != "label":
            return None
        part.dated_by_hint = True
        date: dt.date = hint.value
        return date

    def _extras_in(self, text: str) -> tuple[str, ...] | None:
        items = [item.strip() for item in re.split("[|,;+]", text) if item.strip() and not is_word(item, "no")]
        return tuple(sorted({self._extras.get(term(item), item) for item in items})) or None

    def _written(self, group: Group) -> dict[str, dict[Any, int]]:
        """For each fact that is written, its values, each with the first row that has it."""
        written = defaultdict[str, dict[Any, int]](dict)
        for statement in group.statements:
            for name, value in statement.facts.items():
                if name == "extras" and value is not None:
                    value = self._extras_in(value)
                if value is not None:
                    written[name].setdefault(value, statement.at)
        return dict(written)

    def _check_date_hint(self, hint: Fact, part: Part, group: Group, is_comparable: bool) -> None:
        if part.dated_by_hint:
            self._use(hint)
        elif is_comparable and not any(group.dates[0] <= date <= group.dates[-1] for date in hint.values):
            self._warn_of(hint, group.dates[0])

    def _hinted(
        self, group: Group, written: dict[str, dict[Any, int]], events_in: Counter[str]
    ) -> dict[str, dict[Any, int]]:
        """Works like `_written`, for the facts that only hints give. It checks the other hints on the way."""
        hinted = defaultdict[str, dict[Any, int]](dict)
        first_parts = {part.sheet: part for part in reversed(group.parts)}
        for sheet, part in sorted(first_parts.items()):
            for name, hint in self._hints.get(sheet, {}).items():
                if name == "date":
                    is_comparable = events_in[part.file.name] == 1 and "league" not in written.get("kind", ())
                    self._check_date_hint(hint, part, group, is_comparable)
                elif name in written and hint.value not in written[name]:
                    self._warn_of(hint, min(map(str, written[name])))
                elif name in EVENT_FACTS and name not in written and not (name == "tier" and "points" in written):
                    hinted[name].setdefault(self._use(hint), part.at)
        return hinted

    def _settle_one(self, group: Group, events_in: Counter[str]) -> Settled:
        written = self._written(group)
        given = written | self._hinted(group, written, events_in)
        values = dict.fromkeys(EVENT_FACTS) | {name: max(rows) for name, rows in given.items()}
        varied = [name for name, rows in given.items() if len(rows) > 1]
        may_grow = values["kind"] == "league" or bool(values["extras"])
        for name in varied:
            if not (may_grow and name in _MAY_GROW):
                (theirs, there), (own, at), *_ = given[name].items()
                self._findings.add("two_facts", at, name=group.name, fact=name, own=own, theirs=theirs, there=there)
        return Settled(values, army_grows=any(name in _MAY_GROW for name in varied))

    def settle(self, groups: list[Group]) -> dict[int, Settled]:
        """The facts of each event that is not dropped, by `event_n`."""
        counting = {n: group for n, group in enumerate(groups) if not group.is_dropped}
        events_in = Counter(name for group in counting.values() for name in {part.file.name for part in group.parts})
        return {n: self._settle_one(group, events_in) for n, group in counting.items()}
