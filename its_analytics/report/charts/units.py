"""The figures about the units in a faction's army lists."""

from its_analytics.report.charts import plots
from its_analytics.report.charts.figure import Figure, Plot, TableColumn
from its_analytics.report.charts.plots import layer, number
from its_analytics.report.charts.rows import EDGES, interval_note, sentences, with_verdicts
from its_analytics.report.charts.theme import ABOVE, BELOW, PAPER
from its_analytics.report.shown import FEWEST_PLAYERS, ShownSeason
from its_analytics.warehouse.rows import Row
from its_analytics.words import N_
from its_analytics.words import gettext as _
from its_analytics.words.verdicts import RATE

_UNIT = TableColumn("label", N_("Unit"))
_SHARES = (
    _UNIT,
    TableColumn("share", N_("All entries"), ".0%"),
    TableColumn("top", N_("Top finishers"), ".0%"),
    TableColumn("mean_count", N_("Copies"), ".1f"),
)
_MOST_DRAWN = 30
_MUCH_MORE = 0.1


def _no_lists() -> str:
    return _("Under {few} of its players have a known list in events that are over.", few=FEWEST_PLAYERS)


@plots.cached
def _bars_and_marks(columns: plots.Columns) -> Plot:
    axis = {"format": ".0%", "orient": "top", "title": None, "tickCount": 5, "grid": False, "labelFlush": True}
    names = [_(column.title) for column in columns[1:3]]
    scale = {"domain": names, "range": [ABOVE, BELOW]}
    of_all = {"field": "series", "type": "nominal", "scale": scale, "legend": {"title": None}}

    def at(field: str, fill: Row) -> Row:
        return {
            "y": plots.ROW,
            "x": number(field, axis=axis, scale={"domain": [0, 1]}),
            "fill": fill,
        }

    layers = [
        layer("bar", at("share", of_all), height=9, yOffset=8, cornerRadius=2),
        layer(
            "point", at("top", {"datum": names[1]}), "isValid(datum.top)", yOffset=8, size=80, opacity=1, stroke=PAPER
        ),
        *plots.captions(),
        layer("rect", {"y": plots.ROW} | plots.tooltip(columns), opacity=0),
    ]
    return plots.stack(layers, {"step": 34})


def favoured_at_top(units: list[Row]) -> list[str]:
    """The few units that top finishers bring much more often than all entries do, each with both shares."""
    ahead = [row for row in units if row["top"] is not None and row["top"] - row["share"] >= _MUCH_MORE]
    return [
        _("{unit} ({top:.0%} against {share:.0%})", unit=row["label"], top=row["top"], share=row["share"])
        for row in sorted(ahead, key=lambda row: row["share"] - row["top"])[:3]
    ]


def brought(season: ShownSeason, faction: str) -> Figure:
    units = season.where("units", "faction", faction)
    rows = [row | {"note": RATE.figure(row["share"]), "series": _(_SHARES[1].title)} for row in units[:_MOST_DRAWN]]
    entries, top = (units[0][name] if units else 0 for name in ("faction_entries", "top_entries"))
    return Figure(
        _("{faction}: the units that are brought", faction=faction),
        sentences(
            _("Entries with a known list, in events that are over: {entries:,}.", entries=entries),
            _("Top finishers among them: {top:,}.", top=top),
            _("Rarer units that are left out: {n}.", n=len(units) - len(rows)) if len(units) > len(rows) else "",
        ),
        _no_lists(),
        _bars_and_marks(_SHARES),
        rows,
        _SHARES,
    )


def edges(season: ShownSeason, faction: str) -> Figure:
    units = season.where("units", "faction", faction)
    judged, columns = [row for row in units if row["value"] is not None], (_UNIT, *EDGES)
    return Figure(
        _("{faction}: each unit's edge", faction=faction),
        sentences(
            _("Points of win rate with the unit, beyond the players' skill. An edge is no proof of cause."),
            interval_note(),
            _("Units that cannot be judged: {n}.", n=len(units) - len(judged)) if len(units) > len(judged) else "",
        ),
        _("No unit can be judged yet.") if units else _no_lists(),
        plots.intervals(columns, "unit", raw=False),
        with_verdicts(judged),
        columns,
    )
