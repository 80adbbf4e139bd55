"""Two selections of games side by side: before and after a day, or by what tells them apart."""

import datetime as dt
from typing import Any, NamedTuple, Unpack

from its_analytics.errors import InputError, WrongCall
from its_analytics.queries.answer import Answer, query
from its_analytics.queries.filters import (
    ALL,
    TIERS,
    Filters,
    Seasons,
    game_condition,
    in_seasons,
    plain,
    understood,
)
from its_analytics.queries.lookups import Day, as_day, one_of
from its_analytics.queries.selection import Selection
from its_analytics.text import fold
from its_analytics.warehouse.catalogue import literal
from its_analytics.warehouse.connection import register
from its_analytics.warehouse.reader import Reader

_OF_EVENT = ("region", "country", "edition", "kind", "points")
_IN_TIME = ("season", "edition")
_BOTH, _NEITHER, _OUTSIDE = 2, 3, 4  # the parts of the games besides the two selections
SPLITS = ("season", "tier", *_OF_EVENT)


class _Side(NamedTuple):
    name: str
    condition: str  # on a game


def _seasons_around(reader: Reader, day: dt.date) -> list[str]:
    """Those of the nearest games on either side of the day, and of any within two months of it."""
    nearest = "SELECT unnest([arg_max(season, date) FILTER (date < $day), arg_min(season, date) FILTER (date >= $day)])"
    near = "SELECT season FROM games WHERE abs(date - $day) <= 60"
    return [season for season in reader.column(f"{nearest} FROM games UNION {near}", {"day": day}) if season]


def _values(split: str) -> str:
    """A query for each game's `value`. A kept column may have one for each player."""
    if split in _OF_EVENT:
        placed = "WHERE e.country NOTNULL" if split == "region" else ""  # else it could have been held anywhere
        return f"SELECT game_id, e.{split}::VARCHAR AS value FROM games JOIN events e USING (event_id) {placed}"
    if split in SPLITS:
        return f"SELECT game_id, {split} AS value FROM games"
    spelt = f"min(value) OVER (PARTITION BY {plain('value')})"
    return f"SELECT DISTINCT game_id, {spelt} AS value FROM details WHERE name = {literal(split)}"


def _spelt(chosen: Selection, split: str, text: str, values: list[str]) -> str:
    if split == "season":
        text = chosen.whole.season(text)
    elif split in SPLITS:
        text = understood(chosen.whole, {split: text})[split]
    return text if text in values else one_of(f"game with the {split}", text, values)


def _sides(chosen: Selection, split: str, first: str | None, second: str | None) -> tuple[_Side, _Side, list[str]]:
    """The two, and the values that are in neither. Unless named, they are the latest two, or those with most games."""
    within = f"{in_seasons(chosen.seasons)} AND {game_condition(chosen.filters)}"
    counted = (
        f"SELECT value FROM ({_values(split)}) JOIN games USING (game_id) "
        f"WHERE {within} AND value NOTNULL GROUP BY value"
    )
    values = chosen.whole.column(f"{counted} ORDER BY {'min(date)' if split in _IN_TIME else 'count(*)'} DESC, value")
    if len(values) < 2:
        has = f'only "{values[0]}"' if values else "none"
        raise InputError(
            f"To compare by {split}, the games must have two values of it. "
            f"Those of {chosen.about['selection']} have {has}."
        )

    def side(value: str) -> _Side:
        return _Side(value, f"game_id IN (SELECT game_id FROM ({_values(split)}) WHERE value = {literal(value)})")

    named = [None if text is None else _spelt(chosen, split, str(text), values) for text in (first, second)]
    if named == [None, None]:
        ordered = {"tier": TIERS, "points": sorted(values, key=lambda text: text.zfill(9))}.get(
            split, sorted(values, key=fold)
        )
        named = [*(values[1::-1] if split in _IN_TIME else sorted(values[:2], key=ordered.index))]
    if named[0] == named[1]:
        raise WrongCall("--first and --second name the same games.")
    others = [value for value in values if value not in named]
    rest = _Side(others[0] if len(others) == 1 else "the rest", f"({' OR '.join(side(v).condition for v in others)})")
    one, two = (rest if value is None else side(value) for value in named)
    return one, two, [] if None in named else others


def compare(
    reader: Reader,
    what: str,
    at: Day | None = None,
    by: str | None = None,
    first: str | None = None,
    second: str | None = None,
    season: Seasons = None,
    parents: bool = False,
    **filters: Unpack[Filters],
) -> Answer:
    """Each faction's adjusted win rate in both, or each scenario's with the first turn; the clearest first."""
    subject, day = one_of("thing to compare called", what, ("factions", "scenarios")).removesuffix("s"), as_day(at)
    if bool(day) == bool(by) or (day and (first or second)):
        raise WrongCall(f"Give either --at DATE, or --by with one of {', '.join(SPLITS)} or a kept column.")
    dated = filters.get("since") or filters.get("until")
    others: list[str] = []
    if day:
        chosen = Selection(
            reader, season or (None if filters.get("since") else _seasons_around(reader, day)), filters, parents
        )
        one, two = _Side(f"before {day}", f"date < '{day}'"), _Side(f"from {day}", f"date >= '{day}'")
    else:
        kept = reader.column("SELECT DISTINCT name FROM details ORDER BY 1")
        split = one_of("way to compare called", str(by), [*SPLITS, *kept])
        chosen = Selection(reader, season or (ALL if split in _IN_TIME and not dated else None), filters, parents)
        one, two, others = _sides(chosen, split, first, second)

    a, b = (f"coalesce({side.condition}, false)" for side in (one, two))
    within = f"coalesce({game_condition(chosen.filters)}, false)"
    sides = f"WHEN {a} AND {b} THEN {_BOTH} WHEN {a} THEN 0 WHEN {b} THEN 1 ELSE {_NEITHER}"
    fits = chosen.fits(f"CASE WHEN NOT {within} THEN {_OUTSIDE} {sides} END")
    games = [int((fits.part == part).sum()) for part in range(_OUTSIDE + 1)]
    if games[_BOTH] and not all(games[:2]):
        raise InputError(
            f"These games have both values of {by}, one for each player. SQL on the table `details` can compare them."
        )
    if not all(games[:2]):
        raise InputError(
            f'No game of {chosen.about["selection"]} is in the selection "{two.name if games[0] else one.name}".'
        )
    register(reader.db, {"comparison": fits.comparison(subject)})
    rows = reader.rows(
        query("comparison", subject=subject), {"season": chosen.season, "first": one.name, "second": two.name}
    )
    about: dict[str, Any] = {
        "names": (one.name, two.name),
        "games": games[:2],
        "in_both": games[_BOTH],
        "in_neither": games[_NEITHER],
        "others": others,
    }
    return Answer(rows, chosen.about | about | {"subject": subject})
