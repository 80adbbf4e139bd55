"""The stages from raw files to validated frames, in order. schema.py declares what each hands on."""

from dataclasses import replace
from typing import Any

from its_analytics.ingest.check.stage import Options, check
from its_analytics.ingest.context import SETUP_ROLES, Setup, read_context, read_setup, with_role, with_settings
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.hiding import conceal
from its_analytics.ingest.identify.stage import identify
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.opening import sheets_of
from its_analytics.ingest.parse.stage import parse
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.recognise import unread
from its_analytics.ingest.recognise.reading import Recognised
from its_analytics.ingest.recognise.stage import Recogniser
from its_analytics.ingest.reshape.stage import reshape
from its_analytics.ingest.sources import Sources
from its_analytics.ingest.wishes import honour_wishes
from its_analytics.text import fold


def _recognise(files: list[RawFile], setup: Setup, sources: Sources, findings: Findings) -> list[Recognised]:
    recogniser, sheets = Recogniser(setup.headers, sources, findings), []
    for file in with_settings(with_role(files, "results"), setup.settings):
        sheets += recogniser.recognise(sheets_of(file, sources, findings), setup.stated_for(file))
    return sheets


def _settle_demo(
    files: list[RawFile], own_sheets: list[Recognised], sources: Sources, findings: Findings
) -> list[RawFile]:
    """Passes over the demo if other files hold results. The demo's settings and aliases are never used."""
    if not any(file.in_demo for file in files):
        return files
    is_any_refused = any(sources.of(at).file.role == "results" for at in findings.failed)
    if is_any_refused or any(sheet.has_rows for sheet in own_sheets):
        findings.add("demo_left_out")
        left_out = {file.name for file in files if file.in_demo}
    else:
        left_out = {file.name for file in files if file.in_demo and file.role in SETUP_ROLES}
    note = "the simulated demo"
    return [file._replace(role="passed over", note=note) if file.name in left_out else file for file in files]


def ingest(files: list[RawFile], *, anonymise: bool = True, **options: Any) -> Ingested:
    """`options` are the fields of `Options`."""
    sources = Sources()
    findings = Findings(sources)
    own = [file for file in files if not file.in_demo]
    setup = read_setup(own, sources, findings)
    sheets = _recognise(own, setup, sources, findings)
    files = _settle_demo(files, sheets, sources, findings)
    sheets += _recognise([file for file in files if file.in_demo], setup, sources, findings)

    context = read_context(files, setup, sources, findings)
    rows = reshape(sheets, set(map(fold, context.players["player"].drop_nulls())), findings)
    unread.warn_of_absent_columns(context, sources, findings)
    unread.doubt_ignored_columns(context, sources, findings)
    unread.report_unread_files(own, sources, findings)
    context = replace(context, players=honour_wishes(context.players, context.headers, sources, findings))

    parsed = parse(rows, context, sources, findings)
    del rows  # This frees memory for the next stage.
    identified = identify(parsed, context, sources, findings)
    del parsed
    data = check(identified, files, sources, Options(**options))
    return conceal(data) if anonymise else data
