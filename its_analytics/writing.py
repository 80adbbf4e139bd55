"""Writing files so that nobody ever sees half of one, and a failure leaves what was there."""

import hashlib
import io
import os
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from its_analytics.folders import file_name

if TYPE_CHECKING:
    import xlsxwriter

_ABANDONED_SECONDS = 24 * 3600


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sync(path: Path) -> None:
    """Gets a file's content onto the disk before a rename makes it the real one."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _is_abandoned(partial: Path) -> bool:
    """Whether its writer, whose process id is in its name, is gone. On Windows only its age can tell."""
    try:
        process = int(partial.suffixes[-2][1:].partition("-")[0])
        if os.name != "nt":
            os.kill(process, 0)
        return time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS
    except (OSError, ValueError, OverflowError, IndexError) as error:
        return isinstance(error, ProcessLookupError)


@lru_cache(maxsize=1)
def _partials(folder: Path) -> list[str]:
    """Lists a folder's partial files. It is cached, or writing n files into one folder would take n² steps."""
    return [path.name for path in folder.glob(".*.partial")]


@contextmanager
def _temporary_path(path: Path) -> Iterator[Path]:
    """A hidden name next to `path` that no other writer has, and that is cleared up afterwards."""
    path.parent.mkdir(parents=True, exist_ok=True)
    start = f".{file_name(path.name)}."
    for name in _partials(path.parent.absolute()):
        if name.startswith(start) and _is_abandoned(path.with_name(name)):
            path.with_name(name).unlink(missing_ok=True)
    partial = path.with_name(f"{start}{os.getpid()}-{secrets.token_hex(4)}.partial")
    try:
        yield partial
    finally:
        partial.unlink(missing_ok=True)


def free_name(path: Path) -> Path:
    """The path itself if nothing is there; else NAME.kept-1, NAME.kept-2 and so on."""
    others = (path.with_stem(f"{path.stem}.kept-{number}") for number in count(1))
    return next(each for each in chain([path], others) if not os.path.lexists(each))


def second_name(path: Path, other: Path) -> None:
    """Makes `other` a hard link to `path`, or a copy if the file system has no hard links."""
    try:
        os.link(path, other)
    except FileExistsError:
        raise
    except OSError:
        with path.open("rb") as source, other.open("xb") as copy:
            shutil.copyfileobj(source, copy)


@contextmanager
def atomic_write(path: Path, *, new: bool = False) -> Iterator[BinaryIO]:
    """A file to write to, which becomes `path` only if all goes well.

    With `new`, a file that is there by then stays, and FileExistsError is raised.
    """
    with _temporary_path(path) as partial:
        with partial.open("wb") as file:
            yield file
        sync(partial)
        if new:
            second_name(partial, path)
        else:
            partial.replace(path)


def write_whole(path: Path, content: str | bytes, *, new: bool = False) -> None:
    with atomic_write(path, new=new) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def written_together(files: Mapping[Path, bytes | None]) -> Iterator[None]:
    """Writes all the files. If that or the `with` block fails, it restores the old ones, even on a full disk.

    A file whose content is None is removed.
    """
    with ExitStack() as names:
        new, old = {}, {}
        for path, content in files.items():
            new[path] = names.enter_context(_temporary_path(path))
            old[path] = names.enter_context(_temporary_path(path))
            if content is not None:
                new[path].write_bytes(content)
                sync(new[path])
            if os.path.lexists(path):
                second_name(path, old[path])
        try:
            for path, content in files.items():
                if content is None:
                    path.unlink()
                else:
                    new[path].replace(path)
            yield
        except BaseException:
            for path in files:
                if os.path.lexists(old[path]):
                    old[path].replace(path)
                else:
                    path.unlink(missing_ok=True)
            raise


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """Yields an empty folder to fill, which then replaces `folder`. The caller must hold the workspace's lock."""
    new, old = (folder.with_name(f".{folder.name}.{end}") for end in ("new", "old"))
    try:
        new.mkdir(parents=True)
        yield new
        if folder.exists():
            folder.replace(old)
        new.replace(folder)
    finally:
        mend_folders(folder.parent)


def mend_folders(parent: Path) -> None:
    """Clears up after `replacing_folder`. If it stopped between its two renames, the old folder comes back."""
    for old in parent.glob(".*.old"):
        if not (folder := old.with_name(old.stem[1:])).exists():
            old.replace(folder)
    for leftover in (*parent.glob(".*.new"), *parent.glob(".*.old")):
        shutil.rmtree(leftover, ignore_errors=True)


@contextmanager
def workbook(path: Path, *, new: bool = False, **options: Any) -> Iterator["xlsxwriter.Workbook"]:
    """An xlsx file to fill. It is packed in memory, so that a full disk is a plain OSError."""
    import tempfile
    import traceback

    import xlsxwriter

    with tempfile.TemporaryDirectory() as folder:
        book = xlsxwriter.Workbook(packed := io.BytesIO(), options | {"tmpdir": folder})
        try:
            yield book
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            traceback.clear_frames(error.args[0].__traceback__)  # closes the archive that it left open
            raise error.args[0] from None
        finally:
            for sheet in book.worksheets():  # one that is left open complains at exit
                with suppress(OSError, AttributeError):
                    sheet.row_data_fh.close()
    write_whole(path, packed.getvalue(), new=new)
