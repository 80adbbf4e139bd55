"""Dates as people and spreadsheets write them."""

import datetime as dt
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import look_up
from its_analytics.names.vocabulary import meanings, plain_words, word_set
from its_analytics.text import fold

DateOrder = Literal["dmy", "mdy"]
KnownDates = Callable[[pl.DataFrame], set[dt.date]]  # those that other files give to the events of one file's rows

_TIME = re.compile(
    r"""(?: ^ | (?<=\d)t | ,?\ (?:(?:at|a\ las|a|-|klo|kl\.?|um)\ )? )
    (?P<before> 오전|오후|上午|下午|午前|午後 )? \ ? (?P<hour> \d\d? )
    (?: (?:[:h]|\ h\ ) (?P<minute> \d\d ) (?: :(?P<second> \d\d ) )? | (?=\ ?[ap]\.?\ ?m\.?$) ) (?P<after> .* )$""",
    re.VERBOSE,
)
_DOTTED_TIME = re.compile(r"^(\S+\d{4},? (?:klo? |kl\. )?\d\d?)\.(\d\d)(?:\.(\d\d))?$")  # 14/03/2025 21.04.05
_UNIX = re.compile(r"([1-6]\d{9})(?:\d{3}|[.,]\d+)?")  # seconds or milliseconds since 1970, in UTC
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


def split_time(text: str) -> tuple[str, int | None]:
    """A folded text less its time, and that time in seconds."""
    text = unicodedata.normalize("NFC", fold(text))
    if unix := _UNIX.fullmatch(text):
        days, seconds = divmod(int(unix[1]), 24 * 3600)
        return str(dt.date(1970, 1, 1) + dt.timedelta(days)), seconds
    if dotted := _DOTTED_TIME.match(text):
        text = ":".join(filter(None, dotted.groups()))
    if not (time := _TIME.search(text)):
        return text, None
    hour, half = int(time["hour"]), re.match(r"[\d., ]*([ap])\.? ?m\b", time["after"])
    if half or time["before"]:
        hour = hour % 12 + 12 * (half[1] == "p" if half else time["before"] in ("오후", "下午", "午後"))
    return text[: time.start()], 3600 * hour + 60 * int(time["minute"] or 0) + int(time["second"] or 0)


@lru_cache(maxsize=100_000)
def readings(text: str) -> tuple[dt.date | None, dt.date | None]:
    """The date if days come first, and if months do. They are equal where the text leaves no doubt."""
    text = split_time(text)[0]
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


def _refuse(at: int, text: str, orders: dict[DateOrder, str], findings: Findings) -> None:
    """`orders` holds a date of the file for each order that only it can be read in."""
    day_first, month_first = readings(text)
    if not day_first and not month_first:
        findings.add("not_a_date", at, text=text)
    elif len(orders) > 1:
        findings.add("mixed_dates", at, text=text, dmy=orders["dmy"], mdy=orders["mdy"])
    else:
        findings.add("ambiguous_date", at, text=text, dmy=day_first, mdy=month_first)


def _order_by_event(rows: pl.DataFrame, known: set[dt.date], findings: Findings) -> DateOrder | None:
    """The one order in which a date of one file's rows is a date of its event."""
    fitting = {
        order: (text, date)
        for text in rows["date"].unique(maintain_order=True)
        for order, date in zip(("dmy", "mdy"), readings(text), strict=True)
        if date in known
    }
    if len(fitting) != 1:
        return None
    [(order, (text, date))] = fitting.items()
    findings.add("order_by_event", rows["at"][0], text=text, date=date)
    return "dmy" if order == "dmy" else "mdy"


def read_dates(
    rows: pl.DataFrame, default: DateOrder | None, findings: Findings, known: KnownDates | None = None
) -> pl.DataFrame:
    """Turns `date` into dates. Any date that can only be read one way settles the order for its whole file.

    Else the `default` does, else the date that its event is `known` to have.
    """
    read = {text: readings(text) for text in rows["date"].drop_nulls().unique()}
    plain = {text: both[0] for text, both in read.items() if both[0] and both[0] == both[1]}
    dates = pl.col("date").replace_strict(plain, default=None, return_dtype=pl.Date) if plain else pl.lit(None, pl.Date)
    if len(plain) == len(read):
        return rows.with_columns(date=dates)

    rows = rows.with_columns(file=findings.sources.file_name())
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
        if known and not order and not orders:
            own = doubtful.filter(file=file)
            order = _order_by_event(own, known(own), findings)
        for text, addresses in group.select("date", "at").iter_rows():
            if date := order and read[text][order == "mdy"]:
                settled.append((file, text, date))
            else:
                _refuse(addresses[0], text, orders, findings)
                findings.failed.update(addresses)
    table = pl.DataFrame(settled, schema={"file": pl.String, "date": pl.String, "settled": pl.Date}, orient="row")
    rows = look_up(rows, table, "file", "date")
    return rows.with_columns(date=pl.coalesce(dates, "settled")).drop("file", "settled")
