"""Putting a new warehouse in the old one's place, without losing anything that the old one holds."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import duckdb

from its_analytics.errors import Problem, WarehouseError
from its_analytics.warehouse.catalogue import FORMAT_VERSION, LATER_TABLES, TABLES, VIEWS
from its_analytics.warehouse.connection import Connection, attach, has_table, is_plain, objects, stored_columns
from its_analytics.words import problem
from its_analytics.writing import second_name, sync

_REPLACE_TRIES, _REPLACE_PAUSE = 5, 0.2  # a virus scanner may hold a file for a moment
NEW = "new.duckdb"


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """Where the new warehouse is written: in `folder`, cleared of what a killed build left, if DuckDB can."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        yield (folder if is_plain(folder) else Path(stack.enter_context(tempfile.TemporaryDirectory()))) / NEW


class OldWarehouse:
    """The published warehouse, attached as `old`, which keeps writers out until it is replaced.

    DuckDB's lock is the process's: closing any other attach or handle of the file would drop it. So it is opened once.
    """

    def __init__(self, db: Connection, path: Path, untouched: bool) -> None:
        """`untouched` says that it was, a moment ago, byte for byte what we last wrote."""
        self.db, self.path = db, path
        self.comparable = False  # it has our tables, and they can be read
        self._keep_because: Callable[..., Problem] | None = None  # given the `path` that it is kept under
        try:
            if path.exists():
                attach(db, path, "old")
                self._inspect(untouched and not _log_of(path).exists())
        except (duckdb.Error, UnicodeError):
            self._keep_because = partial(problem, "kept_damaged")
        if _log_of(path).exists() and not self._keep_because:
            self._keep_because = partial(problem, "kept_unsaved")

    def _inspect(self, untouched: bool) -> None:
        [version] = self.db.execute("SELECT format_version FROM old.internal.build").fetchone() or [None]
        if version != FORMAT_VERSION:
            self._keep_because = partial(problem, "kept_other_version", version=version)
            return
        stored = set(TABLES) - set(VIEWS) - {name for name in LATER_TABLES if not has_table(self.db, "old", name)}
        for name in () if untouched else stored:  # DuckDB checks a block only when it reads it
            self.db.execute(f"SELECT sum(hash(t)) FROM old.{name} t")
        self.comparable = True

    def find_user_objects(self) -> None:
        """Whatever it has that neither the new one, attached as `its`, has nor data/sql made, was made by hand."""
        if not self.comparable:
            return
        recorded = set(self.db.execute("SELECT own_objects FROM old.internal.build").fetchall()[0][0].split("\n"))
        things = objects(self.db, "old") - objects(self.db, "its") - recorded
        columns = stored_columns(self.db, "old") - stored_columns(self.db, "its") - recorded
        # A table made by hand speaks for its columns; and so does one of data/sql whose columns were not recorded.
        whole = things | {name for name in recorded if not any(other.startswith(f"{name}.") for other in recorded)}
        things |= {column for column in columns if not any(column.startswith(f"{name}.") for name in whole)}
        if things:
            names = sorted(name.removeprefix("main.") for name in things)
            self._keep_because = partial(problem, "kept_made_by_hand", names=names)

    def _keep(self, undo: list[Callable[[], object]]) -> Path:
        """A second name for the old file, so that the first never stops naming a whole warehouse."""
        path = self.path
        names = (path.with_name(f"its-kept-{n}.duckdb") for n in range(1, 1 << 30))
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
        try:
            problems = [self._keep_because(path=self._keep(undo))] if self._keep_because else []
            _replace(new, self.path)
        except BaseException:
            for step in reversed(undo) if new.exists() else ():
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
