"""One cell's text to its value. Each parser runs once per distinct text, however many rows hold it."""

import re
import unicodedata
from decimal import Decimal

from its_analytics.ingest.read.sheet import was_a_score
from its_analytics.ingest.recognise.header_words import split_round
from its_analytics.names.countries import find_country
from its_analytics.names.cuts import CUT, find_cut
from its_analytics.names.seasons import find_season
from its_analytics.names.vocabulary import TOML, is_word, meanings, plain_words, word_set
from its_analytics.rules.load import Rules
from its_analytics.text import fold, term

_LEAST_ARMY_POINTS = 25  # so that a column of scores headed "Points" is never taken for army points


class BadValue(Exception):
    """What is wrong with a cell. `why` is one of the reasons of the problem `bad_value`."""

    code = "bad_value"

    def __init__(self, why: str, /, **fields: object) -> None:
        super().__init__(why)
        self.fields = {"why": why, **fields}


class UnknownCountry(BadValue):
    """This is only a warning, as the country can be left blank."""

    code = "unknown_country"


def plain_number(text: str) -> str:
    """Turns a spreadsheet's 1.6E+01 into 16. Any other text stays as it is."""
    if re.fullmatch(r"\d(?:[.,]\d+)?[eE][-+]\d\d?", text):
        return format(Decimal(text.replace(",", ".")).normalize(), "f")
    return text


def whole(text: str, most: int = 30_000) -> int | None:
    """Reads a whole number such as 7, 7.0, 7,0, 1.234 or 1 234."""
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
        raise BadValue("thousands_or_decimals", numbers=fitting)
    if not fitting and was_a_score(text):
        raise BadValue("became_date")
    if re.fullmatch(r"[-−–] ?1([.,]0*)?", bare):
        raise BadValue("minus_one")
    if not fitting:
        raise BadValue("too_large" if found else "not_whole")
    return fitting[0]


def small(text: str) -> int | None:
    return whole(text, most=999)


def positive(text: str) -> int | None:
    if (number := whole(text)) == 0:
        raise BadValue("not_positive")
    return number


def army_points(text: str) -> int | None:
    points = whole(text)
    if points is not None and points < _LEAST_ARMY_POINTS:
        raise BadValue("too_few_points")
    return points


def round_number(text: str) -> int | None:
    if cut := find_cut(text):
        return CUT + cut
    if re.fullmatch(r"\d{1,4}[.,]0+", text):
        text = re.split("[.,]", text)[0]
    tokens = [token for token in plain_words(text) if token != "#"]
    number, rest = split_round(tokens)
    bare = [token for token in tokens if token not in word_set("ordinal") and token != "j"]
    if number is None and len(bare) == 1 and bare[0].isdecimal() and len(bare[0]) < 6 and text[0] != "-":
        number, rest = int(bare[0]), []
    if not number or any(token.isdecimal() for token in rest):
        raise BadValue("not_a_round")
    return number


def place(text: str) -> int | None:
    if re.fullmatch(r"[t=#]? ?\d+(?:[.,]0*)? ?(?:[^\W\d]{1,3}|[°=]|ex aequo)?", text := fold(text)):
        return positive(re.findall(r"\d+", text)[0])
    raise BadValue("not_a_place")


def k_factor(text: str) -> float:
    if re.fullmatch(r"\d{1,3}(?:[.,]\d+)?", text := fold(text)):
        return float(text.replace(",", "."))
    raise BadValue("not_a_k")


def choice(table: str, text: str) -> str:
    if found := meanings(table).get(term(text)):
        return found
    raise BadValue("not_a_choice", choices=list(TOML[table]))


def yes_or_no(text: str) -> bool:
    repeats_the_header = term(text) in map(term, TOML["column"]["anonymous"])
    if is_word(text, "yes") or re.fullmatch(r"1([.,]0+)?", text) or repeats_the_header:
        return True
    if is_word(text, "no") or re.fullmatch(r"0[.,]0+", text):
        return False
    raise BadValue("not_yes_or_no")


def name(text: str) -> str | None:
    """Tidies the spaces, and normalises the accents to Unicode's composed form."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text if text.isascii() or fold(text) else None


def pin(text: str) -> str | None:
    return None if text.lower() in word_set("no_pin") else name(text)


def country(text: str) -> str:
    if code := find_country(text):
        return code
    raise UnknownCountry("unknown")


def season(rules: Rules, text: str) -> str:
    if found := find_season(text, {key: each.name for key, each in rules.seasons.items()}):
        return found
    raise BadValue("unknown_season", seasons=list(rules.seasons))
