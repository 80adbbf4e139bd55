"""Ways of writing results that real files of other games showed."""

import json

import pytest
from helpers import CUP, error, games, ingested, its, problems, put
from problem_cases import file

from its_analytics import Workspace
from its_analytics.ingest.read import limits

DATED = file("date = 2025-03-15", "a.csv.toml")


@pytest.mark.parametrize(
    "cells",
    [
        ("Win", "Draw", "Loss"),
        ("w", "d", "l"),
        ("Victoire", "Nul", "Défaite"),
        ("V", "N", "D"),
        ("G", "E", "P"),
        ("Won", "Tie", "Lost"),
        ("1.0", ".5", "0.0"),
        ("1", '"0,5"', "0"),
        ("1 - 0", "½–½", "0:1"),
        ("1-0", "0.5-0.5", "0-1"),
    ],
)
@pytest.mark.parametrize("header", ["player_1,player_2,Result", "Jugador,Rival,Resultado", "name1,name2,outcome"])
def test_a_result_is_the_first_players(header, cells):
    rows = "".join(f"\nA{n},B{n},{cell}" for n, cell in enumerate(cells))
    files = file(header + rows) | DATED
    if header.endswith("outcome"):
        files["a.csv.toml"] += '\n[columns]\nplayer_1 = "name1"\nplayer_2 = "name2"\nresult = "outcome"'
    assert games(files, "score_1", "op_1") == [(1, None), (0.5, None), (0, None)]


@pytest.mark.parametrize(("other", "score"), [("W", 0.5), ("V", 0), ("L", 0.5), ("E", 0)])
def test_the_column_settles_what_d_is(other, score):
    assert games(file(f"player_1,player_2,result\nA,B,D\nC,E,{other}") | DATED, "score_1")[0] == (score,)


def test_what_is_ambiguous_or_is_no_score_is_refused():
    assert "a draw or a defeat" in error(file("player_1,player_2,result\nA,B,D") | DATED)
    assert "forfeit" in error(file("player_1,op_1,player_2,op_2\nA,-1,B,0") | DATED)
    assert "before 1990" in error(file("date,player_1,op_1,player_2,op_2\n30/12/1899,A,1,B,0"))


def test_a_result_beside_scores_is_checked_and_one_of_scores_is_the_op():
    assert ingested(file("player_1,op_1,player_2,op_2,result\nA,7,B,3,L") | DATED).held.height == 1
    assert games(file("player_1,player_2,result\nA,B,1-0\nC,D,7-3") | DATED, "op_1") == [(1,), (7,)]


@pytest.mark.parametrize(("header", "cell"), [("{} PO/PV", "7 / 213"), ("OP-VP-TP ({})", "7-213-5")])
def test_several_scores_in_one_cell(header, cell):
    text = f"J1,{header.format('J1')},J2,{header.format('J2')}\nA,{cell},B,{cell.replace('7', '2').replace('5', '0')}"
    assert games(file(text) | DATED, "op_1", "vp_1", "op_2") == [(7, 213, 2)]


@pytest.mark.parametrize(
    ("start", "cells"),
    [
        ("Timestamp,Username,Score", "2025/03/10 9:04:05 PM GMT+1,a@example.org,0 / 5"),
        ("Timestamp,Username,Score", "2025/03/10 21:04:05,,"),
        ("Marca temporal,Nombre de usuario,Puntuación", "10/3/2025 21:04:05,a@example.org,"),
        (
            "Id,Hora de inicio,Hora de finalización,Correo electrónico,Nombre",
            "1,2025-03-10 21:00,2025-03-10 21:04,anonymous,",
        ),
        (
            "ID,Heure de début,Heure de fin,Adresse de messagerie,Nom",
            "1,2025-03-10 21:00,2025-03-10 21:04,a@example.org,Real Name",
        ),
    ],
)
def test_forms_as_they_are_really_saved(start, cells):
    questions = "What is your name?,Who was your opponent?,How many OP did you score?,How many OP did they score?"
    files = file(f"{start},{questions}\n{cells},Ash,Birch,7,3") | file('date_order = "dmy"', "settings.toml")
    assert games(files, "player_1", "op_1", "player_2", "op_2") == [("Ash", 7, "Birch", 3)]


def test_an_email_address_is_never_a_name():
    files = file(CUP.replace("Ash", "ash@example.org"))
    assert "@" not in error(files) + str(ingested(files).held.rows())
    assert games(files | file("kind,alias,name\nplayer,ash@example.org,Ash", "aliases.csv"), "player_1")[0] == ("Ash",)


def knockout(*names):
    rows = [
        (0, "A,7,B,3"),
        (0, "C,7,D,3"),
        (0, "E,7,F,3"),
        (0, "G,7,H,3"),
        (1, "A,7,C,3"),
        (1, "E,7,G,3"),
        (2, "A,2,E,3"),
    ]
    return "round,player_1,op_1,player_2,op_2\n" + "".join(f"{names[n]},{row}\n" for n, row in rows)


@pytest.mark.parametrize("names", [(8, 4, 2), (4, 2, 1)])
def test_rounds_named_for_those_who_are_left(names):
    assert games(file(knockout(*names)) | DATED) == games(file(knockout(1, 2, 3)) | DATED)


def test_a_replayed_final_and_a_consolation_final():
    more = "Final (replay),A,9,E,1\nConsolation final,{},7,{},3"
    for pair, cut in ((("C", "G"), 3), (("B", "D"), None)):
        text = knockout(1, "Semi-final", "Final").replace("A,2,E,3", "A,3,E,3") + more.format(*pair)
        assert set(games(file(text) | DATED, "round", "cut")[-3:]) == {(3, 2), (3, cut), (4, 1)}


def test_a_rematch_after_other_games_is_a_game():
    rows = ["10:05,A,7,B,3", "12:05,A,2,C,9", "14:05,C,2,D,9", "15:05,D,2,E,9", "18:30,B,3,A,7"]
    assert len(games(file("date,player_1,op_1,player_2,op_2\n" + "\n".join(f"2025-03-15 {row}" for row in rows)))) == 5


@pytest.mark.parametrize(
    ("time", "held"),
    [("2025-09-01T01:30:00Z", 1), ("1756690200", 1), ("2025-09-01 01:30", 0), ("2025-09-02T01:30:00Z", 0)],
)
def test_a_time_in_utc_at_a_seasons_edge_waits(time, held):
    files = file(f"date,player_1,op_1,player_2,op_2\n{time},A,7,B,3")
    assert ingested(files).held.height == held
    assert ingested(files | file('season = "16"', "a.csv.toml")).held.is_empty()


def test_a_final_table_with_games_in_it_waits_unless_the_games_are_beside_it():
    table = file("event,date,rounds,place,player,R1,R2\nCup,2025-03-15,2,1,Cedar,=3,+2\nCup,2025-03-15,2,2,Ash,+4,-1")
    assert ingested(table).held.height == 2
    assert ingested(table | file(CUP, "b.csv")).doubts == []


def test_an_inner_list_adds_no_games():
    record = {
        "date": "2025-03-15",
        "player_1": "A",
        "op_1": 7,
        "player_2": "B",
        "op_2": 3,
        "legs": [{"n": 1}, {"n": 2}],
    }
    assert len(games(file(json.dumps({"games": [record], "players": [{"name": "A"}]}), "a.json"))) == 1


def through(query, text="A,7,B,3\nC,#N/A,D,1"):
    return file(text) | file(query, "a.csv.sql") | DATED


GAMES = "SELECT row + 10 AS row, c1 AS player_1, c2 AS op_1, c3 AS player_2, c4 AS op_2 FROM source"


def test_a_query_keeps_rows_and_lost_cells():
    data = ingested(through(f"-- mine\n{GAMES};"))
    assert [(each.code, each.row) for each in problems(data, "warning")] == [("error_cell", 12)]
    assert data.games["at"].item() % 2**32 == 11


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("FROM read_text('pyproject.toml')", "fails"),
        ("FROM source; FROM source", "exactly one SELECT"),
        ("COPY source TO 'out.csv'", "exactly one SELECT"),
        ("SELECT count(*) FROM range(1e13::BIGINT) t(n) WHERE n % 7 = 8 OR hash(n) = 1", "takes over"),
        ("SELECT list(n) FROM range(1e9::BIGINT) t(n)", "of memory"),
        ("FROM range(1e9::BIGINT)", "our limit is"),
    ],
)
def test_a_query_is_sealed_and_limited(query, message, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_SECONDS", 0.3 if message == "takes over" else 20)
    monkeypatch.setattr(limits, "QUERY_MEMORY", "50 MB")
    monkeypatch.setattr(limits, "QUERY_ROWS", 5000)
    assert message in error(through(query))


def test_add_takes_a_query_along_and_can_skip_its_errors(tmp_path):
    for name, text in through(GAMES, "A,7,B,3\nC,77,D,1").items():
        (tmp_path / name).write_text(text)
    club = put(tmp_path / "club", {"cup.csv": CUP})
    assert "through a.csv.sql" in its(club, "check", tmp_path / "a.csv").out
    assert its(club, "add", tmp_path / "a.csv").status == 1
    assert Workspace(club).add(tmp_path / "a.csv", kind="league", skip_invalid=True, report=False).held == 1
    assert (club / "data/raw/a.csv.sql").read_text() == GAMES


@pytest.mark.parametrize("whole", ["Total", "Total OP", "Final"])
def test_a_score_beside_a_total_waits(whole):
    text = f"Round,Player 1,Objectives 1,{whole} 1,Player 2,Objectives 2,{whole} 2\n1,Ash,4,6,Birch,5,5"
    assert ingested(file(text) | DATED).held.height == 1


def test_false_is_no_draw():
    assert ingested(file("Round,Player 1,Player 2,Winner\n1,Ash,Birch,Ash\n1,Cedar,Dunn,FALSE") | DATED).findings.failed
