"""Keeping anonymous players' names and PINs out of everything that is published."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any, Self

import polars as pl

from its_analytics import words
from its_analytics.errors import Problem
from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.frames import apply, mapped
from its_analytics.text import fold, term

_UNMISTAKABLE = 8  # A name with this many letters is replaced even inside a longer word.
_SPACED = 5  # A shorter name is not matched across spaces, or "Isa" would be found in "is a".
_LETTERS = ("Ll", "Lu", "Lt", "Lo", "Nd", "Nl", "No", "Mc", "So")  # Unicode's categories
_OUR_OWN_FIELDS = (
    "why",
    "column",
    "quantity",
    "what",
    "content",
    "score",
    "fact",
    "kind",
    "tier",
    "season",
    "choices",
    "place",
    "evidence",
)
# These problems set a name beside an anonymous player's, and that name would tell who it is.
_GIVE_AWAY = (
    "similar_name",
    "similar_pin",
    "pin_of_strangers",
    "pin_in_two_places",
    "name_of_other_pin",
    "name_of_listed_pin",
    "name_guessed",
    "listed_player_unmatched",
    "listed_place_unmatched",
    "starting_rating_unmatched",
)


@lru_cache(maxsize=4096)
def _letters_of(character: str) -> str:
    """A character's folded letters, digits or emoji. Spaces, punctuation and lone accents have none."""
    kinds = ((each, unicodedata.category(each)) for each in fold(character))
    return "".join(each for each, kind in kinds if kind in _LETTERS)


def skeleton(text: str) -> str:
    """Reduces a text to its folded letters, so that "Quux Vale", "quux_vale" and "QuuxVale" are equal."""
    return "".join(map(_letters_of, text))


def _is_edge(text: str, at: int) -> bool:
    """Whether a word starts or ends at that position. That includes camelCase, and a digit beside a letter."""
    if at in (0, len(text)):
        return True
    before, after = text[at - 1], text[at]
    has_no_capitals = "Lo" in (unicodedata.category(before), unicodedata.category(after))
    if not (before.isalnum() and after.isalnum()) or has_no_capitals:
        return True  # a script without capitals, such as Japanese, may have no spaces either
    starts_word = after.isupper() and (before.islower() or text[at + 1 : at + 2].islower())
    return starts_word or before.isdigit() != after.isdigit()


def _ends_word(text: str, at: int) -> bool:
    """A name also ends before the s of "Marlowes_cup"."""
    return _is_edge(text, at) or (text[at] in "sS" and _is_edge(text, at + 1))


class Scrub:
    """Called on a text, it replaces every name and PIN of an anonymous player, however spaced, with "Anonymous N"."""

    def __init__(self, numbers: Mapping[str, int] | None = None, names: Iterable[tuple[str, str]] = ()) -> None:
        """`numbers` maps each anonymous player's id to their N. `names` pairs each of their spellings with the id."""
        self.numbers, self._names = numbers or {}, list(names)
        self.public_ids = {player: f"anonymous-{n}" for player, n in self.numbers.items()}

    def knowing(self, names: Iterable[tuple[str, str]]) -> Self:
        return type(self)(self.numbers, [*self._names, *names])

    @cached_property
    def with_parts(self) -> "Scrub":
        """Also replaces first names and surnames, since in free text either alone could tell who is meant."""
        parts = [(part, player) for name, player in self._names for part in re.findall(r"[^\W\d_]{3,}", name)]
        return Scrub(self.numbers, [*parts, *self._names])

    @cached_property
    def secrets(self) -> dict[str, tuple[int, bool]]:
        """Maps each name's skeleton, in any rotation of its words, to its N and whether it matches across spaces."""
        found = {}
        for name, player in self._names:
            parts = [part for part in map(skeleton, name.split()) if part]
            for turn in range(len(parts)):
                key = "".join(parts[turn:] + parts[:turn])
                found[key] = self.numbers[player], len(key) >= _SPACED or not name.isalnum()
        return found

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """Finds each place where any secret starts."""
        return re.compile(f"(?=(?:{'|'.join(map(re.escape, self.secrets))}))")

    def __call__(self, text: str) -> str:
        if not self.secrets or not self._pattern.search(letters := skeleton(text)):
            return text
        text = unicodedata.normalize("NFC", text)
        letters, pieces, done = skeleton(text), [], 0
        origin = [i for i, character in enumerate(text) for _ in _letters_of(character)]
        for match in self._pattern.finditer(letters):
            at = match.start()
            for key in sorted((key for key in self.secrets if letters.startswith(key, at)), key=len, reverse=True):
                (number, spaced), start, end = self.secrets[key], origin[at], origin[at + len(key) - 1] + 1
                whole = len(key) >= _UNMISTAKABLE or (_is_edge(text, start) and _ends_word(text, end))
                if start >= done and whole and (spaced or text[start:end].isalnum()):
                    pieces += [text[done:start], f"Anonymous {number}"]
                    done = end
        return "".join([*pieces, text[done:]])

    def _field(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self._field(item) for item in value]
        return self(value) if isinstance(value, str) else value

    def fields(self, finding: Finding) -> dict[str, Any]:
        return {name: v if name in _OUR_OWN_FIELDS else self._field(v) for name, v in finding.fields.items()}

    def gives_away(self, finding: Finding) -> bool:
        fields = self.fields(finding) if finding.code in _GIVE_AWAY else finding.fields
        return any(value != finding.fields[name] for name, value in fields.items() if name != "event")

    def problem(self, finding: Finding, findings: Findings) -> Problem:
        """Only the fields are scrubbed. If a name is also a word of our message, replacing it would reveal it."""
        if not self.secrets:
            return findings.in_words(finding)
        problem = findings.in_words(finding, self.fields(finding), self)
        if self.gives_away(finding):
            vague = words.problem("like_anonymous")
            return problem._replace(message=vague.message, fix=vague.fix, value=None)
        return problem


def hide_in_rows(rows: pl.DataFrame, scrub: Scrub, free_text: set[str]) -> pl.DataFrame:
    """`free_text` holds the terms of unknown factions and scenarios. Only those could contain a player's name."""
    texts = ("scenario", "faction_1", "faction_2") if free_text else ()
    hidden = {f"details_{side}": pl.col(f"id_{side}").is_in(list(scrub.numbers)).fill_null(False) for side in (1, 2)}
    hidden["details"] = pl.any_horizontal(hidden.values())  # a game's own cell may be its reporter's e-mail address
    return rows.with_columns(
        *(pl.when(~hide).then(apply(rows, name, scrub)).alias(name) for name, hide in hidden.items()),
        pl.col("id_1", "id_2").replace(scrub.public_ids),
        *(apply(rows, name, lambda text: scrub(text) if term(text) in free_text else text) for name in texts),
    )


def hide_in_held(held: pl.DataFrame, scrub: Scrub) -> pl.DataFrame:
    names = {player: f"Anonymous {n}" for player, n in scrub.numbers.items()}
    return held.with_columns(
        apply(held, "event_name", scrub),
        pl.col("id_1", "id_2").replace(scrub.public_ids),
        **{f"player_{n}": pl.coalesce(mapped(f"id_{n}", names), apply(held, f"player_{n}", scrub)) for n in (1, 2)},
    )


def hide_in_events(events: pl.DataFrame, scrub: Scrub, known_extras: set[str]) -> pl.DataFrame:
    extras = [[name if name in known_extras else scrub(name) for name in each] for each in events["extras"]]
    return events.with_columns(apply(events, "event_name", scrub), extras=pl.Series(extras, dtype=pl.List(pl.String)))


def hide_players(players: pl.DataFrame, scrub: Scrub) -> pl.DataFrame:
    names = {player: f"Anonymous {n}" for player, n in scrub.numbers.items()}
    hidden = pl.col("id").is_in(list(names))
    return players.with_columns(
        pl.col("id").replace(scrub.public_ids),
        name=pl.col("id").replace_strict(names, default=pl.col("name"), return_dtype=pl.String),
        pin=pl.when(~hidden).then("pin"),
        club=pl.when(~hidden).then(apply(players, "club", scrub)),  # a club is small enough to tell who it is
        anonymous=hidden,
    ).sort("id")
