"""The ways to write how a game ended for one player: W, D and L; 1, 0.5 and 0; or 1-0, ½-½ and 0-1."""

import re
from collections.abc import Iterable

from its_analytics.names.vocabulary import is_word
from its_analytics.text import fold

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
_FIGURES = {"1": WIN, "0": LOSS, **dict.fromkeys(("0.5", ".5", "1/2", "1⁄2"), DRAW)}  # ½ folds to 1⁄2
_TWO_MEANINGS = "d"  # a draw in English, but a defeat in Spanish and French


def _figure(text: str) -> float | None:
    return _FIGURES.get(re.sub(r"(?<=[01])\.0+$|(?<=5)0+$", "", text.strip().replace(",", ".")))


def _outcome(text: str) -> float | None:
    own, *other = map(_figure, re.split("[-–—:]", text, maxsplit=1))
    if own is not None:
        return own if other in ([], [1 - own]) else None
    for words, outcome in (("win", WIN), ("loss", LOSS), ("draw", DRAW)):
        if is_word(text, words):
            return outcome
    return None


def _meaning_of_d(others: dict[str, float]) -> float | None:
    """Decides whether D means a draw or a defeat, from the column's other values.

    If only one of the two has another word, D is the other. If neither has, W implies a draw and V a defeat.
    """
    has_loss, has_draw = LOSS in others.values(), DRAW in others.values()
    if has_loss != has_draw:
        return DRAW if has_loss else LOSS
    initials = {text[0] for text in others}
    if has_loss or len(initials) != 1:
        return None
    return {"w": DRAW, "v": LOSS}.get(initials.pop())


def is_outcome(text: str) -> bool:
    return _outcome(fold(text)) is not None


def outcomes(texts: Iterable[str]) -> dict[str, float | None]:
    """The score that each text of one column stands for; None if that cannot be told."""
    folded = {text: fold(text) for text in texts}
    known = {text: _outcome(text) for text in folded.values() if text != _TWO_MEANINGS}
    known[_TWO_MEANINGS] = _meaning_of_d({text: score for text, score in known.items() if score is not None})
    return {text: known[key] for text, key in folded.items()}
