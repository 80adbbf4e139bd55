"""The balance fit beside scikit-learn's sparse logistic regression, on the same design and penalties.

Run `python benchmarks/balance_fit.py`.
"""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
from balance_study import SPREADS, circuit, to_games
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from its_analytics.balance.design import Design
from its_analytics.balance.fit import EFFECT_VARIANCE, FOLLOWING_VARIANCE, fit
from its_analytics.balance.season import assess
from its_analytics.simulate.truth import Plant

GAMES = 40_000
AGREEMENT = 1e-3  # in log odds
SOLVERS = ("lbfgs", "liblinear", "newton-cg")
TOLERANCES = (1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8)


def design_matrix(design: Design, skill_variance: float) -> sparse.csr_array:
    """Strengths, first turns, followings and skills, each scaled so that its prior is a standard normal."""
    rows = np.arange(len(design.score))

    def marks(index: np.ndarray, size: int) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(rows)), (rows, index)), shape=(len(rows), size))

    player = [marks(side, design.players) for side in design.player]
    faction = [marks(side, design.factions) for side in design.faction]
    played = player[0].T @ faction[0] + player[1].T @ faction[1]
    shares = sparse.diags_array(1 / played.sum(axis=1).clip(1)) @ played
    blocks = [
        (faction[0] - faction[1]) * EFFECT_VARIANCE**0.5,
        sparse.diags_array(design.first) @ marks(design.scenario, design.scenarios) * EFFECT_VARIANCE**0.5,
        (player[0] - player[1]) @ shares * FOLLOWING_VARIANCE**0.5,
        (player[0] - player[1]) * skill_variance**0.5,
    ]
    matrix = sparse.hstack(blocks, format="csr")
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix


def peer(design: Design, skill_variance: float) -> Callable[[str, float], np.ndarray]:
    """Given a solver and a tolerance, the strengths and first turns. A tie is half a win and half a loss."""
    wins, losses = np.flatnonzero(design.score > 0), np.flatnonzero(design.score < 1)
    matrix = design_matrix(design, skill_variance)[np.concatenate([wins, losses])]
    won = np.arange(matrix.shape[0]) < len(wins)
    weight = np.concatenate([design.score[wins], 1 - design.score[losses]]) / design.dispersion

    def solve(solver: str, tolerance: float) -> np.ndarray:
        model = LogisticRegression(fit_intercept=False, solver=solver, tol=tolerance, max_iter=5000)
        effects = model.fit(matrix, won, weight).coef_[0, : design.factions + design.scenarios]
        return effects * EFFECT_VARIANCE**0.5

    return solve


def _seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=3))


def measure() -> list[tuple[str, str, float, float]]:
    """Work, peer, our seconds and the peer's. The peer is its fastest solver, as loose as still agrees."""
    games, parent = to_games(circuit(GAMES, 0, Plant(), **SPREADS))
    design = Design(games, len(parent))
    fitted = fit(design)
    ours = np.concatenate([fitted.strength, fitted.first_turn])
    solve = peer(design, fitted.skill_variance)

    times = {}
    for solver in SOLVERS:
        agreeing = (tol for tol in TOLERANCES if abs(solve(solver, tol) - ours).max() < AGREEMENT)
        if tolerance := next(agreeing, None):
            times[f"scikit-learn ({solver})"] = _seconds(partial(solve, solver, tolerance))
    if not times:
        raise AssertionError("No solver of scikit-learn agrees with the balance fit.")
    name = min(times, key=times.__getitem__)
    works = {
        f"The balance fit, {GAMES:,} games": lambda: fit(Design(games, len(parent)), fitted.skill_variance),
        "The same with shrinkage, intervals and grids": lambda: assess(games, parent),
    }
    return [(label, name, _seconds(work), times[name]) for label, work in works.items()]


if __name__ == "__main__":
    for work, name, ours, theirs in measure():
        print(f"{work}: {ours:.3f} s; {name}: {theirs:.3f} s; {theirs / ours:.1f} times as fast")
