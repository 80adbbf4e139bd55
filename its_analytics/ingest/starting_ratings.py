"""starting_ratings.csv: the ratings with which players begin a season."""

import re

import polars as pl

from its_analytics.ingest.context import Context, with_role
from its_analytics.ingest.findings import Findings
from its_analytics.ingest.lists import ListKind, read_list
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.sources import Sources
from its_analytics.names.likeness import misspellings
from its_analytics.names.players import NAME_ID, Players
from its_analytics.names.vocabulary import word_set

_RATING_LIST = ListKind(
    columns=("season", "player", "pin"),
    needed=(("season",), ("player", "pin")),
    renamed={},
    example=("season", "pin", "name", "rating"),
    own={"rating": sorted(word_set("rating"))},
)
# Three digits after the mark, as in 1,250 or 1.250, may be thousands. So those are decimals only from 100 up.
_RATING = re.compile(r"-?(?:[0-9]{3,6}[.,][0-9]+|[0-9]{1,2}[.,](?![0-9]{3}$)[0-9]+|[0-9]{1,6})")

Starts = dict[tuple[str, str], float]  # by season and player


def read_starting_ratings(
    context: Context, directory: Players, players: pl.DataFrame, sources: Sources, findings: Findings
) -> Starts:
    """Only those among `players` get a rating. An old list names many more, who do not matter until they play."""
    if not (files := with_role(context.files, "ratings")):
        return {}
    written = read_list(files, _RATING_LIST, context.headers, sources, findings)
    rows = type_columns(written, context.rules, context.aliases, None, findings).filter(findings.has_no_error())
    starts: Starts = {}
    absent, name_of = {}, dict(players.select("id", "name").iter_rows())
    for at, season, name, pin, text in rows.select("at", "season", "player", "pin", "rating").iter_rows():
        by_pin = directory.named(pin) if pin else []
        # With a PIN that no result has, the name counts only for somebody who has no PIN.
        by_name = [each for each in directory.named(name or "") if not pin or each.startswith(NAME_ID)]
        found = [each for each in by_pin or by_name if each in name_of]
        if not season or not (name or pin):
            findings.add("bad_starting_rating", at, why="incomplete")
        elif not _RATING.fullmatch(text or ""):
            findings.add("bad_starting_rating", at, why="number")
        elif len(found) > 1:
            findings.add("bad_starting_rating", at, why="several")
        elif not found:
            absent[at] = name or pin
        elif starts.setdefault((season, found[0]), rating := float(text.replace(",", "."))) != rating:
            findings.add("bad_starting_rating", at, why="twice")

    listed = {player for _, player in starts}
    unlisted = [name for player, name in name_of.items() if player not in listed]
    for at, name, near in misspellings(absent, unlisted):
        findings.add("starting_rating_unmatched", at, name=name, other=near)
    if absent:
        findings.add("starting_ratings_unused", min(absent), number=len(absent))
    return starts
