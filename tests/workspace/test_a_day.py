"""An organiser's day, with the commands and files of docs/guides/organiser.md."""

import csv
import random
import re
import shlex
from collections import Counter
from pathlib import Path

import naive_rules
import openpyxl
import pytest
from helpers import CUP, HEADER, ROOT, built, fill_in, its, put

from its_analytics import Workspace

PAGE = (ROOT / "docs/guides/organiser.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_five_rounds_of_23_players(tmp_path):
    """The page's own commands, for a larger field than its example. Rounds 4 and 5 repeat its plainest."""
    rng, played = random.Random(1), []
    files = dict(re.findall(r"```csv file=(\S+)\n(.*?)```", PAGE, re.DOTALL))
    commands = [shlex.split(line, comments=True)[1:] for line in re.findall(r"^its pair .*", PAGE, re.MULTILINE)]
    commands += [
        ["pair", "Spring Cup", "--players", "entrants.csv", "--out", f"data/raw/spring-{n}.xlsx"] for n in (4, 5)
    ]
    more = "".join(f"Player {n},B{n:04},Nomads,{['Wolves', 'Owls', 'Wolves', ''][n % 4]}\n" for n in range(18))
    Path("entrants.csv").write_text(files["entrants.csv"] + more)
    club_of = {row["name"]: row["club"] for row in csv.DictReader(Path("entrants.csv").read_text().splitlines())}
    put(tmp_path, {"events.csv": files["data/raw/events.csv"].replace(",3,ES", ",5,ES")})
    for number, command in enumerate(commands, 1):
        ran = its(".", *command, "--seed", 7)
        assert ran.status == 0, ran.err
        played += fill_in(f"data/raw/spring-{number}.xlsx", rng)
        if number == 3:
            put(tmp_path, {"rulings.csv": files["data/raw/rulings.csv"]})
            corrected = fill_in("data/raw/spring-1.xlsx", rng)
            played = [game for game in played if game["round"] != 1] + corrected

    seated = [{game[f"player_{side}"] for game in played if game["round"] == n for side in (1, 2)} for n in range(1, 6)]
    assert [(len(names - {"BYE"}), "Fir" in names, "Elm" in names) for names in seated] == [
        (23, False, True),
        (24, True, True),
        *[(24, True, False)] * 3,
    ]
    first = [game for game in played if game["round"] == 1 and game["table"]]
    assert not [game for game in first if club_of[game["player_1"]] == club_of[game["player_2"]] != ""]
    sittings = Counter((game[f"player_{side}"], game["table"]) for game in played if game["table"] for side in (1, 2))
    assert sum(times - 1 for times in sittings.values()) <= 2
    found = built(tmp_path).standings().select("player_name", "place", "tp", "op", "vp", "opponents_op")
    assert found.rows_by_key("player_name", unique=True) == naive_rules.standings(
        played, "17", ringers=["Referee"], penalties={"Dunn": 2}
    )


def test_without_stated_rounds_our_sheets_are_under_way(tmp_path):
    Path("list.txt").write_text("\n".join("ABCDE"))
    ran = its(
        put(tmp_path, {"events.csv": "event,date\nCup,2025-03-15"}),
        "pair",
        "Cup",
        "--players",
        "list.txt",
        "--out",
        "data/raw/1.xlsx",
    )
    assert "For 5 players, the ITS rules suggest 3" in ran.err
    fill_in("data/raw/1.xlsx", random.Random(1))
    assert not built(tmp_path).standings()["is_final"].any()
    Workspace().pair("Cup", rounds=2, out="data/raw/2.xlsx")
    assert "already paired" in its(".", "pair", "Cup", "--out", "2.html").err
    fill_in("data/raw/2.xlsx", random.Random(1))
    assert "is over: all its 2 rounds" in its(".", "pair", "Cup").err


def test_a_postponed_league_game_does_not_block_the_next_week(tmp_path):
    games = HEADER + "L,2025-03-15,1,Ash,7,Birch,3\nL,2025-03-15,1,Cedar,,Dunn,"
    put(tmp_path, {"a.csv": games, "events.csv": "event,kind\nL,league"})
    assert Workspace().pair("L", date="2025-03-22").height == 2


def test_names_stay_text_on_the_page_and_in_the_workbook(tmp_path):
    Path("list.txt").write_text("<script>x</script>\n=1+1")
    Workspace(put(tmp_path, {"events.csv": "event,date"})).pair("Cup", players="list.txt", out=["r.html", "r.xlsx"])
    assert "<script>" not in Path("r.html").read_text("utf-8")
    assert "f" not in {cell.data_type for cell in openpyxl.load_workbook("r.xlsx").active[2]}


def test_an_unknown_scenario_is_pointed_out_before_its_round(tmp_path):
    put(tmp_path, {"a.csv": CUP, "events.csv": "event,date,scenarios\nNew,2025-04-01,Suplies"})
    (entrants := tmp_path / "entrants.txt").write_text("Ash\nBirch\n")
    notes = its(tmp_path, "pair", "New", "--players", entrants).err
    assert 'We do not know the scenario "Suplies". Did you mean "Supplies"?' in notes.splitlines()


def test_an_entrants_unknown_faction_is_pointed_out(tmp_path):
    put(tmp_path, {"a.csv": CUP})
    (entrants := tmp_path / "entrants.csv").write_text("name,faction\nAsh,Nomadz\nBirch,tohaa\n")
    notes = its(tmp_path, "pair", "New", "--players", entrants, "--date", "2025-04-01").err
    assert [line for line in notes.splitlines() if "faction" in line] == [
        'We do not know the faction "Nomadz". Did you mean "Nomads"?'
    ]


def test_a_new_name_that_may_be_a_slip_is_pointed_out(tmp_path):
    put(tmp_path, {"a.csv": CUP})
    (entrants := tmp_path / "entrants.txt").write_text("Ash\nCedra\nElm\nFir\n")
    notes = its(tmp_path, "pair", "New", "--players", entrants, "--date", "2025-04-01").err
    assert [line for line in notes.splitlines() if "typing mistake" in line] == [
        '"Cedra" is new, but the rankings have a "Cedar". If that is a typing mistake, pair again.'
    ]
    assert (
        '"Dun" is much like "Dunn"'
        in its(put(tmp_path, {"a.csv": CUP + "Cup,2025-03-15,2,Dunn,4,Birch,6"}), "pair", "Cup", "--add", "Dun").err
    )
