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


@pytest.fixture(params=sorted(path.stem for path in RELEASED.glob("*.zip")))
def release(request, tmp_path):
    """What the release offered. The workspace that it stored is in `tmp_path`."""
    with zipfile.ZipFile(RELEASED / f"{request.param}.zip") as archive:
        archive.extractall(tmp_path)
    return json.loads((RELEASED / f"{request.param}.json").read_bytes())


def assert_same_answers(folder, release):
    for line, then in release["answers"].items():
        now = its(folder, *line.split(), "--format", "json").json()
        assert len(now) == len(then) > 0, line
        for new, old in zip(now, then, strict=True):
            assert {column: new[column] for column in old} == pytest.approx(old, abs=1e-8), line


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
    assert snapshot(tmp_path / "data") == before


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
        assert [row[: len(old.columns)] for row in rebuilt[name].rows] == old.rows, name
    columns = workspace.query("SELECT concat_ws(' ', table_name, column_name, data_type) FROM duckdb_columns()")
    assert set(release["columns"]) <= set(columns.to_series())
    macros = dict(workspace.query("SELECT function_name, parameters FROM duckdb_functions() WHERE NOT internal").rows())
    assert {name: macros[name][: len(each)] for name, each in release["macros"].items()} == release["macros"]
