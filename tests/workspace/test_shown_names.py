"""When in doubt, a name is hidden; and no file is lost."""

import datetime as dt

import openpyxl
import pytest
import sheets
from helpers import CUP, built, ingested, its, pipeline, problems, put
from problem_cases import GRID, PINS, file

from its_analytics import InputError, WarehouseError, Workspace

GAMES = f"{PINS}A,2025-03-15,Quux,A1234,7,Birch,3\nB,2025-04-15,Elm,B7000,7,Birch,3\n"
LATER = "C,2025-05-15,{},7,Elm,3"
FORM = "date,Your name,Opponent,Your OP,Opponent OP,{}\n2025-03-15,Quux,Birch,7,3,{}\n2025-03-15,Elm,Fir,1,2,no"


def listed(text):
    return file(text, "players.csv")


HIDING = {
    "swapped digits": file(GAMES) | listed("name,pin,anonymous\nQuux,A1243,yes"),
    "swapped digits alone": file(GAMES) | listed("pin,anonymous\nA1243,yes"),
    "a letter off in the list": file(GAMES) | listed("name,anonymous\nQuuz,yes"),
    "a letter off in the results": file(GAMES + LATER.format("Quuxx,")) | listed("name,anonymous\nQuux,yes"),
    "a PIN off in the results": file(GAMES + LATER.format("Quux,A1235")) | listed("pin,anonymous\nA1234,yes"),
    "the full name": file(GAMES + LATER.format("Quentin Vale,"))
    | listed("nick,full name,anonymous\nQuux,Quentin Vale,yes"),
    "name and surname": file(GAMES + LATER.format("Quentin Vale,"))
    | listed("nick,name,surname,anonymous\nQuux,Quentin,Vale,yes"),
    "an initial": file(GAMES.replace("Quux", "Quux Vale") + LATER.format("Q. Vale,"))
    | listed("name,anonymous\nQuux Vale,yes"),
    "a row that is a comma short": file(GAMES) | listed("pin,name,club,anonymous\n,Quux,yes"),
    "a form's question": file(FORM.format("Hide my name?", "Yes")),
    "a side's column": file("date,player_1,op_1,player_2,op_2,anonymous 2\n2025-03-15,Birch,7,Quux,3,x"),
    "another header": file(GAMES) | listed("name,hide name\nQuux,yes\nElm,"),
    "a hidden sheet": file(
        sheets.xlsx(
            {"Games": [row.split(",") for row in GAMES.split()], "In": [["name", "private"], ["Quux", "yes"]]},
            hidden=["In"],
        ),
        "a.xlsx",
    ),
}


@pytest.mark.parametrize("name", HIDING)
def test_whoever_may_have_asked_is_hidden(name):
    data = ingested(HIDING[name])
    assert not problems(data)
    shown = str([data.players.select("id", "name", "pin").rows(), data.problems]).lower()
    assert not any(secret in shown for secret in ("quu", "vale", "a123"))
    assert "Birch" in data.players["name"]


@pytest.mark.parametrize(
    "files",
    [
        file(GAMES) | listed("name,anonymous\nQuux,#N/A"),
        file(GAMES) | listed("name,Publish my name?\nQuux,no"),
        file(GAMES) | file("name,anonymous\nQuux,#N/A", "entrants.csv"),
        file(GAMES) | listed("name,pin,anonymous\nElm,B7000,\nQuux;A1234;yes"),
        file(GAMES) | listed(""),
        file(FORM.format("Hide my name?", "#N/A")),
    ],
)
def test_a_wish_that_cannot_be_read_stops_even_a_build_that_skips(files):
    data = ingested(files)
    assert problems(data)
    assert not data.can_skip


def test_somebody_who_met_the_anonymous_player_or_says_no_is_shown():
    met = file(CUP.replace("Ash", "Tim").replace("Birch", "Tom")) | listed("name,anonymous\nTim,yes")
    says_no = file(GAMES + LATER.format("Quuz,")) | listed("name,anonymous\nQuux,yes\nQuuz,no")
    assert "Tom" in ingested(met).players["name"]
    assert "Quuz" in ingested(says_no).players["name"]


def hosted(folder):
    return b" ".join(path.read_bytes() for path in (folder / "reports").rglob("*") if path.is_file()).lower()


def test_a_new_wish_reaches_all_that_is_hosted_and_outlasts_its_row(tmp_path):
    club = Workspace(
        put(
            tmp_path,
            file(GAMES) | {"rulings.csv": "ruling,event,player,value,reason\npenalty,A,Birch,1,Rude to Mr Vale"},
        )
    )
    club.build()
    pipeline("recompute_season", tmp_path)
    club.export(tmp_path / "reports/tables", table="rankings")
    club.rankings(out=tmp_path / "reports/list.xlsx")
    assert b"quux" in hosted(tmp_path)

    put(tmp_path, listed("nick,full name,anonymous\nQuux,Quentin Vale,yes"))
    club.build(report=False)
    assert b"quux" not in hosted(tmp_path)
    assert b"mr vale" not in hosted(tmp_path)
    assert sorted(path.name for path in (tmp_path / "data/kept").rglob("*.*")) == ["list.xlsx", "rankings.csv"]
    assert (tmp_path / "reports/lists/16/world.csv").exists()
    (tmp_path / "in.txt").write_text("Quux\nElm")
    club.pair("New", players=tmp_path / "in.txt", out=tmp_path / "round.html")
    assert "Quux" not in (tmp_path / "round.html").read_text(encoding="utf-8")

    for text in ("name,anonymous\n", "name,anonymous\nQuux,"):
        with pytest.raises(InputError, match="would name"):
            built(tmp_path, listed(text))
    assert "Quux" in built(tmp_path, listed("name,anonymous\nQuux,no")).rankings()["player_name"]


def test_only_our_own_unchanged_outputs_are_replaced_or_deleted(tmp_path):
    club = built(tmp_path, {"cup.csv": CUP})
    [export] = club.export(tmp_path / "reports/lists/export", table="rankings")
    pipeline("recompute_season", tmp_path)
    world = tmp_path / "reports/lists/16/world.csv"
    (copy := world.with_name("my copy.csv")).write_bytes(world.read_bytes())
    club.report()
    assert export.exists()
    assert copy.exists()
    assert club.export(export.parent, table="rankings") == [export]
    export.write_bytes(edited := export.read_bytes().replace(b"Ash", b"Mine"))
    assert club.export(export.parent, table="rankings") == [export.with_stem("rankings.new")]
    assert export.read_bytes() == edited


def test_a_workbook_holds_times_and_refuses_a_text_that_is_too_long(tmp_path):
    (tmp_path / "data/sql").mkdir(parents=True)
    (tmp_path / "data/sql/times.sql").write_text("SELECT TIMESTAMP '2025-03-15 21:04' AS a, TIME '21:04' AS b")
    (tmp_path / "data/sql/long.sql").write_text("SELECT repeat('x', 40000) AS a, 1 AS b")
    club = built(tmp_path, {"cup.csv": CUP})
    [path] = club.export(tmp_path / "out", format="xlsx", table="times")
    cells = openpyxl.load_workbook(path).active[2]
    assert [cell.value for cell in cells] == [dt.datetime(2025, 3, 15, 21, 4), dt.time(21, 4)]
    assert all("hh:mm" in cell.number_format for cell in cells)
    with pytest.raises(WarehouseError, match="32,767"):
        club.export(tmp_path / "out", format="xlsx", table="long")


def test_replace_takes_a_correction_under_any_name_and_refuses_another_event(tmp_path):
    club = built(tmp_path, {"resultados.csv": CUP})
    (other := tmp_path / "resultados.csv").write_text(GAMES)
    with pytest.raises(InputError, match="holds an event that"):
        club.add(other, replace=True, report=False)

    (correction := tmp_path / "v2.xlsx").write_bytes(sheets.xlsx({"S": [*GRID[:-1], [*GRID[-1][:-1], 8]]}))
    assert "correction of resultados.csv" in its(tmp_path, "add", correction).err
    club.add(correction, replace=True, report=False)
    assert [path.name for path in (tmp_path / "data/raw").iterdir()] == ["resultados.xlsx"]
    assert (tmp_path / "data/kept/resultados.csv").read_text() == CUP
    assert club.table("games")["op_2"].to_list() == [3, 5, 8]


def test_replace_refuses_a_file_that_lacks_one_of_the_events(tmp_path):
    club = built(tmp_path, {"club.csv": CUP + "Open,2025-06-15,1,Ash,2,Dunn,9"})
    (new := tmp_path / "club.csv").write_text(CUP)
    with pytest.raises(InputError, match="holds an event that"):
        club.add(new, replace=True, report=False)
    new.write_text("".join(CUP.splitlines(keepends=True)[:-1]) + "Open,2025-06-15,1,Ash,2,Dunn,9")
    ran = its(tmp_path, "add", new, "--replace", "--no-report")
    assert "has only 3 results, but the file that it replaces had 4" in ran.err
