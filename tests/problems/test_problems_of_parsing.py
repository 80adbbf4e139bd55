"""Each problem of words/problems/parsing.toml has input that raises it."""

import pytest
from helpers import CUP
from problem_cases import TABLE, Case, assert_raised, entries, file, game, in_aliases, ruling, seasons
from sheets import army_code


def cell(**cells):
    return Case(game(**cells), "a.csv", 2)


def listed(row):
    return Case(file(CUP) | file(f"list,unit,count,points\n{row}", "lists.csv"), "lists.csv", 2)


def starting(rows, results=None, row=2):
    name = "starting_ratings.csv"
    return Case((results or file(CUP)) | file(f"season,name,rating\n{rows}", name), name, row)


CASES = {
    "bad_value.not_whole": cell(op_1=7.5),
    "bad_value.became_date": cell(op_1="07-Mar"),
    "bad_value.too_large": cell(op_1=1234),
    "bad_value.thousands_or_decimals": cell(vp_1="1.000"),
    "bad_value.not_positive": cell(rounds=0),
    "bad_value.too_few_points": cell(army_points=7),
    "bad_value.not_a_round": Case(game(round='"soon, I hope"'), "a.csv", 2, in_aliases),
    "bad_value.not_a_place": Case(file(TABLE + "2025-03-15,3,last,Ash,1"), "a.csv", 2),
    "bad_value.not_a_k": cell(k="high"),
    "bad_value.not_a_choice": cell(kind="party"),
    "bad_value.not_yes_or_no": Case(file("name,anonymous\nAsh,perhaps", "players.csv"), "players.csv", 2),
    "bad_value.unknown_season": cell(season=12),
    "bad_value.neither_player": cell(first_turn="Elm"),
    "bad_value.no_winner": Case(file("date,player_1,player_2,winner\n2025-03-15,Ash,Birch,Elm"), "a.csv", 2),
    "bad_value.minus_one": cell(op_1=-1),
    "bad_value.no_outcome": Case(file("player_1,player_2,result\nA,B,W\nC,D,L\nE,F,rain"), "a.csv", 4),
    "bad_value.draw_or_defeat": Case(file("player_1,player_2,result\nA,B,D"), "a.csv", 2),
    "ambiguous_winner": Case(file("player_1,player_2,winner\nA,B,0\nC,D,1"), "a.csv", 2),
    "ambiguous_turn": Case(file("player_1,op_1,player_2,op_2,first_turn\nA,1,B,2,0\nC,1,D,2,1"), "a.csv", 2),
    "bad_list_row.list": listed(",Sniper,,"),
    "bad_list_row.total": listed("L1,Total,2,40"),
    "bad_list_row.unit": listed("L1,,,"),
    "bad_list_row.count": listed("L1,Sniper,0,"),
    "bad_list_row.points": listed("L1,Sniper,1,many"),
    "bad_unit_file": Case(file(CUP) | file("<html>", "armies/501.json"), "armies/501.json", None),
    "no_unit_file": Case(game(list_1=army_code(501, "nomads", 300)), None, None),
    "bad_starting_rating.incomplete": starting(",Ash,1200"),
    "bad_starting_rating.number": starting("16,Ash,1.200"),
    "bad_starting_rating.several": starting("16,Ash,1200", seasons("Ash,A1000", "Ash,B2000")),
    "bad_starting_rating.twice": starting("16,Ash,1200\n16,ASH,1100", row=3),
    "starting_rating_unmatched": starting("16,Cedarr,1200"),
    "starting_ratings_unused.all_rated": starting("17,Quux,1200"),
    "starting_ratings_unused.few": starting("16,Quux,1200"),
    "starting_ratings_unused.many": starting("16,Quux,1200", seasons(*(f"P{n}," for n in range(11)))),
    "starting_ratings_of_past_season": starting("15,Ash,1200"),
    "bad_starting_rating.two_players": Case(
        seasons("Ash,A1000", "Elm,B2000") | file("season,name,pin,rating\n16,Ash,B2000,900", "starting_ratings.csv"),
        "starting_ratings.csv",
        2,
    ),
    "email_as_name": cell(player_2="b@example.org"),
    "unknown_country": cell(country="Atlantis"),
    "no_winner": cell(op_1=3, **{"Winning faction": "Nomads"}),
    "bad_army_code": cell(army_code_1="gfUGbm9t"),
    "side_or_player": cell(player_2=1, first_turn=1),
    "hint_unread": Case(file(f"Date: soon\n{CUP}"), "a.csv", None),
    "size_unread": Case(file(f"Points: many\n{CUP}"), "a.csv", None),
    "result_side_or_player": cell(player_2=1, forfeit=1, op_1=0),
    "no_player": cell(player_1=""),
    "state_or_country": cell(country="GA"),
    "unknown_ruling": Case(game() | ruling("pardon,a"), "rulings.csv", 2),
    "ruling_incomplete": Case(game() | ruling("same,,,,Ash"), "rulings.csv", 2),
    "ruling_with_value": Case(game() | ruling("annul,a,,,,,Ash"), "rulings.csv", 2),
}


def test_each_problem_has_a_case():
    assert sorted(CASES) == entries("parsing")


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])
