"""Each problem of words/problems/identifying.toml has input that raises it."""

import pytest
import sheets
from helpers import CUP, ingested
from problem_cases import (
    ANONYMOUS,
    CLUB,
    GAME,
    GRID,
    PLAIN,
    Case,
    assert_raised,
    entries,
    file,
    game,
    in_aliases,
    in_the_file_named,
    pattern_of,
    quoted,
    ruling,
    season,
    seasons,
    with_,
)

TWO_EVENTS_AND_A_TABLE = {"Games": [*GRID, ["Open", *GRID[1][1:]]], "Table": [["place", "player"], [1, "Ash"]]}


def listed(text):
    return file(text, "players.csv")


def in_events(files, fix):
    return files | {"events.csv": "\n".join(quoted(fix))}


def spelt_as(right):
    return lambda files, fix: in_aliases(files, fix.replace("NAME", right))


CASES = {
    "listed_player_unmatched": Case(game() | listed("name,country\nAsh,ES\nBirrch,"), "players.csv", 3),
    "listed_place_unmatched": Case(game() | listed("name,country\nAsh,ES\nBirrch,FR"), "players.csv", 3),
    "name_and_pin_of_two": Case(seasons("Ash,A1000", "Elm,B2000") | listed("name,pin\nAsh,B2000"), "players.csv", 2),
    "two_countries": Case(listed("name,country\nAsh,ES\nAsh,FR"), "players.csv", 3),
    "name_of_several": Case(listed("name,pin\nAsh,A1\nAsh,A2\nAsh,"), "players.csv", 4),
    "name_of_several_in_event": Case(game() | listed("name,pin\nAsh,A1\nAsh,A2"), "a.csv", 2, in_aliases),
    "pin_placeholder": Case(game(pin_1="new", pin_2="new"), "a.csv", 2),
    "name_joined": Case(game() | listed("name,pin\nAsh,A1"), "a.csv", 2),
    "unknown_area": Case(game() | listed("name,area\nAsh,Atlantis"), "players.csv", 2),
    "anonymous_absent": Case(game(player_2="Elm") | ANONYMOUS, "players.csv", 2),
    "hidden_lookalike": Case(game(player_2="Bir-ch") | ANONYMOUS, "a.csv", 2),
    "standings_unused": Case(file(sheets.xlsx(TWO_EVENTS_AND_A_TABLE), "a.xlsx"), "a.xlsx", 2),
    "no_date.none": Case(game(date=""), "a.csv", 2, in_events),
    "no_date.several": Case(game(date="") | file("event,date\na,2025-03-15\na,2025-06-15", "events.csv"), "a.csv", 2),
    "no_season.none": Case(game(date="2018-03-15"), "a.csv", 2),
    "no_season.several": Case(game() | season(CLUB) | {"seasons/other.toml": CLUB}, "a.csv", 2),
    "own_season": Case(game() | season(CLUB), None, None),
    "two_facts": Case(game(army_points=300) | file("event,points\na,400", "events.csv"), "a.csv", 2),
    "fact_unused": Case(game(round=1) | file("round = 2", "a.csv.toml"), "a.csv", None),
    "fact_contradicted": Case(game(army_points=300) | file("points = 400", "a.csv.toml"), "a.csv", None),
    "round_in_name": Case(file(f"{PLAIN}\n{GAME}", "Cup R2.csv"), "Cup R2.csv", None),
    "unknown_extra_beside_k": Case(game(extras="Fog", k=20), "a.csv", 2),
    "listing_may_be_meant": Case(file(CUP) | file("event,points\nCupp,400", "events.csv"), "events.csv", 2),
    "blank_event": Case(file(CUP + ",2025-03-15,2,Birch,7,Dunn,3"), "a.csv", 5),
    "sanction_unclear.near": Case(file(CUP) | ruling("annul,Cupp"), "rulings.csv", 2),
    "sanction_unclear.several": Case(file(CUP) | ruling("annul,Cup,,,Ash"), "rulings.csv", 2),
    "copy_dropped": Case(file(CUP, "b.csv") | game(player_1="Elm") | ruling("same,a,,,,,copy of Cup"), "a.csv", 2),
    "hint_used": Case(file(f"Points: 400\n{CUP}"), "a.csv", None),
    "hint_differs": Case(file(f"Exported on 2025-04-01\n{CUP}"), "a.csv", None),
    "no_k": Case(game(kind="mini"), "a.csv", 2, in_the_file_named),
    "round_as_event": Case(file(f"{PLAIN}\n{GAME}", "Ronda 2.csv"), "Ronda 2.csv", 2),
    "unknown_extra": Case(game(extras="Fog"), "a.csv", 2, spelt_as("Spec-Ops")),
    "event_without_results": Case(file("event,date\nCup,2025-03-15", "events.csv"), "events.csv", 2),
    "unknown_faction": Case(game(faction_1="Nomds"), "a.csv", 2, with_({"seasons/16.toml": 'factions = ["Nomds"]'})),
    "unknown_scenario": Case(game(scenario="Brawl"), "a.csv", 2, with_({"seasons/16.toml": 'scenarios = ["Brawl"]'})),
    "name_guessed": Case(seasons("Ash,A1111", "Ash,", "Ash,B2222"), "a.csv", 3),
    "ruling_unmatched.nothing": Case(game() | ruling("annul,Open"), "rulings.csv", 2),
    "ruling_unmatched.several": Case(seasons("Ash,A1", "Ash,B2", "Elm,") | ruling("same,,,,Elm,Ash"), "rulings.csv", 2),
    "annulled": Case(game() | ruling("annul,a"), "a.csv", 2),
    "event_annulled": Case(game() | ruling("annul,a"), "rulings.csv", 2),
}


def test_each_problem_has_a_case():
    assert sorted([*CASES, "like_anonymous"]) == entries("identifying")


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])


def test_a_problem_that_would_give_an_anonymous_player_away_is_vague():
    [problem, _] = ingested(file(CUP + "Cup,2025-03-15,3,Brich,1,Ash,2") | ANONYMOUS).problems
    assert (problem.code, problem.file, problem.row) == ("similar_name", "a.csv", 5)
    assert pattern_of("like_anonymous").fullmatch(problem.message)
