"""Messages for people. They go to standard error, so that data can be piped."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

import click

from its_analytics.errors import Problem, Severity, summarise
from its_analytics.text import printable
from its_analytics.words import count, is_harmless_doubt, phrase

if TYPE_CHECKING:
    from its_analytics.workspace.build import Build

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
# A build does not show these problems, because they are many or of little interest. `its check` does.
_HOW_READ = ("encoding_guessed", "hint_used", "order_by_event", "no_scores")
_OF_ROWS = ("skipped", "waits", "copy_dropped", "totals_row", "no_result", "held_back", "annulled")
_OF_NAMES = ("name_joined", "pin_placeholder", "more_lookalikes")
_FOR_CHECK = (*_HOW_READ, *_OF_ROWS, *_OF_NAMES, "second_report", "report_overruled")
_FEW_DOUBTS = 3  # more are only counted


def say(message: str, severity: Severity | None = None) -> None:
    label = click.style(f"{severity}: ", fg=_COLOURS[severity], bold=True) if severity else ""
    click.echo(label + printable(message), err=True)


def tell(problems: Iterable[Problem], everything: bool = False) -> None:
    problems = [problem for problem in problems if problem.code != "proposal"]  # commands show those line by line
    for severity, line in ((p.severity, str(p)) for p in problems) if everything else summarise(problems):
        say(line, severity)


def tell_build(built: "Build", added: Collection[str] = ()) -> None:
    """Says what a build did. If files were `added`, it says how they were read, and only counts others' warnings."""
    told = [
        each
        for each in built.problems
        if each.code not in (*_FOR_CHECK, "waiting") or (each.file in added and each.code in _HOW_READ)
    ]
    of_raw_files = [each for each in told if each.file and not each.code.startswith("closed_")]
    old = [each for each in of_raw_files if added and each.file not in added and each.severity != "error"]
    old_ones = set(old)
    told = [each for each in told if each not in old_ones]
    tell(problem for problem in told if built.doubts <= _FEW_DOUBTS or not is_harmless_doubt(problem))
    if warnings := sum(each.severity == "warning" for each in old):
        say(f"Your other files in data/raw have {count(warnings, 'warning')}. Run `its check` for details.", "note")
    left_out = [f'"{name}"' for name in built.skipped]
    left_out += sorted({problem.file for problem in built.problems if problem.code == "unreadable" and problem.file})
    if left_out:
        say(f"These have errors: {', '.join(left_out)}.", "warning")
    size = (
        f"{count(built.games, 'simulated game' if built.simulated else 'game')}, "
        f"{count(built.events, 'event')}, {count(built.players, 'player')}"
    )
    say(
        f"Built {built.warehouse}: {size}."
        if built.changed
        else f"Nothing changed since the last build ({size}). --force builds anyway."
    )
    if built.report:
        say(f"Site: {built.report.absolute()}")
    tell(problem for problem in built.problems if problem.code == "waiting")
    if built.doubts:
        say(f"{count(built.doubts, 'open doubt')} may change the results. Run `its review` for details.")


def tell_rulings(rulings: list[dict[str, str]], format: str) -> None:
    """Prints the rulings below a table. With CSV or JSON, they go to standard error."""
    for ruling in rulings:
        click.echo(printable(phrase("ruling", "told", **ruling)), err=format != "table")
