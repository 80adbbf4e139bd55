"""Decides whom to hide: the players who asked to be anonymous, and anybody who may be one of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import polars as pl

from its_analytics.ingest import privacy
from its_analytics.ingest.frames import both_sides
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.privacy import Scrub, skeleton
from its_analytics.ingest.wishes import refuse_unread_wishes
from its_analytics.names.extras import known_extras
from its_analytics.names.likeness import are_near_pins
from its_analytics.names.pins import pin_key, unpadded
from its_analytics.names.players import NAME_ID
from its_analytics.text import term, words

_KEPT_AS_WRITTEN = ("unknown_faction", "unknown_scenario")
_SHORTEST = 3  # Shorter names are often one letter apart by chance.


class _Player(NamedTuple):
    id: str
    name: str
    pin: str | None


def _texts_by_player(data: Ingested) -> dict[str, set[str]]:
    """Every name and PIN that stands for each player anywhere."""
    directory, texts = data.directory, defaultdict[str, set[str]](set)
    for name, pin in (*directory.written, *((alias, None) for alias in directory.aliases)):
        texts[directory.identify(name, pin) or ""] |= {name or "", pin or ""}
    listed = data.context.players.select("player", "pin", "full_name", "first_name", "surname")
    for name, pin, full_name, first_name, surname in listed.iter_rows():
        with_surname = f"{first_name or full_name or name} {surname}" if surname else ""
        texts[directory.identify(name, pin) or ""] |= {name or "", pin or "", full_name or "", with_surname}
    for ruling in data.context.rulings:
        match = data.matched.get(ruling.at)
        if ruling.joins_people and match and match.other_id:
            texts[match.other_id].add(ruling.player or "")
    return texts


def _scrub(players: list[str], texts: dict[str, set[str]]) -> Scrub:
    """Numbers the players in the order given. A hash of the PIN would be unsafe, as anybody can try every PIN."""
    names = [(text, player) for player in players for text in {player.removeprefix(NAME_ID), *texts[player]} if text]
    return Scrub({player: n for n, player in enumerate(players, 1)}, sorted(names))


def _resembles(name: str, scrub: Scrub) -> bool:
    """Whether a name contains a hidden name, or differs from one by a letter. A different digit does not count."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    letters = skeleton(name)
    near = process.extract(letters, list(scrub.secrets), scorer=OSA.distance, score_cutoff=1, limit=None)
    slips = [secret for secret, *_ in near if re.sub(r"\d", "", secret) != re.sub(r"\d", "", letters)]
    return scrub(name) != name or (len(letters) >= _SHORTEST and bool(slips))


def _is_shortened(name: list[str], full: list[str]) -> bool:
    """Whether `name` shortens `full`, as "W. Müller" does: one word is whole, and the others may be cut short."""
    if len(name) != len(full) or set(name).isdisjoint(full) or not all(map(str.isalpha, name)):
        return False
    return any(all(map(str.startswith, order, name)) for order in (full, full[::-1]))


class _Wisher:
    """Somebody who asked to be anonymous."""

    def __init__(self, player: str, texts: dict[str, set[str]], is_absent: bool) -> None:
        self.id, self.scrub = player, _scrub([player], texts)
        self.is_absent = is_absent  # They have no results, so their name or PIN may be mistyped.
        self.pin = None if player.startswith(NAME_ID) else player
        self.names = [words(text) for text in texts[player] if pin_key(text) != pin_key(player)]
        self.words = {word for name in self.names for word in name}

    def _has_alike_pin(self, pin: str) -> bool:
        """Similar PINs are common, so a PIN with one different digit counts only if we know no name."""
        own, other = pin_key(self.pin or ""), pin_key(pin)
        is_rearranged = sorted(unpadded(own)) == sorted(unpadded(other))
        return bool(own) and are_near_pins(own, other) and (is_rearranged or not self.words)

    def may_be(self, player: _Player, is_alike_to_any: bool) -> bool:
        name = words(player.name)
        is_other_form = any(_is_shortened(name, own) or _is_shortened(own, name) for own in self.names)
        if is_other_form or (is_alike_to_any and _resembles(player.name, self.scrub)):
            return not (self.pin and player.pin) or self.is_absent or are_near_pins(self.pin, player.pin)
        if not self.is_absent:
            return False
        long_words = {word for word in name if len(word) > 1}
        is_part_of_name = bool(long_words) and long_words <= self.words and not (self.pin and player.pin)
        return is_part_of_name or bool(player.pin and self._has_alike_pin(player.pin))


class _Apart:
    """Tells whether a player is surely not a wisher: they consent, a ruling says so, or both played in one round."""

    def __init__(self, data: Ingested) -> None:
        self._data = data
        self._consenting = set(data.listed.filter("consents")["id"])
        named = data.directory.named
        rulings = (each for each in data.context.rulings if each.ruling == "different")
        self._ruled = {frozenset([*named(each.player or ""), *named(each.other or "")]) for each in rulings}

    @cached_property
    def _seats(self) -> pl.DataFrame:
        return both_sides(self._data.games.filter("round_written"), "id", shared=("event_n", "round"))

    def __call__(self, player: str, wisher: str) -> bool:
        if player in self._consenting or frozenset([player, wisher]) in self._ruled:
            return True
        return not self._seats.filter(id=player).join(self._seats.filter(id=wisher), on=["event_n", "round"]).is_empty()


def _lookalikes(data: Ingested, wished: list[str], texts: dict[str, set[str]]) -> Iterator[tuple[str, str]]:
    """Yields each other player who may be the same person as a wisher, together with that wisher."""
    present, everybody, are_apart = set(data.players["id"]), _scrub(wished, texts), _Apart(data)
    wishers = [_Wisher(player, texts, player not in present) for player in wished]
    absent = [wisher for wisher in wishers if wisher.is_absent]
    wishers_words = {word for wisher in wishers for word in wisher.words}
    others = data.players.filter(~pl.col("id").is_in(wished)).select(_Player._fields)
    for player in map(_Player._make, others.iter_rows()):
        is_alike = _resembles(player.name, everybody)
        shares_a_word = not wishers_words.isdisjoint(words(player.name))
        for wisher in wishers if is_alike or shares_a_word else absent:
            if wisher.may_be(player, is_alike) and not are_apart(player.id, wisher.id):
                yield player.id, wisher.id


def conceal(data: Ingested) -> Ingested:
    """Takes the hidden players' names and PINs out of the frames. They are numbered in the order of players.csv."""
    refuse_unread_wishes(data)
    anonymous = data.listed.filter("anonymous")
    if anonymous.is_empty():
        return data
    wished, texts = anonymous["id"].to_list(), _texts_by_player(data)
    alike = dict(_lookalikes(data, wished, texts))
    scrub = _scrub([*wished, *alike], texts)
    data.findings.each("hidden_lookalike", data.players.filter(pl.col("id").is_in(list(alike))))
    data.findings.each("anonymous_absent", anonymous.join(data.players, on="id", how="anti"))

    free_text = {term(f.fields["text"]) for f in data.findings if f.code in _KEPT_AS_WRITTEN}
    hidden_for = [[wisher, *(player for player in alike if alike[player] == wisher)] for wisher in wished]
    return replace(
        data,
        events=privacy.hide_in_events(data.events, scrub, set(known_extras(data.context.rules, {}).values())),
        games=privacy.hide_in_rows(data.games, scrub, free_text),
        placings=privacy.hide_in_rows(data.placings, scrub, free_text),
        written_standings=privacy.hide_in_rows(data.written_standings, scrub, free_text),
        held=privacy.hide_in_held(data.held, scrub),
        players=privacy.hide_players(data.players, scrub),
        wishes=[set(_scrub(players, texts).secrets) for players in hidden_for],
        scrub=scrub,
    )
