"""The readings that we propose for a file. Each has been tried on the whole file."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from its_analytics.ingest.context import Setup, with_settings
from its_analytics.ingest.findings import Finding
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.propose.columns import MOST, SheetColumn, sample
from its_analytics.ingest.propose.guess import date_columns, work_out
from its_analytics.ingest.propose.trial import Trial, read_alone, try_reading
from its_analytics.ingest.read.files import RECORDS, RawFile, as_toml
from its_analytics.ingest.read.first_query import first_query
from its_analytics.ingest.read.formats import read_sheets
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.read.sheet import Sheet
from its_analytics.ingest.recognise.stated import Stated, stated_header
from its_analytics.text import fold
from its_analytics.words import phrase

_SHEETS = 4  # We try this many sheets: the outermost lists of a JSON file, or the largest ones.
_MOST_READINGS = 3
_OF_HEADERS = {"no_results_header", "unclear_header", "missing_column"}


class Proposal(NamedTuple):
    file: str
    lead: str  # a key of [proposal] in phrases.toml
    readings: Sequence[Trial] = ()
    open: Sequence[str] = ()  # why there is none, in words
    start: Stated = Stated({})  # the columns that we could tell
    query: Sequence[str] = ()  # a first FILE.sql
    like: str | None = None  # the file whose reading this is

    @property
    def only(self) -> Stated | None:
        return self.readings[0].stated if len(self.readings) == 1 else None


def _sheets(file: RawFile, setup: Setup) -> list[Sheet]:
    try:
        return [sheet for sheet in read_sheets(with_settings([file], setup.settings)[0]) if not sheet.hidden]
    except Unreadable:
        return []


def _headers(sheets: list[Sheet], stated: Stated) -> set[tuple[str, ...]]:
    return {tuple(map(fold, header.cells)) for sheet in sheets if (header := stated_header(sheet, stated))}


def _confirmed_before(sheets: list[Sheet], others: list[RawFile], setup: Setup) -> RawFile | None:
    """Another file with the same header, whose reading is stated."""
    for other in others:
        stated = setup.stated_for(other)
        own = _headers(sheets, stated) if stated.headers else None
        if own and own & _headers(_sheets(other, setup), stated):
            return other
    return None


def _additions(data: Ingested, file: RawFile, sheets: list[Sheet], setup: Setup) -> Iterator[Stated]:
    """Yields small additions to the reading of a file whose headers we know. None of them drops a column."""
    codes = data.findings.codes()
    source = next(source for source in data.sources if source.file.name == file.name and source.layout)
    has_byes = "no_player" in codes
    if "ambiguous_winner" in codes:
        winner = source.columns["winner"][0]
        yield from (Stated({key: winner}, blank_is_bye=has_byes) for key in ("result", "winner"))
    elif "no_date" in codes:
        unused = [column for column in sample(sheets[0], setup.headers).columns if column.header in source.unused]
        yield from (Stated({"date": column.name}, blank_is_bye=has_byes) for column in date_columns(unused, setup))
    elif has_byes:
        yield Stated({}, blank_is_bye=True)


def _by_contents(file: RawFile, sheets: list[Sheet], files: list[RawFile], setup: Setup) -> Proposal:
    has_date = file.name in setup.settings and "date" in setup.settings[file.name].facts
    samples = (
        sample(sheet, setup.headers)
        for sheet in sorted(sheets, key=lambda each: (len(each.path or ()), -len(each.text)))[:_SHEETS]
    )
    found, guess = next(((each, guess) for each in samples if (guess := work_out(each, setup, has_date))), (None, None))
    if not found or not guess:
        return Proposal(file.name, "open", open=[phrase("open", "no_players")])

    def stated(more: dict[str, SheetColumn]) -> Stated:
        in_order = sorted((guess.columns | more).items(), key=lambda item: item[1].position)
        columns = Stated({key: column.name for key, column in in_order}, blank_is_bye=guess.blank_is_bye)
        return columns if columns.headers else columns._replace(first_row=found.first_row)

    if len(guess.options) > _MOST_READINGS:
        guess.leave_open(
            "op", options=list(dict.fromkeys(str(each) for keys in guess.options for each in keys.values()))
        )
    trials = [] if guess.open else [try_reading(file, stated(keys), files, setup, True) for keys in guess.options]
    # One reading's error may be a slip in the file. That is no reason to take its rival.
    for trial in trials:
        if trial.errors:
            guess.leave_open("errors", errors=len(trial.errors), first=trial.errors[0])
        elif trial.games < MOST * guess.games or not trial.summary:
            guess.leave_open("records", games=trial.games, records=guess.games)
    if guess.open:
        return Proposal(file.name, "open", open=guess.open, start=trials[0].stated if len(trials) == 1 else stated({}))
    return Proposal(file.name, "found", trials)


def _shows_misreading(finding: Finding) -> bool:
    """Whether a cell suggests that its column holds no scores. A score that Excel turned into a date does not."""
    is_score = finding.code == "not_a_score" or (finding.code == "bad_value" and finding.fields["quantity"] == "op")
    return is_score and finding.fields["why"] not in ("date", "became_date")


def propose(file: RawFile, files: list[RawFile], setup: Setup) -> Proposal | None:
    """Proposes how to read a file, unless that is stated or only some rows are wrong. `files` are all raw files."""
    stated, has_query = setup.stated_for(file), bool(with_settings([file], setup.settings)[0].query)
    if stated.columns or has_query or not (sheets := _sheets(file, setup)):
        return None
    data = read_alone(file, stated, files, setup)
    rows = next(row["rows"] for row in data.source_files if row["file"] == file.name)
    misread = len({each.at for each in data.findings if _shows_misreading(each)})
    if rows and misread < rows / 2 and not data.findings.codes() & _OF_HEADERS:
        trials = [
            try_reading(file, each, files, setup, "date" not in each.columns)
            for each in _additions(data, file, sheets, setup)
        ]
        passing = [trial for trial in trials if trial.summary and not trial.errors]
        return Proposal(file.name, "added", passing) if passing else None
    if other := _confirmed_before(sheets, files, setup):
        trial = try_reading(file, setup.stated_for(other), files, setup, True)
        if trial.summary and not trial.errors:
            return Proposal(file.name, "like", [trial], like=other.name)
    proposal = _by_contents(file, sheets, files, setup)
    if not proposal.readings and "unclear_header" in data.findings.codes():
        return None  # that error names the header to change, which is less work than a layout
    found_columns = proposal.start.columns or proposal.readings
    if not found_columns and not data.findings.failed and file.extension not in RECORDS:
        return None  # a note, or a list of players
    query = [] if proposal.readings else first_query(with_settings([file], setup.settings)[0], sheets)
    return proposal._replace(query=query)


def _indented(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" for line in lines if line]


def describe(proposal: Proposal) -> list[str]:
    """Lines for a person to confirm, or to finish."""
    name, several = proposal.file.rpartition("/")[2], len(proposal.readings) > 1
    lines = [phrase("proposal", "several" if several else proposal.lead, file=proposal.file, like=proposal.like)]
    for number, trial in enumerate(proposal.readings, 1):
        lines += [phrase("proposal", "reading", number=number)] if several else []
        lines += [*_indented(trial.summary), phrase("proposal", "saved", name=name)]
        lines += _indented(as_toml(trial.stated.as_keys()).splitlines())
    lines += _indented(proposal.open)
    if several:
        lines.append(phrase("proposal", "choose", name=name))
    if proposal.start.columns:
        lines += [phrase("proposal", "finish", name=name), *_indented(as_toml(proposal.start.as_keys()).splitlines())]
    if proposal.query:
        lines += [phrase("proposal", "query", name=name), *_indented(proposal.query)]
    return lines
