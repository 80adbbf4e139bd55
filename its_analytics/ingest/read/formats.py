"""Chooses the reader for a file's format."""

import tomllib
from typing import Any

from its_analytics.ingest.read.delimited import read_delimited
from its_analytics.ingest.read.encoding import decode
from its_analytics.ingest.read.files import RECORDS, TEXT, WORKBOOKS, RawFile
from its_analytics.ingest.read.grid import without_errors
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.parquet import read_parquet
from its_analytics.ingest.read.records import read_json
from its_analytics.ingest.read.sheet import Sheet, check_size
from its_analytics.ingest.read.workbook import XLS_SIGNATURE, is_encrypted, read_workbook

_SIGNATURES = {  # A file's first bytes tell its real format, and so the extensions that it may have.
    b"PK\x03\x04": ("zip", ("xlsx", "xlsm", "ods")),
    XLS_SIGNATURE: ("xls", ("xls",)),
    b"PAR1": ("parquet", ("parquet",)),
    b"%PDF": ("pdf", ()),
}


def _by_format(file: RawFile) -> list[Sheet]:
    if file.extension in WORKBOOKS:
        return read_workbook(file.data, file.extension)
    if file.extension in RECORDS:
        return read_json(file.data, file.encoding)
    if file.extension == "parquet":
        return [read_parquet(file.data)]
    return [read_delimited(file.data, file.encoding)]


def read_sheets(file: RawFile) -> list[Sheet]:
    """The sheets that have a filled cell. Raises `Unreadable`."""
    if file.fault:
        raise file.fault
    if not file.data:
        return []
    if is_encrypted(file.data):
        raise Unreadable("encrypted")
    content, extensions = _SIGNATURES.get(file.data[:4], ("text", (*TEXT, *RECORDS)))
    if file.extension not in extensions:
        raise Unreadable("wrong_extension", why=content, extension=file.extension)
    if file.query:
        from its_analytics.ingest.read.query import run_query  # late, as it imports DuckDB

        sheets = run_query(file, file.query, None if file.extension in RECORDS else _by_format(file))
    else:
        sheets = _by_format(file)
    for sheet in sheets:
        check_size(sheet)
    return [without_errors(sheet) for sheet in sheets if sheet.text and not sheet.text.isspace()]


def read_keys(file: RawFile) -> dict[str, Any]:
    """The keys of a TOML file. Raises `Unreadable`."""
    if file.fault:
        raise file.fault
    text, _ = decode(file.data)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable("bad_toml", reason=str(error)) from None
