"""The command line and the pipelines."""

import csv
import json

import click
import openpyxl
import pytest
from helpers import CUP, HEADER, ROOT, games, its, put, snapshot

from its_analytics import Workspace
from its_analytics.cli.group import its as group

LOOKUPS = [
    "rankings --country España --as-of 2025-02-01",
    "standings",
    "events",
    "honours --veterans",
    "factions",
    "factions --top",
    "factions --by month",
    "matchups pano",
    "scenarios",
    "scenarios Évacuation",
    "scenarios --by-objective --season 16",
    "strength",
    "strength --regions",
    "shifts",
    "sql",
    "sql --columns rankings",
    "player SIM0002 --show ledger",
]


def cell(value):
    """A JSON value as CSV writes it."""
    if isinstance(value, bool):
        return json.dumps(value)
    return "" if value is None else str(value)


@pytest.mark.parametrize("command", LOOKUPS)
def test_a_table_shows_the_rows_that_csv_gives(demo, command):
    table, text = (its(demo, *command.split(), "--format", format) for format in ("table", "csv"))
    assert (table.status, text.status) == (0, 0)
    first = [value for value in next(csv.DictReader(text.out.splitlines())).values() if len(value) > 3]
    assert any(value.replace("_", " ") in table.out.replace("_", " ") for value in first)
    assert "simulated" in text.err
    assert "simulated" in table.err + table.out.partition("\n")[0]


@pytest.mark.parametrize("command", ["rankings", "events", "factions"])
def test_csv_and_json_hold_the_same_values(demo, command):
    text, objects = (its(demo, command, "--format", format) for format in ("csv", "json"))
    as_text = [{name: cell(value) for name, value in row.items()} for row in objects.json()]
    assert list(csv.DictReader(text.out.splitlines())) == as_text != []


def test_a_players_story_has_every_part_under_one_title(demo):
    title, *lines = its(demo, "player", "SIM0002").out.splitlines()
    assert title.endswith("(SIM0002), season 17 (simulated data)")
    assert {"Seasons", "Best results", "By faction", "By scenario", "Head to head", "Ledger"} <= set(lines)


def test_every_command_has_an_example_and_is_in_the_manual(tmp_path):
    manual = (ROOT / "docs" / "reference" / "commands.md").read_text(encoding="utf-8")
    for name, command in group.commands.items():
        assert f"  its {name}" in its(tmp_path, name, "--help").out
        line = next(line for line in manual.splitlines() if line.startswith(f"| `its {name}"))
        shared = ("--format", "--season", "--limit")
        flags = [
            each.opts[0] for each in command.params if isinstance(each, click.Option) and each.opts[0] not in shared
        ]
        assert [
            flag
            for flag in flags
            if flag not in (manual if "the filters" in line or "the event's details" in line else line)
        ] == [], name


@pytest.mark.parametrize(
    ("command", "hint"),
    [
        (["player", "Golden Lemurr"], 'Did you mean "Golden Lemur"?'),
        (["standings", "Sim Warsow Cup 1"], 'Did you mean "Sim Warsaw Cup 1"?'),
        (["matchups", "Nomds"], 'Did you mean "Nomads"?'),
        (["rankings", "--region", "Spian"], 'Did you mean "Spain"?'),
        (["rankings", "--country", "Frnace"], 'Did you mean "France"?'),
        (["rankings", "--season", "12"], "17, 16"),
        (["export", "--table", "ranking", "--out", "unused"], 'Did you mean "rankings"?'),
        (["sql", "FROM ranking"], "rankings"),
        (["sql", "FROM faction_stats_where(tier := 'middle')"], "low, mid or top"),
        (["sql", "FROM results_where(region := 'ES')"], "table regions"),
        (["sql", "DROP TABLE games"], "read-only"),
        (["sql", "FROM read_csv('README.md')"], "cannot use other files"),
    ],
)
def test_unknown_names_get_a_hint(demo, command, hint):
    ran = its(demo, *command)
    assert (ran.status, ran.out) == (1, "")
    assert hint in ran.err


def test_an_option_given_twice_says_which_counts(demo):
    twice = its(demo, "factions", "--by", "month", "--by=country", "--season", "16", "--season", "16")
    assert twice.out == its(demo, "factions", "--by", "country", "--season", "16").out
    assert [line for line in twice.err.splitlines() if "one value" in line] == [
        "warning: --by takes one value, so only the last one counts."
    ]


def test_sql_from_a_file_or_standard_input(demo, tmp_path):
    (tmp_path / "q.sql").write_text("SELECT 'é' AS a, 1.5 AS b, 'nan'::DOUBLE AS c;", encoding="utf-16")
    assert its(demo, "sql", "-f", tmp_path / "q.sql", "--format", "json").json() == [{"a": "é", "b": 1.5, "c": None}]
    assert its(demo, "sql", "--format", "csv", stdin="SELECT 1 AS a").out == "a\n1\n"


def test_an_empty_workspace_says_what_to_do(tmp_path):
    assert "build` makes it" in its(tmp_path, "rankings").err
    assert "data/raw" in its(tmp_path, "build").err.replace("\\", "/")
    assert its(tmp_path, "rankings", "--nonsense").status == 2
    assert list(tmp_path.iterdir()) == []


def test_the_blank_sheet_has_lists_and_reads_back(tmp_path):
    assert its(tmp_path, "init", ".").status == 0
    assert "no results" in its(tmp_path, "build").err
    book = openpyxl.load_workbook(tmp_path / "data/raw/results.xlsx")
    assert sum("Lists!" in str(rule.formula1) for rule in book.active.data_validations.dataValidation) == 3
    book.active.append(
        ["Cup", "2025-03-15", 300, 1, "Supplies", "Ash", "007", "Nomads", 7, 100, "Birch", None, "Tohaa", 3, 50, 1]
    )
    book.save(tmp_path / "data/raw/results.xlsx")
    its(tmp_path, "init", ".")
    sheet = {"results.xlsx": (tmp_path / "data/raw/results.xlsx").read_bytes()}
    assert games(sheet) == [(1, "007", 7, "name:birch", 3)]


def test_skipping_leaves_out_whole_events_and_without_it_errors_change_nothing(tmp_path):
    files = {
        "a.csv": CUP,
        "a (1).csv": CUP,
        "b.csv": HEADER + "Bad,2025-04-15,1,Ash,7,Birch,3\n" + "Bad,2025-04-15,2,Ash,x,Birch,3\n" * 1010,
        "more.csv": HEADER + "bad,2025-04-16,3,Ash,7,Elm,3\n",
        "c.xlsx": "junk",
    }
    put(tmp_path, files)
    for _ in range(2):  # a build with nothing to do still says so
        ran = its(tmp_path, "build", "--no-report", "--skip-invalid")
        assert (ran.status, 'These have errors: "Bad"' in ran.err) == (0, True)
    totals = (
        "SELECT (SELECT sum(rows) FROM source_files), (SELECT count(*) "
        "FROM games), (SELECT count(*) FROM problems WHERE left_out)"
    )
    assert Workspace(tmp_path).query(totals).row(0) == (1018, 3, 1015)
    assert "left out what has errors" in its(tmp_path, "events").err

    before = snapshot(tmp_path)
    ran = its(tmp_path, "build")
    assert ran.status == 1
    assert all(part in ran.err for part in ('b.csv, row 3: The value "x" under op_1', "1,005 more", "c.xlsx"))
    assert len(ran.err.splitlines()) < 12
    assert snapshot(tmp_path) == before
    assert its(put(tmp_path, {"players.csv": "name,anonymous\nAsh,perhaps"}), "build", "--skip-invalid").status == 1


def test_check_tells_how_a_file_is_read_and_writes_nothing(tmp_path):
    (tmp_path / "copa.csv").write_bytes("Jugador 1;PO 1;Jugador 2;PO 2;Árbitro\nMuñoz;7;Zoé;3;x".encode("cp1252"))
    before = snapshot(tmp_path)
    assert its(tmp_path, "check", tmp_path / "copa.csv").status == 1
    ran = its(tmp_path, "check", tmp_path / "copa.csv", "--date", "2025-03-15")
    assert ran.status == 0
    for part in ("row per game", "cp1252", "PO 1 → op_1", "not used: Árbitro", "1 game, 2 players, 2025-03-15"):
        assert part in ran.out
    assert snapshot(tmp_path) == before


def test_adding_a_file_which_takes_the_place_of_the_demo(tmp_path):
    club, file = tmp_path / "club", tmp_path / "sheet.csv"
    its(tmp_path, "init", "club")
    assert its(club, "simulate", "--games", 30).status == 0
    put(club, {"~$a.xlsx": "x", "notes.txt": "Bring dice.", ".hidden.csv": "x"})
    file.write_text("player_1,op_1,player_2,op_2\nAsh,7,Birch,3")
    options = ["--event", '../"Spring" Cup', "--date", "2025-03-15", "--points", 400, "--no-report"]
    before = snapshot(club)
    assert "--date" in its(club, "add", file).err
    assert snapshot(club) == before
    added = its(club, "add", file, *options)
    assert (added.status, "left out the simulated results of the demo" in added.err) == (0, True)
    assert (club / "data/raw/sheet.csv").read_bytes() == file.read_bytes()
    assert Workspace(club).table("events")["event_name", "k", "simulated"].rows() == [('../"Spring" Cup', 36.8, False)]
    unexplained = "SELECT file FROM source_files WHERE role = 'passed over' AND note IS NULL"
    assert Workspace(club).query(unexplained).is_empty()

    file.write_text("player_1,op_1,player_2,op_2\nAsh,1,Birch,3")
    before = snapshot(club)
    assert "--replace" in its(club, "add", file, *options).err
    assert "written twice" in its(club, "add", file, "--name", "other.csv", *options).err
    assert snapshot(club) == before
    assert its(club, "add", file, "--replace", "--no-report").status == 0
    assert Workspace(club).table("games")["op_1"].to_list() == [1]


def test_predict_keeps_the_file_and_uses_only_earlier_days(demo, tmp_path):
    best, worst = Workspace(demo).table("rankings", season="17")["player_name"].gather([0, -1])
    text = (
        f"table,date,player_1,player_2\n1,,{best},{worst}\n2,,{worst.upper()},{best}\n"
        f"3,2020-01-01,{best},{worst}\n4,,New,Newer\n5,,{best},BYE\n"
    )
    (tmp_path / "next.csv").write_text(text)
    ran = its(demo, "predict", "--file", tmp_path / "next.csv")
    assert [line.rpartition(",")[0] for line in ran.out.splitlines()] == text.splitlines()
    strong, weak, early, new, bye = (row["expected_1"] for row in csv.DictReader(ran.out.splitlines()))
    assert float(strong) > 0.7
    assert (float(weak), float(early), float(new), bye) == (pytest.approx(1 - float(strong)), 0.5, 0.5, "")
    assert 'We do not know the player "New"' in ran.err
    assert its(demo, "predict", best, worst, "--format", "json").json()[0]["expected_1"] == pytest.approx(float(strong))


LOOKUPS_OF_A_SEASON = ("rankings", "standings", "factions", "matchups", "scenarios", "audit", "honours")


def test_seasons_with_next_to_no_data_never_crash_or_claim_anything(tmp_path):
    files = {
        "one game.csv": "date,player_1,op_1,player_2,op_2\n2024-03-15,Ash,7,Birch,3",
        "a bye.csv": "date,player_1,op_1,player_2,op_2\n2025-03-15,Ash,,BYE,",
        "a final table.csv": "date,rounds,place,player\n2026-03-15,3,1,Ash\n2026-03-15,3,2,Birch",
    }
    assert its(put(tmp_path, files), "build").status == 0
    lines = [f"{name} --season {season}" for name in (*LOOKUPS_OF_A_SEASON, "player Ash") for season in (15, 16, 17)]
    for line in (*lines, "diff", "backtest", "predict Ash Birch"):
        ran = its(tmp_path, *line.split())
        assert (ran.status, bool(ran.out), "favours" in ran.out) == (0, True, False), (line, ran.err)
    assert "no rated games" in its(tmp_path, "backtest", "--since", "2025-01-01").err


def test_without_any_result_commands_say_so(tmp_path):
    put(tmp_path, {"a.csv": "date,player_1,op_1,player_2,op_2\n2025-03-15,Ash,,Birch,"})
    assert its(tmp_path, "build").status == 0
    refusals = dict.fromkeys(LOOKUPS_OF_A_SEASON, "no results yet")
    for line, refusal in (refusals | {"backtest": "no rated games", "player Ash": 'no player "Ash"'}).items():
        ran = its(tmp_path, *line.split())
        assert (ran.status, refusal in ran.err) == (1, True), line
    assert "first build" in its(tmp_path, "diff").out
    assert its(tmp_path, "predict", "Ash", "Birch", "--format", "json").json()[0]["expected_1"] == 0.5
