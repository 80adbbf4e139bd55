"""Brings the gettext catalogues up to date with the texts in the code: `python tools/translations.py`.

New texts come in untranslated, and those that are gone are dropped. A test fails while any lacks its translation.
"""

import re
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from its_analytics.words import catalogue
from its_analytics.words.language import CATALOGUES, LANGUAGES
from its_analytics.words.verdicts import SCALES

PACKAGE = Path(__file__).parent.parent / "its_analytics"
TRANSLATED = [code for code in LANGUAGES if code != "en"]
_METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2"}
_KEYWORDS = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2)}
_COUNTED = re.compile(r"""\bcount\(.*?, ["']([a-z ]+)["']\)|:#(\w+)\}""")
# The tables of phrases.toml that reach a page, or some of their keys.
_PHRASES = {
    **dict.fromkeys(f"{subject}_verdict" for subject in SCALES if subject != "difference"),
    **dict.fromkeys(("verdict", "figure", "interval", "regions", "audit", "tie_break", "scored", "seat")),
    "ruling": ("annul", "annul_game", "ban", "ban_season", "ringer", "penalty"),
    "optional": ("in_round", "against"),
    "list": ("and",),
}
# For translators' tools. We go by CLDR, whose form for millions is the plural.
_PLURALS = {"es": "n != 1", "fr": "n > 1"}
_HEADER = "# its-analytics, translated by a language model. No native speaker has checked it."


def texts() -> list[str | tuple[str, str]]:
    """Each English text, or its singular and plural."""
    phrases = catalogue("phrases")
    found: list[str | tuple[str, str]] = [
        phrases[table][key] for table, keys in _PHRASES.items() for key in keys or phrases[table]
    ]
    sources = list(map(str, found))
    for path in sorted((PACKAGE / "report").rglob("*.*")):
        if path.suffix in _METHODS:
            options = {"silent": "false", "parse_template_string": True}
            found += [
                message for _, message, *_ in extract_from_file(_METHODS[path.suffix], path, _KEYWORDS, options=options)
            ]
            sources.append(path.read_text(encoding="utf-8"))
    nouns = ["".join(groups) for groups in _COUNTED.findall("\n".join(sources))]
    found += [(f"{{n:,}} {noun}", f"{{n:,}} {noun}s") for noun in nouns]
    return [
        text
        for text in dict.fromkeys(found)
        if re.search(r"[^\W\d]|%|:", re.sub(r"\{.*?\}", "", text[0] if isinstance(text, tuple) else text))
    ]


def read(code: str) -> Catalog:
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, code)


def update(code: str) -> None:
    old = read(code)
    new = Catalog(code, header_comment=_HEADER, project="its-analytics", version="1", fuzzy=False)
    new.creation_date, new.revision_date = old.creation_date, old.creation_date
    new.last_translator = new.language_team = new.msgid_bugs_address = "none"
    new.mime_headers = [("Plural-Forms", f"nplurals=2; plural=({_PLURALS[code]});")]
    for text in texts():
        known = old.get(text)
        new.add(text, known.string if known else None).flags.clear()
    with (CATALOGUES / f"{code}.po").open("wb") as file:
        write_po(file, new, width=120, no_location=True)


if __name__ == "__main__":
    for each in TRANSLATED:
        update(each)
