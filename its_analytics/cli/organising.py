"""Commands about events."""

import datetime as dt
import sys
from pathlib import Path
from typing import Any

import click

from its_analytics import commands
from its_analytics.cli.messages import say, tell_rulings
from its_analytics.cli.output import View, record, show
from its_analytics.cli.running import DAY, PATH, ask, format_option, limit_option, season_option
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.words import phrase


def _ask_rounds(players: int, usual: int) -> int | None:
    try:
        question = f"How many rounds will the event have? For {players} players, the ITS rules suggest"
        return int(click.prompt(question, usual, type=click.IntRange(1, 1000), err=True))
    except click.Abort:
        return None


@click.command()
@click.argument("event")
@click.option(
    "--players",
    type=PATH,
    metavar="FILE",
    help="Read the players from this file. You need it for round 1. "
    "It has one name on each line, or the columns name, pin and faction.",
)
@click.option("--drop", multiple=True, metavar="PLAYER", help="Leave this player out from now on. You can repeat it.")
@click.option(
    "--add", multiple=True, metavar="PLAYER", help="Add a player who is late or comes back. You can repeat it."
)
@click.option(
    "--separate",
    metavar="COLUMN",
    help="In round 1, keep apart players with the same value in this column, such as club.",
)
@click.option("--rounds", type=click.IntRange(1, 1000), help="Give the event's number of rounds, if no file gives it.")
@click.option("--redraw", is_flag=True, help="Pair the last round again, if it has no results yet. This needs --out.")
@click.option("--seed", type=int, help="Repeat an earlier draw. Each draw prints its seed.")
@click.option(
    "--avoid-rematches", is_flag=True, help="Avoid rematches, by changing the usual pairings as little as possible."
)
@click.option("--date", type=DAY, help="Give the round's date. The default is the event's date, or today.")
@click.option(
    "--out",
    type=PATH,
    metavar="FILE",
    multiple=True,
    help="Save the round as a new .csv or .xlsx sheet to fill in, or as an .html page to print. You can repeat it.",
)
@format_option("csv")
def pair(event: str, date: dt.datetime | None, format: str, **settings: Any) -> None:
    """Pair an event's next round.

    After the round, fill in the OP and VP on its sheet, and save the sheet in data/raw. You can then pair the next
    round. You do not need to build in between.

    \b
    Example:
      its pair "Spring Cup" --players entrants.txt --out data/raw/spring-1.csv
      its pair "Spring Cup" --drop Ash --out data/raw/spring-2.csv
    """
    at_terminal = sys.stdin.isatty() and sys.stderr.isatty()
    rows, notes = ask(commands.events.pair, event, date, _ask_rounds if at_terminal else None, **settings)
    if settings["out"] or format == "table":
        by_table = sorted(rows.dicts(), key=lambda row: row["table"] or len(rows.rows))
        format, rows = "table", Rows.of(rows.columns, by_table)
    view: View = {
        "Table": "table",
        "Player": lambda row: row["player_1"] or row["pin_1"],
        "Faction": "faction_1",
        "Opponent": lambda row: row["player_2"] or row["pin_2"],
        "Their faction": "faction_2",
    }
    show(rows, format, view=view)
    for note in notes:
        say(note)


def _progress_of(event: Row) -> str:
    if event["is_final"]:
        return "finished"
    if event["kind"] == "league" and event["rounds_played"] >= event["rounds"]:
        return "not finished"
    if event["rounds_played"] >= event["rounds"]:
        return f"not finished after round {event['rounds_played']}"
    return f"not finished: round {event['rounds_played']} of {event['rounds']}"


@click.command()
@click.argument("event", required=False)
@season_option
@click.option("--out", type=PATH, metavar="FILE", help="Save the standings as a .csv, .xlsx or .html file.")
@format_option()
def standings(event: str | None, season: str | None, out: Path | None, format: str) -> None:
    """Show an event's standings.

    EVENT is a name or an id. The default is the season's latest event.

    \b
    Example:
      its standings "Spring Cup"
    """
    rows, facts = ask(commands.events.standings, event, season, out)
    if facts.saved:
        say(f"Wrote {facts.saved}.")
        return
    found = facts.event
    view: View = {
        "#": "place",
        "Player": "player_name",
        "Faction": "faction",
        "W-T-L": lambda row: None if found["standings_only"] else record(row),
        "Byes ?": lambda row: row["byes"] or "",
        "TP": "tp",
        "OP": "op",
        "VP": "vp",
        "Opp. OP": "opponents_op",
    }
    footer = ""
    if facts.own_order:
        footer = f"Places go by {', then '.join(phrase('tie_break', total) for total in facts.own_order)}."
    if facts.has_cut:
        footer = f"The final, or the knockout rounds, decide the top places. {footer}"
    if facts.bye_tp is not None:
        footer += f"\nA bye gives {facts.bye_tp} TP."
        if found["is_final"]:
            footer += " A player who had a bye played fewer games, so we raise their OP and VP to make up for it."
    if facts.has_forfeit:
        footer += "\nA win by forfeit gives TP and OP, but it does not count under W-T-L."
    show(rows, format, f"{found['event_name']}, {found['start_date']}: {_progress_of(found)}", view, footer=footer)
    tell_rulings(facts.rulings, format)
    if earlier := ", ".join(facts.earlier_ids):
        say(f"This is the latest event of that name. The others have the ids {earlier}.", "note")


def _state(event: Row) -> str:
    states = {"not final": not event["is_final"], "unrated": not event["is_rated"]}
    return ", ".join(state for state, holds in states.items() if holds)


@click.command()
@season_option
@limit_option
@format_option()
def events(season: str | None, limit: int | None, format: str) -> None:
    """List a season's events, the latest first.

    \b
    Example:
      its events --season 16
    """
    rows, season = ask(commands.events.events, season)
    view: View = {
        "Date": "start_date",
        "Event": "event_name",
        "Country": "country",
        "Kind ?": "kind",
        "Tier": "tier",
        "K ?": "k",
        "Players": "players",
        "Rounds": "rounds",
        "State": _state,
        "Id ?": "event_id",
    }
    show(rows, format, f"Events, season {season}", view, limit)


@click.command()
@click.argument("event", required=False)
@season_option
@limit_option
@format_option()
def audit(event: str | None, season: str | None, limit: int | None, format: str) -> None:
    """List where events break the ITS rules for official events.

    \b
    Example:
      its audit "Spring Cup"
    """
    rows, facts = ask(commands.events.audit, event, season)
    view: View = {
        "Date": lambda row: row["event_id"][:10],
        "Event": "event_name",
        "Rule": "rule",
        "Detail": "detail",
        "Effect": lambda row: "unrated" if row["unrates"] else "",
    }
    title = f"Audit of {facts.subject}"
    if not rows.rows:
        title += ": no breaches so far" if facts.under_way else ": no breaches"
    show(rows, format, title, view, limit)
    if facts.under_way:
        say(phrase("audit_state", "under_way", events=facts.under_way), "note")
