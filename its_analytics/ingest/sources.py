"""Tracks where each row came from. Every row keeps its address in the column `at`, so that a problem can cite it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.sheet import Sheet
from its_analytics.ingest.recognise.reading import Recognised

# An address is its sheet's index × _SHEET + its row number, so adding 1 gives the next row. Row 0 is the whole sheet.
_SHEET = 1 << 32
SHEET_OF = pl.col("at") // _SHEET
ROW_OF = pl.col("at") % _SHEET
GRID = "player-by-player grid"  # the name of that layout
_OF_PAIRING_SHEETS = (
    *("event", "date", "round", "table", "scenario"),
    *("pin_1", "faction_1", "vp_1", "first_turn", "forfeit"),
)


def sheet_of(at: int) -> int:
    return at // _SHEET


def sheet_address(at: int) -> int:
    return at - at % _SHEET


def row_of(at: int) -> int | None:
    """The row as a spreadsheet numbers it; None for the address of a whole sheet."""
    return at % _SHEET or None


@dataclass
class Source:
    """One sheet of one file, and how it was read."""

    file: RawFile
    sheet: str | None
    format: str | None
    layout: str | None = None
    columns: dict[str, list[str]] = field(default_factory=dict)  # canonical name to headers
    unused: list[str] = field(default_factory=list)
    note: str | None = None  # why it is passed over
    passed_over: Sheet | None = None  # We keep those cells, as they may hold a wish to be anonymous.
    header: list[str] = field(default_factory=list)
    recognised: Recognised | None = None  # We keep this only if an unused column must be checked later.
    titles: list[str] = field(default_factory=list)  # the filled lines above its header

    @property
    def is_pairing_sheet(self) -> bool:
        """Whether it has the headers of a sheet that `its pair` writes."""
        return all(self.columns.get(name) == [name] for name in _OF_PAIRING_SHEETS)


def _kind_of_sheet(source: Source) -> tuple[str, str | None, frozenset[str]]:
    return source.file.name, source.layout, frozenset(source.columns)


class Sources:
    """The sheets that have been opened, in order."""

    def __init__(self) -> None:
        self._sheets: list[Source] = []

    def __iter__(self) -> Iterator[Source]:
        return iter(self._sheets)

    def items(self) -> list[tuple[int, Source]]:
        """Each sheet with its address."""
        return [(index * _SHEET, source) for index, source in enumerate(self._sheets)]

    def open(self, source: Source) -> int:
        """Gives the sheet its address."""
        self._sheets.append(source)
        return (len(self._sheets) - 1) * _SHEET

    def pass_over(self, at: int, sheet: Sheet, note: str) -> None:
        source = self.of(at)
        source.note, source.passed_over = note, sheet

    def of(self, at: int) -> Source:
        return self._sheets[sheet_of(at)]

    def per_sheet(self, value: Callable[[Source], Any], dtype: type[pl.DataType]) -> pl.Expr:
        """For each row, a value of the sheet that it came from."""
        return pl.lit(pl.Series([value(source) for source in self._sheets], dtype=dtype)).gather(SHEET_OF)

    def preference(self) -> pl.Expr:
        """Ranks the sheets, to decide which copy of a game counts. The likeliest original is lowest.

        "Cup.csv" goes before "Cup (1).csv". Sheets of one workbook share a rank if they have the same columns, as
        they then continue each other. A form's answers beside a list of games may repeat it, and have their own rank.
        """
        by_file = sorted(self._sheets, key=lambda source: (len(source.file.name), source.file.name))
        ranks = {kind: rank for rank, kind in enumerate(dict.fromkeys(map(_kind_of_sheet, by_file)))}
        return self.per_sheet(lambda source: ranks[_kind_of_sheet(source)], pl.Int32)

    def file_name(self) -> pl.Expr:
        return self.per_sheet(lambda source: source.file.name, pl.String)
