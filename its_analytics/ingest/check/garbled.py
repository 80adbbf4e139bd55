"""A name that was read with the wrong encoding shows it, as "Pawe³" does for "Paweł"."""

import re

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import both_sides
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.rulings import Doubt, Ruling
from its_analytics.ingest.sources import ROW_OF, Source, Sources

_SYMBOL = r"[[\p{S}\p{No}\p{Cc}]--[\p{ASCII}´]]"  # People type ´ for an apostrophe.
_PUNCTUATION = r"[\p{P}--[\p{ASCII}’‘·]]"  # Apostrophes and the Catalan dot belong inside words.
_ACCENTED_CAPITAL = r"[\p{Lu}&&\p{Latin}--\p{ASCII}]"
_GARBLED = "|".join(
    [
        rf"\p{{L}}{_SYMBOL}|{_SYMBOL}\p{{L}}",  # Pawe³, £ukasz
        rf"\p{{L}}{_PUNCTUATION}\p{{Ll}}",  # Mu–oz
        rf"\p{{Ll}}{_ACCENTED_CAPITAL}",  # JosŽ
        r"\p{Latin}\p{Cyrillic}|\p{Cyrillic}\p{Latin}",  # a Polish name, if its file is taken to be Russian
    ]
)
_EXAMPLES = 5
_CODE_PAGE = re.compile(r"\bcp\d+")  # as a sheet's format names it


def _was_saved_garbled(name: str) -> bool:
    """Says whether the name is UTF-8 that some program read as cp1252 and then saved, as in "JosÃ©"."""
    try:
        name.encode("cp1252").decode("utf-8")
    except UnicodeError:
        return False
    return True


def _is_guessed(source: Source) -> bool:
    return not source.file.encoding and bool(_CODE_PAGE.search(source.format or ""))


def _cause(name: str, source: Source) -> str | None:
    """A workbook or a Unicode file cannot be misread, so a symbol in it is usually what somebody typed."""
    if _is_guessed(source):
        return "guessed"
    return "saved" if not source.file.encoding and _was_saved_garbled(name) else None


def _note_guesses(written: pl.DataFrame, sources: Sources, findings: Findings) -> None:
    """Shows some names from each file whose encoding we guessed. A wrong guess can look fine, as "Kamiñski" does."""
    if not any(map(_is_guessed, sources)):
        return
    accented = written.filter(sources.per_sheet(_is_guessed, pl.Boolean), pl.col("player").str.contains(r"\P{ASCII}"))
    examples = accented.group_by(at=pl.col("at") - ROW_OF).agg(pl.col("player").unique().sort().head(_EXAMPLES))
    for at, names in examples.sort("at").iter_rows():
        findings.add("encoding_guessed", at, format=(sources.of(at).format or "").partition(",")[0], names=names)


def doubt_garbled_names(
    rows: pl.DataFrame, players_csv: pl.DataFrame, sources: Sources, matcher: RulingMatcher
) -> None:
    """Asks once about each such name in each file."""
    written = pl.concat([both_sides(rows, "player", shared=("at",)), players_csv.select("at", "player")])
    _note_guesses(written, sources, matcher.findings)
    names = written["player"].unique()
    garbled = written.filter(pl.col("player").is_in(names.filter(names.str.contains(_GARBLED)).implode()))
    if garbled.is_empty():
        return
    uses = garbled.group_by("player", file=sources.file_name()).agg(pl.min("at"), rows=pl.col("at").unique().sort())
    for name, file, at, addresses in uses.sort("at", "player").iter_rows():
        if not (cause := _cause(name, sources.of(at))):
            continue
        if sources.of(at).file.role == "results":
            doubt = Doubt(Ruling("keep", player=name, value="spelling"), None, len(addresses))
            matcher.ask("garbled_name", at, doubt, why=cause, name=name, file=file, holds=addresses)
        else:
            matcher.findings.add("garbled_listed_name", at, why=cause, name=name, file=file)
