"""Commands that make and fill a workspace."""

from pathlib import Path
from typing import Any

import click

from its_analytics import commands
from its_analytics.cli.messages import say, tell_build
from its_analytics.cli.running import PATH, no_report_option, perform, skip_option, workspace
from its_analytics.folders import Folders
from its_analytics.words import count


@click.command()
@click.argument("folder", type=PATH, default=".")
@click.option("--demo", is_flag=True, help="Fill it with two simulated seasons.")
def init(folder: Path, demo: bool) -> None:
    """Make a workspace, with a blank results sheet or the demo.

    \b
    Example:
      its init club
    """
    folders = click.get_current_context().obj = Folders(workspace().root / folder)
    path = perform(commands.building.init, demo)
    first = f"The simulated demo is in {path}." if demo else f"Fill in {path}, or put your own files beside it."
    say(f"{first} Then run {folders.command('build')}.")


@click.command()
@no_report_option
@skip_option
@click.option("--force", is_flag=True, help="Build even if nothing changed.")
def build(no_report: bool, skip_invalid: bool, force: bool) -> None:
    """Turn the raw files into the warehouse and the report.

    With any error it lists them all, and leaves the old warehouse and report alone.

    \b
    Example:
      its build --skip-invalid
    """
    tell_build(perform(commands.building.build, not no_report, skip_invalid, force))


@click.command()
@click.option("--images", is_flag=True, help="Also write each chart as SVG and PNG.")
def report(images: bool) -> None:
    """Write the site from the warehouse.

    \b
    Example:
      its report --images
    """
    index = perform(commands.building.report, images)
    say(f"Report: {index.absolute()}" + (f"; the images are in {workspace().reports / 'images'}." if images else ""))


@click.command()
@click.option(
    "--games",
    type=click.IntRange(1),
    default=3000,
    show_default=True,
    help="About this many, over all seasons.",
)
@click.option("--players", type=click.IntRange(1), help="The size of the pool. Default: a fifth of a season's games.")
@click.option(
    "--season",
    "seasons",
    multiple=True,
    default=["16", "17"],
    show_default=True,
    help="Repeat it for several.",
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, show_default=True, help="The same seed gives the same files."
)
@click.option("--faction-spread", default=0.0, help="How much factions differ, in win rate, such as 0.04.")
@click.option("--first-turn-spread", default=0.0, help="How much the first turn's worth differs by scenario.")
@click.option("--unit-edge", type=float, help="Write army lists too, and give one unit this edge, such as 0.1.")
@click.option("--file-per-event", is_flag=True, help="One file per event, not per season.")
@click.option("--out", type=PATH, help="The folder. Default: data/raw/demo, whose simulated files are replaced.")
def simulate(**settings: Any) -> None:
    """Write a seeded, simulated circuit as raw files.

    \b
    Example:
      its simulate --games 40000 --season 17 --seed 1 --faction-spread 0.04
    """
    folder, files, games = perform(commands.building.simulate, **settings)
    say(f"Wrote {count(games, 'simulated game')} in {count(files, 'file')} to {folder}.")
