"""Following every link of a site that has all kinds of decisions, and comparing each download with its page."""

import csv
import re

import pytest
from helpers import as_csv, its, put
from sites import open_address

from its_analytics.folders import Folders

NAMES = ("Ash", "Birch", "Cedar", "Dunn", "Hidden Person", "Ringer")
ROUNDS = [[(0, 1), (2, 3), (4, 5)], [(0, 2), (1, 4), (3, 5)], [(0, 4), (1, 3), (2, 5)]]
FACTIONS = ("Nomads", "ALEPH")


def event(name, date, scores):
    games = [
        {"event": name, "date": date, "round": number, "scenario": ("Supplies", "Acquisition", "Frontline")[number - 1]}
        | {"player_1": NAMES[one], "pin_1": f"A{one}{one}", "faction_1": FACTIONS[one % 2], "op_1": scores[0]}
        | {"player_2": NAMES[two], "pin_2": f"A{two}{two}", "faction_2": FACTIONS[two % 2], "op_2": scores[1]}
        | {"forfeit": 2 if (one, two) == (3, 5) else None}
        for number, pairs in enumerate(ROUNDS, 1)
        for one, two in pairs
    ]
    return as_csv(games)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Season 16 is closed, and then its winner is banned. Season 17 has a game that is held, and one only paired."""
    rulings = "ruling,event,round,player,value\nringer,Cup,,Ringer,\nringer,Open,,Ringer,\npenalty,Cup,,Birch,1\n"
    files = {
        "cup.csv": event("Cup", "2025-03-15", (7, 3)),
        "players.csv": "pin,anonymous,club,country,area\nA44,yes,,,\nA11,,Wolves,ES,Madrid\n",
        "rulings.csv": rulings,
    }
    folder = put(tmp_path_factory.mktemp("crawl"), files)
    assert its(folder, "close", "--season", "16").status == 0
    header = "event,date,round,player_1,op_1,player_2,op_2\n"
    later = {
        "open.csv": event("Open", "2025-10-04", (2, 9)),
        "rulings.csv": rulings + "ban,,,Ash,\nannul,Open,2,Birch,\n",
        "duel.csv": header + "Duel,2025-11-01,1,Birch,6,Ghost,1\nDuel,2025-11-01,1,Cedar,,Newcomer,\n",
    }
    assert its(put(folder, later), "build").status == 0
    return Folders(folder)


def test_no_link_is_dead(page, site):
    waiting, seen, texts = ["#/16", "#/17"], set(), []
    while waiting:
        if (address := waiting.pop()) in seen:
            continue
        seen.add(address)
        text = open_address(page, site, address)
        assert not re.search("Not found|Not loaded|has no results in|has no filter|Nobody from|Hidden", text), address
        texts.append(text)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        page.wait_for_function("[...document.querySelectorAll('details')].every((each) => each.children[1])")
        for link in page.evaluate("[...document.links].map((each) => each.getAttribute('href'))"):
            if link.startswith("#"):
                waiting.append(link)
            else:
                assert (site.reports / link).is_file(), link
    everything = "\n".join(texts)
    for words in ("banned after", "is banned from", "ringer", "waits to be checked", "Anonymous 1", "is closed"):
        assert words in everything


def downloaded(page, site, season, name):
    open_address(page, site, f"#/{season}/downloads")
    with page.expect_download() as download:
        page.locator(f"[data-table={name}]").tap()
    return list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))


def cells(page, table):
    return [
        [cell.split("\n")[0] for cell in row.locator("td").all_inner_texts()] for row in table.locator("tbody tr").all()
    ]


@pytest.mark.parametrize("season", ["16", "17"])
def test_each_download_agrees_with_its_page(page, site, season):
    page.set_viewport_size({"width": 1280, "height": 800})
    open_address(page, site, f"#/{season}/downloads")
    names = [link.get_attribute("data-table") for link in page.locator("[data-table]").all()]
    files = {name: downloaded(page, site, season, name) for name in names}
    assert all(row["season"] == season and "Hidden" not in str(row) for rows in files.values() for row in rows)

    open_address(page, site, f"#/{season}/rankings")
    assert [[row[0], row[1], row[2], row[5].rstrip("*")] for row in cells(page, page)] == [
        [row["world_rank"], row["player_name"], row["games"], f"{float(row['rating']):.0f}"]
        for row in files["rankings"]
    ]
    open_address(page, site, f"#/{season}/honours")
    holders = sorted(row["player_name"] for row in files["honours"] if row["honour"] != "veteran")
    assert sorted(page.locator(".holders a").all_inner_texts()) == holders

    for listed in files["events"]:
        text = open_address(page, site, f"#/{season}/event/{listed['event_id']}")
        assert f"Players\n{listed['players']}" in text and f"Games played\n{listed['games']}" in text
        standings, games, audit = (
            [row for row in files.get(name, ()) if row["event_id"] == listed["event_id"]]
            for name in ("standings", "games", "audit")
        )
        shown = cells(page, page.locator(".card", has=page.locator("h2", has_text="Standings")))
        assert [row[:4] for row in shown] == [
            [row[key] for key in ("place", "player_name", "tp", "op")] for row in standings
        ]
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        page.wait_for_function("[...document.querySelectorAll('details')].every((each) => each.children[1])")
        scores = [score for score in page.locator("td.score").all_inner_texts() if "–" in score]
        assert sorted(scores) == sorted(f"{row['op_1']}–{row['op_2']}" for row in games)
        assert all(row["detail"] in page.inner_text("main") for row in audit)

    for row in files["faction_stats"]:
        text = open_address(page, site, f"#/{season}/faction/{row['faction']}")
        assert re.search(rf"Raw win rate\n.*\n{row['games']} games?\n{float(row['win_rate']):.0%}", text)
    for row in files["scenario_stats"]:
        assert f"{row['games']} game" in open_address(page, site, f"#/{season}/scenario/{row['scenario']}")
