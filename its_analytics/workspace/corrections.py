"""Tells whether one file of results is a correction of another."""

from collections import Counter, defaultdict
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.context import Setup, read_setup, with_settings
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.opening import sheets_of
from its_analytics.ingest.parse.dates import readings
from its_analytics.ingest.read.files import RawFile
from its_analytics.ingest.recognise.stage import Recogniser
from its_analytics.ingest.reshape.stage import reshape
from its_analytics.ingest.sources import Sources
from its_analytics.text import fold


class _Result(NamedTuple):
    """A game, or a line of a final table, as it is written."""

    players: frozenset[str]
    scores: tuple[str, ...]
    day: object
    event: str


def _setup(files: list[RawFile]) -> Setup:
    sources = Sources()
    return read_setup([file for file in files if not file.in_demo], sources, Findings(sources))


def _results(file: RawFile, setup: Setup) -> list[_Result]:
    sources = Sources()
    findings = Findings(sources)
    [file] = with_settings([file], setup.settings)
    sheets = Recogniser(setup.headers, sources, findings).recognise(
        sheets_of(file, sources, findings), setup.stated_for(file)
    )
    rows = reshape(sheets, (), findings).select(
        "date",
        "event",
        one=pl.coalesce("player_1", "pin_1"),
        two=pl.coalesce("player_2", "pin_2"),
        first=pl.coalesce("op_1", "winner", "place", "tp_1"),
        second="op_2",
    )
    stated_date = setup.settings[file.name].facts.get("date") if file.name in setup.settings else None
    return [
        _Result(
            frozenset(fold(name) for name in (one, two) if name),
            tuple(sorted(fold(score) for score in (first, second) if score)),
            readings(date or stated_date or "")[0],
            fold(event or ""),
        )
        for date, event, one, two, first, second in rows.drop_nulls("first").iter_rows()
    ]


def _shared(old: list[_Result], new: list[_Result], *fields: str) -> int:
    """How many results agree in those fields."""
    one, other = (Counter(tuple(getattr(result, name) for name in fields) for result in each) for each in (old, new))
    return (one & other).total()


def _are_gone(before: list[_Result], now: list[_Result]) -> bool:
    """Whether an event is missing now. A correction keeps two of names, scores and date in half of the results."""
    fewest = min(len(before), len(now))
    old_names, new_names = ({name for result in each for name in result.players} for each in (before, now))
    has_most_players = 2 * len(old_names & new_names) >= min(len(old_names), len(new_names))
    if has_most_players and 2 * _shared(before, now, "scores", "day") > fewest:
        return False
    return 2 * max(_shared(before, now, "players", "scores"), _shared(before, now, "players", "day")) < fewest


def loses_an_event(old: RawFile, present: list[RawFile], new: RawFile, after: list[RawFile]) -> bool:
    by_event = defaultdict(list)
    for result in _results(old, _setup(present)):
        by_event[result.event].append(result)
    now = _results(new, _setup(after))
    return any(_are_gone(before, now) for before in by_event.values())


def corrected_by(new: RawFile, present: list[RawFile], after: list[RawFile]) -> RawFile | None:
    """The one file that has the same players and scores as the new one, in at least half of the results of each."""
    now, setup, found = _results(new, _setup(after)), _setup(present), []
    for file in present:
        if file.role == "results" and not file.in_demo:
            before = _results(file, setup)
            if now and 2 * _shared(before, now, "players", "scores") >= max(len(before), len(now)):
                found.append(file)
    return found[0] if len(found) == 1 else None


def count_results(file: RawFile, files: list[RawFile]) -> int:
    return len(_results(file, _setup(files)))
