"""Verdicts, and how figures are quoted beside them."""

import re

import pytest

from its_analytics import Workspace
from its_analytics.words.verdicts import Verdict, decide


@pytest.mark.parametrize(
    ("verdict", "words"),
    [
        (("faction", 3, None, None, None, False, None), "too few games (3)"),
        (("faction", 1200, 0.52, 0.47, 0.6, False, 0.8), "no edge shown in 1,200 games"),
        (("faction", 1200, 0.54, 0.49, 0.6, False, 0.93), "probably strong: 54% (49 to 60), 1,200 games"),
        (("faction", 90, 0.4, 0.31, 0.45, True, None), "weak: 40% (31 to 45), 90 games"),
        (("faction", 90, 0.4, 0.31, 0.498, True, None), "weak: 40.0% (31.0 to 49.8), 90 games"),
        (("scenario", 0, None, None, None, False, None), "first turn not recorded"),
        (("scenario", 90, 0.4, 0.31, 0.45, True, None), "favours the second turn: 60% (55 to 69), 90 games"),
        (
            ("edge", 90, 0.06, -0.001, 0.15, False, 0.96),
            "probably better than usual: +6 points (0 to +15), 90 games",
        ),
        (("skill", 90, 0.4, 0.3, 0.55, True, None), "skill decides less than usual: 0.40 (0.30 to 0.55), 90 games"),
    ],
)
def test_verdicts(verdict, words):
    subject, games, value, low, high, flagged, chance = verdict
    code = decide(subject, games, value, low, flagged, chance)
    assert str(Verdict(subject, code, games, value, low, high)) == words


@pytest.mark.parametrize(
    ("table", "figure", "ends", "even", "prefix"),
    [
        ("faction_strength", "adjusted_win_rate", "adjusted", 0.5, ""),
        ("scenario_balance", "first_turn_win_rate", "first_turn", 0.5, ""),
        ("scenario_balance", "skill_weight", "skill_weight", 1, "skill_"),
        *(
            (table, "edge", "edge", 0, "")
            for table in ("faction_scenario", "parent_faction_scenario", "adjusted_matchups")
        ),
        ("balance_shifts", "difference", "difference", 0, ""),
        ("region_strength", "strength", "strength", 1000, ""),
    ],
)
def test_no_verdict_contradicts_its_interval(demo, table, figure, ends, even, prefix):
    columns = (figure, f"{ends}_low", f"{ends}_high", f"{prefix}flagged", f"{prefix}verdict")
    rows = Workspace(demo).table(table).select(columns).drop_nulls().rows()
    assert rows
    for value, low, high, flagged, verdict in rows:
        assert low < value < high
        assert flagged == (not low <= even <= high) == (not re.search("shown|probably", verdict))
