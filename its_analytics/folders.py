"""Where things are in a workspace, and writing a file there so that nobody ever sees half of it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from its_analytics.text import fold

CLOSED_RECORD = "closed.json"  # in the folder of a closed season


class Folders:
    def __init__(self, root: str | os.PathLike[str]) -> None:
        self.root = Path(root)
        self.raw = self.root / "data" / "raw"
        self.demo = self.raw / "demo"
        self.sql = self.root / "data" / "sql"
        self.closed = self.root / "data" / "closed"
        self.warehouse = self.root / "data" / "warehouse" / "its.duckdb"
        self.scratch = self.warehouse.with_name(".building")
        self.reports = self.root / "reports"

    def command(self, arguments: str) -> str:
        """How to run a command on this workspace, for a message."""
        return f"`its {arguments}`" if self.root == Path() else f"`its -C {self.root} {arguments}`"


def file_name(text: str) -> str:
    """A safe name for a file about `text`, which is never itself a path."""
    return re.sub(r"[^\w-]+", "-", fold(text)).strip("-")[:80] or "unnamed"


def sync(path: Path) -> None:
    """Gets a file's content onto the disk before a rename makes it the real one."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def aside(path: Path) -> Iterator[Path]:
    """A path to write to, which replaces `path` only if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for leftover in path.parent.glob(f".{file_name(path.name)}.*.partial"):
        leftover.unlink(missing_ok=True)
    partial = path.with_name(f".{file_name(path.name)}.{os.getpid()}.partial")
    try:
        yield partial
        sync(partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(path: Path, content: str | bytes) -> None:
    with aside(path) as partial:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
