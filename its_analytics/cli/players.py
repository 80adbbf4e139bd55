"""Commands about one player."""

from typing import TYPE_CHECKING

import click

from its_analytics import commands
from its_analytics.cli.messages import tell_rulings
from its_analytics.cli.output import (
    View,
    is_simulated,
    label_as_simulated,
    number,
    percent,
    record,
    show,
    show_sentence,
    strength_in_words,
)
from its_analytics.cli.running import ask, format_option
from its_analytics.text import printable
from its_analytics.warehouse.rows import Row

if TYPE_CHECKING:
    from its_analytics.commands.players import Story


def _opponent(row: Row) -> str:
    if not row["step"]:
        return "(starting rating)"
    return str(row["opponent_name"] or f"(by placing, {row['weight']} rounds)")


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
            "Strength": strength_in_words,
            "World": "world_rank",
            "Region": lambda row: f"{row['region']} #{row['region_rank']}",
            "W-T-L": record,
            "Honours": "honours",
        },
    ),
    "events": (
        "Best results",
        {
            "Place": lambda row: f"{row['place']} of {row['players']}{'' if row['is_final'] else ' so far'}",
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
            "Date": "date",
            "Event ?": "event_name",
            "Rd": "round",
            "Opponent": _opponent,
            "Opp. rating ?": number("opponent_rated_at", ".1f"),
            "OP": lambda row: None if row["op"] is None else f"{row['op']}-{row['opponent_op']}",
            "Expected": number("expected", ".3f"),
            "Score": "score",
            "K": "k",
            "Change": number("change", "+.2f"),
            "Rating": number("rating_after", ".2f"),
        },
    ),
    "rulings": ("Rulings", {"Ruling": "summary", "Reason": "reason"}),
}
_SHORT = 5  # rows of best results and opponents in the whole story


def _tell_story(story: "Story") -> None:
    """Shows every part that has rows, under one title. The long parts are cut short."""
    label = " (simulated data)" if is_simulated() else ""
    label_as_simulated(False)  # this title says it for all the parts
    click.secho(printable(f"{story.name}, season {story.season}{label}"), bold=True)
    for part, (title, view) in _STORY.items():
        rows = story.parts[part]
        if rows.rows:
            click.echo()
            if part in ("events", "opponents") and len(rows.rows) > _SHORT:
                show(rows.first(_SHORT), "table", title, view, footer=f"--show {part} lists all {len(rows.rows)}.")
            else:
                show(rows, "table", title, view)


@click.command()
@click.argument("name")
@click.option("--season", help="Show this season. The default is the last one in which the player played.")
@click.option("--show", "part", type=click.Choice(list(_STORY)), help="Show only this part, with all its rows.")
@format_option()
def player(name: str, season: str | None, part: str | None, format: str) -> None:
    """Show a player's results, and how each game changed their rating.

    NAME is a name or a PIN. In CSV and JSON you get only the ledger, unless --show names another part.

    \b
    Example:
      its player "Amber Fox" --show ledger
    """
    if format != "table":
        part = part or "ledger"
    rows, story = ask(commands.players.player, name, season, part)
    if part:
        title, view = _STORY[part]
        show(rows, format, f"{title}: {story.name}, season {story.season}", view)
    else:
        _tell_story(story)
    if part == "ledger":
        tell_rulings(story.parts["rulings"].dicts(), format)
    if format == "table" and part in (None, "ledger"):
        show_sentence("Change = K × (score − expected). Byes and forfeits do not change a rating.", dim=True)
        show_sentence("Opp. rating is the opponent's rating before the game.", dim=True)
