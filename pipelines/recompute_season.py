"""Rebuild, say what changed, and write one season's world and regional lists.

\b
Example:
  python pipelines/recompute_season.py -C club --season 17
"""

from pathlib import Path

import click

from its_analytics.cli.changes import show_changes
from its_analytics.cli.messages import say, tell_build
from its_analytics.cli.running import (
    PATH,
    limit_option,
    open_reader,
    run,
    season_option,
    skip_option,
    workspace_option,
)
from its_analytics.folders import Folders, file_name
from its_analytics.warehouse.export import write_lists
from its_analytics.workspace.build import build


@click.command(help=__doc__)
@workspace_option
@season_option
@click.option("--out", type=PATH, metavar="DIR", help="Where the lists go. Default: reports/lists/SEASON.")
@skip_option
@limit_option
def main(workspace: Path, season: str | None, out: Path | None, skip_invalid: bool, limit: int | None) -> None:
    folders = Folders(workspace)
    built = build(folders, report=False, skip_invalid=skip_invalid, waiting=say)
    tell_build(built)
    reader = open_reader(folders)
    if built.changed:
        show_changes(reader, "table", limit)
    season = reader.season(season)
    for path in write_lists(reader, season, out or folders.reports / "lists" / file_name(season)):
        say(f"Wrote {path}")


if __name__ == "__main__":
    run(main)
