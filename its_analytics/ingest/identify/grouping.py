"""Groups rows into events. Rows with one event name are one event, unless their dates or seasons differ too much."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Collection

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.identify.events import LONGEST_GAP, EventKey, Group, Listing, Part
from its_analytics.ingest.identify.facts import EventFacts
from its_analytics.ingest.schema import EVENT_FACTS
from its_analytics.ingest.sources import SHEET_OF, Sources
from its_analytics.names.events import event_key
from its_analytics.names.vocabulary import aliases_by_term
from its_analytics.rules.load import Rules
from its_analytics.text import best_spelling, term

_MARKS_OF_A_COPY = re.compile(r"^(copy of|copia de|copie de) |( - (copy|copia|copie))?( ?\(\d+\))?$")


def name_final_tables(rows: pl.DataFrame, sources: Sources, findings: Findings) -> pl.DataFrame:
    """A sheet of standings that names no event belongs to the games in its workbook."""
    if not rows["is_placing"].any():
        return rows
    rows = rows.with_columns(file=sources.file_name())
    events_played = pl.col("event").filter(~pl.col("is_placing"))
    nameless = pl.col("is_placing") & pl.col("event").is_null()
    rows = rows.with_columns(
        event=pl.when(nameless).then(events_played.first().over("file")).otherwise("event"),
        unclear=nameless & (events_played.n_unique().over("file") > 1),
    )
    findings.each("standings_unused", rows.filter("unclear"))
    return rows.filter(~pl.col("unclear")).drop("file", "unclear")


def _parts_by_name(rows: pl.DataFrame, sources: Sources, aliases: dict[str, str]) -> dict[EventKey, list[Part]]:
    """A file that names no event is named after itself. It joins an event of that name only in its own folder."""
    summary = rows.group_by("part").agg(
        pl.first("at", "event", "date", *EVENT_FACTS), rows=pl.len(), has_round_one=(pl.col("round") == 1).any()
    )
    parts = [
        Part(
            number=row["part"],
            at=row["at"],
            file=sources.of(row["at"]).file,
            written_name=aliases.get(term(row["event"] or sources.of(row["at"]).file.stem), row["event"]),
            date=row["date"],
            facts={name: row[name] for name in EVENT_FACTS},
            rows=row["rows"],
            has_round_one=row["has_round_one"],
        )
        for row in summary.sort("part").iter_rows(named=True)
    ]
    keys = [EventKey(part.file.folder, event_key(part.name)) for part in parts]
    written = {key for key, part in zip(keys, parts, strict=True) if part.written_name}
    by_name = defaultdict(list)
    for key, part in zip(keys, parts, strict=True):
        by_name[EventKey(None, key.name) if key in written else key].append(part)
    return by_name


def _find_round_one_players(rows: pl.DataFrame, by_name: dict[EventKey, list[Part]]) -> None:
    """Notes who played in round 1. We need that only if several parts of one name have a round 1."""
    several = (parts for parts in by_name.values() if sum(part.has_round_one for part in parts) > 1)
    wanted = {part.number: part for parts in several for part in parts}
    games = rows.filter(pl.col("part").is_in(list(wanted)), round=1)
    for number, ones, twos in games.group_by("part").agg("id_1", "id_2").iter_rows():
        wanted[number].round_one_players = {*ones, *twos} - {None}


def _listings_by_name(listed: pl.DataFrame, sources: Sources) -> dict[str, list[Listing]]:
    by_name = defaultdict(list)
    for row in listed.iter_rows(named=True):
        facts = {name: row[name] for name in EVENT_FACTS}
        folder = sources.of(row["at"]).file.folder
        by_name[event_key(row["event"])].append(Listing(row["at"], folder, row["event"], row["date"], facts))
    return by_name


def _nearest_in_folders(listings: list[Listing], folder: str) -> list[Listing]:
    """The rows of the events.csv that is closest above a folder. If none is above it, all rows."""
    above = [each for each in listings if not each.folder or f"{folder}/".startswith(f"{each.folder}/")]
    deepest = max((len(each.folder) for each in above), default=0)
    return [each for each in above if len(each.folder) == deepest] or listings


def _written_season(parts: list[Part]) -> str | None:
    return next((part.facts["season"] for part in parts if part.facts["season"]), None)


def _best_name(group: Group) -> str:
    """Takes the spelling from events.csv, or else the spelling that the most rows use."""
    listed = Counter(each.name for each in group.listings if event_key(each.name) == group.key.name)
    written = Counter[str]()
    for part in group.parts:
        if part.written_name or group.named_by_file:
            written[part.name] += part.rows
    if listed:
        return best_spelling({name: uses + written[name] for name, uses in listed.items()})
    return best_spelling(written) if written else group.parts[0].name


class _Splitter:
    """Splits the parts that go by one name into events."""

    def __init__(
        self, parts: list[Part], listings: list[Listing], facts: EventFacts, rules: Rules, findings: Findings
    ) -> None:
        self.parts, self.listings, self.facts, self.rules, self.findings = parts, listings, facts, rules, findings
        statements: list[Part | Listing] = [*parts, *listings]
        self.has_league = any(each.facts["kind"] == "league" for each in statements)

    def _parts_by_day(self) -> dict[dt.date | None, list[Part]]:
        days = defaultdict(list)
        dated_files = {part.file.name for part in self.parts if part.date}
        for part in self.parts:
            listed = {each.date for each in _nearest_in_folders(self.listings, part.file.folder) if each.date}
            days[self.facts.date_of(part, listed, dated_files)].append(part)
        return days

    def _is_next_season(self, league: Group, date: dt.date, written: str | None) -> bool:
        """A league ends with its season."""
        if league.written_season:
            return date > self.rules.seasons[league.written_season].end
        began_in = [season.id for season in self.rules.holding(league.dates[0])]
        if written:
            return written not in began_in
        return began_in != [season.id for season in self.rules.holding(date)]

    def _starts_another(self, group: Group, date: dt.date, parts: list[Part]) -> bool:
        """Whether the parts of a later day are a new event: by their season, a long gap, or a second round 1."""
        season = _written_season(parts)
        both_written = bool(season and group.written_season)
        if both_written and season != group.written_season:
            return True
        kinds = {part.facts["kind"] for part in (*parts, group.parts[0])}
        if self.has_league and kinds <= {None, "league"}:
            return not both_written and self._is_next_season(group, date, season)
        had_round_one = {player for part in group.parts for player in part.round_one_players}
        plays_it_again = any(had_round_one & part.round_one_players for part in parts)
        return plays_it_again or date - group.dates[-1] > LONGEST_GAP

    def _place_undated(self, part: Part, groups: list[Group]) -> None:
        """Adds a part without a date to the only event in its sheet, or else in its file, or else of its name."""
        in_sheet = [group for group in groups if any(other.sheet == part.sheet for other in group.parts)]
        in_file = [group for group in groups if any(other.file.name == part.file.name for other in group.parts)]
        homes = in_sheet or in_file or groups
        if len(homes) == 1:
            homes[0].parts.append(part)
            return
        addresses = {part.sheet, *(each.at for each in self.parts), *(each.at for each in self.listings)}
        if addresses & self.findings.failed:
            return  # that error may be a date that could not be read
        hint = self.facts.date_hint(part)
        if hint and hint.is_ambiguous:
            self.findings.add("ambiguous_date", part.at, text=hint.text, dmy=hint.values[0], mdy=hint.values[1])
            return
        dates = sorted({home.dates[0] for home in homes} or {each.date for each in self.listings if each.date})
        self.findings.add("no_date", part.at, why="several" if dates else "none", name=part.name, dates=dates)

    def _attach_listings(self, groups: list[Group]) -> None:
        """Gives each event the rows of events.csv that are nearest to it in time, and those without a date."""

        def gap(date: dt.date, group: Group) -> dt.timedelta:
            return max(group.dates[0] - date, date - group.dates[-1], dt.timedelta())

        for group in groups:
            gaps = {}
            for date in {each.date for each in self.listings if each.date}:
                in_its_season = self.has_league and self.rules.holding(date) == self.rules.holding(group.dates[0])
                is_nearest = min(groups, key=lambda other: gap(date, other)) is group
                if is_nearest and (in_its_season or gap(date, group) <= LONGEST_GAP):
                    gaps[date] = gap(date, group)
            nearest = {date for date, days in gaps.items() if days == min(gaps.values())}
            group.listings = [each for each in self.listings if each.date in nearest]
            group.listings += [each for each in self.listings if not each.date]
            group.dates = sorted({*group.dates, *nearest})

    def split(self, key: EventKey, ruled_starts: Collection[dt.date | None]) -> list[Group]:
        """A ruling says that another event begins on each day of `ruled_starts`."""
        days = self._parts_by_day()
        groups: list[Group] = []
        for date in sorted(date for date in days if date):
            if not groups or date in ruled_starts or self._starts_another(groups[-1], date, days[date]):
                groups.append(Group(key))
            group = groups[-1]
            group.parts += days[date]
            group.dates.append(date)
            group.written_season = group.written_season or _written_season(days[date])
        for part in days.get(None, ()):
            self._place_undated(part, groups)
        self._attach_listings(groups)
        for group in groups:
            group.name = _best_name(group)
        return groups


def group_events(
    rows: pl.DataFrame, facts: EventFacts, context: Context, sources: Sources, findings: Findings
) -> tuple[pl.DataFrame, list[Group]]:
    """Adds `event_n`, each row's index in the list of groups. It is null where the row's date is missing or wrong."""
    written = [name for name in ("event", "date", *EVENT_FACTS) if rows[name].null_count() < rows.height]
    rows = rows.with_row_index("n").with_columns(part=pl.min("n").over(SHEET_OF, *written))
    by_name = _parts_by_name(rows, sources, aliases_by_term(context.aliases, "event"))
    _find_round_one_players(rows, by_name)

    ruled_starts = defaultdict(set)
    for ruling in context.rulings:
        if ruling.ruling == "different" and ruling.event and not ruling.player:
            ruled_starts[event_key(ruling.event)].add(ruling.date)

    groups, listed = [], _listings_by_name(context.events, sources)
    for key, parts in by_name.items():
        listings = listed.get(key.name, [])
        if key.folder is not None:
            listings = _nearest_in_folders(listings or listed.get(_MARKS_OF_A_COPY.sub("", key.name), []), key.folder)
        groups += _Splitter(parts, listings, facts, context.rules, findings).split(key, ruled_starts[key.name])
    return number_events(rows, groups), groups


def number_events(rows: pl.DataFrame, groups: list[Group]) -> pl.DataFrame:
    numbers = {part.number: n for n, group in enumerate(groups) if not group.is_dropped for part in group.parts}
    return rows.with_columns(event_n=pl.col("part").replace_strict(numbers, default=None, return_dtype=pl.Int32))


def doubt_blank_events(rows: pl.DataFrame, groups: list[Group], findings: Findings) -> None:
    """A row that names no event, among rows that do, goes to an event named after its file. It may be theirs."""
    if rows["event"].null_count() in (0, rows.height):
        return
    named = pl.when(pl.col("event").is_not_null()).then(pl.struct("at", "event_n"))
    rows = rows.select("at", "event", "event_n", beside=named.forward_fill().backward_fill().over(SHEET_OF))
    blank = rows.filter(pl.col("event").is_null(), pl.col("event_n") != pl.col("beside").struct["event_n"])
    for at, _, event_n, _ in blank.unique("event_n", keep="first", maintain_order=True).iter_rows():
        neighbours = blank.filter(event_n=event_n)["beside"].struct["at"].unique().sort()
        findings.add("blank_event", at, name=groups[event_n].name, holds=[at, *neighbours])
