import math

import numpy as np
import pytest

from its_analytics.errors import FitError
from its_analytics.forecast import belief, model
from its_analytics.forecast.backtest import Bin, calibration, scores, walk_forward
from its_analytics.forecast.effects import Variances, prior_of, terms_of
from its_analytics.forecast.model import History, Pairings, forecast, foresee, learn

pytestmark = pytest.mark.filterwarnings("error")
DAYS = 60


def simulate(n=1500, days=DAYS, players=60, seed=0):
    """Games in no order, and each one's true expected score. Faction 0 and the first turn have an edge."""
    rng = np.random.default_rng(seed)
    day, one = rng.integers(days, size=n), rng.integers(players, size=n)
    two = (one + rng.integers(1, players, n)) % players
    faction_1, faction_2 = rng.integers(-1, 4, (2, n))
    first, skill = rng.integers(-1, 2, n), rng.normal(0, 0.5, players)
    edge = skill[one] - skill[two] + 0.3 * (first + (faction_1 == 0) - (faction_2 == 0))
    margin = np.clip(0.4 * (edge + rng.normal(size=n)), -1, 1)
    truth = np.array([(1 + math.erf(z / math.sqrt(2))) / 2 for z in edge])
    return History(day, one, two, faction_1, faction_2, first, margin, day // 40, np.arange(n) % 4 - 1), truth


def rows(table, which):
    return type(table)(*(column[which] for column in table))


def ask(history, one=-1, two=-1, faction_1=-1, faction_2=-1, first=0, season=1, scenario=-1):
    return forecast(history, Pairings(*np.array([[DAYS, one, two, faction_1, faction_2, first, season, scenario]]).T))[
        0
    ]


HISTORY, TRUTH = simulate()


def test_without_earlier_games_everything_is_even():
    assert ask(rows(HISTORY, slice(0)), 1, 2, 0, 1, first=1) == 0.5
    assert (walk_forward(HISTORY, 0)[HISTORY.day == 0] == 0.5).all()
    assert len(walk_forward(HISTORY, DAYS)) == len(walk_forward(rows(HISTORY, slice(0)), 0)) == 0


def test_one_game_favours_its_winner():
    assert 0.5 < ask(History(*np.array([[0, 0, 1, -1, -1, 0, 1, 0, -1]]).T), 0, 1) < 0.8


@pytest.mark.parametrize("day", [1, 20, 45, 46])
def test_later_games_never_change_a_forecast(day):
    """Other results from that day on, and other games altogether after it."""
    other, _ = simulate(players=90, seed=1)
    changed = HISTORY._replace(margin=np.where(HISTORY.day >= day, -HISTORY.margin, HISTORY.margin))
    parts = rows(changed, HISTORY.day <= day), rows(other, other.day > day)
    changed = History(*map(np.concatenate, zip(*parts, strict=True)))
    np.testing.assert_array_equal(
        walk_forward(changed, 0)[changed.day <= day], walk_forward(HISTORY, 0)[HISTORY.day <= day]
    )


@pytest.mark.parametrize("day", [7, 50])
def test_the_backtest_gives_what_would_have_been_forecast_that_morning(day):
    that_morning = forecast(rows(HISTORY, HISTORY.day < day), rows(HISTORY.pairings(), HISTORY.day == day))
    np.testing.assert_array_equal(walk_forward(HISTORY, 5)[HISTORY.day[HISTORY.day >= 5] == day], that_morning)


def test_what_is_learnt_forecasts_as_the_whole_history_does():
    later = simulate(players=90, seed=1)[0].pairings()
    later = later._replace(day=later.day + DAYS, season=later.season + 1, player_1=later.player_1 - 1)
    assert foresee(learn(HISTORY), later) == pytest.approx(forecast(HISTORY, later), abs=1e-12)


@pytest.mark.parametrize("day", [20, 45, 59])
def test_skipping_ahead_gives_what_the_whole_walk_gives(day, monkeypatch):
    monkeypatch.setattr(model, "SLOPE_GAMES", 200)
    assert walk_forward(HISTORY, day).tolist() == walk_forward(HISTORY, 0)[HISTORY.day >= day].tolist()


def test_sides_are_symmetric():
    day, one, two, faction_1, faction_2, first, season, scenario = HISTORY.pairings()
    swapped = Pairings(day, two, one, faction_2, faction_1, -first, season, scenario)
    expected = walk_forward(HISTORY, 0)
    assert forecast(HISTORY, swapped) == pytest.approx(1 - expected, abs=1e-12)
    mirrored = History(*swapped[:-2], -HISTORY.margin, season, scenario)
    assert forecast(mirrored, HISTORY.pairings()) == pytest.approx(expected, abs=1e-5)


def test_all_newcomers_are_alike():
    assert ask(HISTORY) == 0.5
    assert ask(HISTORY, 3, -1) == ask(HISTORY, 3, 10**9) != 0.5


def test_planted_edges_are_found_and_a_faction_keeps_its_own_in_a_new_season():
    assert ask(HISTORY, first=1) > 0.55
    assert ask(HISTORY, faction_1=0, faction_2=1) > 0.55
    assert ask(HISTORY, faction_1=0, faction_2=1, season=2) > 0.53


@pytest.mark.parametrize("unit", [0.5, 1, 2])
def test_forecasts_come_near_the_truth_whatever_the_size_of_margins(unit):
    history, truth = simulate(n=6000)
    expected = walk_forward(history._replace(margin=unit * history.margin), 40)
    truth = truth[history.day >= 40]
    assert np.abs(expected - truth).mean() < 0.06
    assert expected.std() == pytest.approx(truth.std(), rel=0.12)


def test_the_fit_is_a_weighted_ridge_regression():
    n = len(HISTORY.day)
    terms, keys = terms_of(HISTORY.pairings(), n)
    prior = prior_of(keys, Variances())
    weight, fitted, x = np.linspace(0.5, 1, n), belief.Belief(prior), np.zeros((n, len(prior)))
    fitted.learn(terms, HISTORY.margin, weight)
    np.add.at(x, (np.arange(n)[:, None], terms.effect), terms.factor)
    ridge = np.linalg.solve(x.T * weight @ x + np.diag(1 / prior), x.T * weight @ HISTORY.margin)
    assert fitted.mean == pytest.approx(ridge, abs=1e-4)


def test_a_fit_that_does_not_converge_is_an_error(monkeypatch):
    monkeypatch.setattr(belief, "MAX_STEPS", 1)
    with pytest.raises(FitError):
        walk_forward(HISTORY, 0)


def test_a_scenario_has_a_first_turn_and_factions_of_its_own():
    history, _ = simulate(n=6000)
    edge = history.first + (history.faction_1 == 1) - (history.faction_2 == 1)
    history = history._replace(margin=history.margin + 0.2 * edge * (history.scenario == 2))
    for pairing in ({"first": 1}, {"faction_1": 1, "faction_2": 2}):
        here, unknown, elsewhere = (ask(history, scenario=scenario, **pairing) for scenario in (2, -1, 0))
        assert here > unknown + 0.03 and here > elsewhere + 0.05


def test_scores():
    assert scores(np.full(2, 0.5), np.array([1.0, 0.0])) == pytest.approx((math.log(2), 0.25))
    assert scores(np.array([0.8]), np.array([0.5])) == pytest.approx((-math.log(0.8 * 0.2) / 2, 0.09))
    assert scores(np.array([1.0, 0.0]), np.array([1.0, 0.0])) == (0, 0)
    assert np.isnan(scores(np.empty(0), np.empty(0))).all()


def test_calibration():
    assert calibration(np.array([0.25, 1.0, 0.25]), np.array([0.0, 1.0, 0.5])) == [
        Bin(0.2, 0.3, 2, 0.25, 0.25),
        Bin(0.9, 1.0, 1, 1.0, 1.0),
    ]
    assert calibration(np.empty(0), np.empty(0)) == []


def test_nothing_but_ties_gives_even_forecasts():
    assert (walk_forward(HISTORY._replace(margin=0 * HISTORY.margin), 0) == 0.5).all()
