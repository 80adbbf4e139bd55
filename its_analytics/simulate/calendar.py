"""The events of a simulated season: when and where they are, what they play, and who comes."""

import datetime as dt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from its_analytics.arrays import Floats, Ints
from its_analytics.errors import InputError
from its_analytics.rules.reference import listed_scenarios
from its_analytics.rules.season import Season

_SMALLEST, _LARGEST = 4, 96  # players in an event
_EXTRA_PLAYERS = (2.09, 0.7)  # log-normal: about 14 players and 28.5 games an event
_DRAWS = 60  # tries to fill a seat at random
_LOCAL_DRAWS = 6  # after this many tries, a player may come from any country
_SATURDAY = 5


class Calendar(NamedTuple):
    """The events, in the order of their dates."""

    date: NDArray[np.datetime64]
    country: Ints
    size: Ints


def guideline_rounds(season: Season, size: Ints) -> Ints:
    rounds = np.full(len(size), max(1, season.audit.min_rounds.get("tournament", 1)))
    for line in season.audit.guideline.get("tournament", ()):
        rounds = np.where(size >= line.players, np.maximum(rounds, line.rounds), rounds)
    return rounds


def schedule(season: Season, games: float, home: Ints, rng: np.random.Generator) -> Calendar:
    """Schedules enough events for about `games` games, and at least one. `home` is each player's country."""
    smallest = max(_SMALLEST, season.audit.min_players.get("tournament", 0))
    size = smallest + rng.lognormal(*_EXTRA_PLAYERS, int(games / 2) + 1).astype(np.int64)
    size = np.minimum(size, max(smallest, min(_LARGEST, len(home) // 2)))
    played = size // 2 * guideline_rounds(season, size)
    size = size[: max(1, int(np.searchsorted(played.cumsum() - played / 2, games)))]

    days = [season.start + dt.timedelta(day) for day in range((season.end - season.start).days + 1)]
    days = [day for day in days if day.weekday() >= _SATURDAY] or days
    day = np.sort(np.resize(rng.permutation(len(days)), len(size)))
    if np.bincount(day, size).max() > len(home):
        raise InputError(
            f"{len(home):,} players cannot play {games:,.0f} games in {season.name}, at one event a day. "
            "Ask for more players or fewer games."
        )
    return Calendar(np.array(days, "datetime64[D]")[day], rng.choice(home, len(size)), size)


def seat(
    calendar: Calendar, home: Ints, activity: Floats, visitors: float, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """Draws each entry's event and player. Locals and active players are likelier, and nobody enters twice a day."""
    event = np.repeat(np.arange(len(calendar.size)), calendar.size)
    day = np.unique(calendar.date, return_inverse=True)[1][event]
    by_country = np.argsort(home, kind="stable")
    # The players lie along a line, country by country, each with a stretch as long as their activity.
    stretch_ends = activity[by_country].cumsum()
    borders = np.concatenate([[0], np.bincount(home, activity).cumsum()])

    player = np.zeros(len(event), np.int64)
    busy = np.zeros((day.max() + 1, len(home)), bool)
    empty = np.arange(len(event))
    for draw in range(_DRAWS):
        host = calendar.country[event[empty]]
        local = (rng.random(len(empty)) > visitors) & (draw < _LOCAL_DRAWS)
        spot = rng.uniform(np.where(local, borders[host], 0), np.where(local, borders[host + 1], stretch_ends[-1]))
        drawn = by_country[np.searchsorted(stretch_ends[:-1], spot)]
        # A player who is drawn twice for one day takes the first of the seats.
        first = np.unique(day[empty] * len(home) + drawn, return_index=True)[1]
        seated = first[~busy[day[empty[first]], drawn[first]]]
        player[empty[seated]] = drawn[seated]
        busy[day[empty[seated]], drawn[seated]] = True
        empty = np.delete(empty, seated)
    for entry in empty:  # on a day when nearly everyone plays, random draws miss the few who are free
        player[entry] = busy[day[entry]].argmin()
        busy[day[entry], player[entry]] = True
    return event, player


def scenario_pools(season: Season, limit: int | None) -> list[list[str]]:
    """The lists from which one event may take its scenarios: one per operation type where that is a rule."""
    rows = [
        row
        for row in listed_scenarios(season)
        if row["pack"] in ("its", "") and all(row["scenario"] != extra.every_round for extra in season.extras.values())
    ]
    pools = [[row["scenario"] for row in rows]]
    if "tournament" in season.audit.one_operation_type:
        types = {row["scenario"]: row["operation_types"].split("|") for row in rows}
        kinds = sorted({kind for listed in types.values() for kind in listed if kind})
        pools = [[name for name in types if kind in types[name]] for kind in kinds] or pools
    needed = guideline_rounds(season, np.array([_LARGEST]))[0]
    pools = [pool[:limit] for pool in pools if len(pool[:limit]) >= needed]
    if not pools:
        raise InputError(f"{season.name} needs {needed} scenarios to be simulated. List more in its season file.")
    return pools


def draw_scenarios(pools: list[list[int]], rounds: Ints, rng: np.random.Generator) -> Ints:
    """A row of different scenarios for each event."""
    chosen = rng.integers(len(pools), size=len(rounds))
    scenario = np.zeros((len(rounds), rounds.max()), np.int64)
    for index, pool in enumerate(pools):
        shuffled = rng.permuted(np.tile(pool, ((chosen == index).sum(), 1)), axis=1)
        scenario[chosen == index] = shuffled[:, : rounds.max()]
    return scenario
