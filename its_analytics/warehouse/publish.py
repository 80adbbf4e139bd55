"""Putting a new warehouse in the old one's place, without losing anything that the old one holds."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import duckdb

from its_analytics.errors import Problem, WarehouseError
from its_analytics.folders import sync
from its_analytics.warehouse.catalogue import FORMAT_VERSION, OWN_OBJECTS, TABLES, VIEWS
from its_analytics.warehouse.connection import Connection, attach, connect, objects
from its_analytics.words import problem

_REPLACE_TRIES, _REPLACE_PAUSE = 5, 0.2  # a virus scanner may hold a file for a moment


class Old(NamedTuple):
    comparable: bool  # it is attached as `old`, and has our tables
    keep_because: Callable[..., Problem] | None = None  # given the `path` that it is kept under


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """Where the new warehouse is written: on the same disk, and cleared of what a killed build left."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    try:
        yield folder / "new.duckdb"
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def inspect_old(db: Connection, path: Path, untouched: bool) -> Old:
    """Attaches the published warehouse as `old`. `untouched` says that it is byte for byte what we last wrote."""
    unsaved = partial(problem, "kept_unsaved") if _log_of(path).exists() else None
    if not path.exists():
        return Old(False, unsaved)
    try:
        attach(db, path, "old")
        version, own = db.execute("SELECT format_version, own_objects FROM old.internal.build").fetchone() or (None, "")
        if version != FORMAT_VERSION:
            return Old(False, partial(problem, "kept_other_version", version=version))
        if untouched and not unsaved:
            return Old(True)
        foreign = sorted(name.removeprefix("main.") for name in objects(db, "old") - OWN_OBJECTS - set(own.split("\n")))
        for name in set(TABLES) - set(VIEWS):  # DuckDB checks a block's checksum only when it reads it
            db.execute(f"SELECT sum(hash(t)) FROM old.{name} t")
        return Old(True, partial(problem, "kept_made_by_hand", names=foreign) if foreign else unsaved)
    except duckdb.Error:
        return Old(False, partial(problem, "kept_damaged"))


def _keep(path: Path, undo: list[Callable[[], object]]) -> Path:
    """A second name for the old file, so that the first never stops naming a whole warehouse."""
    names = (path.with_name(f"its-kept-{n}.duckdb") for n in range(1, 1 << 30))
    kept = next(name for name in names if not name.exists() and not _log_of(name).exists())
    if path.exists():
        undo.append(lambda: kept.unlink(missing_ok=True))
        try:
            os.link(path, kept)
        except OSError:  # a file system without hard links
            shutil.copyfile(path, kept)
    if _log_of(path).exists():  # left in place, DuckDB would replay it into the new file
        _log_of(path).replace(_log_of(kept))
        undo.append(lambda: _log_of(kept).replace(_log_of(path)))
    return kept if path.exists() else _log_of(kept)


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


@contextmanager
def holding(path: Path) -> Iterator[None]:
    """Keeps writers out of the old file until it is replaced. Windows would not replace a file that we hold."""
    with connect() as db:
        if path.exists() and os.name != "nt":
            with suppress(duckdb.Error):
                attach(db, path, "held")
        yield


def publish(new: Path, path: Path, old: Old) -> list[Problem]:
    sync(new)
    undo: list[Callable[[], object]] = []
    try:
        kept = _keep(path, undo) if old.keep_because else None
        _replace(new, path)
    except BaseException:
        for step in reversed(undo) if new.exists() else ():
            step()
        raise
    return [old.keep_because(path=kept)] if old.keep_because else []
