"""Identifies players within one event: names without a PIN, and names that a ruling gives to another player."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import permutations
from typing import Any, NamedTuple

import polars as pl

from its_analytics.ingest.frames import both_sides, look_up
from its_analytics.ingest.identify.events import Group
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import Doubt
from its_analytics.names.likeness import are_near_pins
from its_analytics.names.players import NAME_ID, Players

_AS_WRITTEN = ("event_n", "player", "pin")


class _Seat(NamedTuple):
    """One side of a game."""

    event_n: int
    player: str | None
    pin: str | None
    id: str | None


def _seats(rows: pl.DataFrame) -> pl.DataFrame:
    return both_sides(rows, "player", "pin", "id", shared=("event_n", "at"))


def _with_ids(rows: pl.DataFrame, new: Sequence[tuple[Any, ...]]) -> pl.DataFrame:
    """Gives other ids to some sides, by event, name and PIN."""
    schema = {"event_n": pl.Int32, "player": pl.String, "pin": pl.String, "new": pl.String}
    table = pl.DataFrame(new, schema=schema, orient="row").unique(_AS_WRITTEN, keep="last", maintain_order=True)
    for side in (1, 2) if new else ():
        sided = table.rename({"player": f"player_{side}", "pin": f"pin_{side}"})
        rows = look_up(rows, sided, *sided.columns[:3])
        rows = rows.with_columns(pl.coalesce("new", f"id_{side}").alias(f"id_{side}")).drop("new")
    return rows


class _Bearers:
    """Chooses between several PINs that are written with one name."""

    def __init__(self, rows: pl.DataFrame, groups: list[Group]) -> None:
        self.rows, self.groups = rows, groups

    @cached_property
    def _events(self) -> dict[str, list[int]]:
        seats = _seats(self.rows).drop_nulls(["pin", "event_n"])
        return dict(seats.group_by("id").agg(pl.col("event_n").unique()).iter_rows())

    def _since(self, pin: str) -> dt.date:
        """The day of a PIN's first event. A PIN that is only in players.csv has always been known."""
        return min((self.groups[n].dates[0] for n in self._events.get(pin, ())), default=dt.date.min)

    def commonest(self, pins: list[str]) -> str | None:
        """Returns the PIN with the most events, if the others look like typing mistakes for it."""
        best = max(pins, key=lambda pin: len(self._events.get(pin, ())))
        all_played = all(pin in self._events for pin in pins)
        return best if all_played and all(are_near_pins(best, pin) for pin in pins) else None

    def earliest(self, pins: list[str], event: int) -> str | None:
        """Returns the oldest PIN, if all the others first appear after the event."""
        first, second, *_ = sorted(pins, key=self._since)
        return first if self._since(second) > max(self._since(first), self.groups[event].dates[-1]) else None


def _ruled_apart(matcher: RulingMatcher) -> set[tuple[int | None, str, str]]:
    """Returns each event, name and PIN that a ruling keeps apart. An event of None means all events."""
    return {
        (event, matcher.directory.key(ruling.player), pin)
        for ruling in matcher.of("different")
        if ruling.player
        and ruling.other
        and matcher.directory.key(ruling.player) != matcher.directory.key(ruling.other)
        for event in (matcher.events(ruling) if ruling.event else [None])
        for pin in matcher.directory.named(ruling.other)
    }


def _settle_names(
    rows: pl.DataFrame, groups: list[Group], ruled: set[tuple[int, str]], matcher: RulingMatcher
) -> pl.DataFrame:
    """Decides in each event which PIN a name without one stands for. `ruled` holds those that rulings settle."""
    directory, findings = matcher.directory, matcher.findings
    unpinned = {directory.key(name) for name, pin in directory.written if name and not pin} & directory.bearers.keys()
    if not unpinned:
        return rows
    names = list({name for name, _ in directory.written if name and directory.key(name) in unpinned})
    uses = _seats(rows).filter(pl.col("player").is_in(names)).group_by(_AS_WRITTEN).agg(pl.min("at"), rows="at")
    uses = uses.sort("at", "player")
    pins_in_event = defaultdict(set)
    for event, name, pin, *_ in uses.drop_nulls("pin").iter_rows():
        pins_in_event[event, directory.key(name)].add(directory.pin(pin))

    settled, noted, apart, bearers = [], set(), _ruled_apart(matcher), _Bearers(rows, groups)
    pins_apart = {
        (directory.pin(each.player or ""), directory.pin(each.other or "")) for each in matcher.of("different")
    }
    for event, name, _, at, addresses in uses.filter(pl.col("pin").is_null()).iter_rows():
        key = directory.key(name)
        if (event, key) in ruled:
            continue
        has_pin_here = (event, key) in pins_in_event
        known = sorted(pins_in_event[event, key]) if has_pin_here else directory.pins_for(name)
        possible = [pin for pin in known if apart.isdisjoint([(event, key, pin), (None, key, pin)])]
        chosen = possible[0] if len(possible) == 1 else None
        is_mistyped_pin = False  # The review then asks about the two PINs, which settles this too.
        if len(possible) > 1 and event is not None and not has_pin_here:
            commonest = bearers.commonest(possible)
            chosen = commonest or bearers.earliest(possible, event)
            is_mistyped_pin = bool(commonest) and pins_apart.isdisjoint(permutations(known, 2))

        if chosen and len(known) > 1 and event is not None and not is_mistyped_pin:
            same = matcher.about("same", event)._replace(player=name, other=chosen)
            others = [pin for pin in known if pin != chosen]
            doubt = Doubt(same, same.as_("different"), len(addresses))
            fields = {"name": name, "pin": chosen, "others": others, "event": groups[event].name}
            matcher.ask("name_guessed", at, doubt, holds=addresses, **fields)
        elif not chosen and len(possible) > 1:
            findings.add("name_of_several_in_event", at, name=name, pins=possible, pin=possible[0])
        elif chosen and not has_pin_here and key not in noted:
            noted.add(key)
            findings.add("name_joined", at, name=name, pin=chosen)
        settled.append((event, name, None, chosen or NAME_ID + key))
        for ruling in matcher.of("different") if possible != known else ():
            if event in matcher.events(ruling) and directory.key(ruling.player or "") == key:
                matcher.matched[ruling.at] = matcher.match(event)
    return _with_ids(rows, settled)


def _seats_meant(rows: pl.DataFrame, event: int, text: str, directory: Players) -> list[_Seat]:
    """Finds the sides that a ruling means. The written name goes before the id, so that two players can be swapped."""
    seats = [_Seat(*seat) for seat in _seats(rows.filter(event_n=event)).select(_Seat._fields).unique().rows()]
    by_name = [seat for seat in seats if seat.player and directory.key(seat.player) == directory.key(text)]
    if len({seat.id for seat in by_name}) > 1:
        by_name = [seat for seat in by_name if not seat.pin] or by_name
    return by_name or [seat for seat in seats if seat.id in directory.named(text)]


def settle_in_events(rows: pl.DataFrame, groups: list[Group], matcher: RulingMatcher) -> pl.DataFrame:
    moves, ruled = [], set()
    for ruling in matcher.of("same"):
        if not (ruling.player and ruling.joins_people and ruling.event):
            continue
        other = matcher.player(ruling, ruling.other)
        for event in matcher.events(ruling) if other else ():
            for seat in _seats_meant(rows, event, ruling.player, matcher.directory):
                moves.append(seat._replace(id=other))
                ruled.add((event, matcher.directory.key(ruling.player)))
                matcher.matched[ruling.at] = matcher.match(event, other, other)
    return _with_ids(_settle_names(rows, groups, ruled, matcher), moves)
