"""What is wrong with the input, as data. Each code's severity and words are in words/problems/."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import polars as pl

from its_analytics import words
from its_analytics.errors import Problem, Severity
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.rulings import Doubt
from its_analytics.ingest.sources import Sources, row_of

GAME_WAITS, EVENT_WAITS = "game waits", "event waits"


class Finding(NamedTuple):
    """One problem in the input. Three keys of `fields` do more than fill in its message:

    `there` is the address of a second row that the problem is about.
    `holds` lists the addresses whose games or events wait. The default is the finding's own address.
    `n` is the position of the one game that waits, as a row may hold several.
    """

    code: str
    at: int | None  # the address of its row or sheet
    fields: Mapping[str, Any]
    doubt: Doubt | None = None
    is_kept: bool = False  # A ruling says to keep the doubted rows, so they do not wait.

    @property
    def entry(self) -> dict[str, Any]:
        return words.catalogue("problems")[self.code]

    @property
    def severity(self) -> Severity:
        severity: Severity = self.entry["severity"]
        return severity

    @property
    def waits(self) -> bool:
        return self.entry["outcome"] in (GAME_WAITS, EVENT_WAITS) and not self.is_kept

    @property
    def addresses(self) -> list[int]:
        return [at for at in (self.at, self.fields.get("there")) if at is not None]

    @property
    def held_addresses(self) -> list[int]:
        return list(self.fields.get("holds") or self.addresses[:1])


class Deferred(NamedTuple):
    finding: Finding
    unless_given: str | None  # If another source gives this fact of the event, the finding is dropped.


class Findings:
    """Collects the problems of one ingest."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources  # We need them only to say where a problem is.
        self.failed: set[int] = set()  # the addresses with an error
        self.left_out: dict[int, Finding] = {}  # For each row that is not loaded, one finding says why.
        self.deferred: list[Deferred] = []
        self.unread_wishes: list[int] = []  # sheets that speak of anonymity; they matter if they name a player
        self._found: list[Finding] = []
        self._silenced: set[int] = set()  # positions in `_found`

    def __iter__(self) -> Iterator[Finding]:
        return (finding for n, finding in enumerate(self._found) if n not in self._silenced)

    def codes(self) -> set[str]:
        return {finding.code for finding in self}

    def add(self, code: str, at: int | None = None, /, **fields: Any) -> None:
        self.record(Finding(code, at, fields))

    def defer(self, finding: Finding, unless_given: str | None = None) -> None:
        """Hands a possible problem on to `identify`, the first stage that knows the rulings and the events' facts."""
        self.deferred.append(Deferred(finding, unless_given))

    def record(self, finding: Finding) -> None:
        self._found.append(finding)
        if finding.at is None:
            return
        if finding.severity == "error":
            self.failed.add(finding.at)
        if finding.entry.get("left_out"):
            self.left_out.setdefault(finding.at, finding)

    def each(self, code: str, rows: pl.DataFrame, /, **fields: Any) -> None:
        """Adds a finding for each row, with its columns as fields. Keywords add values or expressions as fields."""
        if rows.is_empty():
            return
        rows = rows.with_columns(
            **{name: value if isinstance(value, pl.Expr) else pl.lit(value) for name, value in fields.items()}
        )
        extent = [name for name in ("holds", "n") if name in rows.columns]
        rows = rows.select("at", *extent, *words.fields_of(code, fields.get("why")))
        for row in rows.sort("at", maintain_order=True).iter_rows(named=True):
            self.add(code, row.pop("at"), **row)

    def _silence(self, addresses: set[int], only: Callable[[Finding], bool] = bool) -> None:
        for n, finding in enumerate(self._found):
            is_about_them = not addresses.isdisjoint(finding.addresses) and only(finding)
            if is_about_them and not self._accounts_for_row(finding):
                self._silenced.add(n)
                self.failed.discard(finding.at or 0)
        self.failed |= {finding.at for finding in self if finding.at is not None and finding.severity == "error"}

    def _accounts_for_row(self, finding: Finding) -> bool:
        return self.left_out.get(finding.at or 0) is finding

    def drop_rows(self, addresses: set[int], code: str, ruling_at: int) -> None:
        """Notes that a ruling drops these rows, and silences their other problems."""
        self._silence(addresses)
        self.revise(lambda each: each._replace(doubt=None, is_kept=True) if each.at in addresses else each)
        for at in sorted(addresses - self.left_out.keys()):
            self.add(code, at, there=ruling_at)

    def excuse_errors(self, addresses: set[int]) -> None:
        """Silences the errors of damaged rows, since the damage is their cause and is already reported."""
        if addresses & self.failed:
            self.failed -= addresses
            self._silence(addresses, lambda each: each.severity == "error" and not each.entry.get("whole_event"))

    def revise(self, change: Callable[[Finding], Finding]) -> None:
        """Applies `change` to each finding that makes something wait, to add its question or its answer."""
        for n, finding in enumerate(self._found):
            if n in self._silenced or not finding.waits:
                continue
            self._found[n] = changed = change(finding)
            if self._accounts_for_row(finding):
                self.left_out[finding.at or 0] = changed
            elif changed.is_kept:
                self._silenced.add(n)

    def refuse(self, sheet_at: int, fault: Unreadable) -> None:
        """Marks a whole sheet as failed, even if the fault is in one row."""
        self.add(fault.code, sheet_at + (fault.row or 0), **fault.fields)
        self.failed.add(sheet_at)

    def mark_loaded(self, addresses: pl.Series) -> None:
        """A row with several games counts as loaded if any of them is."""
        for at in addresses.filter(addresses.is_in(list(self.left_out))).unique():
            del self.left_out[at]

    def has_no_error(self) -> pl.Expr:
        """Selects the rows without an error so far, since one mistake should not set off a chain of others."""
        return ~pl.col("at").is_in(list(self.failed)) if self.failed else pl.lit(True)

    def _located(self, problem: Problem, at: int, shown: Callable[[str], str]) -> Problem:
        source = self._sources.of(at)
        return problem._replace(
            file=shown(source.file.name), sheet=source.sheet and shown(source.sheet), row=row_of(at)
        )

    def place(self, at: int, shown: Callable[[str], str] = str) -> str:
        """Says in words where a row is."""
        return self._located(Problem("note", "", ""), at, shown).place

    def in_words(
        self, finding: Finding, fields: Mapping[str, Any] | None = None, shown: Callable[[str], str] = str
    ) -> Problem:
        """Turns a finding into a message. `fields` may replace its own, and `shown` may censor file and sheet names."""
        fields = dict(fields or finding.fields)
        if "there" in fields:
            fields["there"] = self.place(fields["there"], shown)
        problem = words.problem(finding.code, **fields)
        if finding.at is None:
            return problem
        return self._located(problem, finding.at, shown)._replace(left_out=self._accounts_for_row(finding))

    def problems(self) -> list[Problem]:
        return [self.in_words(finding) for finding in self]
