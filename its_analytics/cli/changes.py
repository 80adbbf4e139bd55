"""What the last build changed, for `its diff` and the recomputing job."""

from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

import click

from its_analytics.cli.output import View, number, show
from its_analytics.text import printable
from its_analytics.warehouse.rows import Rows

if TYPE_CHECKING:
    from its_analytics.commands.lists import DiffFacts

_EVENTS: View = {"Change": "change", "Event": "name", "Date": "date", "Season": "season", "Scores": "detail"}
_PLAYERS: View = {
    "Player": lambda row: row["name"] or "(a player who was removed or renamed)",
    "Season": "season",
    "Before": number("rating_before", ".2f"),
    "After": number("rating_after", ".2f"),
    "Change": number("rating_change", "+.2f"),
    "Rank": lambda row: f"{row['rank_before'] or 'new'} → {row['rank_after'] or 'out'}",
}


def show_changes(rows: Rows, facts: "DiffFacts", limit: int | None) -> None:
    if not rows.rows and facts.is_first_build:
        click.echo("That was the first build, so there is nothing to compare.")
    elif not rows.rows:
        click.echo("The last build changed no event and no rating.")
    else:
        if facts.decisions:
            click.echo("".join(f"{printable(line)}\n" for line in facts.decisions))
        show(facts.events, "table", f"Events changed: {len(facts.events.rows):,}", _EVENTS, limit)
        click.echo()
        show(facts.players, "table", f"Players who moved: {len(facts.players.rows):,}", _PLAYERS, limit)


def show_history(rows: Rows, limit: int | None) -> None:
    """Shows, for each build, the events and rulings that changed, and then the ratings that changed."""
    if not rows.rows:
        click.echo("No recorded build changed the ratings that you ask about.")
    for built_at, group in groupby(rows.dicts(), itemgetter("built_at")):
        changes = list(group)
        click.secho(f"The build of {built_at[:10]} at {built_at[11:16]} UTC", bold=True)
        for row in changes:
            if row["date"]:
                detail = f" ({row['detail']})" if row["detail"] else ""
                click.echo(printable(f"Event {row['change']}: {row['name']}, {row['date']}{detail}"))
            elif row["detail"]:
                click.echo(printable(row["detail"]))
        players = (row for row in changes if not row["date"] and not row["detail"])
        show(Rows.of(rows.columns, players), "table", "Ratings", _PLAYERS, limit)
        click.echo()
    if rows.rows:
        click.secho(
            "A late or corrected result changes the ratings of its players, and of their later opponents.", dim=True
        )
