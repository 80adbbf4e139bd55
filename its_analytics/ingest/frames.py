"""Small operations on the frame of games, which is wide and may be long."""

from collections.abc import Callable
from typing import Any

import polars as pl

from its_analytics.ingest.schema import SIDE_COLUMNS


def who(side: int) -> pl.Expr:
    """Gives the name by which a message calls the player on that side."""
    return pl.coalesce(f"player_{side}", f"id_{side}")


def mapped(column: str, mapping: dict[Any, Any], dtype: type[pl.DataType] = pl.String) -> pl.Expr:
    """Looks up each value of a column in a dictionary. A value that is not in it becomes null."""
    if not mapping:
        return pl.lit(None, dtype).alias(column)
    new = pl.Series(list(mapping.values()), dtype=dtype)
    return pl.col(column).replace_strict(list(mapping), new, default=None, return_dtype=dtype)


def apply(
    rows: pl.DataFrame, column: str, function: Callable[[Any], Any], dtype: type[pl.DataType] = pl.String
) -> pl.Expr:
    """Applies a Python function to a column, with one call for each distinct value."""
    return mapped(column, {value: function(value) for value in rows[column].drop_nulls().unique().to_list()}, dtype)


def look_up(rows: pl.DataFrame, table: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """Works like a left join on keys that are unique in `table`, but does not copy the columns of `rows`."""
    found = rows.select(keys).join(table, on=keys, how="left", nulls_equal=True, maintain_order="left")
    return rows.with_columns(found.drop(keys))


def both_sides(rows: pl.DataFrame, *sided: str, shared: tuple[str, ...] = ()) -> pl.DataFrame:
    """Returns a row for each side of each game. Columns such as `op_1` and `op_2` become `op`."""
    return pl.concat(rows.select(*shared, **{name: f"{name}_{side}" for name in sided}) for side in (1, 2))


def swap_sides(rows: pl.DataFrame, where: pl.Expr) -> pl.DataFrame:
    swapped = []
    for column in rows.columns:
        if column.endswith(("_1", "_2")):
            other = f"{column[:-1]}{3 - int(column[-1])}"
            swapped.append(pl.when(where).then(other).otherwise(column).alias(column))
        elif column in SIDE_COLUMNS:
            other_side = pl.col(column).replace({1: 2, 2: 1})
            swapped.append(pl.when(where).then(other_side).otherwise(column).cast(pl.Int8).alias(column))
    return rows.with_columns(swapped)
