"""Headers that are questions or loose phrases, as a form's are: "How many OP did your opponent score?"

We read them by their key words. That is less sure than knowing a header whole, so a known header goes first.
"""

import re
from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from its_analytics.ingest.recognise.header_words import LONGEST_QUESTION, Meaning, Role
from its_analytics.ingest.schema import SIDED
from its_analytics.names.vocabulary import meanings, plain_words, word_set

_LONGEST_PHRASE = 4  # words
_ASKED = {
    *("event", "date", "time", "round", "scenario", "points", "winner"),
    *("player", "pin", "faction", "army", "op", "vp"),
}
_UNDERSTOOD = ("asks_nothing", "asks_own", "asks_opponent", "asks_against", "asks_conceded", "asks_who")


class Question(NamedTuple):
    meaning: Meaning
    unknown_words: int = 0
    is_nickname: bool = False

    @property
    def rank(self) -> tuple[int, bool]:
        """The plainest question ranks lowest. We prefer a nickname to a real name, since it will be published."""
        return self.unknown_words, not self.is_nickname


@cache
def _phrases() -> dict[str, str]:
    known = {key: quantity for key, quantity in meanings("column").items() if quantity in _ASKED and key != "its"}
    return known | meanings("question_column")


def _says(tokens: list[str], name: str) -> bool:
    return not word_set(name).isdisjoint(tokens)


def _outcome(token: str) -> Role | None:
    outcomes: dict[str, Role] = {"winner": "winner", "loser": "loser"}
    return outcomes.get(meanings("side").get(token.removesuffix("s"), ""))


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
    """Returns the quantity that is asked for, and the words that name it. The default is the player."""
    named = _named_in(tokens)
    things = [(quantity, run) for quantity, run in named if quantity != "player"]
    people = [token for quantity, run in named if quantity == "player" for token in run]
    quantity, run = things[0] if things else (None, [])
    if quantity in ("points", "faction") and _says(tokens, "asks_left"):  # "How much of your army survived?"
        return "vp", [*(token for _, run in things for token in run), *word_set("asks_left")]
    if _says(tokens, "asks_first"):
        # "First name" and "started_at" are not about the first turn.
        is_about_turn = not things and word_set("asks_nothing").issuperset(people) and tokens[-1] not in ("at", "on")
        return "first_turn" if is_about_turn else None, [*word_set("asks_first")]
    if (quantity == "points" and len(run) == 1) or (quantity == "army" and "name" in people):
        return None, []  # "Your points" could be any score, and "List name" is no army code
    if quantity:
        return quantity, [*run, *people]
    if scores := [token for token in tokens if meanings("weak_column").get(token) == "op"]:
        return "op", scores
    return "player", people


def role_in(tokens: list[str], quantity: str = "player") -> Role | None:
    """Says whose the quantity is: "faction you played against" is the opponent's, "OP against your rival" yours."""
    against, opponent = _says(tokens, "asks_against"), _says(tokens, "asks_opponent")
    if quantity in ("op", "vp") and against and opponent:
        first = next(token for token in tokens if token in word_set("asks_against") | word_set("asks_opponent"))
        return "own" if first in word_set("asks_against") else "opponent"
    if against or opponent or _says(tokens, "asks_conceded"):
        return "opponent"
    if outcome := next(filter(None, map(_outcome, tokens)), None):
        return outcome
    return "own" if _says(tokens, "asks_own") else None


def unknown_words(tokens: list[str]) -> list[str]:
    return [token for token in tokens if not _outcome(token) and not any(_says([token], n) for n in _UNDERSTOOD)]


def _side_numbers(tokens: list[str]) -> list[int]:
    """The sides that words such as "1" or "player B" mark."""
    after_player = [token for before, token in pairwise(tokens) if meanings("side").get(before) == "player"]
    letters = [{"a": 1, "b": 2}[token] for token in after_player if token in ("a", "b")]
    return [int(token) for token in tokens if token in ("1", "2")] + letters


def _without_noun(tokens: list[str], role: Role) -> Meaning:
    """A question that names no quantity asks for a person, or for what somebody played."""
    is_about_playing = any(token.startswith(("play", "jug", "jou")) for token in tokens)
    if is_about_playing and _says(tokens, "asks_what"):
        return Meaning("faction", role)  # "What did they play?"
    if is_about_playing and role == "own" and _says(tokens, "asks_who"):
        return Meaning("player", "opponent")  # "Who did you play?"
    return Meaning("player", role)


@lru_cache(maxsize=4096)
def _read_question(text: str) -> Question | None:
    if len(text) > LONGEST_QUESTION:
        return None
    tokens = plain_words(re.sub(r"\(.*?\)|(?<=\?).+", " ", text))  # We ignore brackets, and anything after a "?".
    quantity, used = _subject(tokens)
    if not tokens or not quantity or _says(tokens, "asks_else"):
        return None
    unknown = len(unknown_words([token for token in tokens if token not in (*used, "1", "2", "b")]))
    is_question = "?" in text or _says(tokens, "asks_own") or _says(tokens, "asks_opponent")
    if unknown and not is_question:
        return None
    role, numbers = role_in(tokens, quantity), _side_numbers(tokens)
    if numbers and (len(numbers) > 1 or role or quantity not in SIDED):
        return None  # the number is no side, as in "Your list 2"
    if quantity == "player" and not used:
        return Question(_without_noun(tokens, role)) if role and not unknown else None
    if quantity in SIDED:
        meaning = Meaning(quantity, role, numbers[0] if numbers else None)
        return Question(meaning, unknown, _says(used, "asks_nickname"))
    if quantity in ("first_turn", "winner") and role == "opponent" and not _says(tokens, "asks_who"):
        return None  # "Did your opponent win?" would be read the wrong way round
    return Question(Meaning(quantity), unknown)


def topic_of(meaning: Meaning) -> tuple[str, int, bool]:
    """Returns a key that is equal for two headers which ask the same thing."""
    goes_by_outcome = meaning.role in ("winner", "loser") and meaning.quantity != "player"
    return meaning.quantity, meaning.side or 1, goes_by_outcome


def has_rivals(cells: list[str], known: list[Meaning | None]) -> bool:
    """Whether two of a header's cells could mean the same."""
    questions = (_read_question(cell) for cell, meaning in zip(cells, known, strict=True) if not meaning)
    possible = [*filter(None, known), *(question.meaning for question in questions if question)]
    return len(set(map(topic_of, possible))) < len(possible)


def _improves_on(question: Question, known: list[Meaning]) -> bool:
    """A plain question beats a bare header such as "Name" or "Score", and the day of the game beats "Timestamp".

    But nothing beats a nickname, since we would rather publish that than a real name.
    """
    if question.meaning.quantity == "date":
        return all(meaning.weak and meaning.spelling for meaning in known)
    is_bare = all(meaning.spelling and not meaning.side and not meaning.round for meaning in known)
    if question.meaning.quantity != "player":
        return is_bare and all(meaning.weak for meaning in known) and bool(question.meaning.side)
    has_nickname = any(meaning.spelling in word_set("asks_nickname") for meaning in known)
    is_plain = question.unknown_words == 0 and bool(question.meaning.side or question.is_nickname)
    return is_bare and is_plain and not has_nickname and (len(known) == 1 or all(each.weak for each in known))


def with_questions(cells: list[str], known: list[Meaning | None]) -> list[Meaning | None]:
    """The meanings of a header's cells, with those that we do not know read as questions.

    We take the plainest question on each topic. If two are equally plain we take both, and a later step refuses them.
    """
    by_topic = defaultdict[tuple[str, int, bool], dict[int, Question]](dict)
    for position, cell in enumerate(cells):
        if not known[position] and (question := _read_question(cell)):
            by_topic[topic_of(question.meaning)][position] = question
    # Without a "Loser", a "Winner" only says who won, and does not stand in for "Your name".
    has_loser = any(meaning and meaning.is_person and meaning.role == "loser" for meaning in known)
    topics = {
        position: topic_of(meaning)
        for position, meaning in enumerate(known)
        if meaning and (has_loser or not (meaning.is_person and meaning.role == "winner"))
    }
    merged = list(known)
    for topic, questions in by_topic.items():
        best = min(questions.values(), key=lambda question: question.rank)
        rivals = {i: meaning for i, meaning in enumerate(known) if meaning and topics.get(i) == topic}
        if rivals and not _improves_on(best, list(rivals.values())):
            continue
        if best.meaning.quantity != "date":
            for position in rivals:
                merged[position] = None
        for position, question in questions.items():
            if question.rank == best.rank:
                merged[position] = question.meaning
    return merged
