"""Rows of the warehouse, made ready for the plots."""

from collections import Counter
from collections.abc import Iterable, Sequence

from its_analytics.report.charts.figure import Column
from its_analytics.report.charts.plots import NO_EDGE
from its_analytics.warehouse.rows import Row
from its_analytics.words import N_, count, ngettext
from its_analytics.words import gettext as _
from its_analytics.words.language import language
from its_analytics.words.verdicts import RATE, Scale, is_probable

FEW_GAMES = 10  # as in the balance model, which gives no figure below it
GAMES, INTERVAL = Column("games", N_("Games"), ","), Column("interval", N_("95% interval"))
VERDICT, FACTION = Column("verdict", N_("Verdict")), Column("label", N_("Faction"), link="faction")
RATES = (
    *(Column("value", N_("Adjusted"), ".1%"), INTERVAL),
    *(Column("raw", N_("Raw"), ".1%"), Column("raw_interval", N_("Raw interval")), GAMES, VERDICT),
)
EDGES = (Column("value", N_("Edge"), "+.1%"), INTERVAL, GAMES, VERDICT)


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def bars() -> str:
    return _("Bars are 95% intervals.")


def _interval(scale: Scale, low: float | None, high: float | None) -> str | None:
    return None if low is None or high is None else scale.interval(low, high)


def judged(rows: Iterable[Row], above: str, below: str, level: str = NO_EDGE, *, scale: Scale = RATE) -> list[Row]:
    """Best first, each with its `status`, which a legend has, and its `verdict`. A matchup is judged by its `edge`."""
    done, (above, below, level) = [], map(_, (above, below, level))
    for row in rows:
        value, words = row["value"], {"interval": _interval(scale, row["low"], row["high"])}
        if value is None:
            status = _("Too few games") if row["games"] < FEW_GAMES else _("Cannot be told")
            words |= {"status": status, "verdict": status, "note": f"{status.lower()} ({row['games']})"}
        else:
            side = above if row.get("edge", value - scale.even) > 0 else below
            words["status"] = words["verdict"] = side if row["flagged"] else level
            if not row["flagged"] and is_probable(row["chance"]):
                words["verdict"] = _("{verdict}, probably", verdict=side)
            words["note"] = f"{scale.figure(value)} · {count(row['games'], 'game')}"
        if "raw" in row:
            words["raw_interval"] = _interval(RATE, row["raw_low"], row["raw_high"])
            words["dotted"] = _("Raw interval") if value is None else None
        done.append(row | words)
    return sorted(done, key=lambda row: (row["value"] is None, -(row["value"] or 0), -row["games"]))


def any_raw(rows: Iterable[Row]) -> bool:
    return any(row["value"] is None for row in rows)


def how_adjusted(rows: Sequence[Row], adjusted: str) -> str:
    """What to say of rates, some or all of which may be only raw."""
    if all(row["value"] is None for row in rows):
        return _("These are raw rates: there are too few games to allow for skill.")
    return sentences(adjusted, bars(), _("With too few games, only the raw rate is drawn.") if any_raw(rows) else "")


def cells(
    rows: Sequence[Row],
    columns: Sequence[Column],
    down: Iterable[str],
    across: Iterable[object],
    format: str = ".0f",
    context: int = 0,
    counted: str = "games",
) -> list[Row]:
    """A grid's cells in the given orders, with only the fields that it shows: there may be thousands.

    A row or a column without any figure is left out, unless it is among the `context` with most games.
    """
    known = [row for row in rows if row["value"] is not None]
    kept = {side: {row[side] for row in known} for side in ("label", "column")}
    for side in kept if known and context else ():
        games = Counter[str]()
        for row in rows:
            games[row[side]] += row["games"]
        kept[side] |= set(sorted(games, key=lambda name: (-games[name], name))[:context])
    rows = [row for row in rows if row["label"] in kept["label"] and row["column"] in kept["column"]]
    labels, heads = ({name: i for i, name in enumerate(dict.fromkeys(names))} for names in (down, across))
    most = max((row["value"] or 0 for row in rows), default=0)
    fields, number = ("value", "flagged", *(column.field for column in columns)), language().number
    return [
        {field: row.get(field) for field in fields}
        | {
            "label_order": labels[row["label"]],
            "column_order": heads[row["column"]],
            "text": "" if row["value"] is None else number(100 * row["value"], format),
            "count": row[counted],
            "dark": (row["value"] or 0) > 0.62 * most,
        }
        for row in sorted(rows, key=lambda row: (labels[row["label"]], heads[row["column"]]))
    ]


def standing_out(rows: Iterable[Row], sides: int = 1) -> str:
    """How to read a grid, in which each finding stands `sides` times."""
    found = sum(bool(row["flagged"]) for row in rows) // sides
    outlined = ngettext("{n} finding stands out, and is outlined.", "{n} findings stand out, and are outlined.", found)
    return sentences(
        outlined if found else _("No cell stands out."),
        _("Small numbers count the games. Dots have too few, as have any rows or columns left out."),
    )


def sample(rows: Iterable[Row]) -> str:
    return f"{count(sum(row['games'] for row in rows), 'game')}."
