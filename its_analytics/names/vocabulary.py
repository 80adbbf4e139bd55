"""The word lists of vocabulary.toml, keyed for look-up."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from its_analytics.text import fold, term, words

TOML: dict[str, Any] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

Aliases = dict[str, dict[str, str]]  # from aliases.csv: kind, then alias as written, then name


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(fold(word) for word in TOML[name])


def plain_words(text: str) -> list[str]:
    """The words of a phrase, without "of", "de la" and the like."""
    return [word for word in words(text) if word not in word_set("filler")]


def phrase_key(text: str) -> str:
    """The key that all spellings of one header share."""
    return "".join(plain_words(text))


@cache
def meanings(table: str) -> dict[str, str]:
    """Each spelling in a table of the vocabulary, and what it stands for."""
    key = phrase_key if table in ("column", "weak_column", "question_column", "side") else term
    return {key(word): meaning for meaning, spellings in TOML[table].items() for word in spellings}


def is_word(text: str, name: str) -> bool:
    """Whether the text, without the punctuation around it, is in the word list of that name."""
    return fold(text).strip(" .:*()[]-_!") in word_set(name)


def is_total(text: str) -> bool:
    return is_word(text, "sum") or is_word(text, "mean")


def aliases_by_term(aliases: Aliases, kind: str) -> dict[str, str]:
    """The user's aliases of one kind, keyed as our own words are."""
    return {term(alias): name for alias, name in aliases.get(kind, {}).items()}


def alias_chain(text: str, aliases: dict[str, str]) -> list[str]:
    """Follows aliases from the text and lists each name reached, or only the text. `aliases` is keyed by `term`."""
    chain: list[str] = []
    while term(text) in aliases and aliases[term(text)] not in chain:
        text = aliases[term(text)]
        chain.append(text)
    return chain or [text]


def alias_circles(aliases: dict[str, str]) -> list[list[str]]:
    """Finds aliases that form a circle. An alias that only corrects case or accents does not count."""
    written = {fold(alias): alias for alias in aliases}
    following = {fold(alias): fold(name) for alias, name in aliases.items() if fold(alias) != fold(name)}
    circles = []
    for link in list(following):
        path = []
        while link in following:
            path.append(link)
            link = following.pop(link)
        if link in path:
            circles.append([written[each] for each in path[path.index(link) :]])
    return circles
