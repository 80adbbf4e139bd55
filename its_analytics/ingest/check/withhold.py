"""Moves what waits out of the results, and into the frame `held`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from its_analytics.ingest.check.holds import Waiting
from its_analytics.ingest.check.places import Places
from its_analytics.ingest.findings import Finding
from its_analytics.ingest.identify.stage import Identified
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.schema import HELD
from its_analytics.names.cuts import CUT

Row = dict[str, Any]


def _is_in_event(waiting: Waiting) -> pl.Expr:
    return pl.col("event_n").is_in(list(waiting.events)).fill_null(False)


def _is_named(waiting: Waiting) -> pl.Expr:
    """The games that wait for a reason of their own."""
    by_row = pl.col("at").is_in(list(waiting.rows)) | pl.col("mirror_at").is_in(list(waiting.rows)).fill_null(False)
    return by_row | pl.col("n").is_in(list(waiting.games))


def _waiting_rows(data: Ingested, waiting: Waiting, places: Places) -> Iterator[tuple[Row, Finding]]:
    """Yields each game or place that waits, with its reason. Byes and pairings count only if directly doubted."""
    is_result = pl.col("has_result") & ~pl.col("is_bye")
    games = data.games.filter(_is_named(waiting) | (_is_in_event(waiting) & is_result))
    games = games.with_columns(round=pl.when("round_written").then("round"))
    for row in (*games.to_dicts(), *data.placings.filter(_is_in_event(waiting)).to_dicts()):
        own = waiting.games.get(row["n"]) or waiting.rows.get(row["at"]) or waiting.rows.get(row.get("mirror_at") or 0)
        yield row, own or waiting.events[row["event_n"]]

    # These rows have not become a game, as they are damaged or may only repeat one.
    for at in waiting.rows.keys() - {*games["at"], *games["mirror_at"], *data.placings["at"]}:
        row = places.row(at) or {"at": at}
        yield row | {"event_n": min(places.events(at), default=row.get("event_n"))}, waiting.rows[at]


def _rows_without_games(waiting: Waiting, identified: Identified) -> dict[int, Finding]:
    """The rows of a waiting event that has no games at all, as its season is unknown."""
    rows = identified.read.filter(_is_in_event(waiting)).join(identified.rows, on="event_n", how="anti")
    return {at: waiting.events[event_n] for at, event_n in rows.select("at", "event_n").iter_rows()}


def _as_held(row: Row, reason: int, events: dict[int, Row], data: Ingested) -> Row:
    event = events.get(row["event_n"], {})
    date = row.get("date") or event.get("start_date")
    by_date = [season.id for season in data.context.rules.holding(date)] if date else []
    return {name: row.get(name) for name in HELD} | {
        "reason": reason,
        "season": event.get("season") or next(iter(by_date), None),
        "event_id": event.get("event_id"),
        "event_name": event.get("event_name") or row.get("event") or data.sources.of(row["at"]).file.stem,
        "date": date,
        "round": row["round"] if (row.get("round") or CUT) < CUT else None,
    }


def _account_for(addresses: dict[int, Finding], identified: Identified, data: Ingested) -> None:
    """Gives each row that waits a finding, so that every row that was read is either loaded or explained."""
    read = identified.read.filter(pl.col("at").is_in(list(addresses))).unique("at").sort("at")
    for at, event in read.select("at", "event").iter_rows():
        reason = addresses[at]
        if at in data.findings.left_out:
            continue
        if reason.severity == "error":
            data.findings.add("skipped", at, name=event or data.sources.of(at).file.stem, there=reason.at)
        else:
            data.findings.add("waits", at, there=reason.at)


def withhold(data: Ingested, waiting: Waiting, identified: Identified, places: Places) -> Ingested:
    if not waiting:
        return data
    waiting = replace(waiting, rows=_rows_without_games(waiting, identified) | waiting.rows)
    events = identified.events.rows_by_key("event_n", named=True, unique=True)
    found = sorted(_waiting_rows(data, waiting, places), key=lambda pair: (pair[0]["at"], pair[0].get("n") or 0))
    held = [_as_held(row, len(data.reasons) + n, events, data) for n, (row, _) in enumerate(found)]

    in_events = identified.read.filter(_is_in_event(waiting)).select("at", "event_n").iter_rows()
    addresses = {at: waiting.events[event_n] for at, event_n in in_events} | waiting.rows
    addresses |= {at: reason for row, reason in found for at in (row["at"], row.get("mirror_at")) if at}
    _account_for(addresses, identified, data)

    stays = ~_is_in_event(waiting)
    return replace(
        data,
        events=data.events.filter(stays),
        games=data.games.filter(stays & ~_is_named(waiting)),
        placings=data.placings.filter(stays),
        written_standings=data.written_standings.filter(stays, ~pl.col("at").is_in(list(waiting.rows))),
        held=pl.concat([data.held, pl.DataFrame(held, schema=HELD)]),
        reasons=[*data.reasons, *(reason for _, reason in found)],
    )
