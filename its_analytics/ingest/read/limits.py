"""Limits on one file, far above real use. docs/reference/files.md lists them."""

MAX_BYTES = 1 << 30  # of a text file, and of a Parquet file when it is unpacked
MAX_UNPACKED_BYTES = 256 << 20  # of a workbook or a JSON file, which take many times their size to read
MAX_ROWS = 10_000_000
MAX_COLUMNS = 1_000
MAX_WORKBOOK_CELLS = 10_000_000  # over all its sheets, with the empty cells between the filled ones
MAX_CELL_LENGTH = 10_000
MAX_JSON_DEPTH = 20
QUERY_SECONDS = 20  # for a FILE.sql
QUERY_MEMORY = "1 GB"
QUERY_ROWS = 1_000_000
HEADER_WITHIN = 50  # filled rows that may stand above the header
_HARMLESS_BYTES = 32 << 20  # any file may unpack to this size
_MAX_PACKING_RATIO = 100


class Unreadable(Exception):
    """A whole file or sheet cannot be used. `code` and `fields` are those of a problem in words/problems/."""

    def __init__(self, code: str, /, row: int | None = None, **fields: object) -> None:
        super().__init__(code)
        self.code, self.row, self.fields = code, row, fields


def check_limit(found: int, limit: int, why: str, row: int | None = None) -> None:
    if found > limit:
        raise Unreadable("over_limit", row, found=found, limit=limit, why=why)


def unpacked_limit(file_size: int, ceiling: int) -> int:
    """Returns the size to which a file may unpack. A shared text counts once for each cell that uses it."""
    return min(ceiling, max(_HARMLESS_BYTES, _MAX_PACKING_RATIO * file_size))
