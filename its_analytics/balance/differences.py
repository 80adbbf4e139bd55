"""The difference between parts 0 and 1 of a model's games, for each faction or each scenario's first turn."""

import numpy as np

from its_analytics.arrays import Floats, Ints, logistic
from its_analytics.balance.evidence import Evidence, contrasts
from its_analytics.balance.season import Model, Table, rate_difference
from its_analytics.balance.shrink import EVEN, Centre, judge, judged_centre


def _compared(
    games: list[Ints], first: Evidence, second: Evidence, difference: Evidence, centre: Centre = EVEN
) -> Table:
    """Converts the difference from log odds to win rate, around the shrunk mean of the two figures."""
    known = ~np.isnan(first.estimate + second.estimate + difference.estimate)
    share = first.variance / (first.variance + second.variance)  # the less certain figure gives way more
    mean = Evidence((1 - share) * first.estimate + share * second.estimate, (1 - share) * first.variance)
    middle = judge(mean.where(known)).estimate
    judged = judge(difference.where(known), centre)

    def win_rates(gap: Floats) -> tuple[Floats, Floats]:
        return logistic(middle - share * gap), logistic(middle + (1 - share) * gap)

    return (
        {"first_games": games[0], "second_games": games[1]}
        | rate_difference(("first", "second"), win_rates, judged.estimate, judged.low, judged.high)
        | {"flagged": judged.flagged, "chance": judged.chance}
    )


def compare_factions(model: Model) -> Table:
    """Each part's factions are set against that part's own field."""
    difference = contrasts(model.fit, model.covariance, model.weights(1) - model.weights(0))
    games = [model.faction_games(part) for part in (0, 1)]
    return {"faction": np.arange(model.n_factions)} | _compared(
        games, model.strengths(0), model.strengths(1), difference
    )


def compare_first_turns(model: Model) -> Table:
    (first_games, first), (second_games, second) = model.first_turns(0), model.first_turns(1)
    difference = Evidence(second.estimate - first.estimate, first.variance + second.variance)
    return {"scenario": np.arange(model.n_scenarios)} | _compared(
        [first_games, second_games], first, second, difference, judged_centre(difference)
    )
