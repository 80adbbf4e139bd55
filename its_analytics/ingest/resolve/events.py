"""Which rows are one event."""

import datetime as dt
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import SHEET, SHEET_OF, Log
from its_analytics.ingest.recognise.plan import EVENT_FACTS
from its_analytics.rules.load import Rules
from its_analytics.text import fold

# Rows of one sheet that agree in event, date and the event's facts; or a row of events.csv.
Part = dict[str, Any]
Key = tuple[str | None, str]  # the folder, where only a file's stem names the event; and the folded name

LONGEST_GAP = dt.timedelta(days=7)
_COPY = re.compile(r"^(copy of|copia de|copie de) |( - (copy|copia|copie))?( ?\(\d+\))?$")


@dataclass(eq=False)
class Group:
    key: Key
    parts: list[Part] = field(default_factory=list)
    listed: list[Part] = field(default_factory=list)
    dates: list[dt.date] = field(default_factory=list)
    season: str | None = None  # as written

    @property
    def by_stem(self) -> bool:
        return self.key[0] is not None


def name_final_tables(rows: pl.DataFrame, log: Log) -> pl.DataFrame:
    """A standings sheet that names no event belongs to the games in its workbook."""
    if not rows["is_placing"].any():
        return rows
    rows = rows.with_columns(file=log.per_sheet(lambda source: source.file.name, pl.String))
    played = pl.col("event").filter(~pl.col("is_placing"))
    nameless = pl.col("is_placing") & pl.col("event").is_null()
    rows = rows.with_columns(
        pl.when(nameless).then(played.first().over("file")).otherwise("event").alias("event"),
        unclear=nameless & (played.n_unique().over("file") > 1),
    )
    message = "The standings name no event, and the workbook holds several, so they are not checked."
    log.each(rows.filter("unclear"), "warning", "standings_unused", message, "Add an event column.", left_out=True)
    return rows.filter(~pl.col("unclear")).drop("file", "unclear")


def _parts(rows: pl.DataFrame, log: Log) -> dict[Key, list[Part]]:
    summary = rows.group_by("part").agg(
        pl.first("at", "event", "date", *EVENT_FACTS), rows=pl.len(), opens=(pl.col("round") == 1).any()
    )
    parts = summary.sort("part").to_dicts()
    for part in parts:
        file = log.source(part["at"]).file
        part |= {
            "file": file.name,
            "folder": file.folder,
            "name": part["event"] or " ".join(file.stem.split()),
        }
        part["key"] = fold(part["name"])
    named = {(part["folder"], part["key"]) for part in parts if part["event"]}
    keyed = defaultdict(list)
    for part in parts:
        keyed[None if (part["folder"], part["key"]) in named else part["folder"], part["key"]].append(part)
    return keyed


def _nearest(listed: list[Part], folder: str) -> list[Part]:
    """The rows of the events.csv that is closest above a folder; else all."""
    above = [row for row in listed if f"{folder}/".startswith(f"{row['folder']}/") or not row["folder"]]
    return [row for row in above if len(row["folder"]) == max(len(each["folder"]) for each in above)] or listed


def _starts_another(group: Group, date: dt.date, parts: list[Part], league: bool, rules: Rules) -> bool:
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


def _split(key: Key, parts: list[Part], listed: list[Part], rules: Rules, log: Log) -> list[Group]:
    """The events that go by one name."""
    days, undated = defaultdict(list), []
    dated_files = {part["file"] for part in parts if part["date"]}
    for part in parts:
        given = {row["date"] for row in _nearest(listed, part["folder"])} - {None}
        if part["date"] or (len(given) == 1 and part["file"] not in dated_files):
            days[part["date"] or given.pop()].append(part)
        else:
            undated.append(part)
    is_league = any(each["kind"] == "league" for each in (*parts, *listed))
    groups: list[Group] = []
    for date, on_day in sorted(days.items()):
        league = is_league and all(
            part["kind"] in (None, "league") for part in (*on_day, *(groups[-1].parts[:1] if groups else ()))
        )
        if not groups or _starts_another(groups[-1], date, on_day, league, rules):
            groups.append(Group(key))
        groups[-1].parts += on_day
        groups[-1].dates.append(date)
        groups[-1].season = groups[-1].season or next((part["season"] for part in on_day if part["season"]), None)

    for part in undated:
        in_sheet = [g for g in groups if any(other["at"] // SHEET == part["at"] // SHEET for other in g.parts)]
        homes = in_sheet or [g for g in groups if any(other["file"] == part["file"] for other in g.parts)] or groups
        dates = sorted(
            {home.dates[0] for home in homes} | ({row["date"] for row in listed if row["date"]} if not homes else set())
        )
        if len(homes) == 1:
            homes[0].parts.append(part)
        elif not any(each["at"] in log.failed for each in (*parts, *listed)):
            message = f'"{part["name"]}" has no date' + (
                f" here, and could be the event of {' or '.join(map(str, dates))}." if dates else "."
            )
            fix = (
                "Add a date column."
                if dates
                else f"Add a date column, or a row `{part['name']},2025-03-15` under `event,date` in events.csv."
            )
            log.add(part["at"], Problem("error", "no_date", message, fix, value=part["name"]))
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


def group_events(rows: pl.DataFrame, context: Context, log: Log) -> tuple[pl.DataFrame, list[Group]]:
    """Adds `event_n`, each row's index in the list of groups: null where its date is missing or wrong."""
    facts = [name for name in ("event", "date", *EVENT_FACTS) if rows[name].null_count() < rows.height]
    rows = rows.with_row_index("n").with_columns(part=pl.min("n").over(SHEET_OF, *facts))
    keyed = _parts(rows, log)

    reopened = {p["part"]: p for parts in keyed.values() if sum(p["opens"] for p in parts) > 1 for p in parts}
    openers = (
        rows.filter(pl.col("part").is_in(list(reopened)) & (pl.col("round") == 1)).group_by("part").agg("id_1", "id_2")
    )
    for part, ones, twos in openers.iter_rows():
        reopened[part]["openers"] = {*ones, *twos} - {None}

    listed = defaultdict(list)
    for row in context.events.to_dicts():
        listed[fold(row["event"])].append(row | {"folder": log.source(row["at"]).file.folder, "name": row["event"]})
    groups = []
    for (folder, name), parts in keyed.items():
        own = (
            listed.get(name, [])
            if folder is None
            else _nearest(listed.get(name) or listed.get(_COPY.sub("", name), []), folder)
        )
        groups += _split((folder, name), parts, own, context.rules, log)
    return number_events(rows, groups), groups


def number_events(rows: pl.DataFrame, groups: list[Group]) -> pl.DataFrame:
    numbers = {part["part"]: n for n, group in enumerate(groups) for part in group.parts}
    return rows.with_columns(event_n=pl.col("part").replace_strict(numbers, default=None, return_dtype=pl.Int32))


def join_copies(rows: pl.DataFrame, groups: list[Group]) -> list[Group]:
    """Where only a stem names an event, the date stands in: one that shares a game with another is that event."""
    if not any(group.by_stem for group in groups):
        return groups
    starts = pl.Series([group.dates[0] for group in groups])
    rows = rows.drop_nulls("event_n").with_columns(pl.col("date").fill_null(pl.lit(starts).gather(pl.col("event_n"))))
    games = rows.drop_nulls("id_2").select(
        "event_n",
        "round",
        "date",
        low=pl.min_horizontal("id_1", "id_2"),
        high=pl.max_horizontal("id_1", "id_2"),
    )
    stems = [n for n, group in enumerate(groups) if group.by_stem]
    shared = games.filter(pl.col("event_n").is_in(stems)).unique().join(games, on=["date", "low", "high"])
    links = (
        shared.filter((pl.col("round") == pl.col("round_right")).fill_null(True))
        .select("event_n", "event_n_right")
        .unique()
        .rows()
    )
    if rows["is_placing"].any():  # a final table is known by its players
        fields = rows.group_by("event_n").agg(
            pl.col("id_1").append(pl.col("id_2")).drop_nulls().unique().sort().str.join("\n"),
            pl.col("is_placing").all(),
        )
        fields = fields.with_columns(date=pl.lit(starts).gather(pl.col("event_n")))
        same = fields.filter(pl.col("event_n").is_in(stems)).join(fields, on=["date", "id_1"])
        links += (
            same.filter(pl.col("is_placing") | pl.col("is_placing_right")).select("event_n", "event_n_right").rows()
        )
    only_placings = set(rows.group_by("event_n").agg(pl.col("is_placing").all()).filter("is_placing")["event_n"])

    def claim(n: int) -> tuple[object, ...]:
        group = groups[n]
        return (
            group.by_stem,
            n in only_placings,
            not group.listed,
            len(group.key[1]),
            group.key[1],
            group.key[0] or "",
        )

    into = list(range(len(groups)))

    def root(n: int) -> int:
        return n if into[n] == n else root(into[n])

    for one, other in sorted(links, key=lambda link: claim(link[1])):
        keeper, copy = sorted((root(one), root(other)), key=claim)
        if keeper != copy and groups[copy].by_stem:
            into[copy] = keeper
            groups[keeper].parts += [part | {"name": None} for part in groups[copy].parts]
            groups[keeper].listed += [row | {"name": None} for row in groups[copy].listed]
            groups[keeper].dates = sorted({*groups[keeper].dates, *groups[copy].dates})
    return [group for n, group in enumerate(groups) if into[n] == n]
