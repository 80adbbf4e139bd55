"""One cell's text to its value. Each parser runs once per distinct text, however many rows hold it."""

import gettext
import re
import unicodedata
from decimal import Decimal
from functools import cache

from its_analytics.ingest.recognise.header_words import split_round
from its_analytics.names.vocabulary import TOML, is_word, meanings, plain_words, word_set
from its_analytics.text import did_you_mean, fold, term, words

_LEAST_ARMY_POINTS = 25  # so that a column of scores headed "Points" is never taken for army points


class BadValue(Exception):
    """What is wrong with a value, as the end of a sentence that starts with it, and the fix."""

    def __init__(self, fault: str, fix: str) -> None:
        super().__init__(fault)
        self.fault, self.fix = fault, fix


def excel_date_fix(text: str) -> str | None:
    """The fix for a score that a spreadsheet has turned into a date or a time, if this is one."""
    tokens = words(text)
    named = len(tokens) > 1 and any(token in meanings("month") for token in tokens)
    if named or re.fullmatch(r"\d+[-/.:]\d+[-/.:]\d+.*|4\d{4}", text):
        return (
            "Excel has turned a score such as 7-3 into a date or a time. Format the column as text, and type it again."
        )
    return None


def plain_number(text: str) -> str:
    """A spreadsheet's 1.6E+01 as 16. Any other text stays as it is."""
    if re.fullmatch(r"\d(?:[.,]\d+)?[eE][-+]\d\d?", text):
        return format(Decimal(text.replace(",", ".")).normalize(), "f")
    return text


def whole(text: str, most: int = 30_000) -> int | None:
    """7, 7.0, 7,0 and 1.234 or 1 234. Thousands are never mistaken for decimals, as the number must be whole."""
    if fold(text) in word_set("no_number"):
        return None
    bare = re.sub(r"(?<=\d) (?=\d{3}\b)|^[+']| ?(pts?|points?|puntos?|op|vp|tp|po|pv)\.?$", "", fold(text))
    found = set()
    if plain := re.fullmatch(r"(\d{1,9})(?:[.,]0*)?", bare):
        found.add(int(plain[1]))
    if grouped := re.fullmatch(r"([1-9]\d{0,2})[.,'](\d{3})(?:[.,]0+)?", bare):
        found.add(int(grouped[1] + grouped[2]))
    fitting = sorted(number for number in found if number <= most)
    if len(fitting) > 1:
        raise BadValue(f"could be {fitting[0]} or {fitting[1]}", "Write it without a point or comma.")
    if not fitting:
        fault = "is far too large" if found else "is not a whole number from 0 up"
        raise BadValue(fault, excel_date_fix(text) or "Write the number alone, such as 7.")
    return fitting[0]


def small(text: str) -> int | None:
    return whole(text, most=999)


def positive(text: str) -> int | None:
    if (number := whole(text)) == 0:
        raise BadValue("must be 1 or more", "Correct it, or leave it blank.")
    return number


def army_points(text: str) -> int | None:
    points = whole(text)
    if points is not None and points < _LEAST_ARMY_POINTS:
        fix = "Write the army size, such as 300. If the column holds scores, head it OP, TP or VP."
        raise BadValue("is too small to be army points", fix)
    return points


def round_number(text: str) -> int | None:
    if re.fullmatch(r"\d{1,4}[.,]0+", text):
        text = re.split("[.,]", text)[0]
    tokens = [token for token in plain_words(text) if token != "#"]
    number, rest = split_round(tokens)
    bare = [token for token in tokens if token not in word_set("ordinal") and token != "j"]
    if number is None and len(bare) == 1 and bare[0].isdecimal() and len(bare[0]) < 6 and text[0] != "-":
        number, rest = int(bare[0]), []
    if not number or any(token.isdecimal() for token in rest):
        fix = f"Write a number from 1 up, such as 2 or R2, or add a row such as `round,{text},4` to aliases.csv."
        raise BadValue("is not a round's number", fix)
    return number


def place(text: str) -> int | None:
    if re.fullmatch(r"[t=#]? ?\d+(?:[.,]0*)? ?(?:[^\W\d]{1,3}|[°=]|ex aequo)?", text := fold(text)):
        return positive(re.findall(r"\d+", text)[0])
    raise BadValue("is not a place", "Write a number, such as 3. Players who share a place each have it.")


def k_factor(text: str) -> float:
    if re.fullmatch(r"\d{1,3}(?:[.,]\d+)?", text := fold(text)):
        return float(text.replace(",", "."))
    raise BadValue("is not a K factor", "Write a number under 1000, such as 32 or 27.2, or leave it blank.")


def choice(table: str, text: str) -> str:
    if found := meanings(table).get(term(text)):
        return found
    raise BadValue("is not known", f"Write one of: {', '.join(TOML[table])}.")


def yes_or_no(text: str) -> bool:
    if (
        is_word(text, "yes")
        or re.fullmatch(r"1([.,]0+)?", text)
        or term(text) in map(term, TOML["column"]["anonymous"])
    ):
        return True
    if is_word(text, "no") or re.fullmatch(r"0[.,]0+", text):
        return False
    raise BadValue("is neither yes nor no", "Write yes, or leave it blank.")


def name(text: str) -> str | None:
    """As typed, but for spare spaces and the two ways that Unicode has of writing an accent."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text if text.isascii() or fold(text) else None


def pin(text: str) -> str | None:
    return None if text.lower() in word_set("no_pin") else name(text)


def items(text: str) -> list[str]:
    return [item.strip() for item in text.split("|")]


@cache
def _country_codes() -> dict[str, str]:
    import pycountry

    return {code.lower(): c.alpha_2 for c in pycountry.countries for code in (c.alpha_2, c.alpha_3)}


@cache
def country_names() -> dict[str, str]:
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


def country(text: str) -> str:
    if code := _country_codes().get(term(text)) or _country_terms().get(term(text)):
        return code
    raise BadValue(
        "is not a country that we know",
        f"Write its two-letter code, such as ES.{did_you_mean(text, country_names())}",
    )
