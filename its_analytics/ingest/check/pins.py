"""A PIN beside the wrong name: results then go to somebody else."""

from collections import Counter, defaultdict

import polars as pl

from its_analytics.ingest.check.records import Records
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import Doubt, Ruling
from its_analytics.names.likeness import are_near_pins, are_related
from its_analytics.names.players import NAME_ID
from its_analytics.text import fold


def _listed_names(listed: pl.DataFrame, matcher: RulingMatcher) -> dict[str, set[str]]:
    """The keys of the names that players.csv gives to each PIN."""
    names = defaultdict(set)
    for name, pin in listed.filter("listed").select("player", "pin").drop_nulls().iter_rows():
        names[matcher.directory.pin(pin)].add(matcher.directory.key(name))
    return names


def _doubt_owner(records: Records, name: str, pin: str, owner: str, listed: bool, matcher: RulingMatcher) -> None:
    """Asks in each event whether the name, though written with `pin`, is `owner`."""
    seats = records.seats.filter(id=pin, player=name).group_by("event_n").agg(pl.min("at"), pl.len())
    taken = set(records.seats.filter(id=owner)["event_n"])
    for event, at, games in seats.sort("at").iter_rows():
        same = matcher.about("same", event)._replace(player=name, other=owner)
        likely = event not in taken and seats.height == 1 and (listed or are_near_pins(pin, owner))
        about = {"name": name, "pin": pin, "owner": owner, "other": records.name_of[pin], "event": same.event}
        code = "name_of_listed_pin" if listed else "name_of_other_pin"
        matcher.ask(code, at, Doubt(same, same.as_("keep"), games, likely or None), **about)


def doubt_pins(records: Records, listed: pl.DataFrame, matcher: RulingMatcher) -> None:
    """`listed` is players.csv, row by row."""
    directory = matcher.directory
    names = records.names.filter(~pl.col("id").str.starts_with(NAME_ID))
    unlisted = names.join(listed.filter("listed"), left_on=["id", "player"], right_on=["pin", "player"], how="anti")
    if (listed.is_empty() or unlisted.is_empty()) and not names["id"].is_duplicated().any():
        return
    uses, events, given = defaultdict(list), Counter[tuple[str, str]](), _listed_names(listed, matcher)
    for pin, name, at, number in names.select("id", "player", "at", "events").iter_rows():
        if directory.is_own(name, pin) and fold(name) != fold(pin):
            uses[pin].append((name, at))
            events[pin, directory.key(name)] += number
    for pin, written in uses.items():
        own = given.get(pin, set())
        if len(written) == 1 and (not own or directory.key(written[0][0]) in own):
            continue
        written.sort(key=lambda use: (directory.key(use[0]) not in own, -events[pin, directory.key(use[0])]))
        known: list[tuple[str, int]] = []
        for name, at in written:
            key = directory.key(name)
            is_known = key in own or any(key == directory.key(each) or are_related(name, each) for each, _ in known)
            rivals = [] if is_known else [other for other in directory.pins_for(name) if other != pin]
            if owners := [other for other in rivals if own and key in given.get(other, ())]:
                _doubt_owner(records, name, pin, owners[0], True, matcher)
                continue
            if known and (owners := [other for other in rivals if events[other, key] > events[pin, key]]):
                _doubt_owner(records, name, pin, max(owners, key=lambda other: events[other, key]), False, matcher)
                continue
            if known and not is_known and fold(name) not in directory.aliases:
                keep, games = Ruling("keep", player=name, other=known[0][0]), records.seats.filter(id=pin, player=name)
                doubt = Doubt(keep, keep.as_("different"), games.height)
                matcher.ask("pin_of_strangers", at, doubt, pin=pin, name=name, other=keep.other, there=known[0][1])
            known.append((name, at))
