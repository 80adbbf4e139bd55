"""Finding one's way: searches, addresses, going back, the keyboard, and saving."""

from xml.etree import ElementTree

import pytest
from helpers import as_csv
from playwright.sync_api import expect
from sites import after, entry, open_address, query, visit

pytestmark = pytest.mark.slow

PEOPLE = {"Łukasz": "PL", "Søren": "DE", "Işık": "DE", "O’Brien": "DE", "Norman": "ES", "Manuel": "ES"}


@pytest.fixture(scope="module")
def people(site_of):
    names = list(PEOPLE)
    games = [
        {"event": event, "date": date, "scenario": scenario, "op_1": 7, "op_2": 3}
        | {f"{column}_{side}": value for side in (1, 2) for column, value in person(names[n + side - 1]).items()}
        for event, date, scenario, players in (
            ("Łódź Open", "2025-11-08", "Hardlock", 6),
            ("Cup", "2025-03-15", "Supplies", 4),
        )
        for n in range(0, players, 2)
    ]
    return site_of("people", {"a.csv": as_csv(games)})


def person(name):
    return {"player": name, "pin": f"AB{100 + 11 * list(PEOPLE).index(name)}", "country": PEOPLE[name]}


def found(page, text):
    page.fill("input", text)
    return page.locator("td.main > a").all_inner_texts()


def test_searches_fold_and_put_names_first(page, people):
    visit(page, people, "17", "rankings")
    assert [found(page, text) for text in ("lukasz", "soren", "isik", "o'brien")] == [
        [name] for name in list(PEOPLE)[:4]
    ]
    manuel, norman, *germans = found(page, "man")
    assert (manuel, norman, len(germans)) == ("Manuel", "Norman", 3)
    visit(page, people, "17", "events")
    assert [found(page, text) for text in ("lodz", "nov", "2025-11", "november", "mar")] == [["Łódź Open"]] * 4 + [[]]


@pytest.fixture(scope="module")
def winter(site_of):
    games = (
        "event,kind,date,round,player_1,pin_1,player_2,pin_2,op_1,op_2\n"
        "Liga,league,2025-10-20,1,Seán O’Brien,A1001,Guðmundsson,B2202,7,3\n"
        "Liga,league,2025-12-08,2,José Muñoz,A1003,Seán O’Brien,A1001,7,3\n"
        "Cup,tournament,2025-10-04,1,José Muñoz,A1003,Guðmundsson,B2202,7,3\n"
    )
    return site_of("winter", {"a.csv": games})


def test_searches_ignore_punctuation(page, winter):
    visit(page, winter, "17", "rankings")
    expected = {"obrien": "Seán O’Brien", "gudm": "Guðmundsson", "muñoz, josé": "José Muñoz", "a-1003": "José Muñoz"}
    for text, name in expected.items():
        assert found(page, text) == [name], text


def test_an_event_is_found_in_each_month_that_it_ran(page, winter):
    visit(page, winter, "17", "events")
    expected = {"october": ["Cup", "Liga"], "november": ["Liga"], "december": ["Liga"], "january": []}
    for text, names in expected.items():
        assert sorted(found(page, text)) == names, text


def test_back_works_after_a_change_of_language(page, winter):
    visit(page, winter, "17", "rankings")
    after(page, page.click, "td.main > a >> text=José Muñoz")
    after(page, page.select_option, "#languages select", "fr")
    after(page, page.go_back)
    expect(page.locator("td.main > a")).to_have_count(3)
    assert page.url.endswith("?lang=fr#/17/rankings")
    assert page.get_attribute("html", "lang") == "fr"


def test_a_remembered_language_is_in_the_address(page, winter):
    visit(page, winter, "17", "rankings")
    after(page, page.select_option, "#languages select", "fr")
    after(page, page.goto, f"{entry(winter)}#/17/events")
    assert page.url.endswith("?lang=fr#/17/events")


def test_the_focus_stays_above_the_bottom_bar(page, demo_site):
    page.set_viewport_size({"width": 900, "height": 600})
    visit(page, demo_site, "17", "rankings")
    page.locator("td.main > a").first.focus()
    bar = page.locator("#tabs").bounding_box()
    for _ in range(40):
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.getBoundingClientRect().bottom") <= bar["y"]


def test_another_season_keeps_the_filter_and_names_what_it_lacks(page, people):
    for parts, name in ((("player", "AB155"), "Manuel"), (("scenario", "Hardlock"), "Hardlock")):
        visit(page, people, "17", *parts)
        after(page, page.select_option, "#seasons select", "ITS Season 16")
        expect(page.locator(".lead")).to_have_text(f"{name} has no results in ITS Season 16. See ITS Season 17.")
    open_address(page, people, "#/17/rankings?country=DE&q=r")
    page.click("th >> text=Player")
    after(page, page.select_option, "#seasons select", "ITS Season 16")
    assert (page.input_value("main select"), page.input_value("input")) == ("country=DE", "r")
    expect(page.locator("th[aria-sort=ascending]")).to_have_text("Player")
    assert "Nobody from “Spain” is ranked in ITS Season 16" in open_address(page, people, "#/16/rankings?country=ES")
    after(page, page.tap, ".brand")
    expect(page.locator("h1")).to_have_text("ITS Season 16")


def test_addresses_are_understood_or_said_not_to_be(page, people):
    for address in ("#/17/rankings?country=de", "#/rankings?country=germany"):
        assert "3 players" in open_address(page, people, address)
    assert all(
        words in open_address(page, people, "#/17/rankings?colour=red") for words in ("no filter “colour”", "6 players")
    )
    for address in ("#/17/player/ab111", "#/player/soren"):
        open_address(page, people, address)
        assert (page.inner_text("h1"), page.url.partition("#")[2]) == ("Søren", "/17/player/AB111")


def test_going_back_finds_the_same_place_state_and_link(page, demo_site):
    visit(page, demo_site, "17", "rankings")
    page.select_option("main select", label="International")
    page.click("th >> text=Player")
    page.click("text=Show more")
    rows, link = page.locator("td.main > a").all_inner_texts(), page.locator("td.main > a").nth(80)
    link.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    after(page, link.click)
    page.reload()  # nothing may depend on the page having stayed open
    after(page, page.go_back)
    assert (page.locator("td.main > a").all_inner_texts(), page.evaluate("scrollY")) == (rows, top)
    expect(link).to_be_focused()

    [(event,)] = query(demo_site, "SELECT event_id FROM events WHERE season = '17' ORDER BY games DESC LIMIT 1")
    for parts, summary in ((("event", event), "Round 2"), (("scenarios",), "Show as a table")):
        visit(page, demo_site, "17", *parts)
        page.locator("summary", has_text=summary).first.click()
        link = page.locator("details", has_text=summary).first.locator("td a").nth(3)
        link.scroll_into_view_if_needed()
        place = link.bounding_box()
        after(page, link.click)
        after(page, page.go_back)
        assert link.bounding_box() == place


def test_the_keyboard_keeps_its_place(page, demo_site):
    visit(page, demo_site, "17", "rankings")
    page.press("text=Show more", "Enter")
    expect(page.locator("td.main > a").nth(50)).to_be_focused()
    after(page, page.press, "#seasons select", "ArrowDown")
    assert "/16/" in page.url
    expect(page.locator("#seasons select")).to_be_focused()


def test_a_saved_chart_stands_on_its_own(page, demo_site):
    visit(page, demo_site, "17", "scenarios", language="es")
    saved = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            page.locator("button", has_text=kind).first.click()
        assert download.value.suggested_filename.startswith("simulated-season-17-victorias-con")
        saved[kind] = download.value.path().read_bytes()
    text = " ".join(ElementTree.fromstring(saved["SVG"]).itertext())
    [(games,)] = query(demo_site, "SELECT sum(first_turn_games) FROM scenario_balance WHERE season = '17'")
    assert all(
        words in text
        for words in (
            "Victorias con el primer turno",
            f"{games:,}".replace(",", "."),
            "Favorece al primer turno",
            "Datos simulados",
        )
    )
    assert saved["PNG"].startswith(b"\x89PNG") and len(saved["PNG"]) > 30_000
