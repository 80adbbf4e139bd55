"""starting_ratings.csv: the ratings with which players begin a season."""

import re
from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

import polars as pl

from its_analytics.ingest.context import Context, with_role
from its_analytics.ingest.frames import both_sides
from its_analytics.ingest.identify.matcher import RulingMatcher
from its_analytics.ingest.identify.players import joins_everywhere
from its_analytics.ingest.lists import ListKind, read_list
from its_analytics.ingest.parse.types import type_columns
from its_analytics.ingest.rulings import Match, Ruling
from its_analytics.ingest.sources import Sources
from its_analytics.names.pins import pin_key, unpadded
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
_MOST_NAMED = 20  # players in one message
_UNMATCHED = {"at": pl.Int64, "season": pl.String, "id": pl.String, "name": pl.String}


class StartingRatings(NamedTuple):
    ratings: dict[tuple[str, str], float]  # by season and player
    unmatched: pl.DataFrame  # the rows that stand for no player with results

    def rated_in(self, season: str) -> list[str]:
        return [player for key, player in self.ratings if key == season]


class _Finder:
    """Finds the players that a row of the list stands for."""

    def __init__(self, matcher: RulingMatcher) -> None:
        self._matcher, self._directory = matcher, matcher.directory
        # The directory does not know this list's names, so it has not applied the `same` rulings about them.
        self._ruled = defaultdict[str, list[tuple[Ruling, str]]](list)
        for ruling in joins_everywhere(matcher.rulings):
            for text, other in permutations((ruling.player or "", ruling.other or "")):
                self._ruled[self._directory.key(text)] += [(ruling, each) for each in self._directory.named(other)]

    def _by_ruling(self, text: str) -> set[str]:
        answers = self._ruled.get(self._directory.key(text), [])
        for ruling, _ in answers:
            self._matcher.matched.setdefault(ruling.at, Match())
        return {player for _, player in answers}

    def players(self, name: str | None, pin: str | None) -> set[str]:
        by_name = set(self._directory.named(name or ""))
        if not pin:
            return by_name or self._by_ruling(name or "")
        # With a PIN that no result has, the name counts for somebody who has no PIN, or that PIN with other zeros.
        bare_pin = unpadded(pin_key(pin))
        by_name = {each for each in by_name if each.startswith(NAME_ID) or unpadded(pin_key(each)) == bare_pin}
        return set(self._directory.named(pin)) or by_name or self._by_ruling(pin)

    def is_of_two_players(self, name: str | None, pin: str | None) -> bool:
        """Whether the name is one player's, and the PIN another's."""
        by_name, by_pin = self._directory.named(name or ""), self._directory.named(pin or "")
        return bool(by_name and by_pin) and set(by_name).isdisjoint(by_pin)


def _tell_of_unused(
    starts: StartingRatings, rows: pl.DataFrame, players: pl.DataFrame, results: pl.DataFrame, matcher: RulingMatcher
) -> None:
    """Says for each season which ratings have no effect, and which players may have been meant."""
    seasons = matcher.rules.seasons
    entrants = both_sides(results, "id", shared=("season",)).drop_nulls().unique()
    played = [key for key in seasons if key in entrants["season"]]
    for season, at in rows.drop_nulls("season").group_by("season").agg(pl.min("at")).sort("at").iter_rows():
        later = [key for key in played if seasons[key].start > seasons[season].start]
        if season not in played and later and not seasons[later[0]].rating.carry:
            matcher.findings.add("starting_ratings_of_past_season", at, season=season, later=later[0])
            continue
        unused = starts.unmatched.filter(season=season)
        if unused.is_empty():
            continue
        lacks_rating = ~pl.col("id").is_in(starts.rated_in(season))
        unrated = players.join(entrants.filter(lacks_rating, season=season), on="id", how="semi")
        # In the order of the alphabet, the place of "Anonymous 1" would hint at the real name.
        names = unrated.sort("at", "id")["name"].head(_MOST_NAMED).to_list()
        why = "few" if names else "all_rated"
        if unrated.height > _MOST_NAMED:
            why = "many"
        fields = {"season": season, "number": unused.height, "names": names, "players": unrated.height}
        matcher.findings.add("starting_ratings_unused", min(unused["at"]), why=why, **fields)


def read_starting_ratings(
    context: Context, players: pl.DataFrame, results: pl.DataFrame, sources: Sources, matcher: RulingMatcher
) -> StartingRatings:
    """Only those among `players` get a rating. An old list names many more, who do not matter until they play."""
    findings = matcher.findings
    if not (files := with_role(context.files, "ratings")):
        return StartingRatings({}, pl.DataFrame(schema=_UNMATCHED))
    written = read_list(files, _RATING_LIST, context.headers, sources, findings)
    rows = type_columns(written, context.rules, context.aliases, None, findings).filter(findings.has_no_error())
    finder, present = _Finder(matcher), set(players["id"])
    ratings: dict[tuple[str, str], float] = {}
    absent = []
    for at, season, name, pin, text in rows.select("at", "season", "player", "pin", "rating").iter_rows():
        found = finder.players(name, pin) & present
        if not season or not (name or pin):
            findings.add("bad_starting_rating", at, why="incomplete")
        elif not _RATING.fullmatch(text or ""):
            findings.add("bad_starting_rating", at, why="number")
        elif finder.is_of_two_players(name, pin):
            findings.add("bad_starting_rating", at, why="two_players")
        elif len(found) > 1:
            findings.add("bad_starting_rating", at, why="several")
        elif not found:
            absent.append((at, season, matcher.directory.identify(name, pin), name or pin))
        elif ratings.setdefault((season, found.pop()), rating := float(text.replace(",", "."))) != rating:
            findings.add("bad_starting_rating", at, why="twice")

    starts = StartingRatings(ratings, pl.DataFrame(absent, schema=_UNMATCHED, orient="row"))
    _tell_of_unused(starts, rows, players, results, matcher)
    return starts
