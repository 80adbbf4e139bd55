"""How alike two names or two PINs are."""

from its_analytics.names.pins import pin_key, unpadded
from its_analytics.text import words

_SHORTEST = 3  # letters of a word that tells who it is


def one_slip_apart(one: str, other: str) -> bool:
    """At most one character added, changed, or swapped with the next."""
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other, score_cutoff=1) <= 1


def are_near_pins(one: str, other: str) -> bool:
    keys = pin_key(one), pin_key(other)
    return one_slip_apart(*keys) or unpadded(keys[0]) == unpadded(keys[1])


def are_related(name: str, other: str) -> bool:
    """Whether one person could have written both: a slip apart, or each word of one begins a word of the other."""
    short, long = sorted((words(name), words(other)), key=lambda parts: len("".join(parts)))
    letters, more = "".join(short), "".join(long)
    if len(letters) < _SHORTEST:
        return letters == more and bool(letters)
    within = all(any(word.startswith(start) for word in long) for start in short)
    return within or more.startswith(letters) or (len(more) > _SHORTEST and one_slip_apart(letters, more))
