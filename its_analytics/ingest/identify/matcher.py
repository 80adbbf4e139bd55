"""Matching rulings: which event and which players each is about, and which doubt it answers."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.identify.events import Group
from its_analytics.ingest.rulings import Doubt, Match, Ruling
from its_analytics.names.events import event_key
from its_analytics.names.players import NAME_ID, Players
from its_analytics.rules.load import Rules
from its_analytics.text import fold, nearest

_ANSWERS = ("same", "different", "keep")  # `annul` is left out, since an annulled game raises no doubt.


def cited(player: str, name: str | None) -> str:
    """How a ruling names a player: by PIN, if they have one."""
    return name if name and player.startswith(NAME_ID) else player.removeprefix(NAME_ID)


def _people_in(ruling: Ruling) -> list[str]:
    return [text for text in (ruling.player, ruling.other) if text]


class RulingMatcher:
    def __init__(
        self, rulings: list[Ruling], rules: Rules, directory: Players, groups: list[Group], findings: Findings
    ) -> None:
        self.rulings, self.rules, self.directory, self.findings = rulings, rules, directory, findings
        self.matched: dict[int, Match] = {}  # by the ruling's address
        self._groups = groups
        self._unclear: set[int] = set()

    def of(self, kind: str) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.ruling == kind]

    @cached_property
    def _events_by_name(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for n, group in enumerate(self._groups):
            found[group.key.name].append(n)
        return found

    def events(self, ruling: Ruling) -> list[int]:
        """The events with the ruling's name or id that hold its date."""

        def fits(group: Group) -> bool:
            return not group.is_dropped and (not ruling.date or group.dates[0] <= ruling.date <= group.dates[-1])

        if not ruling.event:
            return []
        key = event_key(ruling.event)
        named = self._events_by_name.get(key) or [n for n, group in enumerate(self._groups) if group.id == key]
        return [n for n in named if fits(self._groups[n])]

    def warn_unclear(self, ruling: Ruling, options: list[str]) -> None:
        self._unclear.add(ruling.at)
        code = "sanction_unclear" if ruling.is_sanction else "ruling_unmatched"
        self.findings.add(code, ruling.at, why="several", kind=ruling.ruling, options=options)

    def event(self, ruling: Ruling) -> int | None:
        """The one event that the ruling is about."""
        found = self.events(ruling)
        if len(found) > 1:
            self.warn_unclear(ruling, [self._groups[n].id for n in found])
        return found[0] if len(found) == 1 else None

    def player(self, ruling: Ruling, text: str | None, among: set[str] | None = None) -> str | None:
        """The one player that a text of the ruling stands for."""
        found = [each for each in self.directory.named(text or "") if among is None or each in among]
        if len(found) > 1:
            self.warn_unclear(ruling, found)
        return found[0] if len(found) == 1 else None

    def match(self, event_n: int | None, player: str | None = None, other: str | None = None) -> Match:
        if event_n is None:
            return Match(player_id=player, other_id=other)
        group = self._groups[event_n]
        by_date = (season.id for season in self.rules.holding(group.dates[0]))
        return Match(group.written_season or next(by_date, None), group.id, player, other)

    def about(self, kind: str, event_n: int, date: dt.date | None = None) -> Ruling:
        """Returns a new ruling that names this event unambiguously."""
        group = self._groups[event_n]
        by_name = Ruling(kind, group.name, date or group.dates[0])
        return by_name if self.events(by_name) == [event_n] else by_name._replace(event=group.id)

    def ruling_to_keep(self, game: Mapping[str, Any]) -> Ruling:
        """Returns a new `keep` ruling that names a game by its event, date, round and players."""
        player, other = (cited(game[f"id_{side}"], game[f"player_{side}"]) for side in (1, 2))
        keep = self.about("keep", game["event_n"], game["date"])
        return keep._replace(round=game["round"], player=player, other=other)

    def name_of_event(self, event_n: int) -> str:
        """Its name, or its id if another event has that name too."""
        group = self._groups[event_n]
        return group.name if self.events(Ruling("keep", group.name)) == [event_n] else group.id

    def _names(self, ruling: Ruling) -> set[str]:
        return {self.directory.key(text) for text in _people_in(ruling)}

    def _ids(self, ruling: Ruling) -> set[str]:
        """Returns the ids of the ruling's players. A text that does not identify one player stays a name."""
        found = {text: self.directory.named(text) for text in _people_in(ruling)}
        return {ids[0] if len(ids) == 1 else self.directory.key(text) for text, ids in found.items()}

    def _index_keys(self, ruling: Ruling) -> set[str]:
        """A ruling and a doubt that it answers share at least one of these."""
        return self._names(ruling) | self._ids(ruling) or {event_key(ruling.event or ruling.value or "")}

    @cached_property
    def _answers_by_key(self) -> dict[str, list[Ruling]]:
        found = defaultdict(list)
        for ruling in self.rulings:
            if ruling.ruling in _ANSWERS:
                for key in self._index_keys(ruling):
                    found[key].append(ruling)
        return found

    def _names_same_people(self, ruling: Ruling, subject: Ruling) -> bool:
        """Within an event, one of a game's two players is enough."""
        if not ruling.player or not subject.player:
            return ruling.player == subject.player
        one_is_enough = bool(ruling.event) and not ruling.other
        for people_of in (self._names, self._ids):  # two names under one PIN differ only as names
            ruled, doubted = people_of(ruling), people_of(subject)
            are_distinct = len(doubted) == len(_people_in(subject))
            if are_distinct and (ruled == doubted or (one_is_enough and ruled < doubted)):
                return True
        return False

    def _is_about(self, ruling: Ruling, subject: Ruling) -> bool:
        """Whether everything that the ruling names is also in the doubt."""
        if ruling.event and event_key(ruling.event) != event_key(subject.event or ""):
            return False
        if ruling.ruling == "keep" and subject.event and not ruling.event:
            return False
        if ruling.round and ruling.round != subject.round:
            return False
        if ruling.date and not ruling.round and ruling.date != subject.date:
            return False
        if ruling.value and fold(ruling.value) != fold(subject.value or ""):
            return False
        return self._names_same_people(ruling, subject)

    def answer(self, subject: Ruling, kinds: Collection[str] = _ANSWERS) -> Ruling | None:
        """Finds the last ruling of those kinds that answers a doubt. `subject` is one of the doubt's answers."""
        if not self.rulings:
            return None
        near = {ruling for key in self._index_keys(subject) for ruling in self._answers_by_key.get(key, ())}
        found = [ruling for ruling in near if ruling.ruling in kinds and self._is_about(ruling, subject)]
        found.sort(key=lambda ruling: ruling.at)
        for ruling in found:
            self.matched.setdefault(ruling.at, self._match_if_all_exist(ruling) or Match())
        return found[-1] if found else None

    def ask(self, code: str, at: int, doubt: Doubt, /, **fields: Any) -> None:
        """Raises a doubt, unless a ruling answers it."""
        if not self.answer(doubt.yes):
            self.findings.record(Finding(code, at, fields, doubt))

    def _match_if_all_exist(self, ruling: Ruling) -> Match | None:
        events = self.events(ruling)
        people = {text: self.directory.named(text) for text in _people_in(ruling)}
        if not (ruling.event or ruling.player) or (ruling.event and not events) or not all(people.values()):
            return None
        ids: dict[str | None, str] = {text: found[0] for text, found in people.items() if len(found) == 1}
        return self.match(events[0] if len(events) == 1 else None, ids.get(ruling.player), ids.get(ruling.other))

    def _match_without_doubt(self, ruling: Ruling) -> Match | None:
        """`keep` and `different` still hold when their doubt has gone, if what they name exists."""
        match = self._match_if_all_exist(ruling) if ruling.ruling in ("keep", "different") else None
        names_one_player_twice = match and match.other_id and match.other_id == match.player_id
        return None if names_one_player_twice else match

    def _near_miss(self, sanction: Ruling) -> str | None:
        """The event or the player that a sanction which matches nothing was probably meant for."""
        if sanction.ruling in ("ban", "decline"):
            known = self.directory.named(sanction.player or "")
            if known:
                is_in_one_season = not sanction.date or len(self.rules.holding(sanction.date)) == 1
                return None if is_in_one_season else known[0]  # they have no results that count
            return nearest(sanction.player or "", {text for pair in self.directory.written for text in pair if text})
        named = [group for group in self._groups if event_key(sanction.event or "") in (group.key.name, group.id)]
        if named:
            return None if any(group.is_dropped for group in named) else named[0].name
        return nearest(sanction.event or "", {group.name for group in self._groups})

    def report_unmatched(self) -> None:
        """Reports the rulings that match nothing. Call it only after every doubt has been asked."""
        for ruling in self.rulings:
            if ruling.at in self.matched or ruling.at in self._unclear:
                continue
            if match := self._match_without_doubt(ruling):
                self.matched[ruling.at] = match
                continue
            cells = (ruling.event, ruling.date, ruling.round, ruling.player, ruling.other, ruling.value)
            named = [cell for cell in cells if cell]
            if ruling.is_sanction and (near := self._near_miss(ruling)):
                self.findings.add("sanction_unclear", ruling.at, why="near", kind=ruling.ruling, named=named, near=near)
            else:
                self.findings.add("ruling_unmatched", ruling.at, why="nothing", kind=ruling.ruling, named=named)
