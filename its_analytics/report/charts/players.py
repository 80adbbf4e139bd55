"""A player's rating over time. The site draws the same plot in the browser, from each player's record."""

from functools import cache

from its_analytics.errors import InputError
from its_analytics.queries.lookups import Lookup
from its_analytics.queries.players import story_part
from its_analytics.report.charts import plots
from its_analytics.report.charts.figure import Column, Figure
from its_analytics.report.charts.plots import layer, number
from its_analytics.report.charts.rows import BARS, GAMES, INTERVAL, VERDICT, judged
from its_analytics.report.charts.theme import ABOVE, MUTED
from its_analytics.report.shown import ShownSeason
from its_analytics.text import count
from its_analytics.warehouse.rows import Row
from its_analytics.words.verdicts import RATING

_COLUMNS = (
    *(Column("date", "Date"), Column("event_name", "Event")),
    *(Column("change", "Change", "+.1f"), Column("rating", "Rating", ".0f")),
)


@cache
def rating_plot() -> plots.Plot:
    """Results are evenly spaced and the axis gives their dates, since a whole tournament falls on one day."""
    row = "data('rows')[datum.value]"
    dates = f"{row} ? utcFormat(utcParse({row}.date, '%Y-%m-%d'), '%b %Y') : ''"
    axis = {"labelExpr": dates, "tickMinStep": 1, "tickCount": 5, "grid": False, "labelSeparation": 12}
    place = {
        "x": number("step", title=None, axis=axis, scale={"nice": False}),
        "y": number("rating", title=None, axis={"format": "d", "tickCount": 5}, scale={"zero": False}),
    }
    layers = [
        layer("rule", {"y": place["y"]}, "datum.step == 0", color=MUTED, strokeDash=[3, 3]),
        layer("line", place, color=ABOVE, strokeWidth=2.2, strokeJoin="round"),
        layer("circle", place, "length(data('rows')) < 60", color=ABOVE, size=36, opacity=1),
        layer("circle", place | plots.tooltip(_COLUMNS), size=700, opacity=0),
    ]
    return plots.stack(layers, 230)


def rating_history(season: ShownSeason, player_id: str) -> Figure:
    name = Lookup(season.reader).player_names.get(player_id)
    if name is None:
        raise InputError(f'There is no player with the id "{player_id}".')
    ledger = [
        {
            "date": str(row["date"]),
            "event_name": row["event_name"],
            "change": row["change"],
            "rating": row["rating_after"],
        }
        for row in story_part(season.reader, player_id, season.id, "ledger").dicts()
    ]
    start = [row | {"event_name": "Start", "change": 0, "rating": season.facts["start_rating"]} for row in ledger[:1]]
    return Figure(
        f"{name}: rating over time",
        f"{count(len(ledger), 'rated result')}, evenly spaced. This is not the official rating.",
        "No rated result in this season.",
        rating_plot(),
        [row | {"step": step} for step, row in enumerate(start + ledger)],
        _COLUMNS,
    )


def regions(season: ShownSeason) -> Figure:
    mean, names = season.facts["start_rating"], {"value": "strength", "low": "strength_low", "high": "strength_high"}
    rows: list[Row] = [
        {"label": row["region"], "games": row["crossing_games"], "flagged": row["flagged"], "chance": row["chance"]}
        | {new: None if row[old] is None else row[old] - mean for new, old in names.items()}
        for row in season.rows("regions")
    ]
    columns = (Column("label", "Region"), Column("value", "Rating points", "+.0f"), INTERVAL, GAMES, VERDICT)
    words = ("Stronger", "Weaker", "No difference shown")
    return Figure(
        "How the regions' players compare",
        (
            f"Games between regions: {sum(row['games'] for row in rows) // 2:,}. "
            f"In rating points against the mean player. {BARS}"
        ),
        "Too few games cross between regions to compare them.",
        plots.intervals(columns, *words, scale=RATING, raw=False),
        judged(rows, *words, scale=RATING) if any(row["value"] is not None for row in rows) else [],
        columns,
    )
