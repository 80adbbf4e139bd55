"""The scripts of pipelines/, for scheduled jobs."""

from pathlib import Path

import click

from its_analytics.cli.changes import show_changes
from its_analytics.cli.keeping import close_and_tell, close_options
from its_analytics.cli.messages import say, tell, tell_build
from its_analytics.cli.running import (
    PATH,
    bring_up_to_date,
    limit_option,
    open_reader,
    season_option,
    skip_option,
    workspace_option,
)
from its_analytics.folders import Folders
from its_analytics.outputs import Guard
from its_analytics.warehouse.export import write_lists
from its_analytics.workspace.build import build, report


@click.command()
@workspace_option
@skip_option
def ingest_results(workspace: Path, skip_invalid: bool) -> None:
    """Build the warehouse from the raw files, without the report.

    \b
    Example:
      python pipelines/ingest_results.py -C club --skip-invalid
    """
    tell_build(build(Folders(workspace), report=False, skip_invalid=skip_invalid, waiting=say))


@click.command()
@workspace_option
@season_option
@click.option("--out", type=PATH, metavar="DIR", help="Where the lists go. Default: reports/lists/SEASON.")
@skip_option
@limit_option
def recompute_season(
    workspace: Path, season: str | None, out: Path | None, skip_invalid: bool, limit: int | None
) -> None:
    """Rebuild, say what changed, and write one season's world and regional lists.

    \b
    Example:
      python pipelines/recompute_season.py -C club --season 17
    """
    folders = Folders(workspace)
    if out:
        Guard(folders).refuse_inputs(out)
    built = build(folders, report=False, skip_invalid=skip_invalid, waiting=say)
    tell_build(built)
    reader = open_reader(folders)
    if built.changed:
        show_changes(reader, "table", limit)
    paths, problems = write_lists(reader, reader.season(season), out)
    tell(problems)
    for path in paths:
        say(f"Wrote {path}")


@click.command()
@workspace_option
@click.option("--images", is_flag=True, help="Also write each chart as SVG and PNG.")
def publish_reports(workspace: Path, images: bool) -> None:
    """Write the site from the warehouse as it is.

    \b
    Example:
      python pipelines/publish_reports.py -C club --images
    """
    bring_up_to_date(Folders(workspace))
    say(f"Report: {report(Folders(workspace), images, say).absolute()}")


@click.command()
@workspace_option
@close_options
def close_season(workspace: Path, season: str, again: bool) -> None:
    """Write a season's final lists and honours to data/closed, with the checksums of its inputs and rules.

    From then on, a build that changes that season's list says so.

    \b
    Example:
      python pipelines/close_season.py -C club --season 16
    """
    close_and_tell(Folders(workspace), season, again)
