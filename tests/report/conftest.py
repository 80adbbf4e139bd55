import itertools
import os
import shutil

import pytest
from helpers import CUP, as_csv, built, copy_of, shared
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
def site_of(made_once):
    """`site_of(name, raw)` builds the files and their site, once for each name. It may start from a `source`."""

    def make(name, raw=None, source=None):
        def fill(folder):
            if source:
                copy_of(source / "data", folder / "data")
            built(folder, raw)
            write_site(Folders(folder))

        return Folders(made_once(name, fill))

    return make


@pytest.fixture(scope="session")
def cup(site_of):
    return site_of("cup", {"cup.csv": CUP})


@pytest.fixture
def small(cup, tmp_path):
    """A copy of the cup that a test may change."""
    return Folders(shutil.copytree(cup.root, tmp_path / "small"))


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
    return site_of("odd", {"games.csv": as_csv(games), f"seasons/{ODD_SEASON}.toml": season})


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
    return site_of("ninth-age", source=shared("ninth_age"))
