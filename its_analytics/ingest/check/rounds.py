"""Checks the written rounds, fills in the missing ones, and says how far each event has come."""

import hashlib
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import both_sides, mapped
from its_analytics.ingest.identify.stage import Identified
from its_analytics.ingest.read.encoding import as_plain_utf8
from its_analytics.ingest.read.files import RECORDS, TEXT
from its_analytics.ingest.rulings import LEAGUE
from its_analytics.ingest.sources import Source, Sources
from its_analytics.names.cuts import CUT, FINAL
from its_analytics.rules.load import Rules
from its_analytics.rules.season import Kind


def check_one_game_per_round(games: pl.DataFrame, events: pl.DataFrame, findings: Findings) -> None:
    games = games.select("event_n", "round", "at", "has_result", "^(player|id)_[12]$")
    played = games.filter("has_result", pl.col("id_1").ne_missing(pl.col("id_2"))).drop_nulls("round")
    seats = both_sides(played, "id", "player", shared=("event_n", "round", "at")).drop_nulls("id")
    seat = ["event_n", "round", "id"]
    twice = seats.filter(seats.select(seat).is_duplicated()).sort("at")
    if twice.is_empty():
        return
    twice = twice.with_columns(there=pl.col("at").shift().over(seat), who=pl.coalesce("player", "id"))
    twice = twice.drop_nulls("there").join(events.select("event_n", "kind"), on="event_n")
    findings.each("twice_in_round", twice.filter(pl.col("kind") != LEAGUE))
    findings.each("twice_in_league_round", twice.filter(pl.col("kind") == LEAGUE))


def check_last_round(games: pl.DataFrame, events: pl.DataFrame, findings: Findings) -> None:
    stated = events.drop_nulls("stated_rounds").select("event_n", "stated_rounds")
    before_cut = games.filter(pl.col("cut").is_null()).select("event_n", "at", "round")
    late = before_cut.join(stated, on="event_n").filter(pl.col("round") > pl.col("stated_rounds"))
    findings.each("round_past_last", late.sort("at").unique("event_n", keep="first"))


def _following_rounds(games: pl.DataFrame) -> pl.Series:
    """Gives the round of each game. The games must be in order of event, and then in order of play."""
    rounds = []
    current_event = None
    last_round = Counter[str]()  # by player
    for event_n, one, two, written in games.select("event_n", "id_1", "id_2", "round").iter_rows():
        if event_n != current_event:
            current_event = event_n
            last_round.clear()
        number = written or max(last_round[one], last_round[two]) + 1
        rounds.append(number)
        last_round[one] = max(last_round[one], number)
        if two:
            last_round[two] = max(last_round[two], number)
    return pl.Series(rounds, dtype=pl.Int32)


def _checksum_of_content(source: Source) -> str | None:
    """Orders the files of one day. It must not depend on a file's name, its line ends or its encoding."""
    file = source.file
    if source.layout and file.extension in (*TEXT, *RECORDS):
        return hashlib.sha256(as_plain_utf8(file.data, file.encoding)).hexdigest()
    return file.sha256


def fill_rounds(games: pl.DataFrame, sources: Sources) -> pl.DataFrame:
    """A missing round is one more than the later of both players' previous rounds in the event."""
    games = games.with_columns(round_written=pl.col("round").is_not_null())
    if not games["round"].null_count():
        return games
    is_to_number = games.select(pl.col("has_result") & ~pl.col("round_written").all().over("event_n")).to_series()
    cut_last = -pl.col("cut").fill_null(CUT)
    checksum = sources.per_sheet(_checksum_of_content, pl.String)
    # Within a day written rounds go first, so that the order of their rows cannot matter.
    order_of_play = ["event_n", "date", cut_last, "round", "time", checksum, "at", "n"]
    to_number = games.filter(is_to_number).sort(order_of_play, nulls_last=True)
    return pl.concat([games.filter(~is_to_number), to_number.with_columns(round=_following_rounds(to_number))])


def _highest_written_rounds(games: pl.DataFrame) -> pl.DataFrame:
    written = pl.when("round_written").then("round")
    final_is_played = (pl.col("cut").eq_missing(FINAL) & pl.col("has_result")).any()
    return games.group_by("event_n").agg(
        highest=written.max(),
        highest_played=written.filter(pl.col("has_result") & ~pl.col("is_bye")).max(),
        highest_pending=written.filter(~pl.col("has_result")).max(),
        awaits_final=pl.col("cut").is_not_null().any() & ~final_is_played,
    )


def _most_games_of_a_player(games: pl.DataFrame) -> pl.DataFrame:
    seats = both_sides(games, "id", shared=("event_n", "has_result")).drop_nulls("id")
    players = seats.group_by("event_n", "id").agg(paired=pl.len(), played=pl.sum("has_result"))
    return players.group_by("event_n").agg(most_paired=pl.max("paired"), most_played=pl.max("played"))


def count_rounds(games: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """Adds the events' `rounds`, `rounds_played` and `is_final`.

    An event without written rounds has as many as the games of its busiest player.
    """
    highest = _highest_written_rounds(games)
    has_no_written_round = pl.col("highest").is_null()
    pairings = games.select("event_n", "id_1", "id_2", "has_result")
    most = _most_games_of_a_player(pairings.join(highest.filter(has_no_written_round), on="event_n", how="semi"))
    counted = events.join(highest, on="event_n", how="left").join(most, on="event_n", how="left")

    rounds = pl.coalesce("stated_rounds", "highest", "most_paired").cast(pl.Int32)
    rounds_played = (
        pl.when(has_no_written_round)
        .then(pl.coalesce("most_played", "stated_rounds"))
        .otherwise(pl.col("highest_played").fill_null(0))
        .cast(pl.Int32)
    )
    last_round_is_over = (rounds_played >= rounds) & pl.col("highest_pending").ne_missing(rounds)
    is_final = last_round_is_over & ~pl.col("awaits_final").fill_null(False)
    return counted.select(*events.columns, rounds=rounds, rounds_played=rounds_played, is_final=is_final)


class _PairedEvent(NamedTuple):
    """An event that is run on the sheets that `its pair` writes."""

    event_n: int
    at: int
    event_name: str
    season: str
    kind: Kind
    extras: list[str]
    players: int
    rounds: int
    rounds_played: int


def keep_paired_events_open(
    games: pl.DataFrame, events: pl.DataFrame, rules: Rules, sources: Sources, findings: Findings
) -> pl.DataFrame:
    """An event on our pairing sheets that states no rounds is under way until it has the usual number, or a cut.

    A league that has no usual number of rounds stays under way.
    """
    if not any(source.is_pairing_sheet for source in sources):
        return events
    paired = games.filter(sources.per_sheet(lambda source: source.is_pairing_sheet, pl.Boolean))
    sizes = paired.group_by("event_n").agg(players=pl.col("id_1").append(pl.col("id_2")).drop_nulls().n_unique())
    unstated = events.filter(pl.col("stated_rounds").is_null()).join(sizes, on="event_n", maintain_order="left")
    without_cut = unstated.join(games.drop_nulls("cut"), on="event_n", how="anti", maintain_order="left")

    rounds_due = {}
    for event in map(_PairedEvent._make, without_cut.select(_PairedEvent._fields).iter_rows()):
        usual = rules.seasons[event.season].usual_rounds(event.kind, event.players, event.extras)
        is_under_way = event.rounds < usual if usual else event.kind == LEAGUE
        if is_under_way:
            rounds_due[event.event_n] = usual or event.rounds
            findings.add("under_way", event.at, name=event.event_name, played=event.rounds_played)
    due = pl.col("event_n").replace_strict(rounds_due, default=None, return_dtype=pl.Int32)
    return events.with_columns(rounds=pl.coalesce(due, "rounds"), is_final=pl.col("is_final") & due.is_null())


def settle_finality(
    events: pl.DataFrame, games: pl.DataFrame, identified: Identified, closed: Collection[str]
) -> pl.DataFrame:
    """Nothing in a league's games shows that it is over, unless it states its rounds or has a final.

    So it stays open until its season is closed or a later one has games. `final` in events.csv has the last word.
    """
    seasons = identified.context.rules.seasons
    latest_start = max((seasons[season].start for season in events["season"].unique()), default=None)
    over = [key for key, season in seasons.items() if key in closed or (latest_start and season.end < latest_start)]
    has_final = pl.col("event_n").is_in(games.filter(cut=FINAL)["event_n"].implode())
    is_endless = (pl.col("kind") == LEAGUE) & pl.col("stated_rounds").is_null() & ~has_final

    answers = dict(identified.context.events.drop_nulls("final").select("at", "final").iter_rows())
    stated = {
        n: answers[listing.at]
        for n, group in enumerate(identified.groups if answers else ())
        for listing in group.listings
        if listing.at in answers
    }
    by_games = pl.col("is_final") & (~is_endless | pl.col("season").is_in(over))
    return events.with_columns(is_final=pl.coalesce(mapped("event_n", stated, pl.Boolean), by_games))
