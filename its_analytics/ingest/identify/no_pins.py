"""Removes the values in a PIN column that are not PINs: placeholders, and those that a ruling rejects."""

from collections import defaultdict

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import both_sides, look_up
from its_analytics.ingest.rulings import Ruling
from its_analytics.names.likeness import are_related
from its_analytics.names.pins import pin_key
from its_analytics.text import fold

_HAS_DIGIT_ABOVE_ZERO = pl.col("pin").str.contains("[1-9]")


def _placeholders(written: pl.DataFrame, aliases: set[str], findings: Findings) -> set[str]:
    """Organisers type `0000` or `none` for a missing PIN. Such a value is a placeholder if unrelated names share it."""
    names, first_use = defaultdict(list), dict[str, tuple[int, str]]()
    for name, pin, at in written.filter(~_HAS_DIGIT_ABOVE_ZERO).iter_rows():
        if fold(name) not in aliases:
            names[pin_key(pin)].append(name)
            first_use.setdefault(pin_key(pin), (at, pin))
    shared = {key for key, (one, *others) in names.items() if not all(are_related(one, other) for other in others)}
    for at, pin in sorted(first_use[key] for key in shared):
        findings.add("pin_placeholder", at, pin=pin)
    return shared


def _ruled_out(written: pl.DataFrame, rulings: list[Ruling]) -> set[tuple[str, str]]:
    """Finds the names that lose their PIN. If a ruling calls two names with one PIN `different`, `other` keeps it."""
    pairs = [(fold(each.player), fold(each.other)) for each in rulings if each.player and each.other and not each.event]
    pins = defaultdict(set)
    for name, pin, _ in written.iter_rows():
        pins[fold(name)].add(pin_key(pin))
    return {(name, pin) for name, other in pairs if name != other for pin in pins[name] & pins[other]}


def drop_false_pins(rows: pl.DataFrame, context: Context, findings: Findings) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Returns the results and players.csv, with placeholders and rejected PINs blanked."""
    listed, different = context.players, [ruling for ruling in context.rulings if ruling.ruling == "different"]
    written = pl.concat([both_sides(rows, "player", "pin", shared=("at",)), listed.select("at", "player", "pin")])
    if not different:
        written = written.filter(~_HAS_DIGIT_ABOVE_ZERO)
    written = written.drop_nulls().group_by("player", "pin").agg(pl.min("at")).sort("at", "player")
    placeholders = _placeholders(written, set(map(fold, context.aliases.get("player", {}))), findings)
    ruled_out = _ruled_out(written, different)
    false = [
        (name, pin, True)
        for name, pin, _ in written.iter_rows()
        if pin_key(pin) in placeholders or (fold(name), pin_key(pin)) in ruled_out
    ]
    if not false:
        return rows, listed

    def without(frame: pl.DataFrame, player: str, pin: str) -> pl.DataFrame:
        marked = look_up(frame, pl.DataFrame(false, schema=[player, pin, "false"], orient="row"), player, pin)
        return marked.with_columns(pl.when(pl.col("false").is_null()).then(pin).alias(pin)).drop("false")

    return without(without(rows, "player_1", "pin_1"), "player_2", "pin_2"), without(listed, "player", "pin")
