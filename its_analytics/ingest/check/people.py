"""Two players may be one person. We weigh the evidence and ask, but never merge them ourselves."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.check.lookalikes import LIKENESSES, alike_names
from its_analytics.ingest.check.records import Record, Records
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import apply
from its_analytics.ingest.identify.matcher import RulingMatcher, cited
from its_analytics.ingest.identify.ruled_events import namesake_of
from its_analytics.ingest.rulings import Doubt, Ruling
from its_analytics.names.likeness import are_near_pins, are_related
from its_analytics.names.pins import pin_key, unpadded
from its_analytics.names.players import NAME_ID, Players
from its_analytics.text import fold, term, words
from its_analytics.words import phrase

# What each piece of evidence is worth. Its words are under [evidence] in phrases.toml.
# tools/review_study.py measures how well these points do.
_POINTS = {
    # How two names are alike.
    "spacing": 3,
    "order": 3,
    "nickname": 3,
    "real_name": 3,
    "typo": 2,
    "short_typo": 1,
    "remark": 1,
    "shortened": 1,
    "first_name": 0,
    "ending": 0,
    "known_words": -3,
    # How two PINs are alike.
    "no_digit": 3,
    "zeros": 2,
    "near_pin": 2,
    "listed": 0,
    "other_names": -2,
    # What the results say.
    "same_faction": 1,
    "company": 1,
    "no_company": -1,
    "both_often": -1,
    "other_country": -3,
    "one_event": -9,
}
_ENOUGH_POINTS = 3  # With this many points, we propose that two players are one.
_LONG_NAME = 7  # Names with fewer letters are often one letter apart by chance.
_ENDINGS = {"", "a", "e", "o"}
_MOST_PINS = 20  # Only so many alike PINs are compared with each other.


class _Pair(NamedTuple):
    one: str  # the id that would go, if they are one person
    other: str  # the id that would stay
    name: str
    other_name: str
    likeness: str

    @property
    def ids(self) -> frozenset[str]:
        return frozenset([self.one, self.other])

    def turned_round(self) -> "_Pair":
        return _Pair(self.other, self.one, self.other_name, self.name, self.likeness)

    def as_ruling(self) -> Ruling:
        return Ruling("same", player=cited(self.one, self.name), other=cited(self.other, self.other_name))


class _Claim(NamedTuple):
    """Of two players who are one, the id with the higher claim stays. The fields are compared in this order."""

    is_pin: bool
    is_pin_with_digit: bool
    is_listed: bool
    is_bare: bool  # "Kaiser" stays, and "Kaiser (Lucía López)" goes.
    events: int
    games: int
    earliness: int


def _is_pin(player: str) -> bool:
    return not player.startswith(NAME_ID)


def _has_digit(text: str) -> bool:
    return any(character.isdigit() for character in text)


def _claim(record: Record, name: str, listed: set[str]) -> _Claim:
    return _Claim(
        is_pin=_is_pin(record.id),
        is_pin_with_digit=_is_pin(record.id) and _has_digit(record.id),
        is_listed=record.id in listed,
        is_bare="(" not in name,
        events=record.events,
        games=record.games,
        earliness=-record.at,
    )


def _pairs_by_name(records: Records, most: int, findings: Findings) -> list[_Pair]:
    """Finds players with alike names, of whom at least one has no PIN. It takes those with the most games."""
    names = records.names
    if not names["id"].str.starts_with(NAME_ID).any():
        return []
    # A name that stands beside somebody else's PIN is a doubt of its own, in pins.py.
    is_misplaced = (pl.col("events") < pl.max("events").over("player")) & (pl.len().over("id") > 1)
    names = names.filter(~is_misplaced).select("id", "player", pl.col("games", "events").cast(pl.Int64))
    alike = alike_names(names["player"])
    others = names[alike["m"]].rename(lambda column: f"other_{column}")
    pairs = pl.concat([names[alike["n"]], others, alike.select("likeness")], how="horizontal")
    lacks_pin = pl.col("id").str.starts_with(NAME_ID) | pl.col("other_id").str.starts_with(NAME_ID)
    # Two players of the very same name have been told apart already, by a ruling or by their PINs.
    is_same_name = apply(pairs, "player", fold) == apply(pairs, "other_player", fold)
    pairs = pairs.filter(lacks_pin, pl.col("id") != pl.col("other_id"), ~is_same_name)
    pairs = pairs.with_columns(low=pl.min_horizontal("id", "other_id"), high=pl.max_horizontal("id", "other_id"))

    most_games_first = -pl.min_horizontal("games", "other_games")
    commonest_spellings_first = -(pl.col("events") + pl.col("other_events"))
    order = [most_games_first, "likeness", "low", "high", commonest_spellings_first, "player", "other_player"]
    # Sorting them all would be slow. We take spare rows, as two players may be alike in several spellings.
    taken = pairs.bottom_k(4 * most, by=order).sort(order)
    taken = taken.unique(["low", "high"], keep="first", maintain_order=True).head(most)
    if left_over := pairs.select("low", "high").n_unique() - taken.height:
        findings.add("more_lookalikes", number=left_over)
    rows = taken.select("id", "other_id", "player", "other_player", "likeness").iter_rows()
    return [_Pair(one, other, name, other_name, LIKENESSES[rank]) for one, other, name, other_name, rank in rows]


def _likeness_of_pins(one: str, other: str, listed: set[str]) -> str | None:
    """Says why two PINs under one name may be one person's."""
    if one in listed and other in listed:
        return None
    if not _has_digit(one) or not _has_digit(other):
        return "no_digit"
    if are_near_pins(one, other):
        return "near_pin"
    if one in listed or other in listed:
        return "listed"
    return None


def _pins_apart_by_zeros(records: Records) -> list[tuple[str, str]]:
    pins = [player for player in records.name_of if _is_pin(player)]
    if len({len(pin) for pin in pins}) <= 1:
        return []
    by_unpadded = defaultdict(list)
    for pin in sorted(pins):
        by_unpadded[unpadded(pin_key(pin))].append(pin)
    return [pair for alike in by_unpadded.values() for pair in combinations(alike[:_MOST_PINS], 2)]


def _pairs_by_pin(records: Records, listed: set[str], directory: Players) -> list[_Pair]:
    """Finds PINs that stand under one name and are suspect, and PINs that differ only in zeros."""
    likenesses = {}
    shared_names = sorted(name for name, pins in directory.bearers.items() if len(pins) > 1)
    for name in shared_names:
        pins = [pin for pin in directory.pins_for(name) if pin in records.name_of]
        for one, other in combinations(pins[:_MOST_PINS], 2):
            if likeness := _likeness_of_pins(one, other, listed):
                likenesses[one, other] = likeness
    for one, other in _pins_apart_by_zeros(records):
        likenesses[one, other] = "zeros"
    return [
        _Pair(one, other, records.name_of[one], records.name_of[other], likeness)
        for (one, other), likeness in likenesses.items()
    ]


def _kind_of_typo(pair: _Pair) -> str:
    """Names such as Mario and Maria, or Daniel and Daniela, differ only in the ending of a word."""
    name, other_name = fold(pair.name), fold(pair.other_name)
    shared = 0  # letters at the start of both
    while shared < len(name) and other_name.startswith(name[: shared + 1]):
        shared += 1
    rests_of_word = {text[shared:].partition(" ")[0] for text in (name, other_name)}
    if rests_of_word <= _ENDINGS:
        return "ending"
    is_long = max(len(term(pair.name)), len(term(pair.other_name))) >= _LONG_NAME
    return "typo" if is_long else "short_typo"


def _differ_in_common_words(pair: _Pair, records: Records) -> bool:
    """Whether the differing words, such as Tim and Tom, occur in other names too. A typo rarely does."""
    differing = set(words(pair.name)) ^ set(words(pair.other_name))
    return len(differing) == 2 and differing <= records.common_words


def _evidence(pair: _Pair, records: Records) -> list[str]:
    """Lists the keys of _POINTS that hold for the pair."""
    one, other = records[pair.one], records[pair.other]
    is_typo = pair.likeness == "typo"
    is_weak_likeness = _POINTS[pair.likeness] < _ENOUGH_POINTS
    share_company = records.share_company(one, other)
    both_play_often = one.events > 1 and other.events > 1
    signs = {
        "other_names": pair.likeness == "zeros" and not are_related(pair.name, pair.other_name),
        "known_words": is_typo and _differ_in_common_words(pair, records),
        "same_faction": not one.factions.isdisjoint(other.factions),
        "other_country": len({one.country, other.country} - {None}) == 2,
        "company": share_company,
        "no_company": not share_company and is_weak_likeness and both_play_often,
        "both_often": pair.likeness in ("typo", "near_pin") and both_play_often,
        "one_event": one.shares_event_with(other),
    }
    likeness = _kind_of_typo(pair) if is_typo else pair.likeness
    return [likeness, *(sign for sign, holds in signs.items() if holds)]


def _are_surely_two(one: str, other: str, records: Records) -> bool:
    if one == other:
        return False
    both_have_pins = _is_pin(one) and _is_pin(other)
    return both_have_pins or records[one].shares_event_with(records[other])


def _clear_pairs(points: dict[_Pair, int], records: Records) -> list[_Pair]:
    """Lists the pairs with enough points, unless the player could as well be somebody else."""
    candidates = defaultdict(list)
    for pair in points:
        candidates[pair.one].append(pair)
    alike = {pair.ids for pair in points}

    def has_rival(pair: _Pair) -> bool:
        rivals = [rival.other for rival in candidates[pair.one] if points[rival] >= points[pair]]
        unlike_rivals = [rival for rival in rivals if frozenset([pair.other, rival]) not in alike]
        return any(_are_surely_two(pair.other, rival, records) for rival in unlike_rivals)

    real_names = defaultdict(list)
    for pair in points:
        if pair.likeness == "real_name":
            real_names[pair.other].append(pair.name)

    def shares_nickname(pair: _Pair) -> bool:
        return pair.likeness == "real_name" and not all(are_related(pair.name, name) for name in real_names[pair.other])

    clear = (pair for pair in points if points[pair] >= _ENOUGH_POINTS)
    return [pair for pair in clear if not has_rival(pair) and not shares_nickname(pair)]


def _pairs_to_propose(points: dict[_Pair, int], records: Records) -> set[_Pair]:
    """Takes the clear pairs, the best first, as long as no chain of them joins two who are surely two people."""
    proposed = set()
    joined_with: dict[str, set[str]] = {}
    for pair in sorted(_clear_pairs(points, records), key=lambda pair: (-points[pair], -records[pair.other].games)):
        ones = joined_with.get(pair.one, {pair.one})
        others = joined_with.get(pair.other, {pair.other})
        implied = [(one, other) for one in ones for other in others if {one, other} != pair.ids]
        is_already_joined = ones == others
        if is_already_joined or not any(_are_surely_two(one, other, records) for one, other in implied):
            proposed.add(pair)
            joined = ones | others
            joined_with |= dict.fromkeys(joined, joined)
    return proposed


def _in_words(evidence: list[str]) -> str:
    """Two names in one event always have the same company, so that is not worth saying."""
    told = [sign for sign in evidence if sign != "company" or "one_event" not in evidence]
    return " ".join(phrase("evidence", sign) for sign in told)


def _ask(pair: _Pair, evidence: list[str], is_proposed: bool, records: Records, matcher: RulingMatcher) -> None:
    one, other = records[pair.one], records[pair.other]
    same = pair.as_ruling()
    matcher.ask(
        "similar_pin" if _is_pin(pair.one) else "similar_name",
        one.first_row_as(pair.name),
        Doubt(yes=same, no=same.as_("different"), games=min(one.games, other.games), proposed=is_proposed or None),
        name=pair.name,
        other=pair.other_name,
        pin=pair.one,
        full=pair.other,
        known_as=pair.other if _is_pin(pair.other) else None,
        there=other.first_row_as(pair.other_name),
        evidence=_in_words(evidence),
    )


def doubt_people(records: Records, listed: set[str], matcher: RulingMatcher, most: int) -> None:
    """Asks about players who may be one person, in about `most` pairs of names. `listed` holds players.csv's ids."""
    pairs = _pairs_by_name(records, most + len(matcher.rulings), matcher.findings)  # A ruling may have answered one.
    namesakes = {fold(namesake_of(ruling)) for ruling in matcher.rulings if ruling.makes_namesake}
    pairs = [pair for pair in pairs if namesakes.isdisjoint([fold(pair.name), fold(pair.other_name)])]
    pairs += _pairs_by_pin(records, listed, matcher.directory)
    records.load({player for pair in pairs for player in pair.ids})

    evidence = {}
    for pair in pairs:
        one, other = records[pair.one], records[pair.other]
        if one.played_alongside(other):
            continue
        if _claim(one, pair.name, listed) > _claim(other, pair.other_name, listed):
            pair = pair.turned_round()
        if not matcher.answer(pair.as_ruling()):  # An answered pair must not be a rival of the open ones.
            evidence[pair] = _evidence(pair, records)
    # If a PIN may be a slip for another, that question comes first. Its answer settles the PIN's other pairs.
    doubted_pins = {pair.one for pair in evidence if _is_pin(pair.one)}
    evidence = {pair: signs for pair, signs in evidence.items() if _is_pin(pair.one) or pair.other not in doubted_pins}
    points = {pair: sum(_POINTS[sign] for sign in signs) for pair, signs in evidence.items()}
    proposed = _pairs_to_propose(points, records)
    for pair, signs in evidence.items():
        _ask(pair, signs, pair in proposed, records, matcher)
