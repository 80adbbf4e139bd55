"""How shifts, comparisons, strengths and skill weights do on simulated Swiss seasons, where the truth is planted.

Run `python benchmarks/questions_study.py [SEEDS]`. docs/methods.md holds the results.
"""

import datetime as dt
import sys

import numpy as np
import polars as pl
from balance_study import SEEDS, SMALL, SPREADS, circuit, to_games

from its_analytics.balance.differences import compare_factions, compare_first_turns
from its_analytics.balance.season import Model, PlayedGames
from its_analytics.balance.shifts import by_period, find_shifts
from its_analytics.balance.skill import Skills, skill_weights
from its_analytics.simulate.truth import Plant

GAMES, ELO = 20_000, 400 / np.log(10)
MIDDLE = (dt.date(2027, 3, 2) - dt.date(1970, 1, 1)).days  # of season 18
PLANTED = Plant(**SMALL, shift=0.12, spain=160, visitors=0.033, skill_weight=0.4)


def covers(table: dict[str, np.ndarray], name: str, truth: np.ndarray) -> float:
    return float(np.mean((table[f"{name}_low"] <= truth) & (truth <= table[f"{name}_high"])))


def elo(games: PlayedGames, order: np.ndarray) -> np.ndarray:
    rating = [0.0] * (1 + max(games.player_1.max(), games.player_2.max()))
    for one, two, score in zip(*(column[order].tolist() for column in (*games[:2], games.score)), strict=True):
        change = 32 * (score - 1 / (1 + 10 ** ((rating[two] - rating[one]) / 400)))
        rating[one], rating[two] = rating[one] + change, rating[two] - change
    return np.array(rating)


def trial(seed: int, plant: Plant, games: int = GAMES, **spreads: float) -> dict[str, float]:
    simulated = circuit(games, seed, plant, **spreads)
    rows, truth, (played, parent) = (
        simulated.results.filter(pl.col("player_2") != "BYE"),
        simulated.truth,
        to_games(simulated),
    )
    day, event = rows["date"].cast(pl.Int64).to_numpy(), rows["event"].rank("dense").cast(pl.Int64).to_numpy()
    present = simulated.players["pin"].is_in(pl.concat([rows["pin_1"], rows["pin_2"]]).implode())
    region = simulated.players.filter(present)["country"].replace_strict({"ES": 0, "US": 1}, default=2).to_numpy()
    skill = truth.skill[present.to_numpy()]
    skill = skill - skill.mean()

    season, halves = Model(played, len(parent)), Model(played, len(parent), (day >= MIDDLE).astype(int))
    by_place = Model(played, len(parent), rows["country"].replace_strict({"ES": 0, "US": 1}, default=2).to_numpy())
    shifts, compared = find_shifts(season, day), compare_factions(halves)
    skills = Skills(played, (rows["op_1"] - rows["op_2"]).to_numpy() / 10, region)
    (players, regions), means = skills.strengths(), np.bincount(region, skill) / np.bincount(region)
    weights = skill_weights(
        skills.leads(event, rows["round"].to_numpy()), played.score, played.scenario, len(truth.scenarios)
    )

    field = np.bincount([*played.faction_1, *played.faction_2]) / (2 * len(day))
    before, after = (
        truth.win_rate(power - power @ field) for power in (truth.strength + era * truth.shift for era in (1, -1))
    )
    months = by_period(season, (day - MIDDLE) // 30)
    rating, regular = elo(played, np.lexsort((rows["round"].to_numpy(), day))), players["games"] >= 10
    usual_weight = np.median(truth.skill_weight)
    return {
        "games that cross": np.mean(region[played.player_1] != region[played.player_2]),
        "compare flags the shift": compared["flagged"][1],
        "its difference": compared["difference"][1],
        "shifts finds it within 50 days": shifts["flagged"][1] and abs(shifts["day"][1] - MIDDLE) <= 50,
        "the gap's error, in Elo": abs(regions["strength"][0] - regions["strength"][1] - means[0] + means[1]) * ELO,
        "correlation with true skill": np.corrcoef(players["strength"], skill)[0, 1],
        "the same from 10 games on": np.corrcoef(players["strength"][regular], skill[regular])[0, 1],
        "Elo's correlation": np.corrcoef(rating, skill)[0, 1],
        "Elo's from 10 games on": np.corrcoef(rating[regular], skill[regular])[0, 1],
        "the lottery is flagged": weights["skill_flagged"][2],
        "its weight": weights["skill_weight"][2],
        "any flag: compare by date": compared["flagged"].any(),
        "any flag: compare by region": compare_factions(by_place)["flagged"].any(),
        "any flag: compare first turns": compare_first_turns(halves)["flagged"].any(),
        "any flag: a selection": halves.factions()["flagged"].any(),
        "any flag: shifts": shifts["flagged"].any(),
        "any flag: regions": regions["flagged"].any(),
        "any flag: skill weights": weights["skill_flagged"].any(),
        "covered: a selection": covers(halves.factions(), "adjusted", before),
        "covered: differences": covers(compared, "difference", after - before),
        "covered: months": covers(
            months, "unshrunk", np.where(months["period"] < 0, before[months["faction"]], after[months["faction"]])
        ),
        "covered: players": covers(players, "strength", skill),
        "covered: regions": covers(regions, "strength", means),
        "covered: skill weights": covers(weights, "skill_weight", truth.skill_weight / usual_weight),
    }


def study(seeds: int, plant: Plant, **options: float) -> dict[str, float]:
    trials = [trial(seed, plant, **options) for seed in range(seeds)]
    return {name: float(np.mean([each[name] for each in trials])) for name in trials[0]}


def main(seeds: int) -> None:
    varied = Plant(**SMALL, spain=80, visitors=0.025, shift_spread=0.05, skill_weight_spread=0.2)
    cases = {
        "planted": study(seeds, PLANTED),
        "2,000 pl.": study(seeds, PLANTED, players=2000),
        "nothing": study(seeds, Plant(**SMALL)),
        "all vary": study(seeds, varied, **SPREADS),
    }
    print(f"{'':32}" + "".join(f"{name:>10}" for name in cases))
    for name in cases["planted"]:
        print(f"{name:32}" + "".join(f"{case[name]:10.3f}" for case in cases.values()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SEEDS)
