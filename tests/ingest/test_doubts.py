"""What is sure is settled, and every other suspicion is a doubt."""

import datetime as dt
import random
import re
from collections import Counter, defaultdict

import pytest
from helpers import CUP, HEADER, as_csv, games, ingested, problems, warning_codes
from messy_season import typo

PINS = "event,date,round,player_1,pin_1,op_1,player_2,pin_2,op_2\n"
LOG = "Timestamp,Week,Player,Opponent,Player OP,Opponent OP,Player VP,Opponent VP,Mission\n"
RULINGS = "ruling,event,date,round,player,other,value,reason\n"


def seasons(*people):
    """An event a month, in which one of the people meets somebody new."""
    rows = (f"Open {n},2025-{n:02}-15,1,{person},7,Rival {n},,3" for n, person in enumerate(people, 1))
    return {"a.csv": PINS + "\n".join(rows)}


def ids(files):
    return [player for (player,) in games(files, "id_1")]


def proposals(files):
    return [(finding.code, finding.doubt.proposed) for finding in ingested(files).doubts]


def test_the_spellings_of_a_pin():
    assert set(ids(seasons("Ash,a0042", "Ash,A.0042", "Ash,# A-0042", "ASH,A42"))) == {"A0042"}
    assert set(ids(seasons("Ash,1042.0", "Ash,01042", "Ash,1042"))) == {"01042"}
    assert ids(seasons("Ash,a-42", "Ash,a-42")) == ["a-42", "a-42"]
    assert ids(seasons("Ash,A042", "Elm,A42")) == ["A042", "A42"]


def test_a_pin_without_digits_is_one_unless_strangers_share_it():
    assert ids(seasons("Ash,new", "Elm,NEW")) == ["name:ash", "name:elm"]
    assert ids(seasons("Ash,ashw", "Ash Wood,ashw")) == ["ashw", "ashw"]


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"a.csv": PINS + "Cup,2025-03-15,1,Ash,1-23,7,Elm,12-3,3"}, "plays_themself"),
        (
            {"a.csv": PINS + "Cup,2025-03-15,1,Ash,A0001,7,Elm,,3\nCup,2025-03-15,1,Ash,A-0001,7,Fir,,3"},
            "twice_in_round",
        ),
        (seasons("Dani,A1111", "Dani,B2222", "Dani,new", "Elm,new"), "name_of_several"),
    ],
)
def test_a_pin_is_read_one_way_though_that_gives_an_error(files, code):
    assert [problem.code for problem in problems(ingested(files))] == [code]


# Two ways to write a name and a PIN, and the answer that we propose to "are they one person?".
MAY_BE_ONE = [
    ("Javier García,", '"García, Javier",', True),
    ("Kaiser,A1", '"Lucía López ""Kaiser""",', True),
    ("Viper,B500", "Marta Sanz (Viper),", True),
    ("Claire Petit,", "Claire Petit «Ronin»,", None),
    ("Dark Owl,", "dark_owl,", True),
    ("Hugo Moreau,", "H. Moreau,", None),
    ("Pablo Gil,", "Pablo,", None),
    ("Dunn,", "Dun,", None),
    ("Mario Rossi,", "Maria Rossi,", None),
    ("Ash,A0042", "Ash,A0043", None),
]


def test_two_who_may_be_one():
    files = {}
    for n, (one, other, _) in enumerate(MAY_BE_ONE):
        rows = [f"Cup {n},2025-01-15,1,{one},7,X {n},,3", f"Open {n},2025-02-15,1,{other},7,Y {n},,3"]
        files[f"{n}.csv"] = PINS + "\n".join(rows)
    data = ingested(files)
    assert {doubt.code for doubt in data.doubts} == {"similar_name", "similar_pin"}
    found = sorted((data.sources.of(each.at).file.name, each.doubt.proposed) for each in data.doubts)
    assert found == [(f"{n}.csv", proposed) for n, (_, _, proposed) in enumerate(MAY_BE_ONE)]


def test_two_in_one_round_are_two():
    people = [person for one, other, _ in MAY_BE_ONE for person in (one, other)]
    rows = (f"Cup,2025-03-15,1,{person},7,X {n},,3" for n, person in enumerate(people))
    assert not warning_codes({"a.csv": PINS + "\n".join(rows)})


def test_two_who_are_told_apart():
    assert not warning_codes(seasons("Ana 1,", "Ana 2,", "Eva B,", "Eva C,", "Ash,A1111", "Ash,B2222"))


def test_no_answer_is_proposed_between_two_equal_candidates():
    found = proposals(seasons("Kaiser,A1111", "Kaiser,B2222", "Ana López (Kaiser),"))
    assert found == [("similar_name", None)] * 2


def test_the_newcomer_is_at_fault():
    files = seasons("Dani,A1111", "Dani,", "Dani,B2222")
    assert (ids(files), warning_codes(files)) == (["A1111", "B2222"], ["name_guessed"])
    assert ingested(files).held["id_1"].to_list() == ["A1111"]


# The rows of a league's log, from the day of the month on; the games that count; and the warnings.
LOGS = [
    (["13 23:14,,Ash,Elm,7,3", "15 08:00,,Elm,Ash,3,7"], 1, []),
    (["13 23:14,,Ash,Elm,7,3", "16 08:00,,Elm,Ash,3,7"], 2, []),
    (["13 20:00,,Ash,Elm,7,3", "13 23:00,,Ash,Elm,2,9"], 2, []),
    (["13 20:00,,Ash,Elm,7,3,,,Supplies", "13 23:00,,Elm,Ash,3,7,,,Frontline"], 2, []),
    (
        ["13 20:00,,Ash,Elm,7,3", "13 20:01,,Elm,Ash,3,7", "13 23:00,,Ash,Elm,7,3", "13 23:01,,Elm,Ash,3,7"],
        1,
        ["reported_twice"] * 2,
    ),
    (["13 20:00,,Ash,Elm,7,3", "13 20:03,,Ash,Elm,3,7"], 0, ["rematch_or_dispute"]),
    (["13 20:00,1,Ash,Elmwood,7,3", "13 21:00,1,Elmwod,Ash,3,7"], 2, ["twice_in_round", "similar_name"]),
    (["13 20:00,1,Ash,Elm,7,3", "14 08:00,2,Elm,Ash,3,7"], 1, ["reported_in_two_rounds"]),
    (["13 20:00,1,Ash,Elm,7,3,90,50", "14 08:00,1,Elm,Ash,3,7,50,95"], 1, ["two_details"]),
    (["13 20:00,1,Ash,Elm,7,3", "13 21:00,1,Elm,Ash,4,7"], 0, ["reports_disagree"]),
    (["13 20:00,1,Ash,Elm,7,3", "13 21:00,1,Elm,Ash,4,7", "19 21:00,1,Elm,Ash,3,7"], 1, ["report_replaced"]),
]


def log(n, rows):
    """The nth log has players of its own, so that all the logs can be read together."""
    text = "\n".join(f"2025-03-{row}" for row in rows)
    return LOG + re.sub(r"Ash|Elm\w*", rf"\g<0> {n}", text)


def games_and_warnings(files):
    """Reads the logs, and gives each one's number of games and its warnings."""
    leagues = "event,kind\n" + "\n".join(f"log {n},league" for n in range(len(LOGS)))
    data = ingested(files | {"events.csv": leagues})
    assert not problems(data)
    played = Counter(int(player.split()[-1]) for player in data.games["player_1"])
    warnings = problems(data, "warning")
    return [(played[n], [each.code for each in warnings if each.file == f"log {n}.csv"]) for n in range(len(LOGS))]


@pytest.mark.parametrize("order", [list, reversed])
def test_reports_in_any_order(order):
    files = {f"log {n}.csv": log(n, order(rows)) for n, (rows, _, _) in enumerate(LOGS)}
    assert games_and_warnings(files) == [(played, codes) for _, played, codes in LOGS]


def test_an_earlier_download_of_a_log_adds_no_game():
    files = {}
    for n, (rows, _, _) in enumerate(LOGS):
        files |= {f"log {n}.csv": log(n, reversed(rows)), f"log {n} (1).csv": log(n, rows[:-1])}
    assert [played for played, _ in games_and_warnings(files)] == [played for _, played, _ in LOGS]


def test_a_tournaments_rematch_with_the_same_score_is_kept():
    text = HEADER + "Cup,2025-03-15 11:02,1,Ash,7,Elm,3\nCup,2025-03-15 13:40,2,Ash,7,Elm,3"
    assert (len(games({"a.csv": text})), warning_codes({"a.csv": text})) == (2, [])


def test_a_club_night_each_month_is_no_doubt():
    months = (CUP.replace("-03-", f"-{month:02}-").replace(",7,", f",{month},") for month in range(1, 7))
    text = HEADER + "".join(month.removeprefix(HEADER) for month in months)
    assert not warning_codes({"a.csv": text})


def test_a_ruling_that_matches_nothing_or_several():
    files = {"a.csv": CUP + CUP.removeprefix(HEADER).replace("-03-", "-05-").replace(",5,", ",6,").replace("7", "8")}
    rulings = ["annul,Open", "annul,Cup", "same,,,,Oak,Ash", "annul,Cup,2025-03-15,3,Ash"]
    found = ingested(files | {"rulings.csv": RULINGS + "\n".join(rulings)}).problems
    assert sorted((each.code, each.row) for each in found) == [("ruling_unmatched", row) for row in (2, 3, 4, 5)]
    assert len(games(files | {"rulings.csv": RULINGS + "annul,Cup,2025-05-15"})) == 3


def test_what_is_annulled_has_no_errors():
    files = {"a.csv": CUP + "Cup,2025-03-15,2,Birch,77,Dunn,3\nOpen,2025-04-15,1,Ash,x,Ash,3"}
    assert len(games(files | {"rulings.csv": RULINGS + "annul,Cup,,2,Dunn\nannul,Open"})) == 3


def garbled_names(files):
    return [(each.file, each.value) for each in ingested(files).problems if each.code == "doubtful_encoding"]


def event_of(*names):
    """Each of the names plays two games."""
    rows = (f"{number},{name},7,Rival {n},3" for number in (1, 2) for n, name in enumerate(names))
    return "Date: 2025-03-15\nround,player_1,op_1,player_2,op_2\n" + "\n".join(rows)


def test_a_name_from_another_code_page_is_pointed_out_once():
    written = [("Paweł", "cp1250"), ("Łukasz", "cp1250"), ("Bożena", "cp1250"), ("José", "mac_roman")]
    written += [("Muñoz", "mac_roman"), ("Adrián", "mac_roman"), ("Peña", "cp850")]
    files = {f"{name}.csv": event_of(name).encode(encoding) for name, encoding in written}
    files["players.csv"] = "name\nMichał".encode("cp1250")
    assert sorted(file for file, _ in garbled_names(files)) == sorted(files)
    stated = {f"{name}.csv.toml": f'encoding = "{encoding}"' for name, encoding in [*written, ("players", "cp1250")]}
    data = ingested(files | stated)
    assert set(data.games["player_1"]) == {name for name, _ in written}
    assert "doubtful_encoding" not in {each.code for each in data.problems}


def test_real_names_are_not_taken_for_garbled():
    western = ["McDonald", "Seán O’Brien", "O´Neil", "JOSÉ", "Ñ", "xX_Kill3r_Xx", "Mª Gal·la", "Jean–Luc", "¡Olé!"]
    western += ["Ana «Kaiser» Ruiz", "“RENÉ”", "Núñez – Lobo", "Großmann", "Ke$ha"]
    files = {
        "western.csv": event_of(*western).encode("cp1252"),
        "russian.csv": event_of("Андрей", "Мария МакДональд", "Ольга (Olga)").encode("cp1251"),
        "unicode.csv": event_of(*western, "R2³", "Zoé™", "Ash🔥", "山田太郎", "Paweł", "DeÁngelo"),
        "stated.csv": event_of("Kaiser™").encode("cp1252"),
        "stated.csv.toml": 'encoding = "cp1252"',
    }
    assert garbled_names(files) == []


NAMES = ["Halcyon", "Brambles", "Quillon", "Marmot", "Thistle", "Ospreys", "Juniper", "Wombat"]


def clean_event(n, rng):
    """The nth event has a name and players of its own."""
    rows, with_pins = [], rng.random() < 0.5
    for number in (1, 2, 3):
        order = rng.sample(NAMES, len(NAMES))
        for pair in zip(order[::2], order[1::2], strict=True):
            rows.append({"event": f"Cup {n}", "date": dt.date(2025, 3, 15), "round": number})
            for side, name in enumerate(pair, 1):
                pin = f"A{n + 10}{11 * NAMES.index(name):02}" if with_pins else None
                rows[-1] |= {f"player_{side}": f"{name} {n}", f"pin_{side}": pin, f"op_{side}": rng.randint(0, 10)}
    return rows


def with_slip(n, rows, rng):
    """Makes one slip in the nth event. Gives its files, and the file and row that a problem must name."""
    name, index, slip = f"{n}/a.csv", rng.randrange(len(rows)), n % 5
    row = rows[index]
    if slip == 0:
        row["player_2"] = typo(row["player_2"], rng)
    elif slip == 1 and row["pin_1"]:
        row["pin_1"] = rng.choice(["a-{}", "A{}7", "B{}"]).format(row["pin_1"][1:])
    elif slip == 2:
        row["date"] += dt.timedelta(days=rng.choice([-365, -10, -1, 1, 3, 31, 365]))
    elif slip == 3:
        rows.insert(index, row)
    elif slip == 4:
        event = rng.choice([f"Cup {n}", f"Spring Cup {n}"])
        copy = [each | {"event": event} for each in rows]
        return {name: as_csv(rows), f"{n}/b.csv": as_csv(copy)}, (f"{n}/b.csv", 2)
    return {name: as_csv(rows)}, (name, index + 2)


def games_by_folder(data):
    found = defaultdict(list)
    for at, *game in data.games.select("at", "date", "round", "id_1", "op_1", "id_2").rows():
        found[data.sources.of(at).file.name.partition("/")[0]].append(game)
    return found


def test_one_slip_changes_nothing_or_is_named():
    clean_files, files, places = {}, {}, {}
    for n in range(60):
        rng = random.Random(n)
        rows = clean_event(n, rng)
        clean_files[f"{n}/a.csv"] = as_csv(rows)
        slipped, places[str(n)] = with_slip(n, rows, rng)
        files |= slipped
    data = ingested(files)
    clean, found = games_by_folder(ingested(clean_files)), games_by_folder(data)
    assert [len(clean[folder]) for folder in places] == [12] * 60
    told = problems(data) + problems(data, "warning")
    for folder, (file, row) in places.items():
        mention = re.compile(rf"\b{file}, row {row}\b")
        assert found[folder] == clean[folder] or any(mention.search(str(problem)) for problem in told), file


def test_a_doubt_quotes_the_commonest_spelling_and_a_row_that_has_it():
    files = seasons("PABLO RUIZ,", "Pablo Ruiz,", "Pablo Ruiz,", "Pablo Riuz,")
    (doubt,) = ingested(files).problems
    assert doubt.message.startswith('"Pablo Riuz" may be the same person as "Pablo Ruiz", who is in ')
    assert "a.csv, row 3. " in doubt.message
