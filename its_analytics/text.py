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

# Text that a spreadsheet would run. Apostrophes before it count, so that escaping can be undone exactly.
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


def _likeness(text: str, name: str) -> float:
    """From 0 to 100, of two folded texts. One slip of the hand is near, and so are the first letters of its words."""
    from rapidfuzz import fuzz
    from rapidfuzz.distance import OSA

    likeness = fuzz.token_sort_ratio(text, name)
    slip = min(len(text), len(name)) > 2 and OSA.distance(text, name, score_cutoff=1) <= 1
    short, long = sorted((_WORDS.findall(text), _WORDS.findall(name)), key=lambda parts: len("".join(parts)))
    part = len("".join(short)) > 2 and all(any(word.startswith(start) for word in long) for start in short)
    return max(likeness, fuzz.ratio(text, name), _NEAR + likeness / 10 if slip or part else 0)


def nearest(text: str, names: Iterable[str], cutoff: float = _NEAR) -> str | None:
    """The name most like the text, if any is near."""
    likeness, name = max(((_likeness(fold(text), fold(name)), name) for name in names), default=(0, ""))
    return name if likeness >= cutoff else None


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that it cannot steer a terminal."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def best_spelling(uses: Mapping[str, int]) -> str:
    """The commonest spelling of a name; of equals, the one that keeps its accents and its case."""
    return min(uses, key=lambda text: (-uses[text], text.isascii(), text.islower() or text.isupper(), text))


def defused(text: str) -> str:
    """Text for a CSV cell: with an apostrophe in front if a spreadsheet would run it."""
    return f"'{text}" if re.match(FORMULA, text) else text


def from_system(text: str) -> str:
    """A file's name or an argument, read as UTF-8 also where the locale says ASCII."""
    try:
        return text if text.isascii() else text.encode(errors="surrogateescape").decode()
    except UnicodeError:
        return text
