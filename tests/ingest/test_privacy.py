"""An anonymous player is shown nowhere."""

import random
import re
import unicodedata

import pytest
import sheets
from helpers import CUP, as_csv, built, ingested, its, pipeline, problems, put

from its_analytics.ingest.privacy import Scrub

NAMES = ["Quux Vale", "Zork O´Neil", "Xylo", "Jürgen Quß", "Wyx-Łak Øzz", "d'Urvyx", "Qwop_77"]
SEPARATORS = [" ", "_", "-", "", ".", "  "]


def letters(text):
    """A naive twin of the scrub's view: only the plain letters and digits."""
    plain = unicodedata.normalize("NFKD", text.casefold()).translate(str.maketrans("łø", "lo"))
    return re.sub("[^a-z0-9]", "", plain)


def spelling(name, rng):
    text = rng.choice([name, rng.choice(SEPARATORS).join(re.findall(r"[^\W_]+", name))])
    text = rng.choice([str, str.lower, str.upper, str.title])(text)
    return unicodedata.normalize(rng.choice(["NFC", "NFD"]), text)


def within(name, rng):
    return rng.choice(["Copa {}", "{}_cup", "open-{}-2025", "2025{}", "{}'s Memorial", "({})"]).format(
        spelling(name, rng)
    )


def files_that_name(name, pin, rng):
    """Four games of one player, with the name or the PIN in every place where free text can stand."""
    files = {}
    for n in range(4):
        game = {"date": f"2025-0{n + 1}-15", "player_1": name, "pin_1": pin, "op_1": 7, "player_2": "Ash", "op_2": n}
        game |= {"tp_1": 1, "scenario": within(name, rng)} | ({"event": within(name, rng)} if n % 2 else {})
        path = f"{within(pin, rng)}/{within(name, rng)}"
        if n == 3:
            files[f"{path}.xlsx"] = sheets.xlsx({letters(name).title(): [list(game), list(game.values())]})
        else:
            files[f"{path} {n}.csv"] = as_csv([game])
    return files


@pytest.mark.parametrize("seed", [0, pytest.param(1, id="without the site's record")])
def test_no_trace_of_players_who_become_anonymous(tmp_path, seed):
    rng, pins = random.Random(seed), {name: f"Q{7000 + n}" for n, name in enumerate(NAMES)}
    files = [files_that_name(name, pin, rng) for name, pin in pins.items()]
    workspace = built(tmp_path, {path: content for own in files for path, content in own.items()})
    pipeline("recompute_season", tmp_path)
    if seed:
        workspace.report()
        (tmp_path / "reports/.its-site.json").unlink()
    for own in files:
        (tmp_path / "data/raw" / next(iter(own))).unlink()
    wishes = {
        "players.csv": "pin,anonymous\n" + "".join(f"{pins[name]},yes\n" for name in NAMES[seed::2]),
        "Players 2026.csv": "name,Stay anonymous?\n" + "".join(f'"{name}",sí\n' for name in NAMES[1 - seed :: 2]),
    }
    assert its(put(tmp_path, wishes), "build").status == 0

    assert workspace.player("anonymous-1").height == 3
    assert "removed" in workspace.diff()["change"]
    workspace.export(tmp_path / "out")
    paths = [path for folder in ("reports", "out") for path in (tmp_path / folder).rglob("*") if path.is_file()]
    assert tmp_path / "reports/lists/16/world.csv" in paths
    texts = {path: path.read_bytes().decode("utf-8") for path in paths if path.name != "vega.js"}
    texts = {
        path: re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text) for path, text in texts.items()
    }
    texts["diff"] = its(tmp_path, "diff").out
    for path in (tmp_path / "data/warehouse").iterdir():
        texts[path] = path.read_bytes().replace(b"\0", b"").decode(errors="ignore")
    secrets = re.compile("|".join(map(letters, (*pins, *pins.values()))))
    assert [place for place, text in texts.items() if secrets.search(letters(text))] == []


@pytest.mark.parametrize(
    ("name", "text", "scrubbed"),
    [
        ("Quux Vale", "Copa QuuxVale", "Copa Anonymous 1"),
        ("Quux Vale", "copaquuxvale2025.csv", "copaAnonymous 12025.csv"),
        ("Quux Vale", "Vale, Quux", "Anonymous 1"),
        ("Zork O´Neil", "Zork O'Neil Cup", "Anonymous 1 Cup"),
        ("Ana", "AnaCup in Havana", "Anonymous 1Cup in Havana"),
        ("Marlowe", "Marlowes_cup.csv", "Anonymous 1s_cup.csv"),
        ("Isa", "This is a cup", "This is a cup"),
        ("田中", "田中杯", "Anonymous 1杯"),
    ],
)
def test_a_name_is_struck_where_it_stands_and_only_there(name, text, scrubbed):
    assert Scrub({"A1": 1}, [(name, "A1")])(text) == scrubbed


def shown(files):
    data = ingested({"a.csv": CUP} | files)
    assert not problems(data)
    return "Birch" in data.players["name"], [(problem.code, problem.file) for problem in problems(data, "warning")]


@pytest.mark.parametrize(
    "files",
    [
        {"players (1).csv": "name,anonymous\nBirch,yes"},
        {"Players 2026.csv": "Nick;Anónimo\nbirch;x\nAsh;no"},
        {"players.csv": "name,Stay anonymous?\nBirch,yes\nAsh,"},
        {"players.csv": "name,country,anonymus\nBirch,ES,y"},
        {"b.xlsx": sheets.xlsx({"Entrants": [["Name", "Do you want to remain anonymous?"], ["Birch", True]]})},
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_wish_is_honoured_wherever_it_is_written(files):
    assert shown(files) == (False, [])


def test_an_unclear_wish_is_honoured_with_a_warning():
    assert shown({"players.csv": "name,Anonymous please?\nBirch,perhaps"}) == (False, [("wish_unclear", "players.csv")])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("players.xlsx", sheets.xlsx({"S": [["name", "anonymous"], ["Birch", '=IF(1,"yes","")']]})),
        ("players.csv", "name,country,Not anonymous\nBirch,ES,no"),
        ("notes.txt", "Birch wants to be anonymous."),
    ],
    ids=["formula", "denial", "note"],
)
def test_a_wish_that_cannot_be_read_is_an_error_that_names_the_file(name, content):
    assert [problem.file for problem in problems(ingested({"a.csv": CUP, name: content}))] == [name]


def test_another_spelling_without_a_pin_is_hidden_too():
    other = "date,player_1,op_1,player_2,op_2\n2025-04-15,Ash,7,Bir-ch,3"
    data = ingested({"a.csv": CUP, "b.csv": other, "players.csv": "name,anonymous\nBirch,yes"})
    assert sorted(data.players.filter("anonymous")["name"]) == ["Anonymous 1", "Anonymous 2"]


def test_the_diff_follows_players_who_become_anonymous_or_are_renumbered(tmp_path):
    rulings = "ruling,player,event,value,reason\npenalty,Ash,Cup,1,late"
    club = built(tmp_path, {"a.csv": CUP, "rulings.csv": rulings})
    for names in (["Ash"], ["Dunn", "Ash"], ["Ash", "Dunn"], ["Dunn"]):
        built(tmp_path, {"players.csv": "name,anonymous\n" + "".join(f"{name},yes\n" for name in names) + "Ash,no"})
        assert club.diff().is_empty(), names
    ash = club.rankings().filter(player_name="Ash")["rating"].item()
    built(
        tmp_path, {"players.csv": "name,anonymous\nAsh,yes\nDunn,yes", "a.csv": CUP.replace("2,Cedar,9", "9,Cedar,2")}
    )
    assert set(club.diff()["change"]) == {"corrected", "moved"}
    assert club.diff().filter(name="Anonymous 1")["rating_before"].to_list() == [ash]


def test_the_diff_does_not_call_a_ruling_withdrawn_when_its_player_becomes_anonymous(tmp_path):
    files = {"a.csv": CUP.replace("Cedar", "Ceddar", 1), "rulings.csv": "ruling,player,other\nsame,Ceddar,Cedar"}
    club = built(tmp_path, files)
    assert club.table("rulings")["summary"].to_list() == ['"Ceddar" is Cedar.']
    built(tmp_path, {"players.csv": "name,anonymous\nCedar,yes"})
    assert club.diff().is_empty()


def test_the_history_does_not_repeat_a_ruling_on_the_name_of_a_player_who_is_anonymous_by_now(tmp_path):
    built(tmp_path, {"a.csv": CUP.replace("Cedar", "Cedar Tree", 1)})
    built(tmp_path, {"rulings.csv": "ruling,player,other,reason\nsame,Cedar Tree,Cedar,a nickname"})
    club = built(tmp_path, {"players.csv": "name,anonymous\nCedar,yes"})
    told = club.diff(since="2020-01-01").filter(change="ruling")["detail"].to_list()
    assert told == ["A ruling says that two spellings of a name both mean Anonymous 1."]


def test_a_misspelt_starting_rating_does_not_tell_who_is_anonymous():
    files = {
        "a.csv": CUP,
        "players.csv": "name,anonymous\nCedar,yes",
        "starting_ratings.csv": "season,name,rating\n16,Ceddar,900",
    }
    told = [str(problem) for problem in ingested(files).problems]
    assert any("similar to that of an anonymous player" in line for line in told)
    assert not any("Ceddar" in line for line in told)
