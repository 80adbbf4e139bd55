"""Each problem of words/problems/seasons.toml has input that raises it."""

import pytest
from problem_cases import CLUB, SEASON, Case, assert_raised, entries, file, in_file, season

CASES = {
    "season_id_key": Case(season(CLUB + 'id = "x"'), ..., ...),
    "season_key_missing": Case(season("start = 2025-01-01\nend = 2025-12-31"), ..., ..., in_file(SEASON)),
    "season_key_unknown": Case(season(CLUB + "colour = 1"), ..., ...),
    "season_value": Case(season(CLUB + "standings.order = []"), ..., ...),
    "season_ends_early": Case(season(CLUB.replace("end = 2025", "end = 2024")), ..., ...),
    "country_in_two_regions": Case(season(CLUB + 'regions.Iberia = ["ES"]'), ..., ...),
    "tie_break_twice": Case(season(CLUB + 'standings.order = ["tp", "tp"]'), ..., ...),
    "unknown_scenario_list": Case(season(CLUB + 'scenario_list = "12"'), ..., ...),
    "extends_not_text": Case(
        file("extends = 18\nstart = 2025-01-01\nend = 2025-12-31", SEASON),
        ...,
        ...,
        in_file(SEASON, r'extends = ".*"', "extends"),
    ),
    "extends_circle": Case(season('extends = "club"'), ..., ...),
    "extends_unknown": Case(season('extends = "12"'), ..., ...),
    "season_undated": Case(
        file('extends = "18"\nend = 2027-12-31', SEASON), ..., ..., in_file(SEASON, r"\w+ = [\d-]+")
    ),
}


def test_each_problem_has_a_case():
    assert sorted(CASES) == entries("seasons")


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])
