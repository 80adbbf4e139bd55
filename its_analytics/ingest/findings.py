"""What is wrong with the input, as data. Each code's severity and words are in words/problems/."""

from collections.abc import Callable, Collection, Iterator, Mapping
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


class Findings:
    """The record of one reading: the sheets that were seen, and what was found in them."""

    def __init__(self, sources: Sources | None = None) -> None:
        self.sources = sources or Sources()
        self.failed: set[int] = set()  # the addresses with an error
        self.left_out: dict[int, Finding] = {}  # the one finding that accounts for each row that is not loaded
        self._found: list[Finding] = []

    def __iter__(self) -> Iterator[Finding]:
        return iter(self._found)

    def codes(self) -> set[str]:
        return {finding.code for finding in self._found}

    def add(self, code: str, at: int | None = None, /, **fields: Any) -> None:
        self._record(Finding(code, at, fields))

    def ask(self, code: str, at: int, doubt: Doubt, /, **fields: Any) -> None:
        self._record(Finding(code, at, fields, doubt))

    def _record(self, finding: Finding) -> None:
        code, at = finding.code, finding.at
        self._found.append(finding)
        if at is not None and finding.severity == "error":
            self.failed.add(at)
        if at is not None and words.catalogue("problems")[code].get("left_out"):
            self.left_out.setdefault(at, finding)

    def each(self, code: str, rows: pl.DataFrame, /, **fields: Any) -> None:
        """One finding per row, whose columns are its fields. A keyword is a further field: a value or an expression."""
        if rows.is_empty():
            return
        rows = rows.with_columns(
            **{name: value if isinstance(value, pl.Expr) else pl.lit(value) for name, value in fields.items()}
        )
        for row in (
            rows.select("at", *words.fields_of(code, fields.get("why")))
            .sort("at", maintain_order=True)
            .iter_rows(named=True)
        ):
            self.add(code, row.pop("at"), **row)

    def withdraw(self, is_settled: Callable[[Finding], bool]) -> None:
        """Takes back what something read later has settled. A finding that accounts for a row stays."""
        kept = []
        for finding in self._found:
            if not is_settled(finding) or self.left_out.get(finding.at or 0) is finding:
                kept.append(finding)
            elif finding.severity == "error":
                self.failed.discard(finding.at or 0)
        self._found = kept
        self.failed.update(each.at for each in kept if each.at is not None and each.severity == "error")

    def annul(self, addresses: Collection[int], there: int) -> None:
        """Leaves rows out by the ruling `there`. Whatever is wrong with them no longer matters."""
        self.withdraw(lambda finding: any(at in addresses for at in finding.addresses))
        for at in sorted(addresses):
            if at not in self.left_out:
                self.add("annulled", at, there=there)

    def refuse(self, sheet_at: int, fault: Unreadable) -> None:
        """Fails a whole sheet, though the fault may name one row of it."""
        self.add(fault.code, sheet_at + (fault.row or 0), **fault.fields)
        self.failed.add(sheet_at)

    def mark_loaded(self, addresses: pl.Series) -> None:
        """A row with several games counts as loaded if any of them is."""
        for at in addresses.filter(addresses.is_in(list(self.left_out))).unique():
            del self.left_out[at]

    def has_no_error(self) -> pl.Expr:
        """Rows without an error so far: one mistake should not set off a chain of others."""
        return ~pl.col("at").is_in(list(self.failed)) if self.failed else pl.lit(True)

    def place(self, at: int) -> str:
        """Where a row is, in words."""
        source = self.sources.of(at)
        return Problem("note", "", "", file=source.file.name, sheet=source.sheet, row=row_of(at)).place

    def in_words(
        self, finding: Finding, fields: Mapping[str, Any] | None = None, shown: Callable[[str], str] = str
    ) -> Problem:
        """`fields` may stand in for the finding's own, and the names of files and sheets go through `shown`."""

        def placed(problem: Problem, at: int) -> Problem:
            source = self.sources.of(at)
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
        return [self.in_words(finding) for finding in self._found]
