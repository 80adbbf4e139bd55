"""Who somebody is in one event: a name without a PIN, or one that a ruling gives to another player there."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import polars as pl

from its_analytics.ingest.frames import both_sides, look_up
from its_analytics.ingest.identify.events import Group
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import Doubt
from its_analytics.names.likeness import are_near_pins
from its_analytics.names.players import NAME_ID

_SEAT = ("event_n", "player", "pin", "id")


def _seats(rows: pl.DataFrame) -> pl.DataFrame:
    return both_sides(rows, "player", "pin", "id", shared=("event_n", "at"))


def _with_ids(rows: pl.DataFrame, new: Sequence[tuple[Any, ...]]) -> pl.DataFrame:
    """Gives other ids to some sides, by event, name and PIN."""
    schema = {"event_n": pl.Int32, "player": pl.String, "pin": pl.String, "new": pl.String}
    table = pl.DataFrame(new, schema=schema, orient="row").unique(_SEAT[:3], keep="last", maintain_order=True)
    for side in (1, 2) if new else ():
        sided = table.rename({"player": f"player_{side}", "pin": f"pin_{side}"})
        rows = look_up(rows, sided, *sided.columns[:3])
        rows = rows.with_columns(pl.coalesce("new", f"id_{side}").alias(f"id_{side}")).drop("new")
    return rows


class _Bearers:
    """Chooses among the PINs that bear one name."""

    def __init__(self, rows: pl.DataFrame, groups: list[Group]) -> None:
        self.rows, self.groups = rows, groups

    @cached_property
    def _events(self) -> dict[str, list[int]]:
        seats = _seats(self.rows).drop_nulls(["pin", "event_n"])
        return dict(seats.group_by("id").agg(pl.col("event_n").unique()).iter_rows())

    def _since(self, pin: str) -> dt.date:
        """One that is only in players.csv has always been known."""
        return min((self.groups[n].dates[0] for n in self._events.get(pin, ())), default=dt.date.min)

    def commonest(self, pins: list[str]) -> str | None:
        """If the others look like slips for it."""
        best = max(pins, key=lambda pin: len(self._events.get(pin, ())))
        all_played = all(pin in self._events for pin in pins)
        return best if all_played and all(are_near_pins(best, pin) for pin in pins) else None

    def earliest(self, pins: list[str], event: int) -> str | None:
        """If the others came only after the event, which was in no doubt until then."""
        first, second, *_ = sorted(pins, key=self._since)
        return first if self._since(second) > max(self._since(first), self.groups[event].dates[-1]) else None


def _ruled_apart(matcher: RulingMatcher) -> set[tuple[int | None, str, str]]:
    """Each event (or None, for all), name and PIN that do not go together."""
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
    """Lets the event decide which PIN a name alone stands for."""
    directory, findings = matcher.directory, matcher.findings
    loose = {directory.key(name) for name, pin in directory.written if name and not pin} & directory.bearers.keys()
    if not loose:
        return rows
    names = list({name for name, _ in directory.written if name and directory.key(name) in loose})
    seen = _seats(rows).filter(pl.col("player").is_in(names)).group_by(_SEAT[:3]).agg(pl.min("at"), pl.len())
    seen, here = seen.sort("at", "player"), defaultdict(set)
    for event, name, pin, *_ in seen.drop_nulls("pin").iter_rows():
        here[event, directory.key(name)].add(directory.pin(pin))
    settled, noted, apart, bearers = [], set(), _ruled_apart(matcher), _Bearers(rows, groups)
    for event, name, _, at, games in seen.filter(pl.col("pin").is_null()).iter_rows():
        if (event, key := directory.key(name)) in ruled:
            continue
        known = sorted(here.get((event, key), ())) or directory.pins_for(name)
        pins = [pin for pin in known if apart.isdisjoint([(event, key, pin), (None, key, pin)])]
        chosen = pins[0] if len(pins) == 1 else None
        if len(pins) > 1 and event is not None and (event, key) not in here:
            chosen = bearers.commonest(pins) or bearers.earliest(pins, event)
        if chosen and len(known) > 1 and event is not None:
            same = matcher.about("same", event)._replace(player=name, other=chosen)
            others = [pin for pin in known if pin != chosen]
            doubt = Doubt(same, same.as_("different"), games)
            findings.ask("name_guessed", at, doubt, name=name, pin=chosen, others=others, event=groups[event].name)
        elif len(pins) > 1:
            findings.add("name_of_several_in_event", at, name=name, pins=pins, pin=pins[0])
        elif chosen and (event, key) not in here and key not in noted:
            noted.add(key)
            findings.add("name_joined", at, name=name, pin=chosen)
        settled.append((event, name, None, chosen or NAME_ID + key))
    return _with_ids(rows, settled)


def settle_in_events(rows: pl.DataFrame, groups: list[Group], matcher: RulingMatcher) -> pl.DataFrame:
    """A ruling goes by the name as it is written there, so that two can be swapped; else by the player."""
    directory, moves, ruled = matcher.directory, [], set()
    for ruling in matcher.of("same"):
        if not (ruling.joins_people and ruling.event and (other := matcher.player(ruling, ruling.other))):
            continue
        key, ids = directory.key(ruling.player or ""), directory.named(ruling.player or "")
        for event in matcher.events(ruling):
            seats = _seats(rows.filter(event_n=event)).select(_SEAT).unique().rows()
            found = [seat for seat in seats if seat[1] and directory.key(seat[1]) == key]
            if len({seat[3] for seat in found}) > 1:
                found = [seat for seat in found if not seat[2]] or found
            for seat in found or [seat for seat in seats if seat[3] in ids]:
                moves.append((*seat[:3], other))
                ruled.add((event, key))
                matcher.matched[ruling.at] = matcher.match(event, other, other)
    return _with_ids(_settle_names(rows, groups, ruled, matcher), moves)
