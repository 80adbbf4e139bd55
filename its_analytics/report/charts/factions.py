"""The figures about factions."""

from datetime import date
from functools import cache

from its_analytics.report.charts import plots
from its_analytics.report.charts.figure import Column, Figure
from its_analytics.report.charts.plots import layer, number
from its_analytics.report.charts.rows import BARS, FEW_GAMES, RATES, cells, judged, standing_out
from its_analytics.report.shown import ShownSeason
from its_analytics.warehouse.rows import Row

_FACTION = Column("label", "Faction", link="faction")
_SHARE = Column("share", "Share of entries", ".1%")
_STRENGTH = ("Strong", "Weak")
_EXPLAINED = "what the two factions' strength explains"
_MATCHUP = ("Unusually good", "Unusually bad", "Nothing unusual")
_NONE = "These results name no factions."
_AT_LEAST = [0.45, 0.55]  # a narrower axis would make trifles look large


def _sample(season: ShownSeason) -> str:
    return f"Games with a known faction: {season.facts['faction_games']:,}, without mirror games."


def strength(season: ShownSeason) -> Figure:
    columns = (_FACTION, *RATES)
    return Figure(
        "Faction win rates, adjusted for their players' skill",
        f"{_sample(season)} The expected score against an equally skilled opponent with an average faction. "
        f"{BARS} With too few games, only the raw rate is drawn.",
        "No faction has a game against another yet." if season.rows("factions") else _NONE,
        plots.intervals(columns, *_STRENGTH),
        judged((row for row in season.rows("factions") if row["games"]), *_STRENGTH),
        columns,
    )


@cache
def _scatter(columns: plots.Columns) -> plots.Plot:
    axis = {"format": ".1~%", "tickCount": 5}
    scale = {"padding": 16, "zero": False}
    place = {
        "x": number("share", title=_SHARE.title, axis=axis, scale=scale),
        "y": number("value", title="Adjusted win rate", axis=axis, scale=scale),
    }
    side = {"expr": "scale('x', datum.share) > width / 2 ? 'right' : 'left'"}
    layers = [
        plots.reference("y", 0.5),
        *(plots.reference("y", end, opacity=0) for end in _AT_LEAST),
        layer("point", place | plots.verdicts(*_STRENGTH), size=80, opacity=0.85, strokeWidth=1),
        layer("text", place, "datum.named", dy=-12, align=side, fontSize=11, text={"expr": plots.short("datum.label")}),
        layer("circle", place | plots.tooltip(columns), size=500, opacity=0),
    ]
    return plots.stack(layers, 340)


def _with_names(rows: list[Row]) -> list[Row]:
    """Marks the points to label: the flagged, then the outlying, each only where it leaves the others legible."""
    shares, values = [row["share"] for row in rows], [*_AT_LEAST, *(row["value"] for row in rows)]
    ranges = {"share": (min(shares), max(shares)), "value": (min(values), max(values))}

    def place(row: Row) -> list[float]:
        return [(row[key] - low) / (high - low or 1) for key, (low, high) in ranges.items()]

    named: list[Row] = []
    for row in sorted(rows, key=lambda row: (not row["flagged"], -max(abs(v - 0.5) for v in place(row)))):
        x, y = place(row)
        toward, reach = 1 if x <= 0.5 else -1, 0.02 * min(21, len(row["label"]))
        covers = any(-0.03 < (a - x) * toward < reach and 0.01 < b - y < 0.08 for a, b in map(place, rows))
        meets = any(abs(a - x) < 2 * reach + 0.05 and abs(b - y) < 0.05 for a, b in map(place, named))
        if not meets and (row["flagged"] or not covers):
            named.append(row)
    return [row | {"named": row in named} for row in rows]


def popularity(season: ShownSeason) -> Figure:
    columns = (_FACTION, _SHARE, *RATES)
    rows = [row for row in judged(season.rows("factions"), *_STRENGTH) if None not in (row["value"], row["share"])]
    return Figure(
        "Popularity against strength",
        f"{_sample(season)} Each point is a faction with enough games for a figure.",
        "Too few factions have enough games to compare." if season.rows("factions") else _NONE,
        _scatter(columns),
        _with_names(rows) if len(rows) > 2 else [],
        columns,
    )


def share(season: ShownSeason) -> Figure:
    months = season.rows("faction_months")
    names = {row["month"]: f"{date.fromisoformat(row['month'] + '-01'):%b %Y}" for row in months}
    rows: list[Row] = [
        row | {"column": names[row["month"]], "value": row["share"] if row["total"] >= FEW_GAMES else None}
        for row in months
    ]
    columns = (_FACTION, Column("column", "Month"), Column("entries", "Entries", ","), _SHARE)
    popular = sorted(season.rows("factions"), key=lambda row: -row["entries"])
    return Figure(
        "Share of entries, month by month",
        f"Entries with a known faction: {sum(row['entries'] for row in rows):,}. In percent, by the month in which "
        f"the event began. Months with under {FEW_GAMES} entries are left out.",
        f"No month has {FEW_GAMES} entries with a known faction." if rows else _NONE,
        plots.grid(columns, "Share of the month's entries"),
        cells(rows, columns, (row["label"] for row in popular), (names[month] for month in sorted(names))),
        columns,
    )


def matchups(season: ShownSeason) -> Figure:
    rows = judged(season.rows("matchups"), *_MATCHUP)
    columns = (_FACTION, Column("column", "Against", link="faction"), *RATES)
    order = [row["label"] for row in judged(season.rows("factions"), *_STRENGTH)]
    return Figure(
        "Matchups: the row's win rate against the column",
        f"Games between two known factions: {sum(row['games'] for row in rows) // 2:,}. In percent, adjusted for "
        f"skill. {standing_out(rows, _EXPLAINED, sides=2)}",
        f"No two factions have met {FEW_GAMES} times yet." if order else _NONE,
        plots.grid(columns, "Adjusted win rate", around=0.5),
        cells(rows, columns, order, order, context=12),
        columns,
    )


def opponents(season: ShownSeason, faction: str) -> Figure:
    rows = [row | {"label": row["column"]} for row in season.where("matchups", label=faction)]
    columns = (Column("label", "Against", link="faction"), *RATES)
    return Figure(
        "Win rate against each faction",
        f"Games against a known faction: {sum(row['games'] for row in rows):,}. Adjusted for skill; bars are 95% "
        f"intervals. A matchup is unusual if it differs from {_EXPLAINED}.",
        "It has not met another known faction yet.",
        plots.intervals(columns, *_MATCHUP),
        judged(rows, *_MATCHUP),
        columns,
    )
