"""Checks each path that a user names for an output. We never write among the inputs, or over a user's file."""

import os
from collections.abc import Callable, Iterator
from itertools import chain, count
from pathlib import Path

from its_analytics.errors import InputError, Problem
from its_analytics.folders import Folders
from its_analytics.words import problem


def _reached_from(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Where a folder really is, and wherever the links below it lead."""
    if (real := Path(os.path.realpath(folder))) in seen:
        return
    seen.add(real)
    yield real
    for parent, folders, files in os.walk(real):
        for name in (*folders, *files):
            if (path := Path(parent, name)).is_symlink():
                yield from _reached_from(path, seen)


def _is_within(path: Path, place: Path) -> bool:
    """Also where the file system ignores case, or has the place mounted twice."""
    real = Path(os.path.realpath(path))
    if real.is_relative_to(place):
        return True
    return place.exists() and any(each.exists() and each.samefile(place) for each in (real, *real.parents))


class Guard:
    def __init__(self, folders: Folders, *, raw: bool = False) -> None:
        """`raw` lets a job that makes raw files write among them."""
        kept = [folders.closed, folders.sql, folders.warehouse.parent, *([] if raw else [folders.raw])]
        self._inputs = {place: folder for folder in kept for place in _reached_from(folder, set())}
        self.problems: list[Problem] = []

    def refuse_inputs(self, path: Path) -> None:
        for place, folder in self._inputs.items():
            if _is_within(path, place):
                raise InputError(
                    f"{path} belongs to data/{folder.name}, which builds read. Nothing was written: name another place."
                )

    def place(self, path: Path, is_ours: Callable[[Path], bool]) -> Path:
        """Where an output goes: to `path`, unless a file is there that is no earlier output of the same kind."""
        others = (path.with_stem(f"{path.stem}.new{number}") for number in chain([""], count(2)))
        self.refuse_inputs(path)
        chosen = path
        while os.path.lexists(chosen) and not (chosen.is_file() and is_ours(chosen)):
            chosen = next(others)
        if chosen != path:
            self.refuse_inputs(chosen)
            self.problems.append(problem("not_replaced", path=path, instead=chosen.name))
        return chosen
