"""Names and PINs that may be one player written two ways. They are suggested, never merged."""

import re
from collections.abc import Iterator

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import both_sides
from its_analytics.names.vocabulary import is_word
from its_analytics.text import fold, term

_NUMBERING = re.compile(r"\d+|\b\w\b")  # "Ana 2" and "Ana B" are told apart on purpose
_REMARK = re.compile(r"\(.*\)|\[.*\]")  # "Ana (Nomads)"
_LENGTHS = range(4, 41)


def _one_slip_apart(names: list[str], doubtful: list[bool]) -> Iterator[tuple[int, int]]:
    """Pairs with one letter added, changed or swapped. Such names agree once a letter is deleted: no n² search."""
    from rapidfuzz.distance import OSA

    keys = [term(name) for name in names]
    first: dict[str, int] = {}
    for i in sorted(range(len(names)), key=lambda i: doubtful[i]):
        key = keys[i]
        shorter = (
            [key[:cut] + key[cut + 1 :] for cut, letter in enumerate(key) if not letter.isdigit()]
            if len(key) in _LENGTHS
            else []
        )
        others = {first.setdefault(variant, i) for variant in (key, *shorter)} - {i}
        for other in sorted(others) if doubtful[i] else ():
            plain = [_NUMBERING.sub("", fold(names[each])).strip() for each in (i, other)]
            if key == keys[other] or (plain[0] != plain[1] and OSA.distance(key, keys[other]) == 1):
                yield i, other
                break


def warn_of_lookalikes(rows: pl.DataFrame, players: pl.DataFrame, findings: Findings) -> None:
    pins = players.filter(pl.col("pin").str.contains(r"^\d+$"))
    short = pins.with_columns(full=pl.col("pin").min().over(pl.col("pin").str.strip_chars_start("0"))).filter(
        pl.col("pin") != pl.col("full")
    )
    findings.each("similar_pin", short)

    if not players["pin"].null_count():
        return
    ids, names, places = (players[column].to_list() for column in ("id", "name", "at"))
    doubtful = players["pin"].is_null().to_list()
    bare = {fold(name): i for i, name in enumerate(names)}
    for i, name in enumerate(names):
        if doubtful[i] and is_word(name, "maybe_bye"):
            findings.add("maybe_bye", places[i], name=name)
    annotated = ((i, bare.get(fold(_REMARK.sub("", name)), i)) for i, name in enumerate(names) if doubtful[i])
    pairs = [*_one_slip_apart(names, doubtful), *((i, other) for i, other in annotated if other != i)]
    if not pairs:
        return
    # Two who sat in the same round, or at the same table, are two people.
    concerned = [ids[each] for pair in pairs for each in pair]
    seats = both_sides(
        rows.with_columns(seat=pl.coalesce("round", -pl.col("n").cast(pl.Int64))),
        "id",
        shared=("event_n", "seat"),
    )
    seats = seats.filter(pl.col("id").is_in(concerned)).group_by("id").agg(pl.struct("event_n", "seat").hash())
    taken = {player: set(hashes) for player, hashes in seats.iter_rows()}
    for one, other in pairs:
        if taken[ids[one]].isdisjoint(taken[ids[other]]):
            findings.add("similar_name", places[one], name=names[one], other=names[other], there=places[other])
