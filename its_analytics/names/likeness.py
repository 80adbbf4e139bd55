"""How alike two names or two PINs are."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from its_analytics.names.pins import pin_key, unpadded
from its_analytics.text import fold, nearest, words

_SHORTEST = 3  # with fewer letters, only the same name is related
_VERY_SIMILAR = 85  # out of 100
_MOST_COMPARED = 500  # We look for a similar player for only this many rows of a list.


def one_slip_apart(one: str, other: str) -> bool:
    """Whether the texts differ by at most one added, changed or swapped character."""
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other, score_cutoff=1) <= 1


def are_near_pins(one: str, other: str) -> bool:
    """Whether two PINs differ only by one typing mistake, or by leading zeros."""
    one, other = pin_key(one), pin_key(other)
    return one_slip_apart(one, other) or unpadded(one) == unpadded(other)


def are_related(name: str, other: str) -> bool:
    """Whether two names may be one person's: they differ by one typing mistake, or one abbreviates the other."""
    short, long = sorted((words(name), words(other)), key=lambda parts: len("".join(parts)))
    short_letters, long_letters = "".join(short), "".join(long)
    if len(short_letters) < _SHORTEST:
        return bool(short_letters) and short_letters == long_letters
    if long_letters.startswith(short_letters):
        return True
    if all(any(word.startswith(start) for word in long) for start in short):
        return True
    return len(long_letters) > _SHORTEST and one_slip_apart(short_letters, long_letters)


def misspellings(unmatched: Mapping[int, str], names: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """For rows of a list whose name matches no player: yields the row, its name, and a very similar one of `names`."""
    if not unmatched or not names:
        return
    from rapidfuzz import fuzz, process

    folded = list(map(fold, names))
    for at, name in islice(unmatched.items(), _MOST_COMPARED):
        # `nearest` is too slow for thousands of names, so rapidfuzz first picks those that could pass.
        candidates = [
            names[position]
            for scorer in (fuzz.ratio, fuzz.token_sort_ratio)
            for _, _, position in process.extract(fold(name), folded, scorer=scorer, score_cutoff=_VERY_SIMILAR)
        ]
        if near := nearest(name, candidates, cutoff=_VERY_SIMILAR):
            yield at, name, near
