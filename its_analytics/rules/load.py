"""Season files to `Season`s: the shipped ones, with the user's on top."""

import datetime as dt
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec

from its_analytics.errors import InputError, Problem
from its_analytics.rules.reference import FOLDER
from its_analytics.rules.season import Season
from its_analytics.text import nearest
from its_analytics.words import problem

Toml = dict[str, Any]
_ADDED_TO = ("factions", "scenarios")


@dataclass(frozen=True)
class Rules:
    seasons: dict[str, Season]
    own: frozenset[str] = frozenset()  # the user's new seasons, which go before shipped ones

    def holding(self, date: dt.date) -> list[Season]:
        """The seasons with the best claim to a date. Anything but exactly one is the caller's error."""
        found = [season for season in self.seasons.values() if season.start <= date <= season.end]
        return [season for season in found if season.id in self.own] or found

    def on(self, date: dt.date) -> Season:
        """A season for that day, where any will do: else the latest."""
        return (self.holding(date) or [self.latest])[-1]

    @property
    def latest(self) -> Season:
        return list(self.seasons.values())[-1]

    @property
    def max_op(self) -> int:
        """In any season."""
        return max(season.max_op for season in self.seasons.values())


def merge(base: Toml, changes: Toml) -> Toml:
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            value = merge(base[key], value)
        elif key in _ADDED_TO and "rating" in base and isinstance(value, list):
            value = [*base.get(key, []), *(name for name in value if name not in base.get(key, []))]
        merged[key] = value
    return merged


@cache
def _shipped(name: str) -> Toml:
    toml = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    if name == "common":
        return toml
    parent = toml.pop("extends", None)
    return merge(_shipped(f"seasons/{parent}" if parent else "common"), toml)


def _refuse(code: str, file: str, key: str, **fields: Any) -> InputError:
    found = problem(code, key=key, **fields)._replace(file=file)
    return InputError(found.message, [found])


def _wrong_key(error: msgspec.ValidationError, file: str) -> InputError:
    """msgspec gives the key and its fault only as text, such as "Object missing required field `a` - at `$.b`"."""
    fault, _, path = str(error).partition(" - at ")
    where = re.sub(r"`|\$\.?|key in ", "", path)
    named = re.search(r"(unknown|missing required) field `(.*)`", fault)
    if not named:
        return _refuse("season_value", file, where, fault=fault.replace("`object`", "a table"))
    key = f"{where}.{named[2]}".lstrip(".")
    if named[1] != "unknown":
        return _refuse("season_key_missing", file, key)
    near = nearest(named[2], _keys(_shipped("seasons/2016")) | {"extends", *_ADDED_TO})
    return _refuse("season_key_unknown", file, key, near=near)


def _repeated(names: Iterable[str]) -> str | None:
    return min((name for name, uses in Counter(names).items() if uses > 1), default=None)


def _convert(toml: Toml, season_id: str, file: str) -> Season:
    if "id" in toml:
        raise _refuse("season_id_key", file, "id")
    try:
        season = msgspec.convert(toml | {"id": season_id}, Season)
    except msgspec.ValidationError as error:
        raise _wrong_key(error, file) from None
    if season.end < season.start:
        raise _refuse("season_ends_early", file, "end", start=season.start, end=season.end)
    if country := _repeated(country for listed in season.regions.values() for country in listed):
        raise _refuse("country_in_two_regions", file, "regions", country=country)
    if total := _repeated(season.standings.order):
        raise _refuse("tie_break_twice", file, "standings.order", name=total)
    if season.scenario_list and not (FOLDER / "seasons" / f"{season.scenario_list}.toml").is_file():
        raise _refuse("unknown_scenario_list", file, "scenario_list")
    return season


def _keys(toml: Toml) -> set[str]:
    return set(toml).union(*(_keys(value) for value in toml.values() if isinstance(value, dict)))


def load_rules(own: Mapping[str, tuple[str, Toml]] | None = None) -> Rules:
    """All seasons. `own` maps a season's id to the name and the content of the user's file for it."""
    own = own or {}
    shipped = {path.stem: _shipped(f"seasons/{path.stem}") for path in (FOLDER / "seasons").glob("*.toml")}

    def resolve(season_id: str, path: tuple[str, ...]) -> Toml:
        if season_id not in own:
            return shipped[season_id]
        file, toml = own[season_id][0], dict(own[season_id][1])
        parent = toml.pop("extends", None)
        if parent is None or (parent == season_id and parent in shipped):
            base = shipped.get(season_id) or _shipped("common")
        elif not isinstance(parent, str):
            raise _refuse("extends_not_text", file, "extends", parent=str(parent))
        elif parent in (*path, season_id):
            raise _refuse("extends_circle", file, "extends", seasons=(*path, season_id, parent))
        elif parent not in own and parent not in shipped:
            raise _refuse("extends_unknown", file, "extends", parent=parent, seasons=sorted({*shipped, *own}))
        else:
            base = resolve(parent, (*path, season_id))
            base = base | {key: shipped.get(season_id, {}).get(key) for key in ("name", "start", "end")}
        if season_id not in shipped:
            base = base | {"name": season_id, "source": "A season file of this workspace."}
            if undated := [key for key in ("start", "end") if key not in toml]:
                raise _refuse("season_undated", file, undated[0])
        merged = merge(base, toml)
        _convert(merged, season_id, file)  # so that a parent's mistake is blamed on the parent's file
        return merged

    seasons, problems = [], dict[Problem, None]()
    for season_id in sorted({*shipped, *own}):
        try:
            seasons.append(_convert(resolve(season_id, ()), season_id, season_id))
        except InputError as error:
            problems.update(dict.fromkeys(error.problems))
    if problems:
        raise InputError("A season file cannot be used.", problems)
    seasons.sort(key=lambda season: (season.start, season.id))
    return Rules({season.id: season for season in seasons}, frozenset(own) - frozenset(shipped))
