"""The spellings of a PIN that are surely one PIN."""

import re
from collections import defaultdict
from collections.abc import Iterable

from its_analytics.text import fold

_MARKS = re.compile(r"(?<=\d)[.,]0$|[ #._\-‐-―]")
_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")


def pin_key(pin: str) -> str:
    """A PIN without case, spaces, hyphens, underscores, dots, # and a spreadsheet's .0."""
    text = fold(pin)
    if text.isalnum():
        return text
    return _MARKS.sub("", text) or text


def unpadded(key: str) -> str:
    """Drops the zeros at the start of each number."""
    return _ZEROS.sub("", key)


def pin_ids(written: Iterable[tuple[str | None, str | None]]) -> dict[str, str]:
    """Gives the player's id for each folded spelling of a PIN. `written` holds pairs of a name and a PIN.

    PINs that differ in leading zeros are one PIN if they share a name. If the spellings of a PIN differ only in
    case, its id is one of them. Otherwise it is the `pin_key` in capitals.
    """
    spellings = defaultdict[str, set[str]](set)
    names = defaultdict[str, set[str]](set)
    for name, pin in written:
        if pin:
            key = pin_key(pin)
            spellings[key].add(pin)
            if name:
                names[key].add(fold(name))
    if len(set(map(len, spellings))) > 1:
        longer = defaultdict[str, list[str]](list)
        for key in sorted(spellings, key=lambda key: (-len(key), key)):
            alike = longer[unpadded(key)]
            if full := next((other for other in alike if names[other] & names[key]), None):
                spellings[full] |= spellings.pop(key)
                names[full] |= names[key]
            else:
                alike.append(key)
    ids: dict[str, str] = {}
    for key, pins in spellings.items():
        folded = set(map(fold, pins))
        ids |= dict.fromkeys(folded, min(pins) if len(folded) == 1 else key.upper())  # capitals win
    return ids
