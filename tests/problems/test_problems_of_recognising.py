"""Each problem of words/problems/recognising.toml has input that raises it."""

from pathlib import Path

import pytest
import sheets
from helpers import CUP, OPEN, its, put
from problem_cases import (
    CLUB,
    DATED,
    GAME,
    GRID,
    PLAIN,
    Case,
    alias,
    assert_raised,
    entries,
    file,
    game,
    in_aliases,
    in_file,
    quoted,
    scored,
    season,
)

from its_analytics import InputError, Workspace
from its_analytics.folders import Folders
from its_analytics.workspace.check import check
from its_analytics.workspace.review_files import read_replies


def beside_games(rows):
    return file(sheets.xlsx({"Games": GRID, "More": rows}), "a.xlsx") | DATED


def with_that_header(files, fix):
    return beside_games([quoted(fix)[0].split(","), ["Elm", 7, "Fir", 3]])


def lost(code, name, grid):
    """The last row gets one more cell, whose value is lost."""
    header, row = grid
    return {
        f"{code}.{why}": Case(file(sheets.xlsx({"S": [header, [*row, cell]]}), name), name, 2)
        for why, cell in (("error", "#N/A"), ("formula", "=1+2"))
    }


ONE_GAME = '"player_1": "Ash", "op_1": 7, "player_2": "Elm", "op_2": 3'
CASES = {
    "season_twice": Case(season(CLUB) | {"old/seasons/club.toml": CLUB}, "seasons/club.toml", None),
    "kept_nowhere": Case(game() | file('keep = ["Notes"]', "settings.toml"), "settings.toml", None),
    "cut_off": Case(file(f"{PLAIN},notes\n{GAME},x\n2025-03-15,Elm,7,Fir,1"), "a.csv", 3),
    "demo_left_out": Case(game() | file(CUP, "demo/a.csv"), None, None),
    "no_header": Case(file("Ash,ES", "players.csv"), "players.csv", None),
    "unclear_header.twice_in_list": Case(file("nick,player,pin\nAsh,Ash,A1", "players.csv"), "players.csv", 1),
    "no_results_header": Case(file("Ash,7,Birch,3") | DATED, "a.csv", None, in_file("a.csv")),
    "sheet_passed_over.no_header": Case(beside_games([["Elm", 7, "Fir", 3]]), "a.xlsx", None, with_that_header),
    "sheet_passed_over.grid": Case(
        beside_games([["", "Ash", "Elm", "Fir"], ["Ash", "", "7-3"], ["Elm", "3-7"], ["Fir"]]), "a.xlsx", None
    ),
    "sheet_passed_over.hidden": Case(
        file(sheets.xlsx({"Games": GRID, "Old": GRID}, hidden=["Old"]), "a.xlsx"), "a.xlsx", None
    ),
    "unclear_header.meanings": Case(game(turn=1), "a.csv", 1, in_aliases),
    "unclear_header.points": Case(scored("player1,p1_points,player2,p2_points"), "a.csv", 1, in_aliases),
    "unclear_header.whose_faction": Case(game(faction="Nomads"), "a.csv", 1, in_aliases),
    "unclear_header.twice": Case(game(PO_1=7), "a.csv", 1, in_aliases),
    "unclear_header.same_header": Case(scored("player_1,op_1,player_2,op_2,op_1"), "a.csv", 1),
    "unclear_header.third_side": Case(game(player_3="Elm"), "a.csv", 1),
    "sided_forfeit": Case(game(forfeit_2="x"), "a.csv", 1),
    "missing_column.player_1": Case(scored("Heim,op_1,player_2,op_2"), "a.csv", 1, in_aliases),
    "missing_column.op_1": Case(scored("player_1,Tore,player_2,op_2"), "a.csv", 1, in_aliases),
    "missing_column.op_2": Case(scored("player_1,op_1,player_2,Tore"), "a.csv", 1, in_aliases),
    "missing_column.player_2": Case(scored("player_1,op_1,Gast,op_2"), "a.csv", 1, in_aliases),
    "missing_column.opponent": Case(
        scored("round,player,op,Gegner", "1,Ash,7,Birch\n1,Birch,3,Ash"), "a.csv", 1, in_aliases
    ),
    "columns_absent": Case(
        game() | file('columns = {player_1 = "A", player_2 = "B", op = "C"}', "a.csv.toml"), "a.csv", None
    ),
    "no_scores": Case(file("date,winner,loser\n2025-03-15,Ash,Birch"), "a.csv", 1),
    "unused_score": Case(scored("player_1,op_1,player_2,op_2,goal pts", "Ash,7,Birch,3,1"), "a.csv", 1, in_aliases),
    "too_many_cells": Case(file(f"{PLAIN}\n{GAME},5"), "a.csv", 2),
    **lost("lost_detail", "a.xlsx", [[*GRID[0], "faction_1"], GRID[1]]),
    **lost("lost_result", "a.xlsx", [GRID[0], GRID[1][:-1]]),
    **lost("lost_fact", "a.xlsx", [[*GRID[0], "army points"], GRID[1]]),
    **lost("lost_setting", "players.xlsx", [["name", "anonymous"], ["Ash"]]),
    "sheet_without_games": Case(beside_games([["Prize", 7, 3]]), "a.xlsx", None),
    "sheet_of_ratings": Case(
        beside_games([["Name", "Club", "Elo", "Games"], ["Ash", "Vigo", 1200, 3]]), "a.xlsx", None
    ),
    "list_within_games": Case(
        file('[{"date": "2025-03-15", GAME, "legs": [{GAME}]}]'.replace("GAME", ONE_GAME), "a.json"), "a.json", None
    ),
    "rival_score": Case(
        scored("player_1,score 1,player_2,score 2,goal pts", "Ash,4,Birch,0,1"), "a.csv", 1, in_aliases
    ),
    "unread_cell.result": Case(file(CUP + "Birch 7-3 Dunn"), "a.csv", 5),
    "unread_cell.player": Case(file(CUP + ",,,Birch,,,"), "a.csv", 5),
    "unread_cell.label": Case(file(CUP + "Torneo: Copa Sur"), "a.csv", 5),
    "unread_games": Case(file("date,rounds,place,player,R1,R2\n2025-03-15,2,1,Ash,+2,+3"), "a.csv", 1),
    "other_separator": Case(file(CUP + "Cup;2025-03-15;2;Birch;7;Dunn;3"), "a.csv", 5),
    "wish_column_unread": Case(game(**{"hide name": "yes"}), "a.csv", None, in_aliases),
    "fact_column_ignored": Case(game() | file("event,Size\na,300", "events.csv"), "events.csv", None),
    "totals_row": Case(file(CUP + "Total,,,,14,,17"), "a.csv", 5),
    "list_total": Case(file("name,country\nAsh,ES\nTotal,", "players.csv"), "players.csv", 3),
    "no_result": Case(file(f"{PLAIN},notes\n{GAME},\n,,,,,Thanks"), "a.csv", 3),
    "stray_cell": Case(file("player_1,op_1,player_2,op_2\nAsh,7,Birch,3\nThanks"), "a.csv", 3),
    "not_a_score.other": Case(file("player_1,player_2,score\nAsh,Birch,7"), "a.csv", 2),
    "not_a_score.date": Case(file("player_1,player_2,score\nAsh,Birch,07-Mar"), "a.csv", 2),
    "no_table": Case(file("round,table,player,op\n1,1,Ash,7"), "a.csv", 2),
    "bad_alias.kind": Case(alias("colour,a,b"), "aliases.csv", 2),
    "bad_alias.incomplete": Case(alias("player,a,"), "aliases.csv", 2),
    "bad_alias.no_column": Case(alias("column,a,colour"), "aliases.csv", 2),
    "alias_circle": Case(alias("player,a,b\nplayer,b,a"), "aliases.csv", 2),
    "bad_alias.twice": Case(alias("player,a,b\nplayer,a,c"), "aliases.csv", 3),
    "no_event": Case(file("event,date\n,2025-03-15", "events.csv"), "events.csv", 2),
    "nobody_listed": Case(file("name,country\n,ES", "players.csv"), "players.csv", 2),
    "wish_unread": Case(game() | file("Birch is anonymous", "notes.txt"), "notes.txt", None),
    "wish_unclear": Case(file("name,Stay anonymous?\nBirch,perhaps", "players.csv"), "players.csv", 2),
    "column_ignored": Case(game() | file("event,Venue\na,Pub", "events.csv"), "events.csv", None),
}


def after_a_broken_link():
    put(Path(), {"a.csv": CUP})
    Path("data/raw/shared").symlink_to("nowhere")
    return check(Folders(Path()), [], {}).problems


def after_adding(name, text):
    Path(name).write_text(text)
    try:
        return Workspace(put(Path(), {"a.csv": CUP})).add(name, report=False).problems
    except InputError as refusal:
        return refusal.problems


def after_checking_another_version():
    Path("a.csv").write_text(OPEN)
    return check(Folders(put(Path(), {"a.csv": CUP})), [Path("a.csv")], {}).problems


def after_a_reply_without_id():
    Path("r.csv").write_text("id,answer\n,yes")
    with pytest.raises(InputError) as refusal:
        read_replies(Path("r.csv"))
    return refusal.value.problems


UNKNOWN = "a,b,c,d\nAsh,7,Birch,3\nBirch,2,Elm,4\nElm,5,Ash,1"
JOBS = {
    "link_away": (after_a_broken_link, "shared", None),
    "proposal": (lambda: after_adding("b.csv", UNKNOWN), None, None),
    "unused_columns": (lambda: after_adding("b.csv", game(player_1="Elm", notes=1)["a.csv"]), None, None),
    "name_taken": (after_checking_another_version, None, None),
    "reply_unclear": (after_a_reply_without_id, "r.csv", 2),
}


def test_each_problem_has_a_case():
    assert sorted(CASES | JOBS) == entries("recognising")


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])


@pytest.mark.parametrize("name", JOBS)
def test_a_problem_of_a_job(name):
    run, *place = JOBS[name]
    assert [[problem.file, problem.row] for problem in run() if problem.code == name] == [place]


def test_replacing_a_file_whose_name_is_taken(tmp_path):
    put(tmp_path, game())
    (other := tmp_path / "a.csv").write_text(game(op_1=8)["a.csv"])
    assert "--replace" in its(tmp_path, "check", other).err
    assert its(tmp_path, "add", other, "--replace", "--no-report").status == 0
    assert "--replace" not in its(tmp_path, "check", other).err
