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
@click.option("--out", type=PATH, metavar="FILE", help="A .png, .svg or .html file. Default: NAME.png.")
@click.option("--faction", multiple=True, help="A faction to show. Give it again for each further one.")
@click.option("--player", help="The player, for the chart rating_history.")
@click.option("--language", help="en, es or fr. Default: the site's.")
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
    """Save the chart NAME as a picture or a web page. Without a name, list the charts.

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
