"""Rounds: checking the written ones, and filling in the missing."""

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import both_sides
from its_analytics.names.cuts import CUT, FINAL
from its_analytics.rules.load import Rules


def check_rounds(games: pl.DataFrame, events: pl.DataFrame, findings: Findings) -> None:
    """Nobody plays a written round twice, and none is past the event's last."""
    written = games.filter(pl.col("has_result") & pl.col("id_1").ne_missing(pl.col("id_2"))).drop_nulls("round")
    seat = ["event_n", "round", "id"]
    seats = both_sides(written, "id", "player", shared=("event_n", "round", "at")).drop_nulls("id")
    twice = seats.filter(pl.len().over(seat) > 1).sort("at")
    if twice.height:
        twice = twice.with_columns(there=pl.col("at").shift().over(seat), who=pl.coalesce("player", "id"))
        twice = twice.drop_nulls("there").join(events.select("event_n", "kind"), on="event_n")
        findings.each("twice_in_round", twice.filter(pl.col("kind") != "league"))
        findings.each("twice_in_league_round", twice.filter(pl.col("kind") == "league"))
    stated = events.drop_nulls("stated_rounds").select("event_n", "stated_rounds")
    late = games.filter(pl.col("cut").is_null()).select("event_n", "at", "round").join(stated, on="event_n")
    late = late.filter(pl.col("round") > pl.col("stated_rounds"))
    findings.each("round_past_last", late.sort("at").unique("event_n", keep="first"))


def fill_rounds(games: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """A missing round is one more than the later of both players' previous rounds in the event."""
    games = games.with_columns(round_written=pl.col("round").is_not_null())
    if not games["round"].null_count():
        return games
    games = games.with_columns(gaps=~pl.col("round_written").all().over("event_n") & pl.col("has_result"))
    checksum = findings.sources.per_sheet(lambda source: source.file.sha256, pl.String)
    # Within a day written rounds go first, so that the order of their rows cannot matter.
    stage = -pl.col("cut").fill_null(CUT)
    gaps = games.filter("gaps").sort("event_n", "date", stage, "round", "time", checksum, "at", "n", nulls_last=True)
    rounds, last, current = [], dict[str | None, int](), None
    for event, one, two, number in gaps.select("event_n", "id_1", "id_2", "round").iter_rows():
        if event != current:
            last, current = {}, event
        before = last.get(one, 0), last.get(two, 0) if two else 0
        rounds.append(number := number or max(before) + 1)
        last[one], last[two] = max(before[0], number), max(before[1], number)
    filled = gaps.with_columns(round=pl.Series(rounds, dtype=pl.Int32))
    return pl.concat([games.filter(~pl.col("gaps")), filled]).drop("gaps")


def count_rounds(games: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """Adds the events' `rounds`, `rounds_played` and `is_final`."""
    written = pl.col("round").filter("round_written")
    counts = games.group_by("event_n").agg(
        highest=written.max(),
        highest_played=pl.col("round").filter(pl.col("round_written") & pl.col("has_result") & ~pl.col("is_bye")).max(),
        highest_pending=pl.col("round").filter(pl.col("round_written") & ~pl.col("has_result")).max(),
        in_cut=pl.col("cut").is_not_null().any() & ~(pl.col("cut").eq_missing(FINAL) & pl.col("has_result")).any(),
    )
    unwritten = games.select("event_n", "id_1", "id_2", "has_result").join(
        counts.filter(pl.col("highest").is_null()), on="event_n", how="semi"
    )
    each = (
        both_sides(unwritten, "id", shared=("event_n", "has_result"))
        .drop_nulls("id")
        .group_by("event_n", "id")
        .agg(all=pl.len(), played=pl.sum("has_result"))
    )
    most = each.group_by("event_n").agg(most=pl.max("all"), most_played=pl.max("played"))
    events = events.join(counts, on="event_n", how="left").join(most, on="event_n", how="left")
    events = events.with_columns(
        rounds=pl.coalesce("stated_rounds", "highest", "most").cast(pl.Int32),
        rounds_played=pl.when(pl.col("highest").is_null())
        .then(pl.coalesce("most_played", "stated_rounds"))
        .otherwise(pl.col("highest_played").fill_null(0))
        .cast(pl.Int32),
    )
    is_final = (pl.col("rounds_played") >= pl.col("rounds")) & pl.col("highest_pending").ne_missing(pl.col("rounds"))
    return events.with_columns(is_final=is_final & ~pl.col("in_cut").fill_null(False)).drop(
        "in_cut", "highest", "highest_played", "highest_pending", "most", "most_played"
    )


def hold_open(games: pl.DataFrame, events: pl.DataFrame, rules: Rules, findings: Findings) -> pl.DataFrame:
    """On our pairing sheets, an event without stated rounds is under way until it has the usual number, if any."""
    if not any(source.is_pairing_sheet for source in findings.sources):
        return events
    ours = games.filter(findings.sources.per_sheet(lambda source: source.is_pairing_sheet, pl.Boolean))
    sizes = dict(
        ours.group_by("event_n").agg(pl.col("id_1").append(pl.col("id_2")).drop_nulls().n_unique()).iter_rows()
    )
    due, decided = {}, set(games.drop_nulls("cut")["event_n"])
    for event in events.filter(
        pl.col("stated_rounds").is_null(), pl.col("event_n").is_in(list(sizes.keys() - decided))
    ).to_dicts():
        season, is_league = rules.seasons[event["season"]], event["kind"] == "league"
        expected = season.usual_rounds(event["kind"], sizes[event["event_n"]], event["extras"]) or 0
        if event["rounds"] < expected or (is_league and not expected):
            due[event["event_n"]] = max(expected, event["rounds"])
            findings.add("under_way", event["at"], name=event["event_name"], played=event["rounds_played"])
    rounds = pl.col("event_n").replace_strict(due, default=None, return_dtype=pl.Int32)
    return events.with_columns(rounds=pl.coalesce(rounds, "rounds"), is_final=pl.col("is_final") & rounds.is_null())
