"""Closed seasons, rulings and events under way: the site says what is so."""

import csv
import shutil

import pytest
from helpers import as_csv, its, put
from playwright.sync_api import expect
from sites import after, open_address, query, visit, visit_event

from its_analytics.folders import Folders

NAMES = ("Ash", "Birch", "Cedar", "Dunn")
ROUNDS = [[(0, 1), (2, 3)], [(0, 2), (1, 3)], [(0, 3), (1, 2)]]
RULINGS = "ruling,event,round,player,value,reason\n"


def cup(ash_scores=7):
    """The first-named player wins each game 7-3, so Ash wins all three, unless Ash's scores are corrected."""
    return as_csv(
        [
            {"event": "Cup", "date": "2025-03-15", "round": number}
            | {"player_1": NAMES[one], "pin_1": f"A{one}{one}", "op_1": 7 if one else ash_scores}
            | {"player_2": NAMES[two], "pin_2": f"A{two}{two}", "op_2": 3}
            for number, games in enumerate(ROUNDS, 1)
            for one, two in games
        ]
    )


def rebuilt(folder, files):
    ran = its(put(folder, files), "build")
    assert ran.status == 0, ran.err
    return Folders(folder)


@pytest.fixture(scope="module")
def closed_once(tmp_path_factory):
    folder = put(tmp_path_factory.mktemp("closed"), {"cup.csv": cup()})
    assert its(folder, "close", "--season", "16").status == 0
    return rebuilt(folder, {})


@pytest.fixture
def closed(closed_once, tmp_path):
    return shutil.copytree(closed_once.root, tmp_path / "closed")


def test_a_closed_season_has_a_winner_and_nothing_provisional(page, closed_once):
    for parts in (("overview",), ("honours",), ("rankings",), ("player", "A00")):
        text = visit(page, closed_once, "16", *parts)
        assert not any(words in text.lower() for words in ("leads", "provisional", "as the season stands")), parts
        if parts[0] in ("overview", "honours"):
            assert "The season is closed, and was won by Ash." in text


def test_the_honours_file_has_the_winners_that_the_pages_show(page, closed):
    site = rebuilt(closed, {"cup.csv": cup(ash_scores=0)})
    assert query(site, "SELECT player_name FROM rankings WHERE world_rank = 1") == [("Birch",)]
    assert "was won by Ash" in visit(page, site, "16", "honours")
    assert "as the season was closed" in visit(page, site, "16", "downloads")
    with page.expect_download() as download:
        page.tap("text=honours.csv")
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert {row["player_name"] for row in rows} == {"Ash"}


def test_a_ban_after_the_closing_is_told_as_one_story(page, closed):
    site = rebuilt(closed, {"rulings.csv": RULINGS + "ban,,,Ash,,Loaded dice"})
    for parts in (("overview",), ("honours",), ("rankings",), ("player", "A00")):
        text = visit(page, site, "16", *parts)
        assert "Ash was banned after the season was closed. The honours stay" in text, parts
        assert "is banned from" not in text
    assert "First in the world · at the closing" in text and "Loaded dice" in text
    assert "Ash was banned after the season was closed" in visit_event(page, site, "Cup")


@pytest.fixture(scope="module")
def ruled(site_of):
    rulings = "ban,,,Ash,,Loaded dice\npenalty,Cup,,Birch,2,Late\nannul,Cup,2,Cedar,,Wrong list\n"
    rulings += "ringer,Open,,Elm,,\nannul,Open,1,Solo,,Never played\n"
    games = "event,date,player_1,pin_1,player_2,pin_2,op_1,op_2,forfeit\nOpen,2025-04-05,Dunn,A33,Elm,E55,,,2\n"
    games += "Open,2025-04-05,Solo,S77,Birch,A11,7,3,\n"
    return site_of("ruled", {"cup.csv": cup(), "open.csv": games, "rulings.csv": RULINGS + rulings})


@pytest.mark.parametrize("address", ["overview", "rankings", "honours", "rankings?q=ash"])
def test_a_ban_has_a_note_that_leads_to_the_ruling(page, ruled, address):
    text = open_address(page, ruled, f"#/16/{address}")
    assert "Ash is banned from the rankings" in text and "0 players" not in text
    after(page, page.tap, "text=See the ruling")
    expect(page.locator(".card", has_text="Rulings")).to_contain_text("Loaded dice")


def test_a_penalty_and_an_annulled_game_are_marked(page, ruled):
    visit_event(page, ruled, "Cup")
    expect(page.locator("tr", has_text="Penalty: −2 TP")).to_contain_text("Birch")
    page.tap("summary:has-text('Round 2')")
    second = page.locator("details", has_text="Round 2")
    expect(second.locator("summary")).to_contain_text("1 game · 1 annulled")
    expect(second.locator("tr", has_text="annulled").locator("s")).to_have_text(["Cedar", "Ash"])


def test_a_players_only_game_is_annulled_with_its_reason(page, ruled):
    text = visit_event(page, ruled, "Open")
    assert "Never played" in text and "1 game decided by forfeit" in text


def test_a_ringer_who_forfeited_is_plain_text(page, ruled):
    visit(page, ruled, "16", "player", "A33")
    line = page.locator(".ledger tr", has_text="Elm")
    expect(line).to_contain_text("forfeit · with a ringer")
    assert line.locator("a").all_inner_texts() == ["Open"]


def person(n, side):
    return {f"player_{side}": f"Player {n}", f"pin_{side}": f"P{100 + 37 * n}"}


def paired(event, date, rounds):
    """`rounds` holds, for each round, how many of its 11 games have a result. The 23rd player has the bye."""
    rows = []
    for number, results in enumerate(rounds, 1):
        order = [(n + 3 * number) % 23 for n in range(23)]
        for table in range(12):
            row = {"event": event, "date": date, "round": number} | person(order[table], 1)
            row |= person(order[table + 12], 2) if table < 11 else {"player_2": "Bye"}
            rows.append(row | ({"op_1": 7, "op_2": 3} if table < results else {"op_1": None, "op_2": None}))
    return as_csv(rows)


@pytest.fixture(scope="module")
def under_way(site_of):
    files = {"a.csv": paired("Begun", "2025-03-01", [1]), "b.csv": paired("Second", "2025-06-07", [11, 0])}
    return site_of("under-way", files)


@pytest.mark.parametrize("event", ["Begun", "Second"])
def test_an_event_under_way_has_its_whole_field_and_no_verdict(page, under_way, event):
    text = visit_event(page, under_way, event)
    assert "Players\n23" in text and "no verdict yet" in text
    assert "Too few" not in text
    audit = its(under_way.root, "audit", event)
    assert "too_few" not in audit.out and "no verdict yet" in audit.err


def test_a_bye_waits_for_the_first_result_of_its_round(page, under_way):
    visit_event(page, under_way, "Second")
    standings = page.locator(".card", has_text="Standings so far")
    assert standings.inner_text().count("1 bye") == 1
    points = sorted(map(int, standings.locator("tbody td:nth-child(3)").all_inner_texts()))
    assert points == [0] * 11 + [4] + [5] * 11  # round 1 alone: a win with 5 OP is 5 TP, and the bye 4
    expect(page.locator(".current")).to_contain_text("Bye")
