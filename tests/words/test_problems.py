"""Every problem in the catalogue has input that raises it."""

import errno
import json
import random
from pathlib import Path
from unittest import mock

import duckdb
import pytest
import sheets
from helpers import CUP, HEADER, built, ingested, its, put

from its_analytics import InputError, Workspace, words

PLAIN = "date,player_1,op_1,player_2,op_2"
GAME = "2025-03-15,Ash,7,Birch,3"
PINS = "event,date,player_1,pin_1,op_1,player_2,op_2\n"
TABLE = "date,rounds,place,player,tp\n"
CLUB = 'extends = "18"\nstart = 2025-01-01\nend = 2025-12-31\n'
GRID = [line.split(",") for line in CUP.splitlines()]
ANONYMOUS = {"players.csv": "name,anonymous\nBirch,yes"}


def game(**cells):
    """One game, with cells changed or added."""
    row = dict(zip(PLAIN.split(","), GAME.split(","), strict=True)) | cells
    return {"a.csv": f"{','.join(row)}\n{','.join(map(str, row.values()))}\n"}


def file(text, name="a.csv"):
    return {name: text}


def season(text):
    return {"seasons/club.toml": text}


def manager(**keys):
    return file(json.dumps(sheets.manager_file(sheets.random_games(random.Random(1))) | keys), "a.json")


def seasons(*people):
    return file(PINS + "\n".join(f"E{n},2025-{n % 8 + 1:02}-15,{who},7,X{n},3" for n, who in enumerate(people)))


def log(*rows):
    lines = (f"2025-03-15 {hour}:05,{row}" for hour, row in enumerate(rows, 10))
    return file("\n".join(["Timestamp,Week,Player,Opponent,Player OP,Opponent OP", *lines]))


def ruling(row):
    return {"rulings.csv": f"ruling,event,date,round,player,other,value\n{row}"}


def alias(row):
    return {"aliases.csv": f"kind,alias,name\n{row}"}


RAW_FILES = {
    "season_id_key": season(CLUB + 'id = "x"'),
    "season_key_missing": season("start = 2025-01-01\nend = 2025-12-31"),
    "season_key_unknown": season(CLUB + "colour = 1"),
    "season_value": season(CLUB + "standings.order = []"),
    "season_ends_early": season(CLUB.replace("end = 2025", "end = 2024")),
    "country_in_two_regions": season(CLUB + 'regions.Iberia = ["ES"]'),
    "tie_break_twice": season(CLUB + 'standings.order = ["tp", "tp"]'),
    "unknown_scenario_list": season(CLUB + 'scenario_list = "12"'),
    "extends_not_text": season("extends = 18"),
    "extends_circle": season('extends = "club"'),
    "extends_unknown": season('extends = "12"'),
    "season_undated": season('extends = "18"'),
    "season_twice": season(CLUB) | {"old/seasons/club.toml": CLUB},
    "over_limit": file("x," * 2000),
    "encrypted": file(b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "a.xlsx"),
    "wrong_extension": file("%PDF"),
    "binary": file(bytes(range(256))),
    "mixed_encoding": file("é".encode() + "é".encode("cp1252")),
    "unknown_encoding": file("Muñoz".encode("mac_roman")),
    "wrong_encoding": file("é".encode("cp1252")) | file('encoding = "utf-8"', "a.csv.toml"),
    "doubtful_encoding": file(game(player_1="Paweł")["a.csv"].encode("cp1250")),
    "otm_differs": manager(date="today"),
    "otm_tier": manager(tier=2),
    "otm_unread": manager(extras=["x"]),
    "bad_setting": game() | file("first_row = 0", "a.csv.toml"),
    "unknown_column_key": game() | file('columns.colour = "x"', "a.csv.toml"),
    "columns_absent": game() | file('columns = {player_1 = "A", player_2 = "B", op = "C"}', "a.csv.toml"),
    "kept_nowhere": game() | file('keep = ["Notes"]', "settings.toml"),
    "no_scores": file("date,winner,loser\n2025-03-15,Ash,Birch"),
    "read_plainly": file(f"Rounds: 1\n{CUP}"),
    "totals_row": file(CUP + "Total,,,,14,,17"),
    "list_total": file("name,country\nAsh,ES\nTotal,", "players.csv"),
    "no_result": file(f"{PLAIN},notes\n{GAME},\n,,,,,Thanks"),
    "unknown_winner": file("date,player_1,player_2,winner\n2025-03-15,Ash,Birch,Elm"),
    "no_winner": game(op_1=3, **{"Winning faction": "Nomads"}),
    "bad_army_code": game(army_code_1="gfUGbm9t"),
    "army_differs": game(faction_1="Tohaa", army_code_1=sheets.army_code(501, "nomads", 300)),
    "list_points_differ": game(army_points=400, army_code_1=sheets.army_code(501, "nomads", 300)),
    "lists_of_other_tier": game(army_code_1=sheets.army_code(501, "nomads", 400)),
    "order_by_event": game(date="03/04/2025") | file("event,date\na,2025-04-03", "events.csv"),
    "hint_used": file(f"Points: 400\n{CUP}"),
    "hint_differs": file(f"Date: 2025-04-01\n{CUP}"),
    "hint_unread": file(f"Date: soon\n{CUP}"),
    "no_second_player": file("player_1,op_1,op_2,Foe\nAsh,7,3,Birch"),
    "return_match": file("Date: 2025-03-15\n,A,B,C\nA,,7-3,2-6\nB,3-8,,5-5\nC,,,"),
    "pin_placeholder": game(pin_1="new", pin_2="new"),
    "pin_as_written": game(pin_1="1-23", pin_2="12-3"),
    "more_lookalikes": seasons(*(f"{text}," for n in range(400) for text in (f"Ana {n}", f"{n} Ana"))),
    "pin_of_strangers": seasons("Ash,A1", "Elm,A1"),
    "name_of_listed_pin": game(pin_1="A2") | file("name,pin\nAsh,A1\nElm,A2", "players.csv"),
    "name_of_other_pin": seasons("Ash,A1", "Ash,A1", "Elm,B7", "Elm,B7", "Ash,B7"),
    "name_guessed": seasons("Ash,A1111", "Ash,", "Ash,B2222"),
    "event_twice": file(CUP) | file(CUP.replace("Cup", "Open"), "b.csv"),
    "stray_date": file(CUP + "Cup,2024-03-15,2,Birch,1,Dunn,2"),
    "two_events_as_one": file(CUP + "Cup,2025-03-22,1,Elm,1,Fir,2"),
    "league_without_kind": file("\n".join([PLAIN, *(f"2025-03-{day},Ash,{day // 5},Elm,9" for day in (10, 15, 20))])),
    "winner_at_level": game(op_2=7, winner="Ash"),
    "state_or_country": game(country="GA"),
    "column_ignored": game() | file("event,Size\na,300", "events.csv"),
    "second_report": log(",Ash,Elm,7,3", ",Elm,Ash,3,7"),
    "report_replaced": log("1,Ash,Elm,7,3", "1,Ash,Elm,3,7"),
    "report_overruled": log("1,Ash,Elm,7,3", "1,Elm,Ash,4,7") | ruling("keep,a,,1,Ash"),
    "reported_twice": log(",Ash,Elm,7,3", ",Ash,Elm,7,3"),
    "reported_in_two_rounds": log("1,Ash,Elm,7,3", "2,Elm,Ash,3,7"),
    "reports_disagree": log("1,Ash,Elm,7,3", "1,Elm,Ash,4,7"),
    "held_back": log("1,Ash,Elm,7,3", "1,Elm,Ash,4,7"),
    "rematch_or_dispute": log(*(f",{a},{b},5,5" for a, b in ("AB", "BA", "CD", "DC", "EF", "FE", "GH")), ",H,G,1,2"),
    "unknown_ruling": game() | ruling("pardon,a"),
    "ruling_incomplete": game() | ruling("same,,,,Ash"),
    "ruling_unmatched": game() | ruling("annul,Open"),
    "ruling_unclear": file(CUP) | ruling("annul,Cup,,,Ash"),
    "annulled": game() | ruling("annul,a"),
    "ruling_with_value": game() | ruling("annul,a,,,,,Ash"),
    "event_annulled": game() | ruling("annul,a"),
    "both_forfeit_with_score": game(forfeit="both"),
    "not_a_cut": file(CUP.replace(",1,", ",Final,")),
    "under_way": game(
        event="Cup",
        round=1,
        **dict.fromkeys(["table", "scenario", "pin_1", "faction_1", "vp_1", "first_turn", "forfeit"], ""),
    ),
    "unknown_area": game() | file("name,area\nAsh,Atlantis", "players.csv"),
    "not_delimited": file("<html>"),
    "bad_sep_line": file("sep= \na"),
    "unclosed_quote": file('a,"b\nc,d\n'),
    "endless_cell": file('"' + "x" * 200_000),
    "bad_json": file("[{", "a.json"),
    "key_twice": file('[{"a": 1, "a": 2}]', "a.json"),
    "not_records": file("7", "a.json"),
    "bad_parquet": file("PAR1", "a.parquet"),
    "bad_workbook": file(b"PK\x03\x04", "a.xlsx"),
    "bad_toml": file("date_order", "settings.toml"),
    "unknown_setting": file("colour = 1", "settings.toml"),
    "bad_date_order": file('date_order = "ymd"', "settings.toml"),
    "unknown_fact": game() | file("colour = 1", "a.csv.toml"),
    "empty_file": file(""),
    "cut_off": file(f"{PLAIN},notes\n{GAME},x\n2025-03-15,Elm,7,Fir,1"),
    "demo_left_out": game() | file(CUP, "demo/a.csv"),
    "no_header": file("Ash,ES", "players.csv"),
    "list_header_twice": file("nick,player,pin\nAsh,Ash,A1", "players.csv"),
    "no_results_header": file("Ash,7,Birch,3"),
    "sheet_without_header": file(sheets.xlsx({"Games": GRID, "More": [["Ash", 7, "Birch", 3]]}), "a.xlsx"),
    "sheet_hidden": file(sheets.xlsx({"Games": GRID, "Old": GRID}, hidden=["Old"]), "a.xlsx"),
    "ambiguous_header": game(turn=1),
    "ambiguous_points": file("Player 1,Points 1,Player 2,Points 2"),
    "whose_faction": game(faction="Nomads"),
    "header_twice": game(PO_1=7),
    "third_side": game(player_3="Elm"),
    "sided_forfeit": game(forfeit_2="x"),
    "no_first_player": file("player_2,op_1,op_2"),
    "no_first_op": file("player_1,player_2,op_2"),
    "no_second_op": file("player_1,player_2,op_1"),
    "no_opponent": file("round,player,op"),
    "unused_score": game(goal_pts=1),
    "too_many_cells": file(f"{PLAIN}\n{GAME},5"),
    "error_cell": file(sheets.xlsx({"S": [*GRID, [*GRID[1][:-1], "#N/A"]]}), "a.xlsx"),
    "formula_without_value": file(sheets.xlsx({"S": [*GRID, [*GRID[1][:-1], "=1+2"]]}), "a.xlsx"),
    "facts_without_file": file("k = 64", "a.csv.toml"),
    "facts_by_case": game() | file("k = 64", "A.csv.toml"),
    "wish_unread": file("Birch is anonymous", "notes.txt"),
    "wish_unclear": file("name,Stay anonymous?\nBirch,perhaps", "players.csv"),
    "hidden_lookalike": game(player_2="Bir-ch") | ANONYMOUS,
    "stray_cell": file("player_1,op_1,player_2,op_2\nAsh,7,Birch,3\nThanks"),
    "blank_event": file(HEADER + ",2025-03-15,1,Elm,7,Fir,3\nCup,2025-03-15,1,Ash,7,Birch,3"),
    "not_a_score": file("player_1,player_2,score\nAsh,Birch,7"),
    "score_became_date": file("player_1,player_2,score\nAsh,Birch,07-Mar"),
    "no_table": file("round,table,player,op\n1,1,Ash,7"),
    "not_whole": game(op_1=7.5),
    "number_became_date": game(op_1="07-Mar"),
    "too_large": game(op_1=1234),
    "too_large_or_date": game(op_1=45723),
    "thousands_or_decimals": game(vp_1="1.000"),
    "not_positive": game(rounds=0),
    "too_few_points": game(army_points=7),
    "not_a_round": game(round="soon"),
    "not_a_place": file(TABLE + "2025-03-15,3,last,Ash,1"),
    "not_a_k": game(k="high"),
    "not_a_choice": game(kind="party"),
    "not_yes_or_no": file("name,anonymous\nAsh,perhaps", "players.csv"),
    "unknown_season": game(season=12),
    "unknown_country": game(country="Atlantis"),
    "neither_player": game(first_turn="Elm"),
    "side_or_player": game(player_2=1, first_turn=1),
    "not_a_date": game(date="soon"),
    "mixed_dates": file(f"{PLAIN}\n25/04/2025,Ash,7,Birch,3\n04/25/2025,Elm,7,Fir,3"),
    "ambiguous_date": game(date="03/04/2025"),
    "fact_unused": game() | file("date = 2025-04-01", "a.csv.toml"),
    "no_player": game(player_1=""),
    "alias_kind": alias("colour,a,b"),
    "alias_incomplete": alias("player,a,"),
    "alias_of_no_column": alias("column,a,colour"),
    "alias_circle": alias("player,a,b\nplayer,b,a"),
    "alias_twice": alias("player,a,b\nplayer,a,c"),
    "no_event": file("event,date\n,2025-03-15", "events.csv"),
    "nobody_listed": file("name,country\n,ES", "players.csv"),
    "two_countries": file("name,country\nAsh,ES\nAsh,FR", "players.csv"),
    "name_of_several": file("name,pin\nAsh,A1\nAsh,A2\nAsh,", "players.csv"),
    "name_of_several_in_event": game() | file("name,pin\nAsh,A1\nAsh,A2", "players.csv"),
    "name_joined": game() | file("name,pin\nAsh,A1", "players.csv"),
    "similar_pin": seasons("Ash,007", "Elm,7"),
    "similar_name": file(CUP + "Cup,2025-03-15,3,Cedra,1,Birch,2"),
    "maybe_bye": game(player_2="Ghost"),
    "anonymous_absent": game(player_2="Elm") | ANONYMOUS,
    "like_anonymous": file(CUP + "Cup,2025-03-15,3,Brich,1,Ash,2") | ANONYMOUS,
    "standings_unused": file(
        sheets.xlsx({"Games": [*GRID, ["Open", *GRID[1][1:]]], "Table": [["place", "player"], [1, "Ash"]]}), "a.xlsx"
    ),
    "no_date": game(date=""),
    "which_date": game(date="") | file("event,date\na,2025-03-15\na,2025-06-15", "events.csv"),
    "no_season": game(date="2018-03-15"),
    "two_seasons": game() | season(CLUB) | {"seasons/other.toml": CLUB},
    "own_season": game() | season(CLUB),
    "two_facts": game(army_points=300) | file("event,points\na,400", "events.csv"),
    "no_k": game(kind="mini"),
    "round_as_event": file(f"{PLAIN}\n{GAME}", "Ronda 2.csv"),
    "unknown_extra": game(extras="Fog"),
    "event_without_results": file("event,date\nCup,2025-03-15", "events.csv"),
    "unknown_faction": game(faction_1="Nomds"),
    "unknown_scenario": game(scenario="Pub Brawl"),
    "plays_themself": game(player_2="ASH"),
    "op_too_high": game(op_1=11),
    "house_op": game(op_1=11, scenario="Pub Brawl"),
    "bye_with_score": game(player_2="BYE"),
    "possible_mirror": file(
        "date,player,opponent,score\n"
        + "".join(f"2025-03-15,{row}\n" for row in ("A,B,7-3", "B,A,3-7", "C,D,1-2", "E,F,1-2", "G,H,1-2"))
    ),
    "two_results": game() | {"b.csv": game(op_1=8)["a.csv"]},
    "two_details": game(first_turn=1) | {"b.csv": game(first_turn=2)["a.csv"]},
    "duplicate": {"a.csv": CUP, "b.csv": CUP},
    "pairing_has_result": game() | {"b.csv": game(op_1="", op_2="")["a.csv"]},
    "one_op": game(op_2=""),
    "not_played": game(op_1="", op_2=""),
    "winner_lost": game(winner="Birch"),
    "forfeit_not_lost": game(forfeit=1),
    "tp_differs": game(tp_1=4),
    "vp_above_points": game(vp_1=301, army_points=300),
    "twice_in_round": file(CUP + "Cup,2025-03-15,2,Ash,2,Dunn,9"),
    "twice_in_league_round": file(CUP + "Cup,2025-03-15,2,Ash,2,Dunn,9") | file("event,kind\nCup,league", "events.csv"),
    "round_past_last": game(round=4, rounds=3),
    "skipped": game(op_1=11),
    "two_placings": file(TABLE + "2025-03-15,3,1,Ash,9\n2025-03-15,3,2,Ash,9"),
    "duplicate_placing": file(TABLE + "2025-03-15,3,1,Ash,9\n" * 2),
    "no_place": file(TABLE + "2025-03-15,3,1,Ash,9\n2025-03-15,3,,Elm,8"),
    "no_rounds": file(TABLE + "2025-03-15,,1,Ash,9"),
    "partial_table": file(TABLE + "2025-03-15,3,4,Ash,9"),
    "placed_without_games": {"a.csv": CUP, "b.csv": "event,date,place,player\nCup,2025-03-15,5,Elm"},
    "standings_differ": {"a.csv": CUP, "b.csv": "event,date,place,player\nCup,2025-03-15,1,Birch"},
}


def command(*arguments, outside=None, files=None, build=True):
    """Runs a command in a workspace of CUP, with `outside` as further files of the workspace's folder."""

    def run():
        if build:
            built(Path(), {"a.csv": CUP})
        for name, text in (outside or {}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)
        return its(put(Path(), {"a.csv": CUP} | (files or {})), *arguments).err

    return run


def build(**outside):
    return command(
        "build", "--no-report", outside={f"data/{name}": text for name, text in outside.items()}, build=False
    )


def by_hand(sql):
    def run():
        built(Path(), {"a.csv": CUP})
        with duckdb.connect("data/warehouse/its.duckdb") as db:
            db.execute(sql)
        return its(".", "build", "--no-report").err

    return run


def broken_link(name="b.csv"):
    put(Path(), {"a.csv": CUP})
    Path("data/raw", name).symlink_to("nowhere")
    return its(".", "build", "--no-report").err


def folder_away():
    built(Path(), {"shared/b.csv": CUP})
    Path("data/raw/shared").rename("away")
    return broken_link("shared")


def failing_export():
    build(**{"sql/a.sql": "SELECT player_name::INTEGER FROM players"})()
    return its(".", "export", "--out", "out").err


def forbidden_file():
    put(Path(), {"a.csv": CUP})
    with mock.patch("os.fstat", side_effect=OSError(errno.EACCES, "Permission denied")):
        return its(".", "check").err


def unrecognised():
    Path("b.csv").write_text("a,b,c,d\nAsh,7,Birch,3\nBirch,2,Elm,4\nElm,5,Ash,1")
    with pytest.raises(InputError) as refusal:
        Workspace(put(Path(), {"a.csv": CUP})).add("b.csv")
    return str(refusal.value)


CLOSED = json.dumps({"season": "16", "list": [["name:ash", 1500, 1, "Spain", 1]]})
JOBS = {
    "not_a_file": broken_link,
    "link_away": lambda: broken_link("shared"),
    "folder_away": folder_away,
    "export_failed": failing_export,
    "not_replaced": command("export", "--table", "games", "--out", ".", outside={"games.csv": "mine"}),
    "sql_hides_function": build(**{"sql/a.sql": "CREATE MACRO round(x) AS 0"}),
    "closed_list_changed": build(**{"closed/16/closed.json": CLOSED[:-1] + ', "outputs": {"world.csv": "0"}}'}),
    "cannot_open": forbidden_file,
    "answer_refused": lambda: (
        its(
            put(Path(), file(f"{PLAIN},event\n2025-03-15,Marten,7,Martel,3,A\n2025-04-15,Marter,7,Elm,3,B")),
            "review",
            "--ask",
            stdin="y\ny\n",
        ).err
    ),
    "closed_unfinished": command("close", "--season", "16", files=game(rounds=3), build=False),
    "closed_in_doubt": command("close", "--season", "16", files=game(country="GA"), build=False),
    "review_partial": command("review", files={"b.csv": game(op_1=77)["a.csv"]}, build=False),
    "review_saved": command("review", "--out", "r.csv", build=False),
    "reply_unclear": command("review", "--apply", "r.csv", outside={"r.csv": "id,answer\n,yes"}, build=False),
    "no_longer_open": command("review", "--apply", "r.csv", outside={"r.csv": "id,answer\nd-1,yes"}, build=False),
    "answers_recorded": command("review", "--apply", "r.csv", outside={"r.csv": "id,answer"}, build=False),
    "needs_an_edit": lambda: its(put(Path(), RAW_FILES["column_ignored"]), "review", "--ask", stdin="no\n").err,
    "proposal": unrecognised,
    "unused_columns": command("add", "b.csv", "--no-report", outside={"b.csv": game(player_1="Elm", notes=1)["a.csv"]}),
    "listed_twice": command("pair", "New", "--players", "list.txt", outside={"list.txt": "Ash\nASH"}, build=False),
    "awaited": command("pair", "a", files=game(op_1="", op_2=""), build=False),
    "newcomer": command("predict", "Ash", "Elm"),
    "left_out_of_forecast": command("predict", "Ash", "Birch", "--faction-1", "Elves"),
    "paired_with_themself": command("predict", "Ash", "ash"),
    "closed_unreadable": build(**{"closed/16/closed.json": "{"}),
    "closed_season": build(**{"closed/16/closed.json": CLOSED}),
    "closed_names_anonymous": build(**{"closed/16/closed.json": CLOSED, "raw/players.csv": "name,anonymous\nAsh,yes"}),
    "name_taken": command("check", "a.csv", outside={"a.csv": game(op_1=8)["a.csv"]}, build=False),
    "sql_failed": build(**{"sql/a.sql": "SELECT nonsense"}),
    "sql_not_allowed": build(**{"sql/a.sql": "COMMIT"}),
    "sql_changes_ours": build(**{"sql/a.sql": "DELETE FROM games"}),
    "kept_unsaved": build(**{"warehouse/its.duckdb.wal": "x"}),
    "kept_damaged": build(**{"warehouse/its.duckdb": "x"}),
    "kept_other_version": by_hand("UPDATE internal.build SET format_version = 99"),
    "kept_made_by_hand": by_hand("CREATE TABLE mine (a INT)"),
}


@pytest.fixture
def worded(monkeypatch):
    """The messages that are made from now on, by the problem's code."""
    found, fill = {}, words.fill
    codes = {id(entry["message"]): code for code, entry in words.catalogue("problems").items()}

    def spy(template, fields):
        text = fill(template, fields)
        found.setdefault(codes.get(id(template)), text)
        return text

    monkeypatch.setattr(words, "fill", spy)
    return found


def test_each_problem_has_a_case():
    assert sorted(RAW_FILES | JOBS) == sorted(words.catalogue("problems"))


@pytest.mark.sampled
@pytest.mark.parametrize("code", RAW_FILES)
def test_a_problem_of_raw_files(code, worded):
    try:
        problems = ingested(RAW_FILES[code]).problems
    except InputError as error:
        problems = error.problems
    assert worded[code] in [problem.message for problem in problems]
    assert "None" not in worded[code]


@pytest.mark.sampled
@pytest.mark.parametrize("code", JOBS)
def test_a_problem_of_a_job(code, worded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said = JOBS[code]()
    assert worded[code] in said


def test_written_tp_that_differ_are_named_and_do_not_count():
    data = ingested(game(tp_1=4))
    assert [problem.message for problem in data.problems] == ["Ash has 4 TP written, but the OP give 5, which count."]
    assert data.games["tp_1"].to_list() == [5]
