"""Opens a file: gives each of its sheets an address, and records why a file cannot be read."""

from typing import Any

from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.read.formats import read_keys, read_sheets
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import Sheet
from its_analytics.ingest.sources import Source, Sources


def sheets_of(file: RawFile, sources: Sources, findings: Findings) -> list[tuple[int, Sheet]]:
    """Returns a file's filled sheets with their addresses. An unreadable file gets a finding and gives none."""
    try:
        sheets = read_sheets(file)
    except Unreadable as fault:
        findings.refuse(sources.open(Source(file, None, file.extension)), fault)
        return []
    if not sheets:
        findings.add("empty_file", sources.open(Source(file, None, file.extension, note="empty")))
    opened = [(sources.open(Source(file, sheet.name, sheet.format)), sheet) for sheet in sheets]
    for at, sheet in opened:
        for caveat in sheet.caveats:
            if caveat.unread_fact:
                findings.defer(Finding(caveat.code, at, caveat.fields), unless_given=caveat.unread_fact)
            else:
                findings.add(caveat.code, at, **caveat.fields)
    return opened


def read_toml(file: RawFile, sources: Sources, findings: Findings) -> tuple[int, dict[str, Any] | None]:
    """Returns a TOML file's address and its keys. An unreadable file gets a finding, and its keys are None."""
    at = sources.open(Source(file, None, "TOML"))
    try:
        return at, read_keys(file)
    except Unreadable as fault:
        findings.refuse(at, fault)
        return at, None
