"""Rows of the warehouse, made ready for the plots."""

from collections import Counter
from collections.abc import Iterable, Sequence

from its_analytics.report.charts.figure import TableColumn
from its_analytics.report.charts.plots import capitalised, status
from its_analytics.warehouse.rows import Row
from its_analytics.words import N_, count, ngettext
from its_analytics.words import gettext as _
from its_analytics.words.language import language
from its_analytics.words.verdicts import RATE, SCALES, Scale

GAMES = TableColumn("games", N_("Games"), ",")
INTERVAL = TableColumn("interval", N_("95% interval"))
VERDICT = TableColumn("verdict", N_("Verdict"))
FACTION = TableColumn("label", N_("Faction"), link="faction")
RATES = (
    TableColumn("value", N_("Adjusted win rate"), ".0%"),
    INTERVAL,
    TableColumn("raw", N_("Raw win rate"), ".0%"),
    TableColumn("raw_interval", N_("Raw interval")),
    GAMES,
    VERDICT,
)
EDGES = (TableColumn("value", N_("Edge"), "+.1%"), INTERVAL, GAMES, VERDICT)
_DARK_FROM = 0.62  # of the largest value in a grid: from there on, a cell needs light text


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def interval_note() -> str:
    return _("Bars are 95% intervals.")


def _interval(scale: Scale, low: float | None, high: float | None) -> str | None:
    return None if low is None or high is None else scale.interval(low, high)


def with_verdicts(rows: Iterable[Row]) -> list[Row]:
    """Adds the words that a plot shows, and puts the best row first. `status` is the row's entry in the legend."""
    done = []
    for row in rows:
        value, judged = row["value"], row["judged"]
        scale, verdict = SCALES[judged.subject], capitalised(judged.headline)
        words = {"interval": _interval(scale, row["low"], row["high"]), "verdict": verdict}
        if value is None:
            words |= {"status": verdict, "note": judged.headline}
        else:
            words["status"] = status(judged.subject, judged.code)
            words["note"] = f"{scale.figure(value)} · {count(judged.games, 'game')}"
        if "raw" in row:
            words["raw_interval"] = _interval(RATE, row["raw_low"], row["raw_high"])
            words["dotted"] = _("Raw interval") if value is None else None
        done.append(row | words)
    return sorted(done, key=lambda row: (row["value"] is None, -(row["value"] or 0), -row["games"]))


def any_raw(rows: Iterable[Row]) -> bool:
    return any(row["value"] is None for row in rows)


def adjustment_note(rows: Sequence[Row], adjusted: str) -> str:
    """Says how to read the rates. Some or all of them may be raw, for lack of games."""
    if all(row["value"] is None for row in rows):
        return _("These are raw rates, because there are too few games to correct them for skill.")
    return sentences(
        adjusted, interval_note(), _("With too few games, only the raw rate is drawn.") if any_raw(rows) else ""
    )


def _worth_showing(rows: Sequence[Row], field: str, most_played: int) -> set[object]:
    """The values of `field` that have a figure. Unless there are none, the `most_played` values are added."""
    shown = {row[field] for row in rows if row["value"] is not None}
    if shown and most_played:
        games = Counter[str]()
        for row in rows:
            games[row[field]] += row["games"]
        shown.update(sorted(games, key=lambda name: (-games[name], name))[:most_played])
    return shown


def _positions(names: Iterable[object]) -> dict[object, int]:
    return {name: position for position, name in enumerate(dict.fromkeys(names))}


def _cell_text(row: Row, format: str) -> str:
    if row["value"] is None:
        return ""
    return language().number(100 * row["value"], format) + ("*" if row.get("is_unusual") else "")


def grid_cells(
    rows: Sequence[Row],
    columns: Sequence[TableColumn],
    down: Iterable[str],
    across: Iterable[object],
    format: str = ".0f",
    most_played: int = 0,
    counted: str = "games",
) -> list[Row]:
    """A grid's cells in the given orders. There may be thousands, so each has only the fields that the grid shows.

    A row or a column without any figure is left out, unless it is among the `most_played`.
    """
    labels = _worth_showing(rows, "label", most_played)
    heads = _worth_showing(rows, "column", most_played)
    rows = [row for row in rows if row["label"] in labels and row["column"] in heads]
    label_order, column_order = _positions(down), _positions(across)
    largest = max((row["value"] or 0 for row in rows), default=0)
    fields = ("value", "flagged", *(column.field for column in columns))
    cells = [
        {field: row.get(field) for field in fields}
        | {
            "label_order": label_order[row["label"]],
            "column_order": column_order[row["column"]],
            "text": _cell_text(row, format),
            "probable": row.get("verdict_code", "").startswith("probably"),
            "count": row[counted],
            "dark": (row["value"] or 0) > _DARK_FROM * largest,
        }
        for row in rows
    ]
    return sorted(cells, key=lambda cell: (cell["label_order"], cell["column_order"]))


def grid_note(rows: Sequence[Row], sides: int = 1) -> str:
    """Says how to read a grid. Each finding appears in `sides` cells."""
    found = sum(bool(row["flagged"]) for row in rows) // sides
    is_any_probable = any(row["verdict_code"].startswith("probably") for row in rows)
    outlined = ngettext("{n} finding stands out, and is outlined.", "{n} findings stand out, and are outlined.", found)
    return sentences(
        outlined if found else _("No cell stands out."),
        _("A dashed outline means probably.") if is_any_probable else "",
        _("Small numbers count the games. A dot means too few games. We leave out rows and columns with too few."),
    )


def games_note(rows: Iterable[Row]) -> str:
    return f"{count(sum(row['games'] for row in rows), 'game')}."
