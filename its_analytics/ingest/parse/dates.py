"""Dates as people and spreadsheets write them."""

import datetime as dt
import re
from functools import lru_cache
from typing import Literal

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest.findings import Log
from its_analytics.ingest.frames import look_up
from its_analytics.names.vocabulary import meanings, plain_words, word_set
from its_analytics.text import fold

DateOrder = Literal["dmy", "mdy"]

_TIME = re.compile(r"(?:(?<=\d)t|,? (?:at |a las |a |- )?)\d{1,2}[:h]\d\d.*$|,? \d{1,2} ?[ap]\.?m\.?$")
_EXCEL_EPOCH = dt.date(1899, 12, 30)
_YEARS = range(1990, 2200)


def _date(year: str, month: str, day: str) -> dt.date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    try:
        date = dt.date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    except ValueError:
        return None
    return date if date.year in _YEARS else None


@lru_cache(maxsize=100_000)
def readings(text: str) -> tuple[dt.date | None, dt.date | None]:
    """The date if days come first, and if months do. They are equal where the text leaves no doubt."""
    text = _TIME.sub("", fold(text))
    date = None
    if serial := re.fullmatch(r"([3-9]\d{4})(?:[.,]\d+)?", text):
        date = _EXCEL_EPOCH + dt.timedelta(int(serial[1]))
        return date, date
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    tokens = [token for token in plain_words(text) if token not in word_set("weekday") | word_set("ordinal")]
    numbers = [token for token in tokens if token.isdecimal()]
    names = [token for token in tokens if not token.isdecimal()]
    if names[:1] == ["mar"] and len(tokens) == 4:  # martes or mardi, not March
        names = names[1:]
    if len(numbers) == 3 and not names:
        if len(numbers[0]) != 4:
            return _date(numbers[2], numbers[1], numbers[0]), _date(numbers[2], numbers[0], numbers[1])
        date = _date(*numbers)
    elif len(numbers) == 2 and len(names) == 1 and (month := meanings("month").get(names[0])):
        year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
        date = _date(year, month, day)
    return date, date


def _problem(text: str, orders: dict[DateOrder, str]) -> Problem:
    day_first, month_first = readings(text)
    if not day_first and not month_first:
        return Problem(
            "error",
            "not_a_date",
            f'"{text}" is not a date.',
            "Write one day, with its year, as 2025-03-15.",
            value=text,
        )
    if len(orders) > 1:
        message = f'The file has the day first in "{orders["dmy"]}" but the month first in "{orders["mdy"]}".'
        return Problem("error", "mixed_dates", message, "Write its dates one way, best as 2025-03-15.", value=text)
    message = f'"{text}" could be {day_first} (day first) or {month_first} (month first).'
    fix = 'Write it as one of those, or put date_order = "dmy" (or "mdy") in data/raw/settings.toml.'
    return Problem("error", "ambiguous_date", message, fix, value=text)


def read_dates(rows: pl.DataFrame, default: DateOrder | None, log: Log) -> pl.DataFrame:
    """Turns `date` into dates. Any date that can only be read one way settles the order for its whole file."""
    read = {text: readings(text) for text in rows["date"].drop_nulls().unique()}
    plain = {text: both[0] for text, both in read.items() if both[0] and both[0] == both[1]}
    dates = pl.col("date").replace_strict(plain, default=None, return_dtype=pl.Date) if plain else pl.lit(None, pl.Date)
    if len(plain) == len(read):
        return rows.with_columns(date=dates)

    rows = rows.with_columns(file=log.per_sheet(lambda source: source.file.name, pl.String))
    doubtful = rows.filter(pl.col("date").is_not_null() & dates.is_null())
    settled = []
    for (file,), group in (
        doubtful.group_by("file", "date", maintain_order=True).agg("at").group_by("file", maintain_order=True)
    ):
        orders: dict[DateOrder, str] = {}
        for text in group["date"]:
            if read[text].count(None) == 1:
                orders.setdefault("dmy" if read[text][0] else "mdy", text)
        order = default if not orders else next(iter(orders)) if len(orders) == 1 else None
        for text, addresses in group.select("date", "at").iter_rows():
            if date := order and read[text][order == "mdy"]:
                settled.append((file, text, date))
            else:
                log.add(addresses[0], _problem(text, orders))
                log.failed.update(addresses)
    table = pl.DataFrame(settled, schema={"file": pl.String, "date": pl.String, "settled": pl.Date}, orient="row")
    rows = look_up(rows, table, "file", "date")
    return rows.with_columns(date=pl.coalesce(dates, "settled")).drop("file", "settled")
