"""Commands about players and their ratings."""

import datetime as dt

import click

from its_analytics.cli.changes import show_changes
from its_analytics.cli.output import View, number, percent, record, show
from its_analytics.cli.running import DAY, format_option, limit_option, open_reader, season_option
from its_analytics.folders import Folders
from its_analytics.text import printable

_RATING = number("rating", ".1f")
_RECORD: View = {
    "Games": "games",
    "W-T-L": record,
    "Win rate": percent("win_rate"),
    "Mean OP": number("mean_op", ".1f"),
}
_STORY: dict[str, tuple[str, View]] = {
    "seasons": (
        "Seasons",
        {
            "Season": "season",
            "Rating": _RATING,
            "Peak ?": number("peak", ".1f"),
            "World": "world_rank",
            "Region": lambda row: f"{row['region']} #{row['region_rank']}",
            "W-T-L": record,
            "Honours": "honours",
        },
    ),
    "events": (
        "Best results",
        {
            "Place": lambda row: f"{row['place']} of {row['players']}" + " so far" * (not row["is_final"]),
            "Event": "event_name",
            "Date": "start_date",
            "Faction": "faction",
            "TP": "tp",
            "OP": "op",
        },
    ),
    "factions": ("By faction", {"Faction": "name", **_RECORD, "Rank (ours)": "medal"}),
    "scenarios": ("By scenario", {"Scenario": "name", **_RECORD}),
    "opponents": ("Head to head", {"Opponent": "name", **_RECORD}),
    "ledger": (
        "Ledger",
        {
            **{"Date": "date", "Event ?": "event_name", "Rd": "round"},
            "Opponent": lambda row: row["opponent_name"] or f"(by placing, {row['weight']} rounds)",
            "Rated ?": number("opponent_rated_at", ".1f"),
            "OP": lambda row: None if row["op"] is None else f"{row['op']}-{row['opponent_op']}",
            "Expected": number("expected", ".3f"),
            **{"Score": "score", "K": "k"},
            "Change": number("change", "+.2f"),
            "Rating": number("rating_after", ".2f"),
        },
    ),
}
_SHORT = 5  # rows of best results and opponents in the whole story


@click.command()
@season_option
@click.option("--region", help="Spain, USA or International.")
@click.option("--country", help="A code or a name, such as FR.")
@click.option("--as-of", type=DAY, help="The list as it stood at the end of that day.")
@limit_option
@format_option()
@click.pass_obj
def rankings(
    folders: Folders,
    season: str | None,
    region: str | None,
    country: str | None,
    as_of: dt.datetime | None,
    limit: int | None,
    format: str,
) -> None:
    """Show the world list, or a region's or a country's.

    \b
    Example:
      its rankings --region Spain --limit 10
    """
    from its_analytics.queries.lookups import find_country, find_region

    reader, day = open_reader(folders), as_of.date() if as_of else None
    if day and not season:
        season = reader.column(
            "SELECT arg_max(season, (start_date, season)) FROM seasons WHERE events > 0 AND start_date <= ?", [day]
        )[0]
    season = reader.season(season)
    region, country = region and find_region(reader, region, season), country and find_country(country)
    source = f"rankings_as_of('{day}')" if day else "rankings"
    rows = reader.rows(
        f"FROM {source} WHERE season = $season"
        " AND ($region IS NULL OR region = $region) AND ($country IS "
        "NULL OR country = $country) ORDER BY world_rank, player_id",
        {"season": season, "region": region, "country": country},
    )
    view: View = {
        "#": "country_rank" if country else "region_rank" if region else "world_rank",
        "Player": "player_name",
        "Country": "country",
        "Rating": lambda row: f"{'~' * row['provisional']}{row['rating']:.1f}",
        **{"Peak ?": number("peak", ".1f"), "Games ?": "games", "W-T-L": record},
        **({"World": "world_rank"} if region or country else {}),
        "Faction ?": "faction",
    }
    enough = reader.column("SELECT provisional_games FROM seasons WHERE season = ?", [season])[0]
    title = f"{country or region or 'World'} rankings, season {season}{f', as of {day}' if day else ''}"
    show(
        rows,
        format,
        title,
        view,
        limit,
        f"~ provisional: under {enough} games. These ratings are unofficial.",
    )


@click.command()
@click.argument("name")
@click.option("--season", help="Default: the latest in which they played.")
@click.option(
    "--show",
    "part",
    type=click.Choice(list(_STORY)),
    help="One part, in full. CSV and JSON default to the ledger.",
)
@format_option()
@click.pass_obj
def player(folders: Folders, name: str, season: str | None, part: str | None, format: str) -> None:
    """Tell a player's story, with the ledger that explains every point.

    NAME is a name or a PIN.

    \b
    Example:
      its player "Amber Fox" --show ledger
    """
    from its_analytics.queries.players import find_story, story_part

    reader = open_reader(folders)
    story = find_story(reader, name, season)
    if format == "table" and not part:
        click.secho(
            printable(f"{story.name}, season {story.season}" + " (simulated data)" * reader.simulated()),
            bold=True,
        )
        click.get_current_context().meta["simulated"] = False
    for each in [part or "ledger"] if part or format != "table" else _STORY:
        title, view = _STORY[each]
        rows = story_part(reader, story, each)
        if part or format != "table":
            show(rows, format, f"{title}: {story.name}, season {story.season}", view)
        elif rows.rows:
            click.echo()
            short = each in ("events", "opponents") and len(rows.rows) > _SHORT
            show(
                rows._replace(rows=rows.rows[: _SHORT if short else None]),
                format,
                title,
                view,
                footer=f"--show {each} lists all {len(rows.rows)}." * short,
            )
    if format == "table" and part in (None, "ledger"):
        click.secho(
            "Change = K × (score − expected), and for a placing × rounds. Byes and forfeits are not rated.",
            dim=True,
        )


@click.command()
@season_option
@click.option("--veterans", is_flag=True, help="List the veterans too.")
@format_option()
@click.pass_obj
def honours(folders: Folders, season: str | None, veterans: bool, format: str) -> None:
    """Show a season's winners and the best player of each faction, as things stand.

    \b
    Example:
      its honours --season 16
    """
    reader = open_reader(folders)
    season = reader.season(season)
    rows = reader.rows("FROM honours WHERE season = ? AND (? OR honour <> 'veteran')", [season, veterans])
    view: View = {
        "Honour": lambda row: row["honour"].replace("_", " "),
        "Of": "subject",
        "Player": "player_name",
    }
    show(
        rows,
        format,
        f"Honours, season {season}",
        view,
        footer="Unofficial; the choice of a faction's best player is ours.",
    )


@click.command()
@limit_option
@format_option()
@click.pass_obj
def diff(folders: Folders, limit: int | None, format: str) -> None:
    """Say what the last build changed: which events, and who moved by how much.

    \b
    Example:
      its diff
    """
    show_changes(open_reader(folders), format, limit)
