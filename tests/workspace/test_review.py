"""`its review`: each doubt can be answered, has the effect that it asks about, and is never asked again."""

from pathlib import Path

import openpyxl
import pytest
from helpers import CASES, CUP, all_tables, as_csv, built, copy_of, its, put, rows, shared, snapshot
from messy_season import merges_and_splits, messy_season

from its_analytics import Workspace

COUNTS = "SELECT (SELECT count(*) FROM events), (SELECT count(*) FROM players), (SELECT count(*) FROM games)"
TWO_NAMES = {"a.csv": CUP, "b.csv": "event,date,player_1,op_1,player_2,op_2\nOpen,2025-04-15,Cedra,7,Elm,3"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answer_all(answer):
    assert its(".", "review", "--out", "r.csv").status == 0
    Path("r.csv").write_text(as_csv([row | {"answer": answer} for row in rows(Path("r.csv"))]), encoding="utf-8")
    return its(".", "review", "--apply", "r.csv")


# Events, players and games after a yes, and after a no.
@pytest.mark.parametrize(
    ("case", "yes", "no"),
    [
        ("bye-entered-early", (1, 5, 6), (2, 5, 6)),
        ("event-under-two-names", (1, 5, 6), (2, 5, 12)),
        ("league-without-kind", (1, 4, 4), (2, 4, 4)),
        ("name-forms", (2, 3, 2), (2, 4, 2)),
        ("names-swapped", (1, 4, 2), (1, 4, 2)),
        ("one-pin-two-strangers", (2, 3, 2), (2, 4, 2)),
        ("reports-disagree", (1, 4, 2), (1, 4, 2)),
        ("submitted-twice", (1, 4, 2), (1, 4, 3)),
        ("two-events-one-name", (1, 4, 2), (2, 4, 2)),
        ("winner-at-level-scores", (1, 2, 1), None),
        ("year-mistyped", (1, 5, 6), (2, 5, 6)),
    ],
)
@pytest.mark.parametrize("answer", ["yes", "no"])
def test_an_answer_has_its_effect_and_closes_the_doubt(case, yes, no, answer, tmp_path):
    copy_of(CASES / f"doubt-{case}", tmp_path)
    applied = answer_all(answer)
    assert (applied.status, "0 open doubts" in applied.err) == (0, True), applied.err
    if counts := yes if answer == "yes" else no:
        club = built(tmp_path)
        assert club.query(COUNTS).row(0) == counts
        assert club.query("SELECT message FROM problems WHERE severity = 'warning'").is_empty()
        assert club.table("rulings")["matched"].all()


@pytest.mark.parametrize(
    ("case", "answer", "op"),
    [
        ("names-swapped", "yes", 2),
        ("names-swapped", "no", 3),
        ("reports-disagree", "yes", 3),
        ("reports-disagree", "no", 6),
    ],
)
def test_whose_result_it_is(case, answer, op, tmp_path):
    copy_of(CASES / f"doubt-{case}", tmp_path)
    answer_all(answer)
    assert built(tmp_path).query("SELECT op FROM results WHERE player_name = 'Zoé'").item() == op


def test_a_state_and_an_ignored_column(tmp_path):
    put(tmp_path, {"a.csv": CUP, "players.csv": "name,country\nAsh,GA\nBirch,CA", "events.csv": "event,Size\nCup,300"})
    assert sorted(Workspace().review()["code"]) == ["column_ignored", "state_or_country"]
    assert "0 open doubts" in answer_all("yes").err
    assert built(tmp_path).query("SELECT country FROM players ORDER BY player_id LIMIT 2").rows() == [("US",), ("CA",)]


def reviewed(folder):
    assert its(folder, "review", "--out", "r.csv").status == its(folder, "review", "--apply", "r.csv").status == 0
    return built(folder)


def test_thirty_sheets(tmp_path):
    people = rows(copy_of(CASES / "review-thirty-sheets", tmp_path) / "expected/people.csv")
    truth = {(row["source_file"], int(row["source_row"]), n % 2 + 1): row["person"] for n, row in enumerate(people)}
    ran = its(tmp_path, "build", "--no-report")
    assert (ran.status, len(ran.err.splitlines())) == (0, 2)
    assert "open doubts" in ran.err.splitlines()[-1]
    assert merges_and_splits(Workspace(), truth)[0] == 0
    merges, splits = merges_and_splits(club := reviewed(tmp_path), truth)
    assert (merges, splits <= 3) == (0, True)
    assert not club.query("FROM players WHERE pin IS NOT NULL AND contains(player_name, '\"')").height


@pytest.mark.parametrize("seed", range(2))
def test_a_generated_season(seed, tmp_path):
    files, truth = messy_season(seed)
    merges, splits = merges_and_splits(reviewed(put(tmp_path, files)), truth)
    assert (merges, splits <= 3) == (0, True)


def test_the_demo_raises_no_doubt(demo):
    assert Workspace(demo).review().is_empty()


@pytest.mark.parametrize("name", ["ninth_age", "pool_cup"])
def test_real_results_raise_few_doubts(name, tmp_path):
    assert Workspace(copy_of(shared(name), tmp_path)).review().height < 20


def test_a_workbook_with_drop_downs_and_a_reason(tmp_path):
    its(put(tmp_path, TWO_NAMES), "review", "--out", "r.xlsx")
    book = openpyxl.load_workbook("r.xlsx")
    assert book.active.data_validations.dataValidation[0].formula1 == '"yes,no"'
    book.active["B2"], book.active["C2"] = "Sí", "I asked her"
    book.save("r.xlsx")
    assert "r.new.xlsx" in its(".", "review", "--out", "r.xlsx").err  # the answers are not yet recorded
    assert Workspace().review(apply="r.xlsx").is_empty()
    assert built(tmp_path).table("rulings").select("ruling", "player_id", "reason").rows() == [
        ("same", "name:cedar", "I asked her")
    ]
    before = snapshot(tmp_path / "data/raw")
    assert "no longer open" in its(".", "review", "--apply", "r.xlsx").err
    assert snapshot(tmp_path / "data/raw") == before


@pytest.mark.parametrize(
    "old",
    [
        b"ruling,event,date,round,player,other,value,reason\r\nkeep,Cup",
        "Ruling;Event;By\nkeep;Cup;Zoé".encode("cp1252"),
    ],
)
def test_earlier_rulings_stay(old, tmp_path):
    ran = its(put(tmp_path, TWO_NAMES | {"rulings.csv": old}), "review", "--ask", stdin="n\n")
    assert "Recorded 1 answer" in ran.err
    assert built(tmp_path).table("rulings")["ruling"].to_list() == ["keep", "different"]
    assert ("Zoé" in Path("data/raw/rulings.csv").read_text(encoding="utf-8")) == (b"By" in old)


def test_answers_that_contradict_the_games_are_not_recorded(tmp_path):
    text = "event,date,player_1,op_1,player_2,op_2\nA,2025-03-15,Marten,7,Martel,3\nB,2025-04-15,Marter,7,Elm,3\n"
    put(tmp_path, {"a.csv": text})
    assert "is not recorded" in answer_all("yes").err
    assert built(tmp_path).table("rulings").height == 1


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_an_anonymous_player_stays_so(answer, tmp_path):
    put(tmp_path, TWO_NAMES | {"players.csv": "name,anonymous\nCedar,yes"})
    assert "ced" not in its(".", "review", "--format", "json").out.lower()
    answer_all(answer)
    built(tmp_path)
    assert "cedar" not in str(all_tables(tmp_path)).lower()
    assert "ced" not in str(Workspace().table("rulings").rows()).lower()


def test_a_name_beside_anothers_pin_leads_nobody_there(tmp_path):
    games = [
        "Javier García,A42,Mike,B7",
        '"García, Javier",,Zed,',
        "Javier García,B7,Mike,A42",
        "Javier García,A42,Mike,B7",
    ]
    lines = (f"E{n},2026-0{n}-15,{game},{n},0" for n, game in enumerate(games, 1))
    put(tmp_path, {"a.csv": "\n".join(["event,date,player_1,pin_1,player_2,pin_2,op_1,op_2", *lines])})
    answer_all("yes")
    assert built(tmp_path).table("games")["player_id_1"].to_list() == ["A42"] * 4


def test_a_later_report_does_not_count_by_an_earlier_ruling(tmp_path):
    log = copy_of(CASES / "doubt-reports-disagree", tmp_path) / "data/raw/league.csv"
    answer_all("yes")
    log.write_text(log.read_text("utf-8") + "03/16/2025 09:00:00,1,Muñoz,Zoé,9,0\n", "utf-8")
    assert Workspace().review()["code"].to_list() == ["reports_disagree"]
