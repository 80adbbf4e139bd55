"""Result files to one table of text, in the canonical layout."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.recognise.blocks import fill_down
from its_analytics.ingest.recognise.furniture import drop_furniture, fill_byes
from its_analytics.ingest.recognise.header_row import Table
from its_analytics.ingest.recognise.header_words import Headers
from its_analytics.ingest.recognise.layouts import LAYOUTS, final_table
from its_analytics.ingest.recognise.plan import Plan
from its_analytics.ingest.recognise.split import split_cells
from its_analytics.ingest.recognise.stated import Stated
from its_analytics.ingest.recognise.tables import TableFinder
from its_analytics.ingest.schema import CANONICAL, WRITTEN, declared

_BATCH_CHARACTERS = 16 << 20
_FLAGS = ("is_placing", "own_side", "by_winner")


def _in_batches(tables: list[Table]) -> Iterator[list[Table]]:
    """Empties the list, so that each batch's text is freed once it has been split."""
    tables.reverse()
    while tables:
        batch, size = [], 0
        while tables and size < _BATCH_CHARACTERS:
            batch.append(tables.pop())
            size += len(batch[-1].body)
        yield batch


def tidy_cells(tables: list[Table], plan: Plan, findings: Findings, listed: Collection[str] = ()) -> pl.DataFrame:
    """The cells of tables that share a plan, without furniture and with blocks filled down."""
    cells = fill_byes(split_cells(tables, plan, findings), plan)
    return fill_down(drop_furniture(cells, tables, plan, findings, listed), plan, findings)


def as_written(rows: pl.DataFrame) -> pl.DataFrame:
    """Completes the stage's frame. Added last, a column that no file has takes no memory."""
    blanks = [pl.lit(None, pl.String).alias(name) for name in CANONICAL if name not in rows.columns]
    flags = [pl.lit(False).alias(name) for name in _FLAGS if name not in rows.columns]
    return declared(rows.with_columns(*blanks, *flags), WRITTEN)


def read_results(
    files: Iterable[RawFile],
    headers: Headers,
    stated: Mapping[str, Stated],
    listed: Collection[str],
    findings: Findings,
) -> pl.DataFrame:
    """Every row of results in the files, in the order of their addresses.

    `stated` is by the file's name, and `listed` holds the folded names of players.csv.
    """
    finder, alike = TableFinder(headers, findings), defaultdict(list)
    for file in files:
        for table, plan in finder.tables(file, stated.get(file.name, Stated({}))):
            alike[plan].append(table)
    frames = [pl.DataFrame(schema={"at": pl.Int64} | dict.fromkeys(_FLAGS, pl.Boolean))]
    for plan in alike:
        for tables in _in_batches(alike[plan]):
            cells = tidy_cells(tables, plan, findings, listed)
            rows = LAYOUTS[plan.layout].read(cells, plan, findings)
            if not rows["at"].equals(cells["at"]):
                findings.each("no_result", cells.select("at").join(rows, on="at", how="anti"))
            is_placing = plan.layout == final_table.NAME
            frames.append(rows.with_columns(is_placing=is_placing, own_side=plan.own_side, by_winner=plan.by_winner))
    rows = pl.concat(frames, how="diagonal")
    return as_written(rows if rows["at"].is_sorted() else rows.sort("at", maintain_order=True))
