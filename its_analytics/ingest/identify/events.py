"""Which rows are one event."""

import datetime as dt
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.schema import EVENT_FACTS
from its_analytics.ingest.sources import SHEET_OF, sheet_of
from its_analytics.names.events import event_key
from its_analytics.rules.load import Rules
from its_analytics.text import best_spelling

# Rows of one sheet that agree in event, date and the event's facts; or a row of events.csv.
Part = dict[str, Any]

LONGEST_GAP = dt.timedelta(days=7)
_LISTED_WEIGHT = 1 << 30  # events.csv has the last word on a name's spelling
_COPY = re.compile(r"^(copy of|copia de|copie de) |( - (copy|copia|copie))?( ?\(\d+\))?$")


class Key(NamedTuple):
    folder: str | None  # only where a file's stem names the event
    name: str  # as `event_key` gives it


@dataclass(eq=False)
class Group:
    """The rows of one event."""

    key: Key
    parts: list[Part] = field(default_factory=list)
    listed: list[Part] = field(default_factory=list)  # its rows of events.csv
    dates: list[dt.date] = field(default_factory=list)
    season: str | None = None  # as written

    @property
    def by_stem(self) -> bool:
        return self.key.folder is not None

    @property
    def name(self) -> str:
        uses = Counter[str]()
        for part in (*self.listed, *self.parts):
            if part["name"] and (part["event"] or self.by_stem) and event_key(part["name"]) == self.key.name:
                uses[part["name"]] += part.get("rows", _LISTED_WEIGHT)
        return best_spelling(uses) if uses else str(self.parts[0]["name"])

    @property
    def id(self) -> str:
        checksum = hashlib.sha256(f"{self.key.folder or ''}/{self.key.name}".encode()).hexdigest()
        return f"{self.dates[0]}-{checksum[:8]}"


def name_final_tables(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """A standings sheet that names no event belongs to the games in its workbook."""
    if not rows["is_placing"].any():
        return rows
    rows = rows.with_columns(file=findings.sources.file_name())
    played = pl.col("event").filter(~pl.col("is_placing"))
    nameless = pl.col("is_placing") & pl.col("event").is_null()
    rows = rows.with_columns(
        pl.when(nameless).then(played.first().over("file")).otherwise("event").alias("event"),
        unclear=nameless & (played.n_unique().over("file") > 1),
    )
    findings.each("standings_unused", rows.filter("unclear"))
    return rows.filter(~pl.col("unclear")).drop("file", "unclear")


def _parts(rows: pl.DataFrame, findings: Findings) -> dict[Key, list[Part]]:
    """The parts by the name of their event. A file's stem joins an event of that name only within its folder."""
    summary = rows.group_by("part").agg(
        pl.first("at", "event", "date", *EVENT_FACTS), rows=pl.len(), opens=(pl.col("round") == 1).any()
    )
    parts = summary.sort("part").to_dicts()
    for part in parts:
        source = findings.sources.of(part["at"])
        file = source.file
        part |= {
            "hint": source.hints.get("date"),
            "file": file.name,
            "folder": file.folder,
            "name": part["event"] or " ".join(file.stem.split()),
        }
        part["key"] = event_key(part["name"])
    named = {(part["folder"], part["key"]) for part in parts if part["event"]}
    keyed = defaultdict(list)
    for part in parts:
        folder = None if (part["folder"], part["key"]) in named else part["folder"]
        keyed[Key(folder, part["key"])].append(part)
    return keyed


def _nearest(listed: list[Part], folder: str) -> list[Part]:
    """The rows of the events.csv that is closest above a folder; else all."""
    above = [row for row in listed if f"{folder}/".startswith(f"{row['folder']}/") or not row["folder"]]
    return [row for row in above if len(row["folder"]) == max(len(each["folder"]) for each in above)] or listed


def _starts_another(group: Group, date: dt.date, parts: list[Part], league: bool, rules: Rules) -> bool:
    """Whether a later day of the same name is a new event: by its season, by a long gap, or by a second round 1."""
    written = next((part["season"] for part in parts if part["season"]), None)
    if written and group.season:
        if written != group.season:
            return True
    elif league:
        first = group.season or [season.id for season in rules.holding(group.dates[0])]
        now = written or [season.id for season in rules.holding(date)]
        return date > rules.seasons[first].end if isinstance(first, str) else now not in (first, *first)
    if league:
        return False
    had_one = {player for part in group.parts for player in part.get("openers", ())}
    return date - group.dates[-1] > LONGEST_GAP or any(had_one.intersection(part.get("openers", ())) for part in parts)


def _by_day(parts: list[Part], listed: list[Part]) -> tuple[dict[dt.date, list[Part]], list[Part]]:
    """The parts of each day, and those without one. A file with no date at all takes the one of events.csv.

    Else it takes the one above its header. One in its name may be the day of an export, so any other goes first.
    """
    days, undated = defaultdict(list), []
    dated_files = {part["file"] for part in parts if part["date"]}
    for part in parts:
        given = {row["date"] for row in _nearest(listed, part["folder"])} - {None}
        if part["date"] or (len(given) == 1 and part["file"] not in dated_files):
            days[part["date"] or given.pop()].append(part)
        elif (
            (hint := part["hint"])
            and len(hint.values) == 1
            and part["file"] not in dated_files
            and (hint.place == "label" or hint.values[0] in given or not (dated_files or given))
        ):
            part["hinted"] = True
            days[hint.values[0]].append(part)
        else:
            undated.append(part)
    return days, undated


def _homes(part: Part, groups: list[Group]) -> list[Group]:
    """The events that an undated part may belong to: those of its sheet, else of its file, else any."""
    in_sheet = [g for g in groups if any(sheet_of(other["at"]) == sheet_of(part["at"]) for other in g.parts)]
    return in_sheet or [g for g in groups if any(other["file"] == part["file"] for other in g.parts)] or groups


def _split(
    key: Key,
    parts: list[Part],
    listed: list[Part],
    rules: Rules,
    starts: Collection[dt.date | None],
    findings: Findings,
) -> list[Group]:
    """The events that go by one name. A ruling says that another begins on each day in `starts`."""
    days, undated = _by_day(parts, listed)
    is_league = any(each["kind"] == "league" for each in (*parts, *listed))
    groups: list[Group] = []
    for date, on_day in sorted(days.items()):
        bordering = [*on_day, groups[-1].parts[0]] if groups else on_day
        league = is_league and all(part["kind"] in (None, "league") for part in bordering)
        if not groups or date in starts or _starts_another(groups[-1], date, on_day, league, rules):
            groups.append(Group(key))
        groups[-1].parts += on_day
        groups[-1].dates.append(date)
        groups[-1].season = groups[-1].season or next((part["season"] for part in on_day if part["season"]), None)

    for part in undated:
        homes = _homes(part, groups)
        dates = sorted({home.dates[0] for home in homes} or {row["date"] for row in listed if row["date"]})
        if len(homes) == 1:
            homes[0].parts.append(part)
        elif not any(each["at"] in findings.failed for each in (*parts, *listed)):
            if part["hint"] and len(part["hint"].values) > 1:
                dmy, mdy = part["hint"].values
                findings.add("ambiguous_date", part["at"], text=part["hint"].text, dmy=dmy, mdy=mdy)
                continue
            findings.add("which_date" if dates else "no_date", part["at"], name=part["name"], dates=dates)
    _attach(listed, groups, is_league, rules)
    return groups


def _attach(listed: list[Part], groups: list[Group], league: bool, rules: Rules) -> None:
    """Gives each event the rows of events.csv that are nearest to it in time, and those without a date."""

    def gap(row: Part, group: Group) -> dt.timedelta:
        return max(group.dates[0] - row["date"], row["date"] - group.dates[-1], dt.timedelta())

    dated = [row for row in listed if row["date"]]
    for group in groups:
        near = [
            row
            for row in dated
            if min(groups, key=lambda other: gap(row, other)) is group
            and (
                gap(row, group) <= LONGEST_GAP
                or (league and rules.holding(row["date"]) == rules.holding(group.dates[0]))
            )
        ]
        group.listed = [row for row in near if gap(row, group) == min(gap(each, group) for each in near)]
        group.listed += [row for row in listed if not row["date"]]
        group.dates = sorted({*group.dates, *(row["date"] for row in group.listed if row["date"])})


def group_events(rows: pl.DataFrame, context: Context, findings: Findings) -> tuple[pl.DataFrame, list[Group]]:
    """Adds `event_n`, each row's index in the list of groups: null where its date is missing or wrong."""
    facts = [name for name in ("event", "date", *EVENT_FACTS) if rows[name].null_count() < rows.height]
    rows = rows.with_row_index("n").with_columns(part=pl.min("n").over(SHEET_OF, *facts))
    keyed = _parts(rows, findings)

    reopened = {p["part"]: p for parts in keyed.values() if sum(p["opens"] for p in parts) > 1 for p in parts}
    openers = (
        rows.filter(pl.col("part").is_in(list(reopened)) & (pl.col("round") == 1)).group_by("part").agg("id_1", "id_2")
    )
    for part, ones, twos in openers.iter_rows():
        reopened[part]["openers"] = {*ones, *twos} - {None}

    listed = defaultdict(list)
    for row in context.events.to_dicts():
        listed[event_key(row["event"])].append(
            row | {"folder": findings.sources.of(row["at"]).file.folder, "name": row["event"]}
        )
    groups, starts = [], defaultdict(set)
    for ruling in context.rulings:
        if ruling.ruling == "different" and ruling.event and not ruling.player:
            starts[event_key(ruling.event)].add(ruling.date)
    for key, parts in keyed.items():
        own = listed.get(key.name, [])
        if key.folder is not None:
            own = _nearest(own or listed.get(_COPY.sub("", key.name), []), key.folder)
        groups += _split(key, parts, own, context.rules, starts[key.name], findings)
    return number_events(rows, groups), groups


def number_events(rows: pl.DataFrame, groups: list[Group]) -> pl.DataFrame:
    numbers = {part["part"]: n for n, group in enumerate(groups) for part in group.parts}
    return rows.with_columns(event_n=pl.col("part").replace_strict(numbers, default=None, return_dtype=pl.Int32))
