"""Files and columns that are not read, though somebody may have meant them to count."""

import re
from typing import Any

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.lists import ALIAS_LIST, EVENT_LIST, unused_column
from its_analytics.ingest.read.files import AWAY, NOT_A_TABLE, RawFile
from its_analytics.ingest.recognise.header_words import IGNORED
from its_analytics.ingest.rulings import Doubt, Ruling
from its_analytics.ingest.sources import Source, Sources
from its_analytics.names.extras import known_extras
from its_analytics.names.vocabulary import is_word, meanings
from its_analytics.text import fold, nearest, term


def report_unread_files(files: list[RawFile], sources: Sources, findings: Findings) -> None:
    """Names each file that is passed over. A Cup.toml that was meant as Cup.csv.toml is an error."""
    stems = {file.name.rpartition(".")[0]: file.name for file in files if file.role == "results"}
    for file in files:
        if file.note == AWAY:
            findings.add("link_away", sources.open(Source(file, None, None)))
        elif file.note and file.extension in ("toml", "sql") and (table := stems.get(file.name.rpartition(".")[0])):
            findings.add("facts_without_file", sources.open(Source(file, None, None)), near=f"{table}.{file.extension}")
        elif file.note == NOT_A_TABLE and fold(file.stem or file.name) != "readme":
            findings.add("not_a_table", sources.open(Source(file, None, None)))


def warn_of_absent_columns(context: Context, sources: Sources, findings: Findings) -> None:
    """Warns about each column that settings.toml lists under `keep` but that no table has."""
    present = (context.headers.kept(cell) for source in sources for cell in source.columns.get("details", ()))
    names = {name for name, _ in filter(None, present)}
    for name, at in context.keep.items():
        if name not in names and not findings.failed:
            unused = {cell for source in sources for cell in source.unused}
            findings.add("kept_nowhere", at, name=name, near=nearest(name, unused))


def _may_bear_on_k(text: str, header: str, context: Context) -> bool:
    """Whether a cell of an unknown column looks like army points, a K, a kind, a tier or an extra."""
    words = {*meanings("kind"), *meanings("tier"), *known_extras(context.rules, context.aliases)}
    is_army_size = re.fullmatch(r"[1-5]\d[05] ?[a-z]*", fold(text))
    is_near_our_header = nearest(header, ("points", "k factor", "kind", "tier", "extras", "season"))
    return bool(term(text) in words or is_army_size or is_near_our_header)


def doubt_ignored_columns(context: Context, sources: Sources, findings: Findings) -> None:
    """Asks about unknown columns of events.csv and aliases.csv, as most columns there are meant to have an effect."""
    for at, source in sources.items():
        for header in source.unused if source.file.role in ("events", "aliases") else ():
            meaning = context.headers.read(header)
            if is_word(header, "remark") or (meaning and meaning.quantity == IGNORED):
                continue
            known = EVENT_LIST.columns if source.file.role == "events" else ALIAS_LIST.example
            fields: dict[str, Any] = {"header": header, "choices": known}
            cells = unused_column(source, header).select("at", "text").rows() if source.file.role == "events" else []
            bearing = {row: text for row, text in cells if _may_bear_on_k(text, header, context)}
            if bearing:
                fields |= {"holds": list(bearing), "text": next(iter(bearing.values()))}
            doubt = Doubt(Ruling("keep", value=header), None, len(bearing))
            findings.defer(Finding("fact_column_ignored" if bearing else "column_ignored", at, fields, doubt))
