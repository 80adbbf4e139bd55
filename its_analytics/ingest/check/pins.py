"""A PIN may stand beside the wrong name, and the results then go to somebody else."""

from collections import Counter, defaultdict
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.check.records import Records
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import Doubt, Ruling
from its_analytics.names.likeness import are_near_pins, are_related
from its_analytics.names.players import NAME_ID, Players
from its_analytics.text import fold


class _Use(NamedTuple):
    """A name that is written beside a PIN."""

    pin: str
    name: str
    key: str  # what all the spellings of the name share
    at: int  # the address of the first row that has both


class _Owner(NamedTuple):
    """The PIN that a name more likely belongs to."""

    pin: str
    is_listed: bool  # whether players.csv says so, or only the number of events


class _Uses:
    """Which names the results and players.csv give to each PIN."""

    def __init__(self, names: pl.DataFrame, listed: pl.DataFrame, directory: Players) -> None:
        self._directory = directory
        self._listed_keys: dict[str, set[str]] = defaultdict(set)
        for name, pin in listed.select("player", "pin").drop_nulls().iter_rows():
            self._listed_keys[directory.pin(pin)].add(directory.key(name))
        self.by_pin: dict[str, list[_Use]] = defaultdict(list)
        self._events = Counter[tuple[str, str]]()  # by PIN and key
        self._games = Counter[tuple[str, str]]()  # likewise
        for pin, name, at, events, games in names.select("id", "player", "at", "events", "uses").iter_rows():
            if directory.is_own(name, pin) and fold(name) != fold(pin):
                use = _Use(pin, name, directory.key(name), at)
                self.by_pin[pin].append(use)
                self._events[pin, use.key] += events
                self._games[pin, use.key] += games

    def _weight(self, pin: str, key: str) -> tuple[int, int]:
        return self._events[pin, key], self._games[pin, key]

    def is_listed(self, use: _Use) -> bool:
        return use.key in self._listed_keys[use.pin]

    def surest_first(self, pin: str) -> list[_Use]:
        """Puts the names that players.csv gives to the PIN first, and then those of the most events."""
        return sorted(self.by_pin[pin], key=lambda use: (self.is_listed(use), self._weight(pin, use.key)), reverse=True)

    def owner(self, use: _Use, pin_has_other_name: bool) -> _Owner | None:
        """Looks for another PIN with a better right to the name, if this PIN is known to be somebody else's."""
        pin_is_listed = bool(self._listed_keys[use.pin])
        if not pin_is_listed and not pin_has_other_name:
            return None
        rivals = [pin for pin in self._directory.pins_for(use.name) if pin != use.pin]
        listed_rivals = [pin for pin in rivals if use.key in self._listed_keys[pin]]
        if pin_is_listed and listed_rivals:
            return _Owner(listed_rivals[0], is_listed=True)
        commoner = [pin for pin in rivals if self._weight(pin, use.key) >= self._weight(use.pin, use.key)]
        if pin_has_other_name and commoner:
            return _Owner(max(commoner, key=lambda pin: self._weight(pin, use.key)), is_listed=False)
        return None


def _ask_if_owner(use: _Use, owner: _Owner, records: Records, matcher: RulingMatcher) -> None:
    """Asks, for each event that has the name beside this PIN, whether the owner played there."""
    events = records.seats.filter(id=use.pin, player=use.name).group_by("event_n").agg(pl.min("at"), rows="at")
    events_of_owner = set(records.seats.filter(id=owner.pin)["event_n"])
    is_one_slip = events.height == 1 and (owner.is_listed or are_near_pins(use.pin, owner.pin))
    for event_n, at, addresses in events.sort("at").iter_rows():
        same = matcher.about("same", event_n)._replace(player=use.name, other=owner.pin)
        is_likely = is_one_slip and event_n not in events_of_owner
        matcher.ask(
            "name_of_other_pin",
            at,
            Doubt(yes=same, no=same.as_("keep"), games=len(addresses), proposed=is_likely or None),
            why="listed" if owner.is_listed else "usual",
            name=use.name,
            pin=use.pin,
            owner=owner.pin,
            other=records.name_of[use.pin],
            event=same.event,
            holds=addresses,
        )


def _ask_if_one_person(use: _Use, usual: _Use, records: Records, matcher: RulingMatcher) -> None:
    keep = Ruling("keep", player=use.name, other=usual.name)
    games = records.seats.filter(id=use.pin, player=use.name)
    doubt = Doubt(yes=keep, no=keep.as_("different"), games=games.height)
    fields = {"pin": use.pin, "name": use.name, "other": usual.name, "there": usual.at}
    # A player may change their nickname, but hardly within one day.
    if days := set(games["date"]) & set(records.seats.filter(id=use.pin, player=usual.name)["date"]):
        matcher.ask("pin_in_two_places", use.at, doubt, date=min(days), holds=games["at"].to_list(), **fields)
    else:
        matcher.ask("pin_of_strangers", use.at, doubt, **fields)


def _doubt_names_of(pin: str, uses: _Uses, records: Records, matcher: RulingMatcher) -> None:
    accepted: list[_Use] = []
    for use in uses.surest_first(pin):
        is_like_accepted = any(use.key == other.key or are_related(use.name, other.name) for other in accepted)
        if uses.is_listed(use) or is_like_accepted:
            accepted.append(use)
        elif owner := uses.owner(use, pin_has_other_name=bool(accepted)):
            _ask_if_owner(use, owner, records, matcher)
        else:
            if accepted and fold(use.name) not in matcher.directory.aliases:
                _ask_if_one_person(use, accepted[0], records, matcher)
            accepted.append(use)


def doubt_pins(records: Records, players_csv: pl.DataFrame, matcher: RulingMatcher) -> None:
    names = records.names.filter(~pl.col("id").str.starts_with(NAME_ID))
    listed = players_csv.filter("listed")
    unlisted = names.join(listed, left_on=["id", "player"], right_on=["pin", "player"], how="anti")
    may_contradict_list = not listed.is_empty() and not unlisted.is_empty()
    has_pin_with_two_names = names["id"].is_duplicated().any()
    if may_contradict_list or has_pin_with_two_names:  # A tidy season is spared the slow look at each name.
        uses = _Uses(names, listed, matcher.directory)
        for pin in uses.by_pin:
            _doubt_names_of(pin, uses, records, matcher)
