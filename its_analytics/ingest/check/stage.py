"""The stage `check`: each game once, with its score, TP and K."""

from dataclasses import replace

import polars as pl

from its_analytics.ingest import schema
from its_analytics.ingest.check import accounts, rounds, scores, tiers
from its_analytics.ingest.check.armies import check_lists
from its_analytics.ingest.check.calendar import doubt_dates
from its_analytics.ingest.check.cut import number_cut
from its_analytics.ingest.check.duplicates import PAIR, merge_copies
from its_analytics.ingest.check.garbled import warn_of_garbled_names
from its_analytics.ingest.check.people import doubt_people
from its_analytics.ingest.check.pins import doubt_pins
from its_analytics.ingest.check.placings import settle_placings
from its_analytics.ingest.check.records import Records
from its_analytics.ingest.check.repeats import doubt_repeats
from its_analytics.ingest.check.reports import settle_reports
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.identify.players import player_table
from its_analytics.ingest.identify.ruled_events import annul_games
from its_analytics.ingest.identify.sanctions import match_sanctions
from its_analytics.ingest.identify.stage import Identified
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.schema import declared
from its_analytics.ingest.sources import Sources
from its_analytics.rules.load import Rules


def _validate_games(
    rows: pl.DataFrame, events: pl.DataFrame, rules: Rules, sources: Sources, matcher: RulingMatcher
) -> pl.DataFrame:
    findings = matcher.findings
    rows = settle_reports(number_cut(rows, findings), events, sources, matcher)
    scores.check_rows(rows, rules, findings)
    games = scores.fill_scores(merge_copies(scores.clear_byes(rows), sources, findings), rules)
    scores.check_scores(games, findings)
    games = scores.award_tp(games, rules, findings)
    rounds.check_rounds(games, events, findings)
    games = tiers.add_k(rounds.fill_rounds(games, sources), events, rules, findings)
    games = tiers.add_army_points(games, events, rules)
    scores.check_vp(games, findings)
    scores.doubt_level_winners(games, matcher)
    check_lists(games, events, rules, findings)
    return declared(games, schema.GAMES)


def _raise_doubts(data: Ingested, resolved: Identified, lookalikes: int) -> None:
    """About the events that have no error. A job that shows no doubts asks for no `lookalikes`, and gets none."""
    matcher, records = resolved.matcher, Records(data.games, data.placings, data.players)
    if lookalikes:
        doubt_people(records, set(resolved.listed["id"]), matcher, lookalikes)
        doubt_pins(records, data.context.players, matcher)
        doubt_dates(data.games, data.events, resolved.groups, matcher)
        doubt_repeats(data.games, resolved.groups, matcher)
    match_sanctions(data.games, data.players, matcher)
    matcher.warn_of_unmatched()


def _validate(resolved: Identified, files: list[RawFile], sources: Sources, findings: Findings) -> Ingested:
    rows, context, matcher, rules = resolved.rows, resolved.context, resolved.matcher, resolved.context.rules
    games = _validate_games(rows.filter(~pl.col("is_placing")), resolved.events, rules, sources, matcher)
    events = declared(
        rounds.hold_open(games, rounds.count_rounds(games, resolved.events), rules, sources, findings), schema.EVENTS
    )
    games = annul_games(games, matcher)
    tables = rows.filter("is_placing")
    written = tables.join(games.filter("has_result"), on="event_n", how="semi")
    placings = settle_placings(tables.join(written, on="event_n", how="anti"), events, rules, findings)
    placings = declared(tiers.add_k(placings, events, rules, findings), schema.PLACINGS)
    is_game = pl.col("id_2").is_not_null() & pl.col("has_result")
    seen = pl.concat(
        frame.select("at", "date", "id_1", "id_2", is_game=is_game)
        for frame in (games, tables.with_columns(has_result=False))
    )

    seasonless = {n for n, group in enumerate(resolved.groups) if not group.is_dropped} - set(events["event_n"])
    faulty = accounts.faulty_events(resolved.read, resolved.groups, sources, findings) | seasonless
    skipped = accounts.account_for_skipped(resolved.read, faulty, sources, findings)
    if faulty:
        sound = ~pl.col("event_n").is_in(list(faulty))
        rows, games, placings, written, events = (f.filter(sound) for f in (rows, games, placings, written, events))
    players = player_table(rows, resolved.listed, matcher)

    results = games.select("at", "mirror_at", "has_result").filter("has_result")
    loaded = pl.concat([results["at"], results["mirror_at"], placings["at"], written["at"]])
    findings.mark_loaded(loaded)
    read = pl.concat([resolved.read["at"], pl.Series(list(findings.left_out), dtype=pl.Int64)])
    return Ingested(
        context=context,
        sources=sources,
        findings=findings,
        events=events,
        games=games,
        placings=placings,
        written_standings=written,
        players=players,
        directory=matcher.directory,
        source_files=accounts.source_files(files, read, loaded, sources),
        skipped=skipped,
        seen=seen,
        matched=matcher.matched,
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


def check(
    identified: Identified, files: list[RawFile], sources: Sources, findings: Findings, lookalikes: int
) -> Ingested:
    warn_of_garbled_names(identified.rows, identified.context.players, sources, findings)
    data = _validate(identified, files, sources, findings)
    _raise_doubts(data, identified, lookalikes)
    return _in_counting_order(data)
