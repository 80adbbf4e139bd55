"""Finds the player, event or other thing that a user names, or raises an error that suggests a similar name.

We look in the warehouse first, as that is quick. After that the package `names` decides, as it does in a build.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from its_analytics.errors import InputError
from its_analytics.names.events import find_events
from its_analytics.names.pins import pin_key, unpadded
from its_analytics.text import fold, nearest, term
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Row
from its_analytics.words import did_you_mean, suggest

if TYPE_CHECKING:
    from its_analytics.ingest.context import Context
    from its_analytics.ingest.ingested import Ingested

Day = dt.date | str


def one_of(what: str, text: str, names: Iterable[str]) -> str:
    text, names = str(text), list(names)
    for name in names:
        if term(name) == term(text):
            return name
    hint = did_you_mean(text, names)
    if not hint and 0 < len(names) < 12:
        hint = f" There are: {', '.join(names)}."
    raise InputError(f'There is no {what} "{text}".{hint}')


def as_day(day: Day | None) -> dt.date | None:
    if isinstance(day, dt.datetime):
        return day.date()
    try:
        return dt.date.fromisoformat(day) if isinstance(day, str) else day
    except ValueError:
        raise InputError(f'"{day}" is not a date. Write it as 2025-03-15.') from None


def with_other_zeros(pin: str, ids: Iterable[str]) -> list[str]:
    """Returns the ids that are this PIN but for leading zeros. A build joins the two where the name agrees."""
    return [each for each in ids if unpadded(pin_key(each)) == unpadded(pin_key(pin))]


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict[str, list[str]](list)
    for key, player in pairs:
        if player not in groups[key]:
            groups[key].append(player)
    return dict(groups)


class Lookup:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    @cached_property
    def context(self) -> "Context":
        """The workspace's aliases and season files. If those cannot be read, we use the shipped ones."""
        from its_analytics.ingest.context import context_of
        from its_analytics.ingest.read.files import find_files

        files = self.reader.rule_files or find_files(self.reader.folders.raw, results=False)
        with suppress(InputError):
            return context_of([file for file in files if file.role not in ("players", "events", "lists")])
        return context_of([])

    @cached_property
    def player_names(self) -> dict[str, str]:
        return dict(self.reader.rows("SELECT player_id, player_name FROM players").rows)

    @cached_property
    def _other_names(self) -> list[tuple[str, str]]:
        """Folded aliases, earlier names and earlier PINs, each with its player's id."""
        return self.reader.rows("SELECT name, player_id FROM internal.other_names").rows

    @cached_property
    def _ids_by_name(self) -> dict[str, list[str]]:
        """The keys are folded. An alias or an earlier name goes before a current one."""
        current = _grouped((fold(name), player) for player, name in self.player_names.items())
        return current | _grouped(self._other_names)

    @cached_property
    def _ids_by_text(self) -> dict[str, list[str]]:
        """The keys are folded. An id goes before any name."""
        return self._ids_by_name | {fold(player): [player] for player in self.player_names}

    @cached_property
    def _ids_by_pin(self) -> dict[str, list[str]]:
        """The keys are those of `pin_key`. Among the other names, we take any with a digit for an earlier PIN."""
        earlier = [(text, player) for text, player in self._other_names if any(map(str.isdigit, text))]
        current = self.reader.rows("SELECT pin, player_id FROM players WHERE pin NOTNULL").rows
        return _grouped((pin_key(pin), player) for pin, player in (*current, *earlier))

    @cached_property
    def _raw(self) -> "Ingested | None":
        """The raw files, if there are anonymous players. Only those files know their real names and PINs."""
        if not self.reader.column("FROM players WHERE anonymous LIMIT 1"):
            return None
        from its_analytics.ingest.pipeline import ingest
        from its_analytics.ingest.read.files import find_files

        with suppress(InputError):
            return ingest(find_files(self.reader.folders.raw), lookalikes=0)
        return None

    def players(self, text: str) -> list[str]:
        """Returns the ids of all whom a name, an alias or a PIN in any spelling could stand for."""
        if found := self._ids_by_text.get(fold(text)):
            return found
        if raw := self._raw:
            ids = [raw.hidden.get(player, player) for player in raw.directory.named(text)]
            if found := [player for player in ids if player in self.player_names]:
                return found
        return self._ids_by_pin.get(pin_key(text), [])

    def _waiting_names(self) -> set[str]:
        names = self.reader.column("SELECT unnest([player_1, player_2]) FROM held")
        return {fold(name) for name in names if name}

    def player(self, text: str) -> str:
        found = self.players(text)
        if len(found) > 1:
            raise InputError(f'Several players are called "{text}": {", ".join(found)}. Give the PIN.')
        if not found and fold(text) in self._waiting_names():
            raise InputError(
                f'The results of "{text}" have a doubt or an error, and do not count yet. Run `its review`.'
            )
        if not found:
            raise InputError(f'There is no player "{text}".{suggest(self.nearest_player(text))}')
        return found[0]

    def nearest_player(self, text: str) -> str | None:
        """The current name of the player whose name, alias or earlier name is most like the text."""
        near = nearest(text, self._ids_by_name)
        return self.player_names[self._ids_by_name[near][0]] if near else None

    def events(self, text: str, season: str | None) -> list[Row]:
        """Returns the events with that name or id, the latest first. There is at least one."""
        season = self.reader.season(season) if season else None
        query = "FROM events WHERE $season IS NULL OR season = $season ORDER BY start_date DESC, event_id"
        events = self.reader.rows(query, {"season": season}).dicts()
        if found := find_events(text, events):
            return found
        if held := find_events(text, self.reader.rows("SELECT DISTINCT event_id, event_name FROM held").dicts()):
            raise InputError(
                f'Nothing of "{text}" is published yet.', self.reader.waiting(event_id=held[0]["event_id"])
            )
        where = f" in season {season}" if season else ""
        raise InputError(f'There is no event "{text}"{where}.{did_you_mean(text, {e["event_name"] for e in events})}')

    def played(self, kind: Literal["faction", "scenario"], text: str, season_id: str, more: Iterable[str] = ()) -> str:
        """Finds a faction or a scenario, also by an alias or in another language."""
        played = self.reader.column(f"SELECT DISTINCT {kind} FROM {kind}_stats ORDER BY 1") + list(more)
        if term(text) not in map(term, played):
            from its_analytics.names.factions import Factions
            from its_analytics.names.scenarios import Scenarios

            rules, aliases = self.context.rules, self.context.aliases
            names = Factions(aliases) if kind == "faction" else Scenarios(aliases)
            season = rules.seasons.get(season_id, rules.latest)
            text = names.find(text, season, season.edition(dt.date.max)) or names.unaliased(text)
        return one_of(f"game with the {kind}", text, played)

    def extra(self, text: str) -> str:
        played = self.reader.column("SELECT DISTINCT unnest(string_split(extras, '|')) FROM events ORDER BY 1")
        if term(text) not in map(term, played):
            from its_analytics.names.extras import known_extras

            text = known_extras(self.context.rules, self.context.aliases).get(term(text), text)
        return one_of("event with the extra", text, played)

    def country(self, text: str) -> str:
        from its_analytics.names.countries import country_names, find_country
        from its_analytics.names.vocabulary import aliases_by_term

        code = find_country(text) or find_country(
            aliases_by_term(self.context.aliases, "country").get(term(text), text)
        )
        if not code:
            hint = did_you_mean(text, country_names())
            raise InputError(f'"{text}" is not a country that we know. Write its two-letter code, such as ES.{hint}')
        return code

    @cached_property
    def area_names(self) -> dict[str, str]:
        return dict(self.reader.rows("SELECT DISTINCT area, area_name FROM players WHERE area NOTNULL ORDER BY 1").rows)

    def area(self, text: str) -> str:
        """Finds an area by its code, or by its name within any country that has an area here."""
        from its_analytics.names.areas import find_area

        meant = (find_area(text, country) for country in sorted({code[:2] for code in self.area_names}))
        found = sorted({area.code for area in meant if area and area.code in self.area_names})
        if len(found) > 1:
            raise InputError(f'"{text}" could be {" or ".join(found)}.')
        return found[0] if found else one_of("player with the area", text, self.area_names)

    def club(self, text: str) -> str:
        clubs = self.reader.column("SELECT DISTINCT club FROM players WHERE club NOTNULL ORDER BY 1")
        return one_of("club", text, clubs)

    def region(self, text: str, season: str) -> str:
        regions = self.reader.column("SELECT DISTINCT region FROM regions WHERE season = ? ORDER BY 1", [season])
        return one_of("region", text, regions)
