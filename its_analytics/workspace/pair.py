"""The next round of an event, from the raw files as they are now."""

import datetime as dt
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.ingest.findings import SHEET
from its_analytics.ingest.pipeline import Ingested, ingest
from its_analytics.ingest.read.files import find_files
from its_analytics.ingest.resolve.events import LONGEST_GAP
from its_analytics.pairing.swiss import pair_round
from its_analytics.text import count, did_you_mean, fold
from its_analytics.warehouse.reader import Rows
from its_analytics.warehouse.standings import standings_of
from its_analytics.workspace.roster import Entrant, read_roster


class Round(NamedTuple):
    """The round to be paired. `event` is the event's row once it has results."""

    event_name: str
    date: dt.date
    number: int = 1
    scenario: str | None = None
    event: dict[str, Any] | None = None


def _refuse_errors(data: Ingested, name: str) -> None:
    unreadable = any(at % SHEET == 0 for at in data.log.failed)  # it could hold the event's last round
    errors = [problem for problem in data.problems if problem.severity == "error"]
    if errors and (unreadable or not data.can_skip or fold(name) in map(fold, data.skipped)):
        raise InputError("Nothing was paired: mend these first.", errors)


def _planned(scenarios: str | None, number: int) -> str | None:
    return "".join((scenarios or "").split("|")[number - 1 : number]).strip() or None


def _following(data: Ingested, event: dict[str, Any], date: dt.date | None) -> Round:
    name, games = event["event_name"], data.games.filter(event_n=event["event_n"])
    if games.is_empty():
        raise InputError(f'"{name}" is known only by its final table, so it is over.')
    last, last_date = games.select(pl.max("round", "date")).row(0)
    if not games["is_played"].all():
        waiting = {data.log.place(at) for at in games.filter(~pl.col("is_played"))["at"]}
        problems = [
            p._replace(severity="error", message=p.message.partition(", so")[0] + ".", fix="")
            for p in data.problems
            if p.code == "not_played" and p.place in waiting
        ]
        raise InputError(
            f'"{name}" still waits for {count(len(waiting), "result")}. Fill in the OP, or `forfeit`, and pair again.',
            problems,
        )
    season = data.context.rules.seasons[event["season"]]
    extras = [season.extras[extra] for extra in event["extras"] if extra in season.extras]
    rounds = event["stated_rounds"] or next((extra.rounds for extra in extras if extra.rounds), None)
    if rounds and last >= rounds:
        raise InputError(
            f'"{name}" is over: all its {count(rounds, "round")} have been played. `its build` gives the standings.'
        )
    if event["kind"] != "league" and date and not last_date <= date <= last_date + LONGEST_GAP:
        raise InputError(
            f'"{name}" last played on {last_date}, so its next round cannot be on {date}. '
            "To start another, give --players."
        )
    fixed = next(
        filter(None, (extra.every_round or _planned("|".join(extra.scenarios), last + 1) for extra in extras)),
        None,
    )
    return Round(name, date or last_date, last + 1, _planned(event["scenarios"], last + 1) or fixed, event)


def _next_round(data: Ingested, name: str, date: dt.date | None, has_roster: bool) -> Round:
    played = data.events.filter(pl.col("sort_name") == fold(name)).sort("start_date").to_dicts()
    listed = [row for row in data.context.events.sort("date").to_dicts() if fold(row["event"]) == fold(name)]
    played = [event for event in played if not date or event["start_date"] <= date]
    if played:
        # With a list of players, a later date starts the next event of that name.
        ended = (
            data.games.filter(event_n=played[-1]["event_n"]).select(pl.max("date")).item() or played[-1]["start_date"]
        )
        listed = [row for row in listed if row["date"] and row["date"] > ended]
        later = date > ended + LONGEST_GAP if date else bool(listed)
        if not (has_roster and later and played[-1]["kind"] != "league"):
            return _following(data, played[-1], date)
    if not has_roster:
        known = {*data.events["event_name"], *data.context.events["event"]}
        if listed:
            raise InputError(f'"{name}" has no results yet. Draw its first round with --players FILE.')
        raise InputError(
            f'There is no event "{name}".{did_you_mean(name, known)} To draw a first round, give --players FILE.'
        )
    about = next((row for row in listed if not date or row["date"] in (None, date)), {})
    return Round(
        about.get("event", name),
        date or about.get("date") or dt.date.today(),
        1,
        _planned(about.get("scenarios"), 1),
    )


def _without(field: list[Entrant], drops: Sequence[str], gone: list[Entrant]) -> list[Entrant]:
    for drop in drops:
        found = [each for each in field if fold(drop) == fold(each.pin or "")] or [
            each for each in field if fold(drop) == fold(each.player or "")
        ]
        if len(found) > 1:
            raise InputError(f'"{drop}" could be {" or ".join(each.id for each in found)}. Drop by PIN.')
        if not found and not any(fold(drop) in (fold(each.pin or ""), fold(each.player or "")) for each in gone):
            raise InputError(
                f'"{drop}" is not in the event.{did_you_mean(drop, [each.player or each.id for each in field])}'
            )
        field, gone = [each for each in field if each not in found], gone + found
    return field


def _table(this: Round, pairs: list[tuple[Entrant, Entrant]]) -> Rows:
    with_countries = any(each.country for pair in pairs for each in pair)
    sided = ("player", "pin", *(["country"] * with_countries), "faction", "op", "vp")
    columns = [
        "event",
        "date",
        "round",
        "table",
        "scenario",
        *(f"{name}_{side}" for side in (1, 2) for name in sided),
        "first_turn",
        "forfeit",
    ]
    rows = [
        (
            this.event_name,
            this.date,
            this.number,
            table if pair[1].id else None,
            this.scenario,
            *(getattr(each, name, None) for each in pair for name in sided),
            None,
            None,
        )
        for table, pair in enumerate(pairs, 1)
    ]
    return Rows(columns, rows)


def pair(
    folders: Folders,
    name: str,
    *,
    roster: Path | None,
    drops: Sequence[str],
    date: dt.date | None,
    seed: int,
    avoid_rematches: bool,
) -> tuple[Rows, list[str]]:
    """The pairings in the canonical layout, and notes for the organiser."""
    data = ingest([file for file in find_files(folders.raw) if not (roster and file.in_demo)], anonymise=False)
    _refuse_errors(data, name)
    this = _next_round(data, name, date, roster is not None)
    games = data.games.filter(event_n=this.event["event_n"] if this.event else -1)
    standings = (
        standings_of(data, [this.event["event_n"]], scaled=False).rows_by_key("player_id", named=True, unique=True)
        if this.event
        else {}
    )
    people = data.players.filter(pl.col("id").is_in(list(standings))).select("id", "name", "pin").iter_rows()
    known = {
        i: Entrant(i, player if player != pin else None, pin, None, standings[i]["faction"])
        for i, player, pin in people
    }
    if roster:
        field = [known.get(entrant.id, entrant) for entrant in read_roster(roster, data, set(known))]
    else:  # whoever missed the last round has left; in a league, people come back
        recent = games if this.event and this.event["kind"] == "league" else games.filter(round=this.number - 1)
        field = [known[player] for player in {*recent["id_1"], *recent["id_2"].drop_nulls()}]
    gone = [each for each in known.values() if each not in field]
    field = sorted(_without(field, drops, gone), key=lambda each: each.id)
    if len(field) < 2:
        raise InputError(f"A round needs two players or more, and there {'is only one' if field else 'are none'}.")

    random.Random(f"{seed}/{this.number}").shuffle(field)  # the draw of round 1, and of players who are level
    field.sort(key=lambda each: standings[each.id]["place"] if each.id in standings else len(standings) + 1)
    seat = {each.id: n for n, each in enumerate(field)}
    met = {
        (seat[one], seat[two]) for one, two in games.select("id_1", "id_2").iter_rows() if one in seat and two in seat
    }
    tables, bye = pair_round(
        [standings.get(each.id, {}).get("byes", 0) for each in field], met if avoid_rematches else None
    )
    pairs = [(field[one], field[two]) for one, two in tables] + (
        [] if bye is None else [(field[bye], Entrant("", "BYE", None))]
    )

    notes = [
        (
            f'Round {this.number} of "{this.event_name}" on {this.date}: '
            f"{count(len(field), 'player')}. --seed {seed} repeats this draw."
        )
    ]
    if gone:
        notes.append(
            f"Left out, as they have left: {', '.join(each.player or each.id for each in gone)}. "
            "--players FILE brings someone back."
        )
    if again := sum((one, two) in met or (two, one) in met for one, two in tables):
        notes.append(f"Rematches: {again}. The rules allow them; --avoid-rematches avoids them.")
    if this.event and (folder := data.log.source(this.event["at"]).file.folder):
        notes.append(f"Save it beside the earlier rounds, in {folders.raw / folder}.")
    return _table(this, pairs), notes
