"""What the last build changed, for `its diff` and the recomputing job."""

from typing import TYPE_CHECKING

import click

from its_analytics.cli.output import View, number, show
from its_analytics.text import printable
from its_analytics.warehouse.rows import Rows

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
        changes = rows.dicts()
        decisions = [row["detail"] for row in changes if row["change"] in ("rules", "ruling")]
        click.echo("".join(f"{printable(line)}\n" for line in decisions), nl=bool(decisions))
        events = Rows.of(rows.columns, (row for row in changes if row["date"]))
        players = Rows.of(rows.columns, (row for row in changes if not row["date"] and not row["detail"]))
        show(events, format, f"Events changed: {len(events.rows):,}", _EVENTS, limit)
        click.echo()
        show(players, format, f"Players who moved: {len(players.rows):,}", _PLAYERS, limit)
