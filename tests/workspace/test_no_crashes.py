"""Odd text, odd paths, odd SQL and full disks end in a result or a plain message."""

import os
from pathlib import Path

import pytest
from helpers import CUP, built, full_disk, its, pipeline, process, put, rows

from its_analytics import Workspace

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it needs POSIX names, signals and limits")


def with_sql(folder, **files):
    (folder / "data/sql").mkdir(parents=True)
    for name, text in files.items():
        (folder / f"data/sql/{name}.sql").write_text(text)
    return put(folder, {"a.csv": CUP})


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """A workspace with an odd name in its results and odd SQL of its own, and what its build said."""
    folder = with_sql(
        tmp_path_factory.mktemp("odd"),
        a="CREATE MACRO round(x) AS 0",
        b="CREATE MACRO gamma(x) AS 0; CREATE VIEW v AS SELECT gamma(9)",
        broken="SELECT player_name::INTEGER AS n FROM players",
        dates="SELECT DATE 'infinity' AS a, TIMESTAMP '-infinity' AS b, DATE '20000-01-01' AS c, "
        "DATE '2025-03-15' AS d",
    )
    put(folder, {"a.csv": "date,player_1,faction_1,op_1,player_2,op_2\n2025-03-15,Ash,No\x1bmad,7,Elm,3"})
    return folder, its(folder, "build", "--no-report")


def test_a_control_character_in_a_name_is_spelled_out_in_an_image(odd):
    folder, _ = odd
    assert pipeline("publish_reports", folder, "--images").returncode == 0
    assert "No\\x1bmad" in (folder / "reports/images/16/faction_strength.svg").read_text()


@pytest.mark.parametrize(
    "command", ["init new", *(f"export --out new --format {f}" for f in ("csv", "parquet", "xlsx"))]
)
def test_a_full_disk_is_one_line(demo, tmp_path, command):
    ran = process("-C", demo if "export" in command else ".", *command.split(), first=full_disk(1000), cwd=tmp_path)
    assert (ran.returncode, len(ran.stderr.splitlines()), "File too large" in ran.stderr) == (1, 1, True), ran.stderr
    assert [path for path in tmp_path.rglob("*.*") if path.stat().st_size >= 1000] == []


def test_a_macro_cannot_take_the_place_of_a_function_that_we_use(odd):
    folder, ran = odd
    assert (ran.status, ran.err.count("left it out"), "DuckDB's own function `round`" in ran.err) == (0, 1, True)
    assert Workspace(folder).table("v").rows() == [(0,)]


@pytest.mark.parametrize("format", ["csv", "xlsx", "parquet"])
def test_an_export_survives_endless_dates_and_a_failing_view(odd, tmp_path, format, capfd):
    folder, _ = odd
    ran = its(folder, "export", "--out", tmp_path, "--format", format)
    assert (ran.status, 'We left "broken" out' in ran.err, capfd.readouterr().err) == (0, True, "")
    assert {path.stem for path in tmp_path.iterdir()} == set(Workspace(folder).tables()) - {"broken"}
    if format == "csv":
        assert rows(tmp_path / "dates.csv") == [
            {"a": "infinity", "b": "'-infinity", "c": "20000-01-01", "d": "2025-03-15"}
        ]
        assert its(folder, "export", "--out", tmp_path, "--table", "broken").status == 1


def test_a_workspace_may_lie_anywhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    folder = with_sql(Path("~", "who?", os.fsdecode(b"caf\xe9")), mine="SELECT 1 AS a")
    built(folder)
    assert its(folder, "export", "--format", "parquet", "--table", "games", "--out", folder).status == 0
    assert its(folder, "simulate", "--games", 30).status == 0
    assert (folder / "games.parquet").exists()
    for name in ("who?", "it's [1] 100%"):
        folder = folder.rename(Path("~", f"{name} 2"))
        assert Workspace(folder).table("mine").height == 1
    assert built(folder, {"a.csv": CUP.replace("7", "8")}).diff()["change"][0] == "corrected"
    assert [path.name for path in tmp_path.iterdir()] == ["~"]


def test_patterns_are_expanded_where_the_shell_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.csv", "b.csv", "[c].csv"):
        Path(name).write_text(CUP.replace("Cup", name))
    assert len(its(".", "check", "?.csv", "[c].csv", "--format", "json").json()) == 3
    assert "no file *.xlsx" in its(".", "check", "*.xlsx").err


@pytest.mark.parametrize("module", ["click", "typing", "its_analytics.errors", "duckdb"])
def test_ctrl_c_during_the_imports_is_quiet(module):
    interrupt = (
        f"import os, sys; sys.modules.pop({module!r}, None)\n"
        f"sys.addaudithook(lambda event, args: event == 'import' and args[0] == {module!r} and os.kill(os.getpid(), 2))"
    )
    ran = process("rankings", first=interrupt)
    assert (ran.returncode, ran.stderr) == (130, "")
