"""Choose the forecast's variances on The Ninth Age: python benchmarks/tune_forecast.py [--test] [RAW_FOLDER]

The search sees only games before TEST_FROM. With --test, the shipped settings are scored on the rest instead.
"""

import argparse
import csv
from pathlib import Path

import numpy as np

from its_analytics.forecast.backtest import calibration, scores, walk_forward
from its_analytics.forecast.effects import Variances
from its_analytics.forecast.model import History, Pairings, forecast

RAW = Path(__file__).resolve().parents[2] / "shared" / "data" / "ninth_age" / "data" / "raw"
# The games before SCORE_FROM only warm the model up.
SCORE_FROM, TEST_FROM, NEW_SEASON = np.array(["2025-03-01", "2025-07-01", "2026-04-20"], "M8[D]").astype(int)
MAX_OP = 20
GRID = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
START = Variances(0.1, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01)
MIN_GAIN = 1e-4  # in log loss; anything less is no reason to move


def read_history(raw: Path) -> History:
    rows = list(csv.DictReader((raw / "games.csv").read_text(encoding="utf-8").splitlines()))

    def both_sides(name: str) -> np.ndarray:
        return np.array([[row[f"{name}_{side}"] for row in rows] for side in (1, 2)])

    players, factions = (np.unique(both_sides(name), return_inverse=True)[1] for name in ("pin", "faction"))
    day = np.array([row["date"] for row in rows], "M8[D]").astype(int)
    first = np.array([{"1": 1, "2": -1, "": 0}[row["first_turn"]] for row in rows])
    op_1, op_2 = both_sides("op").astype(int)
    names, scenario = np.unique([row["scenario"] for row in rows], return_inverse=True)
    season, scenario = (day >= NEW_SEASON).astype(int), np.where(names[scenario] == "", -1, scenario)
    return History(day, *players, *factions, first, (op_1 - op_2) / MAX_OP, season, scenario)


def actual_scores(history: History, from_day: int) -> np.ndarray:
    return (1 + np.sign(history.margin[history.day >= from_day])) / 2


def tune(history: History) -> Variances:
    """Try the grid for one variance at a time, until none moves."""
    pairings = Pairings(*(column[history.day >= SCORE_FROM] for column in history.pairings()))
    actual = actual_scores(history, SCORE_FROM)

    def loss(variances: Variances) -> float:
        return scores(forecast(history, pairings, variances), actual).log_loss

    best, previous = START, None
    while best != previous:
        previous = best
        for field in Variances._fields:
            rival = min((best._replace(**{field: value}) for value in GRID), key=loss)
            if loss(rival) < loss(best) - MIN_GAIN:
                best = rival
        print(f"log loss {loss(best):.4f} on {len(actual):,} games: {best}")
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raw", nargs="?", type=Path, default=RAW)
    parser.add_argument("--test", action="store_true")
    arguments = parser.parse_args()
    history = read_history(arguments.raw)
    if arguments.test:
        expected, actual = walk_forward(history, TEST_FROM), actual_scores(history, TEST_FROM)
        print(f"{len(actual):,} games: {scores(expected, actual)}", *calibration(expected, actual), sep="\n")
    else:
        best = tune(History(*(column[history.day < TEST_FROM] for column in history)))
        print("These are the shipped settings." if best == Variances() else f"Shipped: {Variances()}")


if __name__ == "__main__":
    main()
