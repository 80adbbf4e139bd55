"""Result files to one table of text, in the canonical layout."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest.findings import SHEET, Log, Source
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.formats import read_sheets
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import CELL, Sheet
from its_analytics.ingest.recognise.furniture import drop_furniture, fill_down, heading_round
from its_analytics.ingest.recognise.header_row import (
    HeaderFinder,
    Table,
    describe,
    drop_repeated_headers,
    filled_lines,
    split_cells,
)
from its_analytics.ingest.recognise.header_words import SIDED, Headers
from its_analytics.ingest.recognise.layouts import READERS
from its_analytics.ingest.recognise.plan import EVENT_FACTS, Plan, looks_like_results, make_plan
from its_analytics.names.vocabulary import word_set
from its_analytics.text import words

COLUMNS = (
    *("event", "date", *EVENT_FACTS, "round", "scenario", "first_turn", "forfeit", "place", "winner"),
    *(f"{name}_{side}" for name in SIDED for side in (1, 2)),
)
_BATCH_CHARACTERS = 16 << 20
_NO_HEADER_FIX = (
    "Results need a header with both players and their OP, such as `player_1,op_1,player_2,op_2`; "
    "aliases.csv can teach other words. If these are no results, move them out of data/raw."
)


def sheets_of(file: RawFile, log: Log) -> list[tuple[int, Sheet]]:
    """A file's sheets with their addresses, or none and an error."""
    try:
        sheets = read_sheets(file) if file.data or file.fault else []
    except Unreadable as fault:
        log.unreadable(log.open(Source(file, None, file.extension)), fault)
        return []
    sheets = [sheet for sheet in sheets if sheet.text and not sheet.text.isspace()]
    if not sheets:
        at = log.open(Source(file, None, file.extension, note="empty"))
        log.add(at, Problem("warning", "empty_file", "The file is empty, and is passed over."))
    return [(log.open(Source(file, sheet.name, sheet.format)), sheet) for sheet in sheets]


def _no_table(at: int, sheet: Sheet, headers: Headers, beside_results: bool, log: Log) -> None:
    """Passes over notes and lists of players. Anything that might be results is an error."""
    source = log.source(at)
    rows = [
        [cell for cell in line.split(CELL) if cell.strip()]
        for _, (_, line, _) in zip(range(200), filled_lines(sheet.text), strict=False)
    ]
    scores = sum(len(row) > 2 and sum(cell.strip()[:1].isdigit() for cell in row) > 1 for row in rows)
    quantities = [column.quantity for row in rows[:5] for cell in row if (column := headers.read(cell))]
    if sheet.hidden or ((beside_results or source.file.extension == "txt") and not scores):
        source.note = "no results in it"
    elif "player" in quantities and not scores:
        source.note = "a list of players, with no results"
    elif beside_results and heading_round(sheet.name or "") is None:
        source.note = "no header that we know"
        log.add(
            at,
            Problem(
                "warning",
                "sheet_passed_over",
                "The sheet has no header that we know, and is passed over.",
                _NO_HEADER_FIX,
            ),
        )
    else:
        widest = max(rows[:5], key=len)
        first = ", ".join(widest)[:200]
        log.unreadable(
            at,
            Unreadable(f'No header with players and scores was found. It starts: "{first}".', _NO_HEADER_FIX),
        )


def _sheet_round(sheet: Sheet, table: Table) -> int | None:
    name = (sheet.name or "").strip()
    found = [int(name) if name.isdecimal() and len(name) < 3 else heading_round(name)]
    found += [heading_round(title.replace(CELL, " ")) for title in table.header.titles]
    return next((number for number in reversed(found) if number is not None), None)


def _warn_of_unused_scores(table: Table, log: Log) -> None:
    """Another column may be standing in for an unknown one, as "Score" holding TP would for the OP."""
    for cell, column in zip(table.header.cells, table.header.columns, strict=True):
        if not column and not word_set("score_like").isdisjoint(words(cell)):
            message = f'The column "{cell}" looks like a score, but is not known, and is not used.'
            fix = f"Say what it is with a row such as `column,{cell},op` in aliases.csv: op, vp, tp or ignore."
            log.add(table.at, Problem("warning", "unused_score", message, fix, value=cell))


def _tables(files: Iterable[RawFile], headers: Headers, log: Log) -> dict[Plan, list[Table]]:
    finder, plans = HeaderFinder(headers, looks_like_results), dict[tuple[str, ...], Plan]()
    batches = defaultdict(list)
    for file in files:
        found = [(at, sheet, finder.find(sheet, at)) for at, sheet in sheets_of(file, log)]
        for at, sheet, table in found:
            if table is None:
                _no_table(at, sheet, headers, any(other for _, _, other in found), log)
                continue
            if sheet.hidden:
                log.source(at).note = "hidden"
                log.add(
                    at,
                    Problem(
                        "warning",
                        "sheet_passed_over",
                        "The sheet is hidden, and is passed over.",
                        "Unhide it if it should count.",
                    ),
                )
                continue
            if (key := tuple(table.header.cells)) not in plans:
                try:
                    plans[key] = make_plan(table.header.cells, table.header.columns)
                except Unreadable as fault:
                    fault.row = table.at % SHEET
                    log.unreadable(at, fault)
                    continue
            if sheet.cut_off:
                last = at + sheet.first_row + sheet.text.count("\n")
                log.add(
                    last,
                    Problem(
                        "warning",
                        "cut_off",
                        "The last row is short: the file may be cut off.",
                        "Check that it is whole.",
                    ),
                )
            describe(log, table, plans[key])
            _warn_of_unused_scores(table, log)
            batches[plans[key]].append(
                table._replace(round=_sheet_round(sheet, table)) if sheet.name or table.header.titles else table
            )
    return batches


def _in_batches(tables: list[Table]) -> Iterator[list[Table]]:
    """Empties the list, so that each batch's text is freed once it has been split."""
    tables.reverse()
    while tables:
        batch, size = [], 0
        while tables and size < _BATCH_CHARACTERS:
            batch.append(tables.pop())
            size += len(batch[-1].body)
        yield batch


def read_results(files: Iterable[RawFile], headers: Headers, log: Log) -> pl.DataFrame:
    """Every row of results: its address `at`, COLUMNS as text, and flags that say how to take it."""
    flags: dict[str, Callable[[Plan], bool]] = {
        "is_placing": lambda plan: plan.layout == "final table",
        "own_side": lambda plan: plan.own_side,
    }
    frames = [pl.DataFrame(schema={"at": pl.Int64} | dict.fromkeys(flags, pl.Boolean))]
    for plan, alike in _tables(files, headers, log).items():
        for tables in _in_batches(alike):
            frame = drop_repeated_headers(split_cells(tables, plan, log), tables, plan)
            frame = fill_down(drop_furniture(frame, tables, plan, log), plan, log)
            rows = READERS[plan.layout](frame, plan, log)
            frames.append(rows.with_columns(**{name: pl.lit(flag(plan)) for name, flag in flags.items()}))
    rows = pl.concat(frames, how="diagonal")
    rows = rows if rows["at"].is_sorted() else rows.sort("at", maintain_order=True)
    # Added last, a column that no file has takes no memory.
    return rows.with_columns(pl.lit(None, pl.String).alias(name) for name in COLUMNS if name not in rows.columns)
