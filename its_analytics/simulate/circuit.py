"""Simulates events that follow the rules and have known true effects, for the demo, tests and benchmarks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from its_analytics.arrays import Floats, Ints
from its_analytics.errors import InputError
from its_analytics.rules.reference import reference
from its_analytics.rules.season import Season
from its_analytics.simulate.army_lists import WITH_EDGE, as_lists_file, draw_habits, draw_lists, list_names
from its_analytics.simulate.calendar import draw_scenarios, guideline_rounds, scenario_pools, schedule, seat
from its_analytics.simulate.roster import COUNTRIES, event_names, roster
from its_analytics.simulate.rounds import Entries, Events, play
from its_analytics.simulate.truth import Plant, Truth, plant_truth

_GAMES_PER_PLAYER = 5  # a game has two players, so the average player plays ten a season
_FEWEST_PLAYERS = 8
_WIDEST_SPREAD = 0.5
_SKILL_SPREAD = 0.8  # in log odds, or 140 Elo points
_ACTIVITY_SPREAD, _POPULARITY_SPREAD = 0.8, 0.35  # log-normal
_SWITCH_SHARE = 0.25  # the share of entries with a faction other than the player's favourite
_FLOCKING = 0.7  # each standard deviation of skill multiplies the favoured faction's appeal by e to this
_ARMY_POINTS = {200: 0.1, 250: 0.1, 300: 0.7, 400: 0.1}


@dataclass(frozen=True)
class Circuit:
    results: pl.DataFrame  # the canonical layout
    players: pl.DataFrame  # pin, name and country, in the order of `truth.skill`; not all of them played
    truth: Truth
    lists: pl.DataFrame | None = None  # as lists.csv


class _People(NamedTuple):
    home: Ints
    activity: Floats
    taste: Floats  # from 0 to 1: where the favourite lies among the factions
    favourite: Ints


def _armies(season: Season, edition: str | None) -> list[str]:
    return [
        row["name"]
        for row in reference("factions")
        if row["kind"] != "group" and (edition is None or edition in row["editions"].split("|"))
    ] + list(season.factions)


def _factions(seasons: Sequence[Season], limit: int | None) -> list[str]:
    """Every faction that the seasons know, or the first `limit` of those that all their editions know."""
    editions = [
        _armies(season, season.edition(date))
        for season in seasons
        for date in (season.start, *(max(season.start, edition.start) for edition in season.editions))
    ]
    names = list(dict.fromkeys(name for armies in editions for name in armies))
    if limit is None:
        return names
    shared = [name for name in names if all(name in armies for armies in editions)]
    return shared[:limit]


def _faction_by_taste(popularity: Floats, taste: Floats) -> Ints:
    """The factions share the range from 0 to 1 by their popularity. Gives the one at each taste."""
    return np.asarray(np.searchsorted(popularity.cumsum(), taste * popularity.sum(), side="right"))


def _choose_factions(
    season: Season,
    date: NDArray[np.datetime64],
    player: Ints,
    people: _People,
    popularity: dict[str, float],
    rng: np.random.Generator,
) -> Ints:
    """Draws each entry's faction. A player whose favourite is not in the edition has a fixed second choice."""
    switches = rng.random(len(player)) < _SWITCH_SHARE
    taste = np.where(switches, rng.random(len(player)), people.taste[player])
    faction = people.favourite[player]
    dates, day = np.unique(date, return_inverse=True)
    editions = [season.edition(date) for date in dates.tolist()]
    for edition in dict.fromkeys(editions):
        known = np.isin(list(popularity), _armies(season, edition))
        changed = np.array([name == edition for name in editions])[day] & (switches | ~known[faction])
        faction[changed] = _faction_by_taste(known * np.array(list(popularity.values())), taste[changed])
    return faction


def _draw_people(skill: Floats, popularity: Floats, favoured: bool, rng: np.random.Generator) -> _People:
    home = rng.choice(len(COUNTRIES), len(skill), p=[share for share, _ in COUNTRIES.values()])
    taste = rng.random(len(skill))
    favourite = _faction_by_taste(popularity, taste)
    if favoured:
        appeal = np.exp(_FLOCKING * skill / _SKILL_SPREAD) / len(popularity)
        favourite = np.where(rng.random(len(skill)) < appeal, 0, 1 + _faction_by_taste(popularity[1:], taste))
    return _People(home, rng.lognormal(0, _ACTIVITY_SPREAD, len(skill)), taste, favourite)


def _named_results(rows: pl.DataFrame, events: pl.DataFrame, players: pl.DataFrame, truth: Truth) -> pl.DataFrame:
    """Replaces the indexes with names, and gives the rows in the canonical layout."""
    columns = {"round": rows["round"], "scenario": pl.Series(truth.scenarios).gather(rows["scenario"])}
    for side in ("1", "2"):
        columns |= {
            f"player_{side}": players["name"].gather(rows[f"player_{side}"]).fill_null("BYE"),
            f"pin_{side}": players["pin"].gather(rows[f"player_{side}"]),
            f"faction_{side}": pl.Series(truth.factions).gather(rows[f"faction_{side}"]),
            f"op_{side}": rows[f"op_{side}"],
            f"vp_{side}": rows[f"vp_{side}"],
        }
    return events[rows["event"]].with_columns(**columns, first_turn=rows["first_turn"])


def simulate(
    seasons: Sequence[Season],
    games: int,
    *,
    players: int | None = None,
    seed: int = 0,
    faction_spread: float = 0,
    first_turn_spread: float = 0,
    plant: Plant | None = None,
) -> Circuit:
    """About `games` games, shared evenly among `seasons`. The spreads are standard deviations in win rate."""
    seasons = sorted({season.id: season for season in seasons}.values(), key=lambda season: season.start)
    if not seasons or games < 1 or seed < 0 or (players is not None and players < 1):
        raise InputError("A simulation needs at least one season, one game and one player, and a seed of 0 or more.")
    if not (0 <= faction_spread <= _WIDEST_SPREAD and 0 <= first_turn_spread <= _WIDEST_SPREAD):
        raise InputError(f"A spread must be from 0 to {_WIDEST_SPREAD}. For 4 points of win rate, write 0.04.")
    players = players or max(_FEWEST_PLAYERS, games // len(seasons) // _GAMES_PER_PLAYER)
    plant = plant or Plant()
    rng = np.random.default_rng(seed)

    factions = _factions(seasons, plant.factions)
    pools = {season.id: scenario_pools(season, plant.scenarios) for season in seasons}
    scenarios = list(dict.fromkeys(name for lists in pools.values() for pool in lists for name in pool))
    skill = rng.normal(0, _SKILL_SPREAD, players)
    truth = plant_truth(factions, scenarios, skill, faction_spread, first_turn_spread, plant, rng)
    popularity = rng.lognormal(0, _POPULARITY_SPREAD, len(factions))
    popularity[1:2] *= plant.craze
    by_faction = dict(zip(factions, popularity, strict=True))
    people = _draw_people(skill, popularity, plant.favoured, rng)
    in_spain = people.home == list(COUNTRIES).index("ES")
    truth.skill[in_spain] += plant.spain * np.log(10) / 400  # from Elo points to log odds
    shift_day = np.datetime64(seasons[-1].start + (seasons[-1].end - seasons[-1].start) / 2)
    names = roster(people.home, rng)
    lists_rng = rng.spawn(1)[0]  # so that a seed's other draws do not depend on these
    habits = draw_habits(truth.skill, lists_rng)

    frames = []
    for season in seasons:
        calendar = schedule(season, games / len(seasons), people.home, rng)
        event, player = seat(calendar, people.home, people.activity, plant.visitors, rng)
        faction = _choose_factions(season, calendar.date[event], player, people, by_faction, rng)
        rounds = guideline_rounds(season, calendar.size)
        points = rng.choice(list(_ARMY_POINTS), len(rounds), p=list(_ARMY_POINTS.values()))
        indexes = [[scenarios.index(name) for name in pool] for pool in pools[season.id]]
        events = Events(
            rounds, points, draw_scenarios(indexes, rounds, rng), np.where(calendar.date < shift_day, 1, -1)
        )
        brings = draw_lists(player, habits, lists_rng)
        bonus = (faction == 1) * np.where(brings[:, WITH_EDGE], truth.unit_edge, -truth.unit_edge)
        rows = play(season, events, Entries(event, player, faction, bonus), truth, rng)
        details = {
            "event": event_names(calendar.country, rng),
            "date": calendar.date,
            "season": season.id,
            "points": points,
            "country": pl.Series(list(COUNTRIES)).gather(calendar.country),
        }
        frames.append(_named_results(rows, pl.DataFrame(details), names, truth))
        if plant.unit_edge is not None:
            lists = {f"list_{side}": list_names(brings).gather(rows[f"entry_{side}"]) for side in (1, 2)}
            frames[-1] = frames[-1].with_columns(**lists)
    results = pl.concat(frames)
    if plant.unit_edge is None:
        return Circuit(results, names, truth)
    return Circuit(results, names, truth, as_lists_file(pl.concat([results["list_1"], results["list_2"]])))
