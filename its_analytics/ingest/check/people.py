"""Two players who may be one, with the evidence. They are asked about, never merged."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.check.lookalikes import LIKENESSES, alike_names
from its_analytics.ingest.check.records import Record, Records
from its_analytics.ingest.identify.matcher import RulingMatcher, cited
from its_analytics.ingest.rulings import Doubt, Ruling
from its_analytics.names.likeness import are_near_pins, are_related
from its_analytics.names.pins import pin_key, unpadded
from its_analytics.names.players import NAME_ID
from its_analytics.names.vocabulary import is_word, word_set
from its_analytics.text import fold, term, words
from its_analytics.words import phrase

# Points of evidence. With _ENOUGH we propose that two are one. tools/review_study.py measures how that does.
_POINTS = {
    **{"spacing": 3, "order": 3, "nickname": 3, "typo": 2, "short_typo": 1, "ending": 0, "remark": 1, "shortened": 1},
    **{"zeros": 2, "near_pin": 2, "no_digit": 3, "listed": 0, "other_names": -2, "known_words": -3},
    **{"same_faction": 1, "company": 1, "no_company": -1, "both_often": -1, "other_country": -3, "one_event": -9},
}
_ENOUGH = 3
_LONG = 7  # letters: shorter names are often a letter apart by chance
_CROWD = 20  # PINs under one name


class _Pair(NamedTuple):
    one: str  # the id that would go
    other: str
    likeness: str
    names: tuple[str, str]


def _by_name(records: Records, most: int) -> tuple[list[_Pair], int]:
    """The pairs that bear on the most games, of which at least one has no PIN; and how many more there are."""
    names = records.names
    if not names["id"].str.starts_with(NAME_ID).any():
        return [], 0
    is_misplaced = (pl.col("events") < pl.max("events").over("player")) & (pl.len().over("id") > 1)
    names = names.filter(~is_misplaced)  # beside another's PIN: see pins.py
    alike = alike_names(names["player"])
    sides = (names[alike[column]].select("id", "player", "games", "events") for column in ("n", "m"))
    a, b = (side.with_columns(loose=pl.col("id").str.starts_with(NAME_ID)) for side in sides)
    pairs = pl.concat([a, b.rename(lambda name: f"{name}_b"), alike.select("likeness")], how="horizontal")
    pairs = pairs.filter(pl.col("loose") | pl.col("loose_b"), pl.col("id") != pl.col("id_b"))
    pairs = pairs.with_columns(
        low=pl.min_horizontal("id", "id_b"),
        high=pl.max_horizontal("id", "id_b"),
        fewer=pl.min_horizontal("games", "games_b"),
    )
    usual = -(pl.col("events") + pl.col("events_b")).cast(pl.Int64)  # of two players' spellings, the commonest
    order = [-pl.col("fewer").cast(pl.Int64), "likeness", "low", "high", usual, "player", "player_b"]
    top = pairs.bottom_k(4 * most, by=order).sort(order).unique(["low", "high"], keep="first", maintain_order=True)
    found = top.head(most).select("id", "id_b", "likeness", "player", "player_b").rows()
    more = pairs.select("low", "high").n_unique() - len(found) if pairs.height > most else 0
    return [_Pair(one, other, LIKENESSES[how], (name, other_name)) for one, other, how, name, other_name in found], more


def _by_pin(records: Records, listed: set[str], matcher: RulingMatcher) -> list[_Pair]:
    """PINs that differ only in zeros; and those under one name that are a slip apart, or of which one is listed."""
    directory, pairs = matcher.directory, {}
    for name, bearers in directory.bearers.items():
        pins = [pin for pin in directory.pins_for(name) if pin in records.name_of] if len(bearers) > 1 else []
        for one, other in combinations(pins[:_CROWD], 2):
            signs = {
                "no_digit": not all(any(map(str.isdigit, pin)) for pin in (one, other)),
                "near_pin": are_near_pins(one, other),
                "listed": (one in listed) != (other in listed),
            }
            if not {one, other} <= listed and (likeness := next((k for k, holds in signs.items() if holds), None)):
                pairs[one, other] = likeness
    pins, alike = [pin for pin in records.name_of if not pin.startswith(NAME_ID)], defaultdict(list)
    for pin in sorted(pins) if len(set(map(len, pins))) > 1 else ():
        alike[unpadded(pin_key(pin))].append(pin)
    for same in alike.values():
        pairs |= dict.fromkeys(combinations(same[:_CROWD], 2), "zeros")
    return [_Pair(*ids, how, (records.name_of[ids[0]], records.name_of[ids[1]])) for ids, how in pairs.items()]


def _kind_of_typo(names: tuple[str, str]) -> str:
    """Mario and Maria, or Daniel and Daniela, differ at the end of a word."""
    one, other = (fold(name) + " " for name in names)
    at = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
    if all(len(name[at:].partition(" ")[0]) < 2 for name in (one, other)) and {one[at], other[at]} <= set("aeo "):
        return "ending"
    return "typo" if max(len(term(name)) for name in names) >= _LONG else "short_typo"


def _evidence(pair: _Pair, one: Record, other: Record, records: Records) -> list[str]:
    """Keys of _POINTS, and of [evidence] in phrases.toml."""
    company = records.share_company(one, other)
    signs = {
        _kind_of_typo(pair.names) if pair.likeness == "typo" else pair.likeness: True,
        "other_names": pair.likeness == "zeros" and not are_related(*pair.names),
        "known_words": pair.likeness == "typo"
        and records.are_usual(set(words(pair.names[0])) ^ set(words(pair.names[1]))),
        "same_faction": bool(one.factions & other.factions),
        "other_country": bool(one.countries and other.countries) and one.countries.isdisjoint(other.countries),
        "company": company,
        "no_company": not company and _POINTS[pair.likeness] < _ENOUGH and min(len(one.events), len(other.events)) > 1,
        "both_often": pair.likeness in ("typo", "near_pin") and min(len(one.events), len(other.events)) > 1,
        "one_event": not one.events.keys().isdisjoint(other.events),
    }
    return [sign for sign, holds in signs.items() if holds]


def _proposed(points: dict[_Pair, int], records: Records) -> set[_Pair]:
    """The pairs that we would join: none that has an equal rival, and no chain that joins two who are surely two."""
    rivals = defaultdict(list)
    for pair in points:
        rivals[pair.one].append(pair)
    joined: dict[str, set[str]] = {}
    chosen, alike = set(), {frozenset(pair[:2]) for pair in points}

    def are_two(one: str, other: str) -> bool:
        has_pins = not one.startswith(NAME_ID) and not other.startswith(NAME_ID)
        return one != other and (has_pins or not records[one].events.keys().isdisjoint(records[other].events))

    for pair in sorted(points, key=lambda pair: (-points[pair], -records[pair.other].games)):
        equals = [rival for rival in rivals[pair.one] if points[rival] >= points[pair]]
        equals = [rival for rival in equals if frozenset((pair.other, rival.other)) not in alike]
        if points[pair] < _ENOUGH or any(are_two(pair.other, rival.other) for rival in equals):
            continue
        ones, others = joined.get(pair.one, {pair.one}), joined.get(pair.other, {pair.other})
        strangers = [(a, b) for a in ones for b in others if are_two(a, b) and (a, b) != pair[:2]]
        if ones is others or not strangers:
            joined |= dict.fromkeys(ones | others, ones | others)
            chosen.add(pair)
    return chosen


def doubt_people(records: Records, listed: set[str], matcher: RulingMatcher, most: int) -> None:
    """`listed` holds the ids in players.csv. At most `most` pairs of names are looked into."""
    findings = matcher.findings
    for player, name, at in records.names.select("id", "player", "at").iter_rows():
        if player.removeprefix(NAME_ID) in word_set("maybe_bye") and is_word(name, "maybe_bye"):
            findings.add("maybe_bye", at, name=name)
    by_name, more = _by_name(records, most + len(matcher.rulings))
    if more:
        findings.add("more_lookalikes", number=more)
    pairs = [*by_name, *_by_pin(records, listed, matcher)]
    records.load({player for pair in pairs for player in pair[:2]})

    def claim(player: str) -> tuple[object, ...]:
        """The highest stays: a PIN, a listed player, the one of most events, and the first."""
        record = records[player]
        is_pin = not player.startswith(NAME_ID)
        return (
            is_pin,
            is_pin and any(map(str.isdigit, player)),
            player in listed,
            len(record.events),
            record.games,
            -record.at,
        )

    evidence, asked = {}, {}
    for pair in pairs:
        if records[pair.one].sat_with(records[pair.other]):
            continue
        if claim(pair.one) > claim(pair.other):
            pair = _Pair(pair.other, pair.one, pair.likeness, pair.names[::-1])
        same = Ruling("same", player=cited(pair.one, pair.names[0]), other=cited(pair.other, pair.names[1]))
        if not matcher.answer(same):
            evidence[pair], asked[pair] = _evidence(pair, records[pair.one], records[pair.other], records), same
    proposed = _proposed({pair: sum(map(_POINTS.__getitem__, signs)) for pair, signs in evidence.items()}, records)
    for pair, same in asked.items():
        one, other = records[pair.one], records[pair.other]
        findings.ask(
            "similar_name" if pair.one.startswith(NAME_ID) else "similar_pin",
            one.first_as(pair.names[0]),
            Doubt(same, same.as_("different"), min(one.games, other.games), pair in proposed or None),
            name=pair.names[0],
            other=pair.names[1],
            pin=pair.one,
            full=pair.other,
            known_as=None if pair.other.startswith(NAME_ID) else pair.other,
            there=other.first_as(pair.names[1]),
            evidence=[phrase("evidence", sign) for sign in evidence[pair]],
        )
