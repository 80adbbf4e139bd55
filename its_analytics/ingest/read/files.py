"""Finds the raw files and tells what each one is for. Every build starts here, so keep the imports light."""

import hashlib
import os
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from its_analytics.ingest.read.limits import MAX_BYTES, Unreadable, check_limit
from its_analytics.text import fold, from_system, printable

Role = Literal[
    "results",
    "events",
    "players",
    "aliases",
    "rulings",
    "lists",
    "units",
    "ratings",
    "season",
    "settings",
    "facts",
    "query",
    "passed over",
]

TEXT = ("csv", "tsv", "tab", "txt")
WORKBOOKS = ("xlsx", "xlsm", "xls", "ods")
RECORDS = ("json", "jsonl", "ndjson")
DEMO = "demo"
AWAY = "a link that leads nowhere"  # why a file is passed over
SIMULATED = "simulated-"  # A file whose name starts with this counts as simulated in any folder.
_TABLES = {*TEXT, *WORKBOOKS, *RECORDS, "parquet"}
# These may well hold results, so they are refused and not passed over.
_ARCHIVES = ("zip", "gz", "tgz", "7z", "rar", "tar", "bz2", "xz", "zst")
_OTHER_SPREADSHEETS = ("numbers", "xlsb", "gsheet", "xltx", "xlt", "ots", "fods", "sxc")
NOT_A_TABLE = "not a table"  # why a file is passed over
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("events", "eventos", "evenements"), "events"),
    **dict.fromkeys(("players", "jugadores", "joueurs"), "players"),
    **dict.fromkeys(("aliases", "alias"), "aliases"),
    "rulings": "rulings",
    "lists": "lists",
    **dict.fromkeys(("starting_ratings", "starting ratings", "starting-ratings"), "ratings"),
}


class RawFile(NamedTuple):
    name: str  # below data/raw, with forward slashes
    role: Role
    data: bytes = b""
    sha256: str | None = None
    note: str | None = None  # why it is passed over
    fault: Unreadable | None = None
    path: str | None = None  # on the disk, where its name may be in another Unicode form
    encoding: str | None = None  # as its FILE.toml states
    query: "RawFile | None" = None  # its FILE.sql
    amends: str | None = None  # the season whose settings this file overrides

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def stem(self) -> str:
        return self.name.rpartition("/")[2].rpartition(".")[0]

    @property
    def extension(self) -> str:
        return self.name.rpartition(".")[2].lower()

    @property
    def simulated(self) -> bool:
        return self.in_demo or self.stem.startswith(SIMULATED)

    @property
    def in_demo(self) -> bool:
        return self.name.startswith(f"{DEMO}/")


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX"))


def _role(file: RawFile) -> tuple[Role, str | None]:
    *folders, base = file.name.split("/")
    if base.startswith(("~$", ".~lock")):
        return "passed over", "a lock file"
    if any(map(_is_hidden, (*folders, base))):
        return "passed over", "hidden"
    extension, stem = file.extension, fold(file.stem)
    if extension == "toml" and stem == "settings":
        return "settings", None
    if extension == "toml" and fold(file.folder.rpartition("/")[2]) == "seasons":
        return "season", None
    if extension == "json" and stem.isdecimal() and fold(file.folder.rpartition("/")[2]) == "armies":
        return "units", None
    if extension == "toml" and file.stem.rpartition(".")[2].lower() in _TABLES:
        return "facts", None  # Cup.xlsx.toml says what Cup.xlsx lacks
    if extension == "sql" and file.stem.rpartition(".")[2].lower() in _TABLES:
        return "query", None
    if extension not in (*_TABLES, *_ARCHIVES, *_OTHER_SPREADSHEETS) or stem == "readme":
        return "passed over", NOT_A_TABLE
    return _ROLES.get(stem, "results"), None


def _shown(name: str) -> str:
    if name.isascii() and name.isprintable():
        return name
    return printable(unicodedata.normalize("NFC", from_system(name)))


def read_file(path: str | Path, name: str, results: bool = True) -> RawFile:
    file = RawFile(_shown(name), "results")
    role, note = _role(file)
    if note == NOT_A_TABLE and not os.path.exists(path):  # noqa: PTH110
        note = AWAY  # perhaps to a folder on a drive that is not there
    if note:
        return file._replace(role=role, note=note)
    if file.extension in (*_ARCHIVES, *_OTHER_SPREADSHEETS):
        why = "archive" if file.extension in _ARCHIVES else "spreadsheet"
        return file._replace(role=role, fault=Unreadable("unread_format", why=why, extension=file.extension))
    return _load(path, file._replace(role=role)) if results or role != "results" else file


def _load(path: str | Path, file: RawFile) -> RawFile:
    try:
        if not os.path.isfile(path):  # noqa: PTH113 (pathlib doubles the time to list 1,400 files)
            raise Unreadable("cannot_open", why="not_a_file")
        with open(path, "rb", buffering=0) as stream:  # noqa: PTH123
            check_limit(os.fstat(stream.fileno()).st_size, MAX_BYTES, "bytes")
            data = stream.read()
    except OSError as error:
        return file._replace(fault=Unreadable("cannot_open", why="system", reason=error.strerror))
    except Unreadable as fault:
        return file._replace(fault=fault)
    return RawFile(file.name, file.role, data, hashlib.sha256(data).hexdigest(), path=str(path))


def _walk(folder: str, prefix: str, seen: set[str], results: bool) -> Iterator[RawFile]:
    if (real := os.path.realpath(folder)) in seen:
        yield RawFile(_shown(prefix.rstrip("/")), "passed over", note="a link to a folder that is already read")
        return
    seen.add(real)
    with os.scandir(folder) as scan:
        entries = sorted(scan, key=lambda entry: entry.name)
    if prefix and not entries and Path(folder).is_symlink():  # It may be a network share that is not mounted.
        yield RawFile(_shown(prefix.rstrip("/")), "passed over", note=AWAY)
    for entry in entries:
        is_document = entry.name.endswith(".numbers")  # which may be a folder
        if entry.is_dir() and not _is_hidden(entry.name) and not is_document:
            yield from _walk(entry.path, f"{prefix}{entry.name}/", seen, results)
        elif entry.name != ".gitkeep":
            yield read_file(entry.path, prefix + entry.name, results)


def find_files(raw: Path, *, results: bool = True) -> list[RawFile]:
    """Returns every file below `raw`, in order of name. If `results` is false, result files are listed but not read."""
    return list(_walk(str(raw), "", set(), results)) if raw.is_dir() else []


def read_sql_files(folder: Path) -> list[RawFile]:
    paths = sorted(path for path in folder.glob("*.[sS][qQ][lL]") if not path.name.startswith("."))
    return [_load(path, RawFile(printable(path.name), "passed over")) for path in paths]


def in_memory(name: str, data: bytes) -> RawFile:
    file = RawFile(name, "results", data, hashlib.sha256(data).hexdigest())
    return file._replace(role=_role(file)[0])


def as_toml(settings: Mapping[str, Any]) -> str:
    import tomli_w

    return tomli_w.dumps(settings)


def facts_file(name: str, settings: Mapping[str, Any]) -> RawFile:
    """NAME.toml, which says what the file NAME lacks, and how it is read."""
    return in_memory(f"{name}.toml", as_toml(settings).encode(errors="replace"))
