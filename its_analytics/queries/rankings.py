"""Questions about the lists and the honours, and about what the last build changed in them."""

from its_analytics.queries.answer import Answer, query
from its_analytics.queries.lookups import Day, Lookup, as_day, one_of
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Rows
from its_analytics.words import phrase
from its_analytics.words.language import language

SCOPES = ("club", "area", "country", "region")  # the narrowest first


def closed_differs(reader: Reader, season: str) -> bool:
    return bool(reader.column("FROM closed_honours WHERE differs AND season = ? LIMIT 1", [season]))


def rankings(
    reader: Reader,
    season: str | None = None,
    region: str | None = None,
    country: str | None = None,
    as_of: Day | None = None,
    area: str | None = None,
    club: str | None = None,
) -> Answer:
    """With a day but no season, the season is the last that had begun by then."""
    lookup, day = Lookup(reader), as_day(as_of)
    if day and not season:
        begun = "SELECT arg_max(season, (start_date, season)) FROM seasons WHERE events > 0 AND start_date <= ?"
        season = reader.column(begun, [day])[0]
    season = reader.season(season)
    chosen = {
        "season": season,
        "region": lookup.region(region, season) if region else None,
        "country": lookup.country(country) if country else None,
        "area": lookup.area(area) if area else None,
        "club": one_of("club", club, reader.column("SELECT DISTINCT club FROM players WHERE club NOTNULL ORDER BY 1"))
        if club
        else None,
    }
    rows = reader.rows(query("rankings", source=f"rankings_as_of('{day}')" if day else "rankings"), chosen)
    enough = reader.column("SELECT provisional_games FROM seasons WHERE season = ?", [season])[0]
    scope = next((name for name in SCOPES if chosen[name]), "world")
    title = lookup.area_names[chosen["area"] or ""] if scope == "area" else chosen.get(scope) or "World"
    about = {"as_of": day, "provisional_games": enough, "scope": scope, "title": title}
    return Answer(rows, chosen | about | {"closed_differs": closed_differs(reader, season)})


def honours(reader: Reader, season: str | None = None, veterans: bool = False) -> Answer:
    season = reader.season(season)
    rows = reader.rows(f"FROM ({query('honours')}) WHERE season = ? AND (? OR honour <> 'veteran')", [season, veterans])
    least = reader.column("SELECT min_games FROM seasons WHERE season = ?", [season])[0]
    return Answer(rows, {"season": season, "min_games": least, "closed_differs": closed_differs(reader, season)})


def diff(reader: Reader) -> Answer:
    """Rules and rulings, then the events that changed, which have a `date`, and then the players who moved."""
    return Answer(reader.rows(query("diff")), {"is_first": reader.column("SELECT is_first FROM internal.build")[0]})


def region_rows(reader: Reader, season: str) -> Rows:
    return reader.rows("FROM region_strength WHERE season = ? ORDER BY strength DESC NULLS LAST, region", [season])


def regions_in_doubt(reader: Reader, season: str) -> str:
    """Why a world list by Elo may mislead, if it may: only games that cross move points between regions."""
    rows = region_rows(reader, season).dicts()
    if any(row["flagged"] for row in rows):
        return phrase("regions", "differ")
    apart = [language().text(row["region"]) for row in rows if row["strength"] is None]
    return (
        phrase("regions", "apart" if len(apart) < len(rows) else "all_apart", regions=apart)
        if apart and rows[1:]
        else ""
    )


def strength(reader: Reader, season: str | None = None, region: str | None = None, regions: bool = False) -> Answer:
    """The players by our estimate of their skill, or the regions."""
    season = reader.season(season)
    region = Lookup(reader).region(region, season) if region else None
    about = {"season": season, "region": region, "regions": region_rows(reader, season)}
    players = (
        "FROM player_strength WHERE season = $season AND ($region IS NULL OR "
        "region = $region) ORDER BY strength_rank, player_id"
    )
    rows = region_rows(reader, season) if regions else reader.rows(players, {"season": season, "region": region})
    return Answer(rows, about)
