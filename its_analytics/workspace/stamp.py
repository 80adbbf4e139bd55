"""Knowing that nothing has changed since the last build, without importing anything heavy."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from its_analytics.folders import Folders, write_whole
from its_analytics.ingest.read.files import RawFile

_PACKAGE = Path(__file__).parent.parent


def fingerprint(files: Iterable[RawFile], closed: list[Path], skip_invalid: bool) -> str:
    """A checksum of all that a warehouse depends on. The program's own files stand for its version."""
    digest = hashlib.sha256(repr([skip_invalid, *((file.name, file.sha256) for file in files)]).encode())
    for path in (
        *closed,
        *sorted(path for path in _PACKAGE.rglob("*.*") if path.suffix != ".pyc" and path.is_file()),
    ):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_stamp(folders: Folders) -> dict[str, Any] | None:
    """What the last build recorded, if the warehouse is still byte for byte the one that it wrote."""
    try:
        stamp: dict[str, Any] = json.loads(folders.warehouse.with_name(".stamp").read_bytes())
        unsaved = folders.warehouse.with_suffix(".duckdb.wal").exists()
        return stamp if not unsaved and stamp["warehouse"] == _checksum(folders.warehouse) else None
    except (OSError, ValueError, LookupError, TypeError):
        return None


def write_stamp(folders: Folders, built: Path, record: dict[str, Any]) -> None:
    """Written before `built` is published: a stamp that is ahead of its warehouse only costs one more build."""
    write_whole(folders.warehouse.with_name(".stamp"), json.dumps(record | {"warehouse": _checksum(built)}))
