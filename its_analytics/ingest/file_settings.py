"""Reads FILE.toml, which gives the facts that FILE lacks and says how to read it. `its add` writes it."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import msgspec

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.opening import read_toml
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.sheet import as_text
from its_analytics.ingest.recognise.stated import Stated, meaning_of_key
from its_analytics.ingest.schema import EVENT_FACTS
from its_analytics.ingest.sources import Source, Sources
from its_analytics.ingest.toml_keys import NonBlank, convert_keys
from its_analytics.text import nearest

FILE_FACTS = ("event", "date", "round", *EVENT_FACTS)
_END = ".toml"
_LISTS = ("events", "players", "aliases", "rulings", "lists", "ratings")
_Position = Annotated[int, msgspec.Meta(ge=1)]


class _ReadingKeys(msgspec.Struct):
    encoding: str | None = None
    url: str | None = None  # for `its pull`; a build never uses it
    columns: dict[str, Any] = {}
    first_row: _Position = 1
    blank_is_bye: bool = False

    def __post_init__(self) -> None:
        try:
            b"a,b,".decode("utf-8" if self.encoding is None else self.encoding, errors="replace")
        except LookupError as error:
            raise ValueError from error  # which msgspec reports as a wrong value


class FileSettings(NamedTuple):
    facts: dict[str, str]
    encoding: str | None
    stated: Stated
    query: RawFile | None = None  # its FILE.sql


def _owner(facts: RawFile, tables: set[str], described: set[str]) -> str | None:
    """Finds the file that a FILE.toml describes. Its name may differ in case, if it has no TOML file of its own."""
    name = facts.name[: -len(_END)]
    if name in tables:
        return name
    alike = [table for table in tables - described if table.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else None


def _is_written_backwards(table: Mapping[str, Any]) -> bool:
    """Whether [columns] has `Heim = "player_1"` in place of `player_1 = "Heim"`, which is just as clear."""
    values = [str(value) for value in table.values()]
    return not all(map(meaning_of_key, table)) and all(map(meaning_of_key, values)) and len(set(values)) == len(values)


def _columns(table: Mapping[str, Any], at: int, findings: Findings) -> dict[str, str | int]:
    """Maps each key under [columns] to the header or the column number that it names."""
    if _is_written_backwards(table):
        table = {str(value): key for key, value in table.items()}
    columns = {}
    for key, value in table.items():
        if not meaning_of_key(key):
            findings.add("unknown_key", at, why="column", key=key)
            continue
        try:
            columns[key] = msgspec.convert(value, NonBlank | _Position)
        except msgspec.ValidationError:
            findings.add("bad_setting", at, why="column", key=key)
    return columns


def _settings(toml: Mapping[str, Any], at: int, findings: Findings) -> FileSettings:
    facts = {key: as_text(value) for key, value in toml.items() if key in FILE_FACTS}
    keys = convert_keys(toml, _ReadingKeys, at, findings, other_keys=FILE_FACTS)
    stated = Stated(_columns(keys.columns, at, findings), keys.first_row, keys.blank_is_bye)
    return FileSettings(facts, keys.encoding, stated)


def read_file_settings(files: list[RawFile], sources: Sources, findings: Findings) -> dict[str, FileSettings]:
    """Returns the settings by the name of their file. A list such as players.csv takes only `encoding` and `url`."""
    tables = {file.name for file in files if file.role == "results"}
    lists = {file.name for file in files if file.role in _LISTS}
    described = {file.name[: -len(_END)] for file in files if file.role == "facts"}
    found = {}
    for file in (file for file in files if file.role == "facts"):
        at, toml = read_toml(file, sources, findings)
        settings = _settings(toml or {}, at, findings)
        fits_a_list = bool(toml) and set(toml or ()) <= {"encoding", "url"}
        owner = _owner(file, tables | lists if fits_a_list else tables, described)
        if not owner:
            near = nearest(file.name[: -len(_END)], tables - described, cutoff=85)
            findings.add("facts_without_file", at, near=near and near + _END)
            continue
        if owner not in described:
            findings.add("facts_by_case", at, name=owner)
        found[owner] = settings
    for file in (file for file in files if file.role == "query"):
        name = file.name.rpartition(".")[0]
        if name in tables:
            found[name] = found.get(name, FileSettings({}, None, Stated({})))._replace(query=file)
        else:
            near = nearest(name, tables, cutoff=85)
            findings.add("facts_without_file", sources.open(Source(file, None, "SQL")), near=near and f"{near}.sql")
    return found
