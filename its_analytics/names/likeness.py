"""How alike two names or two PINs are."""

from its_analytics.names.pins import pin_key, unpadded
from its_analytics.text import words

_SHORTEST = 3  # with fewer letters, only the same name is related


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
