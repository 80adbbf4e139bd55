"""Factions' strength, month by month."""

from datetime import date

from its_analytics.report.charts import plots
from its_analytics.report.charts.figure import Figure, Plot, TableColumn
from its_analytics.report.charts.plots import layer, number
from its_analytics.report.charts.rows import FACTION, GAMES, INTERVAL, sentences
from its_analytics.report.charts.theme import SERIES
from its_analytics.report.shown import ShownSeason
from its_analytics.warehouse.rows import Row
from its_analytics.words import N_
from its_analytics.words import gettext as _
from its_analytics.words.language import language
from its_analytics.words.verdicts import FEW_GAMES, RATE

_USUAL_LINES = 3
_GAPS = "break-paths-show-domains"
_COLUMNS = (FACTION, TableColumn("column", N_("Month")), TableColumn("value", N_("Win rate"), ".0%"), INTERVAL, GAMES)


@plots.cached
def _lines(columns: plots.Columns) -> Plot:
    axis = {"title": None, "labelAngle": 0, "labelOverlap": True, "labelSeparation": 8, "labelFlush": True}
    month = {"field": "column", "type": "ordinal", "sort": {"field": "order", "op": "min"}, "axis": axis}
    legend = {"title": None, "direction": "vertical", "symbolOpacity": 1, "labelLimit": 300}
    colour = {"field": "label", "type": "nominal", "sort": None, "scale": {"range": SERIES}, "legend": legend}
    shared = {"x": month | {"scale": {"type": "point", "padding": 0.3}}, "color": colour}

    def at(field: str) -> dict[str, object]:
        return shared | {"y": number(field, title=None, axis={"format": ".0%", "tickCount": 5}, scale={"zero": False})}

    layers = [
        layer("area", at("low") | {"y2": {"field": "high"}}, opacity=0.12, invalid=_GAPS),
        layer("rule", at("low") | {"y2": {"field": "high"}}, opacity=0.25),  # a month between two gaps has no band
        plots.dashed_line("y", 0.5),
        layer("line", at("level") | {"detail": {"field": "era"}}, "isValid(datum.level)", strokeWidth=5, opacity=0.45),
        layer("line", at("value"), strokeWidth=1.5, invalid=_GAPS),
        layer("circle", at("value"), size=45, opacity=1),
        plots.tooltip_targets(at("value"), columns),
    ]
    return plots.stack(layers, 260)


def _months_between(first: str, last: str) -> list[str]:
    start, end = (12 * int(month[:4]) + int(month[5:]) - 1 for month in (first, last))
    return [f"{number // 12}-{number % 12 + 1:02}" for number in range(start, end + 1)]


def _point(faction: str, month: str, row: Row | None, shift: Row | None) -> Row:
    """One month of a faction's line. Without a `row` it is a gap. A `shift` adds the win rate before or after it."""
    middle_of_month = date.fromisoformat(f"{month}-15")
    point: Row = dict.fromkeys(("games", "value", "low", "high", "interval", "era", "level"))
    point |= {"label": faction, "column": language().month(middle_of_month), "order": middle_of_month.toordinal()}
    if row:
        low, high = row["unshrunk_low"], row["unshrunk_high"]
        point |= {"games": row["games"], "value": row["unshrunk_win_rate"], "low": low, "high": high}
        point["interval"] = RATE.interval(low, high)
    if shift:
        era = "after" if middle_of_month >= shift["date"] else "before"
        point |= {"era": era, "level": shift[f"win_rate_{era}"]}
    return point


def _about_changes(season: ShownSeason, names: list[str], is_chosen: bool) -> str:
    changed = [row["label"] for row in season.where("shifts", "flagged", True)]
    if set(changed).isdisjoint(names):
        is_judged = any(row["label"] in names for row in season.rows("shifts"))
        return (
            _("No change stands out from chance.") if is_judged else _("There are too few games to look for a change.")
        )
    left_out = [name for name in changed if name not in names and not is_chosen]
    return sentences(
        _("Thick lines are the levels before and after a change."),
        _("These also changed, but are not drawn: {factions}.", factions=left_out) if left_out else "",
    )


def strength(season: ShownSeason, *factions: str) -> Figure:
    """Shows the named factions. Without any, it shows those that changed most clearly, or else the most played."""
    shifts = {row["label"]: row for row in season.where("shifts", "flagged", True)}
    popular = [row["label"] for row in sorted(season.rows("factions"), key=lambda row: -row["games"])]
    names = list(factions) or list(shifts or popular)[:_USUAL_LINES]
    rows = [row for name in names for row in season.where("faction_months", "label", name)]
    shown = {(row["label"], row["month"]): row for row in rows if row["unshrunk_win_rate"] is not None}
    months = sorted({month for _label, month in shown})
    points = [
        _point(name, month, shown.get((name, month)), shifts.get(name))
        for name in names
        for month in (_months_between(months[0], months[-1]) if len(months) > 1 else ())
    ]
    # We list each faction's games, because a sum would count a game between two of them twice.
    games = [f"{name} {sum(row['games'] for row in shown.values() if row['label'] == name)}" for name in names]
    return Figure(
        _("Strength over time"),
        sentences(
            _("Games in the months drawn: {list}.", list=games),
            _("These are win rates by month, corrected for skill. The bands are 95% intervals."),
            _("A month with under {few} games is a gap.", few=FEW_GAMES) if len(points) > len(shown) else "",
            _about_changes(season, names, bool(factions)),
        ),
        _("It takes two months with {few} games each.", few=FEW_GAMES),
        _lines(_COLUMNS),
        points,
        _COLUMNS,
    )
