import itertools
import os
import shutil

import pytest
from helpers import CUP, as_csv, built, shared
from playwright.sync_api import sync_playwright
from sites import NAMES, ODD_SEASON, WIDTH, needed

from its_analytics.folders import Folders
from its_analytics.report.site import write_site

FLAGS = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
# Chromium would prepare these for each new window, which takes a quarter of a test.
FLAGS += (
    " --disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI"
)


@pytest.fixture(scope="session")
def cup(tmp_path_factory):
    folders = Folders(tmp_path_factory.mktemp("cup"))
    built(folders.root, {"cup.csv": CUP})
    write_site(folders)
    return folders


@pytest.fixture
def small(cup, tmp_path):
    return Folders(shutil.copytree(cup.root, tmp_path / "small"))


@pytest.fixture(scope="session")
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


@pytest.fixture(scope="session")
def demo_site(site_of, demo):
    return site_of(demo)


@pytest.fixture(scope="session")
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


@pytest.fixture(scope="session")
def browser():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("ITS_BROWSER") or next(filter(None, found), None)
    needed(path, "There is no Chromium on PATH, and ITS_BROWSER names none.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS.split())


@pytest.fixture
def page(browser):
    """A phone west of Greenwich, on which any complaint or request to a network fails the test."""
    phone = {"viewport": {"width": WIDTH, "height": 740}, "has_touch": True, "timezone_id": "America/Los_Angeles"}
    page = browser.new_page(offline=True, **phone)
    page.set_default_timeout(10_000)
    page.faults = faults = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or faults.append(request.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture(scope="session")
def ninth_age_site(site_of):
    return site_of(shared("ninth_age"), {})
