"""Each problem of words/problems/checking.toml has input that raises it."""

import pytest
import sheets
from helpers import CUP, ingested
from problem_cases import (
    GAME,
    PINS,
    PLAIN,
    TABLE,
    Case,
    alias,
    assert_raised,
    entries,
    file,
    game,
    in_aliases,
    in_file,
    in_the_file_named,
    log,
    ruling,
    seasons,
    with_,
)

CASES = {
    "vp_above_points": Case(game(vp_1=301, army_points=300), "a.csv", 2),
    "maybe_bye": Case(game(player_2="Ghost"), "a.csv", 2, in_aliases),
    "garbled_name.guessed": Case(
        file(CUP.replace("Birch", "Paweł").encode("cp1250")), "a.csv", 2, in_file("a.csv.toml")
    ),
    "garbled_name.saved": Case(game(player_2="JosÃ©"), "a.csv", 2),
    "garbled_listed_name.guessed": Case(
        file("name\nPaweł".encode("cp1250"), "players.csv"), "players.csv", 2, in_file("players.csv.toml")
    ),
    "garbled_listed_name.saved": Case(file("name\nJosÃ©", "players.csv"), "players.csv", 2),
    "encoding_guessed": Case(file(CUP.replace("Birch", "Kamiński").encode("cp1250")), "a.csv", None),
    "repeated_result": Case(
        file("\n".join([PLAIN, GAME, GAME, *(f"2025-03-15,A{n},1,B{n},2" for n in range(1000))])), "a.csv", 3
    ),
    "two_dates": Case(
        game(event="C", round=2) | {"b.csv": game(event="C", round=2, date="2025-03-16")["a.csv"]}, "b.csv", 2
    ),
    "tp_name_other_winner": Case(game(tp_1=0, tp_2=5), "a.csv", 2),
    "waits": Case(game(forfeit=1), "a.csv", 2),
    "pin_in_two_places": Case(file(f"{PINS}A,2025-03-15,Ash,A1,7,X,3\nB,2025-03-15,Elm,A1,7,Y,3"), "a.csv", 3),
    "event_corrected": Case(file(CUP) | file(CUP.replace("Cup", "Open").replace(",9", ",8"), "b.csv"), "b.csv", 2),
    "rounds_like_knockout": Case(file(CUP.replace("-15,1,", "-15,4,") + "Cup,2025-03-15,2,Birch,7,Dunn,3"), "a.csv", 2),
    "part_of_event": Case(file(CUP + "Cpu,2025-03-15,2,Birch,7,Dunn,3"), "a.csv", 5),
    "two_places_one_event": Case(
        file(CUP)
        | file(CUP.replace(",A", ",XA").replace(",B", ",YB").replace(",Ce", ",Z").replace(",D", ",WD"), "b.csv"),
        "b.csv",
        2,
    ),
    "vp_decides": Case(game(op_2=7, vp_1=3000, vp_2=100, army_points=300), "a.csv", 2),
    "plays_themself": Case(game(player_2="ASH"), "a.csv", 2),
    "op_too_high": Case(game(op_1=11), "a.csv", 2, in_the_file_named),
    "house_op": Case(game(op_1=11, scenario="Pub Brawl"), "a.csv", 2),
    "bye_with_score": Case(game(player_2="BYE"), "a.csv", 2),
    "both_forfeit_with_score": Case(game(forfeit="both"), "a.csv", 2),
    "possible_mirror": Case(
        file(
            "date,player,opponent,score\n"
            + "".join(f"2025-03-15,{row}\n" for row in ("A,B,7-3", "B,A,3-7", "C,D,1-2", "E,F,1-2", "G,H,1-2"))
        ),
        "a.csv",
        3,
    ),
    "return_match": Case(file("Date: 2025-03-15\n,A,B,C\nA,,7-3,2-6\nB,3-8,,5-5\nC,,,"), "a.csv", 3),
    "two_results": Case(game() | {"b.csv": game(op_1=8)["a.csv"]}, "b.csv", 2),
    "two_details": Case(game(first_turn=1) | {"b.csv": game(first_turn=2)["a.csv"]}, "b.csv", 2),
    "duplicate.game": Case({"a.csv": CUP, "b.csv": CUP}, "b.csv", 2),
    "duplicate.pairing": Case(game() | {"b.csv": game(op_1="", op_2="")["a.csv"]}, "b.csv", 2),
    "one_op": Case(game(op_2=""), "a.csv", 2),
    "not_played": Case(game(op_1="", op_2=""), "a.csv", 2),
    "winner_lost": Case(game(winner="Birch"), "a.csv", 2),
    "forfeit_not_lost": Case(game(forfeit=1), "a.csv", 2),
    "tp_differs": Case(game(tp_1=4), "a.csv", 2),
    "army_differs": Case(game(faction_1="Tohaa", army_code_1=sheets.army_code(501, "nomads", 300)), "a.csv", 2),
    "list_points_differ": Case(game(army_points=400, army_code_1=sheets.army_code(501, "nomads", 300)), "a.csv", 2),
    "lists_of_other_tier": Case(game(army_code_1=sheets.army_code(501, "nomads", 400)), "a.csv", 2, option=400),
    "twice_in_round": Case(file(CUP + "Cup,2025-03-15,2,Ash,2,Dunn,9"), "a.csv", 5),
    "twice_in_league_round": Case(
        file(CUP + "Cup,2025-03-15,2,Ash,2,Dunn,9") | file("event,kind\nCup,league", "events.csv"), "a.csv", 5
    ),
    "not_a_cut": Case(file(CUP.replace(",1,", ",Final,")), "a.csv", 2),
    "under_way": Case(
        game(
            event="Cup",
            round=1,
            **dict.fromkeys(["table", "scenario", "pin_1", "faction_1", "vp_1", "first_turn", "forfeit"], ""),
        ),
        "a.csv",
        2,
    ),
    "round_past_last": Case(game(round=4, rounds=3), "a.csv", 2),
    "skipped": Case(game(op_1=11), "a.csv", 2),
    "similar_name": Case(
        file(CUP + "Cup,2025-03-15,3,Cedra,1,Birch,2"), "a.csv", 5, with_(alias("player,Cedra,Cedar"))
    ),
    "similar_pin": Case(seasons("Ash,007", "Elm,7"), "a.csv", 3),
    "more_lookalikes": Case(
        seasons(*(f"{text}," for n in range(400) for text in (f"Ana {n}", f"{n} Ana"))), None, None
    ),
    "pin_of_strangers": Case(seasons("Ash,A1", "Elm,A1"), "a.csv", 3),
    "name_of_other_pin.listed": Case(game(pin_1="A2") | file("name,pin\nAsh,A1\nElm,A2", "players.csv"), "a.csv", 2),
    "name_of_other_pin.usual": Case(seasons("Ash,A1", "Ash,A1", "Elm,B7", "Elm,B7", "Ash,B7"), "a.csv", 6),
    "event_twice": Case(file(CUP) | file(CUP.replace("Cup", "Open"), "b.csv"), "b.csv", 2),
    "stray_date": Case(file(CUP + "Cup,2024-03-15,2,Birch,1,Dunn,2"), "a.csv", 5),
    "two_events_as_one": Case(file(CUP + "Cup,2025-03-22,1,Elm,1,Fir,2"), "a.csv", 5),
    "league_without_kind": Case(
        file("\n".join([PLAIN, *(f"2025-03-{day},Ash,{day // 5},Elm,9" for day in (10, 15, 20))])), "a.csv", 2
    ),
    "winner_at_level": Case(game(op_2=7, winner="Ash"), "a.csv", 2),
    "tie_among_winners": Case(file("date,winner,loser,score\n2025-03-15,Ash,Birch,7-7"), "a.csv", 2),
    "second_report": Case(log(",Ash,Elm,7,3", ",Elm,Ash,3,7"), "a.csv", 3),
    "report_replaced": Case(log("1,Ash,Elm,7,3", "1,Ash,Elm,3,7"), "a.csv", 2),
    "report_overruled": Case(log("1,Ash,Elm,7,3", "1,Elm,Ash,4,7") | ruling("keep,a,,1,Ash"), "a.csv", 3),
    "reported_twice": Case(log(",Ash,Elm,7,3", ",Ash,Elm,7,3"), "a.csv", 3),
    "reported_in_two_rounds": Case(log("1,Ash,Elm,7,3", "2,Elm,Ash,3,7"), "a.csv", 3),
    "reports_disagree": Case(log("1,Ash,Elm,7,3", "1,Elm,Ash,4,7"), "a.csv", 2),
    "held_back": Case(log("1,Ash,Elm,7,3", "1,Elm,Ash,4,7"), "a.csv", 3),
    "rematch_or_dispute": Case(
        log(*(f",{a},{b},5,5" for a, b in ("AB", "BA", "CD", "DC", "EF", "FE", "GH")), ",H,G,1,2"), "a.csv", 9
    ),
    "two_placings": Case(file(TABLE + "2025-03-15,3,1,Ash,9\n2025-03-15,3,2,Ash,9"), "a.csv", 3),
    "duplicate_placing": Case(file(TABLE + "2025-03-15,3,1,Ash,9\n" * 2), "a.csv", 3),
    "no_place": Case(file(TABLE + "2025-03-15,3,1,Ash,9\n2025-03-15,3,,Elm,8"), "a.csv", 3),
    "no_rounds": Case(file(TABLE + "2025-03-15,,1,Ash,9"), "a.csv", 2, option=3),
    "partial_table": Case(file(TABLE + "2025-03-15,3,4,Ash,9"), "a.csv", 2),
}


def test_each_problem_has_a_case():
    assert sorted(CASES) == entries("checking")


@pytest.mark.parametrize("name", CASES)
def test_a_problem_of_raw_files(name):
    assert_raised(name, CASES[name])


def test_written_tp_that_differ_are_named_and_do_not_count():
    data = ingested(game(tp_1=4))
    assert [problem.message for problem in data.problems] == [
        "The row gives Ash 4 TP, but the OP of the game give 5 TP. We use the TP that follow from the OP."
    ]
    assert data.games["tp_1"].to_list() == [5]
