"""Comparing, suggesting and safely showing the text that users write."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

# Only Latin, Greek and Cyrillic accents: other scripts' marks tell letters apart.
_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "ø": "o", "ł": "l", "đ": "d", "œ": "oe", "æ": "ae"})
_WORDS = re.compile(r"[^\W\d_]+|\d+|#")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_NEAR = 75

# Text that a spreadsheet would run as a formula. It may start with apostrophes, so that escaping can be undone exactly.
FORMULA = r"'*[=+\-@\t\r]"


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """A name without case, accents or spare spaces."""
    text = text.casefold()
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", from_system(text))).casefold().translate(_PLAIN)
    return " ".join(text.split())


def words(text: str) -> list[str]:
    """The folded words and numbers of a phrase, without punctuation."""
    return _WORDS.findall(fold(text))


def term(text: str) -> str:
    """The key of a vocabulary entry: "B-Pong", "b pong" and "BPong" share one."""
    return "".join(word for word in words(text) if word not in ("and", "y", "et")) or fold(text)


def _abbreviates(one: str, other: str) -> bool:
    """Whether each word of the shorter text begins a word of the longer."""
    short, long = sorted((_WORDS.findall(one), _WORDS.findall(other)), key=lambda parts: len("".join(parts)))
    return len("".join(short)) > 2 and all(any(word.startswith(start) for word in long) for start in short)


def _likeness(text: str, name: str) -> float:
    """How alike two folded texts are, from 0 to 100. One typing mistake or an abbreviation always counts as near."""
    from rapidfuzz import fuzz
    from rapidfuzz.distance import OSA

    in_any_order = fuzz.token_sort_ratio(text, name)
    likeness = max(in_any_order, fuzz.ratio(text, name))
    is_typo = min(len(text), len(name)) > 2 and OSA.distance(text, name, score_cutoff=1) <= 1
    if is_typo or _abbreviates(text, name):
        return max(likeness, _NEAR + in_any_order / 10)
    return likeness


def nearest(text: str, names: Iterable[str], cutoff: float = _NEAR) -> str | None:
    """The name most like the text, if any is near."""
    likeness, name = max(((_likeness(fold(text), fold(name)), name) for name in names), default=(0, ""))
    return name if likeness >= cutoff else None


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that it cannot steer a terminal."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def best_spelling(uses: Mapping[str, int]) -> str:
    """The commonest spelling of a name. In a tie, we prefer the one with most accents, and then one in mixed case."""

    def rank(text: str) -> tuple[int, int, bool, str]:
        accents = sum(not letter.isascii() for letter in text)
        return -uses[text], -accents, text.islower() or text.isupper(), text

    return min(uses, key=rank)


def defused(text: str) -> str:
    """Text for a CSV cell: with an apostrophe in front if a spreadsheet would run it."""
    return f"'{text}" if re.match(FORMULA, text) else text


def from_system(text: str) -> str:
    """A file's name or an argument, read as UTF-8 also where the locale says ASCII."""
    try:
        return text if text.isascii() else text.encode(errors="surrogateescape").decode()
    except UnicodeError:
        return text


def is_email_address(text: str) -> bool:
    return "@" in text and bool(re.search(r"[\w.+-]@[\w-]+(\.[\w-]+)*\.[a-zA-Z]{2,}\b", text))


def is_url(text: str) -> bool:
    return bool(re.match(r"[A-Za-z][A-Za-z0-9+.-]+://", text))
