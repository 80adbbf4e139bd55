"""Areas: the first-level subdivisions of ISO 3166-2, such as Spain's communities and the US states."""

import gettext
import re
from functools import cache
from typing import Any, NamedTuple

from its_analytics.names.vocabulary import TOML
from its_analytics.text import term


class Area(NamedTuple):
    code: str
    name: str


def _spellings(name: str) -> list[str]:
    """ISO writes "Catalunya [Cataluña]" and "Madrid, Comunidad de". The first is the one to show."""
    found = []
    for part in filter(None, map(str.strip, re.split(r"[\[\]*/]", name))):
        main, _, kind = part.partition(", ")
        found += [f"{kind} {main}".strip(), main, part]
    return found


def _first_level(part: Any) -> Area:
    while part.parent_code:
        part = part.parent
    return Area(part.code, _spellings(part.name)[0])


@cache
def _areas_of(country: str) -> dict[str, Area]:
    """A country's areas, by the `term` of each spelling. A province stands for the area that it lies in."""
    import pycountry

    languages = [
        gettext.translation("iso3166-2", pycountry.LOCALES_DIR, [code], fallback=True) for code in ("en", "es", "fr")
    ]
    parts = sorted(
        (part for part in pycountry.subdivisions if part.country_code == country),
        key=lambda part: (not part.parent_code, part.code),
    )
    found: dict[str, Area] = {}
    for part in parts:
        names = [part.name, *(language.gettext(part.name) for language in languages), *TOML["area"].get(part.code, ())]
        spellings = [part.code, part.code[3:], *(spelling for name in names for spelling in _spellings(name))]
        found |= dict.fromkeys(map(term, spellings), _first_level(part))
    return found


def find_area(text: str, country: str | None) -> Area | None:
    """Finds an area by its whole code, such as ES-GA. Given the country, its name or short code is enough."""
    if whole_code := re.fullmatch(r"([A-Za-z]{2})[-_ ]\w{1,3}", text):
        area = _areas_of(whole_code[1].upper()).get(term(text))
        if area:
            return area
    return _areas_of(country).get(term(text)) if country else None


def area_spellings(code: str) -> list[str]:
    """The `term` of each name and code by which `find_area` knows an area."""
    return sorted(spelling for spelling, area in _areas_of(code[:2]).items() if area.code == code)
