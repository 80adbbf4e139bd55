"""Files and columns that are not read, though somebody may have meant them to count."""

from its_analytics.ingest.context import Context
from its_analytics.ingest.findings import Finding, Findings
from its_analytics.ingest.lists import ALIAS_LIST, EVENT_LIST
from its_analytics.ingest.read.files import AWAY, RawFile
from its_analytics.ingest.recognise.header_words import IGNORED
from its_analytics.ingest.rulings import Doubt, Ruling
from its_analytics.ingest.sources import Source, Sources
from its_analytics.names.vocabulary import is_word
from its_analytics.text import nearest


def warn_of_unread_files(files: list[RawFile], sources: Sources, findings: Findings) -> None:
    """Warns of links that lead nowhere, and of a Cup.toml that was meant as Cup.csv.toml."""
    stems = {file.name.rpartition(".")[0]: file.name for file in files if file.role == "results"}
    for file in files:
        if file.note == AWAY:
            findings.add("link_away", sources.open(Source(file, None, None)))
        elif file.note and file.extension == "toml" and (table := stems.get(file.name.rpartition(".")[0])):
            findings.add("facts_without_file", sources.open(Source(file, None, None)), near=f"{table}.toml")


def warn_of_absent_columns(context: Context, sources: Sources, findings: Findings) -> None:
    """Warns of the columns that settings.toml keeps, and no table has."""
    present = (context.headers.kept(cell) for source in sources for cell in source.columns.get("details", ()))
    names = {name for name, _ in filter(None, present)}
    for name, at in context.keep.items():
        if name not in names and not findings.failed:
            unused = {cell for source in sources for cell in source.unused}
            findings.add("kept_nowhere", at, name=name, near=nearest(name, unused))


def doubt_ignored_columns(context: Context, sources: Sources, findings: Findings) -> None:
    """Asks about unknown columns of events.csv and aliases.csv, as most columns there are meant to have an effect."""
    for at, source in sources.items():
        for header in source.unused if source.file.role in ("events", "aliases") else ():
            meaning = context.headers.read(header)
            if not is_word(header, "remark") and not (meaning and meaning.quantity == IGNORED):
                known = EVENT_LIST.columns if source.file.role == "events" else ALIAS_LIST.example
                doubt = Doubt(Ruling("keep", value=header), None, 0)
                findings.defer(Finding("column_ignored", at, {"header": header, "choices": known}, doubt))
