"""The figures about players: one player's rating over time, and the strength of the regions."""

from its_analytics.errors import InputError
from its_analytics.queries.lookups import Lookup
from its_analytics.queries.players import story_part
from its_analytics.report.charts import plots
from its_analytics.report.charts.figure import Figure, Plot, TableColumn
from its_analytics.report.charts.plots import layer, number
from its_analytics.report.charts.rows import GAMES, INTERVAL, VERDICT, interval_note, sentences, with_verdicts
from its_analytics.report.charts.theme import ABOVE, MUTED
from its_analytics.report.shown import ShownSeason
from its_analytics.words import N_, count
from its_analytics.words import gettext as _
from its_analytics.words.language import language

RATING_COLUMNS = (
    TableColumn("day", N_("Date")),
    TableColumn("event_name", N_("Event")),
    TableColumn("change", N_("Change"), "+.1f"),
    TableColumn("rating", N_("Rating"), ".0f"),
)


@plots.cached
def rating_plot() -> Plot:
    """The plot of a rating. Results are evenly spaced, because all games of a tournament can share one date."""
    row = "data('rows')[datum.value]"
    axis = {
        "labelExpr": f"{row} ? {row}.day : ''",
        "tickMinStep": 1,
        "tickCount": 4,
        "grid": False,
        "labelSeparation": 12,
    }
    place = {
        "x": number("step", title=None, axis=axis, scale={"nice": False}),
        "y": number("rating", title=None, axis={"format": "d", "tickCount": 5}, scale={"zero": False}),
    }
    layers = [
        layer("rule", {"y": place["y"]}, "datum.step == 0", color=MUTED, strokeDash=[3, 3]),
        layer("line", place, color=ABOVE, strokeWidth=2.2, strokeJoin="round"),
        layer("circle", place, "length(data('rows')) < 60", color=ABOVE, size=36, opacity=1),
        plots.tooltip_targets(place, RATING_COLUMNS),
    ]
    return plots.stack(layers, 230)


def rating_history(season: ShownSeason, player_id: str) -> Figure:
    name = Lookup(season.reader).player_names.get(player_id)
    if name is None:
        raise InputError(f'There is no player with the id "{player_id}".')
    ledger = [
        {"date": str(row["date"]), "day": language().day(row["date"]), "event_name": row["event_name"]}
        | {"change": row["change"], "before": row["rating_before"], "rating": row["rating_after"]}
        for row in story_part(season.reader, player_id, season.id, "ledger").dicts()
        if row["step"]
    ]
    start = [row | {"event_name": _("Start"), "change": 0, "rating": row["before"]} for row in ledger[:1]]
    return Figure(
        _("{player}: rating over time", player=name),
        _(
            "The chart has one step for each result: {results} in all. This is not the official rating.",
            results=count(len(ledger), "rated result"),
        ),
        _("No rated result in this season."),
        rating_plot(),
        [row | {"step": step} for step, row in enumerate(start + ledger)],
        RATING_COLUMNS,
    )


def regions(season: ShownSeason) -> Figure:
    rows = season.rows("regions")
    columns = (
        TableColumn("label", N_("Region")),
        TableColumn("value", N_("Rating points"), "+.0f"),
        INTERVAL,
        GAMES,
        VERDICT,
    )
    games = sum(row["games"] for row in rows) // 2
    return Figure(
        _("How the regions' players compare"),
        sentences(
            _("Games between regions: {games:,}. In rating points against the average player.", games=games),
            interval_note(),
        ),
        _("We cannot compare the regions, because their players have seldom played each other."),
        plots.intervals(columns, "region", raw=False),
        with_verdicts(rows) if any(row["value"] is not None for row in rows) else [],
        columns,
    )
