"""What is wrong with the input, as data. Each code's severity and words are in words/problems/."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import polars as pl

from its_analytics import words
from its_analytics.errors import Problem, Severity
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.rulings import Doubt
from its_analytics.ingest.sources import Sources, row_of


class Finding(NamedTuple):
    code: str
    at: int | None  # the address of its row or sheet
    fields: Mapping[str, Any]  # `there` is the address of another row that it speaks of
    doubt: Doubt | None = None

    @property
    def severity(self) -> Severity:
        severity: Severity = words.catalogue("problems")[self.code]["severity"]
        return severity

    @property
    def addresses(self) -> list[int]:
        return [at for at in (self.at, self.fields.get("there")) if at is not None]


class Deferred(NamedTuple):
    finding: Finding
    unless_given: str | None  # an event's fact, whose value from another source would end the problem


class Findings:
    """What one reading of the files has found. Stages only add to it."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources  # only to say where a problem is
        self.failed: set[int] = set()  # the addresses with an error
        self.left_out: dict[int, Finding] = {}  # the one finding that accounts for each row that is not loaded
        self.deferred: list[Deferred] = []
        self._found: list[Finding] = []
        self._about_annulled: set[int] = set()  # positions in `_found`

    def __iter__(self) -> Iterator[Finding]:
        return (finding for n, finding in enumerate(self._found) if n not in self._about_annulled)

    def codes(self) -> set[str]:
        return {finding.code for finding in self}

    def add(self, code: str, at: int | None = None, /, **fields: Any) -> None:
        self.record(Finding(code, at, fields))

    def ask(self, code: str, at: int, doubt: Doubt, /, **fields: Any) -> None:
        self.record(Finding(code, at, fields, doubt))

    def defer(self, finding: Finding, unless_given: str | None = None) -> None:
        """Hands a possible problem on to `identify`, the first stage that knows the rulings and the events' facts."""
        self.deferred.append(Deferred(finding, unless_given))

    def record(self, finding: Finding) -> None:
        self._found.append(finding)
        if finding.at is None:
            return
        if finding.severity == "error":
            self.failed.add(finding.at)
        if words.catalogue("problems")[finding.code].get("left_out"):
            self.left_out.setdefault(finding.at, finding)

    def each(self, code: str, rows: pl.DataFrame, /, **fields: Any) -> None:
        """One finding per row, whose columns are its fields. A keyword is a further field: a value or an expression."""
        if rows.is_empty():
            return
        rows = rows.with_columns(
            **{name: value if isinstance(value, pl.Expr) else pl.lit(value) for name, value in fields.items()}
        )
        rows = rows.select("at", *words.fields_of(code, fields.get("why")))
        for row in rows.sort("at", maintain_order=True).iter_rows(named=True):
            self.add(code, row.pop("at"), **row)

    def annul(self, addresses: set[int], ruling_at: int) -> None:
        """Rows that a ruling annuls are no part of the results, so nobody is told what is wrong with them."""
        for n, finding in enumerate(self._found):
            accounts_for_row = self.left_out.get(finding.at or 0) is finding
            if not addresses.isdisjoint(finding.addresses) and not accounts_for_row:
                self._about_annulled.add(n)
                self.failed.discard(finding.at or 0)
        self.failed |= {finding.at for finding in self if finding.at is not None and finding.severity == "error"}
        for at in sorted(addresses - self.left_out.keys()):
            self.add("annulled", at, there=ruling_at)

    def refuse(self, sheet_at: int, fault: Unreadable) -> None:
        """Fails a whole sheet, though the fault may name one row of it."""
        self.add(fault.code, sheet_at + (fault.row or 0), **fault.fields)
        self.failed.add(sheet_at)

    def mark_loaded(self, addresses: pl.Series) -> None:
        """A row with several games counts as loaded if any of them is."""
        for at in addresses.filter(addresses.is_in(list(self.left_out))).unique():
            del self.left_out[at]

    def has_no_error(self) -> pl.Expr:
        """Selects the rows without an error so far, since one mistake should not set off a chain of others."""
        return ~pl.col("at").is_in(list(self.failed)) if self.failed else pl.lit(True)

    def place(self, at: int) -> str:
        """Where a row is, in words."""
        source = self._sources.of(at)
        return Problem("note", "", "", file=source.file.name, sheet=source.sheet, row=row_of(at)).place

    def in_words(
        self, finding: Finding, fields: Mapping[str, Any] | None = None, shown: Callable[[str], str] = str
    ) -> Problem:
        """`fields` may stand in for the finding's own, and the names of files and sheets go through `shown`."""

        def placed(problem: Problem, at: int) -> Problem:
            source = self._sources.of(at)
            return problem._replace(
                file=shown(source.file.name), sheet=source.sheet and shown(source.sheet), row=row_of(at)
            )

        fields = dict(fields or finding.fields)
        if "there" in fields:
            fields["there"] = placed(Problem("note", "", ""), fields["there"]).place
        problem = words.problem(finding.code, **fields)
        if finding.at is None:
            return problem
        return placed(problem, finding.at)._replace(left_out=self.left_out.get(finding.at) is finding)

    def problems(self) -> list[Problem]:
        return [self.in_words(finding) for finding in self]
