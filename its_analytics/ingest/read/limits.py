"""Limits on one file, far above real use. docs/files.md lists them."""

MAX_BYTES = 1 << 30  # of a text or Parquet file
MAX_UNPACKED_BYTES = 256 << 20  # of a workbook or a JSON file, which take many times their size to read
MAX_ROWS = 10_000_000
MAX_COLUMNS = 1_000
MAX_WORKBOOK_CELLS = 20_000_000  # of the rectangle that a sheet spans
MAX_CELL_LENGTH = 10_000
MAX_JSON_DEPTH = 20
HEADER_WITHIN = 50  # filled rows that may stand above the header


class Unreadable(Exception):
    """A whole file or sheet cannot be used."""

    def __init__(self, message: str, fix: str, row: int | None = None, value: str | None = None) -> None:
        super().__init__(message)
        self.message, self.fix, self.row, self.value = message, fix, row, value


def check_limit(found: int, limit: int, what: str, row: int | None = None) -> None:
    if found > limit:
        fix = "Split the file, or remove what is not results."
        raise Unreadable(f"It has {found:,} {what}, over the limit of {limit:,}.", fix, row)
