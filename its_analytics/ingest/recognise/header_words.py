"""What one header cell means."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from its_analytics.ingest.schema import SIDED
from its_analytics.names.vocabulary import TOML, is_total, meanings, phrase_key, plain_words, word_set
from its_analytics.text import fold, words

IGNORED = "ignore"
OUTCOME = "outcome"  # the quantity of a column whose cells are such as W, D and L
_BUNDLE = re.compile(r"(?i)\b([a-z]{2})\s*[-/|]\s*([a-z]{2})(?:\s*[-/|]\s*([a-z]{2}))?(?![a-z])")
# These match folded text. "Hidden" alone in a longer header is no wish, as the game has Hidden Deployment.
_NAME = r"\b(names?|identity|nombre|identidad|nom|identite|me)\b"
_HIDE = r"\b(hid(e|den|ing)|withh[eo]ld|priva(te|cy|do|cidad)|prive|ocult[aoe]r?|masquer?|cacher?|confiden\w+)\b"
_SHOW = r"\b(publi\w+|show\w*|display\w*|visible|mostrar|afficher)\b"
_ASKS_TO_HIDE = re.compile(rf"\banon(\b|[iyu]?[mn])|{_HIDE}.*{_NAME}|{_NAME}.*{_HIDE}|^{_HIDE}\W*$")
_ASKS_TO_SHOW = re.compile(rf"{_SHOW}.*{_NAME}|{_NAME}.*{_SHOW}|^(publish|public|opt.?out|gdpr|rgpd)\W*$")
_DENIAL = re.compile(r"\b(not?|non|pas|don't|never|unless)\b")
LONGEST_QUESTION = 300  # characters
Role = Literal["own", "opponent", "winner", "loser"]


class Meaning(NamedTuple):
    """The meaning of one header."""

    quantity: str
    role: Role | None = None
    number: int | None = None  # the 2 of "OP 2"; the other columns tell whether it is a side or a round
    round: int | None = None
    weak: bool = False  # The header has this meaning only if no other column has it.
    spelling: str = ""  # of the quantity alone
    bundle: tuple[str, ...] = ()  # the scores in each cell, under a header such as "TP/OP/VP"

    @property
    def is_person(self) -> bool:
        return self.quantity == "player" or (self.quantity == "pin" and not self.weak)

    @property
    def is_place(self) -> bool:
        return self.quantity == "place" and not self.weak

    @property
    def side(self) -> int | None:
        """The side that its number or its role marks."""
        return self.number or {"own": 1, "winner": 1, "opponent": 2, "loser": 2, None: None}[self.role]


def _asks_to_hide(text: str) -> bool:
    return bool(_ASKS_TO_HIDE.search(fold(text).replace("_", " ")))


@lru_cache(maxsize=4096)
def speaks_of_anonymity(text: str) -> bool:
    return _asks_to_hide(text) or bool(_ASKS_TO_SHOW.search(fold(text).replace("_", " ")))


@cache
def _markers() -> dict[str, tuple[Role | None, int | None]]:
    """Every way to mark a side, longest first: "player1", "pb", "winner", "opp"."""
    sides = meanings("side")
    players = [word for word, side in sides.items() if side == "player"]
    numbers = {word: int(side) for word, side in sides.items() if side.isdigit()} | {"1": 1, "2": 2}
    markers: dict[str, tuple[Role | None, int | None]] = {p: ("own", None) for p in players if len(p) > 3}
    for role in ("own", "opponent", "winner", "loser"):
        markers |= {word: (role, None) for word, side in sides.items() if side == role}
    markers |= {player + word: (None, n) for player in ("", *players) for word, n in numbers.items()}
    return dict(sorted(markers.items(), key=lambda item: -len(item[0])))


def _is_small_number(token: str) -> bool:
    return token.isdecimal() and len(token) < 4


def split_round(tokens: list[str]) -> tuple[int | None, list[str]]:
    """The round in words such as "R2 OP" or "2nd round", and the other words."""
    names = word_set("round") | word_set("game")
    for i, token in enumerate(tokens):
        if not _is_small_number(token):
            continue
        before, after = tokens[:i], tokens[i + 1 :]
        if before and before[-1] in names:
            return int(token), before[:-1] + after
        if len(after) > 1 and after[0] in word_set("ordinal"):
            after = after[1:]
        is_numbered_again = len(after) > 1 and after[1].isdecimal()  # as in "Player 1 round 2"
        if after and after[0] in names and not is_numbered_again:
            return int(token), before + after[1:]
    return None, tokens


def split_side(text: str) -> tuple[int | None, str]:
    """Splits a header into the side that it marks and the rest: "P2 goals" gives (2, "goals")."""
    tokens = plain_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    for size in (2, 1):
        for mark, rest in ((tokens[:size], tokens[size:]), (tokens[-size:], tokens[:-size])):
            if marked := _markers().get("".join(mark)):
                return Meaning("", *marked).side, "".join(rest)
    for side, name in ((2, "asks_opponent"), (1, "asks_own")):
        if not word_set(name).isdisjoint(tokens):
            return side, "".join(t for t in tokens if t not in word_set("asks_opponent") | word_set("asks_own"))
    return None, "".join(tokens)


class Headers:
    """Reads header cells, with the user's own column aliases."""

    def __init__(self, aliases: dict[str, str], keep: Sequence[str] = ()) -> None:
        self.keep = keep  # the users' own columns that reach the warehouse
        self.known = {word: Meaning(q, weak=True, spelling=word) for word, q in meanings("weak_column").items()}
        self.known |= {phrase_key(word): Meaning("?", spelling=phrase_key(word)) for word in TOML["ambiguous_column"]}
        self.known |= {word: Meaning(q, spelling=word) for word, q in meanings("column").items()}
        targets = {phrase_key(alias) or alias: self.read(name) for alias, name in aliases.items()}
        for alias, target in targets.items():
            self.known[alias] = target._replace(weak=False, spelling="") if target else Meaning(IGNORED)

    def read(self, text: str) -> Meaning | None:
        """Returns the meaning of a header. An unknown header that asks about anonymity means `wish`."""
        if meaning := self._known(text):
            return meaning
        asks = len(text) <= LONGEST_QUESTION and _asks_to_hide(text)
        return Meaning("wish", weak=True) if asks and not _DENIAL.search(fold(text).replace("yes/no", "")) else None

    def _known(self, text: str) -> Meaning | None:
        if len(text) > 80:
            return None
        column = self._read(plain_words(text)) or self.known.get(text.strip()) or self._bundled(text)
        if not column and "(" in text:  # "OP (0-10)"
            column = self._read(plain_words(re.sub(r"\(.*?\)", " ", text)))
            return column and column._replace(weak=True)
        return column

    def _bundled(self, text: str) -> Meaning | None:
        """A header such as "TP/OP/VP 1" is read as "OP 1", and notes the order of its scores."""
        match = _BUNDLE.search(text.replace("_", " "))
        bundle = tuple(meanings("column").get(fold(word), "") for word in match.groups() if word) if match else ()
        if "op" not in bundle or not set(bundle) <= {"tp", "op", "vp"} or len(set(bundle)) < len(bundle):
            return None
        column = self._read(plain_words(_BUNDLE.sub(" op ", text.replace("_", " "))))
        return column and column._replace(bundle=bundle)

    def _read(self, tokens: list[str]) -> Meaning | None:
        """Tries the words as they are. Then it tries them without a round, a final number, or the word "total"."""
        if column := self._marked("".join(tokens)):
            return column
        number, rest = split_round(tokens)
        if number is not None and (column := self._marked("".join(rest))):
            return column._replace(round=number)
        if len(tokens) > 1 and _is_small_number(tokens[-1]):
            column = self._marked("".join(tokens[:-1]))
            if column and column.number is None:
                return column._replace(number=int(tokens[-1]))
            return column and column._replace(round=int(tokens[-1]))
        rest = [token for token in tokens if not is_total(token)]
        column = self._marked("".join(rest))
        return column._replace(weak=True) if column and column.quantity in ("op", "vp", "tp") else None

    def _marked(self, key: str) -> Meaning | None:
        """Reads a known word, which may have a side's marker before or after it."""
        if key in self.known:
            return self.known[key]
        for marker, (role, number) in _markers().items():
            if key == marker and len(key) > 1:
                return Meaning("player", role, number, weak=role == "own" or key in word_set("versus"))
            for rest in (key.removeprefix(marker), key.removesuffix(marker)):
                column = self.known.get(rest)
                if column and (column.quantity in (*SIDED, "result", "points", "forfeit", "first_turn", IGNORED)):
                    return column._replace(role=role or column.role, number=number or column.number)
        return None

    def kept(self, text: str) -> tuple[str, int | None] | None:
        """Matches a header, with or without a side's marker, to a name in `keep`. Returns that name and the side."""
        if not self.keep:
            return None
        side, rest = split_side(text)
        for key in (phrase_key(text) or text, rest):
            if name := next((name for name in self.keep if (phrase_key(name) or name) == key), None):
                return name, side
        return None

    def is_group(self, text: str) -> bool:
        """Whether a cell above the header could span a side's or a round's columns."""
        number, rest = split_round(plain_words(text))
        return (number is not None and not rest) or (len(phrase_key(text)) > 1 and phrase_key(text) in _markers())


def says_total(header: str) -> bool:
    return not word_set("whole_score").isdisjoint(words(header))
