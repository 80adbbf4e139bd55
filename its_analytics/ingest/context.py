"""Everything in data/raw that is not results: seasons, settings, aliases, rulings, events and players."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from its_analytics.errors import InputError
from its_analytics.ingest.army_lists import read_named_lists
from its_analytics.ingest.file_settings import FileSettings, read_file_settings
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.lists import ALIAS_LIST, EVENT_LIST, PLAYER_LIST, read_list
from its_analytics.ingest.opening import read_toml
from its_analytics.ingest.parse.dates import DateOrder
from its_analytics.ingest.parse.rulings import read_rulings
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.recognise.header_words import IGNORED, Headers
from its_analytics.ingest.recognise.stated import Stated
from its_analytics.ingest.rulings import Ruling
from its_analytics.ingest.settings import Settings, read_settings
from its_analytics.ingest.sources import Sources
from its_analytics.names.countries import us_state
from its_analytics.names.vocabulary import TOML, Aliases, alias_circles, meanings
from its_analytics.rules.load import Rules, load_rules, merge
from its_analytics.text import fold, term

_CHAINED = ("player", "faction", "scenario")  # An alias of these kinds may point to another alias.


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
    shows_lists: bool  # on the site
    named_lists: pl.DataFrame  # lists.csv


class Setup(NamedTuple):
    """The part of the context that says how other files are read."""

    rules: Rules
    general: Settings
    settings: dict[str, FileSettings]
    aliases: Aliases
    headers: Headers

    def stated_for(self, file: RawFile) -> Stated:
        return self.settings[file.name].stated if file.name in self.settings else Stated({})


SETUP_ROLES = ("season", "settings", "facts", "query", "aliases")


def with_role(files: list[RawFile], role: str) -> list[RawFile]:
    return [file for file in files if file.role == role]


def with_settings(files: list[RawFile], settings: dict[str, FileSettings]) -> list[RawFile]:
    """The files, each with its stated encoding and its query."""
    own = ((file, settings.get(file.name)) for file in files)
    return [file._replace(encoding=stated.encoding, query=stated.query) if stated else file for file, stated in own]


def _rules(files: list[RawFile], sources: Sources, findings: Findings) -> Rules:
    own: dict[str, tuple[str, dict[str, Any]]] = {}
    for file in files:
        at, toml = read_toml(file, sources, findings)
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


def _aliases(files: list[RawFile], sources: Sources, findings: Findings) -> Aliases:
    aliases: Aliases = {}
    plain = Headers({})
    first: dict[tuple[str, str], tuple[int, str]] = {}  # the address and the name of each alias's first row
    for at, written, alias, name in read_list(files, ALIAS_LIST, plain, sources, findings).iter_rows():
        if not alias and not name:
            continue
        kind = meanings("alias_kind").get(term(written or ""))
        about = {"kind": written or "", "alias": alias}
        if not kind:
            findings.add("bad_alias", at, why="kind", choices=list(TOML["alias_kind"]), **about)
        elif not alias or not (name or kind == "bye"):
            findings.add("bad_alias", at, why="incomplete", **about)
        elif kind == "column" and fold(name) != IGNORED and not plain.read(name):
            findings.add("bad_alias", at, why="no_column", name=name, **about)
        else:
            there, other = first.setdefault((kind, fold(alias)), (at, fold(name or "")))
            if other == fold(name or ""):
                aliases.setdefault(kind, {})[alias] = name or ""
            else:
                findings.add("bad_alias", at, why="twice", there=there, **about)
    for kind in _CHAINED:
        for circle in alias_circles(aliases.get(kind, {})):
            at, _ = first[kind, fold(circle[0])]
            findings.add("alias_circle", at, kind=kind, names=circle)
    return aliases


def ruled_states(rulings: list[Ruling]) -> list[Ruling]:
    """Returns the rulings which say that a value such as GA is a US state, and not a country."""
    return [r for r in rulings if r.ruling == "different" and not r.player and not r.event and us_state(r.value or "")]


def read_setup(files: list[RawFile], sources: Sources, findings: Findings) -> Setup:
    rules = _rules(with_role(files, "season"), sources, findings)
    general = read_settings(with_role(files, "settings"), sources, findings)
    settings = read_file_settings(files, sources, findings)
    aliases = _aliases(with_settings(with_role(files, "aliases"), settings), sources, findings)
    return Setup(rules, general, settings, aliases, Headers(aliases.get("column", {}), list(general.keep)))


def read_context(files: list[RawFile], setup: Setup, sources: Sources, findings: Findings) -> Context:
    """Adds the rulings, the events and the players to the setup."""
    rules, general, settings, aliases, headers = setup
    files, order = with_settings(files, settings), general.date_order
    rulings = read_rulings(with_role(files, "rulings"), rules, order, sources, findings)
    for state in ruled_states(rulings):
        aliases.setdefault("country", {})[state.value or ""] = "US"
    for ruling in rulings:
        if ruling.makes_bye:
            aliases.setdefault("bye", {})[ruling.player or ""] = ""
    events = read_list(with_role(files, "events"), EVENT_LIST, headers, sources, findings)
    events = type_columns(events, rules, aliases, order, findings)
    players = read_list(with_role(files, "players"), PLAYER_LIST, headers, sources, findings)
    players = type_columns(players, rules, aliases, order, findings)
    nobody = pl.col("player").is_null() & pl.col("pin").is_null()
    findings.each("no_event", events.filter(pl.col("event").is_null()))
    findings.each("nobody_listed", players.filter(nobody))
    return Context(
        rules=rules,
        date_order=order,
        aliases=aliases,
        headers=headers,
        events=events.drop_nulls("event"),
        players=players.filter(~nobody),
        files=files,
        settings=settings,
        keep=general.keep,
        rulings=rulings,
        title=general.title,
        language=general.language,
        shows_lists=general.shows_lists,
        named_lists=read_named_lists(with_role(files, "lists"), sources, findings),
    )


def context_of(files: list[RawFile]) -> Context:
    """Reads the context and ignores its problems. Commands use this when they need only the aliases and rules."""
    sources = Sources()
    findings = Findings(sources)
    return read_context(files, read_setup(files, sources, findings), sources, findings)
