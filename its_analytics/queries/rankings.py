"""Questions about the lists and the honours, and about what the last build changed in them."""

from its_analytics.queries.answer import Answer, query
from its_analytics.queries.lookups import Day, Lookup, as_day
from its_analytics.warehouse.reader import Reader


def rankings(
    reader: Reader,
    season: str | None = None,
    region: str | None = None,
    country: str | None = None,
    as_of: Day | None = None,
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
    }
    rows = reader.rows(query("rankings", source=f"rankings_as_of('{day}')" if day else "rankings"), chosen)
    enough = reader.column("SELECT provisional_games FROM seasons WHERE season = ?", [season])[0]
    return Answer(rows, chosen | {"as_of": day, "provisional_games": enough})


def honours(reader: Reader, season: str | None = None, veterans: bool = False) -> Answer:
    season = reader.season(season)
    rows = reader.rows("FROM honours WHERE season = ? AND (? OR honour <> 'veteran')", [season, veterans])
    return Answer(rows, {"season": season})


def diff(reader: Reader) -> Answer:
    """The events that changed, which have a `date`, and then the players who moved."""
    return Answer(reader.rows(query("diff")), {"is_first": reader.column("SELECT is_first FROM internal.build")[0]})
