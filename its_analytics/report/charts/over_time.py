"""Factions' strength, month by month."""

from datetime import date

from its_analytics.report.charts import plots
from its_analytics.report.charts.figure import Figure, TableColumn
from its_analytics.report.charts.plots import layer, number
from its_analytics.report.charts.rows import FACTION, FEW_GAMES, GAMES, INTERVAL, games_note, sentences
from its_analytics.report.charts.theme import SERIES
from its_analytics.report.shown import ShownSeason
from its_analytics.warehouse.rows import Row
from its_analytics.words import N_
from its_analytics.words import gettext as _
from its_analytics.words.language import language
from its_analytics.words.verdicts import RATE

_COLUMNS = (FACTION, TableColumn("column", N_("Month")), TableColumn("value", N_("Win rate"), ".0%"), INTERVAL, GAMES)


@plots.cached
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
        plots.dashed_line("y", 0.5),
        layer("line", at("level") | {"detail": {"field": "era"}}, "isValid(datum.level)", strokeWidth=5, opacity=0.45),
        layer("line", at("value"), strokeWidth=1.5),
        layer("circle", at("value"), size=45, opacity=1),
        plots.tooltip_targets(at("value"), columns),
    ]
    return plots.stack(layers, 260)


def _month(row: Row, months: list[str], shift: Row | None) -> Row:
    """One point of a faction's line. If the faction had a `shift`, it also has the level on its side of that."""
    low, high = row["unshrunk_low"], row["unshrunk_high"]
    middle_of_month = date.fromisoformat(f"{row['month']}-15")
    era = level = None
    if shift:
        era = "after" if middle_of_month >= shift["date"] else "before"
        level = shift[f"win_rate_{era}"]
    return {
        "label": row["label"],
        "column": language().month(middle_of_month),
        "order": months.index(row["month"]),
        "games": row["games"],
        "value": row["unshrunk_win_rate"],
        "low": low,
        "high": high,
        "interval": RATE.interval(low, high),
        "era": era,
        "level": level,
    }


def strength(season: ShownSeason, faction: str | None = None) -> Figure:
    """Shows the named faction. Without one, it shows those that changed most clearly, or else the most played."""
    shifts = {row["label"]: row for row in season.where("shifts", "flagged", True)}
    popular = [row["label"] for row in sorted(season.rows("factions"), key=lambda row: -row["games"])]
    names = [faction] if faction else list(shifts or popular)[: len(SERIES)]
    rows = [row for name in names for row in season.where("faction_months", "label", name)]
    shown = [row for row in rows if row["unshrunk_win_rate"] is not None]
    months = sorted({row["month"] for row in shown})
    about_changes = (
        _("Thick lines are the levels before and after a change.")
        if shifts.keys() & names
        else _("No change stands out from chance.")
    )
    return Figure(
        _("Strength over time"),
        sentences(
            games_note(shown), _("Win rates by month, with skill allowed for. Bands are 95% intervals."), about_changes
        ),
        _("It takes two months with {few} games each.", few=FEW_GAMES),
        _lines(_COLUMNS),
        [_month(row, months, shifts.get(row["label"])) for row in shown] if len(months) > 1 else [],
        _COLUMNS,
    )
