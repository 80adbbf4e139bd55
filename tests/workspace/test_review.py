"""`its review`: each doubt can be answered, has the effect that it asks about, and is never asked again."""

import re
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest
from helpers import CASES, CUP, HEADER, all_tables, as_csv, built, copy_of, ingested, its, problems, put, rows, snapshot
from messy_season import merges_and_splits, messy_season
from rated import rated

from its_analytics import Workspace

TWO_NAMES = {"a.csv": CUP, "b.csv": "event,date,player_1,op_1,player_2,op_2\nOpen,2025-04-15,Cedra,7,Elm,3"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answer_all(answer):
    assert its(".", "review", "--out", "r.csv").status == 0
    Path("r.csv").write_text(as_csv([row | {"answer": answer} for row in rows(Path("r.csv"))]), encoding="utf-8")
    return its(".", "review", "--apply", "r.csv")


def ingest_of(folder):
    raw = folder / "data/raw"
    return ingested({path.name: path.read_bytes() for path in raw.iterdir()})


def rounds(*games, header=HEADER):
    return header + "\n".join(games)


class Case(NamedTuple):
    """Results with one doubt; and their numbers of events, players and games after a yes, and after a no.

    Each # becomes the case's number, so that all the cases can be in one workspace.
    """

    results: str
    yes: tuple
    no: tuple


PINS = "event,date,player_1,pin_1,op_1,player_2,pin_2,op_2\n"
LOG = "event,Timestamp,Week,Player,Opponent,Player OP,Opponent OP\n"
THREE_GAMES = ["2025-03-15,1,Ash #,7,Birch #,3", "2025-03-15,1,Cedar #,5,Dunn #,5", "2025-03-15,2,Ash #,2,Cedar #,9"]
A_CUP = [f"Cup #,{game}" for game in THREE_GAMES]
DOUBTS = {
    "bye entered early": Case(rounds(*A_CUP, "Cup #,2025-03-05,2,Birch #,,BYE,"), (1, 4, 3), (2, 4, 3)),
    "year mistyped": Case(rounds(*A_CUP, "Cup #,2024-03-15,2,Birch #,1,Dunn #,2"), (1, 4, 4), (2, 4, 4)),
    "event under two names": Case(rounds(*A_CUP, *(f"Open #,{game}" for game in THREE_GAMES)), (1, 4, 3), (2, 4, 6)),
    "two events under one name": Case(rounds(A_CUP[0], "Cup #,2025-03-22,1,Elm #,7,Fir #,3"), (1, 4, 2), (2, 4, 2)),
    "league without kind": Case(
        rounds(
            "Ladder #,2025-03-13,,Elm #,7,Fir #,3",
            "Ladder #,2025-03-15,,Ash #,5,Birch #,5",
            "Ladder #,2025-03-20,,Ash #,2,Elm #,8",
            "Ladder #,2025-03-30,,Birch #,2,Fir #,8",
        ),
        (1, 4, 4),
        (2, 4, 4),
    ),
    "name in two forms": Case(
        rounds("Cup #,2025-01-15,1,Javier García #,7,Elm #,3", 'Open #,2025-02-15,1,"García, Javier #",7,Ash #,3'),
        (2, 3, 2),
        (2, 4, 2),
    ),
    "one PIN for two strangers": Case(
        rounds("Cup #,2025-01-15,Muñoz,A#42,7,Elm #,,3", "Open #,2025-02-15,Gorse,A#42,7,Ash #,,3", header=PINS),
        (2, 3, 2),
        (2, 4, 2),
    ),
    "names swapped": Case(
        rounds("Cup #,2025-01-15,Ash #,,7,Hazel,B0002,3", "Cup #,2025-01-15,Elm #,,6,Zoé,B0004,2", header=PINS),
        (1, 4, 2),
        (1, 4, 2),
    ),
    "reports disagree": Case(
        rounds(
            "League #,2025-03-13 23:14:05,1,Ash #,Ivy,7,3",
            "League #,2025-03-14 08:00:00,1,Ivy,Ash #,6,4",
            "League #,2025-03-15 22:00:00,1,Elm #,Fir #,5,5",
            header=LOG,
        ),
        (1, 4, 2),
        (1, 4, 2),
    ),
    "submitted twice": Case(
        rounds(
            "League #,2025-03-13 23:14:05,,Ash #,Birch #,7,3",
            "League #,2025-03-13 23:14:09,,Ash #,Birch #,7,3",
            "League #,2025-03-15 22:00:00,,Elm #,Fir #,5,5",
            header=LOG,
        ),
        (1, 4, 2),
        (1, 4, 3),
    ),
    "winner at level scores": Case(
        rounds("Cup #,2025-03-15,1,Ash #,5,Elm #,5,Ash #", header=HEADER.replace("\n", ",winner\n")),
        (1, 2, 1),
        (0, 0, 0),
    ),
}
NUMBERS = {name: number for number, name in enumerate(DOUBTS, 10)}
COUNTS = """
    SELECT count(DISTINCT event_id), count(DISTINCT player_id), count(DISTINCT game_id)
    FROM results WHERE event_name LIKE '% {}'
"""


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_an_answer_has_its_effect_and_closes_the_doubt(answer, tmp_path):
    files = {f"{name}.csv": case.results.replace("#", str(NUMBERS[name])) for name, case in DOUBTS.items()}
    leagues = [f"League {NUMBERS[name]},league" for name in ("reports disagree", "submitted twice")]
    files["events.csv"] = "\n".join(["event,kind", *leagues])
    files["players.csv"] = "pin,name\nB0002,Zoé\nB0004,Hazel"
    put(tmp_path, files)
    applied = answer_all(answer)
    assert {row["where"].partition(".csv")[0] for row in rows(Path("r.csv"))} == DOUBTS.keys()
    assert applied.status == 0
    assert re.search(r"\b0 open doubts", applied.err), applied.err

    data = ingest_of(tmp_path)
    assert not problems(data, "warning")
    db = rated(data)
    assert db.sql("SELECT bool_and(matched) FROM rulings").fetchall() == [(True,)]
    counts = {name: db.sql(COUNTS.format(number)).fetchall()[0] for name, number in NUMBERS.items()}
    assert counts == {name: getattr(case, answer) for name, case in DOUBTS.items()}
    op = dict(db.sql("SELECT player_name, op FROM results WHERE player_name IN ('Zoé', 'Ivy')").fetchall())
    assert op == {"yes": {"Zoé": 2, "Ivy": 3}, "no": {"Zoé": 3, "Ivy": 6}}[answer]


def test_a_state_and_an_ignored_column(tmp_path):
    put(tmp_path, {"a.csv": CUP, "players.csv": "name,country\nAsh,GA\nBirch,CA", "events.csv": "event,Size\nCup,300"})
    assert sorted(Workspace().review()["code"]) == ["column_ignored", "state_or_country"]
    assert "0 open doubts" in answer_all("yes").err
    countries = dict(ingest_of(tmp_path).players.select("name", "country").rows())
    assert (countries["Ash"], countries["Birch"]) == ("US", "CA")


def reviewed(folder):
    assert its(folder, "review", "--out", "r.csv").status == its(folder, "review", "--apply", "r.csv").status == 0
    return ingest_of(folder)


def test_thirty_sheets(tmp_path):
    people = rows(copy_of(CASES / "review-thirty-sheets", tmp_path) / "expected/people.csv")
    truth = {(row["source_file"], int(row["source_row"]), n % 2 + 1): row["person"] for n, row in enumerate(people)}
    ran = its(tmp_path, "build", "--no-report")
    assert (ran.status, len(ran.err.splitlines())) == (0, 2)
    assert "open doubts" in ran.err.splitlines()[-1]
    assert merges_and_splits(ingest_of(tmp_path), truth)[0] == 0
    after = reviewed(tmp_path)
    merges, splits = merges_and_splits(after, truth)
    assert (merges, splits <= 3) == (0, True)
    assert not [name for name in after.players.drop_nulls("pin")["name"] if '"' in name]


@pytest.mark.parametrize("seed", range(2))
def test_a_generated_season(seed, tmp_path):
    files, truth = messy_season(seed)
    merges, splits = merges_and_splits(reviewed(put(tmp_path, files)), truth)
    assert (merges, splits <= 3) == (0, True)


def test_the_demo_raises_no_doubt(demo):
    assert Workspace(demo).review().is_empty()


def test_a_workbook_with_drop_downs_and_a_reason(tmp_path):
    its(put(tmp_path, TWO_NAMES), "review", "--out", "r.xlsx")
    book = openpyxl.load_workbook("r.xlsx")
    assert book.active.data_validations.dataValidation[0].formula1 == '"yes,no"'
    book.active["B2"], book.active["C2"] = "Sí", "I asked her"
    book.save("r.xlsx")
    assert "r.new.xlsx" in its(".", "review", "--out", "r.xlsx").err  # the answers are not yet recorded
    assert Workspace().review(apply="r.xlsx").is_empty()
    rulings = rated(ingest_of(tmp_path)).sql("SELECT ruling, player_id, reason FROM rulings").fetchall()
    assert rulings == [("same", "name:cedar", "I asked her")]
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
    assert "We recorded 1 answer" in ran.err
    assert [each.ruling for each in ingest_of(tmp_path).context.rulings] == ["keep", "different"]
    assert ("Zoé" in Path("data/raw/rulings.csv").read_text(encoding="utf-8")) == (b"By" in old)


def test_answers_that_contradict_the_games_are_not_recorded(tmp_path):
    text = "event,date,player_1,op_1,player_2,op_2\nA,2025-03-15,Marten,7,Martel,3\nB,2025-04-15,Marter,7,Elm,3\n"
    put(tmp_path, {"a.csv": text})
    assert "We did not record" in answer_all("yes").err
    data = ingest_of(tmp_path)
    assert (len(data.context.rulings), problems(data)) == (1, [])


def test_an_anonymous_player_stays_so_after_a_yes_or_a_no(tmp_path):
    two_more = HEADER + "Clash,2025-05-15,1,Marmot,7,Fir,3\nMelee,2025-06-15,1,Marmto,7,Gorse,3"
    put(tmp_path, TWO_NAMES | {"c.csv": two_more, "players.csv": "name,anonymous\nCedar,yes\nMarmot,yes"})
    assert not re.search("ced|marm", its(".", "review", "--format", "json").out.lower())
    its(".", "review", "--out", "r.csv")
    answers = [row | {"answer": answer} for row, answer in zip(rows(Path("r.csv")), ["yes", "no"], strict=True)]
    Path("r.csv").write_text(as_csv(answers), encoding="utf-8")
    assert "We recorded 2 answers" in its(".", "review", "--apply", "r.csv").err
    rulings = built(tmp_path).table("rulings")
    assert not re.search("cedar|marmot", str(all_tables(tmp_path)).lower())
    assert not re.search("ced|marm", str(rulings.rows()).lower())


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
    assert ingest_of(tmp_path).games["id_1"].to_list() == ["A42"] * 4


def test_a_later_report_does_not_count_by_an_earlier_ruling(tmp_path):
    log = copy_of(CASES / "doubt-reports-disagree", tmp_path) / "data/raw/league.csv"
    answer_all("yes")
    log.write_text(log.read_text("utf-8") + "03/16/2025 09:00:00,1,Muñoz,Zoé,9,0\n", "utf-8")
    assert Workspace().review()["code"].to_list() == ["reports_disagree"]
