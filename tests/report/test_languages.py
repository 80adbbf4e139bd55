"""The site in Spanish and French, and under a community's own title."""

import datetime as dt
import re
import unicodedata

import pytest
import translations
from helpers import CUP, error, its, put
from playwright.sync_api import expect
from sites import addresses, after, entry, query, visit

from its_analytics import Workspace
from its_analytics.rules.reference import reference
from its_analytics.rules.season import AuditRule
from its_analytics.text import fold
from its_analytics.words import count, fields_in
from its_analytics.words.language import load, speaking

TEXTS = """() => {
  const found = [...document.querySelectorAll("[aria-label], [placeholder], [title], optgroup")].flatMap(
    (each) => ["aria-label", "placeholder", "title", "label"].map((name) => each.getAttribute(name) ?? ""));
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const parent = walker.currentNode.parentElement;
    if (!parent.closest("script, noscript, [translate=no], body [lang]")) found.push(walker.currentNode.data);
  }
  return found;
}"""


@pytest.mark.parametrize("code", translations.TRANSLATED)
def test_every_text_has_its_translation(code):
    """`python tools/translations.py` puts new texts into the catalogues."""
    texts = translations.texts()
    assert [message.id for message in translations.read(code) if message.id] == texts
    for text in texts:
        english = [text] if isinstance(text, str) else text
        forms = load(code).messages.get(english[0], [])
        assert len(forms) == len(english), text
        assert all(
            fields_in(form) >= fields_in(english[0]) - {"kind"} and fields_in(form) <= fields_in(english[0])
            for form in forms
        )


def test_the_extraction_misses_no_text_of_a_script():
    scripts = "".join(path.read_text("utf-8") for path in (translations.PACKAGE / "report/static").glob("*.js"))
    assert set(re.findall(r'_\("([^"]+)"', scripts)) <= set(translations.texts())
    assert all(f"  {rule}: N_(" in scripts for rule in AuditRule.__args__)


@pytest.mark.parametrize("code", translations.TRANSLATED)
def test_no_page_shows_an_english_word(page, demo_site, code):
    """Apart from the data's own names, every word is one of that language's catalogue, months or countries."""
    named = (
        "SELECT player_name FROM players UNION SELECT pin FROM players UNION SELECT "
        "event_name || ' ' || coalesce(extras, '') FROM events"
    )
    names = [
        name
        for (name,) in query(demo_site, f"{named} UNION SELECT faction FROM factions UNION SELECT unit FROM list_units")
        if name
    ]
    names += [(row[f"name_{code}"] or row["scenario"]) for row in reference("scenarios")]
    forms = [re.sub(r"\{.*?\}", " ", form) for each in load(code).messages.values() for form in each]
    countries = "(code) => (each) => new Intl.DisplayNames(code, {type: 'region'}).of(each)"
    places = [place for (place,) in query(demo_site, "SELECT DISTINCT country FROM players WHERE country NOTNULL")]
    places += page.evaluate(f"([code, all]) => all.map(({countries})(code))", [code, places])

    def words(texts):
        return set(re.findall(r"[^\W\d_]{2,}(?![^\W\d_]*…)", " ".join(texts).lower()))

    known = words([*names, *forms, *places, *load(code).months, "ITS Analytics PNG SVG"])
    for kind, parts in addresses(demo_site, "16").items():
        visit(page, demo_site, *parts, language=code)
        assert words(page.evaluate(TEXTS)) - known == set(), kind


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("es", ("1.234,5", "50\xa0%", "3 nov 2026", "0 partidas")),
        ("fr", ("1\u202f234,5", "50\xa0%", "3 nov. 2026", "0 partie")),
    ],
)
def test_numbers_dates_and_plurals(code, expected):
    with speaking(code) as spoken:
        found = (
            spoken.number(1234.5, ",.1f"),
            spoken.number(0.5, ".0%"),
            spoken.day(dt.date(2026, 11, 3)),
            count(0, "game"),
        )
    assert [unicodedata.normalize("NFKC", text) for text in found] == [
        unicodedata.normalize("NFKC", text) for text in expected
    ]
    assert count(1000, "game") == "1,000 games"


def test_a_search_folds_as_python_does(page, cup):
    visit(page, cup)
    letters = [
        chr(code)
        for code in (*range(0xC0, 0x250), *range(0x370, 0x530), 0x2019)
        if unicodedata.category(chr(code)) != "Cn"
    ]
    source = (translations.PACKAGE / "report/static/words.js").read_text("utf-8")
    words = next(cup.reports.glob("*/site.js")).parent / "en/words-0.js"
    payload = words.read_text().partition("=")[2]
    folded = page.evaluate(f"(letters) => {{ {source}; words = {payload}; return letters.map(fold) }}", letters)
    assert [(each, got) for each, got in zip(letters, folded, strict=True) if got != fold(each).replace("ı", "i")] == []


def test_the_settings_give_the_title_and_the_language_and_a_reader_may_switch(page, site_of):
    games = CUP.replace("\n", ",Supplies\n").replace("op_2,Supplies", "op_2,scenario")
    files = {"a.csv": games, "rulings.csv": "ruling,event,player,value\npenalty,Cup,Ash,2"}
    folders = site_of("galician", files | {"settings.toml": '[site]\ntitle = "Liga <b>Gallega"\nlanguage = "es"'})
    assert '<html lang="es">' in (folders.reports / "index.html").read_text("utf-8")
    after(page, page.goto, entry(folders))
    assert page.title() == "Temporada 16 · Liga <b>Gallega · No oficial"
    assert "modelo de lenguaje" in page.inner_text("footer")
    after(page, page.tap, "text=Cup")
    assert all(
        words in page.inner_text("main")
        for words in ("15 mar 2025", "Suministros", "Ash pierde 2 PT", "Falta el PIN de")
    )
    after(page, page.select_option, "#languages select", "fr")
    expect(page.locator("h2").first).to_have_text("Classement")
    after(page, page.goto, entry(folders))
    assert page.get_attribute("html", "lang") == "fr"

    club = Workspace(folders.root)
    assert club.chart("scenario_outcomes").data["values"][0]["label"] == "Suministros"
    assert club.chart("scenario_outcomes", language="en").data["values"][0]["label"] == "Supplies"


def test_a_printed_round_is_in_the_sites_language(tmp_path):
    put(tmp_path, {"a.csv": CUP, "settings.toml": 'site.language = "Français"'})
    assert its(tmp_path, "pair", "Cup", "--out", tmp_path / "round.html").status == 0
    assert "Ronde 3" in (tmp_path / "round.html").read_text("utf-8")
    assert '"es"' in error({"a.csv": CUP, "settings.toml": 'site.language = "de"'})
