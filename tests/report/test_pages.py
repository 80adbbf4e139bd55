"""Every kind of page in a browser."""

import pytest
from helpers import ROOT, built, shared
from playwright.sync_api import expect
from sites import LATER, NAMES, ODD_SEASON, PAGES, addresses, needed, query, settled, tour, visit

from its_analytics.report.site import write_site


def test_every_page_of_the_demo_draws_and_says_that_it_is_simulated(page, demo_site):
    texts = tour(page, demo_site, "16")
    assert len(texts) == len(PAGES) + 4
    assert all("Simulated data." in text for text in texts.values())
    assert "model-labelled" in texts["scenarios"]


@pytest.fixture
def pool_cup_site(site_of):
    return site_of("pool-cup", source=shared("pool_cup"))


@pytest.mark.parametrize(("site", "season"), [("pool_cup_site", "15"), ("ninth_age_site", "t9a-b")])
def test_every_page_of_real_results_draws(page, request, site, season):
    texts = tour(page, request.getfixturevalue(site), season)
    assert len(texts) == len(PAGES) + 4
    assert not any("imulated" in text for text in texts.values())


def test_users_text_stays_text(page, odd_site):
    texts = tour(page, odd_site, ODD_SEASON)
    assert all(name in texts["rankings"] for name in NAMES)
    for id, name in query(odd_site, "SELECT player_id, player_name FROM players"):
        visit(page, odd_site, ODD_SEASON, "player", id)
        assert page.text_content("h1") == name
    visit(page, odd_site, ODD_SEASON, "factions")
    page.locator(".role-mark text", has_text=NAMES[4]).first.tap(force=True)
    assert NAMES[4] in page.inner_text("#tip")
    assert page.locator("img").count() == 0
    assert page.title() == f"Factions · {NAMES[0]} · Unofficial"


def test_thin_seasons_say_what_is_missing(page, site_of):
    raw = {
        "one.csv": "event,date,rounds,round,player_1,op_1,player_2,op_2\nDuel,2025-03-01,3,1,Ash,7,Birch,3\n",
        "table.csv": "date,rounds,place,player\n2025-10-15,3,1,Ash\n2025-10-15,3,2,Birch\n",
        "seasons/16.toml": 'audit.unrated = ["missing_pin"]',
    }
    folders = site_of("thin", raw)
    game, table = tour(page, folders, "16"), tour(page, folders, "17")
    assert all(words in game["overview"] for words in ("Nobody is ranked", "no factions", "which scenarios"))
    assert all(words in game["event"] for words in ("not over", "is unrated", "1 Mar 2025", "7–3"))
    assert "not ranked" in game["player"]
    assert "Only the final table" in table["event"]
    assert "Rated by place" in table["player"]


def test_search_filter_sort_and_links(page, demo_site):
    spain = "SELECT player_name, rating, games FROM rankings WHERE season = '17' AND region = 'Spain'"
    players = query(demo_site, spain)
    name, rating, _ = players[7]
    visit(page, demo_site)
    page.tap("#tabs >> text=Rankings")
    page.select_option("main select", label="Spain")
    expect(page.get_by_role("status")).to_have_text(f"{len(players)} players")
    page.tap("th >> text=Rating")
    page.tap("th >> text=Rating")
    expect(page.locator("td.main a").first).to_have_text(players[-1][0])
    page.fill("input", name.upper())
    page.reload()
    expect(page.locator("td .place")).to_have_text(["8"])
    page.tap("td.main a")
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator(".tiles dd").first).to_have_text(f"{rating:.0f}")
    settled(page)  # the chart moves the ledger down as it is drawn
    page.locator(".ledger small a").first.tap()
    expect(page.locator("h2").first).to_have_text("Standings")
    page.select_option("#seasons select", label="ITS Season 16")
    expect(page).to_have_title("Events · ITS Season 16 (simulated) · Unofficial")
    page.tap("#more >> text=Downloads")
    assert (demo_site.reports / page.get_attribute("text=rankings.csv", "href")).is_file()


def test_links_outlive_a_rebuild_and_wrong_ones_say_so(page, small):
    assert "1 event" in visit(page, small, "16", "player", "name:ash")
    built(small.root, LATER)
    write_site(small)
    page.tap("#tabs >> text=Events")
    page.tap("text=Reload")  # the open page still named the old files
    expect(page.get_by_role("status")).to_have_text("2 events")
    page.faults[:] = [fault for fault in page.faults if "ERR_FILE_NOT_FOUND" not in fault]
    assert "2 events" in visit(page, small, "16", "player", "name:ash")
    visit(page, small, "16", "rankings")
    for wrong in ("99", "16/player/nobody", "16/constructor", "16/faction/x", "16/event/%E0%A"):
        page.evaluate("hash => { document.querySelector('h1').remove(); location.hash = hash }", f"#/{wrong}")
        expect(page.locator("h1")).to_have_text("Not found")


@pytest.fixture(scope="module")
def axe():
    path = ROOT / ".venv/axe/node_modules/axe-core/axe.min.js"
    return needed(path.is_file() and path.read_text("utf-8"), "`make browsers` installs axe-core.", "ITS_REQUIRE_TOOLS")


@pytest.mark.parametrize("width", [360, 1280])
def test_no_page_has_a_serious_fault_of_accessibility(page, demo_site, axe, width):
    page.set_viewport_size({"width": width, "height": 740})
    for kind, parts in list(addresses(demo_site, "16").items()):
        visit(page, demo_site, *parts)
        if kind == "faction":
            page.locator("text=Show as a table").first.click()
            page.wait_for_selector("figure details[open] table")
        page.evaluate(f"() => {{ if (!window.axe) {{ {axe} }} }}")
        # A chart is one picture, whose figures stand in the table below it.
        found = page.evaluate("axe.run({exclude: [['.chart svg']]}, {resultTypes: ['violations']})")["violations"]
        serious = [
            (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
        ]
        assert serious == [], kind
