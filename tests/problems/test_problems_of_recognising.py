"""Each problem of words/problems/recognising.toml has input that raises it."""

import pytest
import sheets
from helpers import CUP, HEADER, built, its
from problem_cases import (
    CLUB,
    DATED,
    GAME,
    GRID,
    PLAIN,
    Case,
    alias,
    assert_raised,
    broken_link,
    command,
    entries,
    file,
    game,
    in_aliases,
    in_file,
    pattern_of,
    scored,
    season,
    unrecognised,
)

CASES = {
    "season_twice": Case(season(CLUB) | {"old/seasons/club.toml": CLUB}, ..., ...),
    "kept_nowhere": Case(game() | file('keep = ["Notes"]', "settings.toml"), ..., ...),
    "cut_off": Case(file(f"{PLAIN},notes\n{GAME},x\n2025-03-15,Elm,7,Fir,1"), ..., ...),
    "demo_left_out": Case(game() | file(CUP, "demo/a.csv"), ..., ...),
    "no_header": Case(file("Ash,ES", "players.csv"), ..., ...),
    "list_header_twice": Case(file("nick,player,pin\nAsh,Ash,A1", "players.csv"), ..., ...),
    "no_results_header": Case(file("Ash,7,Birch,3") | DATED, ..., ..., in_file("a.csv")),
    "sheet_without_header": Case(
        file(sheets.xlsx({"Games": GRID, "More": [["Ash", 7, "Birch", 3]]}), "a.xlsx"), ..., ...
    ),
    "sheet_hidden": Case(file(sheets.xlsx({"Games": GRID, "Old": GRID}, hidden=["Old"]), "a.xlsx"), ..., ...),
    "ambiguous_header": Case(game(turn=1), ..., ..., in_aliases),
    "ambiguous_points": Case(scored("player1,p1_points,player2,p2_points"), ..., ..., in_aliases),
    "whose_faction": Case(game(faction="Nomads"), ..., ..., in_aliases),
    "header_twice": Case(game(PO_1=7), ..., ..., in_aliases),
    "third_side": Case(game(player_3="Elm"), ..., ...),
    "sided_forfeit": Case(game(forfeit_2="x"), ..., ...),
    "no_first_player": Case(scored("Heim,op_1,player_2,op_2"), ..., ..., in_aliases),
    "no_first_op": Case(scored("player_1,Tore,player_2,op_2"), ..., ..., in_aliases),
    "no_second_op": Case(scored("player_1,op_1,player_2,Tore"), ..., ..., in_aliases),
    "no_second_player": Case(scored("player_1,op_1,Gast,op_2"), ..., ..., in_aliases),
    "no_opponent": Case(scored("round,player,op,Gegner", "1,Ash,7,Birch\n1,Birch,3,Ash"), ..., ..., in_aliases),
    "columns_absent": Case(
        game() | file('columns = {player_1 = "A", player_2 = "B", op = "C"}', "a.csv.toml"), ..., ...
    ),
    "no_scores": Case(file("date,winner,loser\n2025-03-15,Ash,Birch"), ..., ...),
    "unused_score": Case(scored("player_1,op_1,player_2,op_2,goal pts", "Ash,7,Birch,3,1"), ..., ..., in_aliases),
    "too_many_cells": Case(file(f"{PLAIN}\n{GAME},5"), ..., ...),
    "error_cell": Case(file(sheets.xlsx({"S": [*GRID, [*GRID[1][:-1], "#N/A"]]}), "a.xlsx"), ..., ...),
    "formula_without_value": Case(file(sheets.xlsx({"S": [*GRID, [*GRID[1][:-1], "=1+2"]]}), "a.xlsx"), ..., ...),
    "totals_row": Case(file(CUP + "Total,,,,14,,17"), ..., ...),
    "list_total": Case(file("name,country\nAsh,ES\nTotal,", "players.csv"), ..., ...),
    "no_result": Case(file(f"{PLAIN},notes\n{GAME},\n,,,,,Thanks"), ..., ...),
    "stray_cell": Case(file("player_1,op_1,player_2,op_2\nAsh,7,Birch,3\nThanks"), ..., ...),
    "blank_event": Case(file(HEADER + ",2025-03-15,1,Elm,7,Fir,3\nCup,2025-03-15,1,Ash,7,Birch,3"), ..., ...),
    "not_a_score": Case(file("player_1,player_2,score\nAsh,Birch,7"), ..., ...),
    "score_became_date": Case(file("player_1,player_2,score\nAsh,Birch,07-Mar"), ..., ...),
    "no_table": Case(file("round,table,player,op\n1,1,Ash,7"), ..., ...),
    "alias_kind": Case(alias("colour,a,b"), ..., ...),
    "alias_incomplete": Case(alias("player,a,"), ..., ...),
    "alias_of_no_column": Case(alias("column,a,colour"), ..., ...),
    "alias_circle": Case(alias("player,a,b\nplayer,b,a"), ..., ...),
    "alias_twice": Case(alias("player,a,b\nplayer,a,c"), ..., ...),
    "no_event": Case(file("event,date\n,2025-03-15", "events.csv"), ..., ...),
    "nobody_listed": Case(file("name,country\n,ES", "players.csv"), ..., ...),
    "wish_unread": Case(file("Birch is anonymous", "notes.txt"), ..., ...),
    "wish_unclear": Case(file("name,Stay anonymous?\nBirch,perhaps", "players.csv"), ..., ...),
    "column_ignored": Case(game() | file("event,Size\na,300", "events.csv"), ..., ...),
}
JOBS = {
    "link_away": lambda: broken_link("shared"),
    "proposal": unrecognised,
    "unused_columns": command("add", "b.csv", "--no-report", outside={"b.csv": game(player_1="Elm", notes=1)["a.csv"]}),
    "name_taken": command("check", "a.csv", outside={"a.csv": game(op_1=8)["a.csv"]}, build=False),
    "reply_unclear": command("review", "--apply", "r.csv", outside={"r.csv": "id,answer\n,yes"}, build=False),
}


def test_each_problem_has_a_case():
    assert sorted(CASES | JOBS) == entries("recognising")


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])


@pytest.mark.parametrize("name", JOBS)
def test_a_problem_of_a_job(name):
    assert pattern_of(name).search(JOBS[name]())


def test_replacing_a_file_whose_name_is_taken(tmp_path):
    built(tmp_path, game())
    (other := tmp_path / "a.csv").write_text(game(op_1=8)["a.csv"])
    assert "--replace" in its(tmp_path, "check", other).err
    assert its(tmp_path, "add", other, "--replace", "--no-report").status == 0
    assert "--replace" not in its(tmp_path, "check", other).err
