"""Files to sheets, one module per family of formats."""

from its_analytics.ingest.read.delimited import read_delimited
from its_analytics.ingest.read.files import RECORDS, TEXT, WORKBOOKS, RawFile
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.records import read_json, read_parquet
from its_analytics.ingest.read.sheet import Sheet, check_size
from its_analytics.ingest.read.workbook import is_encrypted, read_workbook

_SIGNATURES = {
    b"PK\x03\x04": ("an xlsx or ods workbook, or a zip archive", ("xlsx", "xlsm", "ods")),
    b"\xd0\xcf\x11\xe0": ("an xls workbook", ("xls",)),
    b"PAR1": ("a Parquet file", ("parquet",)),
    b"%PDF": ("a PDF document", ()),
}


def read_sheets(file: RawFile) -> list[Sheet]:
    if file.fault:
        raise file.fault
    if is_encrypted(file.data):
        raise Unreadable("The workbook is encrypted.", "Save a copy without a password.")
    content, extensions = _SIGNATURES.get(file.data[:4], ("text, or damaged", (*TEXT, *RECORDS)))
    if file.extension not in extensions:
        fix = "Give it its right extension, or save it again as xlsx or CSV."
        raise Unreadable(f"Its name ends in .{file.extension}, but it is {content}.", fix)
    if file.extension in WORKBOOKS:
        sheets = read_workbook(file.data, file.extension)
    elif file.extension in RECORDS:
        sheets = read_json(file.data)
    elif file.extension == "parquet":
        sheets = [read_parquet(file.data)]
    else:
        sheets = [read_delimited(file.data)]
    for sheet in sheets:
        check_size(sheet)
    return sheets
