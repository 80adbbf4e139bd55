"""An analyst's own query, and what the warehouse holds."""

from its_analytics.errors import InputError
from its_analytics.queries.answer import query
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Rows


def query_text(data: bytes) -> str:
    """A query from a file or a pipe, as editors and shells save it."""
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("The query is not UTF-8 text. Save it as that.") from None


def describe(reader: Reader, table: str | None = None) -> Rows:
    """A table's columns with their types and comments; by default, the tables with theirs."""
    if table:
        reader.select(table)  # refuses an unknown one
        return reader.rows(query("columns"), [table])
    comments = dict(reader.rows(query("tables")).rows)
    return Rows(["table", "comment"], [(name, comments[name]) for name in reader.tables()])
