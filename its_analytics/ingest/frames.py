"""Small operations on the frame of games, which is wide and may be long."""

from collections.abc import Callable
from typing import Any

import polars as pl

from its_analytics.ingest.schema import SIDE_COLUMNS


def who(side: int) -> pl.Expr:
    """What a message calls a side's player."""
    return pl.coalesce(f"player_{side}", f"id_{side}")


def mapped(column: str, mapping: dict[Any, Any], dtype: type[pl.DataType] = pl.String) -> pl.Expr:
    """A column through a dictionary; null for what it lacks."""
    if not mapping:
        return pl.lit(None, dtype).alias(column)
    new = pl.Series(list(mapping.values()), dtype=dtype)
    return pl.col(column).replace_strict(list(mapping), new, default=None, return_dtype=dtype)


def apply(
    rows: pl.DataFrame, column: str, function: Callable[[Any], Any], dtype: type[pl.DataType] = pl.String
) -> pl.Expr:
    """A column through a Python function, called once per distinct value."""
    return mapped(column, {value: function(value) for value in rows[column].drop_nulls().unique().to_list()}, dtype)


def look_up(rows: pl.DataFrame, table: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """Adds or replaces `table`'s other columns by its unique keys. A plain join would copy every column of `rows`."""
    found = rows.select(keys).join(table, on=keys, how="left", nulls_equal=True, maintain_order="left")
    return rows.with_columns(found.drop(keys))


def both_sides(rows: pl.DataFrame, *sided: str, shared: tuple[str, ...] = ()) -> pl.DataFrame:
    """Two rows per game: NAME_1 and then NAME_2 as NAME, for each name in `sided`."""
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
