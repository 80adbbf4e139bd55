"""Dates as people and spreadsheets write them."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import look_up
from its_analytics.ingest.sources import SHEET_OF
from its_analytics.names.months import is_weekday, month_of
from its_analytics.names.vocabulary import plain_words, word_set
from its_analytics.text import fold

DateOrder = Literal["dmy", "mdy"]


class FileDates(NamedTuple):
    """What helps to tell whether a file of results writes the day or the month first."""

    file: pl.Expr  # tells which file a row is from
    known: Callable[[pl.DataFrame], set[dt.date]]  # the dates that other files give to the events of one file's rows


_TIME = re.compile(
    r"""(?: ^ | (?<=\d)t | ,?\ (?:(?:at|a\ las|a|-)\ )? )
    (?P<hour> \d\d? )
    (?: (?:[:h]|\ h\ ) (?P<minute> \d\d ) (?: :(?P<second> \d\d ) (?:[.,]\d+)? )? | (?=\ ?[ap]\.?\ ?m\b) )
    (?: \ ? (?P<half> [ap] ) \.?\ ?m\.? | \ ? (?:h|hs|hrs?|horas) \.? )?
    (?: \ ? (?:z|utc|[a-z]{2,3}t) )? (?: \ ?[-+]\ ?[\d:]+ )? (?: \ \(.*\ time\) )? $  # a zone, which we ignore
    """,
    re.VERBOSE,
)
_DOTTED_TIME = re.compile(r"(?<=\d{4} )(\d\d?)\.(\d\d)\.(\d\d)$")  # 14/03/2025 21.04.05, as Italian forms have it
_UNIX = re.compile(r"([1-6]\d{9})(?:\d{3}|[.,]\d+)?")  # seconds or milliseconds since 1970, in UTC
_EXCEL_EPOCH = dt.date(1899, 12, 30)
_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")
_YEARS = range(1990, 2200)


def _date(year: str, month: str, day: str) -> dt.date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    try:
        date = dt.date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    except ValueError:
        return None
    return date if date.year in _YEARS else None


def split_time(text: str) -> tuple[str, int | None]:
    """The folded text without the time at its end, and that time in seconds. A time with unknown words stays in it."""
    text = _DOTTED_TIME.sub(r"\1:\2:\3", fold(text))
    if unix := _UNIX.fullmatch(text):
        days, seconds = divmod(int(unix[1]), 24 * 3600)
        return str(dt.date(1970, 1, 1) + dt.timedelta(days)), seconds
    time = _TIME.search(text)
    if not time:
        return text, None
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] == "p" else 0)
    return text[: time.start()], 3600 * hour + 60 * int(time["minute"] or 0) + int(time["second"] or 0)


def _date_with_month_name(name: str, numbers: list[str]) -> dt.date | None:
    month = month_of(name)
    if not month:
        return None
    year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
    return _date(year, str(month), day)


@lru_cache(maxsize=100_000)
def readings(text: str) -> tuple[dt.date | None, dt.date | None]:
    """Returns the date as read day first and as read month first. They are equal if the text is unambiguous."""
    text, _ = split_time(text)
    if serial := re.fullmatch(r"([3-9]\d{4})(?:[.,]\d+)?", text):
        day = _EXCEL_EPOCH + dt.timedelta(int(serial[1]))
        return day, day
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    tokens = [token for token in plain_words(text) if token not in word_set("ordinal")]
    numbers = [token for token in tokens if token.isdecimal()]
    names = [token for token in tokens if not token.isdecimal()]
    if len(numbers) not in (2, 3) or re.search(r"\d:\d", text):
        return None, None
    if len(tokens) > 3:  # with fewer, "mar" is March, and not martes or mardi
        weekday = next(filter(is_weekday, names), None)
        if weekday:
            names.remove(weekday)
    date = None
    if len(numbers) == 2 and len(names) == 1:
        date = _date_with_month_name(names[0], numbers)
    elif len(numbers) == 3 and not names:
        first, second, third = numbers
        if len(first) != 4:
            return _date(third, second, first), _date(third, first, second)
        date = _date(first, second, third)
    return date, date


def _in_order(text: str, order: DateOrder) -> dt.date | None:
    day_first, month_first = readings(text)
    return day_first if order == "dmy" else month_first


def _proven_orders(texts: Iterable[str]) -> dict[DateOrder, str]:
    """Finds the orders that some text proves, as 25/03/2025 proves day first. Each comes with its first proof."""
    proven: dict[DateOrder, str] = {}
    for text in texts:
        possible = [order for order in _ORDERS if _in_order(text, order)]
        if len(possible) == 1:
            proven.setdefault(possible[0], text)
    return proven


def _order_by_event(rows: pl.DataFrame, known: set[dt.date], findings: Findings) -> DateOrder | None:
    """Returns the order in which one of the file's dates matches its event's known date, if only one order does."""
    texts = rows["date"].unique(maintain_order=True)
    fitting = {order: text for text in texts for order in _ORDERS if _in_order(text, order) in known}
    if len(fitting) != 1:
        return None
    [(order, text)] = fitting.items()
    findings.add("order_by_event", rows["at"][0], text=text, date=_in_order(text, order))
    return order


def _refuse(at: int, text: str, proven: dict[DateOrder, str], findings: Findings) -> None:
    day_first, month_first = readings(text)
    if not day_first and not month_first:
        is_early = re.search(r"(?<!\d)1([0-8]\d|9[0-8])\d(?!\d)", text) and len(plain_words(text)) > 2
        findings.add("date_too_early" if is_early else "not_a_date", at, text=text)
    elif len(proven) > 1:
        findings.add("mixed_dates", at, text=text, dmy=proven["dmy"], mdy=proven["mdy"])
    else:
        findings.add("ambiguous_date", at, text=text, dmy=day_first, mdy=month_first)


def _settle_file(
    rows: pl.DataFrame, default: DateOrder | None, findings: Findings, files: FileDates | None
) -> Iterator[tuple[str, dt.date]]:
    """Each doubtful text of one file, with its date. A text that has none is refused."""
    addresses = defaultdict(list)
    for text, at in zip(rows["date"], rows["at"], strict=True):
        addresses[text].append(at)
    proven = _proven_orders(addresses)
    order = next(iter(proven), default)
    if len(proven) > 1:
        order = None  # the file contradicts itself
    elif not order and files:
        order = _order_by_event(rows, files.known(rows), findings)
    for text, own in addresses.items():
        if order and (date := _in_order(text, order)):
            yield text, date
        else:
            _refuse(own[0], text, proven, findings)
            findings.failed.update(own)


def read_dates(
    rows: pl.DataFrame, default: DateOrder | None, findings: Findings, files: FileDates | None = None
) -> pl.DataFrame:
    """Turns `date` into dates. Any date that can only be read one way settles the order for its whole file.

    Otherwise we use `default`, and then the event's known date. Without `files`, each sheet counts as a file.
    """
    read = {text: readings(text) for text in rows["date"].drop_nulls().unique()}
    plain = {text: dmy for text, (dmy, mdy) in read.items() if dmy and dmy == mdy}
    dates = pl.col("date").replace_strict(plain, default=None, return_dtype=pl.Date) if plain else pl.lit(None, pl.Date)
    if len(plain) == len(read):
        return rows.with_columns(date=dates)

    rows = rows.with_columns(date_file=files.file if files else SHEET_OF.cast(pl.String))
    doubtful = rows.filter(pl.col("date").is_not_null() & dates.is_null())
    settled = [
        (name, text, date)
        for (name,), own in doubtful.group_by("date_file", maintain_order=True)
        for text, date in _settle_file(own, default, findings, files)
    ]
    schema = {"date_file": pl.String, "date": pl.String, "settled": pl.Date}
    rows = look_up(rows, pl.DataFrame(settled, schema=schema, orient="row"), "date_file", "date")
    return rows.with_columns(date=pl.coalesce(dates, "settled")).drop("date_file", "settled")
