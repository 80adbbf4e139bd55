"""Shifts, comparisons, strengths and skill weights against planted truth. The full study is in benchmarks/."""

import numpy as np
import pytest
from balance_study import SMALL, circuit, to_games
from questions_study import PLANTED, study

from its_analytics.balance.season import assess
from its_analytics.balance.skill import Skills, skill_weights
from its_analytics.simulate.truth import Plant

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_what_is_planted_is_found():
    found = study(4, PLANTED)
    assert found["compare flags the shift"] >= 0.75
    assert found["its difference"] == pytest.approx(-0.11, abs=0.03)
    assert found["shifts finds it within 50 days"] >= 0.5
    assert found["the gap's error, in Elo"] < 40
    assert found["correlation with true skill"] > found["Elo's correlation"] + 0.1
    assert found["the lottery is flagged"] == 1


def test_little_is_flagged_where_nothing_is_planted():
    found = study(8, Plant(**SMALL), games=4000)
    assert np.mean([share for name, share in found.items() if name.startswith("any flag")]) <= 0.1
    assert min(share for name, share in found.items() if name.startswith("covered")) >= 0.85


def test_no_game_judges_its_own_favourite():
    simulated = circuit(1500, 0, Plant(**SMALL))
    rows, games = simulated.results.filter(simulated.results["player_2"] != "BYE"), to_games(simulated)[0]
    margin, event = (rows["op_1"] - rows["op_2"]).to_numpy() / 10, rows["event"].rank("dense").to_numpy().astype(int)
    skills = Skills(games, margin, np.zeros(1 + max(*games.player_1, *games.player_2), int))
    before, changed = skills.leads(event, rows["round"].to_numpy()), (event == 5) & (rows["round"] >= 2).to_numpy()
    skills.margin = np.where(changed, -margin, margin)
    same = skills.leads(event, rows["round"].to_numpy()) == before
    assert same[(event == 5) & (rows["round"] <= 2).to_numpy()].all() and not same[changed].all()


@pytest.mark.parametrize(("edge", "least", "most"), [(0.07, 9, 10), (0, 0, 1)])
def test_a_first_turn_edge_that_all_scenarios_share(edge, least, most):
    plant = Plant(scenarios=15, common_first_turn_edge=edge)
    seasons = [assess(*to_games(circuit(1500, seed, plant))) for seed in range(10)]
    assert least <= sum(each.first_turn["flagged"][0] for each in seasons) <= most
    assert np.mean([each.scenarios["first_turn_win_rate"] for each in seasons]) == pytest.approx(0.5 + edge, abs=0.015)
    assert sum(each.scenarios["difference_flagged"].any() for each in seasons) <= 1


def test_one_lottery_does_not_make_three_ordinary_scenarios_stand_out():
    rng = np.random.default_rng(0)
    lead, scenario = rng.normal(0, 1, 40_000), rng.integers(4, size=40_000)
    score = 1.0 * (rng.random(40_000) < 1 / (1 + np.exp(-lead * (scenario > 0))))
    weights = skill_weights(lead, score, scenario, 4)
    assert weights["skill_flagged"].tolist() == [True, False, False, False]
    assert weights["skill_weight"] == pytest.approx([0, 1, 1, 1], abs=0.1)  # a slope has an error of 0.03
