"""The time of day, which orders the games of one date."""

import re

import polars as pl

from its_analytics.ingest.frames import look_up, mapped
from its_analytics.ingest.parse.dates import readings, split_time

_DAY = 24 * 3600
_ISO = r"^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d.*)$"


def seconds_of_day(text: str) -> float | None:
    """Of a time, or of a date with one."""
    if serial := re.fullmatch(r"(?:[3-9]\d{4}|0)[.,](\d{1,20})", text):
        return float(f"0.{serial[1]}") * _DAY
    return split_time(text)[1]


def take_times(rows: pl.DataFrame) -> pl.DataFrame:
    """Moves the time in a `date` to `time`, both still as text. ISO's are cut off at once: a log has one per row."""
    written = rows["date"].drop_nulls().unique()
    if not written.str.contains(r"[:h]|^\d{5}[.,]\d|^\d{10}|\d\.\d\d\.\d\d$| \d+\.\d\d$|(?i:m)\.?$").any():
        return rows
    date, time = (pl.col("date").str.extract(_ISO, part).fill_null(pl.col("date")) for part in (1, 2))
    has_time = time.is_in(
        [text for text in rows.select(time.drop_nulls().unique()).to_series() if seconds_of_day(text)]
    )
    return rows.with_columns(date=date, time=pl.when(has_time).then(time).otherwise("time"))


def read_times(rows: pl.DataFrame) -> pl.DataFrame:
    """Turns `time` into seconds since the start of the row's date. A game may be reported days later."""
    written = rows["time"].drop_nulls().unique().to_list()
    seconds = mapped("time", {text: seconds_of_day(text) for text in written}, pl.Float64)
    dated = rows.filter(pl.col("time").is_in([text for text in written if any(readings(text))]))
    if dated.is_empty():
        return rows.with_columns(time=seconds)
    pairs = dated.select("date", "time").drop_nulls().unique()
    later = [min(((day - date).days for day in readings(text) if day), key=abs) for date, text in pairs.iter_rows()]
    rows = look_up(rows, pairs.with_columns(later=pl.Series(later, dtype=pl.Float64)), "date", "time")
    return rows.with_columns(time=seconds + _DAY * pl.col("later").fill_null(0)).drop("later")
