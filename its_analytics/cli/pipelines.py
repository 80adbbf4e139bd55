"""The scripts of pipelines/, for scheduled jobs."""

from pathlib import Path

import click

from its_analytics import commands
from its_analytics.cli.changes import show_changes
from its_analytics.cli.keeping import close_and_tell, close_options
from its_analytics.cli.messages import say, tell, tell_build
from its_analytics.cli.running import (
    PATH,
    TerminalCall,
    images_option,
    limit_option,
    perform,
    season_option,
    skip_option,
    workspace,
    workspace_option,
)
from its_analytics.outputs import Guard
from its_analytics.warehouse.export import write_lists


@click.command()
@workspace_option
@skip_option
def ingest_results(skip_invalid: bool) -> None:
    """Build the warehouse from the raw files, without the site.

    \b
    Example:
      python pipelines/ingest_results.py -C club --skip-invalid
    """
    tell_build(perform(commands.building.build, report=False, skip_invalid=skip_invalid))


@click.command()
@workspace_option
@season_option
@click.option("--out", type=PATH, metavar="DIR", help="Write into this folder. The default is reports/lists/SEASON.")
@skip_option
@limit_option
def recompute_season(season: str | None, out: Path | None, skip_invalid: bool, limit: int | None) -> None:
    """Rebuild, say what changed, and write one season's world and regional rankings.

    \b
    Example:
      python pipelines/recompute_season.py -C club --season 17
    """
    if out:
        Guard(workspace()).refuse_inputs(out)
    built = perform(commands.building.build, report=False, skip_invalid=skip_invalid)
    tell_build(built)
    with TerminalCall() as call:
        if built.changed:
            changes = commands.lists.last_changes(call)
            show_changes(changes.rows, changes.facts, limit)
        paths, problems = write_lists(call.reader, call.reader.season(season), out)
    tell(problems)
    for path in paths:
        say(f"Wrote {path}")


@click.command()
@workspace_option
@images_option
def publish_reports(images: bool) -> None:
    """Write the site from the warehouse as it is.

    \b
    Example:
      python pipelines/publish_reports.py -C club --images
    """
    say(f"Site: {perform(commands.building.report, images).absolute()}")


@click.command()
@workspace_option
@close_options
def close_season(season: str, again: bool) -> None:
    """Save a season's final rankings and honours in data/closed.

    After that, a build warns you if it changes the season's rankings.

    \b
    Example:
      python pipelines/close_season.py -C club --season 16
    """
    close_and_tell(season, again)
