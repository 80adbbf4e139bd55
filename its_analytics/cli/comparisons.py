"""Commands that compare the games of two periods, or of two other groups."""

from typing import Any

import click

from its_analytics import commands
from its_analytics.cli.messages import say
from its_analytics.cli.output import Cell, View, quoted, show
from its_analytics.cli.running import DAY, ask
from its_analytics.cli.statistics import (
    INTERVALS,
    SeasonIds,
    parents_option,
    say_why_empty,
    statistics_options,
    title_of,
    verdict_cell,
)
from its_analytics.words import count
from its_analytics.words.verdicts import POINTS


def _rate_of(rate: str, games: str) -> Cell:
    return lambda row: None if row[rate] is None else f"{row[rate]:.0%} in {count(row[games], 'game')}"


@click.command()
@parents_option
@statistics_options
def shifts(season: SeasonIds, parents: bool, limit: int | None, format: str, **filters: Any) -> None:
    """Show whether a faction became stronger or weaker, and when.

    \b
    Example:
      its shifts --limit 5
    """
    rows, selection = ask(commands.statistics.shifts, season, filters, parents)
    say_why_empty(rows, "a faction with 20 games or more")
    view: View = {
        "Faction": "faction",
        "Around": "date",
        "Faction's win rate before": _rate_of("win_rate_before", "games_before"),
        "Faction's win rate after": _rate_of("win_rate_after", "games_after"),
        "Difference": quoted(POINTS, "difference"),
        "Verdict": verdict_cell("shift"),
    }
    footer = (
        "A faction has a date here only if we are confident that its strength really changed.\n"
        "These win rates are corrected for skill. The real change is probably a little smaller than it looks here."
    )
    show(rows, format, title_of("Shifts in strength", selection, parents), view, limit, footer)


@click.command()
@click.argument("what", type=click.Choice(["factions", "scenarios"]))
@click.option("--at", type=DAY, help="Compare before and after a day that you knew beforehand, such as a rules update.")
@click.option(
    "--by",
    metavar="WHAT",
    help="Compare by region, country, tier, points, kind, edition or season. "
    "You can also name a column that `keep` lists in settings.toml.",
)
@click.option("--first", help="Give the first value for --by. Without --second, it is compared with all the others.")
@click.option("--second", help="Give the second value for --by.")
@parents_option
@statistics_options
def compare(what: str, season: SeasonIds, parents: bool, limit: int | None, format: str, **filters: Any) -> None:
    """Compare the factions or the scenarios in two groups of games.

    For factions, we compare the adjusted win rates. For scenarios, we compare the win rates with the first turn.

    `--by season` and `--by edition` compare the latest two. Other uses of --by compare the two largest groups, such as
    the two regions with the most games. To choose the groups yourself, give --first and --second.

    \b
    Example:
      its compare factions --at 2026-03-01
      its compare scenarios --by region --first Spain
    """
    sides = {name: filters.pop(name) for name in ("at", "by", "first", "second")}
    rows, facts = ask(commands.comparisons.compare, what, season, filters, parents, **sides)
    (one, two), subject = facts.names, facts.subject
    say_why_empty(rows, "a faction" if subject == "faction" else "a scenario and its first turn")
    if facts.games_in_neither:
        note = f"We left out {count(facts.games_in_neither, 'game')} with another value or with none."
        if facts.other_values:
            note += f" --first and --second can choose {', '.join(facts.other_values)}."
        say(note, "note")
    if facts.games_in_both:
        say(f"We left out {count(facts.games_in_both, 'game')} with one player in each group.", "note")

    view: View = {
        subject.title(): subject,
        f"Group 1: {one}": _rate_of("first", "first_games"),
        f"Group 2: {two}": _rate_of("second", "second_games"),
        "Likely difference": quoted(POINTS, "difference"),
        "Verdict": verdict_cell("difference", "first_games"),
    }
    title = "Adjusted win rates" if subject == "faction" else "Adjusted win rates with the first turn"
    footer = (
        f"{INTERVALS} We compare {facts.games[0]:,} games against {facts.games[1]:,}.\n"
        "We estimate all three figures separately. So the difference is not exactly one win rate minus the other."
    )
    if sides["at"]:
        footer += (
            "\nTrust the verdicts only if you chose the day before you saw the results. Otherwise, use `its shifts`."
        )
    show(rows, format, title_of(title, facts.selection, parents), view, limit, footer)
