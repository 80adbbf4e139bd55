"""Commands for analysts."""

import sys
from pathlib import Path
from typing import Any

import click

from its_analytics.cli.messages import say, tell
from its_analytics.cli.output import show
from its_analytics.cli.running import PATH, format_option, open_reader, progress
from its_analytics.folders import Folders
from its_analytics.words import count

_verbatim = click.option(
    "--verbatim", is_flag=True, help="In CSV, put no apostrophe before text that a spreadsheet would run."
)
_TABLE_ROWS = 1000


@click.command()
@click.argument("query", required=False)
@click.option("--file", "-f", type=PATH, help="Read the query from a file.")
@click.option("--columns", metavar="TABLE", help="Describe a table's columns.")
@click.option(
    "--limit",
    type=click.IntRange(0),
    help=f"At most this many rows; 0 for all. Default: {_TABLE_ROWS} in a table, else all.",
)
@_verbatim
@format_option()
@click.pass_obj
def sql(
    folders: Folders,
    query: str | None,
    file: Path | None,
    columns: str | None,
    limit: int | None,
    verbatim: bool,
    format: str,
) -> None:
    """Run a read-only query, or list the tables.

    The query may also come from a file or from standard input.

    \b
    Example:
      its sql "SELECT player_name, rating FROM rankings WHERE world_rank <= 3"
      its sql --columns rankings
    """
    from its_analytics.queries.tables import describe, query_text

    if sum(map(bool, (query, file, columns))) > 1:
        raise click.UsageError("Give one of QUERY, --file and --columns.")
    reader = open_reader(folders, any_version=True)
    if file or (query and query.lower().endswith(".sql") and " " not in query):
        query = query_text(Path(file or str(query)).read_bytes())
    elif query == "-" or (not query and not columns and sys.stdin and not sys.stdin.isatty()):
        query = query_text(sys.stdin.buffer.read())
    rows = reader.rows(query) if query and query.strip() else describe(reader, columns)
    show(rows, format, limit=_TABLE_ROWS if limit is None and format == "table" else limit, verbatim=verbatim)


@click.command()
@click.option(
    "--format",
    type=click.Choice(["csv", "parquet", "xlsx"]),
    default="csv",
    show_default=True,
    help="The files' format.",
)
@click.option(
    "--out",
    type=PATH,
    required=True,
    metavar="DIR",
    help="The folder; each table is DIR/TABLE.csv and so on.",
)
@click.option("--table", "tables", multiple=True, help="Only this table. Repeat it for several.")
@click.option("--season", help="Only this season's rows, in tables that have a season.")
@_verbatim
@click.pass_obj
def export(folders: Folders, /, out: Path, **settings: Any) -> None:
    """Write tables as CSV, Parquet or xlsx.

    \b
    Example:
      its export --format parquet --out export
      its export --table rankings --season 16 --out export
    """
    from its_analytics.warehouse import export as job

    reader = open_reader(folders)
    with progress() as step:
        step("Exporting")
        paths, problems = job.export(reader, out, **settings)
    tell(problems, everything=True)
    label = " of simulated data" if reader.simulated() else ""
    say(f"Wrote {count(len(paths), 'table')}{label} to {out}.")
