"""Countries, by ISO code or by name in English, Spanish or French."""

import gettext
from functools import cache

from its_analytics.names.vocabulary import TOML
from its_analytics.text import term


@cache
def _country_codes() -> dict[str, str]:
    import pycountry

    return {code.lower(): c.alpha_2 for c in pycountry.countries for code in (c.alpha_2, c.alpha_3)}


@cache
def country_names() -> dict[str, str]:
    """The two-letter code for each name of a country."""
    import pycountry

    languages = [gettext.translation("iso3166-1", pycountry.LOCALES_DIR, [code]).gettext for code in ("es", "fr")]
    names: dict[str, str] = {}
    for each in pycountry.countries:
        for english in filter(None, (getattr(each, field, None) for field in ("name", "official_name", "common_name"))):
            names |= dict.fromkeys((english, *(translate(english) for translate in languages)), each.alpha_2)
    return names | {spelling: code for code, spellings in TOML["country"].items() for spelling in spellings}


@cache
def _country_terms() -> dict[str, str]:
    return {term(spelling): code for spelling, code in country_names().items()}


def find_country(text: str) -> str | None:
    """The two-letter code of the country that has this name or code."""
    return _country_codes().get(term(text)) or _country_terms().get(term(text))


def country_name(code: str) -> str:
    import pycountry

    return str(pycountry.countries.lookup(code).name)


def us_state(text: str) -> str | None:
    """The name of the state that has this code or name."""
    return _states().get(term(text))


@cache
def _states() -> dict[str, str]:
    """We keep our own list, as ISO's takes 0.1 s to load and every build with countries needs it."""
    return {term(spelling): name for code, name in TOML["us_state"].items() for spelling in (code, name)}
