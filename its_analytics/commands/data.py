"""The commands for analysts. Those that only query read the warehouse of an earlier release as it is."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from its_analytics.commands.call import Answer, Call
from its_analytics.errors import InputError, WrongCall
from its_analytics.queries import sql_files
from its_analytics.warehouse.reader import Parameters, Reader
from its_analytics.warehouse.rows import Rows

if TYPE_CHECKING:
    import pyarrow as pa

    from its_analytics.warehouse.export import Format


def query_text(data: bytes) -> str:
    """Decodes a query from a file or a pipe, as editors and shells save it."""
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("The query is not UTF-8 text. Save the file with the encoding UTF-8.") from None


def _describe(reader: Reader, table: str | None) -> Rows:
    """Lists a table's columns with their types and comments or, without a table, the tables with theirs."""
    if table:
        reader.select(table)  # refuses an unknown one
        return reader.rows(sql_files.query("columns"), [table])
    comments = dict(reader.rows(sql_files.query("tables")).rows)
    return Rows(["table", "comment"], [(name, comments[name]) for name in reader.tables()])


def sql(
    call: Call,
    query: str | None,
    file: Path | None,
    columns: str | None,
    parameters: Parameters = None,
    frames: Mapping[str, object] | None = None,
    as_arrow: bool = False,
) -> "Rows | pa.Table":
    """`as_arrow` keeps every type and is quick for large results, but pyarrow is slow to import."""
    if sum(map(bool, (query, file, columns))) > 1:
        raise WrongCall("Give only one of a query, --file and --columns.")
    reader = call.open_warehouse(any_version=True)
    if file:
        query = query_text(file.read_bytes())
    if not query or query.isspace():
        rows = _describe(reader, columns)
        return rows.arrow() if as_arrow else rows
    for name, frame in (frames or {}).items():
        reader.lend(name, frame)
    return reader.arrow(query, parameters) if as_arrow else reader.rows(query, parameters)


def tables(call: Call) -> list[str]:
    return call.open_warehouse(any_version=True).tables()


def table(call: Call, name: str, season: str | None) -> "pa.Table":
    reader = call.open_warehouse(any_version=True)
    return reader.arrow(*reader.select(name, season))


def export(
    call: Call, out: Path, format: "Format", tables: Sequence[str], season: str | None, verbatim: bool
) -> Answer[list[Path]]:
    """Returns no rows, but the paths of the files that were written."""
    from its_analytics.warehouse import export as exporting

    reader = call.reader
    call.progress("Exporting")
    paths, problems = exporting.export(reader, out, format, tables, season, verbatim)
    return Answer(Rows([], []), paths, problems)
