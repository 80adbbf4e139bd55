"""The command `its`, and its commands."""

import click

from its_analytics.cli import (
    adding,
    building,
    charts,
    comparisons,
    data,
    forecasts,
    keeping,
    lists,
    organising,
    players,
    statistics,
)
from its_analytics.cli.running import warn_of_repeats, workspace_option
from its_analytics.version import __version__


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@workspace_option
@click.version_option(__version__, prog_name="its-analytics")
@click.pass_context
def its(context: click.Context) -> None:
    """Unofficial standings, ratings and balance statistics for the Infinity Tournament System.

    \b
    Example:
      its init club --demo
      its -C club build
      its -C club rankings
    """
    if context.invoked_subcommand:
        warn_of_repeats(its.commands[context.invoked_subcommand])


_MODULES = adding, building, charts, comparisons, data, forecasts, keeping, lists, organising, players, statistics
for module in _MODULES:
    for command in vars(module).values():
        if isinstance(command, click.Command):
            its.add_command(command)
