"""Finds out whether anything has changed since the last build, without importing anything heavy."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

from its_analytics.errors import Problem
from its_analytics.folders import CLOSED_RECORD, Folders
from its_analytics.ingest.read.files import RawFile, find_files, read_sql_files
from its_analytics.version import program_checksum
from its_analytics.writing import file_checksum, write_whole


def _closed_records(folders: Folders) -> list[Path]:
    return sorted(folders.closed.glob(f"[!.]*/{CLOSED_RECORD}"))


def closed_seasons(folders: Folders) -> list[str]:
    seasons = []
    for record in _closed_records(folders):
        with suppress(OSError, ValueError, LookupError, TypeError):  # the build warns of it
            seasons.append(str(json.loads(record.read_bytes())["season"]))
    return seasons


class Inputs:
    """All that a warehouse depends on, as it is now."""

    def __init__(self, folders: Folders, skip_invalid: bool, closing: str | None = None) -> None:
        """`closing` is a season that counts as closed, although its record is not written yet."""
        self.files: list[RawFile] = find_files(folders.raw)
        self.sql_files = read_sql_files(folders.sql)
        self.closed = _closed_records(folders)
        self.closed_seasons = [*closed_seasons(folders), *filter(None, [closing])]
        self.skip_invalid = skip_invalid

    @cached_property
    def fingerprint(self) -> str:
        """A checksum of the inputs, the options and the program."""
        files = [(file.name, file.sha256, file.note) for file in (*self.files, *self.sql_files)]
        digest = hashlib.sha256(repr([program_checksum(), self.skip_invalid, self.closed_seasons, *files]).encode())
        lists = sorted(path for record in self.closed for path in record.parent.glob("*.csv") if path.is_file())
        for path in (*self.closed, *lists):
            digest.update(path.read_bytes())
        return digest.hexdigest()


@dataclass(frozen=True)
class Stamp:
    """What a build with nothing to do must be able to say again."""

    fingerprint: str
    games: int
    events: int
    players: int
    simulated: bool
    skipped: list[str]
    problems: list[Problem]
    doubts: int
    held: int
    held_events: int


def forget_stamp(folders: Folders) -> None:
    """Makes the next build do all its work."""
    folders.warehouse.with_name(".stamp").unlink(missing_ok=True)


def read_stamp(folders: Folders) -> Stamp | None:
    """What the last build recorded, if the warehouse is still byte for byte the one that it wrote."""
    try:
        record = json.loads(folders.warehouse.with_name(".stamp").read_bytes())
        unsaved = folders.warehouse.with_suffix(".duckdb.wal").exists()
        if unsaved or record.pop("warehouse") != file_checksum(folders.warehouse):
            return None
        return replace(Stamp(**record), problems=[Problem(*problem) for problem in record["problems"]])
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def write_stamp(folders: Folders, built: Path, stamp: Stamp) -> None:
    """Written before `built` is published: a stamp that is ahead of its warehouse only costs one more build."""
    write_whole(folders.warehouse.with_name(".stamp"), json.dumps(asdict(stamp) | {"warehouse": file_checksum(built)}))
