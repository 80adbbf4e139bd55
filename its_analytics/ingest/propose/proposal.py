"""The reading that we propose for a file, in the form of its FILE.toml and in words."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import polars as pl

from its_analytics.ingest.context import Setup, with_encodings
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.propose.columns import sample
from its_analytics.ingest.propose.guess import work_out
from its_analytics.ingest.read.files import RawFile, as_toml
from its_analytics.ingest.read.formats import read_sheets
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import Sheet
from its_analytics.ingest.recognise.stage import Recogniser
from its_analytics.ingest.recognise.stated import Stated, stated_header
from its_analytics.ingest.reshape.stage import reshape
from its_analytics.ingest.sources import Source, Sources
from its_analytics.names.vocabulary import is_word
from its_analytics.text import fold
from its_analytics.words import phrase

_EXAMPLES = 3
_SHEETS = 3  # the largest are tried
_OF_HEADERS = {"no_results_header", "unclear_header", "missing_column"}


class Proposal(NamedTuple):
    file: str
    stated: Stated
    open: list[str]  # what the file does not settle, in words
    examples: Sequence[str] = ()
    unused: Sequence[str] = ()
    like: str | None = None  # the file whose reading this is

    @property
    def settings(self) -> dict[str, Any]:
        """The keys of FILE.toml."""
        plain = Stated({})._asdict()
        return {key: value for key, value in self.stated._asdict().items() if value != plain[key]}


def _sheets(file: RawFile, setup: Setup) -> list[Sheet]:
    [file] = with_encodings([file], setup.settings)
    try:
        return [sheet for sheet in read_sheets(file) if not sheet.hidden]
    except Unreadable:
        return []


def _apply(stated: Stated, file: RawFile, sheets: list[Sheet], setup: Setup) -> tuple[pl.DataFrame, Sources, Findings]:
    """Recognises and reshapes the sheets as a build would, if their FILE.toml stated that."""
    sources = Sources()
    findings = Findings(sources)
    opened = [(sources.open(Source(file, sheet.name, sheet.format)), sheet) for sheet in sheets]
    recognised = Recogniser(setup.headers, sources, findings).recognise(opened, stated)
    return reshape(recognised, (), findings), sources, findings


def _in_words(game: dict[str, str | None]) -> str | None:
    """One game, if it is one. Its cells are still text."""
    one, two = (game[f"player_{side}"] or game[f"pin_{side}"] or "" for side in (1, 2))
    scores = [(game[f"op_{side}"] or "").partition(".")[0].partition(",")[0] for side in (1, 2)]
    if not one or not two or is_word(one, "bye") or is_word(two, "bye"):
        return None
    if all(score.isdecimal() and len(score) < 5 for score in scores):
        first, second = map(int, scores)
        winner, loser = (one, two) if first >= second else (two, one)
        figures = {"high": max(first, second), "low": min(first, second)}
        text = phrase("example", "tied" if first == second else "beat", winner=winner, loser=loser, **figures)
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


def _with_examples(proposal: Proposal, file: RawFile, sheets: list[Sheet], setup: Setup) -> Proposal:
    rows, sources, _ = _apply(proposal.stated, file, sheets, setup)
    examples = list(islice(filter(None, map(_in_words, rows.iter_rows(named=True))), _EXAMPLES))
    unused = list(dict.fromkeys(cell for source in sources for cell in source.unused))
    return proposal._replace(examples=examples, unused=unused, open=[] if examples else [phrase("open", "no_scores")])


def _headers(sheets: list[Sheet], stated: Stated) -> set[tuple[str, ...]]:
    return {tuple(map(fold, header.cells)) for sheet in sheets if (header := stated_header(sheet, stated))}


def _confirmed_before(file: RawFile, sheets: list[Sheet], others: list[RawFile], setup: Setup) -> Proposal | None:
    """The reading of another file with the same header."""
    for other in others:
        stated = setup.stated_for(other)
        own = _headers(sheets, stated) if stated.headers else None
        if own and own & _headers(_sheets(other, setup), stated):
            return Proposal(file.name, stated, [], like=other.name)
    return None


def _by_contents(file: RawFile, sheets: list[Sheet], setup: Setup) -> Proposal | None:
    has_date = file.name in setup.settings and "date" in setup.settings[file.name].facts
    for sheet in sorted(sheets, key=lambda sheet: -len(sheet.text))[:_SHEETS]:
        found = sample(sheet, setup.headers)
        if guess := work_out(found, setup, has_date):
            in_order = sorted(guess.columns.items(), key=lambda item: item[1].position)
            stated = Stated({key: column.name for key, column in in_order}, blank_is_bye=guess.blank_is_bye)
            if not stated.headers:
                stated = stated._replace(first_row=found.first_row)
            return Proposal(file.name, stated, guess.open)
    return None


def propose(file: RawFile, others: list[RawFile], setup: Setup) -> Proposal | None:
    """None if the file is recognised as it stands, or holds nothing like games."""
    stated = setup.stated_for(file)
    if file.role != "results" or stated.columns or not (sheets := _sheets(file, setup)):
        return None
    rows, _, findings = _apply(stated, file, sheets, setup)
    has_bad_header = bool(findings.codes() & _OF_HEADERS)
    unscored = sum(each.code == "not_a_score" and each.fields["why"] != "date" for each in findings)
    if rows.height and not has_bad_header and unscored < rows.height / 2:
        no_opponent = pl.all_horizontal(pl.col("player_2", "pin_2", "op_2").is_null()) & ~pl.col("is_placing")
        if stated.blank_is_bye or findings.failed or rows.filter(no_opponent).is_empty():
            return None
        return _with_examples(Proposal(file.name, Stated({}, blank_is_bye=True), []), file, sheets, setup)
    proposal = _confirmed_before(file, sheets, others, setup) or _by_contents(file, sheets, setup)
    if proposal:
        return proposal if proposal.open else _with_examples(proposal, file, sheets, setup)
    return Proposal(file.name, stated, [phrase("open", "no_players")]) if has_bad_header else None


def _lead(proposal: Proposal) -> str:
    if proposal.open:
        return "open"
    if proposal.like:
        return "like"
    return "found" if proposal.stated.columns else "byes"


def describe(proposal: Proposal) -> list[str]:
    """Lines for a person to confirm, or to finish."""
    lines = [phrase("proposal", _lead(proposal), file=proposal.file, like=proposal.like)]
    lines += [f"  {line}" for line in (*proposal.examples, *proposal.open)]
    if proposal.settings:
        lines.append(phrase("proposal", "finish" if proposal.open else "saved", name=proposal.file.rpartition("/")[2]))
        lines += [f"  {line}" for line in as_toml(proposal.settings).splitlines() if line]
    elif proposal.open:
        lines.append(phrase("proposal", "write", name=proposal.file.rpartition("/")[2]))
    if proposal.unused:
        lines.append(phrase("proposal", "unused", headers=list(proposal.unused)))
    return lines
