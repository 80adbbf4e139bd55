"""How the balance model does on simulated Swiss seasons, where the truth is planted.

Run `python benchmarks/balance_study.py [SEEDS]`. docs/methods.md holds the results.
"""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from its_analytics.balance.season import Balance, PlayedGames, assess
from its_analytics.rules.load import load_rules
from its_analytics.rules.reference import reference
from its_analytics.simulate.circuit import Circuit, simulate
from its_analytics.simulate.truth import Plant, Truth
from its_analytics.words.verdicts import PROBABLE

SEEDS = 100
SMALL = {"factions": 12, "scenarios": 7}
SPREADS = {"faction_spread": 0.04, "first_turn_spread": 0.04}
VARIED = {"favoured": True, "faction_scenario_spread": 0.03, "matchup_spread": 0.03}
EDGES = {"favoured": True, "first_turn_edge": 0.10, "faction_scenario_edge": 0.15}
FIGURES = {
    "factions": ("adjusted_win_rate", "adjusted_low", "adjusted_high"),
    "scenarios": ("first_turn_win_rate", "first_turn_low", "first_turn_high"),
    "faction_scenario": ("edge", "edge_low", "edge_high"),
    "parent_scenario": ("edge", "edge_low", "edge_high"),
    "matchups": ("edge", "edge_low", "edge_high"),
    "matchup_rates": ("adjusted_win_rate", "adjusted_low", "adjusted_high"),
}


def circuit(games: int, seed: int, plant: Plant, **spreads: float) -> Circuit:
    return simulate([load_rules().seasons["18"]], games, seed=seed, plant=plant, **spreads)


def to_games(simulated: Circuit) -> tuple[PlayedGames, np.ndarray]:
    """The arguments of `assess`, with the indexes of the truth."""
    rows, truth = simulated.results.filter(pl.col("player_2") != "BYE"), simulated.truth

    def index(column: str, names: Any) -> np.ndarray:
        return rows[column].cast(pl.Enum(names)).to_physical().to_numpy().astype(np.int64)

    pins = simulated.players["pin"]
    player = np.unique([index("pin_1", pins), index("pin_2", pins)], return_inverse=True)[1].reshape(2, -1)
    parents = {row["name"]: row["parent_id"] for row in reference("factions") if "N5" in row["editions"]}
    games = PlayedGames(
        *player,
        index("faction_1", truth.factions),
        index("faction_2", truth.factions),
        index("scenario", truth.scenarios),
        3 - 2 * rows["first_turn"].to_numpy(),
        (1 + np.sign(rows["op_1"].to_numpy() - rows["op_2"].to_numpy())) / 2,
    )
    return games, np.unique([parents[name] for name in truth.factions], return_inverse=True)[1]


def _means(index: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    return np.bincount(index, values, size) / np.bincount(index, minlength=size).clip(1)


def true_figures(truth: Truth, games: PlayedGames, parent: np.ndarray, balance: Balance) -> dict[str, np.ndarray]:
    """What each row estimates, from the planted effects and this season's mix of factions and scenarios."""
    factions = len(truth.factions)
    field = np.bincount([*games.faction_1, *games.faction_2], minlength=factions) / (2 * len(games.first))
    plays = np.bincount(games.scenario, minlength=len(truth.scenarios)) / len(games.first)
    power = truth.strength[:, None] + truth.faction_scenario
    lead = power[:, None, :] - power[None, :, :] + truth.matchup[:, :, None]  # faction, opponent, scenario
    pair = lead @ plays
    strength = pair @ field

    def scenario_edges(group: np.ndarray, table: dict[str, np.ndarray], name: str) -> np.ndarray:
        """Against the opponents from outside the group, as a grid leaves out the others."""
        meets = np.outer(field, field) * (group[:, None] != group)
        sums = np.zeros((group.max() + 1, len(plays)))
        np.add.at(sums, group, np.einsum("fo,fos->fs", meets, truth.win_rate(lead)))
        rate = sums / np.bincount(group, meets.sum(axis=1))[:, None]
        return (rate - (rate @ plays)[:, None])[table[name], table["scenario"]]

    cell = balance.matchups["faction"], balance.matchups["opponent"]
    return {
        "factions": truth.win_rate(strength),
        "scenarios": truth.win_rate(truth.first_turn)[balance.scenarios["scenario"]],
        "faction_scenario": scenario_edges(np.arange(factions), balance.faction_scenario, "faction"),
        "parent_scenario": scenario_edges(parent, balance.parent_scenario, "parent"),
        "matchups": (truth.win_rate(pair) - truth.win_rate(strength[:, None] - strength))[cell],
        "matchup_rates": truth.win_rate(pair)[cell],
    }


def trial(simulated: Circuit) -> Iterator[pl.DataFrame]:
    """Every row of every table, beside its truth. `row` and `column` are the table's first two indexes."""
    games, parent = to_games(simulated)
    balance = assess(games, parent)
    for name, truth in true_figures(simulated.truth, games, parent, balance).items():
        table = getattr(balance, name, balance.matchups)
        row, column, *_ = table.values()
        figures = dict(zip(("estimate", "low", "high"), (table[key] for key in FIGURES[name]), strict=True))
        yield pl.DataFrame(
            {"table": name, "row": row, "column": column, "games": table["games"], "truth": truth}
            | figures
            | {"flagged": table["flagged"], "probable": abs(table["chance"] - 0.5) >= PROBABLE - 0.5},
            nan_to_null=True,
        )


def study(games: int, seeds: int, plant: Plant, **spreads: float) -> pl.DataFrame:
    return pl.concat(
        frame.with_columns(seed=seed)
        for seed in range(seeds)
        for frame in trial(circuit(games, seed, plant, **spreads))
    )


def summary(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.group_by("table", maintain_order=True).agg(
        figures=pl.col("estimate").count(),
        coverage=pl.col("truth").is_between("low", "high").mean(),
        width=(pl.col("high") - pl.col("low")).mean(),
        error=((pl.col("estimate") - pl.col("truth")) ** 2).mean().sqrt(),
        seasons_with_a_flag=pl.col("seed").filter("flagged").n_unique() / pl.col("seed").n_unique(),
    )


def planted(rows: pl.DataFrame) -> pl.DataFrame:
    """The favoured faction, the scenario with a first-turn edge and the cell with an edge."""
    table, row, column = pl.col("table"), pl.col("row"), pl.col("column")
    return (
        rows.filter(
            table.is_in(["factions", "scenarios"]) & (row == 0)
            | (table == "faction_scenario") & (row == 1) & (column == 1)
        )
        .group_by("table", maintain_order=True)
        .agg(
            pl.col("games", "truth", "estimate", "flagged", "probable").mean(),
            coverage=pl.col("truth").is_between("low", "high").mean(),
        )
    )


def power(seeds: int) -> pl.DataFrame:
    """How often a 15-point edge of all the Nomads in one scenario is flagged, in the full grids."""
    simulated = circuit(100, 0, Plant())
    parent = to_games(simulated)[1]
    nomads = parent[simulated.truth.factions.index("Nomads")]
    members = np.flatnonzero(parent == nomads).tolist()
    plant = Plant(faction_scenario_edge=0.15, edge_factions=tuple(members))
    rows = pl.concat(study(games, seeds, plant) for games in (10_000, 20_000, 40_000, 80_000, 160_000))
    table, row = pl.col("table"), pl.col("row")
    bracket = pl.max_horizontal((pl.col("games") >= least) * least for least in (50, 100, 200, 400, 800))
    return (
        rows.filter(
            (table == "faction_scenario") & row.is_in(members) | (table == "parent_scenario") & (row == nomads),
            pl.col("column") == 1,
        )
        .sort("games")
        .group_by("table", at_least=bracket, maintain_order=True)
        .agg(cells=pl.len(), flagged=pl.col("flagged").mean())
    )


def common_edge(seeds: int, edge: float) -> str:
    """The same first-turn edge in 15 scenarios, over 1,500 games."""
    plant = Plant(scenarios=15, common_first_turn_edge=edge)
    seasons = [assess(*to_games(circuit(1500, seed, plant))) for seed in range(seeds)]
    overall = pl.concat(pl.DataFrame(each.first_turn) for each in seasons)
    covered = overall.filter(pl.col("adjusted_low") <= 0.5 + edge, pl.col("adjusted_high") >= 0.5 + edge).height
    return (
        f"A common edge of {0.5 + edge:.0%}: flagged in {overall['flagged'].sum()} of {seeds} seasons, "
        f"estimated as {np.mean(overall['adjusted_win_rate'].to_numpy()):.1%}, covered in {covered}. "
        f"A scenario is flagged in {sum(each.scenarios['flagged'].any() for each in seasons)}, "
        f"and is said to differ in {sum(each.scenarios['difference_flagged'].any() for each in seasons)}."
    )


def lone_edge(seeds: int) -> str:
    plant = Plant(**SMALL, first_turn_edge=0.10)
    tables = [assess(*to_games(circuit(20_000, seed, plant))).scenarios for seed in range(seeds)]
    return (
        f"A lone 60% edge differs in {sum(each['difference_flagged'][0] for each in tables)} of {seeds} seasons. "
        f"An ordinary scenario is flagged in {sum(each['flagged'][1:].any() for each in tables)}."
    )


def favoured_raw(seeds: int) -> str:
    raw = []
    for seed in range(seeds):
        games = to_games(circuit(20_000, seed, Plant(**SMALL, favoured=True)))[0]
        side = (games.faction_1 == 0).astype(int) - (games.faction_2 == 0)
        raw.append(0.5 + (side * (games.score - 0.5))[side != 0].mean())
    return f"The favoured faction's raw win rate: {np.mean(raw):.3f}"


def main(seeds: int) -> None:
    pl.Config(tbl_rows=-1, float_precision=3, tbl_hide_dataframe_shape=True, tbl_hide_column_data_types=True)
    print(common_edge(seeds, 0.07), common_edge(seeds, 0), lone_edge(seeds), sep="\n")
    rows = study(20_000, seeds, Plant(**SMALL, **EDGES))
    print("20,000 games, one of each effect planted", planted(rows), summary(rows), sep="\n")
    for title, games, plant, spreads in (
        ("nothing planted", 20_000, Plant(**SMALL), {}),
        ("nothing planted", 500, Plant(**SMALL), {}),
        ("all effects vary", 20_000, Plant(**SMALL, **VARIED), SPREADS),
        ("all effects vary", 500, Plant(**SMALL, **VARIED), SPREADS),
        ("all effects vary, Cauchy link", 20_000, Plant(**SMALL, **VARIED, link="cauchy"), SPREADS),
        ("all factions and scenarios, nothing planted", 20_000, Plant(), {}),
        ("all factions and scenarios, all effects vary", 20_000, Plant(**VARIED), SPREADS),
    ):
        print(f"{games:,} games, {title}", summary(study(games, seeds, plant, **spreads)), sep="\n")
    print("Power by the games in a cell", power(seeds), favoured_raw(seeds), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SEEDS)
