"""Commands that make and fill a workspace."""

from pathlib import Path
from typing import Any

import click

from its_analytics import commands
from its_analytics.cli.messages import say, tell_build
from its_analytics.cli.running import PATH, images_option, no_report_option, perform, skip_option, workspace
from its_analytics.folders import Folders
from its_analytics.words import count


@click.command()
@click.argument("folder", type=PATH, default=".")
@click.option("--demo", is_flag=True, help="Fill the workspace with two simulated seasons.")
def init(folder: Path, demo: bool) -> None:
    """Make a workspace in FOLDER, with a blank sheet for results.

    \b
    Example:
      its init club
    """
    folders = click.get_current_context().obj = Folders(workspace().root / folder)
    path = perform(commands.building.init, demo)
    if demo:
        say(f"We wrote the simulated demo to {path}. Next, run {folders.command('build')}.")
    else:
        say("The workspace is ready. In its folder, run `its add FILE` to add your results.")
        say(f"If you have no sheet yet, fill in {path}, and run `its build`.")


@click.command()
@no_report_option
@skip_option
@click.option("--force", is_flag=True, help="Build even if nothing changed.")
def build(no_report: bool, skip_invalid: bool, force: bool) -> None:
    """Turn the raw files into the warehouse and the site.

    If the files have errors, the build lists them. The old warehouse and the old site then stay as they are.

    \b
    Example:
      its build --skip-invalid
    """
    tell_build(perform(commands.building.build, not no_report, skip_invalid, force))


@click.command()
@images_option
def report(images: bool) -> None:
    """Write the site from the warehouse.

    \b
    Example:
      its report --images
    """
    index = perform(commands.building.report, images)
    say(f"Site: {index.absolute()}" + (f"; the images are in {workspace().reports / 'images'}." if images else ""))


@click.command()
@click.option("--games", type=click.IntRange(1), default=3000, show_default=True, help="Make about this many games.")
@click.option(
    "--players",
    type=click.IntRange(1),
    help="Make this many players. The default is one for every five games of a season.",
)
@click.option(
    "--season",
    "seasons",
    multiple=True,
    default=["16", "17"],
    show_default=True,
    help="Simulate this season. You can repeat it.",
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, show_default=True, help="The same seed gives the same files."
)
@click.option(
    "--faction-spread", default=0.0, help="Let the factions' win rates differ by about this much, such as 0.04."
)
@click.option("--first-turn-spread", default=0.0, help="Let the first turn's edge differ this much between scenarios.")
@click.option("--unit-edge", type=float, help="Write army lists too, and give one unit this edge, such as 0.1.")
@click.option("--file-per-event", is_flag=True, help="Write a file for each event, instead of one for each season.")
@click.option("--out", type=PATH, help="Replace the simulated files in this folder. The default is data/raw/demo.")
def simulate(**settings: Any) -> None:
    """Write simulated seasons as raw files.

    \b
    Example:
      its simulate --games 40000 --season 17 --seed 1 --faction-spread 0.04
    """
    folder, files, games = perform(commands.building.simulate, **settings)
    say(f"Wrote {count(games, 'simulated game')} in {count(files, 'file')} to {folder}.")
