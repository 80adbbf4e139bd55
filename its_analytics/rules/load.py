"""Season files to `Season`s: the shipped ones, with the user's on top."""

import datetime as dt
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec

from its_analytics.errors import InputError, Problem
from its_analytics.rules.reference import FOLDER
from its_analytics.rules.season import Season
from its_analytics.text import did_you_mean, fold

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

    def named(self, text: str) -> Season | None:
        """The season that a cell such as "16", "Season 16" or "16.0" names."""
        written = fold(text)
        bare = re.sub(r"^(its ?)?(season|temporada|saison|s|t)? ?|[.,]0+$", "", written)
        names = {fold(s.name): s for s in self.seasons.values()} | {fold(i): s for i, s in self.seasons.items()}
        return names.get(written) or names.get(bare)


def _merge(base: Toml, changes: Toml) -> Toml:
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            value = _merge(base[key], value)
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
    return _merge(_shipped(f"seasons/{parent}" if parent else "common"), toml)


def _refuse(file: str, key: str, message: str, fix: str) -> InputError:
    return InputError(message, [Problem("error", "season_file", message, fix, file=file, value=key)])


def _convert(toml: Toml, season_id: str, file: str) -> Season:
    if "id" in toml:
        raise _refuse(file, "id", "The key `id` is not known.", "The file's name is the season's id.")
    try:
        season = msgspec.convert(toml | {"id": season_id}, Season)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at ")
        where = re.sub(r"`|\$\.?|key in ", "", path)
        if named := re.search(r"(unknown|missing required) field `(.*)`", fault):
            key = f"{where}.{named[2]}".lstrip(".")
            if named[1] != "unknown":
                fix = 'Add it, or take it from another season with `extends = "18"`.'
                raise _refuse(file, key, f"The key `{key}` is missing.", fix) from None
            hint = did_you_mean(named[2], _keys(_shipped("seasons/2016")) | {"extends", *_ADDED_TO})
            raise _refuse(file, key, f"The key `{key}` is not known.{hint}", "Correct or remove it.") from None
        fix = "docs/seasons.md lists each key and its values, which are written in lower case."
        raise _refuse(
            file, where, f"The key `{where}` has a wrong value: {fault.replace('`object`', 'a table')}.", fix
        ) from None
    if season.end < season.start:
        raise _refuse(file, "end", f"`end` ({season.end}) is before `start` ({season.start}).", "Correct one.")
    countries = [country for listed in season.regions.values() for country in listed]
    if twice := sorted({country for country in countries if countries.count(country) > 1}):
        raise _refuse(file, "regions", f"`regions` lists {twice[0]} twice.", "Give each country one region.")
    if season.scenario_list and not (FOLDER / "seasons" / f"{season.scenario_list}.toml").is_file():
        raise _refuse(file, "scenario_list", "`scenario_list` names no shipped season.", 'Try "18".')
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
            raise _refuse(file, "extends", "The key `extends` must be text.", f'Write extends = "{parent}".')
        elif parent in (*path, season_id):
            circle = " → ".join((*path, season_id, parent))
            raise _refuse(file, "extends", f"`extends` goes in a circle: {circle}.", "Extend a shipped season.")
        elif parent not in own and parent not in shipped:
            fix = f"The seasons are {', '.join(sorted({*shipped, *own}))}."
            raise _refuse(file, "extends", f'`extends` names "{parent}", which is no season.', fix)
        else:
            base = resolve(parent, (*path, season_id))
            base = base | {key: shipped.get(season_id, {}).get(key) for key in ("name", "start", "end")}
        if season_id not in shipped:
            base = base | {"name": season_id, "source": "A season file of this workspace."}
            if undated := [key for key in ("start", "end") if key not in toml]:
                message = f"The key `{undated[0]}` is missing: a new season states its own dates."
                raise _refuse(file, undated[0], message, f"Add a line such as {undated[0]} = 2027-01-01.")
        merged = _merge(base, toml)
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
