"""Commands for whoever keeps a ranking."""

import shutil
import sys
import textwrap
from pathlib import Path

import click

from its_analytics.cli.messages import say, tell
from its_analytics.cli.output import show
from its_analytics.cli.running import PATH, bring_up_to_date, format_option, limit_option, options, progress
from its_analytics.errors import WrongCall
from its_analytics.folders import Folders
from its_analytics.text import printable
from its_analytics.warehouse.rows import Row
from its_analytics.words import count

_SHOWN = 20


def _show_doubt(number: int, row: Row) -> None:
    proposed = f" We propose {row['answer']}." if row["answer"] else ""
    bears = f" It bears on {count(row['games'], 'game')}." if row["games"] else ""
    width = min(100, shutil.get_terminal_size().columns)
    question = textwrap.fill(printable(f"{number:>2}. {row['question']}"), width, subsequent_indent="    ")
    evidence = textwrap.wrap(printable(f"{row['where']}: {row['evidence']}{bears}{proposed}"), width - 4)
    click.echo(click.style(question, bold=True))
    click.echo("".join(f"    {line}\n" for line in evidence))


def _ask(folders: Folders) -> None:
    from its_analytics.workspace.review import open_doubts, record
    from its_analytics.workspace.review_files import Reply

    with progress():
        doubts, problems = open_doubts(folders)
    replies, choices = {}, click.Choice(["yes", "no", "skip", "quit", "y", "n", "s", "q"], case_sensitive=False)
    for number, (key, each) in enumerate(doubts.items(), 1):
        _show_doubt(number, each.row)
        try:
            said = click.prompt("yes, no, skip or quit", each.row["answer"] or "skip", type=choices, show_choices=False)
        except click.Abort:
            break
        if said[0] == "q":
            break
        if said[0] != "s":
            replies[key] = Reply(said[0] == "y")
    tell([*problems, *record(folders, replies)])


@click.command()
@click.option("--out", type=PATH, metavar="FILE", help="Write them as a CSV or xlsx sheet to answer.")
@click.option("--apply", type=PATH, metavar="FILE", help="Record the answers of such a sheet in rulings.csv.")
@click.option("--ask", is_flag=True, help="Ask them one by one, and record the answers.")
@limit_option
@format_option()
@click.pass_obj
def review(folders: Folders, out: Path | None, apply: Path | None, ask: bool, limit: int | None, format: str) -> None:
    """List the open doubts, those that bear on the most games first, and settle them.

    What is answered goes into data/raw/rulings.csv, and is never asked again.

    \b
    Example:
      its review --out review.xlsx
      its review --apply review.xlsx
    """
    from its_analytics.workspace import review as job

    if ask:
        if out or apply:
            raise WrongCall("--ask goes without --out and --apply.")
        return _ask(folders)
    with progress():
        rows, problems = job.review(folders, out, apply)
    if format != "table":
        show(rows, format, limit=limit)
    elif not out and not apply:
        for number, row in enumerate(rows.first(_SHOWN if limit is None else limit).dicts(), 1):
            _show_doubt(number, row)
    sys.stdout.flush()
    tell(problems)
    if not out:
        how = " Answer with `its review --ask`, or in a sheet from `its review --out review.xlsx`." if rows.rows else ""
        say(f"{count(len(rows.rows), 'open doubt')}.{how}")
    return None


close_options = options(
    click.option("--season", required=True, help="The season's id."),
    click.option("--again", is_flag=True, help="Replace the lists of a season that is already closed."),
)


def close_and_tell(folders: Folders, season: str, again: bool) -> None:
    from its_analytics.workspace.close import close_season

    bring_up_to_date(folders)
    folder, problems = close_season(folders, season, again, say)
    tell(problems)
    say(f"Closed season {season}: its lists, honours and checksums are in {folder}.")


@click.command()
@close_options
@click.pass_obj
def close(folders: Folders, season: str, again: bool) -> None:
    """Write a season's final lists and honours to data/closed, with the checksums of its inputs and rules.

    From then on its winners stay, and a build that changes its list says so.

    \b
    Example:
      its close --season 16
    """
    close_and_tell(folders, season, again)
