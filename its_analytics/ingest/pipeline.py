"""The stages from raw files to validated frames, in order. schema.py declares what each hands on."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest import privacy, schema
from its_analytics.ingest.context import Context, read_context
from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.frames import look_up
from its_analytics.ingest.parse.armies import assign_by_outcome, read_army_codes
from its_analytics.ingest.parse.file_facts import fill_facts
from its_analytics.ingest.parse.hints import find_hints, known_dates, name_events
from its_analytics.ingest.parse.sides import mark_byes, read_side
from its_analytics.ingest.parse.times import read_times, take_times
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.recognise.results import read_results
from its_analytics.ingest.resolve.copies import join_copies
from its_analytics.ingest.resolve.event_facts import settle_events
from its_analytics.ingest.resolve.events import Group, group_events, name_final_tables, number_events
from its_analytics.ingest.resolve.factions_and_scenarios import add_implied_extras, resolve_names
from its_analytics.ingest.resolve.hints import apply_hints, withdraw_supplied
from its_analytics.ingest.resolve.players import add_ids, directory_of, listed_players, player_table, settle_by_event
from its_analytics.ingest.schema import declared
from its_analytics.ingest.validate import accounts, rounds, scores, tiers
from its_analytics.ingest.validate.armies import check_lists
from its_analytics.ingest.validate.duplicates import PAIR, merge_copies
from its_analytics.ingest.validate.lookalikes import warn_of_lookalikes
from its_analytics.ingest.validate.placings import settle_placings
from its_analytics.ingest.wishes import honour_wishes
from its_analytics.names.players import Players
from its_analytics.rules.load import Rules
from its_analytics.text import fold, term

_KEPT_AS_WRITTEN = ("unknown_faction", "unknown_scenario", "unknown_extra")


class _Resolved(NamedTuple):
    rows: pl.DataFrame
    events: pl.DataFrame
    groups: list[Group]  # by `event_n`, also those without a season
    read: pl.DataFrame  # `at`, `event` and `event_n` of every row, also of those that could not be resolved
    directory: Players
    listed: pl.DataFrame  # players.csv, by player


@dataclass(frozen=True)
class Ingested:
    """What the raw files say. Events with an error are left out of the frames, whole."""

    context: Context
    findings: Findings
    events: pl.DataFrame  # in order of name
    games: pl.DataFrame  # byes and games not yet played too, in the order in which they count
    placings: pl.DataFrame  # the final tables of events without games
    written_standings: pl.DataFrame  # final tables beside games
    players: pl.DataFrame
    directory: Players
    source_files: list[dict[str, Any]]
    skipped: list[str]  # the names of the events left out
    seen: pl.DataFrame  # every game and placing, faulty events' too, for saying what a file held
    scrub: privacy.Scrub = field(default_factory=privacy.Scrub)

    @property
    def hidden(self) -> dict[str, str]:
        """The ids that anonymous players have in the frames, by their real ones."""
        return self.scrub.public_ids

    @property
    def can_skip(self) -> bool:
        return accounts.can_skip(self.findings)

    @property
    def unreadable(self) -> list[str]:
        return list(accounts.unreadable_files(self.findings))

    @property
    def problems(self) -> list[Problem]:
        return self.in_words(self.findings)

    def in_words(self, findings: Iterable[Finding]) -> list[Problem]:
        """Findings as problems that can be published."""
        return [self.scrub.problem(finding, self.findings) for finding in findings]


def _recognise(files: list[RawFile]) -> tuple[list[RawFile], Context, pl.DataFrame, Findings]:
    """The demo is read only if nothing else holds results; else it is passed over among the files given back."""

    def read(chosen: list[RawFile]) -> tuple[Context, pl.DataFrame, Findings]:
        findings = Findings()
        context = read_context(chosen, findings)
        stated = {name: settings.stated for name, settings in context.settings.items()}
        listed = set(map(fold, context.players["player"].drop_nulls()))
        results = (file for file in context.files if file.role == "results")
        rows = read_results(results, context.headers, stated, listed, findings)
        accounts.warn_of_absent_columns(context, findings)
        accounts.warn_of_unread_files(chosen, findings)
        return replace(context, players=honour_wishes(context.players, context.headers, findings)), rows, findings

    context, rows, findings = read([file for file in files if not file.in_demo])
    if any(file.in_demo for file in files):
        if rows.is_empty() and not any(findings.sources.of(at).file.role == "results" for at in findings.failed):
            return files, *read(files)
        findings.add("demo_left_out")
        files = [f._replace(role="passed over", note="the simulated demo") if f.in_demo else f for f in files]
    return files, context, rows, findings


def parse(rows: pl.DataFrame, context: Context, findings: Findings) -> pl.DataFrame:
    rows = take_times(rows)
    known = partial(known_dates, rows, context, findings)
    rows = read_times(type_columns(rows, context.rules, context.aliases, context.date_order, findings, known))
    for column in schema.SIDE_COLUMNS:
        rows = read_side(rows, column, findings)
    rows = assign_by_outcome(mark_byes(rows, context.aliases, findings), findings)
    return declared(read_army_codes(rows, findings), schema.TYPED)


def _resolve(rows: pl.DataFrame, context: Context, findings: Findings) -> _Resolved:
    rows = name_final_tables(rows, findings)
    directory = directory_of(rows, context)
    listed = listed_players(context, directory, findings)
    rows, groups = group_events(add_ids(rows, directory), context, findings)
    rows = settle_by_event(rows, directory, findings)
    groups = join_copies(rows, groups)
    apply_hints(groups, findings)
    withdraw_supplied(groups, findings)
    events = settle_events(groups, context, findings)
    rows = number_events(rows, groups)
    read = rows.select("at", "event", "event_n")

    rows = look_up(declared(rows, schema.RESOLVED), events.select("event_n", "season", "start_date"), "event_n")
    has_opponent = pl.col("id_2").is_not_null() | pl.col("is_bye") | pl.col("is_placing")
    rows = rows.drop_nulls(["season", "id_1"]).filter(has_opponent)
    rows = resolve_names(rows.with_columns(pl.col("date").fill_null(pl.col("start_date"))), events, context, findings)
    events = declared(add_implied_extras(events, rows, context.rules), schema.RESOLVED_EVENTS)
    return _Resolved(declared(rows, schema.RESOLVED), events, groups, read, directory, listed)


def _validate_games(rows: pl.DataFrame, events: pl.DataFrame, rules: Rules, findings: Findings) -> pl.DataFrame:
    scores.check_rows(rows, rules, findings)
    games = scores.fill_scores(merge_copies(scores.clear_byes(rows), findings), rules)
    scores.check_scores(games, findings)
    games = scores.award_tp(games, rules, findings)
    rounds.check_rounds(games, events, findings)
    games = tiers.add_k(rounds.fill_rounds(games, findings), events, rules, findings)
    games = tiers.add_army_points(games, events, rules)
    scores.check_vp(games, findings)
    check_lists(games, events, rules, findings)
    return declared(games, schema.GAMES)


def _validate(resolved: _Resolved, files: list[RawFile], context: Context, findings: Findings) -> Ingested:
    rows, rules = resolved.rows, context.rules
    games = _validate_games(rows.filter(~pl.col("is_placing")), resolved.events, rules, findings)
    events = declared(rounds.count_rounds(games, resolved.events), schema.EVENTS)
    tables = rows.filter("is_placing")
    written = tables.join(games.filter("has_result"), on="event_n", how="semi")
    placings = settle_placings(tables.join(written, on="event_n", how="anti"), events, rules, findings)
    placings = declared(tiers.add_k(placings, events, rules, findings), schema.PLACINGS)
    is_game = pl.col("id_2").is_not_null() & pl.col("has_result")
    seen = pl.concat(
        frame.select("at", "date", "id_1", "id_2", is_game=is_game)
        for frame in (games, tables.with_columns(has_result=False))
    )

    seasonless = set(range(len(resolved.groups))) - set(events["event_n"])
    faulty = accounts.faulty_events(resolved.read, resolved.groups, findings) | seasonless
    skipped = accounts.account_for_skipped(resolved.read, faulty, findings)
    if faulty:
        sound = ~pl.col("event_n").is_in(list(faulty))
        rows, games, placings, written, events = (f.filter(sound) for f in (rows, games, placings, written, events))
    players = player_table(rows, resolved.listed, resolved.directory)
    warn_of_lookalikes(rows, players, findings)

    results = games.select("at", "mirror_at", "has_result").filter("has_result")
    loaded = pl.concat([results["at"], results["mirror_at"], placings["at"], written["at"]])
    findings.mark_loaded(loaded)
    read = pl.concat([resolved.read["at"], pl.Series(list(findings.left_out), dtype=pl.Int64)])
    return Ingested(
        context=context,
        findings=findings,
        events=events,
        games=games,
        placings=placings,
        written_standings=written,
        players=players,
        directory=resolved.directory,
        source_files=accounts.source_files(files, read, loaded, findings.sources),
        skipped=skipped,
        seen=seen,
    )


def _conceal(data: Ingested, listed: pl.DataFrame) -> Ingested:
    """Takes anonymous players' names and PINs out of the frames."""
    anonymous = listed.filter("anonymous")
    if anonymous.is_empty():
        return data
    scrub, alike = privacy.scrub_for(anonymous["id"].to_list(), data.context.players, data.players, data.directory)
    data.findings.each("hidden_lookalike", alike)
    data.findings.each("anonymous_absent", anonymous.join(data.players, on="id", how="anti"))
    free_text = {term(f.fields.get("text") or f.fields["extra"]) for f in data.findings if f.code in _KEPT_AS_WRITTEN}
    return replace(
        data,
        events=privacy.hide_in_events(data.events, scrub, free_text),
        games=privacy.hide_in_rows(data.games, scrub, free_text),
        placings=privacy.hide_in_rows(data.placings, scrub, free_text),
        written_standings=privacy.hide_in_rows(data.written_standings, scrub, free_text),
        players=privacy.hide_players(data.players, scrub),
        scrub=scrub,
    )


def _in_counting_order(data: Ingested) -> Ingested:
    """By date, event name, round and time. After that the players' ids decide, so that the order of rows cannot."""
    events = data.events.sort("sort_name", "event_id")
    order = pl.col("event_n").replace_strict(events["event_n"], range(events.height), return_dtype=pl.UInt32)
    return replace(
        data,
        events=events,
        games=data.games.sort("date", order, "round", "time", *PAIR.values(), "at", nulls_last=True),
        placings=data.placings.sort("date", order, "place", "id_1"),
    )


def _run_stages(files: list[RawFile]) -> tuple[Ingested, pl.DataFrame]:
    """The frames, and players.csv by player."""
    files, context, rows, findings = _recognise(files)
    find_hints(context, findings)
    rows = parse(name_events(fill_facts(rows, context.settings, findings), context, findings), context, findings)
    resolved = _resolve(rows, context, findings)
    del rows  # each stage's frame makes room for the next
    return _validate(resolved, files, context, findings), resolved.listed


def ingest(files: list[RawFile], *, anonymise: bool = True) -> Ingested:
    """A title or a column that a file can do without never stops a build: the file is then read plainly."""
    data, listed = _run_stages(files)
    blamed = accounts.errors_beside_options(data.findings)
    while blamed:
        plain = _run_stages([file._replace(plainly=file.name in blamed) for file in files])
        if still := blamed.keys() & accounts.first_errors(plain[0].findings).keys():
            blamed = {name: fields for name, fields in blamed.items() if name not in still}
            continue
        data, listed = plain
        for at, source in data.findings.sources.items():
            if source.file.name in blamed:
                data.findings.add("read_plainly", at, **blamed.pop(source.file.name))
    data = _in_counting_order(data)
    return _conceal(data, listed) if anonymise else data
