"""What every command and pipeline shares: options, progress, and turning failure into a message and a status."""

import atexit
import gc
import glob
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn

import click

from its_analytics.cli.messages import say, tell
from its_analytics.errors import ItsError, WrongCall
from its_analytics.folders import Folders

if TYPE_CHECKING:
    from its_analytics.warehouse.reader import Reader

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
PATH = click.Path(path_type=Path)
DAY = click.DateTime(["%Y-%m-%d"])

workspace_option = click.option(
    "-C",
    "workspace",
    type=PATH,
    default=".",
    metavar="DIR",
    help="The workspace. Default: the current folder.",
)
season_option = click.option("--season", help="The season's id. Default: the latest with games.")
skip_option = click.option("--skip-invalid", is_flag=True, help="Leave out events with errors, whole, and go on.")
no_report_option = click.option("--no-report", is_flag=True, help="Build the warehouse only.")
limit_option = click.option(
    "--limit",
    type=click.IntRange(0),
    help="At most this many rows; 0 for all. Default: 50 in a table, else all.",
)


def format_option(default: str | None = "table") -> Decorator:
    return click.option(
        "--format",
        type=click.Choice(["table", "csv", "json"]),
        default=default,
        show_default=True,
        help="How to print it.",
    )


def options(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def expand_patterns(context: click.Context, parameter: click.Parameter, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    """Windows' shells hand on *.csv as it is. A pattern that matches nothing stays, to be reported as no file."""
    found: list[Path] = []
    for path in paths:
        found += [path] if path.exists() else sorted(map(Path, glob.glob(str(path)))) or [path]  # noqa: PTH207
    return tuple(found)


def warn_of_repeats(command: click.Command) -> None:
    """Of an option that takes one value, click keeps the last without a word."""
    given = [word.partition("=")[0] for word in takewhile(lambda word: word != "--", sys.argv[1:])]
    for option in command.params:
        takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
        if takes_one and given.count(option.opts[0]) > 1:
            say(f"{option.opts[0]} takes one value, so only the last one counts.", "warning")


def bring_up_to_date(folders: Folders) -> None:
    from its_analytics.workspace.migrate import migrate

    tell(migrate(folders, say))


def open_reader(folders: Folders, any_version: bool = False) -> "Reader":
    """The warehouse, until the command ends. Simulated data is labelled here, once for every command."""
    from its_analytics.warehouse.reader import Reader
    from its_analytics.workspace.staleness import is_stale

    context = click.get_current_context()
    if not any_version:
        bring_up_to_date(folders)
    reader = context.with_resource(Reader(folders, any_version=any_version))
    context.meta["simulated"] = reader.simulated()
    if reader.left_out_events():
        say("The last build left out events with errors; `its check` lists them.", "note")
    if is_stale(reader):
        say(f"The raw files are newer than the warehouse. {folders.command('build')} brings it up to date.", "note")
    return reader


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A spinner on a terminal, and nothing elsewhere."""
    if not sys.stderr.isatty():
        yield lambda message: None
        return
    from rich.console import Console

    with Console(stderr=True).status("Working") as status:
        yield status.update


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
            where = f": {error.filename}" if error.filename else ""
            say(f"{error.strerror or error}{where}. No file was left half written.", "error")
        else:
            raise
    sys.exit(status)
