"""Downloads each followed file again. A failure leaves the last good copy."""

from pathlib import Path
from typing import NamedTuple

from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.read.files import RawFile, find_files, in_memory
from its_analytics.workspace import Tell, quiet
from its_analytics.workspace.download import download
from its_analytics.workspace.incoming import beside, keys_of
from its_analytics.workspace.lock import locked
from its_analytics.workspace.reading import read
from its_analytics.writing import free_name, written_together

UNCHANGED, UPDATED, FAILED = "unchanged", "updated", "failed"


class Pulled(NamedTuple):
    file: str
    status: str
    detail: str | None = None


def _read_alone(file: RawFile, present: list[RawFile]) -> Ingested:
    """With the workspace's words and rules, but without its other results."""
    own = (f"{file.name}.toml", f"{file.name}.sql")
    context = [each for each in present if each.role in ("season", "settings", "aliases") or each.name in own]
    return read(beside([each for each in context if not each.in_demo], [file]))


def _rows_of(file: RawFile, data: Ingested) -> int:
    return int(next(row["rows"] for row in data.source_files if row["file"] == file.name))


def _pull(folders: Folders, name: str, url: str, waiting: Tell) -> Pulled:
    """An error in one row is no failure: the copy is as the sheet is, and the build says what is wrong with it."""
    new = in_memory(name, download(url).data)
    with locked(folders, waiting):
        present = find_files(folders.raw)
        old = next((file for file in present if file.name == name), None)
        if old and old.data == new.data:
            return Pulled(name, UNCHANGED)
        data = _read_alone(new, present)
        if name in data.unreadable:
            first = next(each for each in data.problems if each.severity == "error" and each.file == name)
            raise InputError(f"We cannot read the new copy. {first.message}")
        rows, before = _rows_of(new, data), _rows_of(old, _read_alone(old, present)) if old else 0
        if before and not rows:
            raise InputError("The new copy holds no results.")
        changes, detail = {Path(old.path).resolve() if old and old.path else folders.raw / name: new.data}, None
        if old and rows < before:
            kept = free_name(folders.kept / name)
            changes, detail = (
                {kept: old.data} | changes,
                f"It has {rows} rows, and had {before}. The old copy is {kept}.",
            )
        with written_together(changes):
            return Pulled(name, UPDATED, detail)


def pull(folders: Folders, waiting: Tell = quiet) -> list[Pulled]:
    pulled = []
    for toml in (file for file in find_files(folders.raw, results=False) if file.role == "facts"):
        name, keys = toml.name.rpartition(".")[0], keys_of(toml)
        try:
            if keys is None:
                raise InputError(f"{toml.name} is no valid TOML.")
            if "url" in keys:
                pulled.append(_pull(folders, name, str(keys["url"]), waiting))
        except InputError as error:
            pulled.append(Pulled(name, FAILED, error.message))
    return pulled
