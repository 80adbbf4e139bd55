"""What the raw files say, as the last stage hands it on."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest import privacy
from its_analytics.ingest.check import accounts
from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.rulings import Match
from its_analytics.ingest.sources import Sources
from its_analytics.names.players import Players
from its_analytics.text import term

_KEPT_AS_WRITTEN = ("unknown_faction", "unknown_scenario", "unknown_extra")


@dataclass(frozen=True)
class Ingested:
    """What the raw files say. Events with an error are left out of the frames, whole."""

    context: Context
    sources: Sources
    findings: Findings
    events: pl.DataFrame  # in order of name
    games: pl.DataFrame  # byes and games not yet played too, in the order in which they count
    placings: pl.DataFrame  # the final tables of events without games
    written_standings: pl.DataFrame  # final tables beside games
    players: pl.DataFrame
    directory: Players
    source_files: list[dict[str, Any]]
    skipped: list[str]  # the names of the events left out
    seen: pl.DataFrame  # every game and placing, faulty events' too, for saying what a file held
    matched: dict[int, Match]  # by the address of each ruling that matches something
    scrub: privacy.Scrub = field(default_factory=privacy.Scrub)

    @property
    def hidden(self) -> dict[str, str]:
        """The ids that anonymous players have in the frames, by their real ones."""
        return self.scrub.public_ids

    @property
    def can_skip(self) -> bool:
        return accounts.can_skip(self.sources, self.findings)

    @property
    def unreadable(self) -> list[str]:
        return list(accounts.unreadable_files(self.sources, self.findings))

    @property
    def problems(self) -> list[Problem]:
        return self.in_words(self.findings)

    @property
    def doubts(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.doubt]

    def in_words(self, findings: Iterable[Finding]) -> list[Problem]:
        """Findings as problems that can be published."""
        return [self.scrub.problem(finding, self.findings) for finding in findings]


def conceal(data: Ingested, listed: pl.DataFrame) -> Ingested:
    """Takes anonymous players' names and PINs out of the frames."""
    anonymous = listed.filter("anonymous")
    if anonymous.is_empty():
        return data
    scrub, alike = privacy.scrub_for(anonymous["id"].to_list(), data.context.players, data.players, data.directory)
    joined = [(ruling.player, data.matched.get(ruling.at)) for ruling in data.context.rulings if ruling.joins_people]
    scrub = scrub.knowing(
        (name, m.other_id) for name, m in joined if name and m and m.other_id and m.other_id in scrub.numbers
    )
    data.findings.each("hidden_lookalike", alike)
    data.findings.each("anonymous_absent", anonymous.join(data.players, on="id", how="anti"))
    free_text = {term(f.fields.get("text") or f.fields["extra"]) for f in data.findings if f.code in _KEPT_AS_WRITTEN}
    return replace(
        data,
        events=privacy.hide_in_events(data.events, scrub, free_text),
        games=privacy.hide_in_rows(data.games, scrub, free_text),
        placings=privacy.hide_in_rows(data.placings, scrub, free_text),
        written_standings=privacy.hide_in_rows(data.written_standings, scrub, free_text),
        players=privacy.hide_players(data.players, scrub),
        scrub=scrub,
    )
