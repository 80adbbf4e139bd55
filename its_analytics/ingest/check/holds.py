"""Works out what must wait. Each problem's `outcome` in words/problems/ says whether a game or its event waits."""

from collections import Counter
from dataclasses import dataclass, field

from its_analytics.ingest.check.places import Places
from its_analytics.ingest.findings import EVENT_WAITS, Finding
from its_analytics.ingest.identify.stage import Identified
from its_analytics.ingest.recognise.reading import FINAL_TABLE
from its_analytics.ingest.rulings import LEAGUE, Doubt, Ruling
from its_analytics.ingest.schema import EVENT_FACTS
from its_analytics.ingest.sources import Sources, row_of
from its_analytics.names.cuts import CUT
from its_analytics.names.events import event_key


@dataclass
class Waiting:
    """The events, rows and games that wait, each with the first finding that makes it wait."""

    events: dict[int, Finding] = field(default_factory=dict)  # by `event_n`
    rows: dict[int, Finding] = field(default_factory=dict)  # by address
    games: dict[int, Finding] = field(default_factory=dict)  # by `n`

    def __bool__(self) -> bool:
        return bool(self.events or self.rows or self.games)

    def add(self, other: "Waiting") -> None:
        for own, more in ((self.events, other.events), (self.rows, other.rows), (self.games, other.games)):
            for key, finding in more.items():
                own.setdefault(key, finding)


class Holds:
    def __init__(self, identified: Identified, sources: Sources) -> None:
        self._identified, self._sources = identified, sources
        self._matcher, self._findings = identified.matcher, identified.matcher.findings
        self.places = Places(identified, sources)

    def _extent(self, finding: Finding) -> Waiting:
        """Returns what waits for a doubt. A final table waits as a whole, unless its event also has games."""
        addresses = finding.held_addresses
        events = {n for at in addresses for n in self.places.events(at)}
        if finding.entry["outcome"] == EVENT_WAITS:
            return Waiting(events=dict.fromkeys(events, finding))
        if "n" in finding.fields:
            return Waiting(games={finding.fields["n"]: finding})
        in_tables = [at for at in addresses if self._sources.of(at).layout == FINAL_TABLE]
        tables = {n for at in in_tables for n in self.places.events(at)}
        if tables:
            tables -= self.places.events_with_games
        return Waiting(dict.fromkeys(tables, finding), {at: finding for at in addresses if at not in in_tables})

    def _ruling_to_keep(self, finding: Finding, extent: Waiting) -> Ruling:
        """The ruling names the game or the event and the kind of doubt, so that it answers no other doubt."""
        at = finding.addresses[0]
        value = finding.fields.get(finding.entry.get("value", "")) or self._sources.of(at).sheet
        doubted = f"{finding.code} {value}" if value else finding.code
        row = None if extent.events else self.places.row(finding.held_addresses[0])
        if "n" in finding.fields and not extent.events:
            row = self.places.game(finding.fields["n"])
        if row and row["event_n"] is not None and row["id_1"] and row["id_2"]:
            number = row["round"] if (row["round"] or CUT) < CUT else None
            return self._matcher.ruling_to_keep(row)._replace(round=number, value=doubted)
        if events := self.places.events(finding.held_addresses[0]):
            return self._matcher.about("keep", min(events))._replace(value=doubted)
        return Ruling("keep", value=f"{doubted} {self._sources.of(at).file.name}")

    def ask(self) -> None:
        """Adds a question to each waiting finding that lacks one, unless a `keep` ruling has already answered it."""
        sizes = Counter[int]()

        def with_question(finding: Finding) -> Finding:
            if finding.doubt:
                return finding
            if not sizes:
                sizes.update(dict(self._identified.rows["event_n"].value_counts().iter_rows()))
            extent = self._extent(finding)
            keep = self._ruling_to_keep(finding, extent)
            is_only_checked = not extent and finding.code == "unread_games"  # the games stand beside that table
            if is_only_checked or self._matcher.answer(keep, kinds=["keep"]):
                return finding._replace(is_kept=True)
            games = sum(sizes[n] for n in extent.events) + len(extent.rows) + len(extent.games)
            return finding._replace(doubt=Doubt(keep, None, games))

        self._findings.revise(with_question)
        damaged = {each.addresses[0] for each in self._findings if each.waits and each.entry.get("excuses_errors")}
        self._findings.excuse_errors({at for at in damaged if self._sources.of(at).file.role == "results"})

    def for_doubts(self) -> Waiting:
        waiting = Waiting()
        for finding in self._findings:
            if finding.waits:
                waiting.add(self._extent(finding))
        return waiting

    def _events_of_error(self, at: int) -> set[int]:
        """A row that could not be placed may belong to any event of its name, and so may an unreadable file."""
        file, row = self._sources.of(at).file, self.places.row(at)
        if file.role != "results":
            return self.places.events(at) if file.role == "events" else set()
        if row and row["event_n"] is not None:
            return {row["event_n"]}
        name = event_key((row and row["event"]) or file.stem)
        by_name = {n for n, group in enumerate(self._identified.groups) if group.key.name == name}
        if row and row["event"]:
            return by_name or self.places.events(at)
        return by_name | (self.places.events(at) if row_of(at) else self.places.events_of_file(file.name))

    def for_errors(self) -> Waiting:
        """With --skip-invalid, an error in a league's row makes that row wait. Any other makes its event wait."""
        waiting = Waiting()
        errors = [finding for finding in self._findings if finding.severity == "error" and finding.at is not None]
        leagues = set(self._identified.events.filter(kind=LEAGUE)["event_n"])
        by_address = {at: error for error in reversed(errors) for at in (*error.addresses[:1], *error.held_addresses)}
        for at in sorted(self._findings.failed | by_address.keys()):
            # One error may stand for several rows, as a date that cannot be read does.
            error = by_address.get(at) or next(each for each in errors if self._is_same_file(each, at))
            is_game = self.places.row(at) is not None
            if is_game:
                waiting.rows |= dict.fromkeys([*self.places.reports_of_game(at), at], error)
            is_about_event = error.entry.get("whole_event") or error.fields.get("quantity") in EVENT_FACTS
            for n in self._events_of_error(at):
                if n not in leagues or is_about_event or not is_game:
                    waiting.events.setdefault(n, error)
        return waiting

    def _is_same_file(self, finding: Finding, at: int) -> bool:
        return self._sources.of(finding.addresses[0]).file.name == self._sources.of(at).file.name
