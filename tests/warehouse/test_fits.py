"""The balance model on a selection of games, and its verdicts."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from its_analytics import Workspace, rate
from its_analytics.folders import Folders
from its_analytics.warehouse.fits import fit_balance, games_to_fit
from its_analytics.warehouse.reader import Reader
from its_analytics.words.verdicts import Verdict


def test_a_selection_is_fitted_as_a_workspace_of_only_those_games_is(demo):
    with Reader(Folders(demo)) as reader:
        fitted = fit_balance(games_to_fit(reader.db, "season = '17' AND date >= '2026-01-01'"))["fit_factions"]
    games = Workspace(demo).table("games", season="17").filter(pl.col("date") >= pl.date(2026, 1, 1))
    alone = rate(games, table="faction_strength")
    assert_frame_equal(fitted.select(alone.columns), alone)
    assert fitted["games"].sum() < Workspace(demo).table("faction_strength", season="17")["games"].sum()


@pytest.mark.parametrize(
    ("verdict", "words"),
    [
        (Verdict("faction", 3, None, None, None, False), "too few games (3)"),
        (Verdict("faction", 1200, 0.52, 0.51, 0.6, False), "no edge shown in 1,200 games, though it leans strong"),
        (Verdict("faction", 90, 0.4, 0.31, 0.45, True), "weak: 40% (31 to 45), 90 games"),
        (Verdict("scenario", 0, None, None, None, False), "first turn not recorded"),
        (Verdict("scenario", 90, 0.4, 0.31, 0.45, True), "favours the second turn: 60% (55 to 69), 90 games"),
    ],
)
def test_verdicts(verdict, words):
    assert str(verdict) == words
