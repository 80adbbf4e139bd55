"""Values under PIN that are none: a placeholder that strangers share, or one that a ruling takes from a name."""

from collections import defaultdict
from collections.abc import Collection

import polars as pl

from its_analytics.ingest.frames import both_sides, look_up
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.names.likeness import are_related
from its_analytics.names.pins import pin_key
from its_analytics.text import fold


def _placeholders(written: pl.DataFrame, aliases: Collection[str], matcher: RulingMatcher) -> set[str]:
    """The keys of the values without a digit above 0 that stand beside unrelated names."""
    names, first = defaultdict(list), dict[str, tuple[int, str]]()
    for name, pin, at in written.filter(~pl.col("pin").str.contains("[1-9]")).iter_rows():
        if fold(name) not in aliases:
            names[pin_key(pin)].append(name)
            first.setdefault(pin_key(pin), (at, pin))
    shared = {key for key, (one, *others) in names.items() if not all(are_related(one, other) for other in others)}
    for at, pin in sorted(first[key] for key in shared):
        matcher.findings.add("pin_placeholder", at, pin=pin)
    return shared


def _ruled_out(written: pl.DataFrame, matcher: RulingMatcher) -> set[tuple[str, str]]:
    """Where two names under one PIN are `different`, it stays with `other`."""
    rulings = [(fold(r.player), fold(r.other)) for r in matcher.of("different") if r.player and r.other and not r.event]
    pins = defaultdict(set)
    for name, pin, _ in written.iter_rows() if rulings else ():
        pins[fold(name)].add(pin_key(pin))
    return {(name, pin) for name, other in rulings if name != other for pin in pins[name] & pins[other]}


def drop_false_pins(
    rows: pl.DataFrame, listed: pl.DataFrame, aliases: Collection[str], matcher: RulingMatcher
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The results and players.csv without them."""
    written = pl.concat([both_sides(rows, "player", "pin", shared=("at",)), listed.select("at", "player", "pin")])
    if not matcher.of("different"):
        written = written.filter(~pl.col("pin").str.contains("[1-9]"))
    written = written.drop_nulls().group_by("player", "pin").agg(pl.min("at")).sort("at", "player")
    placeholders = _placeholders(written, set(map(fold, aliases)), matcher)
    ruled = _ruled_out(written, matcher)
    false = [
        (name, pin, True)
        for name, pin, _ in written.iter_rows()
        if pin_key(pin) in placeholders or (fold(name), pin_key(pin)) in ruled
    ]
    if not false:
        return rows, listed

    def without(frame: pl.DataFrame, player: str, pin: str) -> pl.DataFrame:
        marked = look_up(frame, pl.DataFrame(false, schema=[player, pin, "false"], orient="row"), player, pin)
        return marked.with_columns(pl.when(pl.col("false").is_null()).then(pin).alias(pin)).drop("false")

    return without(without(rows, "player_1", "pin_1"), "player_2", "pin_2"), without(listed, "player", "pin")
