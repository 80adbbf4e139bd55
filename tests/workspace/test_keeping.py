"""Trying other rules, sending a list out, closing a season, and the nightly job."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from helpers import CUP, ROOT, built, copy_of, its, put, snapshot

from its_analytics import Workspace

OTHER_RULES = "[rating]\nk.tournament = { low = 10, mid = 50, top = 60 }\n"


@pytest.mark.parametrize("name", ["17.toml", "try.toml"])
def test_what_if_equals_a_real_build_and_writes_nothing(name, demo, tmp_path):
    club = Workspace(folder := copy_of(demo, tmp_path / "club"))
    (tmp_path / name).write_text(OTHER_RULES)
    before, today = snapshot(folder), dict(club.rankings().select("player_id", "rating").rows())
    tried = club.rankings(what_if=tmp_path / name)
    assert "would change rank" in its(folder, "rankings", "--what-if", tmp_path / name).out
    assert snapshot(folder) == before
    assert dict(tried.select("player_id", "rating_today").rows()) == today
    real = built(folder, {"seasons/17.toml": OTHER_RULES}).rankings()
    assert tried.select(real.columns).equals(real)
    assert set(club.diff()["change"]) == {"rules", "moved"}
    assert "rating.k.tournament.mid is 50" in its(folder, "diff").out


def test_a_list_to_send(demo, tmp_path):
    out, club = tmp_path / "list.xlsx", Workspace(demo)
    for _ in range(2):
        assert its(demo, "rankings", "--out", out).status == 0
    book = openpyxl.load_workbook(out)
    assert (book.sheetnames, list(tmp_path.iterdir())) == (["World", "International", "Spain", "USA"], [out])
    title, _, _, header, *lines = book["Spain"].values
    assert "simulated" in title[0]
    found = [(line[0], line[header.index("Player")], line[header.index("Rating")]) for line in lines]
    assert found == [
        (r["region_rank"], r["player_name"], round(r["rating"])) for r in club.rankings(region="Spain").to_dicts()
    ]
    book.save(out)
    assert "list.new.xlsx" in its(demo, "rankings", "--out", out).err


def test_a_closed_seasons_winners_stay(tmp_path):
    club = built(tmp_path, {"a.csv": CUP})
    assert its(tmp_path, "close", "--season", "16").status == 0
    built(tmp_path, {"a.csv": CUP.replace("2,Cedar,9", "9,Cedar,2")})
    assert club.rankings()["player_name"][0] == "Ash"
    assert club.honours()["player_name"][0] == "Cedar"
    assert all("now differs" in its(tmp_path, command).err for command in ("honours", "rankings"))
    assert re.search(r"was won by <a[^>]*>Cedar", club.report().read_text("utf-8"))
    assert built(tmp_path, {"players.csv": "name,anonymous\nCedar,yes"}).honours()["player_name"][0] == "Anonymous 1"
    club.close(season="16", again=True)
    assert club.honours()["player_name"][0] == "Ash"


def test_a_lookup_says_when_the_raw_files_are_newer(tmp_path):
    built(tmp_path, {"a.csv": CUP})
    os.utime(tmp_path / "data/warehouse/its.duckdb", (1, 1))
    assert its(tmp_path, "rankings").err == ""  # only their times are
    ran = its(put(tmp_path, {"a.csv": CUP.replace("7", "8")}), "rankings", "--format", "json")
    assert (len(ran.json()), " build`" in ran.err) == (4, True)


@pytest.mark.skipif(not shutil.which("bash"), reason="it needs bash")
def test_the_steps_of_the_nightly_job(tmp_path):
    """Two nights, each in a fresh checkout with what the cache keeps."""
    workflow = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/keeping.md").read_text("utf-8"), re.DOTALL)[1]
    steps = [step for step in re.findall(r"- run: (.*)", workflow) if not step.startswith("pip install")]
    cached, published = re.findall(r"path: ([\w/]+)", workflow)
    for night, text in (("one", CUP), ("two", CUP + "Open,2025-04-15,1,Ash,1,Elm,2")):
        folder = put(tmp_path / night, {"a.csv": text})
        if night == "two":
            shutil.copytree(tmp_path / "one" / cached, folder / cached)
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | {"PATH": path, "GITHUB_STEP_SUMMARY": str(folder / "summary")}
        for step in steps:
            subprocess.run(["bash", "-e", "-c", step], cwd=folder, env=environment, check=True, capture_output=True)
        assert (folder / published / "index.html").is_file()
    assert re.search(r"Events changed: 1\n.*added +Open", (folder / "summary").read_text("utf-8"), re.DOTALL)


def test_a_closed_honour_never_passes_to_another_anonymous_player(tmp_path):
    club = built(tmp_path, {"a.csv": CUP, "players.csv": "name,anonymous\nCedar,yes\nBirch,yes"})
    club.close(season="16")
    put(tmp_path, {"players.csv": "name,anonymous\nBirch,yes\nCedar,yes"})
    assert club.build(report=False).problems == ()
    assert club.table("closed_honours").select("player_name", "differs").row(0) == ("Anonymous 2", False)
    built(tmp_path, {"a.csv": CUP.replace("2,Cedar,9", "9,Cedar,2")})
    assert club.honours().select("player_id", "player_name").row(0) == (None, "Anonymous")
    assert club.report().is_file()
