"""Putting a new warehouse in the old one's place, without losing anything that the old one holds."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import duckdb

from its_analytics.database import Connection
from its_analytics.errors import Problem, WarehouseError
from its_analytics.warehouse.catalogue import FORMAT_VERSION, STORED_TABLES, sql
from its_analytics.warehouse.connection import attach, duckdb_can_write, objects, stored_columns, tables_without_comment
from its_analytics.words import problem
from its_analytics.writing import second_name, sync

_REPLACE_TRIES, _REPLACE_PAUSE = 5, 0.2  # a virus scanner may hold a file for a moment
NEW = "new.duckdb"
# The tables that a build reads from a warehouse of an older format. Every release has written them.
_COMPARED_TABLES = ("players", "events", "results", "standings", "rankings", "source_files", "internal.changes")


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """Yields the path for the new warehouse. It is in the emptied `folder`, unless DuckDB cannot write there."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        if duckdb_can_write(folder):
            yield folder / NEW
        else:
            yield Path(stack.enter_context(tempfile.TemporaryDirectory())) / NEW


def _made_by_sql_files(db: Connection, name: str) -> set[str]:
    """The objects and columns that the files of data/sql made in an attached warehouse."""
    [(lines,)] = db.execute(f"SELECT own_objects FROM {name}.internal.build").fetchall()
    return set(filter(None, lines.split("\n")))


def _without_their_columns(names: set[str]) -> list[str]:
    """Names for a message. A column is left out if its table is named."""
    return sorted(name.removeprefix("main.") for name in names if name.rpartition(".")[0] not in names)


class OldWarehouse:
    """The published warehouse, attached as `old`, which keeps writers out until it is replaced.

    DuckDB's lock is the process's: closing any other attach or handle of the file would drop it. So it is opened once.
    """

    def __init__(self, db: Connection, path: Path, untouched: bool) -> None:
        """`untouched` means that the file was exactly as we wrote it when the caller checked a moment ago."""
        self.db, self.path = db, path
        self.comparable = False  # it has our tables, and they can be read
        self.is_older = False  # it is comparable, and has an earlier format
        self._reasons_to_keep: dict[str, dict[str, Any]] = {}  # the fields of each reason of `kept_aside`
        try:
            if path.exists():
                attach(db, path, "old")
                self._inspect(untouched and not _log_of(path).exists())
        except (duckdb.Error, ValueError, TypeError):
            self.keep_because("damaged")
        if _log_of(path).exists():
            self.keep_because("unsaved")

    def keep_because(self, why: str, **fields: Any) -> None:
        self._reasons_to_keep[why] = fields

    def _inspect(self, untouched: bool) -> None:
        [(version,)] = self.db.execute("SELECT format_version FROM old.internal.build").fetchall()
        if version > FORMAT_VERSION:
            self.keep_because("newer", version=version)
            return
        if not untouched:
            for name in STORED_TABLES if version == FORMAT_VERSION else _COMPARED_TABLES:
                self.db.execute(f"SELECT sum(hash(t)) FROM old.{name} t")  # DuckDB checks a block when it reads it
        self.comparable = True
        self.is_older = version < FORMAT_VERSION

    def find_user_objects(self) -> None:
        """Marks the old file to be kept if a user created something in it by hand. The new file must be `its`."""
        if not self.comparable:
            return
        recorded = _made_by_sql_files(self.db, "old")
        things = objects(self.db, "old") - objects(self.db, "its")
        things |= tables_without_comment(self.db, "old")  # one may have the name of a table that we added later
        columns = stored_columns(self.db, "old") - stored_columns(self.db, "its")
        # The first release recorded the tables of data/sql without their columns.
        without_columns = recorded - {name.rpartition(".")[0] for name in recorded}
        columns = {column for column in columns if column.rpartition(".")[0] not in without_columns}
        if by_hand := (things | columns) - recorded:
            self.keep_because("made_by_hand", names=_without_their_columns(by_hand))

    def lost_inputs(self) -> list[str]:
        """Names the events and files that the old warehouse has and the new one, attached as `its`, lacks."""
        return [name for (name,) in self.db.execute(sql("lost_in_rebuild")).fetchall()]

    def find_lost_sql_objects(self, new: Path) -> None:
        """Marks the old file to be kept if data/sql created something in it that is missing from `new`."""
        attach(self.db, new, "finished")
        lost = _made_by_sql_files(self.db, "old") - _made_by_sql_files(self.db, "finished")
        self.db.execute("DETACH finished")
        if lost:
            self.keep_because("lost_sql", names=_without_their_columns(lost))

    def _keep(self, undo: list[Callable[[], object]]) -> Path:
        """Keeps the old file under a second name. We do not rename it, so a warehouse is always in place."""
        path = self.path
        names = (path.with_name(f"its-kept-{n}.duckdb") for n in count(1))
        kept = next(name for name in names if not name.exists() and not _log_of(name).exists())
        if path.exists():
            undo.append(lambda: kept.unlink(missing_ok=True))
            second_name(path, kept)
        if _log_of(path).exists():  # left in place, DuckDB would replay it into the new file
            _log_of(path).replace(_log_of(kept))
            undo.append(lambda: _log_of(kept).replace(_log_of(path)))
        return kept if path.exists() else _log_of(kept)

    def replace_with(self, new: Path) -> list[Problem]:
        """`new` is on the same disk. If the old file has anything that would be lost, it is kept, with a warning."""
        sync(new)
        if os.name == "nt":  # Windows would not replace a file that we hold, nor one that a writer opens meanwhile
            self.db.execute("DETACH DATABASE IF EXISTS old")
        undo: list[Callable[[], object]] = []
        problems = []
        try:
            if self._reasons_to_keep:
                kept = self._keep(undo)
                for why, fields in self._reasons_to_keep.items():
                    problems.append(problem("kept_aside", why=why, path=kept, **fields))
            _replace(new, self.path)
        except BaseException:
            if new.exists():  # otherwise the replacement succeeded, and there is nothing to undo
                for step in reversed(undo):
                    step()
            raise
        return problems


def _replace(new: Path, path: Path) -> None:
    for _ in range(_REPLACE_TRIES):
        with suppress(PermissionError):
            new.replace(path)
            return
        time.sleep(_REPLACE_PAUSE)
    raise WarehouseError(
        f"{path} cannot be replaced: Windows refuses while another program has it open. "
        "Close it there and build again. The old warehouse is unchanged."
    )
