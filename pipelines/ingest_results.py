"""Build the warehouse from the raw files, without the report.

\b
Example:
  python pipelines/ingest_results.py -C club --skip-invalid
"""

from pathlib import Path

import click

from its_analytics.cli.messages import say, tell_build
from its_analytics.cli.running import run, skip_option, workspace_option
from its_analytics.folders import Folders
from its_analytics.workspace.build import build


@click.command(help=__doc__)
@workspace_option
@skip_option
def main(workspace: Path, skip_invalid: bool) -> None:
    tell_build(build(Folders(workspace), report=False, skip_invalid=skip_invalid, waiting=say))


if __name__ == "__main__":
    run(main)
