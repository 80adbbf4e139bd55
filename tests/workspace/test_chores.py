"""A keeper's month: the history, the post, and smaller chores."""

import json

import pytest
from helpers import CUP, HEADER, built, ingested, its, put, rows

from its_analytics import InputError

LATE = HEADER + "Early Cup,2025-02-01,1,Birch,1,Dunn,8\n"


def test_the_history_says_why_somebody_lost_points_without_playing(tmp_path):
    club = built(tmp_path, {"cup.csv": CUP})
    before = club.player("Ash")["rating_after"][-1]
    built(tmp_path, {"late.csv": LATE})
    after = club.player("Ash")["rating_after"][-1]
    built(tmp_path, {"other.csv": HEADER + "Open,2025-05-01,1,Elm,7,Fir,3"})
    event, ash = club.diff(since="2000-01-01", player="ash").to_dicts()
    assert (event["change"], event["name"]) == ("added", "Early Cup")
    assert ash["rating_change"] == pytest.approx(after - before) and after < before
    assert club.diff(since="2000-01-01")["built_at"].n_unique() == 2
    assert club.diff(since="2999-01-01").is_empty()
    assert "Event added: Early Cup" in its(tmp_path, "diff", "--player", "Ash").out

    built(tmp_path, {"players.csv": "name,anonymous\nAsh,yes"})
    assert club.diff(player="Ash")["name"].to_list() == ["Early Cup", "Anonymous 1"]
    assert "ash" not in str(club.diff(since="2000-01-01").rows()).lower()

    (tmp_path / "data/history/later.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(InputError, match="later release"):
        club.diff(player="Ash")


def test_the_post(tmp_path):
    files = {
        "cup.csv": CUP.replace("Cedar", "@here *[x](y)*"),
        "late.csv": LATE,
        "settings.toml": '[site]\nlanguage = "es"',
    }
    text = built(tmp_path, files).news(since="2025-03-01", out=tmp_path / "news.md")
    assert (tmp_path / "news.md").read_text("utf-8") == text
    assert (tmp_path / "news.png").read_bytes().startswith(b"\x89PNG")
    assert "**1.** @\u200bhere \\*\\[x\\]\\(y\\)\\* · 1017 · nuevo" in text
    assert "**2.** Dunn · 1015 · ▼1" in text
    assert "**Cup** · 15 mar 2025 · 4 jugadores" in text
    assert "Early" not in text
    assert "Dunn" not in text.partition("## Nuevos jugadores")[2].partition("##")[0]


def test_an_alias_renames_an_event_also_one_named_by_its_file():
    aliases = {"aliases.csv": "kind,alias,name\nevent,cup,Copa\nevent,res (2),Liga"}
    data = ingested({"a.csv": CUP, "res (2).csv": "date,player_1,op_1,player_2,op_2\n2025-06-01,A,1,B,2"} | aliases)
    assert data.events["event_name"].to_list() == ["Copa", "Liga"]


def test_add_only_counts_the_warnings_of_other_files(tmp_path):
    put(tmp_path, {"cup.csv": "date,player_1,faction_1,op_1,player_2,op_2\n2025-06-01,A,Quux,1,B,2"})
    (new := tmp_path / "late.csv").write_text(LATE)
    told = its(tmp_path, "add", new, "--no-report").err
    assert "Quux" not in told
    assert "other files in data/raw have 1 warning" in told


def test_standings_as_a_sheet_and_a_page(tmp_path):
    club = built(tmp_path, {"cup.csv": CUP.replace("Cedar", "=<b>")})
    for name in ("s.csv", "s.html", "s.xlsx"):
        club.standings("Cup", out=tmp_path / name)
    assert rows(tmp_path / "s.csv")[0]["player_name"] == "'=<b>"
    assert "=&lt;b&gt;" in (tmp_path / "s.html").read_text("utf-8")
    assert (tmp_path / "s.xlsx").read_bytes().startswith(b"PK")


def test_a_redraw_keeps_who_came_and_who_left(tmp_path):
    first = HEADER + "Cup,2025-03-15,1,Ash,9,Birch,3\nCup,2025-03-15,1,Cedar,7,Dunn,1\n"
    sheet = put(tmp_path, {"cup.csv": first}) / "data/raw/r2.csv"
    assert its(tmp_path, "pair", "Cup", "--drop", "Dunn", "--add", "Elm", "--out", sheet).status == 0
    old = sheet.read_bytes()
    put(tmp_path, {"cup.csv": first.replace("Ash,9", "Ash,1")})
    assert its(tmp_path, "pair", "Cup", "--redraw", "--drop", "Nobody", "--out", sheet).status == 1
    assert sheet.read_bytes() == old
    assert its(tmp_path, "pair", "Cup", "--redraw", "--out", sheet).status == 0
    pairs = {frozenset([row["player_1"], row["player_2"]]) for row in rows(sheet)}
    assert pairs == {frozenset(["Birch", "Cedar"]), frozenset(["Ash", "Elm"])}
    assert (tmp_path / "data/kept/r2.csv").read_bytes() == old
