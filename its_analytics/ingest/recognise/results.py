"""Result files to one table of text, in the canonical layout."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.formats import sheets_of
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import CELL, Sheet, filled_lines
from its_analytics.ingest.recognise.blocks import fill_down
from its_analytics.ingest.recognise.furniture import drop_furniture
from its_analytics.ingest.recognise.header_row import HeaderFinder, Table, heading_round
from its_analytics.ingest.recognise.header_words import Headers
from its_analytics.ingest.recognise.layouts import LAYOUTS, final_table
from its_analytics.ingest.recognise.plan import Plan
from its_analytics.ingest.recognise.planning import looks_like_results, make_plan, require_results
from its_analytics.ingest.recognise.split import record_reading, split_cells
from its_analytics.ingest.schema import CANONICAL, WRITTEN, declared
from its_analytics.ingest.sources import row_of
from its_analytics.names.vocabulary import word_set
from its_analytics.text import words

_BATCH_CHARACTERS = 16 << 20
_ROWS_LOOKED_AT = 200  # of a sheet without a header


def _pass_over_or_refuse(at: int, sheet: Sheet, headers: Headers, beside_results: bool, findings: Findings) -> None:
    """A sheet without a table of results: notes and lists of players are passed over, and possible results refused."""
    source = findings.sources.of(at)
    lines = islice(filled_lines(sheet.text), _ROWS_LOOKED_AT)
    rows = [[cell for cell in line.split(CELL) if cell.strip()] for _, line, _ in lines]
    scores = sum(len(row) > 2 and sum(cell.strip()[:1].isdigit() for cell in row) > 1 for row in rows)
    quantities = [column.quantity for row in rows[:5] for cell in row if (column := headers.read(cell))]
    if sheet.hidden or ((beside_results or source.file.extension == "txt") and not scores):
        source.note = "no results in it"
    elif {"player", "pin"} & set(quantities) and not scores:
        source.note = "a list of players, with no results"
    elif beside_results and heading_round(sheet.name or "") is None:
        source.note = "no header that we know"
        findings.add("sheet_without_header", at)
    else:
        widest = max(rows[:5], key=len)
        findings.add("no_results_header", at, start=", ".join(widest)[:200])


def _sheet_round(sheet: Sheet, table: Table) -> int | None:
    """The round that the last title above the header gives, else the sheet's name."""
    name = (sheet.name or "").strip()
    found = [int(name) if name.isdecimal() and len(name) < 3 else heading_round(name)]
    found += [heading_round(title.replace(CELL, " ")) for title in table.header.titles]
    return next((number for number in reversed(found) if number is not None), None)


def _warn_of_unused_scores(table: Table, findings: Findings) -> None:
    """Another column may be standing in for an unknown one, as "Score" holding TP would for the OP."""
    for cell, column in zip(table.header.cells, table.header.columns, strict=True):
        if not column and not word_set("score_like").isdisjoint(words(cell)):
            findings.add("unused_score", table.at, header=cell)


def _tables_by_plan(files: Iterable[RawFile], headers: Headers, findings: Findings) -> dict[Plan, list[Table]]:
    finder, plans = HeaderFinder(headers, looks_like_results), dict[tuple[str, ...], Plan]()
    alike = defaultdict(list)
    for file in files:
        found = [(at, sheet, finder.find(sheet, at)) for at, sheet in sheets_of(file, headers.knows, findings)]
        for at, sheet, table in found:
            if table is None:
                _pass_over_or_refuse(at, sheet, headers, any(other for _, _, other in found), findings)
                continue
            if sheet.hidden:
                findings.sources.of(at).note = "hidden"
                findings.add("sheet_hidden", at)
                continue
            if (key := tuple(table.header.cells)) not in plans:
                try:
                    plan = make_plan(table.header)
                    require_results(plan, table.header)
                except Unreadable as fault:
                    fault.row = row_of(table.at)
                    findings.refuse(at, fault)
                    continue
                plans[key] = plan
            if sheet.cut_off:
                findings.add("cut_off", at + sheet.first_row + sheet.text.count("\n"))
            record_reading(table, plans[key], findings)
            _warn_of_unused_scores(table, findings)
            if sheet.name or table.header.titles:
                table = table._replace(round=_sheet_round(sheet, table))
            alike[plans[key]].append(table)
    return alike


def _in_batches(tables: list[Table]) -> Iterator[list[Table]]:
    """Empties the list, so that each batch's text is freed once it has been split."""
    tables.reverse()
    while tables:
        batch, size = [], 0
        while tables and size < _BATCH_CHARACTERS:
            batch.append(tables.pop())
            size += len(batch[-1].body)
        yield batch


def tidy_cells(tables: list[Table], plan: Plan, findings: Findings) -> pl.DataFrame:
    """The cells of tables that share a plan, without furniture and with blocks filled down."""
    return fill_down(drop_furniture(split_cells(tables, plan, findings), tables, plan, findings), plan, findings)


def as_written(rows: pl.DataFrame) -> pl.DataFrame:
    """Completes the stage's frame. Added last, a column that no file has takes no memory."""
    blanks = [pl.lit(None, pl.String).alias(name) for name in CANONICAL if name not in rows.columns]
    return declared(rows.with_columns(blanks), WRITTEN)


def read_results(files: Iterable[RawFile], headers: Headers, findings: Findings) -> pl.DataFrame:
    """Every row of results in the files, in the order of their addresses."""
    frames = [pl.DataFrame(schema={"at": pl.Int64, "is_placing": pl.Boolean, "own_side": pl.Boolean})]
    for plan, alike in _tables_by_plan(files, headers, findings).items():
        for tables in _in_batches(alike):
            rows = LAYOUTS[plan.layout].read(tidy_cells(tables, plan, findings), plan, findings)
            frames.append(rows.with_columns(is_placing=plan.layout == final_table.NAME, own_side=plan.own_side))
    rows = pl.concat(frames, how="diagonal")
    return as_written(rows if rows["at"].is_sorted() else rows.sort("at", maintain_order=True))
