"""Leaving out faulty events, and accounting for every row that was read."""

from collections import Counter
from typing import Any

import polars as pl

from its_analytics.errors import Problem
from its_analytics.ingest.findings import SHEET, SHEET_OF, Log
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.resolve.events import Group
from its_analytics.text import fold


def faulty_events(read: pl.DataFrame, groups: list[Group], log: Log) -> set[int]:
    """The events that an error touches: through a row, a row of events.csv, a sheet or a whole file."""
    if not log.failed:
        return set()
    broken = {log.source(at).file.name: log.source(at).file for at in log.failed if at % SHEET == 0}
    sheets = [n for n, source in enumerate(log.sources) if source.file.name in broken]
    touched = read.filter(~log.sound() | SHEET_OF.is_in(sheets))
    # A row that could not be placed may belong to any event of its name, and so may an unreadable file.
    names = {fold(file.stem) for file in broken.values()}
    names |= {
        fold(event or log.source(at).file.stem)
        for at, event in touched.filter(pl.col("event_n").is_null()).select("at", "event").iter_rows()
    }
    by_name = {
        n
        for n, group in enumerate(groups)
        if group.key[1] in names or any(row["at"] in log.failed for row in group.listed)
    }
    return by_name | set(touched["event_n"].drop_nulls())


def can_skip(log: Log) -> bool:
    """Whether every error belongs to some event. One in aliases.csv, say, could bear on any."""
    roles = {(log.source(at).file.role, at % SHEET == 0) for at in log.failed}
    return all(role == "results" or (role == "events" and not whole) for role, whole in roles)


def account_for_skipped(read: pl.DataFrame, faulty: set[int], log: Log) -> list[str]:
    """The names of the events left out."""
    names = set()
    skipped = read.filter(pl.col("event_n").is_in(list(faulty)).fill_null(True)).unique("at").sort("at")
    for at, event in skipped.select("at", "event").iter_rows():
        name = event or log.source(at).file.stem
        names.add(name)
        if at not in log.left_out:
            log.add(
                at,
                Problem(
                    "warning",
                    "skipped",
                    f'Left out with its event, "{name}", which has an error.',
                    value=name,
                    left_out=True,
                ),
            )
    return sorted(names)


def source_files(files: list[RawFile], read: pl.Series, loaded: pl.Series, log: Log) -> list[dict[str, Any]]:
    totals: list[Counter[str]] = []
    for addresses in (read, loaded):
        totals.append(Counter())
        for sheet, rows in (addresses.drop_nulls().unique() // SHEET).value_counts().iter_rows():
            totals[-1][log.sources[sheet].file.name] += rows
    sources: dict[str, list[Any]] = {}
    for source in log.sources:
        sources.setdefault(source.file.name, []).append(source)
    rows = []
    for file in files:
        sheets = sources.get(file.name, [])
        notes = [f"{source.sheet}: {source.note}" if source.sheet else source.note for source in sheets if source.note]
        rows.append(
            {
                "file": file.name,
                "sha256": file.sha256,
                "role": "passed over" if sheets and len(notes) == len(sheets) else file.role,
                "format": sheets[0].format if sheets else None,
                "layout": ", ".join(dict.fromkeys(source.layout for source in sheets if source.layout)) or None,
                "rows": totals[0][file.name],
                "rows_loaded": totals[1][file.name],
                "note": file.note or "; ".join(notes) or None,
            }
        )
    return rows
