"""What each release stored still opens, and what it offered is still there. tools/pin_release.py adds a release."""

import inspect
import json
import zipfile
from functools import reduce

import pytest
from helpers import ROOT, all_tables, its, snapshot

import its_analytics
from its_analytics import Workspace
from its_analytics.cli.group import its as group

RELEASED = ROOT / "tests" / "released"
# Figures that were wrong: raw intervals took no account of repeat players, and adjusted ones were of no one posterior.
CORRECTED = {"win_rate_low", "win_rate_high", "top_ratio_low", "top_ratio_high", "flagged", "verdict"}
CORRECTED |= {"adjusted_win_rate", "adjusted_low", "adjusted_high", "edge", "edge_low", "edge_high"}
CORRECTED_IN = {"scenario_balance": {"first_turn_win_rate", "first_turn_low", "first_turn_high"}}


@pytest.fixture(params=sorted(path.stem for path in RELEASED.glob("*.zip")))
def release(request, tmp_path):
    """What the release offered. The workspace that it stored is in `tmp_path`."""
    with zipfile.ZipFile(RELEASED / f"{request.param}.zip") as archive:
        archive.extractall(tmp_path)
    return json.loads((RELEASED / f"{request.param}.json").read_bytes())


def assert_same_answers(folder, release):
    for line, then in release["answers"].items():
        now, columns = its(folder, *line.split(), "--format", "json").json(), sorted(then[0].keys() - CORRECTED)
        assert len(now) == len(then) > 0, line
        assert then[0].keys() <= now[0].keys(), line
        if "flagged" in then[0]:  # their order follows the corrected figures
            now, then = (sorted(rows, key=lambda row: str(list(row.values())[:3])) for rows in (now, then))
        for new, old in zip(now, then, strict=True):
            close = 0.02 if line.startswith(("predict", "backtest")) else 1e-8  # forecasts also go by scenario
            assert [new[name] for name in columns] == pytest.approx([old[name] for name in columns], abs=close), line


def test_commands_options_and_python_names_remain(release, tmp_path):
    for name, flags in release["commands"].items():
        assert set(flags) <= {flag for parameter in group.commands[name].params for flag in parameter.opts}
    for name, parameters in release["python"].items():
        found = reduce(getattr, name.split("."), its_analytics)
        if parameters:
            now = [each for each in inspect.signature(found).parameters if each not in ("self", "more")]  # *more
            assert now[: len(parameters)] == parameters, name
    assert list(its_analytics.Problem._fields) == release["python"]["Problem"]  # programs unpack it
    assert set(release["charts"]) <= set(Workspace(tmp_path).charts())


def test_the_stored_warehouse_answers_without_a_build(release, tmp_path):
    before = snapshot(tmp_path / "data")
    assert_same_answers(tmp_path, release)
    assert its(tmp_path, "export", "--out", tmp_path / "out").status == 0
    assert its(tmp_path, "report").status == 0
    assert snapshot(tmp_path / "data").items() >= before.items()


def test_the_stored_workspace_builds_into_the_same_tables(release, tmp_path):
    stored, kept = all_tables(tmp_path), snapshot(tmp_path / "data/raw") | snapshot(tmp_path / "data/closed")
    workspace = Workspace(tmp_path)
    built = workspace.build(report=False, force=True)
    assert [problem for problem in built.problems if problem.severity != "note"] == []
    assert snapshot(tmp_path / "data/raw") | snapshot(tmp_path / "data/closed") == kept
    assert its(tmp_path, "diff", "--format", "json").json() == []
    assert_same_answers(tmp_path, release)

    rebuilt = all_tables(tmp_path)
    for name, old in stored.items():
        released = {line.split()[1] for line in release["columns"] if line.split()[0] == name}
        kept = [old.columns.index(column) for column in released - CORRECTED - CORRECTED_IN.get(name, set())]
        assert [[row[n] for n in kept] for row in rebuilt[name].rows] == [[row[n] for n in kept] for row in old.rows], (
            name
        )
    columns = workspace.query("SELECT concat_ws(' ', table_name, column_name, data_type) FROM duckdb_columns()")
    assert set(release["columns"]) <= set(columns.to_series())
    macros = dict(workspace.query("SELECT function_name, parameters FROM duckdb_functions() WHERE NOT internal").rows())
    assert {name: macros[name][: len(each)] for name, each in release["macros"].items()} == release["macros"]
