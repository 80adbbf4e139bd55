"""Factions' strength, month by month."""

from datetime import date
from functools import cache

from its_analytics.report.charts import plots
from its_analytics.report.charts.figure import Column, Figure
from its_analytics.report.charts.plots import layer, number
from its_analytics.report.charts.rows import FEW_GAMES, GAMES, INTERVAL, sample
from its_analytics.report.charts.theme import SERIES
from its_analytics.report.shown import ShownSeason
from its_analytics.warehouse.rows import Row
from its_analytics.words.verdicts import RATE

_COLUMNS = (
    Column("label", "Faction", link="faction"),
    Column("column", "Month"),
    Column("value", "Win rate", ".0%"),
    INTERVAL,
    GAMES,
)


@cache
def _lines(columns: plots.Columns) -> plots.Plot:
    axis = {"title": None, "labelAngle": 0, "labelOverlap": True, "labelSeparation": 8, "labelFlush": True}
    month = {"field": "column", "type": "ordinal", "sort": {"field": "order", "op": "min"}, "axis": axis}
    legend = {"title": None, "direction": "vertical", "symbolOpacity": 1, "labelLimit": 300}
    colour = {"field": "label", "type": "nominal", "sort": None, "scale": {"range": SERIES}, "legend": legend}
    shared = {"x": month | {"scale": {"type": "point", "padding": 0.3}}, "color": colour}

    def at(field: str) -> dict[str, object]:
        return shared | {"y": number(field, title=None, axis={"format": ".0%", "tickCount": 5}, scale={"zero": False})}

    layers = [
        layer("area", at("low") | {"y2": {"field": "high"}}, opacity=0.12),
        plots.reference("y", 0.5),
        layer("line", at("level") | {"detail": {"field": "era"}}, "isValid(datum.level)", strokeWidth=5, opacity=0.45),
        layer("line", at("value"), strokeWidth=1.5),
        layer("circle", at("value"), size=45, opacity=1),
        layer("circle", at("value") | plots.tooltip(columns), size=600, opacity=0),
    ]
    return plots.stack(layers, 260)


def _month(row: Row, months: list[str], shift: Row | None) -> Row:
    low, high, first = row["unshrunk_low"], row["unshrunk_high"], date.fromisoformat(f"{row['month']}-01")
    era = shift and ("after" if first.replace(day=15) >= shift["date"] else "before")
    return {
        **{
            "label": row["label"],
            "column": f"{first:%b %Y}",
            "order": months.index(row["month"]),
            "games": row["games"],
        },
        **{"value": row["unshrunk_win_rate"], "low": low, "high": high, "interval": RATE.interval(low, high)},
        **{"era": era, "level": shift and shift[f"win_rate_{era}"]},
    }


def strength(season: ShownSeason, faction: str | None = None) -> Figure:
    """Unless one is named, of the factions that changed most clearly, or else of the most played."""
    known = [row for row in season.rows("faction_months") if row["unshrunk_win_rate"] is not None]
    shifts = {row["faction"]: row for row in season.where("shifts", flagged=True)}
    popular = [row["label"] for row in sorted(season.rows("factions"), key=lambda row: -row["games"])]
    names = [faction] if faction else list(shifts or popular)[: len(SERIES)]
    shown = [row for name in names for row in known if row["label"] == name]
    months = sorted({row["month"] for row in shown})
    found = (
        "Thick lines are the levels before and after a change."
        if shifts.keys() & names
        else "No change stands out from chance."
    )
    return Figure(
        "Strength over time",
        f"{sample(shown)}. Win rates by month, with skill allowed for; bands are 95% intervals. {found}",
        f"It takes two months with {FEW_GAMES} games each.",
        _lines(_COLUMNS),
        [_month(row, months, shifts.get(row["label"])) for row in shown] if months[1:] else [],
        _COLUMNS,
    )
