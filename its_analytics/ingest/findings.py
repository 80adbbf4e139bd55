"""The record of one reading: which sheets were seen, how they were read, and what was wrong."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from its_analytics.errors import Problem, Severity
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.limits import Unreadable

# A row's address, the column `at`, is its sheet's index × SHEET + its row number.
SHEET = 1 << 32
SHEET_OF = pl.col("at") // SHEET


@dataclass
class Source:
    """One sheet of one file."""

    file: RawFile
    sheet: str | None
    format: str
    layout: str | None = None
    columns: dict[str, list[str]] = field(default_factory=dict)  # canonical name to headers
    unused: list[str] = field(default_factory=list)
    note: str | None = None  # why it is passed over


@dataclass
class Log:
    sources: list[Source] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    failed: set[int] = field(default_factory=set)  # addresses with an error; row 0 stands for the whole file
    left_out: dict[int, int] = field(default_factory=dict)  # each address, and the index of its problem

    def open(self, source: Source) -> int:
        self.sources.append(source)
        return (len(self.sources) - 1) * SHEET

    def source(self, at: int) -> Source:
        return self.sources[at // SHEET]

    def locate(self, at: int, problem: Problem) -> Problem:
        source = self.source(at)
        return problem._replace(file=source.file.name, sheet=source.sheet, row=at % SHEET or None)

    def place(self, at: int) -> str:
        return self.locate(at, Problem("note", "", "")).place

    def add(self, at: int, problem: Problem) -> None:
        if problem.left_out and at in self.left_out:
            problem = problem._replace(left_out=False)  # one entry per row keeps the accounts exact
        self.problems.append(self.locate(at, problem))
        if problem.severity == "error":
            self.failed.add(at)
        if problem.left_out:
            self.left_out[at] = len(self.problems) - 1

    def mark_loaded(self, addresses: pl.Series) -> None:
        """A row with several games counts as loaded if any of them is."""
        for at in addresses.filter(addresses.is_in(list(self.left_out))).unique():
            index = self.left_out.pop(at)
            self.problems[index] = self.problems[index]._replace(left_out=False)

    def unreadable(self, at: int, fault: Unreadable) -> None:
        self.add(at + (fault.row or 0), Problem("error", "unreadable", fault.message, fault.fix, value=fault.value))
        self.failed.add(at)

    def each(
        self,
        rows: pl.DataFrame,
        severity: Severity,
        code: str,
        message: str | Callable[[dict[str, Any]], str],
        fix: str,
        value: str | None = None,
        left_out: bool = False,
    ) -> None:
        """One problem per row. A text `message` is formatted with the row; `value` names a column."""
        for row in rows.sort("at", maintain_order=True).iter_rows(named=True) if rows.height else ():
            text = message.format_map(row) if isinstance(message, str) else message(row)
            written = None if value is None or row[value] is None else str(row[value])
            self.add(row["at"], Problem(severity, code, text, fix, value=written, left_out=left_out))

    def sound(self) -> pl.Expr:
        """Rows without an error so far: one mistake should not set off a chain of others."""
        return ~pl.col("at").is_in(list(self.failed)) if self.failed else pl.lit(True)

    def per_sheet(self, value: Callable[[Source], Any], dtype: type[pl.DataType]) -> pl.Expr:
        return pl.lit(pl.Series([value(source) for source in self.sources], dtype=dtype)).gather(SHEET_OF)

    def per_file(self, values: Mapping[str, Any], dtype: type[pl.DataType]) -> pl.Expr:
        return self.per_sheet(lambda source: values.get(source.file.name), dtype)
