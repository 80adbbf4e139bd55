"""Limits on one file, far above real use. docs/files.md lists them."""

MAX_BYTES = 1 << 30  # of a text or Parquet file
MAX_UNPACKED_BYTES = 256 << 20  # of a workbook or a JSON file, which take many times their size to read
MAX_ROWS = 10_000_000
MAX_COLUMNS = 1_000
MAX_WORKBOOK_CELLS = 20_000_000  # filled rows × filled columns, over all its sheets
MAX_CELL_LENGTH = 10_000
MAX_JSON_DEPTH = 20
HEADER_WITHIN = 50  # filled rows that may stand above the header
# A format that stores a repeated text once can decode to far more than its size. Its cells may take this many
# characters, or so many times its size if that is more.
MIN_DECODED = 32 << 20
GROWTH = {"parquet": 100, "json": 5, "workbook": 5}  # a workbook's size is taken unpacked


class Unreadable(Exception):
    """A whole file or sheet cannot be used. `code` and `fields` are those of a problem in words/problems/."""

    def __init__(self, code: str, /, row: int | None = None, **fields: object) -> None:
        super().__init__(code)
        self.code, self.row, self.fields = code, row, fields


def check_limit(found: int, limit: int, what: str, row: int | None = None) -> None:
    if found > limit:
        raise Unreadable("over_limit", row, found=found, limit=limit, what=what)


def most_decoded(format: str, size: int) -> int:
    return min(MAX_BYTES, max(MIN_DECODED, GROWTH[format] * size))
