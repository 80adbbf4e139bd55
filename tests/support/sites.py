"""Sites on disk and in a browser."""

import os
import re
from urllib.parse import quote

import pytest
from helpers import CUP

from its_analytics.warehouse.reader import Reader

NAMES = ["</script><b>x", "=1+1", "[red]x", "../x", "<img src=x onerror=alert(1)>", "__proto__"]
NAMES += ["a/b?c#d%e", 'Zoë "O\'Q" \\ 😀', "constructor", "W" * 70]
LATER = {"later.csv": CUP.replace("Cup", "Open").replace("03-15", "05-15").replace(",7,", ",8,").replace(",9", ",6")}
ODD_SEASON = "#..%&"
PAGES = ("overview", "rankings", "honours", "strength", "events", "factions", "scenarios", "methods", "downloads")
WIDTH = 360


def needed(found, reason, switch="ITS_REQUIRE_BROWSER"):
    """A program that tests are skipped without, unless that variable asks for it."""
    if not found:
        (pytest.fail if os.environ.get(switch) == "1" else pytest.skip)(reason)
    return found


def query(folders, text):
    with Reader(folders) as reader:
        return reader.rows(text).rows


def visit_event(page, folders, name):
    [(season, id)] = query(folders, f"SELECT season, event_id FROM events WHERE event_name = '{name}'")
    return visit(page, folders, season, "event", id)


def entry(folders):
    return (folders.reports / "index.html").as_uri()


def settled(page):
    page.wait_for_selector("main:not([aria-busy])")


def after(page, action, *arguments):
    """Does something that leads to another page, and waits for that."""
    page.evaluate("document.querySelector('main h1')?.setAttribute('data-old', '')")
    action(*arguments)
    page.wait_for_selector("main:not([aria-busy]) h1:not([data-old])")


def open_address(page, folders, address, language="en"):
    """The text of a page, once it has drawn all its charts within the screen."""
    url = f"{entry(folders)}?lang={language}{address}"
    after(page, *((page.reload,) if page.url == url else (page.goto, url)))
    assert page.locator(".chart").count() == page.locator(".chart.drawn:has(svg .role-mark)").count()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), address
    text = page.inner_text("body")
    assert not re.search(r"\b(undefined|null|NaN|None:)\b|\[object|\{\w+[:}]", text), address
    return text


def visit(page, folders, *parts, language="en"):
    text = open_address(page, folders, "#/" + "/".join(quote(part, safe="") for part in parts), language)
    assert "Not found" not in text
    return text


def addresses(folders, season):
    """One page of each kind, as the parts of its address."""
    found = {kind: (season, kind) for kind in PAGES}
    keys = {"player": ("standings", "player_id"), "event": ("events", "event_id")}
    keys |= {"faction": ("faction_stats", "faction"), "scenario": ("scenario_stats", "scenario")}
    for kind, (table, key) in keys.items():
        for (id,) in query(
            folders, f"SELECT {key} FROM {table} WHERE season = '{season}' ORDER BY games DESC, 1 LIMIT 1"
        ):
            found[kind] = (season, kind, id)
    return found


def tour(page, folders, season):
    """The text of each kind of page."""
    texts = {kind: visit(page, folders, *parts) for kind, parts in addresses(folders, season).items()}
    assert all("not the official ones" in text for text in texts.values())
    return texts
