"""Made-up army lists. One unit may have an edge, and strong players favour another that does nothing."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from its_analytics.arrays import Floats, Ints, logistic

UNITS = [f"Made-up {name}" for name in ("Sniper", "Mascot", "Trooper", "Hacker", "Medic", "Scout", "Walker", "Drone")]
WITH_EDGE, FAVOURITE, IN_EVERY_LIST = range(3)
_HABIT = 0.5  # the chance that an entry repeats its player's usual choice of a unit
_TASTE_OF_THE_STRONG = 2  # in log odds of bringing the favourite, for each unit of skill

Brings = NDArray[np.bool_]


def draw_habits(skill: Floats, rng: np.random.Generator) -> tuple[Floats, Brings]:
    """By player and unit: the chance of choosing it, and the usual choice."""
    chance = np.full((len(skill), len(UNITS)), 0.5)
    chance[:, FAVOURITE], chance[:, IN_EVERY_LIST] = logistic(_TASTE_OF_THE_STRONG * skill), 1
    return chance, rng.random(chance.shape) < chance


def draw_lists(player: Ints, habits: tuple[Floats, Brings], rng: np.random.Generator) -> Brings:
    """Whether each entry (rows) brings each unit (columns)."""
    chance, usual = (each[player] for each in habits)
    return np.where(rng.random(chance.shape) < _HABIT, usual, rng.random(chance.shape) < chance)


def list_names(brings: Brings) -> pl.Series:
    """Equal lists share a name, which spells out their units in binary."""
    return pl.Series([f"SIM{''.join('01'[has] for has in row)}" for row in brings.tolist()], dtype=pl.String)


def as_lists_file(names: pl.Series) -> pl.DataFrame:
    """The rows of lists.csv for the lists with these names."""
    rows = [
        (name, unit)
        for name in names.drop_nulls().unique().sort()
        for unit, has in zip(UNITS, name.removeprefix("SIM"), strict=True)
        if has == "1"
    ]
    return pl.DataFrame(rows, schema=["list", "unit"], orient="row")
