"""The stage `check` leaves one row for each game, with its score, TP and K, and decides what must wait."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

import polars as pl

from its_analytics.ingest import schema
from its_analytics.ingest.army_lists import units_of
from its_analytics.ingest.check import accounts, rounds, scores, tiers
from its_analytics.ingest.check.armies import check_lists
from its_analytics.ingest.check.byes import doubt_byes
from its_analytics.ingest.check.calendar import doubt_dates
from its_analytics.ingest.check.cut import number_cut
from its_analytics.ingest.check.duplicates import PAIR, merge_copies
from its_analytics.ingest.check.garbled import doubt_garbled_names
from its_analytics.ingest.check.holds import Holds
from its_analytics.ingest.check.people import doubt_people
from its_analytics.ingest.check.pins import doubt_pins
from its_analytics.ingest.check.placings import settle_placings
from its_analytics.ingest.check.records import Records
from its_analytics.ingest.check.repeats import doubt_namesake_events, doubt_parts_of_events, doubt_repeats
from its_analytics.ingest.check.reports import settle_reports
from its_analytics.ingest.check.unmatched_rows import doubt_unmatched_rows
from its_analytics.ingest.check.withhold import withhold
from its_analytics.ingest.context import with_role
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
from its_analytics.ingest.starting_ratings import StartingRatings, read_starting_ratings
from its_analytics.rules.load import Rules


class Options(NamedTuple):
    closed: Collection[str] = ()  # the ids of the closed seasons
    # How many pairs of similar names we look into. A command that publishes nothing gives 0, to skip the slow doubts.
    lookalikes: int = 300
    inspect: Callable[[Ingested], None] = lambda data: None  # a further check, which needs more than the ingest has


def _check_games(
    rows: pl.DataFrame, events: pl.DataFrame, rules: Rules, sources: Sources, matcher: RulingMatcher
) -> pl.DataFrame:
    findings = matcher.findings
    rows = settle_reports(number_cut(rows, events, findings), events, sources, matcher)
    scores.check_rows(rows, rules, findings)
    games = scores.fill_scores(merge_copies(scores.clear_byes(rows), sources, findings), rules)
    scores.check_scores(games, findings)
    games = scores.award_tp(games, rules, findings)
    rounds.check_one_game_per_round(games, events, findings)
    rounds.check_last_round(games, events, findings)
    games = tiers.add_k(rounds.fill_rounds(games, sources), events, rules, findings)
    games = tiers.add_army_points(games, events, rules)
    scores.check_vp(games, findings)
    scores.doubt_level_winners(games, sources, matcher)
    check_lists(games, events, rules, findings)
    return declared(games, schema.GAMES)


def _all_results(identified: Identified, sources: Sources) -> Ingested:
    """Every game and final table, before anything is held back."""
    rows, matcher, rules = identified.rows, identified.matcher, identified.context.rules
    findings = matcher.findings
    games = _check_games(rows.filter(~pl.col("is_placing")), identified.events, rules, sources, matcher)
    events = rounds.count_rounds(games, identified.events)
    events = declared(rounds.keep_paired_events_open(games, events, rules, sources, findings), schema.EVENTS)
    games = annul_games(games, matcher)

    tables = rows.filter("is_placing")
    written = tables.join(games.filter("has_result"), on="event_n", how="semi")
    placings = settle_placings(tables.join(written, on="event_n", how="anti"), events, rules, findings)
    is_game = pl.col("id_2").is_not_null() & pl.col("has_result")
    seen = (
        frame.select("at", "date", "id_1", "id_2", is_game=is_game)
        for frame in (games, tables.with_columns(has_result=False))
    )
    return Ingested(
        context=identified.context,
        sources=sources,
        findings=findings,
        events=events,
        games=games,
        placings=declared(tiers.add_k(placings, events, rules, findings), schema.PLACINGS),
        written_standings=written,
        players=player_table(rows, identified.listed, matcher, findings),
        listed=identified.listed,
        directory=matcher.directory,
        seen=pl.concat(seen),
        matched=matcher.matched,
    )


def _doubt_across_games(data: Ingested, identified: Identified, starts: StartingRatings, lookalikes: int) -> None:
    matcher, records = identified.matcher, Records(data.games, data.placings, data.players)
    doubt_people(records, set(identified.listed["id"]), matcher, lookalikes)
    doubt_pins(records, data.context.players, matcher)
    doubt_unmatched_rows(data, starts, matcher)
    doubt_dates(data.games, data.events, identified.groups, matcher)
    doubt_repeats(data.games, identified.groups, matcher)
    doubt_namesake_events(data.games, data.events, data.sources, data.findings)
    doubt_parts_of_events(data.games, data.events, data.findings)
    scores.doubt_deciding_vp(data.games, data.events, data.context.rules, data.findings)


def _without_traces_of_held(data: Ingested, identified: Identified) -> Ingested:
    """An event with a game that waits is not final. Nor may that game give a player their name or their country."""
    if data.held.is_empty():
        return data
    rows = identified.rows.filter(pl.col("at").is_in(_loaded_addresses(data).implode()))
    already_told = Findings(data.sources)
    published = player_table(rows, identified.listed, identified.matcher, already_told)
    players = pl.concat([published, data.players.join(published, on="id", how="anti")]).sort("id")
    is_whole = ~pl.col("event_id").is_in(data.held["event_id"].drop_nulls().implode())
    return replace(data, players=players, events=data.events.with_columns(pl.col("is_final") & is_whole))


def _with_units(data: Ingested, files: list[RawFile]) -> Ingested:
    cells = pl.concat([data.games["lists_1"], data.games["lists_2"], data.placings["lists_1"]]).drop_nulls().unique()
    keys = {key for cell in cells for key in cell.split("\n")}
    units = units_of(keys, data.context.named_lists, with_role(files, "units"), data.sources, data.findings)
    return replace(data, units=units)


def _loaded_addresses(data: Ingested) -> pl.Series:
    results = data.games.select("at", "mirror_at", "has_result").filter("has_result")
    return pl.concat([results["at"], results["mirror_at"], data.placings["at"], data.written_standings["at"]])


def _with_accounts(data: Ingested, identified: Identified, files: list[RawFile]) -> Ingested:
    loaded = _loaded_addresses(data)
    data.findings.mark_loaded(loaded)
    read = pl.concat([identified.read["at"], pl.Series(list(data.findings.left_out), dtype=pl.Int64)])
    return replace(data, source_files=accounts.source_files(files, read, loaded, data.sources))


def _in_counting_order(data: Ingested) -> Ingested:
    """Sorts games by date, event name, round and time. The players' ids break ties, so the order of rows never does."""
    events = data.events.sort("sort_name", "event_id")
    order = pl.col("event_n").replace_strict(events["event_n"], range(events.height), return_dtype=pl.UInt32)
    return replace(
        data,
        events=events,
        games=data.games.sort("date", order, "round", "time", *PAIR.values(), "at", nulls_last=True),
        placings=data.placings.sort("date", order, "place", "id_1"),
    )


def check(identified: Identified, files: list[RawFile], sources: Sources, options: Options) -> Ingested:
    matcher, holds = identified.matcher, Holds(identified, sources)
    doubt_garbled_names(identified.rows, identified.context.players, sources, matcher)
    data = _all_results(identified, sources)
    doubt_byes(data.games, matcher)
    match_sanctions(data.games, data.players, matcher)
    holds.ask()

    # What has an error goes first, as one mistake should not set off a chain of doubts.
    data = withhold(data, holds.for_errors(), identified, holds.places)
    starts = read_starting_ratings(data.context, data.players, identified.rows, sources, matcher)
    data = replace(data, starts=starts.ratings)
    if options.lookalikes:
        as_if_sure = replace(data, events=rounds.settle_finality(data.events, data.games, identified, options.closed))
        _doubt_across_games(as_if_sure, identified, starts, options.lookalikes)
        options.inspect(as_if_sure)
        holds.ask()
    matcher.report_unmatched()
    data = withhold(data, holds.for_doubts(), identified, holds.places)

    data = replace(data, events=rounds.settle_finality(data.events, data.games, identified, options.closed))
    data = _with_units(_without_traces_of_held(data, identified), files)
    return _in_counting_order(_with_accounts(data, identified, files))
