"""Each problem of words/problems/seasons.toml has input that raises it."""

import pytest
from problem_cases import CLUB, SEASON, Case, assert_raised, entries, in_file, problems_of, season

# For each reason: the season file, and the key that the problem must name. It points to the whole file.
FILES = {
    "missing_key": ("start = 2025-01-01\nend = 2025-12-31", "tournament_points"),
    "missing_date": ('extends = "18"\nend = 2027-12-31', "start"),
    "unknown_key": (CLUB + 'id = "x"', "id"),
    "not_text": (CLUB.replace('"18"', "18"), "extends"),
    "wrong_value": (CLUB + "standings.order = []", "standings.order"),
    "ends_early": (CLUB.replace("end = 2025", "end = 2024"), "end"),
    "country_twice": (CLUB + 'regions.Iberia = ["ES"]', "regions"),
    "total_twice": (CLUB + 'standings.order = ["tp", "tp"]', "standings.order"),
    "unknown_scenario_list": (CLUB + 'scenario_list = "12"', "scenario_list"),
    "circle": ('extends = "club"', "extends"),
    "unknown_parent": ('extends = "12"', "extends"),
}
MENDS = {"missing_key": in_file(SEASON), "missing_date": in_file(SEASON, r"\w+ = [\d-]+")}


def test_each_problem_has_a_case():
    assert sorted(f"season_file.{why}" for why in FILES) == entries("seasons")


@pytest.mark.parametrize("why", FILES)
def test_a_problem_of_a_season_file(why):
    text, key = FILES[why]
    assert_raised(f"season_file.{why}", Case(season(text), SEASON, None, MENDS.get(why)))
    [found] = problems_of(season(text))
    assert (found.code, found.value, f"`{key}`" in found.message) == ("season_file", key, True)
