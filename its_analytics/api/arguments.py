"""Converts a caller's arguments for a command, and the command's answer to a frame."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from its_analytics.commands.call import Answer
from its_analytics.errors import InputError, Problem, WrongCall, summarise

Frame = Literal["polars", "pandas", "arrow"]
Location = str | os.PathLike[str]


def as_path(location: object) -> Path:
    if not isinstance(location, str | os.PathLike):
        raise WrongCall(f"A file's path is needed here, not a {type(location).__name__}.")
    if "\0" in os.fspath(location):
        raise WrongCall("A path cannot hold a null character.")
    return Path(location)


def optional_path(location: Location | None) -> Path | None:
    return None if location is None else as_path(location)


def several(values: object) -> list[Any]:
    """An option that may be repeated takes one value, or a list."""
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def as_texts(values: object) -> list[str]:
    return [str(value) for value in several(values)]


def converted(table: Any, frame: Frame) -> Any:
    """Turns an Arrow table into the frame that was asked for."""
    if frame == "polars":
        import polars as pl

        return pl.DataFrame(table)
    if frame == "pandas":
        return table.to_pandas(date_as_object=False)
    if frame == "arrow":
        return table
    raise InputError(f'`frame` is "polars", "pandas" or "arrow", not "{frame}".')


def as_frame(answer: Answer[Any], frame: Frame, limit: int | None = None) -> Any:
    return converted(answer.rows.first(limit).arrow(), frame)


def warn_of(problems: Iterable[Problem], stacklevel: int = 3) -> None:
    for severity, line in summarise(problems):
        if severity == "warning":
            warnings.warn(line, stacklevel=stacklevel)
