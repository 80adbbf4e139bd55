"""The reading that we propose for a file, in the form of its FILE.toml and in words."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import polars as pl

from its_analytics.ingest.context import Context
from its_analytics.ingest.file_settings import FileSettings
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.opening import sheets_of
from its_analytics.ingest.propose.columns import sample
from its_analytics.ingest.propose.reading import work_out
from its_analytics.ingest.read.files import RawFile, as_toml
from its_analytics.ingest.read.sheet import Sheet
from its_analytics.ingest.recognise.results import read_results
from its_analytics.ingest.recognise.stated import Stated, stated_table
from its_analytics.names.vocabulary import is_word
from its_analytics.text import fold
from its_analytics.words import phrase

_EXAMPLES = 3
_SHEETS = 3  # the largest are tried
_OF_HEADERS = {
    *("no_results_header", "ambiguous_header", "ambiguous_points", "whose_faction", "header_twice", "third_side"),
    *("no_first_player", "no_second_player", "no_first_op", "no_second_op", "no_opponent"),
}


class Proposal(NamedTuple):
    file: str
    stated: Stated
    open: list[str]  # what the file does not settle, in words
    examples: Sequence[str] = ()
    unused: Sequence[str] = ()
    like: str | None = None  # the file whose reading this is
    encoding: str | None = None  # if its text looks like another than the one that we would take

    @property
    def settings(self) -> dict[str, Any]:
        """The keys of FILE.toml."""
        plain = Stated({})._asdict()
        stated = {key: value for key, value in self.stated._asdict().items() if value != plain[key]}
        return {"encoding": self.encoding} | stated if self.encoding and stated else stated


def _read(file: RawFile, stated: Stated, context: Context) -> tuple[pl.DataFrame, Findings]:
    findings = Findings()
    return read_results([file], context.headers, {file.name: stated}, (), findings), findings


def _in_words(game: dict[str, str | None]) -> str | None:
    """One game, if it is one. Its cells are still text."""
    one, two = (game[f"player_{side}"] or game[f"pin_{side}"] or "" for side in (1, 2))
    scores = [(game[f"op_{side}"] or "").partition(".")[0].partition(",")[0] for side in (1, 2)]
    if not one or not two or is_word(one, "bye") or is_word(two, "bye"):
        return None
    if all(score.isdecimal() and len(score) < 5 for score in scores):
        (high, winner), (low, loser) = sorted(zip(map(int, scores), (one, two), strict=True), key=lambda side: -side[0])
        text = phrase("example", "beat" if high > low else "tied", winner=winner, loser=loser, high=high, low=low)
    elif scores[0]:
        text = phrase("example", "scored", one=one, two=two, op=scores[0])
    elif fold(game["winner"] or "") in (fold(one), fold(two)):
        winner, loser = (one, two) if fold(game["winner"] or "") == fold(one) else (two, one)
        text = phrase("example", "won", winner=winner, loser=loser)
    else:
        return None
    number = (game["round"] or "").removesuffix(".0")
    name = phrase("example", "round", number=number) if number.isdecimal() else number
    return f"{name}: {text}" if name else text


def _tried(proposal: Proposal, file: RawFile, context: Context) -> Proposal:
    """With its first games as a build would read them."""
    rows, findings = _read(file, proposal.stated, context)
    examples = list(islice(filter(None, map(_in_words, rows.iter_rows(named=True))), _EXAMPLES))
    unused = list(dict.fromkeys(cell for source in findings.sources for cell in source.unused))
    open = [] if examples else [phrase("open", "no_scores")]
    return proposal._replace(examples=examples, unused=unused, open=open)


def _sheets(file: RawFile) -> list[Sheet]:
    return [sheet for _, sheet in sheets_of(file, lambda header: True, Findings()) if not sheet.hidden]


def _headers(sheets: list[Sheet], stated: Stated) -> set[tuple[str, ...]]:
    tables = (stated_table(sheet, 0, stated) for sheet in sheets)
    return {tuple(map(fold, table.header.cells)) for table in tables if table}


def _confirmed_before(file: RawFile, sheets: list[Sheet], context: Context) -> Proposal | None:
    """The reading of another file with the same header."""
    for other in context.files:
        stated = context.settings[other.name].stated if other.name in context.settings else Stated({})
        own = _headers(sheets, stated) if any(isinstance(name, str) for name in stated.columns.values()) else None
        if own and own & _headers(_sheets(other), stated):
            return Proposal(file.name, stated, [], like=other.name)
    return None


def propose(file: RawFile, context: Context) -> Proposal | None:
    """None if the file is recognised as it stands, or holds nothing like games. `context.files` has it too."""
    settings = context.settings.get(file.name)
    stated = settings.stated if settings else Stated({})
    if file.role != "results" or stated.columns:
        return None
    file = file._replace(encoding=settings.encoding if settings else None)
    rows, findings = _read(file, stated, context)
    if "over_limit" in findings.codes():  # no other reading makes it smaller, and each costs as much again
        return None
    unscored = sum(finding.code == "not_a_score" for finding in findings)
    if rows.height and not findings.codes() & _OF_HEADERS and unscored < rows.height / 2:
        nobody = pl.all_horizontal(pl.col("player_2", "pin_2", "op_2").is_null()) & ~pl.col("is_placing")
        if stated.blank_is_bye or findings.failed or rows.filter(nobody).is_empty():
            return None
        return _tried(Proposal(file.name, Stated({}, blank_is_bye=True), []), file, context)
    likelier = next((each.fields["encoding"] for each in findings if each.code == "doubtful_encoding"), None)
    found = _by_contents(file._replace(encoding=likelier or file.encoding), context, settings)
    if not found and findings.codes() & _OF_HEADERS:
        return Proposal(file.name, stated, [phrase("open", "no_players")])
    return found and found._replace(encoding=likelier)


def _by_contents(file: RawFile, context: Context, settings: FileSettings | None) -> Proposal | None:
    if not (sheets := _sheets(file)):
        return None
    if earlier := _confirmed_before(file, sheets, context):
        return _tried(earlier, file, context)
    for sheet in sorted(sheets, key=lambda sheet: -len(sheet.text))[:_SHEETS]:
        found = sample(sheet, context.headers)
        if reading := work_out(found, context, has_date=bool(settings and "date" in settings.facts)):
            columns = sorted(reading.columns.items(), key=lambda item: item[1].position)
            by_number = all(isinstance(column.name, int) for _, column in columns)
            stated = Stated(
                {name: column.name for name, column in columns},
                found.first_row if by_number else 1,
                reading.blank_is_bye,
            )
            proposal = Proposal(file.name, stated, reading.open)
            return proposal if reading.open else _tried(proposal, file, context)
    return None


def describe(proposal: Proposal) -> list[str]:
    """Lines for a person to confirm, or to finish."""
    stated, lines = proposal.stated, []
    lead = "open" if proposal.open else "like" if proposal.like else "found" if stated.columns else "byes"
    lines.append(phrase("proposal", lead, file=proposal.file, like=proposal.like))
    lines += [f"  {line}" for line in (*proposal.examples, *proposal.open)]
    if proposal.settings:
        lines.append(phrase("proposal", "finish" if proposal.open else "saved", name=proposal.file.rpartition("/")[2]))
        lines += [f"  {line}" for line in as_toml(proposal.settings).splitlines() if line]
    elif proposal.open:
        lines.append(phrase("proposal", "write", name=proposal.file.rpartition("/")[2]))
    if proposal.unused:
        lines.append(phrase("proposal", "unused", headers=list(proposal.unused)))
    return lines
