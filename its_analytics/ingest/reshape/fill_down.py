"""Values that are written once for a block of rows."""

import polars as pl

from its_analytics.ingest.recognise.reading import Reading
from its_analytics.ingest.sources import SHEET_OF

BLOCK_COLUMNS = ("event", "date", "round", "scenario")


def fill_down(cells: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """Fills an event, date, round or scenario that is written on the first row of every block, and only there."""
    columns = {name: reading.shared[name].key for name in BLOCK_COLUMNS if name in reading.shared}
    gaps = [name for name, column in columns.items() if 0 < cells[column].null_count() < cells.height]
    if not gaps:
        return cells
    carried = [pl.col(column).forward_fill() for column in (*columns.values(), "heading")]
    opens_block = pl.any_horizontal(*(each.ne_missing(each.shift()) for each in carried), pl.int_range(pl.len()) == 0)
    cells = cells.with_columns(sheet=SHEET_OF).with_columns(opens_block=opens_block.over("sheet"))
    for name in gaps:
        cell = pl.col(columns[name])
        within = ["sheet", columns["event"]] if name != "event" and "event" in columns else ["sheet"]
        if name == "scenario":
            starts = _scenario_starts(cells, reading, columns, within)
            cells = cells.with_columns(in_blocks=cell.is_not_null() == starts)
            cells = cells.with_columns(pl.col("in_blocks").all().over("sheet"))
        else:
            repeated = (cell.is_not_null() & cell.shift().is_not_null() & ~pl.col("opens_block")).any()
            cells = cells.with_columns(in_blocks=cell.first().is_not_null().over(within) & ~repeated.over("sheet"))
        filled = pl.when("in_blocks").then(cell.forward_fill().over(within)).otherwise(cell)
        cells = cells.with_columns(filled.alias(columns[name]))
    return cells.drop("sheet", "opens_block", "in_blocks")


def _scenario_starts(cells: pl.DataFrame, reading: Reading, columns: dict[str, str], within: list[str]) -> pl.Expr:
    """The rows at which a new scenario is due. A blank scenario is often just unknown, so the other columns decide."""
    others = ["sheet", "heading", *(column for name, column in columns.items() if name != "scenario")]
    changes = pl.any_horizontal(pl.col(column).ne_missing(pl.col(column).shift()) for column in others)
    if "round" in columns or cells["heading"].is_not_null().any():
        return changes
    return changes | _opens_full_round(cells, reading, pl.col(columns["scenario"]), within)


def _opens_full_round(cells: pl.DataFrame, reading: Reading, scenario: pl.Expr, within: list[str]) -> pl.Expr:
    """The rows with a scenario that open a block in which everyone plays once. Such a block is a round."""
    one, two = reading.columns_for("player_1", "pin_1"), reading.columns_for("player_2", "pin_2")
    if not one or not two:
        return pl.lit(False)
    people = one[0].cells.append(two[0].cells).n_unique()
    blocks = cells.with_columns(block=scenario.is_not_null().cum_sum(), everyone=people.over(within))
    full = (people == 2 * pl.len()) & (people >= pl.col("everyone").first() - 1) & (pl.len() > 1)
    return scenario.is_not_null() & pl.lit(blocks.select(full.over(*within, "block")).to_series())
