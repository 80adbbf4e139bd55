"""Headers that are questions or loose phrases, as a form's are: "How many OP did your opponent score?"

They are read by their key words, and so less surely than a header that we know whole. Such a one always goes first.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from its_analytics.ingest.recognise.header_words import Meaning, Role
from its_analytics.ingest.schema import SIDED
from its_analytics.names.vocabulary import meanings, plain_words, word_set

_LONGEST, _LONGEST_PHRASE = 300, 4  # characters; words
_ASKED = (
    "event",
    "date",
    "time",
    "round",
    "scenario",
    "points",
    "winner",
    "player",
    "pin",
    "faction",
    "army",
    "op",
    "vp",
)
_SCORES = ("op", "vp")
_SAY_WHO = ("asks_own", "asks_opponent", "asks_against", "asks_conceded", "asks_who")


class Question(NamedTuple):
    unknown: int  # how many of its words mean nothing to us
    nickname: bool
    meaning: Meaning


@cache
def _phrases() -> dict[str, str]:
    known = {key: quantity for key, quantity in meanings("column").items() if quantity in _ASKED and key != "its"}
    return known | meanings("question_column")


def _says(tokens: list[str], name: str) -> bool:
    return not word_set(name).isdisjoint(tokens)


def _outcome(token: str) -> Role | None:
    side = meanings("side").get(token.removesuffix("s"))
    return "winner" if side == "winner" else "loser" if side == "loser" else None


def _named_in(tokens: list[str]) -> list[tuple[str, list[str]]]:
    """The quantities that the words name, from left to right, each with its longest phrase."""
    found, start = [], 0
    while start < len(tokens):
        runs = (tokens[start : start + size] for size in range(_LONGEST_PHRASE, 0, -1))
        run = next((run for run in runs if "".join(run) in _phrases()), [])
        if run:
            found.append((_phrases()["".join(run)], run))
        start += len(run) or 1
    return found


def _subject(tokens: list[str]) -> tuple[str | None, list[str]]:
    """What is asked, and the words that say so. A player is the subject only where nothing else is."""
    named = _named_in(tokens)
    things = [(quantity, run) for quantity, run in named if quantity != "player"]
    people = [token for quantity, run in named if quantity == "player" for token in run]
    if things and things[0][0] in ("points", "faction") and _says(tokens, "asks_left"):
        return "vp", [*(token for _, run in things for token in run), *word_set("asks_left")]
    if _says(tokens, "asks_first"):
        about_turn = not things and word_set("asks_nothing").issuperset(people)
        return "first_turn" if about_turn else None, [*word_set("asks_first")]
    if things:
        quantity, run = things[0]
        unsure = (quantity == "points" and len(run) == 1) or (quantity == "army" and "name" in people)
        return None if unsure else quantity, [*run, *people]
    if scores := [token for token in tokens if meanings("weak_column").get(token) == "op"]:
        return "op", scores
    return "player", people


def role_in(tokens: list[str], quantity: str = "player") -> Role | None:
    """Whose it is. One plays against a faction, but scores against an opponent."""
    against, opponent = _says(tokens, "asks_against"), _says(tokens, "asks_opponent")
    if quantity in _SCORES and against and opponent:
        first = next(token for token in tokens if _says([token], "asks_against") or _says([token], "asks_opponent"))
        return "own" if _says([first], "asks_against") else "opponent"
    if against or opponent or _says(tokens, "asks_conceded"):
        return "opponent"
    return next(filter(None, map(_outcome, tokens)), "own" if _says(tokens, "asks_own") else None)


def unknown_words(tokens: list[str]) -> list[str]:
    return [t for t in tokens if not _outcome(t) and not any(t in word_set(n) for n in ("asks_nothing", *_SAY_WHO))]


@lru_cache(maxsize=4096)
def read_question(text: str) -> Question | None:
    tokens = plain_words(re.sub(r"\(.*?\)|(?<=\?).+", " ", text)) if len(text) <= _LONGEST else []
    quantity, used = _subject(tokens)
    if not tokens or not quantity or _says(tokens, "asks_else"):
        return None
    numbers = [int(token) for token in tokens if token in ("1", "2")]
    numbers += [
        " ab".index(token)
        for before, token in zip(tokens, [*tokens[1:], ""], strict=True)
        if token in ("a", "b") and meanings("side").get(before) == "player"
    ]
    unknown = len(unknown_words([token for token in tokens if token not in (*used, "1", "2", "b")]))
    role = role_in(tokens, quantity)
    if unknown and not ("?" in text or _says(tokens, "asks_own") or _says(tokens, "asks_opponent")):
        return None
    if quantity == "player" and not used:
        of_playing = any(token.startswith(("play", "jug", "jou")) for token in tokens)
        if of_playing and _says(tokens, "asks_what"):
            quantity = "faction"  # "What did they play?"
        elif of_playing and role == "own" and _says(tokens, "asks_who"):
            role = "opponent"  # "Who did you play?"
        if unknown or not role:
            return None
    if quantity not in SIDED:
        asks_of_one = role == "opponent" and not _says(tokens, "asks_who") and quantity in ("first_turn", "winner")
        return None if numbers or asks_of_one else Question(unknown, False, Meaning(quantity))
    number = numbers[0] if len(numbers) == 1 and not role else None
    if numbers and not number:
        return None  # "Your list 2"
    return Question(unknown, _says(used, "asks_nickname"), Meaning(quantity, role, number))


def _slot(meaning: Meaning) -> tuple[str, int, bool]:
    return meaning.quantity, meaning.side or 1, meaning.role in ("winner", "loser") and meaning.quantity != "player"


def with_questions(cells: list[str], columns: list[Meaning | None]) -> list[Meaning | None]:
    """Reads the other cells as questions, for what no known header gives. The plainest question for each wins.

    A nickname goes before a name, as names get published; and the day of a game before the time of its report.
    """
    rivals: dict[tuple[str, int, bool], list[tuple[int, bool, int, Meaning]]] = {}
    for position, cell in enumerate(cells):
        if not columns[position] and (question := read_question(cell)):
            rank = question.unknown, not question.nickname, position, question.meaning
            rivals.setdefault(_slot(question.meaning), []).append(rank)
    merged = list(columns)
    for slot, ranked in rivals.items():
        known = {i: column for i, column in enumerate(columns) if column and _slot(column) == slot}
        best = [each for each in ranked if each[:2] == min(ranked)[:2]]
        is_better = slot[0] == "date" or best[0][:2] == (0, False)
        if known and not (is_better and all(column.weak and column.spelling for column in known.values())):
            continue
        for position in known if slot[0] == "player" else ():
            merged[position] = None
        for _, _, position, meaning in best:  # two that are as plain are refused later, as any header that stands twice
            merged[position] = meaning
    return merged
