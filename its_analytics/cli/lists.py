"""Commands about the rankings and the honours."""

import datetime as dt
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from its_analytics import commands
from its_analytics.cli.changes import show_changes, show_history
from its_analytics.cli.messages import say
from its_analytics.cli.output import View, label_as_simulated, number, record, show, strength_in_words
from its_analytics.cli.running import DAY, PATH, ask, format_option, limit_option, season_option
from its_analytics.warehouse.rows import Rows
from its_analytics.words import count

if TYPE_CHECKING:
    from its_analytics.queries.rankings import ListFacts


_min_games = click.option(
    "--min-games", type=click.IntRange(0), default=0, help="Hide players with fewer games. The ranks stay the same."
)


def _title(facts: "ListFacts") -> str:
    title = f"{facts.title} rankings, season {facts.season}"
    return f"{title}, as of {facts.as_of}" if facts.as_of else title


def _show_what_if(rows: Rows, facts: "ListFacts", file: Path, format: str, limit: int | None) -> None:
    label_as_simulated(facts.simulated)
    view: View = {
        "#": f"{facts.scope}_rank",
        "Player": "player_name",
        "Rating": number("rating", ".1f"),
        "Today #": "rank_today",
        "Today's rating": number("rating_today", ".1f"),
        "Change": number("rating_change", "+.1f"),
        "Moves": lambda row: f"{row['moved']:+}" if row["moved"] else "",
    }
    moved = sum(row["moved"] != 0 for row in rows.dicts())
    footer = f"{moved:,} of {count(len(rows.rows), 'player')} would change rank. Nothing was written."
    show(rows, format, f"{_title(facts)}, under {file.name}", view, limit, footer)
    if facts.skipped_events:
        say(f"Both rankings leave out {count(len(facts.skipped_events), 'event')} with errors.", "note")


def _show_list(rows: Rows, facts: "ListFacts", format: str, limit: int | None) -> None:
    from its_analytics.queries.rankings import caution_about_regions

    view: View = {
        "#": f"{facts.scope}_rank",
        "Player": "player_name",
        "Country": "country",
        "Rating": lambda row: f"{'~' if row['provisional'] else ''}{row['rating']:.1f}",
        "Peak ?": number("peak", ".1f"),
        "Games ?": "games",
        "W-T-L": record,
        "World": lambda row: None if facts.scope == "world" else row["world_rank"],
        "Faction ?": "faction",
        "Club ?": "club",
    }
    footer = (
        f"~ marks a provisional rating, from fewer than {facts.provisional_games} games.\nThese ratings are unofficial."
    )
    if format == "table" and facts.scope == "world" and (caution := caution_about_regions(facts.regions)):
        footer += f"\n{caution}"
        if any(row["flagged"] for row in facts.regions.dicts()):
            footer += " `its strength` compares the regions better."
    show(rows, format, _title(facts), view, limit, footer)


@click.command()
@season_option
@click.option("--region", help="Rank the players of this region: Spain, USA or International.")
@click.option("--country", help="Rank the players of this country, such as FR or France.")
@click.option("--area", help="Rank the players of this area, such as ES-MD or Texas.")
@click.option("--club", help="Rank the players of this club, as players.csv names it.")
@click.option("--as-of", type=DAY, help="Show the rankings on an earlier day. They include later corrections.")
@click.option(
    "--what-if", type=PATH, metavar="FILE", help="Show how the rules in this season file would change the ranks."
)
@click.option("--out", type=PATH, metavar="FILE", help="Save the rankings as an .xlsx workbook that you can send out.")
@_min_games
@limit_option
@format_option()
def rankings(what_if: Path | None, limit: int | None, format: str, **choice: Any) -> None:
    """Show the rankings of the world, a region, country, area or club.

    \b
    Example:
      its rankings --region Spain --limit 10
    """
    rows, facts = ask(commands.lists.rankings, what_if=what_if, limit=limit, **choice)
    if facts.closed_differs:
        say(f"Season {facts.season} has changed since it was closed. `its honours` shows its winners.", "note")
    if what_if:
        _show_what_if(rows, facts, what_if, format, limit)
    elif facts.workbook:
        say(f"Wrote {facts.workbook}.")
    else:
        _show_list(rows, facts, format, limit)


@click.command()
@season_option
@click.option("--region", help="Show only the players of this region.")
@click.option("--regions", is_flag=True, help="Compare the regions instead of the players.")
@_min_games
@limit_option
@format_option()
def strength(
    season: str | None, region: str | None, regions: bool, min_games: int, limit: int | None, format: str
) -> None:
    """Show each player's strength beside their rating.

    Strength is our own estimate of a player's skill. Unlike the rating, it weighs all games at once, and uses the OP.

    \b
    Example:
      its strength --limit 10
      its strength --regions
    """
    rows, facts = ask(commands.lists.strength, season, region, regions, min_games)
    footer = "Brackets hold 95% intervals.\nStrength is our estimate of skill. It uses the same scale as a rating."
    if regions:
        view: View = {"Region": "region", "Players": "players", "Strength": strength_in_words, "Verdict": "verdict"}
        show(rows, format, f"Regions, season {facts.season}", view, limit, footer)
        return
    view = {
        "#": "strength_rank",
        "Player": "player_name",
        "Region ?": "region",
        "Games": "games",
        "Strength": lambda row: f"{'~' if row['provisional'] else ''}{strength_in_words(row)}",
        "Elo": number("rating", ".0f"),
        "Elo #": "world_rank",
    }
    footer += "\n~ marks a player with few games. --min-games hides such players."
    if len(facts.regions.rows) > 1:
        footer += "".join(f"\n{row['region']}: {row['verdict']}." for row in facts.regions.dicts())
    show(rows, format, f"{facts.region or 'World'} by strength, season {facts.season}", view, limit, footer)


@click.command()
@season_option
@click.option("--veterans", is_flag=True, help="Also list the players who have the honour of veteran.")
@format_option()
def honours(season: str | None, veterans: bool, format: str) -> None:
    """Show a season's winners, and the best player of each faction.

    \b
    Example:
      its honours --season 16
    """
    rows, facts = ask(commands.lists.honours, season, veterans)
    view: View = {
        "Honour": lambda row: row["honour"].replace("_", " "),
        "Of": "subject",
        "Player": lambda row: row["player_name"] + (" (provisional)" if row["provisional"] else ""),
    }
    footer = "These honours are unofficial. We choose a faction's best player by our own rule."
    if facts.min_games:
        footer += f" To get an honour, a player needs {count(facts.min_games, 'rated game')}."
    elif any(row["provisional"] for row in rows.dicts()):
        footer += " A provisional player has few games. To require more, set `min_games` in a season file."
    if facts.closed_differs:
        say(f"These are the honours with which season {facts.season} was closed. Its data has changed since.", "note")
    show(rows, format, f"Honours, season {facts.season}", view, footer=footer)


@click.command()
@season_option
@format_option()
def qualifiers(season: str | None, format: str) -> None:
    """Show who qualifies for each seat in a championship, and why.

    \b
    Example:
      its qualifiers
    """
    rows, season = ask(commands.lists.qualifiers, season)
    if not rows.rows:
        say(f"Season {season} has no seats. Add a [[qualification]] to data/raw/seasons/{season}.toml.", "note")
    view: View = {
        "Seat": "seat",
        "Player": "player_name",
        "Why": "reason",
        "Can change": lambda row: not row["is_final"],
        "Next in line": "next_in_line",
    }
    footer = "We skip players who already have a seat, are banned, have declined, or have played in too few events."
    show(rows, format, f"Qualifiers, season {season}", view, footer=footer)


@click.command()
@click.option("--since", type=DAY, help="Start on this day. By default, the period has 30 days.")
@click.option("--until", type=DAY, help="End on this day. The default is the day of the latest result.")
@click.option("--out", type=PATH, metavar="FILE", help="Save the news as a .md file, with a picture beside it.")
def news(since: dt.datetime | None, until: dt.datetime | None, out: Path | None) -> None:
    """Write the news of a period, to paste into a forum or Discord.

    \b
    Example:
      its news --out news.md
    """
    _, (text, paths) = ask(commands.lists.news, since, until, out)
    if paths:
        say(f"Wrote {' and '.join(map(str, paths))}.")
    else:
        click.echo(text, nl=False)


@click.command()
@click.option("--since", type=DAY, help="Show every build from this day on that changed a rating.")
@click.option("--player", help="Show the builds that changed this player's rating.")
@limit_option
@format_option()
def diff(since: dt.datetime | None, player: str | None, limit: int | None, format: str) -> None:
    """Show which events and ratings the last build changed.

    \b
    Example:
      its diff
      its diff --since 2026-03-01 --player "Amber Fox"
    """
    rows, facts = ask(commands.lists.diff, since, player)
    if format != "table":
        show(rows, format, limit=limit)
    elif facts:
        show_changes(rows, facts, limit)
    else:
        show_history(rows, limit)
