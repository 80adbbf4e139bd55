"""Downloads each shared sheet again. A failure leaves the last good copy."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.ingest.context import with_settings
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.read.files import RawFile, find_files, in_memory
from its_analytics.ingest.read.formats import read_sheets
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import CELL, filled_lines
from its_analytics.workspace import Tell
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
    """Reads a file with the workspace's aliases and rules, but without its other results."""
    own = (f"{file.name}.toml", f"{file.name}.sql")
    context = [each for each in present if each.role in ("season", "settings", "aliases") or each.name in own]
    return read(beside([each for each in context if not each.in_demo], [file]))


def _rows_of(file: RawFile, data: Ingested) -> int:
    return int(next(row["rows"] for row in data.source_files if row["file"] == file.name))


def _lines_of(file: RawFile, data: Ingested) -> Counter[str]:
    """Its rows as text. A copy that we cannot read counts as one row, so that it is kept too."""
    try:
        sheets = read_sheets(with_settings([file], data.context.settings)[0]._replace(query=None))
    except Unreadable:
        return Counter([file.sha256 or ""])
    return Counter(line.rstrip(CELL) for sheet in sheets for _, line in filled_lines(sheet.text))


def _pull(folders: Folders, name: str, url: str, waiting: Tell) -> Pulled:
    """Downloads one sheet. We save it even if a row has an error, and the next build reports that error."""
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
        if old and not _rows_of(new, data) and _rows_of(old, _read_alone(old, present)):
            raise InputError("The new copy holds no results.")
        changes, detail = {Path(old.path).resolve() if old and old.path else folders.raw / name: new.data}, None
        if old and (gone := _lines_of(old, data) - _lines_of(new, data)):
            kept = free_name(folders.kept / name)
            changes = {kept: old.data} | changes
            detail = f"Rows that have changed or gone: {gone.total()}. The old copy is {kept}."
        with written_together(changes):
            return Pulled(name, UPDATED, detail)


def pull(folders: Folders, waiting: Tell) -> list[Pulled]:
    pulled = []
    for toml in (file for file in find_files(folders.raw, results=False) if file.role == "facts"):
        name, keys = toml.name.rpartition(".")[0], keys_of(toml)
        try:
            if keys is None:
                raise InputError(f"{toml.name} is not valid TOML.")
            if "url" in keys:
                pulled.append(_pull(folders, name, str(keys["url"]), waiting))
        except InputError as error:
            pulled.append(Pulled(name, FAILED, error.message))
    return pulled
