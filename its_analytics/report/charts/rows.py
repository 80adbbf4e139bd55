"""Rows of the warehouse, made ready for the plots."""

from collections import Counter
from collections.abc import Iterable, Sequence

from its_analytics.report.charts.figure import Column
from its_analytics.report.charts.plots import NO_EDGE
from its_analytics.text import count
from its_analytics.warehouse.rows import Row
from its_analytics.words.verdicts import RATE, Scale, is_probable

FEW_GAMES = 10  # as in the balance model, which gives no figure below it
BARS = "Bars are 95% intervals."
GAMES, INTERVAL = Column("games", "Games", ","), Column("interval", "95% interval")
VERDICT = Column("verdict", "Verdict")
RATES = (
    *(Column("value", "Adjusted", ".1%"), INTERVAL),
    *(Column("raw", "Raw", ".1%"), Column("raw_interval", "Raw interval"), GAMES, VERDICT),
)
EDGES = (Column("value", "Edge", "+.1%"), INTERVAL, GAMES, VERDICT)


def judged(rows: Iterable[Row], above: str, below: str, level: str = NO_EDGE, *, scale: Scale = RATE) -> list[Row]:
    """Best first, each with its `status`, which a legend has, and its `verdict`. A matchup is judged by its `edge`."""
    done = []
    for row in rows:
        value, words = row["value"], {"interval": _interval(scale, row["low"], row["high"])}
        if value is None:
            status = words["status"] = words["verdict"] = (
                "Too few games" if row["games"] < FEW_GAMES else "Cannot be told"
            )
            words["note"] = f"{status.lower()} ({row['games']:,})"
        else:
            side = above if row.get("edge", value - scale.even) > 0 else below
            probable = not row["flagged"] and is_probable(row["chance"])
            words["status"] = side if row["flagged"] else level
            words["verdict"] = f"{side}, probably" if probable else words["status"]
            words["note"] = f"{scale.figure(value)} · {count(row['games'], 'game')}"
        if "raw" in row:
            words["raw_interval"] = _interval(RATE, row["raw_low"], row["raw_high"])
        done.append(row | words)
    return sorted(done, key=lambda row: (row["value"] is None, -(row["value"] or 0), -row["games"]))


def _interval(scale: Scale, low: float | None, high: float | None) -> str | None:
    return None if low is None or high is None else scale.interval(low, high)


def _signless_zero(text: str) -> str:
    return text[1:] if text.rstrip("%") in ("+0", "-0") else text


def cells(
    rows: Sequence[Row],
    columns: Sequence[Column],
    down: Iterable[str],
    across: Iterable[object],
    format: str = ".0f",
    context: int = 0,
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
    return [
        {field: row.get(field) for field in ("value", "flagged", *(column.field for column in columns))}
        | {
            "label_order": labels[row["label"]],
            "column_order": heads[row["column"]],
            "text": "" if row["value"] is None else _signless_zero(f"{100 * row['value']:{format}}"),
            "dark": (row["value"] or 0) > 0.62 * most,
        }
        for row in sorted(rows, key=lambda row: (labels[row["label"]], heads[row["column"]]))
    ]


def standing_out(rows: Iterable[Row], beyond: str, sides: int = 1) -> str:
    """How to read a grid, in which each finding stands `sides` times."""
    found = sum(row["flagged"] for row in rows) // sides
    finding = (
        f"Outlined cells differ from {beyond}: {count(found, 'finding')}."
        if found
        else f"No cell clearly differs from {beyond}."
    )
    return f"{finding} Dots have too few games, as have any rows or columns left out."


def sample(rows: Iterable[Row]) -> str:
    return count(sum(row["games"] for row in rows), "game")
