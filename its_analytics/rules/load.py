"""Loads the seasons' rules from the shipped files, and applies the user's season files on top."""

import datetime as dt
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import msgspec

from its_analytics.errors import InputError, Problem
from its_analytics.rules.reference import FOLDER
from its_analytics.rules.season import Parent, Season, SeasonFile
from its_analytics.text import nearest
from its_analytics.words import problem

Toml = dict[str, Any]
_Shape = TypeVar("_Shape")
_ADDED_TO = ("factions", "scenarios")  # a season file adds to these lists, but replaces all other lists
_NOT_INHERITED = ("name", "start", "end")


@dataclass(frozen=True)
class Rules:
    seasons: dict[str, Season]
    own: frozenset[str] = frozenset()  # the user's new seasons, which take precedence over shipped ones

    def holding(self, date: dt.date) -> list[Season]:
        """The seasons that include the date, preferring the user's own. The caller must handle none or several."""
        found = [season for season in self.seasons.values() if season.start <= date <= season.end]
        return [season for season in found if season.id in self.own] or found

    def on(self, date: dt.date) -> Season:
        """One of the seasons that hold the day, or the latest season if none does."""
        return (self.holding(date) or [self.latest])[-1]

    @property
    def latest(self) -> Season:
        return list(self.seasons.values())[-1]

    @property
    def max_op(self) -> int:
        """The most OP that a game can have in any season."""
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


def _refuse(why: str, file: str, key: str, **fields: Any) -> InputError:
    found = problem("season_file", why=why, key=key, **fields)._replace(file=file)
    return InputError(found.message, [found])


def _wrong_key(error: msgspec.ValidationError, file: str) -> InputError:
    """msgspec gives the key and its fault only as text, such as "Object missing required field `a` - at `$.b`"."""
    fault, _, path = str(error).partition(" - at ")
    where = re.sub(r"`|\$\.?|key in ", "", path)
    if unknown := re.search(r"unknown field `(.*)`", fault):
        near = nearest(unknown[1], _keys(_shipped("seasons/2016")) | {"extends", "carry", "qualification", *_ADDED_TO})
        return _refuse("unknown_key", file, f"{where}.{unknown[1]}".lstrip("."), near=near)
    if missing := re.search(r"missing required field `(.*)`", fault):
        key = f"{where}.{missing[1]}".lstrip(".")
        return _refuse("missing_date" if key in ("start", "end") else "missing_key", file, key)
    if fault.startswith("Expected `str"):
        return _refuse("not_text", file, where)
    return _refuse("wrong_value", file, where, fault=fault.replace("`object`", "a table"))


def _checked(toml: Toml, shape: type[_Shape], file: str) -> _Shape:
    try:
        return msgspec.convert(toml, shape)
    except msgspec.ValidationError as error:
        raise _wrong_key(error, file) from None


def _repeated(names: Iterable[str]) -> str | None:
    return min((name for name, uses in Counter(names).items() if uses > 1), default=None)


def _season(toml: Toml, season_id: str, file: str) -> Season:
    """msgspec checks each key by itself. The checks here are those between values."""
    season = Season(id=season_id, **msgspec.structs.asdict(_checked(toml, SeasonFile, file)))
    if season.end < season.start:
        raise _refuse("ends_early", file, "end", start=season.start, end=season.end)
    if country := _repeated(country for listed in season.regions.values() for country in listed):
        raise _refuse("country_twice", file, "regions", country=country)
    if total := _repeated(season.standings.order):
        raise _refuse("total_twice", file, "standings.order", name=total)
    if season.scenario_list and not (FOLDER / "seasons" / f"{season.scenario_list}.toml").is_file():
        raise _refuse("unknown_scenario_list", file, "scenario_list")
    return season


def _keys(toml: Toml) -> set[str]:
    return set(toml).union(*(_keys(value) for value in toml.values() if isinstance(value, dict)))


def _without(toml: Toml, *keys: str) -> Toml:
    return {key: value for key, value in toml.items() if key not in keys}


def load_rules(own: Mapping[str, tuple[str, Toml]] | None = None) -> Rules:
    """All seasons. `own` maps a season's id to the name and the content of the user's file for it."""
    own = own or {}
    shipped = {path.stem: _shipped(f"seasons/{path.stem}") for path in (FOLDER / "seasons").glob("*.toml")}

    def resolve(season_id: str, children: tuple[str, ...]) -> Toml:
        """All the keys of a season. `children` are the seasons that extend it, and are being resolved."""
        if season_id not in own:
            return shipped[season_id]
        file, toml = own[season_id]
        parent = _checked(toml, Parent, file).extends
        chain = (*children, season_id)
        if parent is None or (parent == season_id and parent in shipped):
            base = shipped.get(season_id) or _shipped("common")
        elif parent in chain:
            raise _refuse("circle", file, "extends", circle=" → ".join((*chain, parent)))
        elif parent not in own and parent not in shipped:
            raise _refuse("unknown_parent", file, "extends", parent=parent, seasons=sorted({*shipped, *own}))
        else:
            base = _without(resolve(parent, chain), *_NOT_INHERITED, "qualification")
        if season_id in shipped:
            base = base | {key: shipped[season_id][key] for key in _NOT_INHERITED}
        else:
            base = base | {"name": season_id, "source": "A season file of this workspace."}
        merged = merge(base, _without(toml, "extends"))
        _season(merged, season_id, file)  # so that a parent's mistake is blamed on the parent's file
        return merged

    seasons, problems = [], dict[Problem, None]()
    for season_id in sorted({*shipped, *own}):
        try:
            seasons.append(_season(resolve(season_id, ()), season_id, season_id))
        except InputError as error:
            problems.update(dict.fromkeys(error.problems))
    if problems:
        raise InputError("A season file cannot be used.", problems)
    seasons.sort(key=lambda season: (season.start, season.id))
    return Rules({season.id: season for season in seasons}, frozenset(own) - frozenset(shipped))
