"""Finds the event and the round to pair, from the raw files as they are now."""

import datetime as dt
from typing import NamedTuple

import polars as pl

from its_analytics.errors import InputError
from its_analytics.ingest.identify.events import LONGEST_GAP
from its_analytics.ingest.ingested import Ingested
from its_analytics.names.events import event_key, find_events
from its_analytics.rules.season import Kind
from its_analytics.warehouse.rows import Row
from its_analytics.words import count, did_you_mean


class Round(NamedTuple):
    event_name: str
    date: dt.date
    number: int = 1
    scenario: str | None = None
    event: Row | None = None  # once it has results
    rounds: int | None = None  # of the event, if anything states them
    kind: Kind = "tournament"


def _planned_scenario(scenarios: str | None, number: int) -> str | None:
    """A round's scenario, from a list separated by |."""
    planned = (scenarios or "").split("|")
    if number > len(planned):
        return None
    return planned[number - 1].strip() or None


def _refuse_unfinished(data: Ingested, name: str, games: pl.DataFrame) -> None:
    if waiting := set(games.filter(~pl.col("has_result"))["at"]):
        awaited = [f._replace(code="awaited") for f in data.findings if f.code == "not_played" and f.at in waiting]
        raise InputError(
            f'"{name}" still waits for {count(len(waiting), "result")}. Fill in the OP, or `forfeit`, and pair again.',
            data.in_words(awaited),
        )


def _following_round(data: Ingested, event: Row, date: dt.date | None) -> Round:
    """The round after the last of an event that has begun."""
    name, games = event["event_name"], data.games.filter(event_n=event["event_n"])
    if games.is_empty():
        raise InputError(f'"{name}" is known only by its final table, so it is over.')
    last, last_date = games.select(pl.max("round", "date")).row(0)
    has_begun = games.filter("has_result", ~pl.col("is_bye"), pl.col("round").eq_missing(last)).height
    if event["kind"] != "league":
        _refuse_unfinished(data, name, games)
    elif not has_begun:  # a league's game may be postponed, but not its whole round
        _refuse_unfinished(data, name, games.filter(round=last))
    if games["cut"].count():
        raise InputError(f'"{name}" is in its cut, which the ITS rules do not cover. Write its games by hand.')
    extras = data.context.rules.seasons[event["season"]].extras_of(event["extras"])
    rounds = event["stated_rounds"] or next((extra.rounds for extra in extras if extra.rounds), None)
    if rounds and last >= rounds:
        raise InputError(
            f'"{name}" is over: all its {count(rounds, "round")} have been played. `its build` gives the standings. '
            "To play on, raise `rounds` where it is written: in events.csv, or on the first round's sheet."
        )
    if event["kind"] != "league" and date and not last_date <= date <= last_date + LONGEST_GAP:
        raise InputError(
            f'"{name}" last played on {last_date}, so its next round cannot be on {date}. '
            "To start another event, give --players."
        )
    scenarios = [event["scenarios"], *("|".join(extra.scenarios) for extra in extras)]
    due = [*(_planned_scenario(each, last + 1) for each in scenarios), *(extra.every_round for extra in extras)]
    return Round(name, date or last_date, last + 1, next(filter(None, due), None), event, rounds, event["kind"])


def next_round(data: Ingested, name: str, date: dt.date | None, has_entrants: bool) -> Round:
    """Returns the next round of the latest event of that name. Entrants and a later date start a new event."""
    played = find_events(name, data.events.sort("start_date").to_dicts())
    played = [event for event in played if not date or event["start_date"] <= date]
    listed = [row for row in data.context.events.sort("date").to_dicts() if event_key(row["event"]) == event_key(name)]
    if played:
        latest = played[-1]
        ended = data.games.filter(event_n=latest["event_n"]).select(pl.max("date")).item() or latest["start_date"]
        listed = [row for row in listed if row["date"] and row["date"] > ended]
        later = date > ended + LONGEST_GAP if date else bool(listed)
        if not (has_entrants and later and latest["kind"] != "league"):
            return _following_round(data, latest, date)
    if not has_entrants:
        if listed:
            raise InputError(f'"{name}" has no results yet. Draw its first round with --players FILE.')
        hint = did_you_mean(name, {*data.events["event_name"], *data.context.events["event"]})
        raise InputError(f'There is no event "{name}".{hint} To draw a first round, give --players FILE.')
    about = next((row for row in listed if not date or row["date"] in (None, date)), {})
    return Round(
        event_name=about.get("event", name),
        date=date or about.get("date") or dt.date.today(),
        scenario=_planned_scenario(about.get("scenarios"), 1),
        rounds=about.get("rounds"),
        kind=about.get("kind") or "tournament",
    )


def round_under_way(data: Ingested, name: str) -> Round | None:
    """The last round of the latest event of that name, if it is paired and has no result yet."""
    for event in find_events(name, data.events.sort("start_date").to_dicts())[-1:]:
        games = data.games.filter(event_n=event["event_n"]).filter(
            pl.col("round") == pl.max("round"), ~pl.col("is_bye")
        )
        if games.height and not games["has_result"].any():
            first = games.row(0, named=True)
            return Round(
                event["event_name"], first["date"], first["round"], first["scenario"], event, event["stated_rounds"]
            )
    return None
