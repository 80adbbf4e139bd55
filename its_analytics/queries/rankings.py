"""A ranking list, and how the regions in it compare."""

import datetime as dt
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from its_analytics.queries.lookups import Day, Lookup, as_day
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Rows
from its_analytics.words import phrase
from its_analytics.words.language import language

_SCOPES = ("club", "area", "country", "region")  # the narrowest first


class ListChoice(NamedTuple):
    """Which list a user asks for, in their own spelling."""

    season: str | None = None
    region: str | None = None
    country: str | None = None
    area: str | None = None
    club: str | None = None
    as_of: Day | None = None
    min_games: int = 0


class ListFacts(NamedTuple):
    season: str
    as_of: dt.date | None
    scope: str  # "world", or the narrowest of the choices; the list's rank is the column SCOPE_rank
    title: str
    provisional_games: int
    closed_differs: bool
    regions: Rows  # how the regions compare
    workbook: Path | None = None  # if the list was written as one
    # These two are set only for a list under other rules, which is built from the raw files.
    simulated: bool = False
    skipped_events: Sequence[str] = ()


def closed_differs(reader: Reader, season: str) -> bool:
    """Says whether the season is closed, and its data has changed since."""
    return bool(reader.column("FROM closed_honours WHERE differs AND season = ? LIMIT 1", [season]))


def ranking(reader: Reader, choice: ListChoice) -> tuple[Rows, ListFacts]:
    """With a day but no season, the season is the last that had begun by then."""
    lookup, day, season = Lookup(reader), as_day(choice.as_of), choice.season
    if day and not season:
        begun = "SELECT arg_max(season, (start_date, season)) FROM seasons WHERE events > 0 AND start_date <= ?"
        [season] = reader.column(begun, [day])
    season = reader.season(season)
    wanted = {
        "region": lookup.region(choice.region, season) if choice.region else None,
        "country": lookup.country(choice.country) if choice.country else None,
        "area": lookup.area(choice.area) if choice.area else None,
        "club": lookup.club(choice.club) if choice.club else None,
    }
    source = f"rankings_as_of('{day}')" if day else "rankings"
    rows = reader.rows(query("rankings", source=source), wanted | {"season": season, "min_games": choice.min_games})

    scope = next((name for name in _SCOPES if wanted[name]), "world")
    title = wanted.get(scope) or "World"
    return rows, ListFacts(
        season=season,
        as_of=day,
        scope=scope,
        title=lookup.area_names[title] if scope == "area" else title,
        provisional_games=reader.column("SELECT provisional_games FROM seasons WHERE season = ?", [season])[0],
        closed_differs=closed_differs(reader, season),
        regions=region_rows(reader, season),
    )


def region_rows(reader: Reader, season: str) -> Rows:
    return reader.rows("FROM region_strength WHERE season = ? ORDER BY strength DESC NULLS LAST, region", [season])


def caution_about_regions(regions: Rows) -> str:
    """Says why a world list by Elo may mislead, if it may. Only games between regions move points between them."""
    rows = regions.dicts()
    if any(row["flagged"] for row in rows):
        return phrase("regions", "differ")
    apart = [language().text(row["region"]) for row in rows if row["strength"] is None]
    if not apart or len(rows) == 1:
        return ""
    return phrase("regions", "apart" if len(apart) < len(rows) else "all_apart", regions=apart)


def regions_in_doubt(reader: Reader, season: str) -> str:
    return caution_about_regions(region_rows(reader, season))
