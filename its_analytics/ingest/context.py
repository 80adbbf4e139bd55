"""Everything in data/raw that is not results: seasons, settings, aliases, rulings, events and players."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from its_analytics.errors import InputError
from its_analytics.ingest.file_settings import FileSettings, read_file_settings
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.opening import read_toml
from its_analytics.ingest.parse.dates import DateOrder
from its_analytics.ingest.parse.rulings import read_rulings
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.recognise.header_words import IGNORED, Headers
from its_analytics.ingest.recognise.lists import ALIAS_LIST, EVENT_LIST, PLAYER_LIST, read_list
from its_analytics.ingest.rulings import Ruling
from its_analytics.ingest.settings import read_settings
from its_analytics.names.countries import us_state
from its_analytics.names.vocabulary import TOML, Aliases, alias_circles, meanings
from its_analytics.rules.load import Rules, load_rules, merge
from its_analytics.text import fold, term

_CHAINED = ("player", "faction", "scenario")  # the kinds whose `name` may itself be an alias


@dataclass(frozen=True)
class Context:
    rules: Rules
    date_order: DateOrder | None
    aliases: Aliases
    headers: Headers
    events: pl.DataFrame  # events.csv, typed
    players: pl.DataFrame  # players.csv, typed
    files: list[RawFile]  # with their stated encodings
    settings: dict[str, FileSettings]  # by the name of the file that they are about
    keep: dict[str, int]
    rulings: list[Ruling]
    title: str | None  # of the site
    language: str


def _rules(files: list[RawFile], findings: Findings) -> Rules:
    own: dict[str, tuple[str, dict[str, Any]]] = {}
    for file in files:
        at, toml = read_toml(file, findings)
        if file.amends and toml is not None:
            toml.pop("extends", None)
            own[file.amends] = file.name, merge(own.get(file.amends, ("", {}))[1], toml)
        elif file.stem in own:
            findings.add("season_twice", at, other=own[file.stem][0])
        elif toml is not None:
            own[file.stem] = file.name, toml
    if findings.failed:
        raise InputError("A season file cannot be used.", findings.problems())
    return load_rules(own)


def _aliases(files: list[RawFile], findings: Findings) -> Aliases:
    aliases: Aliases = {}
    plain, first = Headers({}), dict[tuple[str, str], tuple[int, str]]()
    for at, written, alias, name in read_list(files, ALIAS_LIST, plain, findings).iter_rows():
        if not alias and not name:
            continue
        kind, about = meanings("alias_kind").get(term(written or "")), {"kind": written or "", "alias": alias}
        if not kind:
            findings.add("alias_kind", at, choices=list(TOML["alias_kind"]), **about)
        elif not alias or not (name or kind == "bye"):
            findings.add("alias_incomplete", at, **about)
        elif kind == "column" and fold(name) != IGNORED and not plain.read(name):
            findings.add("alias_of_no_column", at, name=name, **about)
        else:
            there, other = first.setdefault((kind, fold(alias)), (at, fold(name or "")))
            if other == fold(name or ""):
                aliases.setdefault(kind, {})[alias] = name or ""
            else:
                findings.add("alias_twice", at, there=there, **about)
    for kind in _CHAINED:
        for circle in alias_circles(aliases.get(kind, {})):
            findings.add("alias_circle", first[kind, fold(circle[0])][0], kind=kind, names=circle)
    return aliases


def ruled_states(rulings: list[Ruling]) -> list[Ruling]:
    """Those that say of a value such as GA that it is no country."""
    return [r for r in rulings if r.ruling == "different" and not r.player and not r.event and us_state(r.value or "")]


def read_context(files: list[RawFile], findings: Findings) -> Context:
    def of(role: str) -> list[RawFile]:
        return [file for file in files if file.role == role]

    rules = _rules(of("season"), findings)
    general, settings = read_settings(of("settings"), findings), read_file_settings(files, findings)
    order, keep = general.date_order, general.keep
    files = [file._replace(encoding=settings[file.name].encoding) if file.name in settings else file for file in files]
    aliases = _aliases(of("aliases"), findings)
    rulings = read_rulings(of("rulings"), rules, order, findings)
    for state in ruled_states(rulings):
        aliases.setdefault("country", {})[state.value or ""] = "US"
    headers = Headers(aliases.get("column", {}), list(keep))
    events = type_columns(read_list(of("events"), EVENT_LIST, headers, findings), rules, aliases, order, findings)
    players = type_columns(read_list(of("players"), PLAYER_LIST, headers, findings), rules, aliases, order, findings)
    nobody = pl.col("player").is_null() & pl.col("pin").is_null()
    findings.each("no_event", events.filter(pl.col("event").is_null()))
    findings.each("nobody_listed", players.filter(nobody))
    return Context(
        rules,
        order,
        aliases,
        headers,
        events.drop_nulls("event"),
        players.filter(~nobody),
        files,
        settings,
        keep,
        rulings,
        general.title,
        general.language,
    )


def context_of(files: list[RawFile]) -> Context:
    """For a job that needs only a workspace's words and rules. A build says what is wrong with the files."""
    return read_context(files, Findings())
