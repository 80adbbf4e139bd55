"""The steps from raw files to validated frames, in order."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest import privacy
from its_analytics.ingest.context import Context, fill_facts, read_context
from its_analytics.ingest.findings import Log
from its_analytics.ingest.frames import apply, look_up
from its_analytics.ingest.parse import types as cells
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.recognise.results import read_results
from its_analytics.ingest.resolve import events as grouping
from its_analytics.ingest.resolve import players as identity
from its_analytics.ingest.resolve.event_facts import add_k, settle_events
from its_analytics.ingest.resolve.factions_and_scenarios import Names, resolve_names
from its_analytics.ingest.validate import accounts, rounds, scores
from its_analytics.ingest.validate.duplicates import merge_copies
from its_analytics.ingest.validate.lookalikes import warn_of_lookalikes
from its_analytics.ingest.validate.placings import settle_placings

_EVENT_ONLY = ("event", "season", "kind", "country", "k", "extras", "rounds", "scenarios", "part")


@dataclass(frozen=True)
class Ingested:
    """What the raw files say. Events with an error are left out of the frames, whole."""

    context: Context
    events: pl.DataFrame
    games: pl.DataFrame  # byes and games not yet played too, in the order in which they count
    placings: pl.DataFrame  # the final tables of events without games
    written_standings: pl.DataFrame  # final tables beside games
    players: pl.DataFrame
    source_files: list[dict[str, Any]]
    skipped: list[str]  # the names of the events left out
    can_skip: bool  # no error is in a file that bears on every event
    seen: pl.DataFrame  # every game and placing, faulty events' too, for saying what a file held
    directory: identity.Directory
    log: Log
    scrub: privacy.Scrub

    @property
    def problems(self) -> list[Problem]:
        return [privacy.scrub_problem(problem, self.scrub) for problem in self.log.problems]


def _read(files: list[RawFile], log: Log) -> tuple[list[RawFile], Context, pl.DataFrame]:
    """The demo is read only if nothing else holds results."""
    own = [file for file in files if not file.in_demo]
    context = read_context(own, log)
    rows = read_results((file for file in own if file.role == "results"), context.headers, log)
    if len(own) == len(files):
        return files, context, rows
    if rows.height or any(log.source(at).file.role == "results" for at in log.failed):
        log.problems.append(
            Problem("note", "demo_left_out", "The simulated demo is left out, as there are other results.")
        )
        return (
            [f._replace(role="passed over", note="the simulated demo") if f.in_demo else f for f in files],
            context,
            rows,
        )
    for record in (log.sources, log.problems, log.failed):
        record.clear()
    context = read_context(files, log)
    return (
        files,
        context,
        read_results((file for file in files if file.role == "results"), context.headers, log),
    )


def ingest(files: list[RawFile], *, anonymise: bool = True) -> Ingested:
    log = Log()
    files, context, rows = _read(files, log)
    rules = context.rules

    rows = cells.type_columns(fill_facts(rows, files, log), rules, context.aliases, context.date_order, log)
    for column in ("first_turn", "forfeit", "winner"):
        rows = cells.read_side(rows, column, log)
    rows = grouping.name_final_tables(cells.mark_byes(rows, context.aliases, log), log)

    directory = identity.Directory(rows, context)
    listed = identity.listed_players(context, directory, log)
    rows, groups = grouping.group_events(identity.add_ids(rows, directory), context, log)
    rows = identity.settle_by_event(rows, directory, log)
    groups = grouping.join_copies(rows, groups)
    events = settle_events(groups, context, log)
    rows = grouping.number_events(rows, groups)
    read = rows.select("at", "event", "event_n")

    rows = look_up(rows.drop(_EVENT_ONLY), events.select("event_n", "season", "start_date"), "event_n").drop_nulls(
        "season"
    )
    rows = rows.filter(
        pl.col("id_1").is_not_null() & (pl.col("id_2").is_not_null() | pl.col("is_bye") | pl.col("is_placing"))
    )
    rows, events = resolve_names(
        rows.with_columns(pl.col("date").fill_null(pl.col("start_date"))),
        events,
        Names(rules, context.aliases),
        log,
    )

    games = scores.check_rows(rows.filter(~pl.col("is_placing")), rules, log)
    games = scores.score(merge_copies(games, log), rules, log)
    rounds.check_rounds(games, events, log)
    games = add_k(rounds.fill_rounds(games, log), events, rules, log)
    games = scores.check_vp(games, events, rules, log)
    events = rounds.count_rounds(games, events)
    tables = rows.filter("is_placing")
    written = tables.join(games.filter("is_played"), on="event_n", how="semi")
    placings = add_k(settle_placings(tables.join(written, on="event_n", how="anti"), events, log), events, rules, log)

    seen = pl.concat(
        frame.select("at", "date", "id_1", "id_2", is_game=pl.col("id_2").is_not_null() & pl.col("op_1").is_not_null())
        for frame in (games, tables)
    )
    faulty = accounts.faulty_events(read, groups, log) | (set(range(len(groups))) - set(events["event_n"]))
    skipped = accounts.account_for_skipped(read, faulty, log)
    if faulty:
        rows, games, placings, written, events = (
            f.filter(~pl.col("event_n").is_in(list(faulty))) for f in (rows, games, placings, written, events)
        )
    players = identity.player_table(rows, listed, directory)
    warn_of_lookalikes(rows, players, log)

    numbers = privacy.opaque_ids(listed) if anonymise else {}
    scrub = privacy.scrubber(numbers, directory)
    if numbers:
        absent = listed.filter("anonymous").join(players, on="id", how="anti")
        log.each(
            absent,
            "warning",
            "anonymous_absent",
            "This anonymous player is in no results.",
            "Check the name and the PIN, or they may be shown under another.",
        )
        players = privacy.hide_players(players, numbers)
        games, placings, written = (
            f.with_columns(privacy.hide_ids(numbers, "id_1", "id_2")) for f in (games, placings, written)
        )
        events = events.with_columns(apply(events, "event_name", scrub))

    del rows, tables  # sorting copies the games, so these make room first
    events = events.sort("sort_name", "event_id").with_row_index("event_order")
    games, placings = (look_up(f, events.select("event_n", "event_order"), "event_n") for f in (games, placings))
    played = games.select("at", "mirror_at", "is_played").filter("is_played")
    loaded = pl.concat([played["at"], played["mirror_at"], placings["at"], written["at"]])
    log.mark_loaded(loaded)
    return Ingested(
        context=context,
        events=events,
        games=games.sort("date", "event_order", "round", "low", "high", "at", nulls_last=True).drop("low", "high", "n"),
        placings=placings.sort("date", "event_order", "place", "id_1"),
        written_standings=written,
        players=players,
        source_files=accounts.source_files(
            files, pl.concat([read["at"], pl.Series(list(log.left_out), dtype=pl.Int64)]), loaded, log
        ),
        skipped=skipped,
        can_skip=accounts.can_skip(log),
        seen=seen,
        directory=directory,
        log=log,
        scrub=scrub,
    )
