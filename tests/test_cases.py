"""Made-up workspaces with known results, and real ones with published figures."""

import math
import shlex

import polars as pl
import pytest
from helpers import CASES, all_tables, built, copy_of, ingested, its, problems, rows, shared
from rated import rated

from its_analytics import Workspace

REFUSED = ("bad-", "stop-")
CLEAN = ("rule-", "layout-")
BUILT = (*CLEAN, "source-", "doubt-", "ruling-", "read-", "held-", "keep-")


def cases(prefixes):
    return [pytest.param(path, id=path.name) for path in sorted(CASES.iterdir()) if path.name.startswith(prefixes)]


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def raw_files(case):
    raw = case / "data/raw"
    return {path.relative_to(raw).as_posix(): path.read_bytes() for path in raw.rglob("*") if path.is_file()}


def assert_ratings(query, expected):
    found = {(row["season"], row["player_name"]): row for row in query("FROM rankings").to_dicts()}
    assert found.keys() == {(row["season"], row["player_name"]) for row in expected}
    for row in expected:
        ours = found[row["season"], row["player_name"]]
        assert ours["rating"] == pytest.approx(float(row["rating"]), abs=1e-5)
        others = {name: value for name, value in row.items() if name != "rating"}
        assert {name: str(ours[name]) for name in others} == others


def assert_standings(query, expected, table="standings"):
    found = query(f"SELECT {', '.join(expected[0])} FROM {table}").cast(pl.String).rows()
    assert sorted(found) == sorted(tuple(row.values()) for row in expected)


def assert_tables(query, expected):
    if (expected / "rankings.csv").exists():
        assert_ratings(query, rows(expected / "rankings.csv"))
    if (expected / "standings.csv").exists():
        assert_standings(query, rows(expected / "standings.csv"))
    if (expected / "answer.sql").exists():
        answer = query((expected / "answer.sql").read_text(encoding="utf-8"))
        assert answer.cast(pl.String).to_dicts() == rows(expected / "answer.csv")


def assert_warnings(warnings, expected):
    """Each warning is its row, value, message and fix."""
    if expected.parent.name.startswith("held-"):
        return  # its answer counts what waits
    if (expected / "warning_names.txt").exists():
        for line in lines(expected / "warning_names.txt"):
            assert line in str(warnings)
    else:
        assert not warnings


def check_by_commands(case, folder, monkeypatch):
    monkeypatch.chdir(copy_of(case, folder))
    for step in lines(case / "steps.txt"):
        ran = its(folder, *shlex.split(step))
        assert ran.status == 0, ran.err
    query = Workspace(folder).query
    assert_tables(query, case / "expected")
    warnings = query("SELECT row, value, message, fix FROM problems WHERE severity = 'warning'").rows()
    assert_warnings(warnings, case / "expected")


def check_in_memory(case):
    data, expected = ingested(raw_files(case)), case / "expected"
    assert not problems(data)
    if list(expected.glob("*.csv")):
        with rated(data) as db:
            assert_tables(lambda sql: pl.DataFrame(db.sql(sql)), expected)
    if case.name.startswith(CLEAN):
        assert {problem.code for problem in problems(data, "warning")} <= {"duplicate", "totals_row"}
    else:
        assert_warnings(
            [(each.row, each.value, each.message, each.fix) for each in problems(data, "warning")], expected
        )


@pytest.mark.parametrize("case", cases(BUILT))
def test_a_case_gives_its_expected_files(case, tmp_path, monkeypatch):
    expected = {path.name for path in (case / "expected").iterdir()}
    assert expected
    assert expected <= {"rankings.csv", "standings.csv", "answer.sql", "answer.csv", "warning_names.txt"}
    if case.name.startswith("keep-"):
        assert_tables(built(copy_of(case, tmp_path)).query, case / "expected")
    elif (case / "steps.txt").exists():
        check_by_commands(case, tmp_path, monkeypatch)
    else:
        check_in_memory(case)


@pytest.mark.parametrize("case", cases(REFUSED))
def test_a_case_is_refused(case, tmp_path):
    ran = its(copy_of(case, tmp_path), "build")
    assert ran.status == 1
    for line in lines(case / "expected/error_names.txt"):
        assert line in ran.err
    assert not (tmp_path / "data/warehouse/its.duckdb").exists()


def test_ninth_age(tmp_path):
    workspace = Workspace(copy_of(shared("ninth_age"), tmp_path))
    first = workspace.build(report=False)
    assert first.doubts < 20
    assert first.held == 0
    assert_ratings(workspace.query, rows(tmp_path / "expected/rankings.csv"))
    means = dict(workspace.query("SELECT faction, mean_op FROM faction_stats WHERE season = 't9a-b'").rows())
    published = {row["faction"]: float(row["mean_op"]) for row in rows(tmp_path / "expected/published_mean_op.csv")}
    assert means == pytest.approx(published, abs=0.06)
    assert workspace.query("SELECT count(*), count(*) - count(scenario) FROM games").row(0) == (16_241, 6_856)
    model, elo, coin = its(tmp_path, "backtest", "--since", "2025-07-01", "--format", "json").json()
    assert model["games"] == 10_134
    assert model["log_loss"] <= 0.6
    assert model["log_loss"] < elo["log_loss"] < coin["log_loss"] == pytest.approx(math.log(2))


def test_pool_cup_once_and_twice(tmp_path):
    workspace = Workspace(copy_of(shared("pool_cup"), tmp_path))
    first = workspace.build(report=False)
    assert first.doubts < 20
    assert first.held == 0
    published = rows(tmp_path / "expected/published_totals.csv")
    assert_standings(workspace.query, published, table="standings WHERE event_name = 'Cup pools'")
    assert not workspace.table("faction_strength")["flagged"].any()
    once = all_tables(tmp_path, but=("problems", "source_files"))
    built(tmp_path, {"cup (1).csv": (tmp_path / "data/raw/cup.csv").read_bytes()})
    assert all_tables(tmp_path, but=("problems", "source_files")) == once
