"""From Python's arguments to those of the jobs, and from their answers to frames and warnings."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar

from its_analytics.errors import InputError, Problem, WrongCall, summarise

Frame = Literal["polars", "pandas", "arrow"]
Location = str | os.PathLike[str]
AnyFrame = TypeVar("AnyFrame")


def converted(table: Any, frame: Frame) -> Any:
    if frame == "polars":
        import polars as pl

        return pl.DataFrame(table)
    if frame == "pandas":
        return table.to_pandas(date_as_object=False)
    if frame == "arrow":
        return table
    raise InputError(f'`frame` is "polars", "pandas" or "arrow", not "{frame}".')


def warn(problems: Iterable[Problem]) -> None:
    for severity, line in summarise(problems):
        if severity == "warning":
            warnings.warn(line, stacklevel=3)


def several(values: str | int | Iterable[str | int]) -> list[str]:
    """An option that may be repeated takes one value, or a list."""
    return [str(value) for value in ([values] if isinstance(values, str | int) else values)]


def as_path(location: Location | None) -> Path | None:
    if not isinstance(location, str | os.PathLike | None):
        raise WrongCall(f"A file's path is needed here, not a {type(location).__name__}.")
    return None if location is None else Path(location)


def given_facts(given: Mapping[str, object]) -> dict[str, str]:
    from its_analytics.ingest.file_settings import FILE_FACTS
    from its_analytics.ingest.read.sheet import as_text

    if unknown := sorted(set(given).difference(FILE_FACTS, ["encoding"])):
        raise WrongCall(f"There is no keyword `{unknown[0]}`. The facts are {', '.join(FILE_FACTS)}.")
    return {name: as_text(value) for name, value in given.items() if value is not None}
