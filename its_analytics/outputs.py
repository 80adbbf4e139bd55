"""Checks each path that a user names for an output. We never write among the inputs, or over a user's file."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders
from its_analytics.words import problem
from its_analytics.writing import file_checksum, write_whole


def _reached_from(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Yields the folder's real path, and the real paths that the links inside it lead to."""
    if (real := Path(os.path.realpath(folder))) in seen:
        return
    seen.add(real)
    yield real
    for parent, folders, files in os.walk(real):
        for name in (*folders, *files):
            if (path := Path(parent, name)).is_symlink():
                yield from _reached_from(path, seen)


def _is_within(path: Path, place: Path) -> bool:
    """This also works if the file system ignores case, or if `place` is mounted twice."""
    real = Path(os.path.realpath(path))
    if real.is_relative_to(place):
        return True
    return place.exists() and any(each.exists() and each.samefile(place) for each in (real, *real.parents))


class Guard:
    """Records the kind and checksum of each file that we write. We replace only files that still match the record."""

    def __init__(self, folders: Folders, *, raw: bool = False) -> None:
        """`raw` lets a job that makes raw files write among them."""
        kept = [folders.closed, folders.history, folders.sql, folders.warehouse.parent, *([] if raw else [folders.raw])]
        self._inputs = {place: folder for folder in kept for place in _reached_from(folder, set())}
        self._root, self._record = Path(os.path.realpath(folders.root)), folders.records / "outputs.json"
        self.problems: list[Problem] = []

    def refuse_inputs(self, path: Path) -> None:
        for place, folder in self._inputs.items():
            if _is_within(path, place):
                raise InputError(
                    f"{path} belongs to data/{folder.name}, which builds read. "
                    "Nothing was written. Choose another place."
                )

    def _recorded(self) -> dict[str, list[str]]:
        try:
            return dict(json.loads(self._record.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}

    def _key(self, path: Path) -> str:
        """Hashes the path, which may hold a player's name. It is relative to the workspace, so that this can move."""
        real = Path(os.path.realpath(path))
        name = real.relative_to(self._root) if real.is_relative_to(self._root) else real
        return hashlib.sha256(os.fsencode(name.as_posix())).hexdigest()

    def is_ours(self, path: Path, kind: str) -> bool:
        recorded = self._recorded().get(self._key(path))
        return recorded is not None and path.is_file() and recorded == [kind, file_checksum(path)]

    @contextmanager
    def writing(self, path: Path, kind: str) -> Iterator[Path]:
        """Yields `path`. If a file is there that we may not replace, it yields a free name beside it instead."""
        others = (path.with_stem(f"{path.stem}.new{number}") for number in chain([""], count(2)))
        self.refuse_inputs(path)
        chosen = path
        while os.path.lexists(chosen) and not self.is_ours(chosen, kind):
            chosen = next(others)
        if chosen != path:
            self.refuse_inputs(chosen)
            self.problems.append(problem("not_replaced", path=path, instead=chosen.name))
        yield chosen
        with suppress(OSError):  # a workspace may be read-only
            write_whole(self._record, json.dumps(self._recorded() | {self._key(chosen): [kind, file_checksum(chosen)]}))
