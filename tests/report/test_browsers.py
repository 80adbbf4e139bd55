"""Navigation, search and downloads in Chromium, Firefox and WebKit, from a folder and from a server."""

import functools
import os
import shutil
import subprocess
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import ROOT
from selenium import webdriver
from sites import entry, needed, query

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(params=["folder", "server"])
def address(request, demo_site):
    if request.param == "folder":
        yield entry(demo_site)
        return
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=demo_site.reports)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class Driven:
    """A browser that Selenium drives."""

    def __init__(self, driver):
        self.driver = driver
        self.go, self.back, self.close = driver.get, driver.back, driver.quit

    def value(self, script):
        return self.driver.execute_script(f"return {script}")

    def click(self, selector):
        element = self.driver.find_element("css selector", selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def type(self, selector, text):
        self.driver.find_element("css selector", selector).send_keys(text)


class Firefox(Driven):
    def __init__(self, downloads):
        programs = ROOT / ".venv/firefox/bin"
        needed((programs / "geckodriver").is_file(), "`make browsers` installs Firefox.", "ITS_REQUIRE_TOOLS")
        options = webdriver.FirefoxOptions()
        options.binary_location = str(programs / "FirefoxApp/firefox")
        options.add_argument("-headless")
        for name, value in {"folderList": 2, "dir": str(downloads), "alwaysOpenPanel": False}.items():
            options.set_preference(f"browser.download.{name}", value)
        service = webdriver.FirefoxService(
            str(programs / "geckodriver"), env=os.environ | {"HOME": str(downloads.parent)}
        )
        super().__init__(webdriver.Firefox(options, service))


class WebKit(Driven):
    """WebKitGTK has no headless mode, so it gets a virtual screen."""

    def __init__(self, home):
        driver, screen = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
        needed(driver and screen, "WebKit needs Debian's webkit2gtk-driver and xvfb.", "ITS_REQUIRE_WEBKIT")
        command = [screen, "-displayfd", "1", "-screen", "0", "1280x900x24"]
        self.screen = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        environment = os.environ | {"DISPLAY": f":{self.screen.stdout.readline().strip()}", "HOME": str(home)}
        super().__init__(webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver, env=environment)))
        self.close = self.quit

    def quit(self):
        self.driver.quit()
        self.screen.terminate()
        self.screen.communicate()


class Chromium:
    def __init__(self, browser, downloads):
        page = browser.new_page()
        page.on("download", lambda download: download.save_as(downloads / download.suggested_filename))
        self.go, self.back, self.close = page.goto, page.go_back, page.close
        self.value, self.click, self.type = page.evaluate, page.click, page.type


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def tab(request, tmp_path):
    (downloads := tmp_path / "downloads").mkdir()
    if request.param == "chromium":
        opened = Chromium(request.getfixturevalue("browser"), downloads)
    else:
        opened = Firefox(downloads) if request.param == "firefox" else WebKit(tmp_path)
    yield opened
    opened.close()


def test_a_visit(tab, address, demo_site, tmp_path):
    def until(holds):
        deadline = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < deadline, tab.value("document.body.innerText")
            time.sleep(0.05)

    def shows(heading):
        until(lambda: tab.value("document.querySelector('main:not([aria-busy]) h1')?.textContent") == heading)

    def saved(name, start):
        path = tmp_path / "downloads" / f"simulated-season-17-{name}"
        until(lambda: tab.value("1") and path.is_file() and path.read_bytes().startswith(start))

    [(name,)] = query(demo_site, "SELECT player_name FROM rankings WHERE season = '17' AND world_rank = 70")
    tab.go(address)
    shows("ITS Season 17")
    tab.click("#tabs a:nth-child(2)")
    shows("Rankings")
    tab.click("button.more")
    tab.click("tr:nth-child(70) td.main a")
    shows(name)
    can_save = not isinstance(tab, WebKit)  # its test browser asks where, in a dialogue that Selenium cannot reach
    for button, kind, start in ((2, "png", b"\x89PNG"), (3, "svg", b"<svg")) if can_save else ():
        tab.click(f".credit button:nth-child({button})")
        saved(f"{name.lower().replace(' ', '-')}-rating-over-time.{kind}", start)
    tab.back()
    shows("Rankings")
    assert tab.value("[document.activeElement.textContent, scrollY > 1000]") == [name, True]
    tab.type("input", name.upper())
    assert tab.value("document.querySelector('td.main a').textContent") == name
    tab.click("#more a:last-child")
    shows("Downloads")
    if can_save:
        tab.click("main a")
        saved("rankings.csv", b"\xef\xbb\xbfseason")
    menu = "document.querySelector('#languages select')"
    tab.value(f"Object.assign({menu}, {{value: 'es'}}).dispatchEvent(new Event('change'))")
    shows("Descargas")
    tab.back()
    until(lambda: tab.value("document.querySelector('main:not([aria-busy]) input')?.value") == name.upper())
    assert tab.value("[document.documentElement.lang, location.search]") == ["es", "?lang=es"]
    tab.go(address + "#/17/events")
    shows("Eventos")
    assert tab.value("location.search") == "?lang=es"
