"""The stages from raw files to validated frames, in order. schema.py declares what each hands on."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import polars as pl

from its_analytics.ingest import schema
from its_analytics.ingest.context import Context, read_context, ruled_states
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply, both_sides, look_up
from its_analytics.ingest.ingested import Ingested, conceal
from its_analytics.ingest.parse.armies import assign_by_outcome, read_army_codes
from its_analytics.ingest.parse.file_facts import fill_facts
from its_analytics.ingest.parse.hints import find_hints, known_dates, name_events, name_scenarios
from its_analytics.ingest.parse.sides import mark_byes, read_side
from its_analytics.ingest.parse.times import read_times, take_times
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.recognise.results import read_results
from its_analytics.ingest.resolve.copies import join_copies
from its_analytics.ingest.resolve.docket import Docket
from its_analytics.ingest.resolve.event_facts import settle_events
from its_analytics.ingest.resolve.events import Group, group_events, name_final_tables, number_events
from its_analytics.ingest.resolve.factions_and_scenarios import add_implied_extras, resolve_names
from its_analytics.ingest.resolve.hints import apply_hints, withdraw_supplied
from its_analytics.ingest.resolve.in_events import settle_in_events
from its_analytics.ingest.resolve.no_pins import drop_false_pins
from its_analytics.ingest.resolve.players import add_ids, directory_of, listed_players, player_table
from its_analytics.ingest.resolve.ruled_events import annul_events, annul_games, join_dates
from its_analytics.ingest.resolve.sanctions import match_sanctions
from its_analytics.ingest.rulings import Match
from its_analytics.ingest.schema import declared
from its_analytics.ingest.validate import accounts, rounds, scores, tiers
from its_analytics.ingest.validate.armies import check_lists
from its_analytics.ingest.validate.calendar import doubt_dates, doubt_repeats
from its_analytics.ingest.validate.cut import number_cut
from its_analytics.ingest.validate.duplicates import PAIR, merge_copies
from its_analytics.ingest.validate.people import doubt_people
from its_analytics.ingest.validate.pins import doubt_pins
from its_analytics.ingest.validate.placings import settle_placings
from its_analytics.ingest.validate.records import Records
from its_analytics.ingest.validate.reports import settle_reports
from its_analytics.ingest.wishes import honour_wishes
from its_analytics.names.cuts import find_cut
from its_analytics.rules.load import Rules
from its_analytics.text import fold

LOOKALIKES = 300  # the pairs of names that a build looks into


class _Resolved(NamedTuple):
    rows: pl.DataFrame
    events: pl.DataFrame
    groups: list[Group]  # by `event_n`, also those without a season
    read: pl.DataFrame  # `at`, `event` and `event_n` of every row, also of those that could not be resolved
    context: Context  # without false PINs and annulled events
    docket: Docket
    listed: pl.DataFrame  # players.csv, by player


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
        accounts.doubt_ignored_columns(context, findings)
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
    rows = take_times(rows).with_columns(cut=apply(rows, "round", find_cut, pl.Int32))
    known = partial(known_dates, rows, context, findings)
    rows = read_times(type_columns(rows, context.rules, context.aliases, context.date_order, findings, known))
    for column in schema.SIDE_COLUMNS:
        rows = read_side(rows, column, findings)
    rows = assign_by_outcome(mark_byes(rows, context.aliases, findings), findings)
    return declared(read_army_codes(rows, findings), schema.TYPED)


def _resolve(rows: pl.DataFrame, context: Context, literal: frozenset[str], findings: Findings) -> _Resolved:
    docket = Docket(context.rulings, context.rules, findings)
    docket.matched |= {ruling.at: Match() for ruling in ruled_states(context.rulings)}
    rows = join_dates(name_final_tables(rows, findings), docket)
    rows, players = drop_false_pins(rows, context.players, context.aliases.get("player", {}), literal, docket)
    context = replace(context, players=players)
    directory = directory_of(rows, context, literal, docket)
    listed = listed_players(context, directory, findings)
    rows, groups = group_events(add_ids(rows, directory), context, findings)
    docket.set_events(groups)
    rows = settle_in_events(rows, groups, docket)
    docket.set_events(groups := join_copies(rows, groups))
    rows, groups, listed_events = annul_events(rows, groups, context, docket)
    context = replace(context, events=listed_events)
    docket.set_events(groups)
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
    return _Resolved(declared(rows, schema.RESOLVED), events, groups, read, context, docket, listed)


def _validate_games(rows: pl.DataFrame, events: pl.DataFrame, rules: Rules, docket: Docket) -> pl.DataFrame:
    findings = docket.findings
    rows = settle_reports(number_cut(rows, findings), events, docket)
    scores.check_rows(rows, rules, findings)
    games = scores.fill_scores(merge_copies(scores.clear_byes(rows), findings), rules)
    scores.check_scores(games, findings)
    games = scores.award_tp(games, rules, findings)
    rounds.check_rounds(games, events, findings)
    games = tiers.add_k(rounds.fill_rounds(games, findings), events, rules, findings)
    games = tiers.add_army_points(games, events, rules)
    scores.check_vp(games, findings)
    scores.doubt_level_winners(games, docket)
    check_lists(games, events, rules, findings)
    return declared(games, schema.GAMES)


def _raise_doubts(data: Ingested, resolved: _Resolved, lookalikes: int) -> None:
    """About the events that have no error. A job that shows no doubts asks for no `lookalikes`, and gets none."""
    docket, records = resolved.docket, Records(data.games, data.placings, data.players)
    if lookalikes:
        doubt_people(records, set(resolved.listed["id"]), docket, lookalikes)
        doubt_pins(records, data.context.players, docket)
        doubt_dates(data.games, data.events, resolved.groups, docket)
        doubt_repeats(data.games, resolved.groups, docket)
    match_sanctions(data.games, data.players, docket)
    docket.close()


def _validate(resolved: _Resolved, files: list[RawFile], findings: Findings) -> Ingested:
    rows, context, docket, rules = resolved.rows, resolved.context, resolved.docket, resolved.context.rules
    games = _validate_games(rows.filter(~pl.col("is_placing")), resolved.events, rules, docket)
    events = declared(
        rounds.hold_open(games, rounds.count_rounds(games, resolved.events), rules, findings), schema.EVENTS
    )
    games = annul_games(games, docket)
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
    players = player_table(rows, resolved.listed, docket)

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
        directory=docket.directory,
        source_files=accounts.source_files(files, read, loaded, findings.sources),
        skipped=skipped,
        seen=seen,
        matched=docket.matched,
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


class _Run(NamedTuple):
    data: Ingested
    listed: pl.DataFrame  # players.csv, by player
    faulty_pins: dict[str, int]  # those that stand in or beside an error, and are not taken as written; with a row


def _faulty_pins(written: pl.DataFrame, data: Ingested) -> dict[str, int]:
    errors = [finding for finding in data.findings if finding.severity == "error"]
    rows = written.filter(pl.col("at").is_in([at for finding in errors for at in finding.addresses])).drop_nulls()
    kept = {pin for _, pin in data.directory.written}
    return {
        fold(pin): at for at, pin in rows.iter_rows() if pin not in kept or fold(data.directory.pin(pin)) != fold(pin)
    }


def _run_stages(files: list[RawFile], lookalikes: int, literal: frozenset[str] = frozenset()) -> _Run:
    files, context, rows, findings = _recognise(files)
    find_hints(context, findings)
    rows = name_events(fill_facts(rows, context.settings, findings), context, findings)
    rows = parse(name_scenarios(rows, findings), context, findings)
    pins = pl.concat([both_sides(rows, "pin", shared=("at",)), context.players.select("at", "pin")])
    resolved = _resolve(rows, context, literal, findings)
    del rows  # each stage's frame makes room for the next
    data = _validate(resolved, files, findings)
    _raise_doubts(data, resolved, lookalikes)
    return _Run(data, resolved.listed, _faulty_pins(pins, data) if findings.failed else {})


def _with_literal_pins(files: list[RawFile], lookalikes: int) -> _Run:
    """Taking two spellings for one PIN, or a placeholder for none, never stops a build: they then stay as written."""
    run, literal = _run_stages(files, lookalikes), dict[str, int]()
    while run.faulty_pins.keys() - literal.keys():
        more = run.faulty_pins | literal
        other = _run_stages(files, lookalikes, frozenset(more))
        if len(other.data.findings.failed) >= len(run.data.findings.failed):
            break
        run, literal = other, more
    for pin, at in literal.items():
        run.data.findings.add("pin_as_written", at, pin=pin.upper())
    return run


def ingest(files: list[RawFile], *, anonymise: bool = True, lookalikes: int = LOOKALIKES) -> Ingested:
    """A title or a column that a file can do without never stops a build: the file is then read plainly."""
    run = _with_literal_pins(files, lookalikes)
    blamed = accounts.errors_beside_options(run.data.findings)
    while blamed:
        plain = _with_literal_pins([file._replace(plainly=file.name in blamed) for file in files], lookalikes)
        if still := blamed.keys() & accounts.first_errors(plain.data.findings).keys():
            blamed = {name: fields for name, fields in blamed.items() if name not in still}
            continue
        run = plain
        for at, source in run.data.findings.sources.items():
            if source.file.name in blamed:
                run.data.findings.add("read_plainly", at, **blamed.pop(source.file.name))
    data = _in_counting_order(run.data)
    return conceal(data, run.listed) if anonymise else data
