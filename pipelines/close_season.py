"""Write a season's final lists and honours to data/closed, with the checksums of its inputs and rules.

From then on, a build that changes that season's list says so.

\b
Example:
  python pipelines/close_season.py -C club --season 16
"""

from pathlib import Path

import click

from its_analytics.cli.messages import say
from its_analytics.cli.running import run, workspace_option
from its_analytics.folders import Folders
from its_analytics.workspace.close import close_season


@click.command(help=__doc__)
@workspace_option
@click.option("--season", required=True, help="The season's id.")
@click.option("--again", is_flag=True, help="Replace the lists of a season that is already closed.")
def main(workspace: Path, season: str, again: bool) -> None:
    folder, unfinished = close_season(Folders(workspace), season, again, say)
    if unfinished:
        say(f"These events are not over, and count as they stand: {', '.join(unfinished)}.", "warning")
    say(f"Closed season {season}: its lists, honours and checksums are in {folder}.")


if __name__ == "__main__":
    run(main)
