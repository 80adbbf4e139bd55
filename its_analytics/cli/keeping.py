"""Commands for whoever keeps a ranking."""

import shutil
import sys
import textwrap
from pathlib import Path

import click

from its_analytics import commands
from its_analytics.cli.messages import say, tell
from its_analytics.cli.output import show
from its_analytics.cli.running import PATH, ask, format_option, limit_option, options, perform
from its_analytics.errors import WrongCall
from its_analytics.text import printable
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.words import count

_SHOWN = 20


def _show_doubt(number: int, row: Row) -> None:
    proposed = f" We propose {row['answer']}." if row["answer"] else ""
    bears = f" It affects {count(row['games'], 'game')}." if row["games"] else ""
    width = min(100, shutil.get_terminal_size().columns)
    question = textwrap.fill(printable(f"{number:>2}. {row['question']}"), width, subsequent_indent="    ")
    evidence = textwrap.wrap(printable(f"{row['where']}: {row['evidence']}{bears}{proposed}"), width - 4)
    click.echo(click.style(question, bold=True))
    click.echo("".join(f"    {line}\n" for line in evidence))


def _ask_each(doubts: Rows) -> dict[str, bool]:
    """Returns the answers that the user gives, by the id of the doubt."""
    answers, choices = {}, click.Choice(["yes", "no", "skip", "quit", "y", "n", "s", "q"], case_sensitive=False)
    for number, doubt in enumerate(doubts.dicts(), 1):
        _show_doubt(number, doubt)
        try:
            said = click.prompt("yes, no, skip or quit", doubt["answer"] or "skip", type=choices, show_choices=False)
        except click.Abort:
            break
        if said[0] == "q":
            break
        if said[0] != "s":
            answers[doubt["id"]] = said[0] == "y"
    return answers


@click.command()
@click.option("--out", type=PATH, metavar="FILE", help="Write the doubts to a .csv or .xlsx sheet for you to answer.")
@click.option("--apply", type=PATH, metavar="FILE", help="Read your answers from that sheet, and record them.")
@click.option("--ask", "one_by_one", is_flag=True, help="Ask about each doubt in turn, and record your answers.")
@limit_option
@format_option()
def review(out: Path | None, apply: Path | None, one_by_one: bool, limit: int | None, format: str) -> None:
    """List the open doubts, and answer them.

    A doubt is a question about your files that only you can answer. The doubts that affect the most games come first.
    Your answers go into data/raw/rulings.csv, and we do not ask again.

    \b
    Example:
      its review --out review.xlsx
      its review --apply review.xlsx
    """
    if one_by_one and (out or apply):
        raise WrongCall("You cannot use --ask together with --out or --apply.")
    rows, _, problems = perform(commands.keeping.review, out, apply)
    if one_by_one:
        tell([*problems, *perform(commands.keeping.record_answers, _ask_each(rows))])
        return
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


close_options = options(
    click.option("--season", required=True, help="Close this season, such as 16."),
    click.option("--again", is_flag=True, help="Close a closed season again, and replace its final rankings."),
)


def close_and_tell(season: str, again: bool) -> None:
    _, folder = ask(commands.keeping.close, season, again)
    say(f"Closed season {season}: its rankings, honours and checksums are in {folder}.")


@click.command()
@close_options
def close(season: str, again: bool) -> None:
    """Save a season's final rankings and honours.

    They go to data/closed, with the checksums of the raw files and the rules. After that, the season's winners do not
    change. A build warns you if it changes the season's rankings.

    \b
    Example:
      its close --season 16
    """
    close_and_tell(season, again)
