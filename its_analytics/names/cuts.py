"""Rounds that are named for a stage of a cut, such as a semi-final."""

import re

from its_analytics.names.vocabulary import meanings
from its_analytics.text import fold, term

FINAL, THIRD_PLACE = 2, 3
CUT = 100_000  # until such a round has its number, it is this plus the players left in it
_SIZED = re.compile(r"(?:top|round of|last|ronda de)[ -]?(2|4|6|8|12|16|32|64)")


def find_cut(text: str) -> int | None:
    """The number of players left in it, or THIRD_PLACE. A game's own number, as in "Semi-final 2", does not matter."""
    if text.isdecimal():  # as a heading or a sheet's name hands it on
        return int(text) - CUT if len(text) == len(str(CUT)) and FINAL <= int(text) - CUT <= 64 else None
    if sized := _SIZED.fullmatch(fold(text)):
        return int(sized[1])
    found = meanings("cut").get(term(text)) or meanings("cut").get(
        term(re.sub(r"(?i)(?<=\D{2})(?: [a-d]|[ #]*[1-8])$", "", text))
    )
    return int(found) if found else None
