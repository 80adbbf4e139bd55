"""The time of day, which orders the games of one date."""

import datetime as dt
import re

import polars as pl

from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.frames import look_up, mapped
from its_analytics.ingest.parse.dates import readings, split_time
from its_analytics.ingest.sources import SHEET_OF
from its_analytics.rules.load import Rules

_DAY = 24 * 3600
_ISO_DATE = r"^\d{4}-\d\d-\d\d$"
_ISO_MOMENT = r"^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+][\d:]+)?)$"
_IN_UTC = r"(?i)^\d{10}(\d{3}|[.,]\d+)?$|:\d\d(\.\d+)? ?(z|utc|gmt|\+00(:?00)?)$"
_FARTHEST_ZONES = (dt.timedelta(hours=-10), dt.timedelta(hours=13))
_LOOKS_LIKE_TIME = r"\d[:h]\d\d|\d\.\d\d\.\d\d$"


def seconds_of_day(text: str) -> float | None:
    """The seconds since midnight of a time, or of a date with a time. None for any other text."""
    if serial := re.fullmatch(r"(?:[3-9]\d{4}|0)[.,](\d{1,20})", text):
        return float(f"0.{serial[1]}") * _DAY
    rest, seconds = split_time(text)
    return seconds if not rest or any(readings(text)) else None


def take_times(rows: pl.DataFrame) -> pl.DataFrame:
    """Copies the time in a `date` to `time`, still as text. ISO dates are split at once, as a log has one per row."""
    if rows["date"].drop_nulls().unique().str.contains(_ISO_DATE).all():
        return rows
    date, time = (pl.col("date").str.extract(_ISO_MOMENT, part).fill_null(pl.col("date")) for part in (1, 2))
    texts = rows.select(time.drop_nulls().unique()).to_series()
    has_time = time.is_in([text for text in texts if seconds_of_day(text)])
    return rows.with_columns(date=date, time=pl.when(has_time).then(time).otherwise("time"))


def _other_season_nearby(text: str, rules: Rules) -> bool:
    day, seconds = readings(text)[0], split_time(text)[1]
    if not day or not seconds:  # Exactly midnight usually means that no time was given.
        return False
    moment = dt.datetime.combine(day, dt.time()) + dt.timedelta(seconds=seconds)
    west, east = ([season.id for season in rules.holding((moment + offset).date())] for offset in _FARTHEST_ZONES)
    return west != east


def doubt_seasons_in_utc(rows: pl.DataFrame, rules: Rules, findings: Findings) -> None:
    """Where the players were, a time in UTC may have been on another day, and so in another season."""
    texts = rows["date"].drop_nulls().unique()
    ends = {day for season in rules.seasons.values() for day in (season.start, season.end)}
    in_utc = (text for text in texts.filter(texts.str.contains(_IN_UTC)) if readings(text)[0] in ends)
    doubted = rows.filter(pl.col("date").is_in([text for text in in_utc if _other_season_nearby(text, rules)]))
    by_sheet = doubted.group_by(SHEET_OF.alias("sheet"), maintain_order=True).agg("at", pl.first("date"))
    for _, addresses, text in by_sheet.iter_rows():
        fields = {"date": readings(text)[0], "holds": addresses}
        findings.defer(Finding("season_in_utc", addresses[0], fields), unless_given="season")


def read_times(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Turns `time` into seconds since the start of the row's date. A game may be reported days later."""
    written = {text: seconds_of_day(text) for text in rows["time"].drop_nulls().unique()}
    unread = [
        text
        for text, seconds in written.items()
        if seconds is None and re.search(_LOOKS_LIKE_TIME, text) and not any(readings(text))
    ]
    if unread:
        findings.each("not_a_time", rows.filter(pl.col("time").is_in(unread)).select("at", text="time").unique())
    seconds = mapped("time", written, pl.Float64)
    dated = rows.filter(pl.col("time").is_in([text for text in written if any(readings(text))]))
    if dated.is_empty():
        return rows.with_columns(time=seconds)
    pairs = dated.select("date", "time").drop_nulls().unique()
    later = [min(((day - date).days for day in readings(text) if day), key=abs) for date, text in pairs.iter_rows()]
    rows = look_up(rows, pairs.with_columns(later=pl.Series(later, dtype=pl.Float64)), "date", "time")
    return rows.with_columns(time=seconds + _DAY * pl.col("later").fill_null(0)).drop("later")
