"""The command about army lists."""

from typing import Any

import click

from its_analytics import commands
from its_analytics.cli.messages import say
from its_analytics.cli.output import View, number, percent, quoted, show
from its_analytics.cli.running import ask, format_option, limit_option
from its_analytics.cli.statistics import parents_option, selection_options
from its_analytics.words.verdicts import POINTS, Verdict

_SHARE: View = {"Entries with it": number("entries", "g"), "Their share": percent("share")}
_VIEWS: dict[str | None, View] = {
    None: {
        **_SHARE,
        "Copies ?": number("mean_count", ".1f"),
        "Share of top finishers": percent("top_share"),
        "Its edge": quoted(POINTS, "edge"),
        "Verdict": lambda row: Verdict("unit", row["verdict_code"], row["games"]).headline,
    },
    "option": {"Option": "option", **_SHARE, "Copies": number("mean_count", ".1f")},
    "month": {"Month": "month", **_SHARE},
}


@click.command()
@click.argument("faction", required=False)
@click.option("--by", type=click.Choice(["option", "month"]), help="Split each unit by its options, or by month.")
@parents_option
@selection_options
@limit_option
@format_option()
def units(
    faction: str | None,
    by: str | None,
    parents: bool,
    season: tuple[str, ...],
    limit: int | None,
    format: str,
    **filters: Any,
) -> None:
    """Show which units a FACTION's players bring, and whether they win more with any.

    \b
    Example:
      its units Nomads
    """
    rows, selection = ask(commands.statistics.units, faction, season, filters, parents, by)
    if not rows.rows:
        say("No entry of this selection has a known army list.", "note")
    view: View = {**({} if faction else {"Faction": "faction"}), "Unit": "unit", **_VIEWS[by]}
    footer = "Shares are of the faction's entries with a known list."
    if not by:
        footer += " The edge is in points of win rate, beyond the players' skill, with its 95% interval."
        footer += " It is no proof of cause."
    show(rows, format, f"Units: {selection}", view, limit, footer)
