"""Who is who. A PIN is the identity; a name alone joins a PIN only where there is no doubt."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from its_analytics.text import fold

NAME_ID = "name:"  # starts the id of a player who has no PIN
_ITS_PIN = re.compile(r"[A-Z]\d{4}")

Written = tuple[str | None, str | None]  # a name and a PIN that stand side by side


def _end_of_chain(alias: str, aliases: Mapping[str, str]) -> str:
    """Follows an alias of an alias to the last name. All the names of a circle end in the same one."""
    chain, name = [alias], aliases[alias]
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
        spellings = sorted({pin for _, pin in self.written if pin}, reverse=True)
        self._pins = {fold(pin): pin for pin in spellings}  # capitals win
        self.renamed: dict[str, str] = {}  # aliases of a name
        self._pinned: dict[str, str] = {}  # aliases of a PIN
        folded = {fold(alias): name for alias, name in aliases.items()}
        for alias in folded:
            name = _end_of_chain(alias, folded)
            if fold(name) in self._pins or _ITS_PIN.fullmatch(name):
                self._pinned[alias] = self._pins.setdefault(fold(name), name)
            else:
                self.renamed[alias] = name
        self.bearers: dict[str, set[str]] = defaultdict(set)  # the PINs that each name stands beside
        for player, pin in self.written:
            if player and pin:
                self.bearers[self.key(player)].add(self.pin(pin))

    @property
    def aliases(self) -> list[str]:
        return [*self.renamed, *self._pinned]

    def key(self, name: str) -> str:
        """What all spellings and aliases of a name share."""
        key = fold(name)
        return fold(self.renamed[key]) if key in self.renamed else key

    def pin(self, written: str) -> str:
        key = fold(written)
        return self._pinned.get(key) or self._pins.get(key, written)

    def pins_for(self, name: str) -> list[str]:
        """The PINs that a name alone could stand for. Sheets also give a PIN where a name belongs."""
        key = self.key(name)
        if key in self._pinned:
            return [self._pinned[key]]
        return sorted(self.bearers.get(key, ())) or ([self._pins[key]] if key in self._pins else [])

    def candidates(self, name: str | None, pin: str | None = None, likely: Collection[str] = ()) -> list[str]:
        """The ids that a name and a PIN could stand for. If any are `likely`, as in the same event, only those."""
        if pin or not name:
            return [self.pin(pin)] if pin else []
        pins = self.pins_for(name)
        return [each for each in pins if each in likely] or pins or [NAME_ID + self.key(name)]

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
