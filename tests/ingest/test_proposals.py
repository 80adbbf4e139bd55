"""A file that we do not recognise gets a proposed reading, which is right or says what is open."""

import csv
import io
import json
import random
from itertools import permutations
from unittest import mock

import naive_rules
import pytest
from helpers import CUP, its, put, snapshot

from its_analytics import InputError, Workspace
from its_analytics.ingest.propose.proposal import describe
from its_analytics.ingest.read.files import facts_file, in_memory
from its_analytics.ingest.read.formats import read_sheets
from its_analytics.ingest.read.sheet import CELL
from its_analytics.workspace.incoming import proposals_for
from its_analytics.workspace.reading import read

NAMES = ["Muñoz", "Zoé", "Ash", "Birch", "Cedar", "Dunn", "O'Neil, Jr.", "Elm", "Fir", "Gorse", "Hazel", "Ivy", "Juno"]
UNKNOWN = "Runde,Heim,Tore H,Gast,Tore G\n1,Ash,7,Birch,3\n1,Cedar,5,Dunn,5\n2,Birch,2,Cedar,9\n2,Dunn,4,Ash,6\n"


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def event(rng):
    while len(games := naive_rules.random_event(rng, "E", "2025-03-15", NAMES, forfeits=False)) < 12:
        pass
    return games


def columns_of(games, rng):
    """What a reading needs, and some decoys."""
    own = {name: [game[name] for game in games] for name in ("date", "round", "player_1", "player_2", "op_1", "op_2")}
    own["player_2"] = [None if name == "BYE" else name for name in own["player_2"]]
    decoys = {
        "id": list(range(5000, 5000 + len(games))),
        "mail": [f"u{rng.randrange(999)}@example.org" for _ in games],
        "note": [rng.choice(["", "close one", "late"]) for _ in games],
        "done": ["true"] * len(games),
        "length": [round(rng.uniform(60, 150), 1) for _ in games],
    }
    return own | dict(rng.sample(sorted(decoys.items()), rng.randint(1, 5)))


def as_file(name, columns, rng, header=True):
    """In any order that has side 1 before side 2: no contents could tell a sheet that crosses them."""
    order = rng.sample(list(columns), len(columns))
    for sided in ("player", "op"):
        first, second = sorted(order.index(f"{sided}_{side}") for side in (1, 2))
        order[first], order[second] = f"{sided}_1", f"{sided}_2"
    writer = csv.writer(text := io.StringIO())
    if header:
        writer.writerow("".join(rng.choices("qxzwk", k=7)) for _ in order)
    writer.writerows(zip(*(columns[name] for name in order), strict=True))
    return in_memory(name, text.getvalue().encode())


def results(games):
    sides = [(game, a, 3 - a) for game in games for a in (1, 2) if game[f"player_{a}"] != "BYE"]
    return sorted(
        (game["round"], game[f"player_{a}"], game[f"op_{a}"] or 0, game[f"op_{b}"] or 0) for game, a, b in sides
    )


def proposed(file):
    [proposal] = proposals_for([file], [file])
    return proposal


def read_as(stated, file):
    played = read([file, facts_file(file.name, stated.as_keys())]).games
    sides = [played.select("round", f"player_{a}", f"op_{a}", f"op_{3 - a}").drop_nulls(f"player_{a}") for a in (1, 2)]
    return sorted(row for side in sides for row in side.fill_null(0).rows())


@pytest.mark.slow
def test_shuffled_columns_among_decoys_give_the_same_games_or_are_open():
    settled, seeds = 0, range(24)
    for seed in seeds:
        rng = random.Random(seed)
        games = event(rng)
        file = as_file("x.csv", columns_of(games, rng), rng, header=seed % 4 > 0)
        if (proposal := proposed(file)).only:
            assert read_as(proposal.only, file) == results(games), seed
            settled += 1
    assert settled >= len(seeds) / 2


@pytest.mark.parametrize("seed", range(6))
def test_a_third_column_like_op_is_open(seed):
    rng = random.Random(seed)
    games = [game for game in event(rng) if game["player_2"] != "BYE"]
    columns = columns_of(games, rng) | {"sportsmanship": [rng.randint(0, 10) for _ in games]}
    assert not proposed(as_file("x.csv", columns, rng)).only


def test_an_open_reading_adds_nothing_even_if_accepted(tmp_path):
    (tmp_path / "x.csv").write_text("a,b,c,d,e\nAsh,7,Birch,3,4\nBirch,2,Elm,4,9\nElm,5,Ash,1,0")
    club = put(tmp_path / "club", {"cup.csv": CUP})
    before = snapshot(club)
    with pytest.raises(InputError, match="more than one way"):
        Workspace(club).add(tmp_path / "x.csv", accept=True, report=False)
    assert snapshot(club) == before


def test_a_reading_is_shown_confirmed_kept_and_offered_again(tmp_path, monkeypatch):
    monkeypatch.chdir(put(tmp_path, {"cup.csv": CUP}))
    for name, text in {
        "a": UNKNOWN,
        "b": UNKNOWN.replace("Ash", "Elm"),
        "c": CUP.replace("Cup", "Open").replace("Ash", "Oak"),
    }.items():
        (tmp_path / f"{name}.csv").write_text(text)
    assert "Round 1: Ash beat Birch 7-3" in its(".", "check", "a.csv").err
    refused = its(".", "add", "a.csv", "--date", "2025-04-20")
    assert (refused.status, "--accept" in refused.err) == (1, True)
    with mock.patch("click.confirm", return_value=True), mock.patch("io.TextIOWrapper", Terminal):
        assert its(".", "add", "a.csv", "--date", "2025-04-20", "--no-report").status == 0
    assert 'op_1 = "Tore H"' in (tmp_path / "data/raw/a.csv.toml").read_text()
    (tmp_path / "b.csv.toml").write_text("date = 2025-05-20")
    again = its(".", "add", "b.csv", "c.csv", "--accept", "--no-report")
    assert "has the same header as a.csv" in again.err
    assert Workspace().table("games").height == 3 + 4 + 4 + 3


def test_a_build_never_guesses(tmp_path):
    assert its(put(tmp_path, {"a 2025-03-15.csv": UNKNOWN}), "build").status == 1


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (
            "Tisch;Spieler links;Spieler rechts;Ziele rechts;Ziele links\n"
            "1;Ash;Elm;3;7\n2;Fir;Ivy;4;4\n1;Elm;Fir;1;5\n2;Ivy;Ash;0;2",
            "utf-8",
        ),
        ("Runde,Heim,Gast,Ergebnis\n1,Ash,Elm,7-3\n1,Fir,Ivy,2-6\n2,Ash,Ivy,1-1\n2,Fir,Elm,0-9", "utf-8"),
        ("Тур,Хозяин,Гость,Итог\n1,Ash,Elm,7-3\n2,Elm,Fir,2-6\n3,Fir,Ash,1-1", "cp1251"),
    ],
)
def test_sheets_of_clubs(text, encoding):
    file = in_memory("x.csv", text.encode(encoding))
    proposal = proposed(file)
    assert proposal.readings[0].summary[0].endswith("Ash beat Elm 7-3")
    data = read([file, facts_file(file.name, proposal.only.as_keys() | {"date": "2025-03-15"})])
    assert [problem for problem in data.problems if problem.severity != "note"] == []


def verdict(game, style):
    lead = (game["op_1"] > game["op_2"]) - (game["op_1"] < game["op_2"])
    styles = {
        "letters": "DWL",
        "words": ["empate", "victoria", "derrota"],
        "halves": ["0.5", "1", "0"],
        "second's": "DLW",
        "name": ["draw", game["player_1"], game["player_2"]],
        "loser": ["", game["player_2"], game["player_1"]],
    }
    return styles[style][lead]


def among_decoys(games, rng):
    columns = columns_of(games, rng)
    if rng.random() < 0.6:
        columns |= {f"part_{n}": [rng.randint(0, game[f"op_{n}"]) for game in games] for n in (1, 2)}
    for style in rng.sample(["letters", "words", "halves", "second's", "name", "loser"], rng.randint(0, 2)):
        columns[style] = [verdict(game, style) for game in games]
    if rng.random() < 0.2:  # only a part of the score is there, so no reading of scores is right
        columns |= {"op_1": [rng.randint(0, 4) for _ in games], "op_2": [rng.randint(0, 4) for _ in games]}
        columns["letters"] = [verdict(game, "letters") for game in games]
    file = as_file("x.csv", columns, rng)
    if rng.random() < 0.6:
        return file
    records = list(csv.DictReader(file.data.decode().splitlines()))
    for record in records:
        record["legs"] = [{"n": n, "a": rng.randint(0, 9), "b": rng.randint(0, 9)} for n in range(rng.randint(1, 3))]
    return in_memory("x.json", json.dumps({"data": records}).encode())


@pytest.mark.slow
def test_a_proposal_among_part_scores_verdicts_and_inner_lists_is_right_or_refuses():
    settled, seeds = 0, range(40)
    for seed in seeds:
        rng = random.Random(seed)
        games = [game for game in event(rng) if game["player_2"] != "BYE"]
        file = among_decoys(games, rng)
        if readings := proposed(file).readings:  # Of several, the user chooses.
            assert results(games) in [read_as(reading.stated, file) for reading in readings], seed
            settled += 1
    assert settled >= len(seeds) / 4


ROWS = ["Ash,3,Birch,1", "Cedar,0,Dunn,2", "Birch,2,Cedar,2", "Dunn,1,Ash,3", "Cedar,1,Ash,0", "Dunn,0,Birch,3"]


def sheet(header, cells=("",) * 6):
    rows = (f"{row},{cell}" for row, cell in zip(ROWS, cells, strict=True))
    return in_memory("x.csv", "\n".join([header, *rows]).encode())


def test_low_scores_are_scores_and_the_totals_are_shown():
    text = "\n".join(describe(proposed(sheet("Heim,Tore H,Gast,Tore G,started_at", ["2025-03-15 10:00"] * 6))))
    assert "In all: 6 games, 4 players, 1 tie. Ash leads: won 2, tied 0, lost 1." in text
    assert 'date = "started_at"' in text


def test_a_mostly_blank_winner_is_checked():
    assert proposed(sheet("Heim,Tore H,Gast,Tore G,winner", ["Ash", *[""] * 5])).only.columns["winner"] == "winner"
    proposal = proposed(sheet("Heim,Tore H,Gast,Tore G,winner", ["Ash", "Cedar", *[""] * 4]))
    assert not proposal.readings
    assert "names a different winner in 1 game" in proposal.open[0]


def test_known_headers_with_their_date_under_another():
    file = sheet("player_1,op_1,player_2,op_2,Spieltag", ["15.03.2025"] * 6)
    assert proposed(file).only.columns == {"date": "Spieltag"}
    assert read([file, facts_file("x.csv", {"columns": {"date": "Spieltag"}})]).games.height == 6


def test_a_slip_in_a_known_layout_is_not_read_away():
    file = sheet("player_1,op_1,player_2,op_2,round", [1, 1, 2, 2, 3, "soon"])
    assert proposals_for([file], [file]) == []


def test_a_winner_of_ones_and_noughts_is_asked_about(tmp_path):
    (path := tmp_path / "x.csv").write_text("date,player_1,player_2,winner\n2025-03-15,Ash,Elm,1\n2025-03-15,Fir,Oak,0")
    club = put(tmp_path / "club", {"events.csv": "event,date"})
    refused = its(club, "add", path, "--accept")
    assert (refused.status, "Option 2:" in refused.err) == (1, True)
    with mock.patch("click.prompt", return_value=1), mock.patch("io.TextIOWrapper", Terminal):
        assert its(club, "add", path, "--no-report").status == 0
    assert Workspace(club).table("games")["winner"].to_list() == [1, 2]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.csv", "When;Against;Us;Them\n2025-03-15;Birch;7;3"),
        (
            "x.json",
            '{"t": {"name": "Cup", "Some rounds": '
            '[{"n": 1, "ms": [{"ps": [{"id": "a"}, {"id": "b"}], "s": [1, 2], "x": 1}]}]}}',
        ),
    ],
)
def test_the_first_query_that_is_offered_runs(name, text):
    file = in_memory(name, text.encode())
    query = "\n".join(proposed(file).query)
    [result] = read_sheets(file._replace(query=in_memory(f"{name}.sql", query.encode())))
    assert {"Birch", "7", "3"} <= set(result.text.split(CELL)) or {"a", "b", "2"} <= set(result.text.split(CELL))


def test_a_form_with_a_part_and_a_total_is_not_read_by_the_part():
    header = "Timestamp,Your name,Your opponent,Your OP from cards,Opponent's OP from cards,Your total,Opponent's total"
    rows = ["3/14/2026 11:04,Ash,Birch,0,2,7,3", "3/14/2026 14:04,Cedar,Dunn,1,0,2,9"]
    assert not proposed(in_memory("x.csv", "\n".join([header, *rows]).encode())).only


def test_a_repeated_header_gets_its_own_error_and_no_layout_to_finish(tmp_path):
    rows = [f"03/02/2026,{one},{n},{two},{9 - n},{n}" for n, (one, two) in enumerate(permutations("ABCD", 2)) if n < 9]
    (file := tmp_path / "games.csv").write_text("\n".join(["Date,Player 1,OP 1,Player 2,OP 2,OP 1", *rows]))
    told = its(put(tmp_path, {"players.csv": "name"}), "add", file)
    assert 'Two columns have the header "OP 1"' in told.err
    assert "layout" not in told.out + told.err
