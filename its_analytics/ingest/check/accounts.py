"""Accounting for every file and row that was read."""

from collections import Counter, defaultdict
from typing import Any

import polars as pl

from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.sources import SHEET_OF, Sources


def _rows_per_file(addresses: pl.Series, sources: Sources) -> Counter[str]:
    per_sheet = addresses.drop_nulls().unique().to_frame("at").group_by(sheet=SHEET_OF).agg(pl.first("at"), pl.len())
    rows = Counter[str]()
    for _, at, number in per_sheet.iter_rows():
        rows[sources.of(at).file.name] += number
    return rows


def source_files(files: list[RawFile], read: pl.Series, loaded: pl.Series, sources: Sources) -> list[dict[str, Any]]:
    """The rows of the table `source_files`, from the addresses of the rows that were read and loaded."""
    rows_read, rows_loaded = _rows_per_file(read, sources), _rows_per_file(loaded, sources)
    sheets_in = defaultdict(list)
    for source in sources:
        sheets_in[source.file.name].append(source)
    rows = []
    for file in files:
        sheets = sheets_in[file.name]
        notes = [f"{source.sheet}: {source.note}" if source.sheet else source.note for source in sheets if source.note]
        rows.append(
            {
                "file": file.name,
                "sha256": file.sha256,
                "role": "passed over" if sheets and len(notes) == len(sheets) else file.role,
                "format": sheets[0].format if sheets else None,
                "layout": ", ".join(dict.fromkeys(source.layout for source in sheets if source.layout)) or None,
                "rows": rows_read[file.name],
                "rows_loaded": rows_loaded[file.name],
                "note": file.note or "; ".join(notes) or None,
            }
        )
    return rows


def first_errors(sources: Sources, findings: Findings) -> dict[str, Finding]:
    """Returns the first error that concerns each file, by the file's name."""
    errors = [finding for finding in findings if finding.severity == "error"] if findings.failed else []
    return {sources.of(at).file.name: finding for finding in reversed(errors) for at in finding.addresses}
