"""FILE.toml, which says what FILE lacks and how it is read. `its add` writes it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.opening import read_toml
from its_analytics.ingest.read.encoding import is_encoding
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.sheet import as_text
from its_analytics.ingest.recognise.stated import Stated, meaning_of_key
from its_analytics.ingest.schema import EVENT_FACTS
from its_analytics.text import nearest

FILE_FACTS = ("event", "date", "round", *EVENT_FACTS)
READING_KEYS = ("encoding", "columns", "first_row", "blank_is_bye")
_END = ".toml"
_LISTS = ("events", "players", "aliases", "rulings")


class FileSettings(NamedTuple):
    facts: dict[str, str]
    encoding: str | None
    stated: Stated


def _owner(facts: RawFile, tables: set[str], described: set[str]) -> str | None:
    """The file of that name; else the one that differs only in case, and has no TOML file of its own."""
    name = facts.name[: -len(_END)]
    if name in tables:
        return name
    alike = [table for table in tables - described if table.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else None


def _is_place(value: object) -> bool:
    return type(value) is int and value > 0


def _columns(table: Mapping[str, Any], at: int, findings: Findings) -> dict[str, str | int]:
    """Each column's header or number, by what it holds. A table that is written the other way round is as clear."""
    if not all(map(meaning_of_key, table)) and all(meaning_of_key(str(value)) for value in table.values()):
        table = {value: key for key, value in table.items()} if len(set(table.values())) == len(table) else table
    good = {}
    for key, value in table.items():
        if not meaning_of_key(key):
            findings.add("unknown_column_key", at, key=key)
        elif not _is_place(value) and not (isinstance(value, str) and value.strip()):
            findings.add("bad_setting", at, key=key, what="column")
        else:
            good[key] = value
    return good


def _settings(toml: Mapping[str, Any], at: int, findings: Findings) -> FileSettings:
    checks: dict[str, Callable[[object], bool]] = {
        "encoding": is_encoding,
        "columns": lambda value: isinstance(value, dict),
        "first_row": _is_place,
        "blank_is_bye": lambda value: isinstance(value, bool),
    }
    good = {}
    for key, value in toml.items():
        if key in checks and not checks[key](value):
            findings.add("bad_setting", at, key=key, what=key)
        elif key in checks:
            good[key] = value
        elif key not in FILE_FACTS:
            findings.add("unknown_fact", at, key=key, keys=(*FILE_FACTS, *READING_KEYS))
    return FileSettings(
        {key: as_text(value) for key, value in toml.items() if key in FILE_FACTS},
        good.get("encoding"),
        Stated(
            _columns(good.get("columns", {}), at, findings),
            good.get("first_row", 1),
            good.get("blank_is_bye", False),
        ),
    )


def read_file_settings(files: list[RawFile], findings: Findings) -> dict[str, FileSettings]:
    """By the name of the file that they are about. A list, such as players.csv, takes only an encoding."""
    tables = {file.name for file in files if file.role == "results"}
    lists = {file.name for file in files if file.role in _LISTS}
    described = {file.name[: -len(_END)] for file in files if file.role == "facts"}
    found = {}
    for file in (file for file in files if file.role == "facts"):
        at, toml = read_toml(file, findings)
        settings = _settings(toml or {}, at, findings)
        owner = _owner(file, tables | lists if list(toml or ()) == ["encoding"] else tables, described)
        if not owner:
            near = nearest(file.name[: -len(_END)], tables - described, cutoff=85)
            findings.add("facts_without_file", at, near=near and near + _END)
            continue
        if owner not in described:
            findings.add("facts_by_case", at, name=owner)
        found[owner] = settings
    return found
