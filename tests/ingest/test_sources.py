"""Results as they come from the official manager, from forms and from clubs."""

import datetime as dt
import json
import random
from itertools import product
from urllib.parse import quote

import pytest
import sheets
from helpers import CUP, built, error, games, ingested, its, problems, rows, shared, warning_codes

from its_analytics.names.army_codes import decode
from its_analytics.text import nearest


@pytest.mark.parametrize("seed", range(2))
def test_the_managers_file_gives_its_games(seed):
    played = sheets.random_games(random.Random(seed))
    files = {"x.json": json.dumps(sheets.manager_file(played))}
    found = games(files, "round", "scenario", "player_1", "op_1", "vp_1", "player_2", "op_2", "vp_2")
    columns = ("round", "scenario", "player_1", "op_1", "vp_1", "player_2", "op_2", "vp_2")
    assert {row for row in found if row[5]} == {
        tuple(game[name] for name in columns) for game in played if game["player_2"] != "BYE"
    }
    assert len(found) == len(played)
    assert set(games(files, "date", "points", "faction_1")) == {(dt.date(2025, 3, 15), 300, "Nomads")}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("1742029200000", "1742029200", "milliseconds"),
        ('"code": "VP"', '"code": "OP"', "each code only once"),
        ('{"player1": {"identityId": "id ', '{"player1": {"identityId": "other ', "rounds[0].matches[0].player1"),
        ('"matches"', '"games"', "rounds[0].matches"),
    ],
)
def test_a_managers_file_of_another_shape_is_refused(old, new, said):
    text = json.dumps(sheets.manager_file(sheets.random_games(random.Random(1))))
    assert said in error({"x.json": text.replace(old, new)})


def test_real_army_codes():
    for row in rows(shared("army_codes") / "codes.csv"):
        assert decode(row["code"])[:3] == (int(row["army_id"]), row["slug"], int(row["points"]))


def test_a_code_gives_the_faction():
    headers = ["Faction 1", "Player 1 Army Code", "Lista 1", "P1 list link"]
    forms = [str, quote, lambda code: code.rstrip("="), "https://example.org/army/list/{}".format]
    code = sheets.army_code(603, "shasvastii", 300, "Ñ" * 70)
    files = {
        f"cup {n}.csv": f"date,Player 1,OP 1,Player 2,OP 2,{header}\n2025-03-15,Ash {n},7,Birch {n},3,{form(code)}"
        for n, (header, form) in enumerate(product(headers, forms))
    }
    assert games(files, "faction_1") == [("Shasvastii Expeditionary Force",)] * len(files)


FORMS = [
    ("Timestamp|What is your nickname?|Who did you play against?|Your OP|How many OP did your opponent get?"
     "|Who had the first turn?", "I did", "They did"),
    ("Submitted at|Your ITS nickname|Opponent's nickname|Objective points you scored"
     "|Objective points your opponent scored|Who went first?", "Me", "My opponent"),
    ("Marca temporal|Tu nombre|¿Quién fue tu rival?|¿Cuántos puntos de objetivo has conseguido?"
     "|Puntos de objetivo de tu rival|¿Quién jugó primero?", "Yo", "Mi rival"),
    ("Marca de tiempo|¿Cuál es tu nick?|Nick de tu oponente|Tus PO|PO del oponente"
     "|¿Quién empezó?", "yo", "El oponente"),
    ("Horodateur|Votre pseudo|Pseudo de votre adversaire|Vos points d'objectif"
     "|Points d'objectif de votre adversaire|Qui a joué en premier ?", "Moi", "Mon adversaire"),
    ("Horodatage|Quel est ton nom ?|Contre qui as-tu joué ?|Combien de PO as-tu marqués ?"
     "|Combien de PO ton adversaire a-t-il marqués ?|Qui a commencé ?", "moi", "L'adversaire"),
]  # fmt: skip
TIMES = [
    lambda t: f"{t:%m/%d/%Y} {t.hour}:{t:%M:%S}",
    lambda t: f"{t:%d/%m/%Y %H:%M:%S}",
    lambda t: f"{t:%Y/%m/%d %I:%M:%S %p} GMT+1",
    lambda t: f"{t:%d.%m.%Y %H.%M.%S}",
    lambda t: f"{t:%d/%m/%Y %I:%M} {'p. m.' if t.hour > 11 else 'a. m.'}",
    lambda t: f"{t:%d/%m/%Y %Hh%M}",
    lambda t: t.isoformat(),
    lambda t: f"{(t - dt.datetime(1899, 12, 30)) / dt.timedelta(days=1):.6f}",
    lambda t: str(int(t.replace(tzinfo=dt.UTC).timestamp())),
]


@pytest.mark.parametrize("form", range(len(FORMS)))
def test_a_form_that_runs_newest_first(form):
    header, me, them = FORMS[form]
    log = [(21, "Ash|Birch|7|3", me), (13, "Cedar|Ash|2|9", them), (9, "Dunn|Cedar|5|5", me)]
    files = {}
    for n, written in enumerate(TIMES):  # a league for each way to write a time, on days of its own
        lines = [f"{written(dt.datetime(2025, 3, 15 + n, hour, 5))}|{game}|{first}" for hour, game, first in log]
        files[f"log {n}.csv"] = "\n".join([header, *lines]).replace("|", ";")
        files[f"log {n}.csv.toml"] = 'kind = "league"'
        files["rulings.csv"] = files.get("rulings.csv", "ruling,event") + f"\nkeep,log {n}"  # they are no copies
    in_order = [("Dunn", 5, "Cedar", 5, 1), ("Cedar", 2, "Ash", 9, 2), ("Ash", 7, "Birch", 3, 1)]
    assert games(files, "date", "player_1", "op_1", "player_2", "op_2", "first_turn") == [
        (dt.date(2025, 3, 15 + n), *game) for n in range(len(TIMES)) for game in in_order
    ]


@pytest.mark.parametrize(
    "header",
    ["Winning Faction,Losing Faction", "Facción ganadora,Facción perdedora", "Faction du vainqueur,Faction du perdant"],
)
def test_factions_by_outcome(header):
    text = f"Date,Player 1,Player 2,OP 1,OP 2,{header}\n2025-03-15,Ash,Birch,2,9,Tohaa,Nomads"
    assert games({"a.csv": text}, "faction_1", "faction_2") == [("Nomads", "Tohaa")]


@pytest.mark.parametrize(
    ("name", "above"),
    [
        ("a.csv", "Tournament: Spring\nDate: 15 March 2025\nPoints: 400"),
        ("a.csv", "TORNEO:,Spring\nFECHA:,15/03/2025,PUNTOS:,400"),
        ("a.csv", "Tournoi : Spring\nDate : 15.03.2025\nPoints d'armée : 400 pts"),
        ("results_2025-03-15.csv", "Event,Spring\nArmy points,400"),
        ("15 marzo 2025 400pts.csv", "Evento: Spring"),
    ],
)
def test_facts_where_people_write_them(name, above):
    data = ingested({name: f"{above}\n\nPlayer 1,OP 1,Player 2,OP 2\nAsh,7,Birch,3"})
    assert data.events.select("event_name", "start_date", "tier").rows() == [("Spring", dt.date(2025, 3, 15), "top")]
    assert {problem.code for problem in data.problems} == {"hint_used"}


@pytest.mark.parametrize(
    "text",
    [
        "Player,Ash,Birch,Cedar\nAsh,,7-3,\nBirch,3-7,,5:5\nCedar,,5:5,",
        ";Ash;Birch;Cedar;Total\nAsh;-;7;;7\nBirch;3;-;5;8\nCedar;;5;-;5",
        "vs,Ash,Birch,Cedar\nAsh,X,7 – 3 (200-100),\nBirch,,X,5-5 (80-90)\nCedar,,,X",
    ],
)
def test_a_grid(text):
    found = games({"log 2025-03-15.csv": text}, "player_1", "op_1", "player_2", "op_2")
    assert sorted(found) == [("Ash", 7, "Birch", 3), ("Birch", 5, "Cedar", 5)]


@pytest.mark.parametrize(
    "text",
    [
        "Round,Winner,Loser\n1,Ash,Birch\n2,Cedar,Ash",
        "Ronda,Ganador,Perdedor\n1,Ash,Birch\n2,Cedar,Ash",
        "Ronde,Joueur 1,Joueur 2,Vainqueur\n1,Birch,Ash,Ash\n2,Cedar,Ash,Cedar",
    ],
)
def test_games_without_scores_go_by_their_winner(text):
    found = games({"a 2025-03-15.csv": text}, "player_1", "player_2", "score_1", "op_1", "op_2")
    winners = [(one, two) if score == 1 else (two, one) for one, two, score, *_ in found]
    assert winners == [("Ash", "Birch"), ("Cedar", "Ash")]
    assert {game[3:] for game in found} == {(None, None)}


def test_games_without_scores_are_rated_and_left_out_of_op(tmp_path):
    club = built(tmp_path, {"a 2025-03-15.csv": "Round,Winner,Loser\n1,Ash,Birch\n2,Cedar,Ash"})
    assert club.query("SELECT count(op), list(DISTINCT tp ORDER BY tp) FROM results").row(0) == (0, [0, 4])
    ash = 1016 - 32 / (1 + 10 ** (-16 / 400))
    assert club.rankings().filter(player_name="Ash")["rating"][0] == pytest.approx(ash)
    assert club.query("SELECT count(mean_op) FROM faction_stats").item() == 0
    for line in ("standings", "player Ash", "player Ash --show opponents", "predict Ash Cedar", "backtest", "report"):
        ran = its(tmp_path, *line.split())
        assert ran.status == 0, ran.err
        assert "None" not in ran.out


def test_every_dropped_row_is_counted():
    data = ingested({"a.csv": CUP + "Total War,2025-04-20,1,Average Joe,7,Media,3\nTotal,,,,21,,20\nThanks"})
    assert [(file["rows"], file["rows_loaded"]) for file in data.source_files] == [(6, 4)]
    assert sorted(problem.row for problem in data.problems if problem.left_out) == [6, 7]


def test_another_code_page():
    files = {"a.csv": CUP.replace("Ash", "Paweł").encode("cp1250")}
    assert warning_codes(files) == ["doubtful_encoding"]
    files["a.csv.toml"] = 'encoding = "cp1250"'
    assert ("Paweł",) in games(files, "player_1")
    assert not warning_codes(files)


def test_kept_columns_leave_out_anonymous_players(tmp_path):
    text = "Date,Player 1,OP 1,Roll 1,Player 2,OP 2,Roll 2,Mail\n2025-03-15,Ash,7,12,Birch,3,4,a@example.org"
    files = {"a.csv": text, "settings.toml": 'keep = ["Roll"]', "players.csv": "name,anonymous\nBirch,yes"}
    assert built(tmp_path, files).table("details").rows() == [(1, "name:ash", "Roll", "12")]


def test_a_nickname_goes_before_a_full_name():
    listed = "Full name,ITS Nickname,ITS PIN\nAshley Wood,Ash,A0001"
    assert "Ash" in ingested({"a.csv": CUP, "players.csv": listed}).players.filter(id="A0001")["name"]


@pytest.mark.parametrize(("column", "text"), [("faction_1", "High Elf"), ("country", "US-CA")])
def test_nothing_far_is_suggested(column, text):
    data = ingested({"a.csv": f"date,player_1,op_1,player_2,op_2,{column}\n2025-03-15,Ash,7,Birch,3,{text}"})
    assert not [problem for problem in data.problems if "nearest" in str(problem) or "Did you" in str(problem)]
    assert nearest("Nomds", ["Nomads", "Tohaa"]) == "Nomads"


def test_a_chess_draw_is_not_blamed_on_excel():
    data = ingested({"a.csv": "date,player_1,player_2,score\n2025-03-15,Ash,Birch,1/2-1/2"})
    assert "Excel" not in str(problems(data)[0])


def test_a_scenario_above_the_header_and_a_name_that_differs():
    files = {
        "liga 2025-02-14.csv": "Fecha:,7 de marzo de 2025\nMisión: Suministros\nJugador 1,PO 1,Jugador 2,PO 2\nA,7,B,3"
    }
    assert games(files, "date", "scenario") == [(dt.date(2025, 3, 7), "Supplies")]
    assert warning_codes(files) == ["hint_differs"]


def test_what_they_played_is_a_faction():
    text = "Date,Your name,Who did you play?,What did they play?,Your OP,Their OP\n2025-03-15,Ash,Elm,Tohaa,7,3"
    assert games({"a.csv": text}, "faction_2") == [("Tohaa",)]
