"""The command that compares two groups of games: before and after a day, or with two values of one column."""

import datetime as dt
from collections.abc import Mapping
from typing import Any, NamedTuple

import polars as pl

from its_analytics.commands.call import Answer, Call
from its_analytics.errors import InputError, WrongCall
from its_analytics.queries.filters import ALL, TIERS, Seasons, game_condition, in_seasons, plain, understood
from its_analytics.queries.lookups import Day, as_day, one_of
from its_analytics.queries.selection import Selection
from its_analytics.queries.sql_files import query
from its_analytics.text import fold
from its_analytics.warehouse.catalogue import literal
from its_analytics.warehouse.connection import register
from its_analytics.warehouse.reader import Reader

_OF_EVENT = ("region", "country", "edition", "kind", "points")
_IN_TIME = ("season", "edition")
_FIRST, _SECOND, _BOTH, _NEITHER, _OUTSIDE = range(5)  # the parts into which the games are divided
SPLITS = ("season", "tier", *_OF_EVENT)


class ComparisonFacts(NamedTuple):
    selection: str
    subject: str  # "faction" or "scenario"
    names: tuple[str, str]
    games: tuple[int, int]
    games_in_both: int
    games_in_neither: int
    other_values: list[str]  # that could have been compared


class _Side(NamedTuple):
    name: str
    condition: str  # on a game


def _seasons_around(reader: Reader, day: dt.date) -> list[str]:
    """Returns the seasons of the nearest games on either side of the day, and of any within two months of it."""
    nearest = "SELECT unnest([arg_max(season, date) FILTER (date < $day), arg_min(season, date) FILTER (date >= $day)])"
    near = "SELECT season FROM games WHERE abs(date - $day) <= 60"
    return [season for season in reader.column(f"{nearest} FROM games UNION {near}", {"day": day}) if season]


def _values_query(split: str) -> str:
    """Selects each game's `value`. A kept column may have one for each player."""
    if split in _OF_EVENT:
        placed = "WHERE e.country NOTNULL" if split == "region" else ""  # else it could have been held anywhere
        return f"SELECT game_id, e.{split}::VARCHAR AS value FROM games JOIN events e USING (event_id) {placed}"
    if split in SPLITS:
        return f"SELECT game_id, {split} AS value FROM games"
    spelt = f"min(value) OVER (PARTITION BY {plain('value')})"
    return f"SELECT DISTINCT game_id, {spelt} AS value FROM details WHERE name = {literal(split)}"


def _find_value(reader: Reader, split: str, text: str, values: list[str]) -> str:
    if split == "season":
        text = reader.season(text)
    elif split in SPLITS:
        text = understood(reader, {split: text})[split]
    return text if text in values else one_of(f"game with the {split}", text, values)


def _first_two(split: str, values: list[str]) -> list[str]:
    """Returns the first two values, in the order in which a reader expects them."""
    two = values[:2]
    if split in _IN_TIME:
        return two[::-1]
    if split == "tier":
        return sorted(two, key=TIERS.index)
    if split == "points":
        return sorted(two, key=int)
    return sorted(two, key=fold)


def _sides(chosen: Selection, split: str, first: str | None, second: str | None) -> tuple[_Side, _Side, list[str]]:
    """Returns the two sides, and the values in neither. By default they are the latest two, or the two largest."""
    values = chosen.whole.column(
        f"SELECT value FROM ({_values_query(split)}) JOIN games USING (game_id) "
        f"WHERE {in_seasons(chosen.seasons)} AND {game_condition(chosen.filters)} AND value NOTNULL "
        f"GROUP BY value ORDER BY {'min(date)' if split in _IN_TIME else 'count(*)'} DESC, value"
    )
    if len(values) < 2:
        has = f'only "{values[0]}"' if values else "none"
        raise InputError(
            f"To compare by {split}, the games must have two values of it. "
            f"The games of {chosen.description} have {has}."
        )
    named = [None if text is None else _find_value(chosen.whole, split, str(text), values) for text in (first, second)]
    if named == [None, None]:
        named = [*_first_two(split, values)]
    if named[0] == named[1]:
        raise WrongCall("--first and --second name the same games.")
    others = [value for value in values if value not in named]

    def side(value: str | None) -> _Side:
        """A side without a value takes all the others."""
        own = others if value is None else [value]
        games = f"SELECT game_id FROM ({_values_query(split)}) WHERE value IN ({', '.join(map(literal, own))})"
        return _Side(own[0] if len(own) == 1 else "the rest", f"game_id IN ({games})")

    return side(named[0]), side(named[1]), [] if None in named else others


def _part_of_game(chosen: Selection, one: _Side, two: _Side) -> str:
    conditions = (game_condition(chosen.filters), one.condition, two.condition)
    is_chosen, in_one, in_two = (f"coalesce({condition}, false)" for condition in conditions)
    return (
        f"CASE WHEN NOT {is_chosen} THEN {_OUTSIDE} WHEN {in_one} AND {in_two} THEN {_BOTH} "
        f"WHEN {in_one} THEN {_FIRST} WHEN {in_two} THEN {_SECOND} ELSE {_NEITHER} END"
    )


def _own_figures(chosen: Selection, side: _Side, subject: str, name: str) -> pl.DataFrame:
    """A side's adjusted win rates, as `its factions` or `its scenarios` gives them for its games alone."""
    condition = f"{game_condition(chosen.filters)} AND {side.condition}"
    seasons = chosen.whole.column(f"SELECT DISTINCT season FROM games WHERE {condition}")
    filters = {key: value for key, value in chosen.filters.items() if key != "scenario" or subject != "faction"}
    own = Selection(chosen.whole, None, filters, chosen.parents, [each for each in chosen.seasons if each in seasons])
    fits = own.fits(f"CASE WHEN {game_condition(filters)} AND {side.condition} THEN 0 ELSE 1 END")
    if subject == "scenario":
        return fits.first_turns().select(subject, pl.col("first_turn_win_rate").alias(name))
    rows = fits.strength_in(chosen.filters["scenario"]) if "scenario" in chosen.filters else fits.faction_strength()
    return rows.select(subject, pl.col("adjusted_win_rate").alias(name))


def compare(
    call: Call,
    what: str,
    season: Seasons,
    filters: Mapping[str, Any],
    parents: bool,
    at: Day | None,
    by: str | None,
    first: str | None,
    second: str | None,
) -> Answer[ComparisonFacts]:
    """Compares the adjusted win rate of each faction, or of each scenario's first turn. Clear gaps come first."""
    reader, day = call.reader, as_day(at)
    subject = one_of("thing to compare called", what, ("factions", "scenarios")).removesuffix("s")
    if bool(day) == bool(by) or (day and (first or second)):
        raise WrongCall(f"Give either --at DATE, or --by with one of {', '.join(SPLITS)} or a kept column.")
    others: list[str] = []
    if day:
        if not season and not filters.get("since"):
            season = _seasons_around(reader, day)
        chosen = Selection(reader, season, filters, parents)
        one, two = _Side(f"before {day}", f"date < '{day}'"), _Side(f"from {day}", f"date >= '{day}'")
    else:
        kept = reader.column("SELECT DISTINCT name FROM details ORDER BY 1")
        split = one_of("way to compare called", str(by), [*SPLITS, *kept])
        if split in _IN_TIME and not (season or filters.get("since") or filters.get("until")):
            season = ALL
        chosen = Selection(reader, season, filters, parents)
        one, two, others = _sides(chosen, split, first, second)

    fits = chosen.fits(_part_of_game(chosen, one, two))
    in_one, in_two, in_both, in_neither = (int((fits.part == part).sum()) for part in range(_OUTSIDE))
    if in_both and not (in_one and in_two):
        raise InputError(
            f"These games have both values of {by}, one for each player. SQL on the table `details` can compare them."
        )
    if not (in_one and in_two):
        raise InputError(f'No game of {chosen.description} is in the selection "{two.name if in_one else one.name}".')
    compared = fits.comparison(subject)
    for side, name in ((one, "first"), (two, "second")):
        compared = compared.drop(name).join(_own_figures(chosen, side, subject, name), on=subject, how="left")
    register(reader.db, {"comparison": compared})
    labels = {"season": chosen.season, "first": one.name, "second": two.name}
    return Answer(
        reader.rows(query("comparison", subject=subject), labels),
        ComparisonFacts(
            chosen.description, subject, (one.name, two.name), (in_one, in_two), in_both, in_neither, others
        ),
    )
