"""starting_ratings.csv: the ratings with which players begin a season."""

import re
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.context import Context, with_role
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.identify.players import joins_everywhere
from its_analytics.ingest.lists import ListKind, read_list
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.rulings import Match, Ruling
from its_analytics.ingest.sources import Sources
from its_analytics.names.players import NAME_ID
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
_UNMATCHED = {"at": pl.Int64, "season": pl.String, "id": pl.String, "name": pl.String}


class StartingRatings(NamedTuple):
    ratings: dict[tuple[str, str], float]  # by season and player
    unmatched: pl.DataFrame  # the rows with a name that no result has


def _ruled_players(matcher: RulingMatcher) -> dict[str, tuple[Ruling, list[str]]]:
    """For each name or PIN in a `same` ruling: that ruling, and the players whom its other name stands for.

    The directory does not know the names of this list, so it has not applied these rulings.
    """
    ruled = {}
    for ruling in joins_everywhere(matcher.rulings):
        for text, other in ((ruling.player, ruling.other), (ruling.other, ruling.player)):
            if players := matcher.directory.named(other or ""):
                ruled[matcher.directory.key(text or "")] = ruling, players
    return ruled


def read_starting_ratings(
    context: Context, players: pl.DataFrame, sources: Sources, matcher: RulingMatcher
) -> StartingRatings:
    """Only those among `players` get a rating. An old list names many more, who do not matter until they play."""
    directory, findings = matcher.directory, matcher.findings
    if not (files := with_role(context.files, "ratings")):
        return StartingRatings({}, pl.DataFrame(schema=_UNMATCHED))
    written = read_list(files, _RATING_LIST, context.headers, sources, findings)
    rows = type_columns(written, context.rules, context.aliases, None, findings).filter(findings.has_no_error())
    present, ruled = set(players["id"]), _ruled_players(matcher)

    def players_meant(name: str | None, pin: str | None) -> list[str]:
        by_pin = directory.named(pin) if pin else []
        # With a PIN that no result has, the name counts only for somebody who has no PIN.
        by_name = [each for each in directory.named(name or "") if not pin or each.startswith(NAME_ID)]
        found = by_pin or by_name
        if not found and (answer := ruled.get(directory.key(pin or name or ""))):
            ruling, found = answer
            matcher.matched.setdefault(ruling.at, Match())
        return [each for each in found if each in present]

    ratings: dict[tuple[str, str], float] = {}
    absent = []
    for at, season, name, pin, text in rows.select("at", "season", "player", "pin", "rating").iter_rows():
        found = players_meant(name, pin)
        if not season or not (name or pin):
            findings.add("bad_starting_rating", at, why="incomplete")
        elif not _RATING.fullmatch(text or ""):
            findings.add("bad_starting_rating", at, why="number")
        elif len(found) > 1:
            findings.add("bad_starting_rating", at, why="several")
        elif not found:
            absent.append((at, season, directory.identify(name, pin), name))
        elif ratings.setdefault((season, found[0]), rating := float(text.replace(",", "."))) != rating:
            findings.add("bad_starting_rating", at, why="twice")

    unused = pl.DataFrame(absent, schema=_UNMATCHED, orient="row")
    if absent:
        findings.add("starting_ratings_unused", min(unused["at"]), number=unused.height)
    return StartingRatings(ratings, unused.drop_nulls("name"))
