"""Each problem is sure, makes something wait, or is refused; and it does as its entry says."""

import datetime as dt
import random

import pytest
import sheets
from helpers import CUP, HEADER, OPEN, ingested, problems
from problem_cases import ANONYMOUS, GRID, PINS, PLAIN, TABLE, alias, file, game, log, ruling, seasons

from its_analytics import words
from its_analytics.workspace.review_files import with_rulings

ENTRIES = words.catalogue("problems")
STANDINGS = "event,date,place,player,tp\nCup,2025-03-15,"
LEAGUE = file("event,kind\nCup,league", "events.csv")
SHEET = {"event": "Cup", "round": 1} | dict.fromkeys(
    ["table", "scenario", "pin_1", "faction_1", "vp_1", "first_turn", "forfeit"], ""
)
LONG_LIST = [PLAIN, *(f"2025-03-15,A{n},1,B{n},2" for n in (0, *range(1000)))]


def workbook(**more):
    return file(sheets.xlsx({"Games": GRID} | more), "a.xlsx")


# For each warning that is sure: input that raises it, and that input once it is corrected.
SURE = {
    "house_op": (
        game(op_1=11, scenario="Brawl"),
        game(op_1=11, scenario="Brawl") | file("max_op = 11", "seasons/16.toml"),
    ),
    "bye_with_score": (game(player_2="BYE"), game(player_2="BYE", op_1="", op_2="")),
    "repeated_result": (
        file("\n".join(LONG_LIST)),
        file("\n".join([f"{PLAIN},round", f"{LONG_LIST[1]},2", *(f"{row},1" for row in LONG_LIST[2:])])),
    ),
    "two_details": (game(first_turn=1) | file(game(first_turn=2)["a.csv"], "b.csv"), game(first_turn=2)),
    "duplicate": (file(CUP) | file(CUP, "b.csv"), file(CUP)),
    "not_played": (file(CUP + "Cup,2025-03-15,2,Birch,,Dunn,"), file(CUP)),
    "tp_differs": (game(tp_1=4), game(tp_1=5)),
    "army_differs": (
        game(faction_1="Tohaa", army_code_1=sheets.army_code(501, "nomads", 300)),
        game(faction_1="Nomads"),
    ),
    "list_points_differ": (
        game(army_points=300, army_code_1=sheets.army_code(501, "nomads", 250)),
        game(army_points=250),
    ),
    "twice_in_league_round": (
        file(CUP + "Cup,2025-03-16,2,Ash,2,Dunn,9") | LEAGUE,
        file(CUP + "Cup,2025-03-16,3,Ash,2,Dunn,9") | LEAGUE,
    ),
    "under_way": (game(**SHEET), game(**SHEET, rounds=3)),
    "pin_of_strangers": (seasons("Ash,A1", "Elm,A1"), seasons("Elm,A1", "Elm,A1")),
    "tie_among_winners": (file("date,winner,loser,score\n2025-03-15,Ash,Birch,7-7"), game(op_2=7)),
    "report_replaced": (log("1,Ash,Elm,7,3", "1,Ash,Elm,3,7"), log("1,Ash,Elm,3,7")),
    "duplicate_placing": (file(TABLE + "2025-03-15,3,1,Ash,9\n" * 2), file(TABLE + "2025-03-15,3,1,Ash,9\n")),
    "vp_above_points": (game(vp_1=3000, army_points=300), game(vp_1=300, army_points=300)),
    "unknown_area": (
        game() | file("name,area\nAsh,Madird", "players.csv"),
        game() | file("name,area\nAsh,ES-MD", "players.csv"),
    ),
    "anonymous_absent": (game(player_2="Elm") | ANONYMOUS, game(player_2="Elm")),
    "hidden_lookalike": (game(player_2="Bir-ch") | ANONYMOUS, game() | ANONYMOUS),
    "standings_unused": (
        workbook(More=[GRID[0], OPEN.split()[1].split(",")], Table=[["place", "player"], [1, "Ash"]]),
        file(CUP) | file(OPEN, "b.csv"),
    ),
    "unknown_extra_beside_k": (game(extras="Escalaton", k=20), game(extras="Escalation Tournament", k=20)),
    "event_without_results": (file(CUP) | file("event,points\nOpen,400", "events.csv"), file(CUP)),
    "unknown_faction": (game(faction_1="Nomds"), game(faction_1="Nomads")),
    "unknown_scenario": (game(scenario="Suplies"), game(scenario="Supplies")),
    "ruling_unmatched": (game() | ruling("annul,Winter Open"), game()),
    "fact_unused": (game(event="Cup") | file('event = "Open"', "a.csv.toml"), game(event="Open")),
    "hint_differs": (file(f"Exported on 2025-04-01\n{CUP}"), file(CUP)),
    "unknown_country": (game(country="Spian"), game(country="ES")),
    "no_winner": (game(op_1=3, **{"Winning faction": "Nomads"}), game(op_1=3, faction_1="Nomads")),
    "bad_army_code": (game(army_code_1="gfUGbm9t"), game()),
    "bad_list_row": (file(CUP) | file("list,unit\nL1,", "lists.csv"), file(CUP)),
    "bad_unit_file": (file(CUP) | file("<html>", "armies/501.json"), file(CUP)),
    "side_or_player": (game(player_2=1, first_turn=1), game(player_2=1, first_turn=2)),
    "hint_unread": (file(f"Date: soon\n{CUP}"), file(CUP)),
    "state_or_country": (game(country="GA"), game(country="US")),
    "kept_nowhere": (game() | file('keep = ["Notes"]', "settings.toml"), game()),
    "sheet_without_games": (workbook(Prizes=[["First", 50, 20]]), file(CUP)),
    "unused_score": (game(**{"painting points": 4}), game()),
    "lost_detail": (game(faction_1="#N/A"), game(faction_1="Nomads")),
    "stray_cell": (file("player_1,op_1,player_2,op_2,date\nAsh,7,Birch,3,2025-03-15\nThanks"), game()),
    "alias_circle": (game() | alias("player,Ash,Elm\nplayer,Elm,Ash"), game()),
    "wish_unclear": (game() | file("name,Stay anonymous?\nBirch,perhaps", "players.csv"), game() | ANONYMOUS),
    "column_ignored": (game() | file("event,Venue\na,Pub", "events.csv"), game()),
    "placed_without_games": (file(CUP) | file(STANDINGS + "5,Elm,0", "b.csv"), file(CUP)),
    "standings_differ": (file(CUP) | file(STANDINGS + "1,Cedar,7", "b.csv"), file(CUP)),
    "otm_unread": (file(sheets.manager_json(operation="x"), "a.json"), file(sheets.manager_json(), "a.json")),
}
TWO_SPELLINGS = {"similar_name", "similar_pin", "listed_player_unmatched", "more_lookalikes", "like_anonymous"}
BESIDE_ONE_THAT_WAITS = {"skipped", "event_corrected", "waiting"}
NOT_ABOUT_RESULTS = {
    *("link_away", "closed_season", "closed_names_anonymous", "sql_failed", "kept_aside", "migration_changed"),
    *("not_replaced", "export_failed", "moved_from_reports", "review_partial", "needs_an_edit", "answer_refused"),
    *("newcomer", "left_out_of_forecast", "closed_unfinished", "closed_in_doubt"),
}


def test_each_entry_states_an_outcome_that_fits_it():
    for code, entry in ENTRIES.items():
        allowed = {"error": ["refused"], "note": ["sure"], "warning": ["sure", "game waits", "event waits"]}
        assert entry["outcome"] in allowed[entry["severity"]], code
        assert "question" in entry or not entry["outcome"].endswith("waits"), code


def test_each_sure_warning_is_tried():
    sure = {code for code, entry in ENTRIES.items() if (entry["severity"], entry["outcome"]) == ("warning", "sure")}
    assert sure == SURE.keys() | TWO_SPELLINGS | BESIDE_ONE_THAT_WAITS | NOT_ABOUT_RESULTS


def what_decides(data):
    """All from which ratings and places follow, in the order in which it counts."""
    games = data.games.filter("has_result").select(
        "season", "date", "id_1", "id_2", "op_1", "op_2", "tp_1", "tp_2", "k"
    )
    return games.rows(), data.placings.select("id_1", "place", "k").rows(), data.starts


@pytest.mark.parametrize("code", SURE)
def test_a_sure_warning_changes_no_rating_and_no_place(code):
    faulty, corrected = map(ingested, SURE[code])
    assert code in faulty.findings.codes()
    assert code not in corrected.findings.codes()
    assert not problems(faulty)
    assert faulty.held.is_empty()
    if code == "hidden_lookalike":  # only the number differs, under which the player is hidden
        assert faulty.players["anonymous"].to_list() == corrected.players["anonymous"].to_list()
    else:
        assert what_decides(faulty) == what_decides(corrected)


WITH_OPEN = file(OPEN, "open.csv")
LAST = "Cup,2025-03-15,2,Birch,7,Dunn,3"
# Input, the code of its doubt, and how many games wait.
WAITING = [
    (game(tp_1=2, tp_2=2), "tp_differs", 1),
    (game(winner="Birch"), "winner_lost", 1),
    (game(op_2=7, winner="Ash"), "winner_at_level", 1),
    (game(forfeit="both"), "both_forfeit_with_score", 1),
    (game(pin_1="#N/A"), "error_cell", 1),
    (game(player_2="No show"), "maybe_bye", 1),
    (game(player_2="***"), "maybe_bye", 1),
    (game(player_2="Dummy 2"), "maybe_bye", 1),
    (game(player_2="Bye (Elm left)"), "maybe_bye", 1),
    (file(CUP.replace("Birch", "Paweł").encode("cp1250")), "doubtful_encoding", 1),
    (file(f"{PLAIN},notes\n2025-03-15,Ash,7,Birch,3,x\n2025-03-15,Elm,7,Fir,1"), "cut_off", 1),
    (file(f"{PLAIN}\n" + "2025-03-15,Ash,7,Birch,3\n" * 2), "possible_mirror", 1),
    (log(",Ash,Elm,7,3", ",Ash,Elm,7,3"), "reported_twice", 1),
    (game(op_2=7, vp_1=3000, vp_2=100, army_points=300), "vp_decides", 1),
    (file(f"{PINS}A,2025-03-15,Ash,A1,7,X,3\nB,2025-03-15,Elm,A1,7,Y,3"), "pin_of_strangers", 1),
    (file(f"Points: many\n{CUP}"), "hint_unread", 3),
    (file(f"Cup, 400 pts\n{CUP}") | file("event,points\nCup,300", "events.csv"), "hint_differs", 3),
    (file(CUP) | file("event,points\nCup,#REF!", "events.csv"), "error_cell", 3),
    (file(CUP) | file("event,Size\nCup,400\nOpen,", "events.csv"), "column_ignored", 3),
    (file(CUP) | file("event,date,points\nCup,2024-03-15,400", "events.csv"), "event_without_results", 3),
    (file(CUP) | file("event,extras\nCup,Eskalation", "events.csv"), "unknown_extra", 3),
    (file(CUP + "Birch 7-3 Dunn\n"), "stray_cell", 3),
    (file(CUP + f"Event: Second\n{HEADER}{LAST}\n"), "stray_cell", 4),
    (file(CUP + LAST.replace("2025", "2026") + "\n"), "stray_date", 4),
    (file(CUP) | file(STANDINGS + "1,Dunn,3", "b.csv"), "standings_differ", 3),
    (workbook(More=[["Birch", 7, "Dunn", 3]]), "sheet_passed_over", 3),
    (file(TABLE + "2025-03-15,3,1,Ash,9\n2025-03-15,3,4,Birch,2"), "partial_table", 2),
    (game(army_points=300, army_code_1=sheets.army_code(501, "nomads", 400)), "lists_of_other_tier", 1),
    (file("date,player_1,score 1,player_2,score 2,goal pts\n2025-03-15,Ash,4,Birch,0,1"), "unused_score", 1),
]


@pytest.mark.parametrize(("files", "code", "games"), WAITING, ids=[f"{n}-{each[1]}" for n, each in enumerate(WAITING)])
def test_what_is_in_doubt_waits_until_a_ruling_keeps_it(files, code, games):
    data = ingested(files | WITH_OPEN)
    assert not problems(data)
    assert data.held.height == games
    assert {each.code for each in data.in_words(data.reasons)} == {code}
    assert all("?" in data.question(reason) for reason in data.reasons)
    assert set(data.held["at"]).isdisjoint([*data.games["at"], *data.placings["at"]])
    assert set(data.held["event_id"]).isdisjoint(data.events.filter("is_final")["event_id"])
    assert "Open" in data.events.filter("is_final")["event_name"]

    doubts = [finding.doubt for finding in data.findings if finding.waits]
    keeps = [each for doubt in doubts for each in (doubt.yes, doubt.no) if each and each.ruling == "keep"]
    kept = ingested(files | WITH_OPEN | file(with_rulings(None, keeps), "rulings.csv"))
    assert not problems(kept)
    assert kept.held.is_empty()
    assert "ruling_unmatched" not in kept.findings.codes()


def test_a_keep_answers_only_its_own_doubt():
    files = file(CUP + "Birch 7-3 Dunn\n") | file("event,extras\nCup,Fog", "events.csv")
    first, _ = (finding.doubt.yes for finding in ingested(files).doubts)
    assert ingested(files | file(with_rulings(None, [first]), "rulings.csv")).held.height == 3
    assert ingested(files | ruling("keep,Cup")).held.is_empty()


def test_only_one_game_of_a_row_with_several_waits():
    rows = "Ash,Birch,7,5,Cedar,2,5\nBirch,Ash,3,0,Dunn,6,5\nCedar,Dunn,5,3,Ash,9,0\nDunn,Cedar,5,3,Birch,1,0"
    data = ingested(file(f"Date: 2025-03-15\nplayer,R1 opponent,R1 op,R1 tp,R2 opponent,R2 op,R2 tp\n{rows}"))
    assert data.held.select("round", "player_1", "player_2").rows() == [(2, "Ash", "Cedar")]
    assert data.games.height == 3


def test_an_uncomputed_formula_is_no_score_of_nought(tmp_path):
    import xlsxwriter

    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([*GRID[:-1], [*GRID[-1][:-1], "=4+5"]]):
            sheet.write_row(number, 0, row)
    data = ingested(file((tmp_path / "a.xlsx").read_bytes(), "a.xlsx"))
    assert (data.games.height, data.held.height, problems(data)) == (2, 1, [])


def test_an_error_with_the_value_nought_is_no_score():
    content = sheets.ods({"S": [*GRID[:-1], [*GRID[-1][:-1], 0]]})
    content = sheets.rezipped(content, lambda data: data.replace(b">0<", b">#N/A<"))
    data = ingested(file(content, "a.ods"))
    assert (data.games.height, data.held.height, problems(data)) == (2, 1, [])


@pytest.mark.parametrize(
    "names", [["Cup - Ronda 1", "Cup - Ronda 2"], ["Cup_R1", "Cup_R2"], ["Cup/Round 1", "Cup/Round 2"]]
)
def test_a_file_for_each_round_is_one_event(names):
    rounds = ["2025-03-15,Ash,7,Birch,3\n2025-03-15,Cedar,5,Dunn,5", "2025-03-15,Ash,2,Cedar,9"]
    data = ingested({f"{name}.csv": f"{PLAIN}\n{rows}" for name, rows in zip(names, rounds, strict=True)})
    assert data.events["event_name"].to_list() == ["Cup"]
    assert what_decides(data) == what_decides(ingested(file(CUP)))


def test_line_ends_and_encodings_do_not_order_a_day():
    texts = {f"{n}.csv": f"event,{PLAIN}\nLiga,2025-03-15,Muñoz,{n},Rival{n},5\n" for n in range(8)}
    order = what_decides(ingested(texts))
    for encoding in ("utf-8-sig", "cp1252", "utf-16"):
        assert (
            what_decides(ingested({name: text.replace("\n", "\r\n").encode(encoding) for name, text in texts.items()}))
            == order
        )


def test_a_league_is_open_until_something_ends_it():
    def is_final(files):
        return ingested(file(CUP) | files).events.filter(event_name="Cup")["is_final"].item()

    assert not is_final(LEAGUE)
    assert not is_final(LEAGUE | WITH_OPEN)
    assert is_final(LEAGUE | file(OPEN.replace("2025-05", "2025-10"), "b.csv"))
    assert is_final(file("event,kind,final\nCup,league,yes", "events.csv"))
    assert is_final(file("event,kind,rounds\nCup,league,2", "events.csv"))


PEOPLE = ["Ash", "Birch", "Cedar", "Dunn", "Elm", "Fir", "Gorse", "Holly", "Ivy", "Juniper", "Larch", "Maple"]
COLUMNS = [
    "event",
    "date",
    "round",
    "player_1",
    "pin_1",
    "op_1",
    "tp_1",
    "player_2",
    "pin_2",
    "op_2",
    "tp_2",
    "forfeit",
]
PIN = {name: f"{name[0]}{1111 * (n % 8 + 1)}" for n, name in enumerate(PEOPLE)}


def clean_season(rng):
    """Four events of three rounds, each a list of rows; and what events.csv says of each."""
    events, facts = {}, {}
    for month, name in enumerate(["Winter Open", "Spring Cup", "Copa Ría", "Grand Final"], 1):
        facts[name], events[name] = {"points": rng.choice([200, 300, 400]), "extras": ""}, []
        field = rng.sample(PEOPLE, 6)
        for number in (1, 2, 3):
            field[1:] = [*field[2:], field[1]]
            for one, two in zip(field[:3], field[:2:-1], strict=True):
                cells = [
                    name,
                    dt.date(2025, month, 15),
                    number,
                    one,
                    PIN[one],
                    rng.randint(6, 10),
                    5,
                    two,
                    PIN[two],
                    rng.randint(0, 3),
                    0,
                    "",
                ]
                events[name].append(dict(zip(COLUMNS, cells, strict=True)))
    return events, facts


def as_files(events, facts):
    files = {
        f"{n}.csv": "".join(f"{','.join(map(str, row))}\n" for row in (COLUMNS, *(each.values() for each in rows)))
        for n, rows in enumerate(events.values())
    }
    listed = "".join(f"{name},{each['points']},{each['extras']}\n" for name, each in facts.items())
    return files | {
        "events.csv": f"event,points,extras\n{listed}",
        "players.csv": "name,pin\n" + "".join(f"{name},{pin}\n" for name, pin in PIN.items()),
    }


def damage(events, facts, name, rng):
    """Makes one slip in an event. Gives what is then left to do to its file's text."""
    rows = events[name]
    row = rng.choice(rows[1:])
    absent = next(each for each in PEOPLE if all(each not in other.values() for other in rows))
    slips = [
        lambda: row.update(op_1=row["op_2"], op_2=row["op_1"]),
        lambda: row.update(forfeit=1),
        lambda: row.update(op_2="#REF!"),
        lambda: row.update(player_2="Ghost", pin_2=""),
        lambda: row.update(pin_1=PIN[absent]),
        lambda: row.update(date=row["date"].replace(year=2024)),
        lambda: row.update(event=""),
        lambda: facts[name].update(points="#N/A"),
        lambda: facts[name].update(extras="Escalaton"),
        lambda: facts.update({name.replace(" ", "  x"): facts.pop(name)}),
        lambda: events.update({"copy": [each | {"event": f"{name} 2025"} for each in rows]}),
        lambda: lambda text: text[: -rng.randint(7, 30)],
        lambda: lambda text: text + "Ash 7-3 Maple\n",
    ]
    return rng.choice(slips)()


def published(files):
    data = ingested(files)
    assert not problems(data)
    games = data.games.filter("has_result").join(data.events.select("event_n", "event_name", "is_final"), on="event_n")
    return games.select("event_name", "date", "round", "id_1", "op_1", "id_2", "op_2", "k").rows(), games, data


@pytest.mark.parametrize("seed", range(30))
def test_a_damaged_season_publishes_only_games_of_the_clean_one(seed):
    rng = random.Random(seed)
    events, facts = clean_season(rng)
    clean, *_ = published(as_files(events, facts))
    assert len(clean) == 36
    damaged = rng.sample(range(4), 2)
    edits = {n: damage(events, facts, list(events)[n], rng) for n in damaged}
    files = as_files(events, facts)
    files |= {f"{n}.csv": edit(files[f"{n}.csv"]) for n, edit in edits.items() if edit}

    found, games, data = published(files)
    assert set(found) <= set(clean)
    assert len(set(found)) == len(found) >= 18
    assert not data.held.is_empty()
    assert set(games.filter("is_final")["event_name"].value_counts()["count"]) == {9}
