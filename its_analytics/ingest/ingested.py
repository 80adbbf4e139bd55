"""The result of the ingest."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from its_analytics import words
from its_analytics.errors import Problem
from its_analytics.ingest import privacy
from its_analytics.ingest.army_lists import UNITS
from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.rulings import Match
from its_analytics.ingest.schema import HELD
from its_analytics.ingest.sources import Sources, row_of
from its_analytics.names.players import Players

_MAY_SHOW_A_NAME = ("wish_unread", "wish_column_unread", "name_and_pin_of_two")  # Such errors cannot be skipped.


@dataclass(frozen=True)
class Ingested:
    """Holds what the raw files say. A game or a place with a doubt or an error is only in `held`."""

    context: Context
    sources: Sources
    findings: Findings
    events: pl.DataFrame  # in order of name
    games: pl.DataFrame  # in the order in which they count, with byes and unplayed games
    placings: pl.DataFrame  # the final tables of events without games
    written_standings: pl.DataFrame  # the final tables of events that also have games
    players: pl.DataFrame
    directory: Players
    listed: pl.DataFrame  # players.csv, by player
    seen: pl.DataFrame  # every game and place, even if it waits, so that we can say what a file contains
    matched: dict[int, Match]  # by the address of each ruling that matches something
    held: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema=HELD))
    reasons: list[Finding] = field(default_factory=list)  # why each row of `held` waits
    units: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema=UNITS))  # of the army lists
    starts: dict[tuple[str, str], float] = field(default_factory=dict)  # ratings, by season and real id
    source_files: list[dict[str, Any]] = field(default_factory=list)
    wishes: list[set[str]] = field(default_factory=list)  # for each wish to be anonymous, the `skeleton`s that it hides
    scrub: privacy.Scrub = field(default_factory=privacy.Scrub)

    @property
    def hidden(self) -> dict[str, str]:
        """Maps the real id of each anonymous player to the id that they have in the frames."""
        return self.scrub.public_ids

    @property
    def skipped(self) -> list[str]:
        """The names of the events that have an error."""
        rows = self.held.select("event_name", "reason").iter_rows()
        return sorted({name for name, reason in rows if self.reasons[reason].severity == "error"})

    @property
    def is_empty(self) -> bool:
        return self.events.is_empty() and self.held.is_empty()

    @property
    def can_skip(self) -> bool:
        """Whether every error belongs to some event. An error in aliases.csv, say, could affect any event."""
        failed = self.findings.failed
        if failed and not self.findings.codes().isdisjoint(_MAY_SHOW_A_NAME):
            return False
        roles = {(self.sources.of(at).file.role, bool(row_of(at))) for at in failed}
        return all(role == "results" or (role == "events" and in_one_row) for role, in_one_row in roles)

    @property
    def unreadable(self) -> list[str]:
        """The names of the files in which a whole sheet has failed."""
        return list(dict.fromkeys(self.sources.of(at).file.name for at in self.findings.failed if not row_of(at)))

    @property
    def problems(self) -> list[Problem]:
        return self.in_words(self.findings)

    @property
    def doubts(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.doubt]

    def in_words(self, findings: Iterable[Finding]) -> list[Problem]:
        """Findings as problems that can be published."""
        return [self.scrub.problem(finding, self.findings) for finding in findings]

    def question(self, finding: Finding) -> str:
        """What a doubt asks, in words that can be published. For an error, it is the message and the fix."""
        if "question" not in finding.entry:
            [problem] = self.in_words([finding])
            return f"{problem.message} {problem.fix}".strip()
        if self.scrub.gives_away(finding):
            rows = [self.scrub(self.findings.place(at)) for at in finding.addresses]
            return words.phrase("review", "anonymous", rows=rows)
        return words.question(finding.code, **self.scrub.fields(finding))
