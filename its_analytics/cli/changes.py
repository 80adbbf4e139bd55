"""What the last build changed, for `its diff` and the recomputing job."""

from typing import TYPE_CHECKING

import click

from its_analytics.cli.output import View, number, show

if TYPE_CHECKING:
    from its_analytics.warehouse.reader import Reader

_EVENTS: View = {"Change": "change", "Event": "name", "Date": "date", "Season": "season", "Scores": "detail"}
_PLAYERS: View = {
    "Player": lambda row: row["name"] or "(no longer listed)",
    "Season": "season",
    "Before": number("rating_before", ".2f"),
    "After": number("rating_after", ".2f"),
    "Change": number("rating_change", "+.2f"),
    "Rank": lambda row: f"{row['rank_before'] or 'new'} → {row['rank_after'] or 'out'}",
}


def show_changes(reader: "Reader", format: str, limit: int | None) -> None:
    from its_analytics.queries.rankings import diff

    rows, about = diff(reader)
    if format != "table":
        show(rows, format, limit=limit)
    elif not rows.rows:
        click.echo(
            "That was the first build, so there is nothing to compare."
            if about["is_first"]
            else "The last build changed no event and no rating."
        )
    else:
        date = rows.columns.index("date")
        events, players = (
            rows._replace(rows=[row for row in rows.rows if bool(row[date]) == dated]) for dated in (True, False)
        )
        show(events, format, f"Events changed: {len(events.rows):,}", _EVENTS, limit)
        click.echo()
        show(players, format, f"Players who moved: {len(players.rows):,}", _PLAYERS, limit)
