"""Each problem of words/problems/parsing.toml has input that raises it."""

import pytest
from helpers import CUP
from problem_cases import TABLE, Case, assert_raised, entries, file, game, in_aliases, ruling

CASES = {
    "not_whole": Case(game(op_1=7.5), ..., ...),
    "number_became_date": Case(game(op_1="07-Mar"), ..., ...),
    "too_large": Case(game(op_1=1234), ..., ...),
    "too_large_or_date": Case(game(op_1=45723), ..., ...),
    "thousands_or_decimals": Case(game(vp_1="1.000"), ..., ...),
    "not_positive": Case(game(rounds=0), ..., ...),
    "too_few_points": Case(game(army_points=7), ..., ...),
    "not_a_round": Case(game(round='"soon, I hope"'), ..., ..., in_aliases),
    "not_a_place": Case(file(TABLE + "2025-03-15,3,last,Ash,1"), ..., ...),
    "not_a_k": Case(game(k="high"), ..., ...),
    "not_a_choice": Case(game(kind="party"), ..., ...),
    "not_yes_or_no": Case(file("name,anonymous\nAsh,perhaps", "players.csv"), ..., ...),
    "unknown_season": Case(game(season=12), ..., ...),
    "unknown_country": Case(game(country="Atlantis"), ..., ...),
    "neither_player": Case(game(first_turn="Elm"), ..., ...),
    "unknown_winner": Case(file("date,player_1,player_2,winner\n2025-03-15,Ash,Birch,Elm"), ..., ...),
    "no_winner": Case(game(op_1=3, **{"Winning faction": "Nomads"}), ..., ...),
    "bad_army_code": Case(game(army_code_1="gfUGbm9t"), ..., ...),
    "side_or_player": Case(game(player_2=1, first_turn=1), ..., ...),
    "hint_used": Case(file(f"Points: 400\n{CUP}"), ..., ...),
    "hint_differs": Case(file(f"Date: 2025-04-01\n{CUP}"), ..., ...),
    "hint_unread": Case(file(f"Date: soon\n{CUP}"), ..., ...),
    "fact_unused": Case(game() | file("date = 2025-04-01", "a.csv.toml"), ..., ...),
    "no_player": Case(game(player_1=""), ..., ...),
    "state_or_country": Case(game(country="GA"), ..., ...),
    "unknown_ruling": Case(game() | ruling("pardon,a"), ..., ...),
    "ruling_incomplete": Case(game() | ruling("same,,,,Ash"), ..., ...),
    "ruling_with_value": Case(game() | ruling("annul,a,,,,,Ash"), ..., ...),
}


def test_each_problem_has_a_case():
    assert sorted(CASES) == entries("parsing")


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])
