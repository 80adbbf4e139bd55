"""Made-up workspaces with known results, and real ones with published figures."""

import math
import shlex

import polars as pl
import pytest
from helpers import CASES, all_tables, built, copy_of, its, rows, shared

from its_analytics import Workspace


def names(*prefixes):
    return sorted(path.name for path in CASES.iterdir() if path.name.startswith(prefixes))


def assert_ratings(workspace, expected):
    found = {(row["season"], row["player_name"]): row for row in workspace.table("rankings").to_dicts()}
    assert found.keys() == {(row["season"], row["player_name"]) for row in expected}
    for row in expected:
        ours = found[row["season"], row["player_name"]]
        assert ours["rating"] == pytest.approx(float(row["rating"]), abs=1e-5)
        others = {name: value for name, value in row.items() if name != "rating"}
        assert {name: str(ours[name]) for name in others} == others


def standings(workspace, columns):
    return sorted(workspace.table("standings").select(pl.col(list(columns)).cast(pl.String)).rows())


@pytest.mark.parametrize("name", names("rule-", "layout-"))
def test_case(name, tmp_path):
    workspace = built(copy_of(CASES / name, tmp_path))
    assert_ratings(workspace, rows(tmp_path / "expected/rankings.csv"))
    if name != "rule-standings-only":
        expected = rows(tmp_path / "expected/standings.csv")
        assert standings(workspace, expected[0]) == sorted(tuple(row.values()) for row in expected)
    assert set(workspace.table("problems")["code"]) <= {"duplicate", "totals_row"}


@pytest.mark.parametrize("name", names("source-", "doubt-", "ruling-"))
def test_case_of_a_source_a_doubt_or_a_ruling(name, tmp_path, monkeypatch):
    monkeypatch.chdir(copy_of(CASES / name, tmp_path))
    steps, expected = tmp_path / "steps.txt", tmp_path / "expected"
    for step in steps.read_text(encoding="utf-8").splitlines() if steps.exists() else ["build --no-report"]:
        ran = its(tmp_path, *shlex.split(step))
        assert ran.status == 0, ran.err
    workspace = Workspace(tmp_path)
    assert list(expected.iterdir())
    if (expected / "rankings.csv").exists():
        assert_ratings(workspace, rows(expected / "rankings.csv"))
    if (expected / "standings.csv").exists():
        wanted = rows(expected / "standings.csv")
        assert standings(workspace, wanted[0]) == sorted(tuple(row.values()) for row in wanted)
    if (expected / "answer.sql").exists():
        answer = workspace.query((expected / "answer.sql").read_text(encoding="utf-8"))
        assert answer.cast(pl.String).to_dicts() == rows(expected / "answer.csv")
    warnings = workspace.query("SELECT row, value, message, fix FROM problems WHERE severity = 'warning'").rows()
    if (expected / "warning_names.txt").exists():
        for line in (expected / "warning_names.txt").read_text(encoding="utf-8").splitlines():
            assert line in str(warnings)
    else:
        assert not warnings


@pytest.mark.parametrize("name", names("bad-"))
def test_bad_case(name, tmp_path):
    ran = its(copy_of(CASES / name, tmp_path), "build")
    assert ran.status == 1
    for line in (tmp_path / "expected/error_names.txt").read_text(encoding="utf-8").splitlines():
        assert line in ran.err
    assert not (tmp_path / "data/warehouse/its.duckdb").exists()


def test_ninth_age(tmp_path):
    workspace = built(copy_of(shared("ninth_age"), tmp_path))
    assert_ratings(workspace, rows(tmp_path / "expected/rankings.csv"))
    means = dict(workspace.query("SELECT faction, mean_op FROM faction_stats WHERE season = 't9a-b'").rows())
    published = {row["faction"]: float(row["mean_op"]) for row in rows(tmp_path / "expected/published_mean_op.csv")}
    assert means == pytest.approx(published, abs=0.06)
    assert workspace.query("SELECT count(*), count(*) - count(scenario) FROM games").row(0) == (16_241, 6_856)
    model, elo, coin = its(tmp_path, "backtest", "--since", "2025-07-01", "--format", "json").json()
    assert model["games"] == 10_134
    assert model["log_loss"] <= 0.6
    assert model["log_loss"] < elo["log_loss"] < coin["log_loss"] == pytest.approx(math.log(2))


def test_pool_cup_once_and_twice(tmp_path):
    workspace = built(copy_of(shared("pool_cup"), tmp_path))
    published = rows(tmp_path / "expected/published_totals.csv")
    assert [row for row in standings(workspace, published[0]) if row[0] == "Cup pools"] == sorted(
        tuple(row.values()) for row in published
    )
    assert not workspace.table("faction_strength")["flagged"].any()
    once = all_tables(tmp_path, but=("problems", "source_files"))
    built(tmp_path, {"cup (1).csv": (tmp_path / "data/raw/cup.csv").read_bytes()})
    assert all_tables(tmp_path, but=("problems", "source_files")) == once
