"""Commands that make and fill a workspace."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from its_analytics.cli.messages import say, tell, tell_build
from its_analytics.cli.output import show
from its_analytics.cli.running import PATH, expand_patterns, format_option, options, progress, skip_option
from its_analytics.folders import Folders
from its_analytics.text import count, printable
from its_analytics.words import phrase

if TYPE_CHECKING:
    from its_analytics.workspace.incoming import Proposal

_no_report = click.option("--no-report", is_flag=True, help="Build the warehouse only.")
_FACTS = {
    "event": "The event's name. Default: the file's.",
    "date": "Its date, as 2025-03-15.",
    "season": "Its season. Default: the one that holds its date.",
    "kind": "tournament, league, mini or one_shot.",
    "points": "The army points.",
    "country": "Where it was held.",
    "k": "A K factor of its own.",
    "extras": "Its extras, separated by |.",
    "rounds": "Its number of rounds.",
    "round": "The round, if the file holds just one.",
    "scenarios": "Its scenarios in round order, separated by |.",
    "encoding": "Its encoding, such as cp1250, if it is not Unicode or cp1252.",
}
_fact_options = options(*(click.option(f"--{name}", help=text) for name, text in _FACTS.items()))


def _given(facts: dict[str, str | None]) -> dict[str, str]:
    return {name: value for name in _FACTS if (value := facts[name])}


@click.command()
@click.argument("folder", type=PATH, default=".")
@click.option("--demo", is_flag=True, help="Fill it with two simulated seasons.")
@click.pass_obj
def init(folders: Folders, folder: Path, demo: bool) -> None:
    """Make a workspace, with a blank results sheet or the demo.

    \b
    Example:
      its init club
    """
    from its_analytics.workspace import init as job

    folders = Folders(folders.root / folder)
    path = job.init(folders, demo)
    first = f"The simulated demo is in {path}." if demo else f"Fill in {path}, or put your own files beside it."
    say(f"{first} Then run {folders.command('build')}.")


@click.command()
@_no_report
@skip_option
@click.option("--force", is_flag=True, help="Build even if nothing changed.")
@click.pass_obj
def build(folders: Folders, no_report: bool, skip_invalid: bool, force: bool) -> None:
    """Turn the raw files into the warehouse and the report.

    With any error it lists them all, and leaves the old warehouse and report alone.

    \b
    Example:
      its build --skip-invalid
    """
    from its_analytics.workspace import build as job

    with progress() as step:
        built = job.build(
            folders, report=not no_report, skip_invalid=skip_invalid, force=force, progress=step, waiting=say
        )
    tell_build(built)


def _describe(reading: dict[str, Any]) -> None:
    def line(text: str, **style: Any) -> None:
        click.echo(click.style(printable(text), **style))

    line(reading["file"] + (f', sheet "{reading["sheet"]}"' if reading.get("sheet") else ""), bold=True)
    if reading["note"]:
        line(f"  passed over: {reading['note']}")
    elif reading["layout"]:
        line(f"  read as:  {reading['layout']} ({reading['format']})")
        line(f"  columns:  {reading['columns']}")
        if reading["unused_columns"]:
            line(f"  not used: {reading['unused_columns']}", fg="yellow")
        if reading["players"]:
            dates = " to ".join(dict.fromkeys(str(reading[name]) for name in ("first_date", "last_date")))
            line(f"  holds:    {count(reading['games'], 'game')}, {count(reading['players'], 'player')}, {dates}")


def _show_proposal(proposal: "Proposal") -> None:
    from its_analytics.workspace.incoming import describe

    for line in describe(proposal):
        say(line)


def _confirm(accept: bool, proposal: "Proposal") -> bool:
    _show_proposal(proposal)
    if proposal.open or accept or not sys.stdin.isatty():
        return accept
    try:
        return click.confirm("Is that right?", err=True)
    except click.Abort:
        return False


@click.command()
@click.argument("files", nargs=-1, type=PATH, callback=expand_patterns)
@click.option("--all", "everything", is_flag=True, help="List every problem, also those that repeat.")
@format_option()
@_fact_options
@click.pass_obj
def check(folders: Folders, /, files: tuple[Path, ...], everything: bool, format: str, **facts: str | None) -> None:
    """Show how files are read, and every problem. Nothing is written.

    Without FILES it checks all of data/raw. The other options give what FILES lack.

    \b
    Example:
      its check cup.xlsx --date 2025-03-15
    """
    from its_analytics.workspace import check as job

    with progress():
        readings, problems, proposals = job.check(folders, files, _given(facts))
    if format == "table":
        for reading in readings.dicts():
            _describe(reading)
        if unused := next(filter(None, (reading["unused_columns"] for reading in readings.dicts())), None):
            say(phrase("advice", "keep", header=unused.split("; ")[0]))
    else:
        show(readings, format)
    tell((problem for problem in problems if problem.severity == "note"), everything=True)
    tell((problem for problem in problems if problem.severity != "note"), everything)
    for proposal in proposals:
        _show_proposal(proposal)
    if any(not proposal.open for proposal in proposals):
        say("`its add FILE` asks you to confirm a reading, and keeps it.")
    errors, warnings = (sum(problem.severity == severity for problem in problems) for severity in ("error", "warning"))
    say(f"{count(errors, 'error')}, {count(warnings, 'warning')}.")
    click.get_current_context().exit(1 if errors else 0)


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, callback=expand_patterns)
@_fact_options
@click.option("--accept", is_flag=True, help="Take the reading that is proposed for a file which is not recognised.")
@click.option("--name", help="Its name in data/raw. Default: the one it has.")
@click.option("--replace", is_flag=True, help="Overwrite a different file of that name.")
@_no_report
@skip_option
@click.pass_obj
def add(
    folders: Folders,
    /,
    files: tuple[Path, ...],
    accept: bool,
    name: str | None,
    replace: bool,
    no_report: bool,
    skip_invalid: bool,
    **facts: str | None,
) -> None:
    """Check files, copy them into data/raw and build.

    For a layout that is not known, it proposes a reading and asks. That, and the options that give what a file lacks,
    are kept beside it as FILE.toml. On failure the workspace stays as it was.

    \b
    Example:
      its add cup.xlsx --event "Spring Cup" --date 2025-03-15 --points 300
    """
    from its_analytics.workspace import add as job

    incoming = job.prepare(folders, files, _given(facts), name, partial(_confirm, accept))
    with progress() as step:
        built = job.add(
            folders,
            incoming,
            replace=replace,
            report=not no_report,
            skip_invalid=skip_invalid,
            progress=step,
            waiting=say,
        )
    added = [file.name for file in incoming if file.role != "facts"] or [file.name for file in incoming]
    say(f"Added {', '.join(added)} to {folders.raw}.")
    tell_build(built, added)


@click.command()
@click.option("--images", is_flag=True, help="Also write each chart as SVG and PNG.")
@click.pass_obj
def report(folders: Folders, images: bool) -> None:
    """Write the site from the warehouse.

    \b
    Example:
      its report --images
    """
    from its_analytics.workspace.build import report as job

    with progress() as step:
        step("Writing the report")
        index = job(folders, images, say)
    say(f"Report: {index.absolute()}" + (f"; the images are in {folders.reports / 'images'}." if images else ""))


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
@click.option("--file-per-event", is_flag=True, help="One file per event, not per season.")
@click.option("--out", type=PATH, help="The folder. Default: data/raw/demo, whose simulated files are replaced.")
@click.pass_obj
def simulate(folders: Folders, /, out: Path | None, file_per_event: bool, **settings: Any) -> None:
    """Write a seeded, simulated circuit as raw files.

    \b
    Example:
      its simulate --games 40000 --season 17 --seed 1 --faction-spread 0.04
    """
    from its_analytics.workspace import simulate as demo

    with progress() as step:
        step("Simulating")
        made = demo.circuit(**settings)
        files = demo.write_circuit(folders, made, out or folders.demo, file_per_event)
    say(
        f"Wrote {count(made.results['op_1'].count(), 'simulated game')} "
        f"in {count(files, 'file')} to {out or folders.demo}."
    )
