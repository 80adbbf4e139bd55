"""Rounds that are named for a stage of a cut, such as a semi-final."""

import re

from its_analytics.names.vocabulary import meanings
from its_analytics.text import fold, term

REPLAY = 1  # of the final
FINAL = 2
THIRD_PLACE = 3
CUT = 100_000  # until we number a round of a cut, its round is CUT plus the players left in it
_SIZED = re.compile(r"(?:top|round of|last|ronda de)[ -]?(2|4|6|8|12|16|32|64)")
_GAME_NUMBER = re.compile(r"(?i)(?<=\D{2})(?: [a-d]|[ #]*[1-8])$")


def find_cut(text: str) -> int | None:
    """The players left at the stage that the text names, or THIRD_PLACE or REPLAY. "Semi-final 2" gives 4."""
    if text.isdecimal():  # a heading or a sheet's name gives the stage as CUT plus the players
        if len(text) != len(str(CUT)):
            return None
        players = int(text) - CUT
        return players if REPLAY <= players <= 64 else None
    if sized := _SIZED.fullmatch(fold(text)):
        return int(sized[1])
    stages = meanings("cut")
    found = stages.get(term(text)) or stages.get(term(_GAME_NUMBER.sub("", text)))
    return int(found) if found else None
