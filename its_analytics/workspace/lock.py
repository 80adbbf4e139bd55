"""One writer at a time in a workspace. The system frees the lock when its holder dies."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from its_analytics.errors import WarehouseError
from its_analytics.folders import Folders
from its_analytics.workspace import Tell
from its_analytics.writing import mend_folders

WAIT_SECONDS = 600


@contextmanager
def locked(folders: Folders, waiting: Tell) -> Iterator[None]:
    from filelock import FileLock, Timeout

    folders.warehouse.parent.mkdir(parents=True, exist_ok=True)
    lock, note = FileLock(folders.warehouse.with_name(".lock")), folders.warehouse.with_name(".holder")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        holder = "another process"
        with suppress(OSError):
            holder = note.read_text(encoding="utf-8") or holder
        waiting(f"Waiting for the build of {holder}.")
        try:
            lock.acquire(timeout=WAIT_SECONDS)
        except Timeout:
            raise WarehouseError(f"The workspace is still locked by {holder}. Nothing was changed.") from None
    try:
        note.write_text(f"process {os.getpid()}, started at {time.strftime('%H:%M:%S')}", encoding="utf-8")
        mend_folders(folders.closed)
        yield
    finally:
        note.unlink(missing_ok=True)
        lock.release()
