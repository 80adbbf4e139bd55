"""The balance model against planted truth, exact twins, and seasons that say little or nothing."""

import subprocess
import sys
import tracemalloc

import numpy as np
import polars as pl
import pytest
from balance_fit import design_matrix, peer
from balance_study import EDGES, SMALL, SPREADS, VARIED, circuit, planted, study, summary, to_games
from helpers import shared
from threadpoolctl import threadpool_limits

from its_analytics.balance import shrink
from its_analytics.balance.design import MIN_GAMES, Design
from its_analytics.balance.evidence import Evidence, first_turns, strength_covariance
from its_analytics.balance.fit import EFFECT_VARIANCE, fit, game_weight
from its_analytics.balance.season import PlayedGames, assess
from its_analytics.errors import FitError
from its_analytics.simulate.truth import Plant

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
OWN_PARENTS = np.arange(12)


@pytest.fixture(scope="module")
def season():
    return to_games(circuit(3000, 0, Plant(**SMALL, **VARIED), **SPREADS))[0]


def checked(games, parent=OWN_PARENTS):
    """The balance, once it has what every one must have."""
    balance = assess(games, parent)
    for table in balance:
        assert len({len(column) for column in table.values()}) == 1
        for name in ("adjusted", "first_turn", "edge"):
            if f"{name}_low" not in table:
                continue
            value, low, high = (
                table.get(f"{name}_win_rate", table.get(name)),
                *(table[f"{name}_{end}"] for end in ("low", "high")),
            )
            known = ~np.isnan(value)
            assert (known == ~np.isnan(low)).all() and (known == ~np.isnan(high)).all()
            assert (table["games"][known] >= MIN_GAMES).all()
            assert ((low <= value) & (value <= high) & (low < high))[known].all()
            if name == "edge" or "edge" not in table:
                even = 0 if name == "edge" else 0.5
                assert (((low > even) | (high < even)) == table["flagged"]).all()
    return balance


def flags(balance):
    return sum(table["flagged"].sum() for table in balance)


def assert_same(one, other):
    for a, b in zip(one, other, strict=True):
        for name in a:
            np.testing.assert_allclose(a[name], b[name], rtol=0, atol=1e-9, err_msg=name)


def test_planted_edges_are_found_and_a_favoured_faction_is_seen_through():
    found = planted(study(20_000, 6, Plant(**SMALL, **EDGES))).rows_by_key("table", named=True, unique=True)
    assert found["factions"]["estimate"] == pytest.approx(0.5, abs=0.02)
    assert found["scenarios"]["estimate"] == pytest.approx(0.6, abs=0.015)
    assert found["scenarios"]["flagged"] == 1
    assert found["faction_scenario"]["estimate"] == pytest.approx(0.15 * 6 / 7, abs=0.05)
    assert found["faction_scenario"]["probable"] >= 0.8


@pytest.mark.parametrize(("games", "seeds"), [(20_000, 10), (500, 20)])
def test_intervals_cover_the_truth(games, seeds):
    rows = study(games, seeds, Plant(**SMALL, **VARIED), **SPREADS)
    assert summary(rows)["coverage"].min() >= 0.85  # of as few as 42 intervals
    assert rows["truth"].is_between(rows["low"], rows["high"]).mean() >= 0.92
    assert games < 20_000 or summary(rows)["width"].max() < 0.15


def test_flags_are_rare_when_nothing_is_planted():
    assert summary(study(3000, 30, Plant(**SMALL, favoured=True)))["seasons_with_a_flag"].mean() <= 0.1


def test_the_fit_agrees_with_scikit_learn(season):
    design = Design(season, 12)
    fitted = fit(design)
    theirs = peer(design, fitted.skill_variance)("newton-cg", 1e-10)
    np.testing.assert_allclose(np.concatenate([fitted.strength, fitted.first_turn]), theirs, atol=1e-5)


def test_standard_errors_agree_with_the_exact_inverse(season):
    design = Design(season, 12)
    fitted = fit(design)
    matrix = design_matrix(design, fitted.skill_variance).toarray()
    hessian = matrix.T @ (game_weight(design, fitted.expected)[:, None] * matrix) + np.eye(matrix.shape[1])
    exact = EFFECT_VARIANCE * np.linalg.inv(hessian)

    def gaps(covariance):
        variance = covariance.diagonal()
        return np.sqrt(variance[:, None] + variance - 2 * covariance)[1:13, 1:13]

    np.testing.assert_allclose(gaps(strength_covariance(design, fitted)), gaps(exact), rtol=0.03)
    precision = 1 / exact.diagonal()[14:21] - 1 / EFFECT_VARIANCE
    ours = np.sqrt(first_turns(design, fitted).variance[1:])
    np.testing.assert_allclose(ours, fitted.stretch / np.sqrt(precision), rtol=0.03)


def test_the_skill_variance_is_learnt(season):
    coin = np.random.default_rng(0).integers(2, size=len(season.first))
    assert fit(Design(season._replace(score=coin), 12)).skill_variance < 0.2  # leans on 0.64
    assert fit(Design(season, 12)).skill_variance == pytest.approx(0.8**2, rel=0.35)


def test_the_posterior_is_that_of_brute_force():
    """Summing over a fine grid of effects, with the same priors, gives the same median, interval and chance."""
    rng, grid = np.random.default_rng(0), np.linspace(-2, 2, 40_001)
    estimate, variance = np.append(rng.normal(0, 0.15, 11), 0.7), rng.uniform(0.05, 0.2, 12) ** 2
    normals = np.exp(-((grid / shrink._WIDTHS[:, None]) ** 2) / 2) / shrink._WIDTHS[:, None]
    likelihood, posterior = np.exp(-((estimate[:, None] - grid) ** 2) / variance[:, None] / 2), 0
    for large in shrink._LARGE_EFFECTS:
        share = large / (12 + 2 * large + 4)
        for scale, student in zip(shrink._SCALES, shrink._student(), strict=True):
            joint = likelihood * ((1 - share) * student @ normals + share * normals[shrink._LARGE])
            marginal = joint.sum(axis=1, keepdims=True)
            posterior = posterior + scale * marginal.prod() ** shrink._INDEPENDENT * joint / marginal
    below = posterior.cumsum(axis=1) / posterior.sum(axis=1, keepdims=True)
    judged = shrink.judge(Evidence(estimate, variance))
    for figure, share in zip(judged, (0.5, 0.025, 0.975), strict=False):
        np.testing.assert_allclose(figure, grid[(below < share).sum(axis=1)], atol=3e-4)
    np.testing.assert_allclose(judged.chance, 1 - below[:, 20_000], atol=2e-3)
    assert judged.flagged[11]


def test_sides_and_threads_do_not_matter(season):
    p1, p2, f1, f2, scenario, first, score = season
    balance = checked(season)
    assert_same(balance, assess(PlayedGames(p2, p1, f2, f1, scenario, -first, 1 - score), OWN_PARENTS))
    for threads in (1, 2):
        with threadpool_limits(threads):
            assert_same(balance, assess(season, OWN_PARENTS))


def test_games_are_counted_without_mirrors_or_unknowns(season):
    rng = np.random.default_rng(0)
    blank = {"faction_1": -1, "faction_2": -1, "scenario": -1, "first": 0}
    games = season._replace(
        **{key: np.where(rng.random(len(season.first)) < 0.1, v, getattr(season, key)) for key, v in blank.items()}
    )
    parent = OWN_PARENTS // 3
    balance = checked(games, parent)
    sides = [
        (own, other, scenario)
        for a, b, scenario in zip(games.faction_1, games.faction_2, games.scenario, strict=True)
        for own, other in ((a, b), (b, a))
        if own >= 0 and own != other
    ]

    def counts(table):
        return [cell[:-1] for cell in zip(*list(table.values())[:3], strict=True) for _ in range(cell[-1])]

    assert list(balance.factions["games"]) == [sum(own == f for own, _, _ in sides) for f in range(12)]
    assert list(balance.scenarios["games"]) == [((games.scenario == s) & (games.first != 0)).sum() for s in range(7)]
    assert counts(balance.matchups) == sorted((own, other) for own, other, _ in sides if other >= 0)
    assert counts(balance.faction_scenario) == sorted((own, s) for own, _, s in sides if s >= 0)
    assert counts(balance.parent_scenario) == sorted(
        (own // 3, s) for own, other, s in sides if s >= 0 and own // 3 != other // 3
    )


def test_a_matchup_is_the_reverse_of_its_reverse(season):
    table = pl.DataFrame(checked(season).matchups, nan_to_null=True)
    both = table.join(table, left_on=["faction", "opponent"], right_on=["opponent", "faction"]).drop_nulls()
    assert len(both) > 100
    np.testing.assert_allclose(both["adjusted_win_rate"], 1 - both["adjusted_win_rate_right"])
    np.testing.assert_allclose(both["adjusted_low"], 1 - both["adjusted_high_right"])
    np.testing.assert_allclose(both["edge_low"], -both["edge_high_right"])


@pytest.mark.parametrize("games", [0, 1, 2, 9])
def test_a_few_games_give_no_figure(season, games):
    balance = checked(PlayedGames(*(column[:games] for column in season)))
    assert all(np.isnan(column).all() for table in balance for column in table.values() if column.dtype == float)


def test_a_season_without_factions_still_has_scenarios(season):
    unknown = np.full(len(season.first), -1)
    balance = checked(season._replace(faction_1=unknown, faction_2=unknown), np.array([], int))
    assert [len(table["games"]) for table in balance] == [0, 7, 0, 0, 0, 1]
    assert not np.isnan(balance.scenarios["first_turn_win_rate"]).any()


def test_a_season_without_scenarios_still_has_factions(season):
    balance = checked(season._replace(scenario=np.full(len(season.first), -1)))
    assert [len(table["games"]) for table in balance[:4]] == [12, 0, 0, 0]
    assert not np.isnan(balance.factions["adjusted_win_rate"]).any()


def test_all_ties_are_even_but_not_certain(season):
    balance = checked(season._replace(score=np.full(len(season.score), 0.5)))
    assert not flags(balance)
    assert balance.factions["adjusted_win_rate"] == pytest.approx(0.5)
    assert (balance.factions["adjusted_high"] > 0.53).all()


def test_a_first_turn_that_always_wins_is_flagged(season):
    balance = checked(season._replace(score=(1 + season.first) / 2))
    assert (balance.scenarios["first_turn_low"] > 0.95).all()


def test_a_strict_pecking_order_converges(season):
    players = np.stack([season.player_1 % 15, 15 + season.player_2 % 15]) * 7 % 30
    assert not flags(
        checked(season._replace(player_1=players[0], player_2=players[1], score=1.0 * (players[0] > players[1])))
    )


def test_groups_who_never_met_pool_their_evidence(season):
    apart = season._replace(player_1=season.player_1 + 600, player_2=season.player_2 + 600)
    one, two = checked(season).factions, checked(PlayedGames(*np.hstack([season, apart]))).factions
    assert two["adjusted_win_rate"] == pytest.approx(one["adjusted_win_rate"], abs=0.04)
    assert (two["adjusted_high"] - two["adjusted_low"] < one["adjusted_high"] - one["adjusted_low"]).all()


def test_a_long_duel_cannot_tell_the_player_from_the_faction_or_the_first_turn():
    zero = np.zeros(5000, int)
    won = (np.random.default_rng(0).random(5000) < 0.7).astype(int)
    balance = checked(PlayedGames(zero, zero + 1, zero, zero + 1, zero, zero + 1, 1.0 * won))
    assert not flags(balance)
    assert np.isnan(balance.scenarios["first_turn_win_rate"]).all()
    assert not (balance.factions["adjusted_high"] - balance.factions["adjusted_low"] < 0.3).any()


def test_thousands_of_misspellings_stay_small():
    rng = np.random.default_rng(0)
    players, names, op = (
        rng.permutation(80_000) % 8000,
        rng.integers(2000, size=(3, 40_000)),
        rng.integers(11, size=(2, 40_000)),
    )
    games = PlayedGames(*players.reshape(2, -1), *names, rng.choice([-1, 1], 40_000), (1 + np.sign(op[0] - op[1])) / 2)
    tracemalloc.start()
    try:
        checked(games, np.arange(2000))
        assert tracemalloc.get_traced_memory()[1] < 64 * 2**20  # players squared would be 512 MB
    finally:
        tracemalloc.stop()


def test_a_fit_that_does_not_converge_is_an_error(season, monkeypatch):
    monkeypatch.setattr("its_analytics.balance.fit._MAX_STEPS", 1)
    with pytest.raises(FitError, match="did not converge"):
        assess(season, OWN_PARENTS)


def test_importing_the_model_loads_neither_scipy_nor_polars():
    code = "import sys, its_analytics.balance.season; sys.exit(bool({'scipy', 'polars'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def real_games(workspace, file, player):
    rows = pl.read_csv(shared(workspace) / "data/raw" / file)

    def index(*columns):
        codes = pl.concat([rows[column] for column in columns]).rank("dense").cast(int).fill_null(0) - 1
        return codes.to_numpy().reshape(len(columns), -1)

    first = (3 - 2 * rows.get_column("first_turn", default=pl.Series([None] * len(rows), dtype=int))).fill_null(0)
    numbers = (column.to_numpy() for column in (first, (1 + (rows["op_1"] - rows["op_2"]).sign()) / 2))
    return PlayedGames(
        *index(f"{player}_1", f"{player}_2"), *index("faction_1", "faction_2"), *index("scenario"), *numbers
    )


def test_real_games_give_figures_near_the_raw_ones():
    games = real_games("ninth_age", "games.csv", "pin")
    balance = checked(games, np.arange(16))
    won = games.score - 0.5
    sides = [(games.faction_1 == f).astype(int) - (games.faction_2 == f) for f in range(16)]
    raw = [0.5 + (side * won)[side != 0].mean() for side in sides]
    assert balance.factions["adjusted_win_rate"] == pytest.approx(raw, abs=0.06)
    assert balance.factions["adjusted_win_rate"].argmax() == np.argmax(raw)
    assert balance.scenarios["first_turn_win_rate"] == pytest.approx(0.5, abs=0.04)


def test_a_club_cup_shows_nothing():
    games = real_games("pool_cup", "cup.csv", "player")
    assert not flags(checked(games, np.arange(max(*games.faction_1, *games.faction_2) + 1)))
