"""Write the site from the warehouse as it is.

\b
Example:
  python pipelines/publish_reports.py -C club --images
"""

from pathlib import Path

import click

from its_analytics.cli.messages import say
from its_analytics.cli.running import run, workspace_option
from its_analytics.folders import Folders
from its_analytics.workspace.build import report


@click.command(help=__doc__)
@workspace_option
@click.option("--images", is_flag=True, help="Also write each chart as SVG and PNG.")
def main(workspace: Path, images: bool) -> None:
    say(f"Report: {report(Folders(workspace), images, say).absolute()}")


if __name__ == "__main__":
    run(main)
