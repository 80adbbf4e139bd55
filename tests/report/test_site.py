"""The site: its files on disk, and its pages in a browser."""

import itertools
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest import mock
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from helpers import CUP, as_csv, built, rows, shared
from playwright.sync_api import expect, sync_playwright

from its_analytics.folders import Folders
from its_analytics.report import bundle, content
from its_analytics.report.site import is_current, write_site
from its_analytics.warehouse.reader import Reader

LATER = {"later.csv": CUP.replace("Cup", "Open").replace("03-15", "05-15")}
NAMES = ["</script><b>x", "=1+1", "[red]x", "../x", "<img src=x onerror=alert(1)>", "__proto__"]
NAMES += ["a/b?c#d%e", 'Zoë "O\'Q" \\ 😀', "constructor", "W" * 70]
ODD_SEASON = "#..%&"
PAGES = ("overview", "rankings", "honours", "events", "factions", "scenarios", "methods", "downloads")
FLAGS = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"


def files(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def query(folders, text):
    with Reader(folders) as reader:
        return reader.rows(text).rows


def current(folders):
    with Reader(folders) as reader:
        return is_current(folders, reader.fingerprint)


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    folders = Folders(tmp_path_factory.mktemp("cup"))
    built(folders.root, {"cup.csv": CUP})
    write_site(folders)
    return folders


@pytest.fixture
def small(cup, tmp_path):
    return Folders(shutil.copytree(cup.root, tmp_path / "small"))


@pytest.fixture(scope="module")
def site_of(cup, tmp_path_factory):
    """Sites start as the cup's, which saves bundling Vega for each."""

    def make(source=None, raw=None):
        folders = Folders(tmp_path_factory.mktemp("site"))
        if source:
            shutil.copytree(source / "data", folders.root / "data")
        if raw is not None:
            built(folders.root, raw)
        shutil.copytree(cup.reports, folders.reports)
        write_site(folders)
        return folders

    return make


@pytest.fixture(scope="module")
def demo_site(site_of, demo):
    return site_of(demo)


@pytest.fixture(scope="module")
def odd_site(site_of):
    """Awkward text in every place where a user can write any, with enough games for each chart."""
    games = [
        {
            "event": NAMES[i % 5],
            "date": f"2030-0{1 + i % 5}-01",
            "scenario": NAMES[i % 2 * 5],
            "first_turn": 1 + i % 3 % 2,
        }
        | {"player_1": one, "faction_1": NAMES[i % 3 * 4], "op_1": i * 7 % 11}
        | {"player_2": two, "faction_2": NAMES[(i + 1) % 3 * 4], "op_2": i * 5 % 9}
        for i, (one, two) in enumerate(itertools.permutations(NAMES, 2))
    ]
    season = f'name = "{NAMES[0]}"\nextends = "16"\nstart = 2030-01-01\nend = 2030-12-31\n'
    return site_of(raw={"games.csv": as_csv(games), f"seasons/{ODD_SEASON}.toml": season})


# On disk


def test_the_entry_page_reads_without_scripts(demo_site):
    html = re.sub(r"(?s)<(script|style).*?</\1>", "", (demo_site.reports / "index.html").read_text("utf-8"))
    text = " ".join(re.sub(r"<[^>]+>", "", html).split())
    [(leader,)] = query(demo_site, "SELECT player_name FROM rankings WHERE season = '17' AND world_rank = 1")
    flagged = query(demo_site, "SELECT scenario, verdict FROM scenario_balance WHERE season = '17' AND flagged")
    assert f"{leader} leads" in text
    assert f"{len(flagged)} of 15 scenarios" in text
    assert all(verdict in text for _, verdict in flagged)
    assert all(words in text for words in ("Simulated data", "not the official ones", "chosen after a roll"))


def test_the_same_warehouse_gives_the_same_bytes(demo_site, cup, tmp_path):
    shutil.copytree(demo_site.root / "data", tmp_path / "data")
    shutil.copytree(cup.reports, tmp_path / "reports")
    code = "import sys, its_analytics.report.site as s; s.write_site(s.Folders(sys.argv[1]))"
    elsewhere = os.environ | {"PYTHONHASHSEED": "7", "TZ": "America/Los_Angeles", "LC_ALL": "C"}
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True, env=elsewhere)
    assert files(tmp_path / "reports") == files(demo_site.reports)


def test_asking_whether_it_is_current_imports_nothing_heavy(cup):
    code = (
        "import sys, its_analytics.report.site as s; s.is_current(s.Folders(sys.argv[1]), '');"
        "print({'duckdb', 'altair', 'jinja2', 'polars', 'vl_convert'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, cup.root], text=True).strip() == "set()"


@pytest.mark.parametrize("pattern", ["index.html", "site-*/0/player-0.js", "site-*/site.js", ".its-site.json"])
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"[1]")])
def test_a_damaged_site_is_noticed_and_mended(small, pattern, harm):
    assert current(small)
    assert not is_current(small, "another")
    whole = files(small.reports)
    harm(next(small.reports.glob(pattern)))
    assert not current(small)
    with mock.patch.object(content, "site_files", return_value=produced(whole)), quick_vega(whole):
        write_site(small)
    assert current(small)
    assert files(small.reports).items() >= whole.items()


def produced(site):
    return {name: data for name, data in site.items() if name not in (".its-site.json", bundle.VEGA)}


def quick_vega(site):
    """No other process, and a bundler that answers at once: this is also the way taken when none can start."""
    stack = ExitStack()
    stack.enter_context(mock.patch("subprocess.Popen", side_effect=OSError))
    stack.enter_context(mock.patch("vl_convert.javascript_bundle", return_value=site[bundle.VEGA].decode()))
    return stack


def test_a_rebuild_removes_its_own_files_and_no_others(small):
    [old] = [path.parent.name for path in small.reports.glob("*/site.js")]
    theirs = ["notes.txt", "lists/world.csv", "images/16/mine.png", "site-mine/a.js", f"{old}/0/mine.txt"]
    for name in [*theirs, "index.html", "index.kept-1.html"]:
        (small.reports / name).parent.mkdir(parents=True, exist_ok=True)
        (small.reports / name).write_text(name)
    built(small.root, LATER)
    with mock.patch("subprocess.Popen") as bundler:
        write_site(small)
    bundler.assert_not_called()
    found = files(small.reports)
    assert all(found[name] == name.encode() for name in [*theirs, "index.kept-1.html"])
    assert found["index.kept-2.html"] == b"index.html"
    assert [name for name in found if name.startswith(old)] == theirs[-1:]
    assert current(small)


def test_a_manifest_cannot_name_files_outside(small):
    (outside := small.root / "mine.txt").write_text("mine")
    manifest = small.reports / ".its-site.json"
    manifest.write_text(manifest.read_text().replace('"files": {', '"files": {"site-vega/../../mine.txt": {}, '))
    (small.reports / "site-vega").mkdir()
    write_site(small)
    assert outside.exists()


class Killed(BaseException):
    pass


def dying(after):
    """After so many changes to the disk, every further one fails, so that nothing can tidy up."""
    stack, calls = ExitStack(), itertools.count()

    def mortal(real):
        def call(*arguments, **options):
            if next(calls) >= after:
                raise Killed
            return real(*arguments, **options)

        return call

    for owner, name in ((Path, "write_bytes"), (Path, "replace"), (Path, "unlink"), (shutil, "rmtree")):
        stack.enter_context(mock.patch.object(owner, name, mortal(getattr(owner, name))))
    return stack


def test_killed_at_any_step_the_site_is_whole_and_the_next_build_tidies_up(small, cup):
    old = files(small.reports)
    built(small.root, LATER)
    write_site(small)
    new, seen = files(small.reports), set()
    with Reader(small) as reader, mock.patch("os.fsync"), mock.patch.object(content, "site_files") as making:
        opened = mock.MagicMock(
            **{"return_value.__enter__.return_value": reader, "return_value.__exit__.return_value": False}
        )
        with mock.patch("its_analytics.warehouse.reader.Reader", opened):
            for step in itertools.count():
                shutil.rmtree(small.reports)
                shutil.copytree(cup.reports, small.reports)
                making.return_value = produced(new)
                try:
                    with dying(step):
                        write_site(small)
                    break
                except Killed:
                    left = files(small.reports)
                is_new = left["index.html"] == new["index.html"]
                seen.add(is_new)
                assert left.items() >= produced(new if is_new else old).items()
                assert left[bundle.VEGA] == old[bundle.VEGA]
                assert is_new or not is_current(small, reader.fingerprint)
                # The next site is not the one that was cut short, so it cannot just cover the leftovers.
                making.return_value = produced(old)
                write_site(small)
                assert produced(files(small.reports)) == produced(old)
                assert all(any(path.iterdir()) for path in small.reports.rglob("*") if path.is_dir())
    assert seen == {False, True}


@pytest.mark.parametrize("step", ["write_csv", "shards", "Pages.of", "Pages.index", "image_files"])
def test_a_failure_while_making_the_files_changes_nothing(small, step):
    before = files(small.reports)
    with mock.patch(f"{content.__name__}.{step}", side_effect=OSError("full")), pytest.raises(OSError, match="full"):
        write_site(small, images=True)
    assert files(small.reports) == before


def test_images_last_until_the_results_change(site_of):
    games = [{"date": "2030-01-01", "scenario": NAMES[0], "player_1": "A", "op_1": 9, "player_2": "B", "op_2": 1}]
    season = 'extends = "16"\nname = "Club"\nstart = 2030-01-01\nend = 2030-12-31\n'
    folders = site_of(raw={"simulated-a.csv": as_csv(games), f"seasons/{ODD_SEASON}.toml": season})
    write_site(folders, images=True)
    write_site(folders)
    images = files(folders.reports / "images")
    assert sorted(images) == ["unnamed/scenario_outcomes.png", "unnamed/scenario_outcomes.svg"]
    assert images["unnamed/scenario_outcomes.png"].startswith(b"\x89PNG")
    texts = set(ElementTree.fromstring(images["unnamed/scenario_outcomes.svg"]).itertext())
    assert {NAMES[0], "Simulated data · Club · Unofficial"} <= texts
    built(folders.root, LATER)
    write_site(folders)
    assert not (folders.reports / "images").exists()


def test_downloads_defuse_formulas_and_name_no_raw_file(odd_site):
    games = rows(next(odd_site.reports.glob("*/0/games.csv")))
    assert (len(games), "source_file" in games[0]) == (90, False)
    assert "'=1+1" in [row["player_name"] for row in rows(next(odd_site.reports.glob("*/0/rankings.csv")))]


# In a browser


@pytest.fixture(scope="module")
def browser():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    if not (path := os.environ.get("ITS_BROWSER") or next(filter(None, found), None)):
        stop = pytest.fail if os.environ.get("ITS_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("There is no Chromium on PATH, and ITS_BROWSER names none.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS.split())


@pytest.fixture
def page(browser):
    """A phone west of Greenwich, on which any complaint or request to a network fails the test."""
    phone = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "timezone_id": "America/Los_Angeles"}
    page = browser.new_page(offline=True, **phone)
    page.set_default_timeout(10_000)
    page.faults = faults = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    yield page
    page.close()
    assert not faults


def visit(page, folders, *parts):
    """The text of a page, once it has drawn all its charts within the screen."""
    address = "#/" + "/".join(quote(part, safe="") for part in parts)
    page.evaluate("document.querySelector('main')?.setAttribute('aria-busy', 'true')")
    page.goto((folders.reports / "index.html").as_uri() + address)
    page.wait_for_selector("main:not([aria-busy])")
    assert page.locator(".chart").count() == page.locator(".chart.drawn:has(svg .role-mark)").count()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375, address
    text = page.inner_text("body")
    assert "not the official ones" in text
    assert not re.search(r"\b(undefined|null|NaN|None:|Not found)\b|\[object", text), address
    return text


def tour(page, folders, season):
    """The text of each kind of page."""
    texts = {kind: visit(page, folders, season, kind) for kind in PAGES}
    keys = {"player": ("standings", "player_id"), "event": ("events", "event_id")}
    keys |= {"faction": ("faction_stats", "faction"), "scenario": ("scenario_stats", "scenario")}
    for kind, (table, key) in keys.items():
        for (id,) in query(folders, f"SELECT {key} FROM {table} WHERE season = '{season}' LIMIT 1"):
            texts[kind] = visit(page, folders, season, kind, id)
    return texts


def test_every_page_of_the_demo_draws_and_says_that_it_is_simulated(page, demo_site):
    texts = tour(page, demo_site, "16")
    assert len(texts) == 12
    assert all("Simulated data." in text for text in texts.values())
    assert "model-labelled" in texts["scenarios"]


@pytest.mark.parametrize(("name", "season"), [("pool_cup", "15"), ("ninth_age", "t9a-b")])
def test_every_page_of_real_results_draws(page, site_of, name, season):
    texts = tour(page, site_of(shared(name), {}), season)
    assert len(texts) == 12
    assert not any("imulated" in text for text in texts.values())


def test_users_text_stays_text(page, odd_site):
    texts = tour(page, odd_site, ODD_SEASON)
    assert all(name in texts["rankings"] for name in NAMES)
    for id, name in query(odd_site, "SELECT player_id, player_name FROM players"):
        visit(page, odd_site, ODD_SEASON, "player", id)
        assert page.text_content("h1") == name
    visit(page, odd_site, ODD_SEASON, "factions")
    page.locator(f".role-mark path[aria-label*='{NAMES[4]}'][opacity='0']").first.tap()
    assert NAMES[4] in page.inner_text("#tip")
    assert page.locator("img").count() == 0
    assert page.title() == f"Factions · {NAMES[0]} · Unofficial"


def test_thin_seasons_say_what_is_missing(page, site_of):
    raw = {
        "one.csv": "event,date,rounds,round,player_1,op_1,player_2,op_2\nDuel,2025-03-01,3,1,Ash,7,Birch,3\n",
        "table.csv": "date,rounds,place,player\n2025-10-15,3,1,Ash\n2025-10-15,3,2,Birch\n",
        "seasons/16.toml": 'audit.unrated = ["missing_pin"]',
    }
    folders = site_of(raw=raw)
    game, table = tour(page, folders, "16"), tour(page, folders, "17")
    assert all(words in game["overview"] for words in ("Nobody is ranked", "no factions", "no scenarios"))
    assert all(words in game["event"] for words in ("is not over", "is unrated", "1 Mar 2025", "7–3"))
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
    page.tap("text=Show as a table")
    expect(page.locator(".figures th").nth(2)).to_have_text("Expected")
    page.locator("text=Standings and rounds").first.tap()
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
