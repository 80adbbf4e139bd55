"""The rulings of one reading: which event and which players each is about, and which doubt it answers."""

import datetime as dt
from collections import defaultdict
from typing import Any

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.identify.events import Group
from its_analytics.ingest.rulings import Doubt, Match, Ruling
from its_analytics.names.events import event_key
from its_analytics.names.players import NAME_ID, Players
from its_analytics.rules.load import Rules
from its_analytics.text import fold

_ANSWERS = ("same", "different", "keep")  # what is annulled raises no doubt


def cited(player: str, name: str | None) -> str:
    """How a ruling names a player: by PIN, if they have one."""
    return name if name and player.startswith(NAME_ID) else player.removeprefix(NAME_ID)


class RulingMatcher:
    def __init__(self, rulings: list[Ruling], rules: Rules, findings: Findings) -> None:
        self.rulings, self.rules, self.findings = rulings, rules, findings
        self.matched: dict[int, Match] = {}  # by the ruling's address
        self.directory = Players([], {})
        self._groups: list[Group] = []
        self._by_name: dict[str, list[int]] = {}  # filled when a ruling first asks
        self._answers: dict[str, list[Ruling]] | None = None

    def of(self, kind: str) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.ruling == kind]

    def set_events(self, groups: list[Group]) -> None:
        self._groups, self._by_name = groups, {}

    def events(self, ruling: Ruling) -> list[int]:
        """Those of its name or id that hold its date."""
        if not self._by_name:
            for n, group in enumerate(self._groups):
                for name in (group.key.name, group.id):
                    self._by_name.setdefault(name, []).append(n)
        found = self._by_name.get(event_key(ruling.event or ""), [])
        dates = [self._groups[n].dates for n in found]
        return [
            n for n, days in zip(found, dates, strict=True) if not ruling.date or days[0] <= ruling.date <= days[-1]
        ]

    def event(self, ruling: Ruling) -> int | None:
        found = self.events(ruling)
        if len(found) > 1:
            self.findings.add("ruling_unclear", ruling.at, options=[self._groups[n].id for n in found])
        return found[0] if len(found) == 1 else None

    def match(self, event_n: int | None, player: str | None = None, other: str | None = None) -> Match:
        if event_n is None:
            return Match(player_id=player, other_id=other)
        group = self._groups[event_n]
        season = group.season or next((season.id for season in self.rules.holding(group.dates[0])), None)
        return Match(season, group.id, player, other)

    def about(self, kind: str, event_n: int, date: dt.date | None = None) -> Ruling:
        """A ruling on that event and no other."""
        group = self._groups[event_n]
        ruling = Ruling(kind, group.name, date or group.dates[0])
        return ruling if self.events(ruling) == [event_n] else ruling._replace(event=group.id)

    def player(self, ruling: Ruling, text: str | None, among: set[str] | None = None) -> str | None:
        found = [each for each in self.directory.named(text or "") if among is None or each in among]
        if len(found) > 1:
            self.findings.add("ruling_unclear", ruling.at, options=found)
        return found[0] if len(found) == 1 else None

    def _people(self, ruling: Ruling, by_id: bool) -> set[str]:
        texts = [text for text in (ruling.player, ruling.other) if text]
        ids = [self.directory.named(text) if by_id else [] for text in texts]
        return {own[0] if len(own) == 1 else self.directory.key(text) for text, own in zip(texts, ids, strict=True)}

    def _keys(self, ruling: Ruling) -> set[str]:
        """What a ruling and a doubt that it answers have at least one of."""
        people = self._people(ruling, True) | self._people(ruling, False)
        return people or {event_key(ruling.event or ruling.value or "")}

    def _speaks_of(self, ruling: Ruling, subject: Ruling) -> bool:
        """Whether all that the ruling names is the doubt's."""
        if ruling.event and event_key(ruling.event) != event_key(subject.event or ""):
            return False
        if subject.event and not ruling.event and ruling.ruling == "keep":
            return False
        if ruling.round not in (None, subject.round) or (ruling.date not in (None, subject.date) and not ruling.round):
            return False
        if ruling.value and fold(ruling.value) != fold(subject.value or ""):
            return False
        if not ruling.player or not subject.player:
            return ruling.player == subject.player
        named = 2 if subject.other else 1  # two names under one PIN are told apart only by their text
        for by_id in (False, True):
            own, theirs = self._people(ruling, by_id), self._people(subject, by_id)
            if len(theirs) == named and (own == theirs or (own < theirs and ruling.event and not ruling.other)):
                return True
        return False

    def answer(self, subject: Ruling) -> Ruling | None:
        """The last ruling that answers a doubt. Ask only once the directory is complete."""
        if not self.rulings:
            return None
        if self._answers is None:
            self._answers = defaultdict(list)
            for ruling in (ruling for ruling in self.rulings if ruling.ruling in _ANSWERS):
                for key in self._keys(ruling):
                    self._answers[key].append(ruling)
        near = {ruling for key in self._keys(subject) for ruling in self._answers.get(key, ())}
        found = sorted((ruling for ruling in near if self._speaks_of(ruling, subject)), key=lambda each: each.at)
        for ruling in found:
            self.matched.setdefault(ruling.at, self._plain_match(ruling) or Match())
        return found[-1] if found else None

    def ask(self, code: str, at: int, doubt: Doubt, /, **fields: Any) -> None:
        """Raises a doubt, unless a ruling answers it."""
        if not self.answer(doubt.yes):
            self.findings.ask(code, at, doubt, **fields)

    def _plain_match(self, ruling: Ruling) -> Match | None:
        """Its event and players, if all that it names exist."""
        events = self.events(ruling)
        people = [self.directory.named(text) if text else None for text in (ruling.player, ruling.other)]
        if (ruling.event and not events) or [] in people or not (ruling.event or ruling.player):
            return None
        one, other = (ids[0] if ids and len(ids) == 1 else None for ids in people)
        return self.match(events[0] if len(events) == 1 else None, one, other)

    def close(self) -> None:
        """Takes back the doubts that are answered, and warns of the rulings that match nothing."""
        if not self.rulings:
            return
        self.findings.withdraw(lambda finding: bool(finding.doubt and self.answer(finding.doubt.yes)))
        unclear = {finding.at for finding in self.findings if finding.code == "ruling_unclear"}
        for ruling in self.rulings:
            if ruling.at in self.matched or ruling.at in unclear:
                continue
            if (
                ruling.ruling in ("keep", "different")
                and (match := self._plain_match(ruling))
                and not (match.other_id and match.other_id == match.player_id)
            ):
                self.matched[ruling.at] = match
            else:
                named = [
                    text
                    for text in (ruling.event, ruling.date, ruling.round, ruling.player, ruling.other, ruling.value)
                    if text
                ]
                self.findings.add("ruling_unmatched", ruling.at, kind=ruling.ruling, named=named)
