"""Each file is opened and decoded once, and each sheet is recognised on its own."""

import builtins
from collections import Counter
from pathlib import Path

import pytest
import sheets
from helpers import CUP, HEADER, OPEN, games, ingested, its, problems, put

from its_analytics import Workspace
from its_analytics.ingest import opening
from its_analytics.ingest.propose import proposal
from its_analytics.ingest.reshape import stage


def grid(text):
    return [line.split(",") for line in text.splitlines()]


FILES = {
    "cup.xlsx": sheets.xlsx({"Games": grid(CUP), "Entrants": grid("Name,Stay anonymous?\nBirch,yes")}),
    "open.csv": "event,date,round,table,player_1,op_1,player_2,op_2\n"
    "Open,2025-05-01,1,A,Elm,7,Fir,3\nOpen,2025-05-01,2,12,Fir,,Elm,\n",
    "open.csv.toml": "rounds = 2",
    "aliases.csv": "kind,alias,name\nplayer,Ashley,Ash",
    "players.csv": "name,country\nAsh,ES",
    "settings.toml": 'date_order = "dmy"',
}


@pytest.fixture
def decoded(monkeypatch):
    """How often each file has been decoded, by its name."""
    counts = Counter()

    def counted(read):
        def call(file):
            counts[file.name] += 1
            return read(file)

        return call

    for module, name in ((opening, "read_sheets"), (opening, "read_keys"), (proposal, "read_sheets")):
        monkeypatch.setattr(module, name, counted(getattr(module, name)))
    return counts


@pytest.mark.parametrize(
    ("more", "status"),
    [({}, 0), ({"wrong.csv": HEADER + "Mini,2025-06-01,1,Elm,7,Elm,3", "unknown.csv": "a,b\n1,2"}, 1)],
    ids=["sound", "with errors"],
)
def test_a_build_opens_and_decodes_each_file_once(more, status, tmp_path, decoded, monkeypatch):
    put(tmp_path, FILES | more)
    opened, real_open = Counter(), builtins.open

    def counted_open(path, *arguments, **options):
        if isinstance(path, str | Path) and Path(path).parent == tmp_path / "data/raw":
            opened[Path(path).name] += 1
        return real_open(path, *arguments, **options)

    monkeypatch.setattr("builtins.open", counted_open)
    monkeypatch.setattr("io.open", counted_open)
    assert its(tmp_path, "build", "--no-report").status == status
    assert opened == decoded == dict.fromkeys(FILES | more, 1)
    if status == 0:
        club = Workspace(tmp_path)
        assert club.query("SELECT round, table_number FROM pairings").rows() == [(2, 12)]
        assert "Birch" not in club.table("players")["player_name"]


def test_the_demo_stands_in_for_a_blank_sheet_which_is_read_once(decoded):
    files = {"results.csv": HEADER, "players.csv": "name\nAsh", "demo/cup.csv": CUP, "demo/players.csv": "name\nDunn"}
    assert len(games(files)) == 3
    assert decoded == dict.fromkeys(files, 1)


def test_checking_and_adding_a_known_layout_decode_each_file_once(tmp_path, decoded):
    (tmp_path / "open.csv").write_text(OPEN)
    put(tmp_path, {"cup.csv": CUP})
    for command in (["check"], ["add", "--no-report"]):
        decoded.clear()
        assert its(tmp_path, *command, tmp_path / "open.csv").status == 0
        assert decoded == {"cup.csv": 1, "open.csv": 1}


def test_no_reading_is_proposed_for_a_file_over_a_limit(tmp_path, decoded):
    assert its(put(tmp_path, {"wide.csv": "x," * 2000}), "check").status == 1
    assert decoded == {"wide.csv": 1}


def test_sheets_with_equal_readings_are_split_together(monkeypatch):
    batches, split_cells = [], stage.split_cells
    monkeypatch.setattr(stage, "split_cells", lambda batch, *rest: batches.append(batch) or split_cells(batch, *rest))
    spanish = "Resultados\n\nEvento,Fecha,Ronda,Jugador 1,PO 1,Jugador 2,PO 2\nCopa,2025-06-01,1,Elm,7,Fir,3"
    assert len(games({"a.csv": CUP, "b.csv": OPEN, "c.csv": spanish})) == 5
    assert list(map(len, batches)) == [3]


FORM = """Timestamp,Your name,Who was your opponent?,How many OP did you score?,How many OP did your opponent score?
2025-03-10 21:04:05,Ash,Birch,7,3
2025-03-13 21:04:05,Birch,Cedar,6,5"""


def test_a_form_counts_beside_a_standings_sheet():
    book = sheets.xlsx({"Answers": grid(FORM), "Table": grid("Place,Player\n1,Birch\n2,Ash\n3,Cedar")})
    files = {"league.xlsx": book, "league.xlsx.toml": 'kind = "league"\ndate = 2025-03-10\nrounds = 2'}
    assert games(files, "player_1", "op_1", "player_2", "op_2") == [("Ash", 7, "Birch", 3), ("Birch", 6, "Cedar", 5)]


def test_a_form_that_repeats_the_games_beside_it_adds_none():
    played = "date,round,player_1,op_1,player_2,op_2\n2025-03-10,1,Ash,7,Birch,3\n2025-03-13,2,Birch,6,Cedar,5"
    files = {"league.xlsx.toml": 'kind = "league"'}
    files["league.xlsx"] = sheets.xlsx({"Answers": grid(FORM), "Games": grid(played)})
    assert games(files, "round", "player_1", "player_2") == [(1, "Ash", "Birch"), (2, "Birch", "Cedar")]


def test_a_winner_column_does_not_stand_in_for_who_filled_in_the_form():
    text = "Date,Your name,Who was your opponent?,Your OP,Their OP,Winner\n2025-03-15,Ash,Birch,3,7,Birch"
    assert games({"a.csv": text}, "player_1", "op_1", "player_2", "op_2") == [("Ash", 3, "Birch", 7)]


def test_a_grid_counts_beside_standings_but_is_a_doubt_beside_the_games():
    table = grid(",Ash,Birch,Cedar,Dunn\nAsh,,7-3,2-9,\nBirch,3-7,,,\nCedar,9-2,,,5-5\nDunn,,,5-5,")
    for other, counted in ((CUP, 0), ("Place,Player\n1,Cedar\n2,Ash\n3,Dunn\n4,Birch", 3)):
        data = ingested({"Cup 2025-03-15.xlsx": sheets.xlsx({"Other": grid(other), "Grid": table})})
        assert (data.games.height, data.held.height) == (counted, 3 - counted)


@pytest.mark.parametrize("header", ["Winner", "Who won the game?"])
def test_a_winner_with_fewer_op_waits(header):
    text = f"date,player_1,op_1,player_2,op_2,{header}\n2025-03-15,Ash,7,Birch,3,Ash\n2025-03-15,Elm,7,Fir,3,Fir"
    assert [(problem.code, problem.row) for problem in problems(ingested({"a.csv": text}), "warning")] == [
        ("winner_lost", 3)
    ]
