"""Commands about the lists and the honours."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from its_analytics.cli.changes import show_changes
from its_analytics.cli.messages import say, tell
from its_analytics.cli.output import View, number, record, show, strength_in_words
from its_analytics.cli.running import DAY, PATH, format_option, limit_option, open_reader, progress, season_option
from its_analytics.errors import WrongCall
from its_analytics.folders import Folders
from its_analytics.words import count

if TYPE_CHECKING:
    from its_analytics.queries.answer import Answer


def _title(about: dict[str, Any]) -> str:
    return f"{about['title']} rankings, season {about['season']}" + (
        f", as of {about['as_of']}" if about["as_of"] else ""
    )


def _show_what_if(answer: "Answer", file: Path, format: str, limit: int | None) -> None:
    rows, about = answer
    click.get_current_context().meta["simulated"] = about["simulated"]
    view: View = {
        "#": f"{about['scope']}_rank",
        "Player": "player_name",
        "Rating": number("rating", ".1f"),
        "Today #": "rank_today",
        "Today's rating": number("rating_today", ".1f"),
        "Change": number("rating_change", "+.1f"),
        "Moves": lambda row: f"{row['moved']:+}" if row["moved"] else "",
    }
    moved = sum(row["moved"] != 0 for row in rows.dicts())
    footer = f"{moved:,} of {count(len(rows.rows), 'player')} would change rank. Nothing was written."
    show(rows, format, f"{_title(about)}, under {file.name}", view, limit, footer)
    if about["skipped"]:
        say(f"Both lists leave out {count(len(about['skipped']), 'event')} with errors.", "note")


@click.command()
@season_option
@click.option("--region", help="The players' region: Spain, USA or International.")
@click.option("--country", help="A code or a name, such as FR.")
@click.option("--area", help="A code or a name, such as ES-MD or Texas.")
@click.option("--club", help="As players.csv gives it.")
@click.option("--as-of", type=DAY, help="The list as it stood at the end of that day.")
@click.option("--what-if", type=PATH, metavar="FILE", help="The list under a season file's rules, beside today's.")
@click.option("--out", type=PATH, metavar="FILE", help="Write it as an xlsx workbook to send out.")
@limit_option
@format_option()
@click.pass_obj
def rankings(
    folders: Folders, /, what_if: Path | None, out: Path | None, limit: int | None, format: str, **choice: Any
) -> None:
    """Show the world list, or that of a region, a country, an area or a club.

    \b
    Example:
      its rankings --region Spain --limit 10
    """
    from its_analytics.queries import rankings as queries

    if what_if:
        from its_analytics.workspace import what_if as job

        if out:
            raise WrongCall("--what-if writes nothing, so it goes without --out.")
        with progress():
            compared = job.what_if(folders, what_if, **choice)
        return _show_what_if(compared, what_if, format, limit)
    rows, about = answer = queries.rankings(reader := open_reader(folders), **choice)
    if about["closed_differs"]:
        say(
            f"Season {about['season']} is closed, and its data now differs. `its honours` has the closed winners.",
            "note",
        )
    if out:
        from its_analytics.workspace.list_to_send import write_list

        path, problems = write_list(reader, answer, out, limit)
        tell(problems)
        return say(f"Wrote {path}.")
    view: View = {
        "#": f"{about['scope']}_rank",
        "Player": "player_name",
        "Country": "country",
        "Rating": lambda row: f"{'~' if row['provisional'] else ''}{row['rating']:.1f}",
        "Peak ?": number("peak", ".1f"),
        "Games ?": "games",
        "W-T-L": record,
        "World": lambda row: None if about["scope"] == "world" else row["world_rank"],
        "Faction ?": "faction",
        "Club ?": "club",
    }
    footer = f"~ provisional: under {about['provisional_games']} games. These ratings are unofficial."
    if format == "table" and about["scope"] == "world" and (doubt := queries.regions_in_doubt(reader, about["season"])):
        footer += f" {doubt} See `its strength`."
    return show(rows, format, _title(about), view, limit, footer)


@click.command()
@season_option
@click.option("--region", help="Only the players of this region.")
@click.option("--regions", is_flag=True, help="Compare the regions instead.")
@limit_option
@format_option()
@click.pass_obj
def strength(folders: Folders, /, limit: int | None, format: str, **choice: Any) -> None:
    """Show who is best by our own estimate, with intervals, beside the Elo rating; and how regions compare.

    \b
    Example:
      its strength --limit 10
      its strength --regions
    """
    from its_analytics.queries import rankings as queries

    rows, about = queries.strength(open_reader(folders), **choice)
    footer = "Brackets hold 95% intervals. Strength goes by OP margins and opponents, and is on the rating's scale."
    if choice["regions"]:
        regions: View = {"Region": "region", "Players": "players", "Strength": strength_in_words, "Verdict": "verdict"}
        return show(rows, format, f"Regions, season {about['season']}", regions, limit, footer)
    view: View = {
        "#": "strength_rank",
        "Player": "player_name",
        "Region ?": "region",
        "Games": "games",
        "Strength": strength_in_words,
        "Elo": number("rating", ".0f"),
        "Elo #": "world_rank",
    }
    if about["regions"].rows[1:]:
        footer += "".join(f" {row['region']}: {row['verdict']}." for row in about["regions"].dicts())
    return show(
        rows, format, f"{about['region'] or 'World'} by strength, season {about['season']}", view, limit, footer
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
    from its_analytics.queries import rankings as queries

    rows, about = queries.honours(open_reader(folders), season, veterans)
    view: View = {
        "Honour": lambda row: row["honour"].replace("_", " "),
        "Of": "subject",
        "Player": lambda row: row["player_name"] + (" (provisional)" if row["provisional"] else ""),
    }
    footer = "Unofficial; the choice of a faction's best player is ours."
    if about["min_games"]:
        footer += f" An honour takes {count(about['min_games'], 'rated game')}."
    elif any(row["provisional"] for row in rows.dicts()):
        footer += " Provisional holders have few games; `min_games` in a season file sets a least number."
    if about["closed_differs"]:
        say(f"These are the honours with which season {about['season']} was closed. Its data now differs.", "note")
    show(rows, format, f"Honours, season {about['season']}", view, footer=footer)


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
