"""How well a planted edge of a unit is found: `python benchmarks/units_study.py [SEEDS]`.

docs/methods.md holds the results.
"""

import sys

import numpy as np
import polars as pl
from balance_study import SEEDS, circuit, to_games

from its_analytics.balance.skill import Skills
from its_analytics.balance.units import UnitsInGames, unit_edges
from its_analytics.simulate.army_lists import FAVOURITE, WITH_EDGE
from its_analytics.simulate.truth import Plant

FACTIONS = 6  # So in 6,000 games, a faction has about 1,000 with a unit, and 1,000 without.


def trial(seed: int, edge: float, size: int) -> pl.DataFrame:
    simulated = circuit(size, seed, Plant(factions=FACTIONS, unit_edge=edge))
    games, _ = to_games(simulated)
    rows = simulated.results.filter(pl.col("player_2") != "BYE")
    brings = np.array([[list(map(int, name.removeprefix("SIM"))) for name in rows[f"list_{n}"]] for n in (1, 2)])
    side, game, unit = np.nonzero(brings)
    region = np.zeros(max(games.player_1.max(), games.player_2.max()) + 1, np.int64)
    skills = Skills(games, (rows["op_1"] - rows["op_2"]).to_numpy() / 10, region)
    table = unit_edges(skills, UnitsInGames(game, side, unit, np.ones(len(unit))))
    return pl.DataFrame(table, nan_to_null=True).with_columns(seed=seed)


def study(seeds: int, edge: float, size: int) -> dict[str, float]:
    rows = pl.concat(trial(seed, edge, size) for seed in range(seeds))
    is_planted = (pl.col("faction") == 1) & (pl.col("unit") == WITH_EDGE)
    planted, useless = rows.filter(is_planted), rows.filter(~is_planted)
    return {
        "games with the planted unit": planted["games"].to_numpy().mean(),
        "the planted unit is flagged": planted["flagged"].to_numpy().mean(),
        "its mean estimate": planted["edge"].to_numpy().mean(),
        "its interval holds the truth": planted.filter(pl.col("edge_low") <= edge, pl.col("edge_high") >= edge).height
        / seeds,
        "the favourite is flagged, in any faction": useless.filter("flagged", unit=FAVOURITE)["seed"].n_unique()
        / seeds,
        "any useless unit is flagged": useless.filter("flagged")["seed"].n_unique() / seeds,
    }


if __name__ == "__main__":
    for size in (6000, 9000):
        for name, value in study(int(sys.argv[1]) if sys.argv[1:] else SEEDS, 0.1, size).items():
            print(f"{name:44}{value:10.3f}")
