"""The command that saves a chart."""

from pathlib import Path
from typing import Any

import click

from its_analytics import commands
from its_analytics.cli.messages import say
from its_analytics.cli.running import PATH, ask
from its_analytics.cli.statistics import parents_option, selection_options


@click.command()
@click.argument("name", required=False)
@click.option("--out", type=PATH, metavar="FILE", help="Write this .png, .svg or .html file. The default is NAME.png.")
@click.option("--faction", multiple=True, help="Show this faction. Repeat the option for several factions.")
@click.option("--player", help="Show this player in the chart rating_history.")
@click.option("--language", help="Write the labels in en, es or fr. The default is the site's language.")
@parents_option
@selection_options
def chart(
    name: str | None,
    out: Path | None,
    faction: tuple[str, ...],
    player: str | None,
    language: str | None,
    parents: bool,
    season: tuple[str, ...],
    **filters: Any,
) -> None:
    """Save a chart as a picture or a web page.

    Without NAME, this command lists the charts.

    \b
    Example:
      its chart scenario_balance --out scenarios.png
      its chart strength_over_time --faction Nomads --faction Ariadna
    """
    if not name:
        click.echo("\n".join(commands.charts.names()))
        return
    out = out or Path(f"{name}.png")
    _, facts = ask(commands.charts.chart, name, season, filters, parents, player, faction, language, out)
    say(f"Wrote {facts.path}.")
