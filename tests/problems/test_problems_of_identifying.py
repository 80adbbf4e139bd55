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

CASES = {
    "two_countries": Case(file("name,country\nAsh,ES\nAsh,FR", "players.csv"), ..., ...),
    "name_of_several": Case(file("name,pin\nAsh,A1\nAsh,A2\nAsh,", "players.csv"), ..., ...),
    "name_of_several_in_event": Case(game() | file("name,pin\nAsh,A1\nAsh,A2", "players.csv"), ..., ..., in_aliases),
    "pin_placeholder": Case(game(pin_1="new", pin_2="new"), ..., ...),
    "name_joined": Case(game() | file("name,pin\nAsh,A1", "players.csv"), ..., ...),
    "unknown_area": Case(game() | file("name,area\nAsh,Atlantis", "players.csv"), ..., ...),
    "anonymous_absent": Case(game(player_2="Elm") | ANONYMOUS, ..., ...),
    "hidden_lookalike": Case(game(player_2="Bir-ch") | ANONYMOUS, ..., ...),
    "standings_unused": Case(
        file(
            sheets.xlsx({"Games": [*GRID, ["Open", *GRID[1][1:]]], "Table": [["place", "player"], [1, "Ash"]]}),
            "a.xlsx",
        ),
        ...,
        ...,
    ),
    "no_date": Case(
        game(date=""), ..., ..., lambda files, fix: files | {"events.csv": "\n".join(reversed(quoted(fix)))}
    ),
    "which_date": Case(game(date="") | file("event,date\na,2025-03-15\na,2025-06-15", "events.csv"), ..., ...),
    "no_season": Case(game(date="2018-03-15"), ..., ...),
    "two_seasons": Case(game() | season(CLUB) | {"seasons/other.toml": CLUB}, ..., ...),
    "own_season": Case(game() | season(CLUB), ..., ...),
    "two_facts": Case(game(army_points=300) | file("event,points\na,400", "events.csv"), ..., ...),
    "no_k": Case(game(kind="mini"), ..., ..., in_the_file_named),
    "round_as_event": Case(file(f"{PLAIN}\n{GAME}", "Ronda 2.csv"), ..., ...),
    "unknown_extra": Case(game(extras="Fog"), ..., ...),
    "event_without_results": Case(file("event,date\nCup,2025-03-15", "events.csv"), ..., ...),
    "unknown_faction": Case(game(faction_1="Nomds"), ..., ..., with_({"seasons/16.toml": 'factions = ["Nomds"]'})),
    "unknown_scenario": Case(
        game(scenario="Pub Brawl"), ..., ..., with_({"seasons/16.toml": 'scenarios = ["Pub Brawl"]'})
    ),
    "name_guessed": Case(seasons("Ash,A1111", "Ash,", "Ash,B2222"), ..., ...),
    "ruling_unmatched": Case(game() | ruling("annul,Open"), ..., ...),
    "ruling_unclear": Case(file(CUP) | ruling("annul,Cup,,,Ash"), ..., ...),
    "annulled": Case(game() | ruling("annul,a"), ..., ...),
    "event_annulled": Case(game() | ruling("annul,a"), ..., ...),
}


def test_each_problem_has_a_case():
    assert sorted([*CASES, "like_anonymous"]) == entries("identifying")


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])


def test_a_problem_that_would_give_an_anonymous_player_away_is_vague():
    [problem] = ingested(file(CUP + "Cup,2025-03-15,3,Brich,1,Ash,2") | ANONYMOUS).problems
    assert (problem.code, problem.file, problem.row) == ("similar_name", "a.csv", 5)
    assert pattern_of("like_anonymous").fullmatch(problem.message)
