"""What every command and pipeline shares: options, running it, and turning failure into a message and a status."""

import atexit
import gc
import glob
import io
import os
import signal
import sys
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any, Concatenate, NoReturn

import click

from its_analytics.cli.messages import say, tell
from its_analytics.cli.output import label_as_simulated
from its_analytics.commands.call import Answer, Arguments, Call, Facts, Result
from its_analytics.errors import ItsError, WrongCall, file_error
from its_analytics.folders import Folders
from its_analytics.warehouse.rows import Rows

if TYPE_CHECKING:
    from rich.status import Status

    from its_analytics.warehouse.reader import Reader

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
PATH = click.Path(path_type=Path)
DAY = click.DateTime(["%Y-%m-%d"])


def _use_workspace(context: click.Context, parameter: click.Parameter, path: Path) -> None:
    context.obj = Folders(path)


workspace_option = click.option(
    "-C",
    callback=_use_workspace,
    expose_value=False,
    type=PATH,
    default=".",
    metavar="DIR",
    help="Use the workspace in this folder. The default is the current folder.",
)
season_option = click.option("--season", help="Use this season, such as 17. The default is the latest with games.")
skip_option = click.option("--skip-invalid", is_flag=True, help="Leave out what has an error, and publish the rest.")
no_report_option = click.option("--no-report", is_flag=True, help="Build the warehouse, but not the site.")
images_option = click.option("--images", is_flag=True, help="Also write each chart as SVG and PNG.")
limit_option = click.option(
    "--limit",
    type=click.IntRange(0),
    help="Show at most this many rows, or all with 0. By default, a table has 50, and CSV and JSON have all.",
)


def format_option(default: str | None = "table") -> Decorator:
    formats = click.Choice(["table", "csv", "json"])
    return click.option("--format", type=formats, default=default, show_default=True, help="Print in this format.")


def options(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def expand_patterns(context: click.Context, parameter: click.Parameter, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    """Expands *.csv, as shells on Windows do not. A pattern without a match stays, and is reported as missing."""
    found: list[Path] = []
    for path in paths:
        matches = [] if path.exists() else glob.glob(str(path))  # noqa: PTH207
        found += sorted(map(Path, matches)) or [path]
    return tuple(found)


def warn_of_repeats(command: click.Command) -> None:
    """If an option that takes one value is given twice, click silently keeps the last value. We warn of that."""
    given = [word.partition("=")[0] for word in takewhile(lambda word: word != "--", sys.argv[1:])]
    for option in command.params:
        takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
        if takes_one and given.count(option.opts[0]) > 1:
            say(f"{option.opts[0]} takes one value, so only the last one counts.", "warning")


def workspace() -> Folders:
    folders: Folders = click.get_current_context().obj
    return folders


class TerminalCall(Call):
    """A run of a command that shows its progress, and says what state the warehouse is in."""

    def __init__(self) -> None:
        super().__init__(workspace(), tell, waiting=say)
        self._spinner: Status | None = None

    def progress(self, step: str) -> None:
        if self._spinner:
            self._spinner.update(step)
        elif sys.stderr.isatty():
            from rich.console import Console

            self._spinner = self.enter_context(Console(stderr=True).status(step))

    def open_warehouse(self, any_version: bool = False) -> "Reader":
        from its_analytics.workspace.staleness import is_stale

        reader = super().open_warehouse(any_version)
        label_as_simulated(reader.simulated())
        if reader.has_errors():
            say("The last build left out what has errors. `its check` lists the errors.", "note")
        if is_stale(reader):
            build = self.folders.command("build")
            say(f"The raw files are newer than the warehouse. Run {build} to bring it up to date.", "note")
        return reader


def perform(
    command: Callable[Concatenate[Call, Arguments], Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Runs a function of `commands`, and returns its result. The caller must show any problems in it."""
    with TerminalCall() as call:
        return command(call, *args, **kwargs)


def ask(
    command: Callable[Concatenate[Call, Arguments], Answer[Facts]], /, *args: Arguments.args, **kwargs: Arguments.kwargs
) -> tuple[Rows, Facts]:
    """Runs a function of `commands`, shows its problems, and returns its rows and facts."""
    rows, facts, problems = perform(command, *args, **kwargs)
    tell(problems)
    return rows, facts


def run(command: click.Command, name: str | None = None) -> NoReturn:
    interrupted = False

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal interrupted
        interrupted = True  # DuckDB and polars turn Ctrl-C into errors of their own
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and its idle threads spin
    gc.set_threshold(200_000)  # a command is short, and makes many objects but few cycles
    atexit.register(gc.freeze)  # or Python searches them all for cycles as it ends: a sixth of `its rankings`
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = 1
    try:
        with command.make_context(name or Path(sys.argv[0]).name, sys.argv[1:]) as context:
            warn_of_repeats(command)
            command.invoke(context)
        sys.stdout.flush()
        status = 0
    except click.exceptions.Exit as exit:
        status = exit.exit_code
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except WrongCall as error:
        say(error.message, "error")
        status = 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it ends
        status = 0
    except BaseException as error:
        if interrupted:
            status = 128 + signal.SIGINT
        elif isinstance(error, ItsError):
            tell(error.problems)
            say(error.message, "error")
        elif isinstance(error, OSError):
            say(file_error(error).message, "error")
        else:
            raise
    sys.exit(status)
