"""The figures about factions."""

from datetime import date

import numpy as np

from its_analytics.report.charts import labels, plots
from its_analytics.report.charts.figure import Figure, Plot, TableColumn
from its_analytics.report.charts.plots import layer, number
from its_analytics.report.charts.rows import (
    FACTION,
    RATES,
    adjustment_note,
    any_raw,
    games_note,
    grid_cells,
    grid_note,
    sentences,
    with_verdicts,
)
from its_analytics.report.charts.theme import SLATE
from its_analytics.report.shown import ShownSeason
from its_analytics.warehouse.rows import Row
from its_analytics.words import N_
from its_analytics.words import gettext as _
from its_analytics.words.language import language
from its_analytics.words.verdicts import FEW_GAMES, Verdict

_SHARE = TableColumn("share", N_("Share of entries"), ".1%")
_UNUSUAL = N_("A star marks a result that the two factions' strengths do not explain.")
_BEYOND = TableColumn("beyond", N_("Is that unusual?"))
NO_FACTIONS = N_("These results name no factions.")
_NARROWEST_AXIS = [0.45, 0.55]  # a narrower axis would make trifles look large


def _known_games_note(season: ShownSeason) -> str:
    return _("Games with a known faction: {games:,}, without mirror games.", games=season.facts["faction_games"])


def strength(season: ShownSeason, *factions: str) -> Figure:
    """Shows the named factions, or else all."""
    columns = (FACTION, *RATES)
    rows = [row for row in season.rows("factions") if row["games"] and (not factions or row["label"] in factions)]
    adjusted = _("Each rate is what we expect against an average faction, if both players are equally good.")
    return Figure(
        _("Faction win rates"),
        sentences(_known_games_note(season), adjustment_note(rows, adjusted)),
        _("No faction has a game against another yet.") if season.rows("factions") else _(NO_FACTIONS),
        plots.intervals(columns, "faction", dotted=any_raw(rows)),
        with_verdicts(rows),
        columns,
    )


@plots.cached
def _scatter(columns: plots.Columns) -> Plot:
    axis = {"format": ".1~%", "tickCount": 5, "labelFlush": 20}
    scale = {"padding": labels.PADDING, "zero": False, "nice": False}
    place = {
        "x": number("share", title=_(_SHARE.title), axis=axis, scale=scale),
        "y": number("value", title=_("Adjusted win rate"), axis=axis, scale=scale),
    }
    dx, dy, align = ({"expr": f"datum.{field}"} for field in ("dx", "dy", "align"))
    name = {"expr": plots.short_name("datum.label", f"width < {labels.NARROW}")}
    ends = {"x2": {"field": "share"}, "y2": {"field": "value"}}
    layers = [
        plots.dashed_line("y", 0.5),
        *(plots.dashed_line("y", end, opacity=0) for end in _NARROWEST_AXIS),
        layer("rule", place | ends, "datum.is_far", x2Offset=dx, y2Offset=dy, color=SLATE, strokeWidth=0.7),
        layer("point", place | plots.verdict_marks("faction"), size=80, opacity=0.85, strokeWidth=1),
        layer("text", place, "datum.align", dx=dx, dy=dy, align=align, baseline="middle", fontSize=11, text=name),
        plots.tooltip_targets(place, columns),
    ]
    return plots.stack(layers, labels.HEIGHT)


def _with_names(rows: list[Row]) -> list[Row]:
    """Places the name of each flagged point. The others get theirs where there is room, the outermost first."""
    shares, values = (np.array([row[field] for row in rows]) for field in ("share", "value"))
    low, high = min(*values, *_NARROWEST_AXIS), max(*values, *_NARROWEST_AXIS)
    across = (shares - shares.min()) / np.ptp(shares) if np.ptp(shares) else np.full(len(rows), 0.5)
    down = (high - values) / (high - low)
    from_centre = np.maximum(abs(across - 0.5), abs(down - 0.5))
    order = sorted(range(len(rows)), key=lambda n: (not rows[n]["flagged"], -from_centre[n]))
    names = [rows[n]["label"] for n in order]
    needed = [rows[n]["flagged"] for n in order]
    spots = labels.place_names(names, across[order], down[order], needed)
    placed = {n: spot._asdict() | {"is_far": spot.is_far} for n, spot in zip(order, spots, strict=True) if spot}
    unnamed = dict.fromkeys(("dx", "dy", "align", "is_far"))
    return [row | placed.get(n, unnamed) for n, row in enumerate(rows)]


def popularity(season: ShownSeason) -> Figure:
    columns = (FACTION, _SHARE, *RATES)
    rows = [row for row in with_verdicts(season.rows("factions")) if None not in (row["value"], row["share"])]
    return Figure(
        _("Popularity against strength"),
        sentences(_known_games_note(season), _("Each point is a faction with enough games for a figure.")),
        _("Too few factions have enough games to compare.") if season.rows("factions") else _(NO_FACTIONS),
        _scatter(columns),
        _with_names(rows) if len(rows) > 2 else [],
        columns,
    )


def share(season: ShownSeason) -> Figure:
    months = [row for row in season.rows("faction_months") if row["entries"] and row["total"] >= FEW_GAMES]
    totals = {row["month"]: row["total"] for row in months}
    names = {
        month: f"{language().month(date.fromisoformat(month + '-01'))} ({total})" for month, total in totals.items()
    }
    rows: list[Row] = [row | {"column": names[row["month"]], "value": row["share"]} for row in months]
    columns = (FACTION, TableColumn("column", N_("Month")), TableColumn("entries", N_("Entries"), ","), _SHARE)
    popular = sorted(season.rows("factions"), key=lambda row: -row["entries"])
    return Figure(
        _("Share of entries, month by month"),
        _(
            "Entries with a known faction: {entries:,}. In percent, by the month in which the event began. "
            "Small numbers and brackets count the entries. Months with under {few} are left out.",
            entries=sum(totals.values()),
            few=FEW_GAMES,
        ),
        _("No month has {few} entries with a known faction.", few=FEW_GAMES) if popular else _(NO_FACTIONS),
        plots.grid(columns, N_("Share of the month's entries")),
        grid_cells(rows, columns, (row["label"] for row in popular), map(names.get, sorted(names)), counted="entries"),
        columns,
    )


def _with_both_verdicts(rows: list[Row]) -> list[Row]:
    """A matchup's marks say who is favoured. A star says that it is more or less than the strengths explain."""
    rows = with_verdicts(rows)
    for row in rows:
        row["beyond"] = plots.capitalised(Verdict("matchup_edge", row["edge_code"], row["games"]).headline)
        if row["is_unusual"]:
            row["note"] = f"* {row['note']}"
    return rows


def _star_note(rows: list[Row]) -> str:
    return _(_UNUSUAL) if any(row["is_unusual"] for row in rows) else ""


def matchups(season: ShownSeason) -> Figure:
    rows = _with_both_verdicts(season.rows("matchups"))
    columns = (FACTION, TableColumn("column", N_("Against"), link="faction"), *RATES, _BEYOND)
    order = [row["label"] for row in with_verdicts(season.rows("factions"))]
    games = sum(row["games"] for row in rows if row["value"] is not None) // 2
    drawn = _("Games in the cells with a figure: {games:,}. In percent, adjusted for skill.", games=games)
    return Figure(
        _("Matchups: the row's win rate against the column"),
        sentences(drawn, grid_note(rows, sides=2), _star_note(rows)),
        _("No two factions have met {few} times yet.", few=FEW_GAMES) if order else _(NO_FACTIONS),
        plots.grid(columns, N_("Adjusted win rate"), around=0.5),
        grid_cells(rows, columns, order, order, most_played=12),
        columns,
    )


def opponents(season: ShownSeason, faction: str) -> Figure:
    rows = [row | {"label": row["column"]} for row in season.where("matchups", "label", faction)]
    columns = (TableColumn("label", N_("Against"), link="faction"), *RATES, _BEYOND)
    return Figure(
        _("{faction}: win rate against each faction", faction=faction),
        sentences(games_note(rows), adjustment_note(rows, sentences(_("Adjusted for skill."), _star_note(rows)))),
        _("It has not met another known faction yet."),
        plots.intervals(columns, "matchup", dotted=any_raw(rows)),
        _with_both_verdicts(rows),
        columns,
    )
