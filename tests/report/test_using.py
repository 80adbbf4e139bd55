"""Finding one's way: searches, addresses, going back, the keyboard, and saving."""

import itertools
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import CUP, as_csv, rows
from playwright.sync_api import expect
from sites import after, entry, open_address, query, visit, visit_event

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
    expected["jose.munoz"] = "José Muñoz"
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


def test_a_rank_leads_to_its_row(page, demo_site):
    [(player, name, rank)] = query(
        demo_site, "SELECT player_id, player_name, world_rank FROM rankings WHERE season = '17' AND world_rank = 141"
    )
    visit(page, demo_site, "17", "player", player)
    after(page, page.tap, f".tiles >> text='#{rank}'")
    row = page.locator("tr[aria-current]")
    expect(row).to_contain_text(name)
    expect(row).to_be_in_viewport()


def test_a_season_that_the_site_lacks_is_named(page, people):
    assert "This site has no season “19”" in open_address(page, people, "#/19/rankings")
    after(page, page.tap, "main >> text=ITS Season 16")
    assert page.url.endswith("#/16/rankings")


class HostWith404Page(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def send_error(self, code, message=None):
        self.error_message_format = Path(self.directory, "reports/404.html").read_text("utf-8").replace("%", "%%")
        super().send_error(code, message)


def test_an_address_without_its_hash_leads_to_the_page(browser, people):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(HostWith404Page, directory=people.root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = browser.new_page()
        headings = {"rankings": "Rankings", "rankings?country=DE&lang=fr": "Allemagne"}
        headings |= {"17/player/AB111": "Søren", "no/such/page": "Not found"}
        for path, heading in headings.items():
            page.goto(f"http://127.0.0.1:{server.server_port}/reports/{path}")
            expect(page.locator("main h1")).to_contain_text(heading)
        page.close()
        server.shutdown()


def test_a_shared_list_has_its_name_in_the_heading(page, site_of):
    players = "name,club,country,area\nAsh,Wolves,ES,ES-MD\nBirch,,ES,Galicia\n"
    site = site_of("clubs", {"cup.csv": CUP, "players.csv": players})
    for address, heading in (("club=wolves", "Wolves"), ("area=Madrid", "Comunidad de Madrid")):
        assert "1 player\n" in open_address(page, site, f"#/16/rankings?{address}")
        expect(page.locator("h1")).to_have_text(f"Rankings: {heading}")
        assert page.title().startswith(f"Rankings: {heading}")


@pytest.mark.parametrize("width", [360, 1280])
def test_a_charts_table_shows_its_verdicts_without_scrolling(page, demo_site, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, demo_site, "17", "scenarios")
    figure = page.locator("figure", has_text="Win rate with the first turn")
    figure.locator("summary").click()
    verdict, frame = figure.locator("td", has_text="Favours").first.bounding_box(), figure.bounding_box()
    assert verdict["x"] + verdict["width"] <= frame["x"] + frame["width"]


def test_the_ledger_names_its_numbers(page, demo_site):
    [(player,)] = query(demo_site, "SELECT player_id FROM rating_changes WHERE season = '17' AND k = 36.8 LIMIT 1")
    visit(page, demo_site, "17", "player", player)
    text = page.inner_text(".ledger")
    assert "K 36.8 × (score " in text and "opponent's faction: " in text
    assert text.count("K is the most") == text.count("Expected is the score") == 1


def test_the_rankings_are_saved_with_the_columns_of_the_page(page, demo_site):
    visit(page, demo_site, "17", "rankings")
    with page.expect_download() as download:
        page.tap("main >> text=Download the whole list")
    saved = rows(download.value.path())[:50]
    moves = [text.replace("▲", "").replace("▼", "-") for text in page.locator("tbody td:last-child").all_inner_texts()]
    assert [{"": "new", "0": "–"}.get(row["world_moved"], row["world_moved"]) for row in saved] == moves
    assert all(row["strength"] for row in saved)


def test_no_two_names_overprint_on_a_phone(page, demo_site, ninth_age_site):
    for site, season in ((demo_site, ("16",)), (demo_site, ("17",)), (ninth_age_site, ())):
        visit(page, site, *season, "factions")
        names = page.locator("figure", has_text="Popularity against").locator(".mark-text.role-mark text")
        boxes = names.evaluate_all("(all) => all.map((each) => each.getBoundingClientRect())")
        assert len(boxes) > 5
        for one, two in itertools.combinations(boxes, 2):
            side_by_side = one["right"] < two["left"] or two["right"] < one["left"]
            assert side_by_side or abs(one["top"] - two["top"]) >= 11


def test_a_factions_chart_is_saved_under_its_name(page, demo_site):
    visit(page, demo_site, "17", "faction", "Nomads")
    with page.expect_download() as download:
        page.locator("button", has_text="SVG").last.click()
    assert "nomads" in download.value.suggested_filename


def test_a_finger_can_hit_each_sort_button(page, people):
    visit_event(page, people, "Cup")
    boxes = [button.bounding_box() for button in page.locator("th button:visible").all()]
    assert len(boxes) > 3 and all(min(box["width"], box["height"]) >= 24 for box in boxes)
