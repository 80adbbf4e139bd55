"""Commands for analysts."""

import sys
from pathlib import Path
from typing import Any

import click

from its_analytics import commands
from its_analytics.cli.messages import say, tell
from its_analytics.cli.output import is_simulated, show
from its_analytics.cli.running import PATH, format_option, perform
from its_analytics.words import count

_verbatim = click.option(
    "--verbatim", is_flag=True, help="In CSV, do not put an apostrophe before text that looks like a formula."
)
_TABLE_ROWS = 1000


@click.command()
@click.argument("query", required=False)
@click.option("--file", "-f", type=PATH, help="Read the query from a file.")
@click.option("--columns", metavar="TABLE", help="Describe a table's columns.")
@click.option(
    "--limit",
    type=click.IntRange(0),
    help="Show at most this many rows, or all with 0. "
    f"By default, a table has {_TABLE_ROWS}, and CSV and JSON have all.",
)
@_verbatim
@format_option()
def sql(
    query: str | None, file: Path | None, columns: str | None, limit: int | None, verbatim: bool, format: str
) -> None:
    """Run a read-only query, or list the tables.

    The query may also come from a file or from standard input.

    \b
    Example:
      its sql "SELECT player_name, rating FROM rankings WHERE world_rank <= 3"
      its sql --columns rankings
    """
    if not file and not columns:
        if query == "-" or (not query and sys.stdin and not sys.stdin.isatty()):
            query = commands.data.query_text(sys.stdin.buffer.read())
        elif query and query.lower().endswith(".sql") and " " not in query:
            file, query = Path(query), None
    if limit is None and format == "table":
        limit = _TABLE_ROWS
    show(perform(commands.data.sql, query, file, columns), format, limit=limit, verbatim=verbatim)


@click.command()
@click.option(
    "--format", type=click.Choice(["csv", "parquet", "xlsx"]), default="csv", show_default=True, help="Use this format."
)
@click.option("--out", type=PATH, required=True, metavar="DIR", help="Write a file for each table into this folder.")
@click.option("--table", "tables", multiple=True, help="Write only this table. Repeat the option for several.")
@click.option("--season", help="Write only this season's rows. A table without seasons is written whole.")
@_verbatim
def export(out: Path, **settings: Any) -> None:
    """Write tables as CSV, Parquet or xlsx.

    \b
    Example:
      its export --format parquet --out export
      its export --table rankings --season 16 --out export
    """
    _, paths, problems = perform(commands.data.export, out, **settings)
    tell(problems, everything=True)
    label = " of simulated data" if is_simulated() else ""
    say(f"Wrote {count(len(paths), 'table')}{label} to {out}.")
