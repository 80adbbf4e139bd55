"""Where things are in a workspace."""

import os
import re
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
        self.kept = self.root / "data" / "kept"  # files that were replaced, or that must not be hosted
        self.history = self.root / "data" / "history"  # a file for each build that changed a rating
        self.records = self.root / "data" / ".records"  # what we wrote, and whom we hid
        self.reports = self.root / "reports"
        self.lists = self.reports / "lists"

    def command(self, arguments: str) -> str:
        """How to run a command on this workspace, for a message."""
        return f"`its {arguments}`" if self.root == Path() else f"`its -C {self.root} {arguments}`"


def file_name(text: str) -> str:
    """A safe name for a file about `text`, which is never itself a path."""
    return re.sub(r"[^\w-]+", "-", fold(text)).strip("-")[:80] or "unnamed"
