"""Trying other rules, sending a list out, closing a season, and the nightly job."""

import json
import os
import re
import shlex
import shutil

import openpyxl
import pytest
from helpers import CUP, HEADER, OPEN, ROOT, built, copy_of, its, pipeline, put, rows, snapshot

from its_analytics import Workspace

OTHER_RULES = "[rating]\nk.tournament = { low = 10, mid = 50, top = 60 }\n"


@pytest.fixture(scope="module")
def built_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keeping")
    built(folder, {"a.csv": CUP, "b.csv": OPEN})
    return folder


@pytest.fixture
def folder(built_once, tmp_path):
    return copy_of(built_once, tmp_path / "club")


def test_what_if_equals_a_real_build_and_writes_nothing(folder, tmp_path):
    club = Workspace(folder)
    for name in ("16.toml", "try.toml"):  # one replaces a season's file, and the other is laid over it
        (tmp_path / name).write_text(OTHER_RULES)
    before, today = snapshot(folder), dict(club.rankings().select("player_id", "rating").rows())
    tried = club.rankings(what_if=tmp_path / "16.toml")
    shown = its(folder, "rankings", "--what-if", tmp_path / "try.toml").out
    assert snapshot(folder) == before
    assert dict(tried.select("player_id", "rating_today").rows()) == today

    real = built(folder, {"seasons/16.toml": OTHER_RULES}).rankings()
    assert tried.select(real.columns).equals(real)
    assert all(re.search(f"{name} +{rating:.1f}", shown) for name, rating in real["player_name", "rating"].rows())
    assert "would change rank" in shown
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


def test_correcting_a_closed_season_changes_its_list_but_not_its_winners(folder):
    club = Workspace(folder)
    pipeline("close_season", folder, "--season", "16")
    record = json.loads((folder / "data/closed/16/closed.json").read_bytes())
    assert record["inputs"] == dict(club.table("source_files")["file", "sha256"].rows())
    assert rows(folder / "data/closed/16/honours.csv")[0]["player_name"] == "Cedar"
    closed = snapshot(folder / "data/closed")

    put(folder, {"a.csv": CUP.replace("2,Cedar,9", "9,Cedar,2"), "b.csv": OPEN.replace("Open", "Masters")})
    ran = pipeline("recompute_season", folder)
    assert "Season 16 is closed, but this build changes its rankings" in ran.stderr
    assert all(part in ran.stdout for part in ("Ash against Cedar: 9-2, was 2-9", "-32.00", "+32.00"))
    assert club.diff()["change", "name"].rows() == [
        ("corrected", "Cup"),
        ("added", "Masters"),
        ("removed", "Open"),
        ("moved", "Ash"),
        ("moved", "Cedar"),
    ]
    assert snapshot(folder / "data/closed") == closed
    assert rows(folder / "reports/lists/16/world.csv")[0]["player_name"] == club.rankings()["player_name"][0] == "Ash"
    assert club.honours()["player_name"][0] == "Cedar"
    assert all("has changed since" in its(folder, command).err for command in ("honours", "rankings"))
    assert re.search(r"was won by <a[^>]*>Cedar", club.report().read_text("utf-8"))

    club.close(season="16", again=True)
    assert club.honours()["player_name"][0] == "Ash"
    assert "is closed" not in pipeline("ingest_results", folder).stderr


def test_adding_an_event_to_a_closed_season_says_so(folder, tmp_path):
    assert its(folder, "close", "--season", "16").status == 0
    (late := tmp_path / "late.csv").write_text(HEADER + "Late,2025-07-01,1,Ash,9,Zed,1\n")
    assert "Season 16 is closed" in its(folder, "add", late, "--no-report").err


def test_a_closed_honour_never_passes_to_another_anonymous_player(tmp_path):
    club = Workspace(put(tmp_path, {"a.csv": CUP, "players.csv": "name,anonymous\nCedar,yes\nBirch,yes"}))
    club.close(season="16")
    put(tmp_path, {"players.csv": "name,anonymous\nBirch,yes\nCedar,yes"})
    assert club.build(report=False).problems == ()
    assert club.table("closed_honours").select("player_name", "differs").row(0) == ("Anonymous 2", False)
    built(tmp_path, {"a.csv": CUP.replace("2,Cedar,9", "9,Cedar,2")})
    assert club.honours().select("player_id", "player_name").row(0) == (None, "Anonymous")
    assert club.report().is_file()


def test_a_winner_who_becomes_anonymous_is_hidden_in_a_closed_season(folder):
    Workspace(folder).close(season="16")
    assert built(folder, {"players.csv": "name,anonymous\nCedar,yes"}).honours()["player_name"][0] == "Anonymous 1"


def test_a_lookup_says_when_the_raw_files_are_newer(folder):
    os.utime(folder / "data/warehouse/its.duckdb", (1, 1))
    assert its(folder, "rankings").err == ""  # only their times are
    ran = its(put(folder, {"a.csv": CUP.replace("7", "8")}), "rankings", "--format", "json")
    assert (len(ran.json()), " build`" in ran.err) == (6, True)


def test_the_steps_of_the_nightly_job(built_once, tmp_path):
    """A night in a fresh checkout, with what the cache has kept from the night before."""
    workflow = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/guides/schedule.md").read_text("utf-8"), re.DOTALL)[1]
    cached, published = re.findall(r"path: ([\w/]+)", workflow)
    put(tmp_path, {"a.csv": CUP, "b.csv": OPEN + "Masters,2025-06-15,1,Ash,1,Elm,2"})
    shutil.copytree(built_once / cached, tmp_path / cached)
    steps = [its(tmp_path, *shlex.split(step)) for step in re.findall(r"- run: its ([^|#\n]*)", workflow)]
    assert [step.status for step in steps] == [0, 0, 0]
    assert (tmp_path / published / "index.html").is_file()
    assert re.search(r"Events changed: 1\n.*added +Masters", steps[-1].out, re.DOTALL)
    assert list((tmp_path / "data/history").iterdir())
