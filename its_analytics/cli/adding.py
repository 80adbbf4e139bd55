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

_EVENT_DETAILS = {
    "event": "Give the event's name. The default is the file's name.",
    "date": "Give the event's date, such as 2025-03-15.",
    "season": "Give the event's season. By default, the date decides.",
    "kind": "Give the kind of event: tournament, league, mini or one_shot.",
    "points": "Give the army points, such as 300.",
    "country": "Give the country in which the event was held.",
    "k": "Give the event its own K, the most that one game can change a rating.",
    "extras": "Give the event's extras, separated by |.",
    "rounds": "Give the event's number of rounds.",
    "round": "Give the round's number, if the file holds only one round.",
    "scenarios": "Give the scenarios in the order of the rounds, separated by |.",
    "encoding": "Give the file's encoding, such as cp1250, if it is not Unicode or cp1252.",
}
_detail_options = options(*(click.option(f"--{name}", help=text) for name, text in _EVENT_DETAILS.items()))


def _describe(sheet: dict[str, Any]) -> None:
    def line(text: str, **style: Any) -> None:
        click.echo(click.style(printable(text), **style))

    line(sheet["file"] + (f', sheet "{sheet["sheet"]}"' if sheet.get("sheet") else ""), bold=True)
    if sheet["note"]:
        line(f"  passed over: {sheet['note']}")
    elif sheet["layout"]:
        line(f"  read as:  {sheet['layout']} ({sheet['format']})")
        line(f"  columns:  {sheet['columns']}")
        if sheet["unused_columns"]:
            line(f"  not used: {sheet['unused_columns']}", fg="yellow")
        if sheet["players"]:
            dates = " to ".join(dict.fromkeys(str(sheet[name]) for name in ("first_date", "last_date")))
            line(f"  holds:    {count(sheet['games'], 'game')}, {count(sheet['players'], 'player')}, {dates}")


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
        number: int = click.prompt("Which proposal is right? Type 0 if none is", 0, type=choices, err=True)
        return proposal.readings[number - 1].stated if number else None
    except click.Abort:
        return None


@click.command()
@click.argument("files", nargs=-1, type=PATH, callback=expand_patterns)
@click.option("--all", "everything", is_flag=True, help="List every problem, even if many are alike.")
@format_option()
@_detail_options
def check(files: tuple[Path, ...], everything: bool, format: str, **facts: str | None) -> None:
    """Show how files are read, and list their problems.

    This command changes nothing. Without FILES, it checks all the files in data/raw. Use options such as --date to give
    details that are missing from FILES.

    \b
    Example:
      its check cup.xlsx --date 2025-03-15
    """
    sheets, problems, proposals = perform(commands.building.check, files, facts)
    if format == "table":
        for sheet in sheets.dicts():
            _describe(sheet)
        if unused := next(filter(None, (sheet["unused_columns"] for sheet in sheets.dicts())), None):
            say(phrase("advice", "keep", header=unused.split("; ")[0]))
    else:
        show(sheets, format)
    tell((problem for problem in problems if problem.severity == "note"), everything=True)
    tell((problem for problem in problems if problem.severity != "note"), everything)
    for proposal in proposals:
        _show_proposal(proposal)
    if any(proposal.readings for proposal in proposals):
        say("Run `its add FILE` to confirm how the file should be read. We then remember your answer.")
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
@_detail_options
@click.option("--accept", is_flag=True, help="If a file's layout is unknown, accept our proposal without a question.")
@click.option("--name", help="Save the file under this name in data/raw. By default, it keeps its name.")
@click.option(
    "--replace", is_flag=True, help="Replace the file that this one corrects. The old file goes to data/kept."
)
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

    If we do not know a file's layout, we propose how to read it, and ask you. Your answer, and options such as --date,
    are saved beside the file as FILE.toml. If anything fails, the workspace stays as it was.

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
    if len(files) == len(names) == 1 and isinstance(files[0], Path) and files[0].name != Path(names[0]).name:
        say(f"Added {files[0].name} to {workspace().raw}, under the name {names[0]}.")
    else:
        say(f"Added {', '.join(names)} to {workspace().raw}.")
    tell_build(built, names)


@click.command()
@format_option()
def pull(format: str) -> None:
    """Download the newest copy of each shared sheet.

    These are the sheets that you added with `its add URL`. Run `its build` afterwards. If a download fails, the last
    good copy stays, and the exit status is 1.

    \b
    Example:
      its pull
    """
    rows, failed = ask(commands.building.pull)
    if rows.rows or format != "table":
        show(rows, format, view={"File": "file", "Status": "status", "Detail": "detail"})
    else:
        say("No file has a link. Add a shared sheet with `its add URL`.", "note")
    click.get_current_context().exit(1 if failed else 0)
