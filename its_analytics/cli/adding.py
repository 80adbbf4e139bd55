"""Commands that check files and add them."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from its_analytics import commands
from its_analytics.cli.messages import say, tell, tell_build
from its_analytics.cli.output import show
from its_analytics.cli.running import (
    PATH,
    ask,
    expand_patterns,
    format_option,
    no_report_option,
    options,
    perform,
    skip_option,
    workspace,
)
from its_analytics.text import is_url, printable
from its_analytics.words import count, phrase

if TYPE_CHECKING:
    from its_analytics.workspace.incoming import Proposal, Stated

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


def _confirm(accept: bool, proposal: "Proposal") -> "Stated | None":
    _show_proposal(proposal)
    if not proposal.readings or (accept and proposal.only) or not sys.stdin.isatty():
        return proposal.only if accept else None
    try:
        if proposal.only:
            return proposal.only if click.confirm("Is that right?", err=True) else None
        choices = click.IntRange(0, len(proposal.readings))
        number: int = click.prompt("Which reading is right? Type 0 for none", 0, type=choices, err=True)
        return proposal.readings[number - 1].stated if number else None
    except click.Abort:
        return None


@click.command()
@click.argument("files", nargs=-1, type=PATH, callback=expand_patterns)
@click.option("--all", "everything", is_flag=True, help="List every problem, also those that repeat.")
@format_option()
@_fact_options
def check(files: tuple[Path, ...], everything: bool, format: str, **facts: str | None) -> None:
    """Show how files are read, and every problem. Nothing is written.

    Without FILES it checks all of data/raw. The other options give what FILES lack.

    \b
    Example:
      its check cup.xlsx --date 2025-03-15
    """
    readings, problems, proposals = perform(commands.building.check, files, facts)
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
    if any(proposal.readings for proposal in proposals):
        say("`its add FILE` asks you to confirm a reading, and keeps it.")
    errors, warnings = (sum(problem.severity == severity for problem in problems) for severity in ("error", "warning"))
    say(f"{count(errors, 'error')}, {count(warnings, 'warning')}.")
    click.get_current_context().exit(1 if errors else 0)


def _paths_and_urls(
    context: click.Context, parameter: click.Parameter, texts: tuple[str, ...]
) -> tuple[Path | str, ...]:
    paths = tuple(Path(text) for text in texts if not is_url(text))
    return *expand_patterns(context, parameter, paths), *filter(is_url, texts)


@click.command()
@click.argument("files", nargs=-1, required=True, callback=_paths_and_urls)
@_fact_options
@click.option("--accept", is_flag=True, help="Take the reading that is proposed for a file which is not recognised.")
@click.option("--name", help="Its name in data/raw. Default: the one it has.")
@click.option("--replace", is_flag=True, help="Replace the file that this one corrects. That is kept in data/kept.")
@no_report_option
@skip_option
def add(
    files: tuple[Path | str, ...],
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

    In place of a file you can give the link of a shared sheet. `its pull` then downloads it again.

    \b
    Example:
      its add cup.xlsx --event "Spring Cup" --date 2025-03-15 --points 300
    """
    confirm = partial(_confirm, accept)
    names, built = perform(
        commands.building.add,
        files,
        facts,
        confirm,
        name=name,
        replace=replace,
        report=not no_report,
        skip_invalid=skip_invalid,
    )
    say(f"Added {', '.join(names)} to {workspace().raw}.")
    tell_build(built, names)


@click.command()
@format_option()
def pull(format: str) -> None:
    """Download each file that was added by its link again. It does not build.

    A file that fails keeps its last good copy, and the exit status is then 1.

    \b
    Example:
      its pull
    """
    rows, failed = ask(commands.building.pull)
    if rows.rows or format != "table":
        show(rows, format, view={"File": "file", "Status": "status", "Detail": "detail"})
    else:
        say("No file has a link. `its add URL` starts to follow one.", "note")
    click.get_current_context().exit(1 if failed else 0)
