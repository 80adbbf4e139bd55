"""The stage `reshape`: recognised sheets become one frame of text in the canonical columns."""

from collections import defaultdict
from collections.abc import Collection, Iterator

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.recognise.reading import FINAL_TABLE, Column, Reading, Recognised, Record
from its_analytics.ingest.reshape.cells import split_cells
from its_analytics.ingest.reshape.fill_down import fill_down
from its_analytics.ingest.reshape.games import drop_unplayed_cells, pair_by_table, split_scores
from its_analytics.ingest.reshape.non_result_rows import drop_list_totals, drop_non_result_rows, fill_byes
from its_analytics.ingest.schema import WRITTEN, declared
from its_analytics.ingest.sources import GRID

_BATCH_CHARACTERS = 16 << 20


def _batches(sheets: list[Recognised]) -> Iterator[list[Recognised]]:
    """Groups of sheets with equal readings. It empties the list, so that a sheet's text is freed after its batch."""
    alike = defaultdict(list)
    while sheets:
        sheet = sheets.pop()
        alike[sheet.reading].append(sheet)
    for waiting in reversed(alike.values()):
        while waiting:
            batch, size = [], 0
            while waiting and size < _BATCH_CHARACTERS:
                batch.append(waiting.pop())
                size += len(batch[-1].sheet.text)
            yield batch


def _select(cells: pl.DataFrame, record: Record, reading: Reading) -> pl.DataFrame:
    """The rows that one record gives. Where it has no round, the round is that of the heading above the row."""
    values = {name: value.cells for name, value in record.items()}
    values |= {kept.details: pl.col(kept.details) for kept in reading.kept}
    if "round" not in record or isinstance(record["round"], Column):
        values["round"] = pl.coalesce(values.get("round"), "heading")
    is_filled = (values[name].is_not_null() for name in reading.skip_without if name in record)
    return cells.filter(pl.any_horizontal(is_filled)).select("at", **values)


def _reshape_batch(sheets: list[Recognised], listed: Collection[str], findings: Findings) -> pl.DataFrame:
    reading = sheets[0].reading
    cells = fill_byes(split_cells(sheets, findings), reading)
    cells = drop_non_result_rows(cells, sheets, listed, findings)
    cells = fill_down(cells, reading)

    rows = pl.concat((_select(cells, record, reading) for record in reading.records), how="diagonal")

    if reading.layout == GRID:
        rows = drop_unplayed_cells(rows)
    if "table" in reading.names and not reading.names_opponent:
        rows = pair_by_table(rows, findings)
    if reading.layout != FINAL_TABLE:
        rows = split_scores(rows, reading, findings)
    if not rows["at"].equals(cells["at"]):
        findings.each("no_result", cells.select("at").join(rows, on="at", how="anti"))
    return rows.with_columns(
        is_placing=reading.layout == FINAL_TABLE, own_side=reading.own_side, by_winner=reading.by_winner
    )


def reshape(sheets: list[Recognised], listed: Collection[str], findings: Findings) -> pl.DataFrame:
    """The rows of results as schema.WRITTEN, in the order of their addresses. It empties `sheets`.

    `listed` holds the folded names of players.csv.
    """
    frames = [pl.DataFrame(schema={"at": pl.Int64, "table": pl.String})]
    frames += [_reshape_batch(batch, listed, findings) for batch in _batches(sheets)]
    rows = pl.concat(frames, how="diagonal")
    if not rows["at"].is_sorted():
        rows = rows.sort("at", maintain_order=True)
    # A table's number is only shown, so a cell such as "A" or "BYE" is no error.
    table = pl.col("table").str.extract(r"^([0-9]{1,5})(?:\.0)?$").cast(pl.Int32)
    # A column that no file has takes no memory if it is added last.
    blanks = [pl.lit(None, dtype).alias(name) for name, dtype in WRITTEN.items() if name not in rows.columns]
    return declared(rows.with_columns(table, *blanks), WRITTEN)


def reshape_list(sheet: Recognised, findings: Findings) -> pl.DataFrame:
    """The rows of a list such as players.csv: `at`, and the names of its one record."""
    [record] = sheet.reading.records
    cells = drop_list_totals(split_cells([sheet], findings), sheet.reading, findings)
    return cells.select("at", **{name: value.cells for name, value in record.items()})
