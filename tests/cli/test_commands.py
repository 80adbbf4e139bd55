"""The command line and the pipelines."""

import csv
import json

import click
import openpyxl
import pytest
from helpers import CUP, HEADER, ROOT, all_tables, built, copy_of, its, pipeline, put, rows, snapshot

from its_analytics import Workspace
from its_analytics.cli.group import its as group

LOOKUPS = [
    "rankings --region spain",
    "rankings --country España --as-of 2025-02-01",
    "standings",
    "events",
    "honours --veterans",
    "factions",
    "factions --top --parents --region USA",
    "factions --by month",
    "factions --by country",
    "matchups pano",
    "scenarios",
    "scenarios Évacuation",
    "scenarios --by-objective --season 16",
    "backtest",
    "sql",
    "sql --columns rankings",
    *(
        f"player SIM0002 --show {part}"
        for part in ("ledger", "seasons", "events", "factions", "scenarios", "opponents")
    ),
]


def cell(value):
    """A JSON value as CSV writes it."""
    return "" if value is None else json.dumps(value) if isinstance(value, bool) else str(value)


@pytest.mark.parametrize("command", LOOKUPS)
def test_every_format_prints_the_same_rows(demo, command):
    table, text, objects = (its(demo, *command.split(), "--format", format) for format in ("table", "csv", "json"))
    assert objects.json()
    as_text = [{name: cell(value) for name, value in row.items()} for row in objects.json()]
    assert list(csv.DictReader(text.out.splitlines())) == as_text
    assert table.status == 0
    first = [str(value) for value in objects.json()[0].values() if isinstance(value, str) and len(value) > 3]
    assert any(value.replace("_", " ") in table.out.replace("_", " ") for value in first)
    assert all(
        "simulated" in ran.err + (ran.out.partition("\n")[0] if ran is table else "") for ran in (table, text, objects)
    )


def test_every_command_has_an_example_and_is_in_the_manual(tmp_path):
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    for name, command in group.commands.items():
        assert f"  its {name}" in its(tmp_path, name, "--help").out
        line = next(line for line in manual.splitlines() if line.startswith(f"| `its {name}"))
        shared = ("--format", "--season", "--limit")
        flags = [
            each.opts[0] for each in command.params if isinstance(each, click.Option) and each.opts[0] not in shared
        ]
        assert [flag for flag in flags if flag not in (manual if "the f" in line else line)] == [], name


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
    twice = its(demo, "factions", "--tier", "low", "--tier=mid", "--season", "16", "--season", "17")
    assert twice.out == its(demo, "factions", "--tier", "mid", "--season", "all").out
    assert [line for line in twice.err.splitlines() if "one value" in line] == [
        "warning: --tier takes one value, so only the last one counts."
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
    assert built(tmp_path).table("rankings")["player_id", "rating"].rows() == [("007", 1016), ("name:birch", 984)]


def test_the_demo_never_mixes_with_other_results(tmp_path):
    assert its(tmp_path, "simulate", "--games", 200, "--seed", 3).status == 0
    assert built(tmp_path).table("events")["simulated"].all()
    ran = its(
        put(tmp_path, {"a.csv": CUP, "~$a.xlsx": "x", "notes.txt": "Bring dice.", ".hidden.csv": "x"}),
        "build",
        "--no-report",
    )
    assert "demo is left out" in ran.err
    assert Workspace(tmp_path).table("events")["event_name", "simulated"].rows() == [("Cup", False)]
    assert Workspace(tmp_path).query(
        "SELECT file FROM source_files WHERE role <> 'passed over' OR note IS NULL"
    ).rows() == [("a.csv",)]


BROKEN = HEADER + "Bad,2025-04-15,1,Ash,7,Birch,3\n" + "Bad,2025-04-15,2,Ash,x,Birch,3\n" * 5000


def test_errors_are_summed_up_and_change_nothing(tmp_path):
    built(tmp_path, {"a.csv": CUP})
    before = snapshot(put(tmp_path, {"b.csv": BROKEN, "c.xlsx": "junk"}))
    ran = its(tmp_path, "build")
    assert ran.status == 1
    assert all(part in ran.err for part in ('b.csv, row 3: op_1 "x"', "4,995 more", "c.xlsx"))
    assert len(ran.err.splitlines()) < 12
    assert snapshot(tmp_path) == before


def test_skipping_leaves_out_whole_events_and_accounts_for_every_row(tmp_path):
    put(
        tmp_path,
        {
            "a.csv": CUP,
            "a (1).csv": CUP,
            "b.csv": BROKEN,
            "more.csv": HEADER + "bad,2025-04-16,3,Ash,7,Elm,3\n",
            "c.xlsx": "junk",
        },
    )
    for _ in range(2):  # a build with nothing to do still says so
        ran = its(tmp_path, "build", "--no-report", "--skip-invalid")
        assert (ran.status, 'Left out, whole, for their errors: "Bad"' in ran.err) == (0, True)
    totals = (
        "SELECT (SELECT sum(rows) FROM source_files), (SELECT count(*) "
        "FROM games), (SELECT count(*) FROM problems WHERE left_out)"
    )
    assert Workspace(tmp_path).query(totals).row(0) == (5008, 3, 5005)
    assert its(tmp_path, "build").status == 1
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


def test_add(tmp_path):
    club, file = tmp_path / "club", tmp_path / "sheet.csv"
    its(tmp_path, "init", "club")
    file.write_text("player_1,op_1,player_2,op_2\nAsh,7,Birch,3")
    options = ["--event", '../"Spring" Cup', "--date", "2025-03-15", "--points", 400, "--no-report"]
    before = snapshot(club)
    assert "--date" in its(club, "add", file).err
    assert snapshot(club) == before
    assert its(club, "add", file, *options).status == 0
    assert (club / "data/raw/sheet.csv").read_bytes() == file.read_bytes()
    assert Workspace(club).table("events")["event_name", "k"].rows() == [('../"Spring" Cup', 36.8)]

    file.write_text("player_1,op_1,player_2,op_2\nAsh,1,Birch,3")
    before = snapshot(club)
    assert "--replace" in its(club, "add", file, *options).err
    assert "written twice" in its(club, "add", file, "--name", "other.csv", *options).err
    assert snapshot(club) == before
    assert its(club, "add", file, "--replace", "--no-report").status == 0
    assert Workspace(club).table("games")["op_1"].to_list() == [1]


def test_correcting_a_closed_season(tmp_path):
    other = HEADER + "Open,2025-05-01,1,Elm,7,Fir,3\n"
    club = put(tmp_path / "club", {"a.csv": CUP, "b.csv": other})
    pipeline("close_season", club, "--season", "16")
    record = json.loads((club / "data/closed/16/closed.json").read_bytes())
    assert record["inputs"] == dict(Workspace(club).table("source_files")["file", "sha256"].rows())
    assert rows(club / "data/closed/16/honours.csv")[0]["player_name"] == "Cedar"
    assert "is closed" not in pipeline("ingest_results", club).stderr

    hidden = Workspace(put(club, {"players.csv": "name,anonymous\nBirch,yes"})).build(report=False)
    assert [problem.code for problem in hidden.problems] == ["closed_names_anonymous"]

    closed = snapshot(club / "data/closed")
    ran = pipeline("recompute_season", put(club, {"b.csv": other.replace("7", "1")}))
    assert "Season 16 is closed, but this build changes its list" in ran.stderr
    assert all(
        part in ran.stdout for part in ("corrected", "Open", "Elm against Fir: 1-3, was 7-3", "-32.00", "+32.00")
    )
    assert snapshot(club / "data/closed") == closed
    assert [row["player_name"] for row in rows(club / "reports/lists/16/world.csv")][:2] == ["Cedar", "Fir"]
    changes = its(club, "diff", "--format", "json").json()
    assert [(row["change"], row["name"]) for row in changes] == [
        ("corrected", "Open"),
        ("moved", "Fir"),
        ("moved", "Elm"),
    ]

    built(copy_of(club / "data/raw", tmp_path / "fresh/data/raw").parent.parent)
    closing = ["problems", "closed_honours"]
    assert all_tables(tmp_path / "fresh", but=closing) == all_tables(club, but=closing)
    (club / "data/raw/b.csv").write_text(other.replace("Open", "Masters"))
    built(club)
    assert [(row["change"], row["name"]) for row in its(club, "diff", "--format", "json").json()[:2]] == [
        ("added", "Masters"),
        ("removed", "Open"),
    ]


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
    assert '"New" is not known' in ran.err
    assert its(demo, "predict", best, worst, "--format", "json").json()[0]["expected_1"] == pytest.approx(float(strong))


NO_BACKTEST = {"backtest": "no rated games"}


@pytest.mark.parametrize(
    ("text", "refusals"),
    [
        ("date,player_1,op_1,player_2,op_2\n2025-03-15,Ash,7,Birch,3", {}),
        ("date,player_1,op_1,player_2,op_2\n2025-03-15,Ash,,BYE,", NO_BACKTEST),
        ("date,rounds,place,player\n2025-03-15,3,1,Ash\n2025-03-15,3,2,Birch", NO_BACKTEST),
        (
            "date,player_1,op_1,player_2,op_2\n2025-03-15,Ash,,Birch,",
            dict.fromkeys(
                ("rankings", "standings", "factions", "matchups", "scenarios", "audit", "honours"), "no results yet"
            )
            | NO_BACKTEST
            | {"player": 'no player "Ash"'},
        ),
    ],
    ids=["one game", "a bye", "a final table", "not played"],
)
def test_next_to_no_data_never_crashes_or_claims_anything(tmp_path, text, refusals):
    assert its(put(tmp_path, {"a.csv": text}), "build").status == 0
    lookups = ("rankings", "standings", "factions", "matchups", "scenarios", "audit", "honours", "diff", "backtest")
    for command, *arguments in (*zip(lookups), ("player", "Ash"), ("predict", "Ash", "Birch")):
        ran = its(tmp_path, command, *arguments)
        if command in refusals:
            assert (ran.status, refusals[command] in ran.err) == (1, True), command
        else:
            assert (ran.status, bool(ran.out), "favours" in ran.out) == (0, True, False), (command, ran.err)
