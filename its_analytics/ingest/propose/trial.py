"""Tries a reading on the whole file, as a build would, and sums up what it gives."""

from typing import NamedTuple

import polars as pl

from its_analytics.ingest.context import Setup
from its_analytics.ingest.frames import both_sides, who
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.pipeline import ingest
from its_analytics.ingest.read.files import RawFile, facts_file
from its_analytics.ingest.recognise.stated import Stated
from its_analytics.words import phrase

_EXAMPLES = 3


class Trial(NamedTuple):
    stated: Stated
    errors: list[str]
    games: int  # how many are played, are paired or wait
    summary: list[str]  # some games and the totals, in words


def read_alone(file: RawFile, stated: Stated, files: list[RawFile], setup: Setup, **defaults: str) -> Ingested:
    """Ingests one file with the workspace's aliases and rules. `defaults` are facts that its FILE.toml may override."""
    own = setup.settings.get(file.name)
    keys = defaults | (own.facts if own else {}) | ({"encoding": own.encoding} if own and own.encoding else {})
    context = [each for each in files if each.role in ("season", "settings", "aliases", "events", "players", "lists")]
    return ingest([*context, file, facts_file(file.name, keys | stated.as_keys())], anonymise=False, lookalikes=0)


def _summary(games: pl.DataFrame) -> list[str]:
    games = games.filter("has_result", ~pl.col("is_bye")).sort("at", "n").with_columns(who_1=who(1), who_2=who(2))
    lines = []
    for game in games.head(_EXAMPLES).iter_rows(named=True):
        first, second = (1, 2) if game["score_1"] else (2, 1)
        score = None if game["op_1"] is None else f"{game[f'op_{first}']}-{game[f'op_{second}']}"
        about = {"winner": game[f"who_{first}"], "loser": game[f"who_{second}"], "score": score}
        text = phrase("example", "tied" if game["score_1"] == 0.5 else "beat", **about)
        lines.append(phrase("example", "round", number=game["round"], game=text) if game["round_written"] else text)
    seats = both_sides(games.with_columns(score_2=1 - pl.col("score_1")), "id", "who", "score")
    counts = {name: (pl.col("score") == score).sum() for name, score in (("wins", 1), ("draws", 0.5), ("losses", 0))}
    records = seats.group_by("id").agg(pl.first("who"), pl.sum("score"), **counts).sort(-pl.col("score"), "id")
    if records.height:
        totals = {"games": games.height, "players": records.height, "ties": games.filter(score_1=0.5).height}
        lines.append(phrase("example", "totals", **totals, **records.row(0, named=True)))
    return lines


def try_reading(file: RawFile, stated: Stated, files: list[RawFile], setup: Setup, may_lack_date: bool) -> Trial:
    data = read_alone(file, stated, files, setup)
    if may_lack_date and "no_date" in data.findings.codes():  # that is no fault of the reading
        data = read_alone(file, stated, files, setup, date=str(setup.rules.latest.start))
    errors = [str(each) for each in data.problems if each.severity == "error" and each.file == file.name]
    sheets = [source for source in data.sources if source.file.name == file.name]
    unused = list(dict.fromkeys(cell for source in sheets for cell in source.unused))
    summary = _summary(data.games)
    if summary and unused:
        summary.append(phrase("proposal", "unused", headers=unused))
    repeats = sum(reason.code == "possible_mirror" for reason in data.reasons)
    return Trial(stated, errors, data.games.filter(~pl.col("is_bye")).height + data.held.height - repeats, summary)
