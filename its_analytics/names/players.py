"""Identifies players. The PIN decides, and a name without a PIN is matched to one only if there is no doubt."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from its_analytics.names.pins import pin_ids, pin_key
from its_analytics.text import fold

NAME_ID = "name:"  # starts the id of a player who has no PIN
_ITS_PIN = re.compile(r"[A-Z]\d{4}")

Written = tuple[str | None, str | None]  # a name and a PIN that stand side by side


def _end_of_chain(alias: str, aliases: Mapping[str, str]) -> str:
    """Follows an alias of an alias to the last name. All the names of a circle end in the same one."""
    chain = [alias]
    name = aliases[alias]
    while fold(name) in aliases and fold(name) not in chain:
        chain.append(fold(name))
        name = aliases[fold(name)]
    if fold(name) in chain:
        return min(aliases[link] for link in chain[chain.index(fold(name)) :])
    return name


class Players:
    """Every name and PIN in a workspace, and which go together."""

    def __init__(self, written: Iterable[Written], aliases: Mapping[str, str]) -> None:
        self.written = list(written)
        self._pins = pin_ids(self.written)
        self._joined_to: dict[str, str] = {}  # from an id to the one that a ruling says it is
        self.renamed: dict[str, str] = {}  # aliases of a name
        self._pin_aliases: dict[str, str] = {}  # aliases of a PIN
        folded = {fold(alias): name for alias, name in aliases.items()}
        for alias in folded:
            name = _end_of_chain(alias, folded)
            if fold(name) in self._pins or _ITS_PIN.fullmatch(name):
                self._pin_aliases[alias] = self._pins.setdefault(fold(name), name)
            else:
                self.renamed[alias] = name
        self.bearers: dict[str, set[str]] = defaultdict(set)  # the PINs that each name stands beside
        for player, pin in self.written:
            if player and pin:
                self.bearers[self.key(player)].add(self.pin(pin))

    def join(self, name: str, other: str) -> bool:
        """From now on, treats the player `name` as the player `other`. Gives False if we cannot tell who they are.

        If several PINs have that name, this affects only the rows that give the name without a PIN.
        """
        sources, targets = self.named(name), self.named(other)
        if not sources or len(targets) != 1:
            return False
        if len(sources) > 1:
            self._pin_aliases[self.key(name)] = targets[0]
        elif sources != targets:
            gone, stays = sources[0], targets[0]
            if NAME_ID + self.key(name) in self._joined_to and stays.startswith(NAME_ID):
                gone, stays = stays, gone  # an earlier ruling has said whose name and PIN stay
            self._joined_to[gone] = stays
        return True

    def _after_joins(self, player: str) -> str:
        while player in self._joined_to:
            player = self._joined_to[player]
        return player

    @cached_property
    def _names(self) -> set[str]:
        return {self.key(name) for name, _ in self.written if name}

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {pin_key(spelling): player for spelling, player in self._pins.items()}

    def named(self, text: str) -> list[str]:
        """The known players that a name, or a PIN in any spelling, could stand for."""
        if self.key(text) in self._names or self.pins_for(text):
            return self.candidates(text)
        return [self.pin(text)] if pin_key(text) in self._by_key else []

    def is_own(self, name: str, player: str) -> bool:
        """Whether a name is the player's without any ruling."""
        key = self.key(name)
        return player == NAME_ID + key or player in self.bearers.get(key, ())

    @property
    def aliases(self) -> list[str]:
        return [*self.renamed, *self._pin_aliases]

    def key(self, name: str) -> str:
        """The key that all spellings and aliases of a name share."""
        key = fold(name)
        return fold(self.renamed[key]) if key in self.renamed else key

    def pin(self, written: str) -> str:
        """The id of the player who has this PIN, however it is spelt."""
        key = fold(written)
        player = self._pins.get(key) or self._by_key.get(pin_key(written), written)
        if self._pin_aliases:
            player = self._pin_aliases.get(key) or self._pin_aliases.get(fold(player), player)
        return self._after_joins(player)

    def pins_for(self, name: str) -> list[str]:
        """The PINs that a name alone could stand for. Sheets also give a PIN where a name belongs."""
        key = self.key(name)
        if key in self._pin_aliases:
            return [self._after_joins(self._pin_aliases[key])]
        if pins := self.bearers.get(key):
            return sorted(set(map(self._after_joins, pins)))
        if key in self._pins:
            return [self._after_joins(self._pins[key])]
        return []

    def candidates(self, name: str | None, pin: str | None = None, likely: Collection[str] = ()) -> list[str]:
        """The ids that a name and a PIN could stand for. If some of them are in `likely`, only those are returned."""
        if pin:
            return [self.pin(pin)]
        if not name:
            return []
        pins = self.pins_for(name)
        if not pins:
            return [self._after_joins(NAME_ID + self.key(name))]
        return [each for each in pins if each in likely] or pins

    def identify(self, name: str | None, pin: str | None) -> str | None:
        """The player's id, as far as it can be told without knowing the event."""
        found = self.candidates(name, pin)
        if name and len(found) > 1:
            return NAME_ID + self.key(name)
        return found[0] if found else None

    def other_names(self, usual: Mapping[str, str]) -> dict[str, list[str]]:
        """The ids for each folded alias, and for each name or PIN written for a player that is not a `usual` one.

        `usual` holds the name of each player who is wanted, by id.
        """
        unusual = [(name, pin) for name, pin in self.written if not pin or usual.get(pin) != name]
        written = {fold(text) for pair in unusual if self.identify(*pair) in usual for text in pair if text}
        others = written.difference(map(fold, (*usual, *usual.values()))) if written else written
        return {text: self.candidates(text) for text in sorted(others.union(self.aliases))}
