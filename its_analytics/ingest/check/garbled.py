"""A name that was read with the wrong encoding shows it, as "Pawe³" does for "Paweł"."""

import re

import polars as pl

from its_analytics.ingest.findings import Findings
from its_analytics.ingest.frames import both_sides
from its_analytics.ingest.sources import Source, Sources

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
_CODE_PAGE = re.compile(r"\bcp\d+")  # as a sheet's format names it


def _was_saved_garbled(name: str) -> bool:
    """Says whether the name is UTF-8 that some program read as cp1252 and then saved, as in "JosÃ©"."""
    try:
        name.encode("cp1252").decode("utf-8")
    except UnicodeError:
        return False
    return True


def _cause(name: str, source: Source) -> str | None:
    """A workbook or a Unicode file cannot be misread, so a symbol in it is usually what somebody typed."""
    if source.file.encoding:
        return None
    if _CODE_PAGE.search(source.format or ""):
        return "guessed"
    return "saved" if _was_saved_garbled(name) else None


def warn_of_garbled_names(rows: pl.DataFrame, players_csv: pl.DataFrame, sources: Sources, findings: Findings) -> None:
    """Warns once for each such name in each file."""
    written = pl.concat([both_sides(rows, "player", shared=("at",)), players_csv.select("at", "player")])
    names = written["player"].unique()
    garbled = written.filter(pl.col("player").is_in(names.filter(names.str.contains(_GARBLED)).implode()))
    if garbled.is_empty():
        return
    first_rows = garbled.group_by("player", file=sources.file_name()).agg(pl.min("at"))
    for name, file, at in first_rows.sort("at", "player").iter_rows():
        if cause := _cause(name, sources.of(at)):
            findings.add("garbled_name", at, why=cause, name=name, file=file)
