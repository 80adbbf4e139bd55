"""A file to its sheets, or to its keys, by the reader of its format."""

import tomllib
from typing import Any

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.delimited import read_delimited
from its_analytics.ingest.read.encoding import decode
from its_analytics.ingest.read.files import RECORDS, TEXT, WORKBOOKS, RawFile
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.parquet import read_parquet
from its_analytics.ingest.read.records import Knows, read_json
from its_analytics.ingest.read.sheet import Sheet, check_size
from its_analytics.ingest.read.workbook import is_encrypted, read_workbook
from its_analytics.ingest.sources import Source

_SIGNATURES = {
    b"PK\x03\x04": ("zip", ("xlsx", "xlsm", "ods")),
    b"\xd0\xcf\x11\xe0": ("xls", ("xls",)),
    b"PAR1": ("parquet", ("parquet",)),
    b"%PDF": ("pdf", ()),
}


def _read_sheets(file: RawFile, knows: Knows) -> list[Sheet]:
    if file.fault:
        raise file.fault
    if is_encrypted(file.data):
        raise Unreadable("encrypted")
    content, extensions = _SIGNATURES.get(file.data[:4], ("text", (*TEXT, *RECORDS)))
    if file.extension not in extensions:
        raise Unreadable("wrong_extension", extension=file.extension, content=content)
    if file.extension in WORKBOOKS:
        sheets = read_workbook(file.data, file.extension)
    elif file.extension in RECORDS:
        sheets = read_json(file.data, knows, file.encoding)
    elif file.extension == "parquet":
        sheets = [read_parquet(file.data, knows)]
    else:
        sheets = [read_delimited(file.data, file.encoding)]
    for sheet in sheets:
        check_size(sheet)
    return sheets


def sheets_of(file: RawFile, knows: Knows, findings: Findings) -> list[tuple[int, Sheet]]:
    """A file's filled sheets with their addresses; or none, and a finding. `knows` tells the headers that matter."""
    sources = findings.sources
    try:
        sheets = _read_sheets(file, knows) if file.data or file.fault else []
    except Unreadable as fault:
        findings.refuse(sources.open(Source(file, None, file.extension)), fault)
        return []
    sheets = [sheet for sheet in sheets if sheet.text and not sheet.text.isspace()]
    if not sheets:
        findings.add("empty_file", sources.open(Source(file, None, file.extension, note="empty")))
    opened = [(sources.open(Source(file, sheet.name, sheet.format)), sheet) for sheet in sheets]
    for at, sheet in opened:
        for caveat in sheet.caveats:
            findings.add(caveat.code, at, **caveat.fields)
    return opened


def read_toml(file: RawFile, findings: Findings) -> tuple[int, dict[str, Any] | None]:
    """A TOML file's address and its keys; or None, and a finding."""
    at = findings.sources.open(Source(file, None, "TOML"))
    try:
        if file.fault:
            raise file.fault
        return at, tomllib.loads(decode(file.data)[0])
    except Unreadable as fault:
        findings.refuse(at, fault)
    except (ValueError, RecursionError) as error:
        findings.add("bad_toml", at, reason=str(error))
    return at, None
