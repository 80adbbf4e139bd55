"""The shapes of chart that several figures share. They hold no data, and are cached: never change one.

A row's name stands above its marks and not beside them, so that a long name and a whole axis both fit a phone.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import altair as alt

from its_analytics.report.charts.figure import Column
from its_analytics.report.charts.theme import (
    ABOVE,
    BELOW,
    DIVERGING,
    FAINT,
    INK,
    MUTED,
    PAPER,
    SEQUENTIAL,
    SLATE,
    TRACK,
)
from its_analytics.words.verdicts import RATE, Scale

Plot = alt.LayerChart
Columns = tuple[Column, ...]
NO_EDGE, RAW = "No edge shown", "Raw win rate"
_AXIS_FORMATS = {"rate": ".0%", "points": "+.0%", "weight": ".1f", "rating": "+.0f"}
_ROW = {"field": "label", "type": "nominal", "sort": None, "axis": None}


def number(field: str, **options: Any) -> dict[str, Any]:
    return {"field": field, "type": "quantitative", **options}


def layer(mark: str, encoding: dict[str, Any], where: str = "", **style: Any) -> alt.Chart:
    """Built from dictionaries, since Altair's channel classes validate themselves slowly, one by one."""
    chart = alt.Chart()
    chart.mark, chart.encoding = {"type": mark, **style}, alt.FacetedEncoding()
    for channel, definition in encoding.items():
        chart.encoding[channel] = definition
    if where:
        chart.transform = [{"filter": where}]
    return chart


def stack(layers: Sequence[alt.Chart], height: int | dict[str, int]) -> Plot:
    plot = alt.LayerChart(data=alt.NamedData("rows"))
    plot.layer, plot.height = list(layers), height
    return plot


def tooltip(columns: Columns) -> dict[str, Any]:
    lines = [
        number(field, title=title, format=format) if format else {"field": field, "title": title, "type": "nominal"}
        for field, title, format, _ in columns
    ]
    return {"tooltip": lines}


def short(name: str) -> str:
    """A Vega expression for a name of at most 21 characters. What follows "of" tells long names apart."""
    return f"truncate(length({name}) > 21 ? replace({name}, regexp('^.* of (the )?'), '…') : {name}, 21)"


def reference(channel: str, value: float, opacity: float = 0.8) -> alt.Chart:
    """The line of an even game. One row draws it, or it would darken with each."""
    line = layer("rule", {channel: {"datum": value}}, color=MUTED, strokeDash=[3, 3], opacity=opacity)
    line.data = {"name": "once", "values": [{}]}
    return line


def verdicts(above: str, below: str, level: str = NO_EDGE, *, raw: bool = False) -> dict[str, Any]:
    """Colour and shape both tell the verdict."""
    domain = [above, below, level, RAW] if raw else [above, below, level]
    looks = {
        "fill": [ABOVE, BELOW, SLATE, PAPER],
        "stroke": [ABOVE, BELOW, SLATE, MUTED],
        "shape": ["triangle-up", "triangle-down", "circle", "diamond"],
    }
    shared = {"field": "status", "type": "nominal", "legend": {"title": None, "columns": 2, "symbolOpacity": 1}}
    return {key: shared | {"scale": {"domain": domain, "range": look}} for key, look in looks.items()}


def _captions(where: str = "") -> list[alt.Chart]:
    """Each row's name on the left, and its `note` on the right."""
    name = {"y": _ROW, "x": {"value": 0}, "text": {"field": "label"}}
    note = {"y": _ROW, "x": {"value": "width"}, "text": {"field": "note"}}
    room = {"expr": "width - 5.6 * length(datum.note) - 6"}
    return [
        layer("text", name, where, align="left", dy=-7, fontWeight=600, limit=room),
        layer("text", note, where, align="right", dy=-7, color=MUTED, fontSize=11),
    ]


@cache
def intervals(
    columns: Columns, above: str, below: str, level: str = NO_EDGE, *, scale: Scale = RATE, raw: bool = True
) -> Plot:
    """A row per `label`: `value` between `low` and `high`, and beside it the `raw` rate."""
    axis = {"format": _AXIS_FORMATS[scale.name], "orient": "top", "title": None, "tickCount": 5, "grid": False}
    axis["labelExpr"] = "datum.value ? datum.label : '0'"
    reach = {"zero": False, "padding": 10, "nice": False}

    def at(field: str, end: str = "") -> dict[str, Any]:
        return {"y": _ROW, "x": number(field, axis=axis, scale=reach)} | ({"x2": {"field": end}} if end else {})

    looks = verdicts(above, below, level, raw=raw)
    line = partial(layer, "rule", yOffset=7, y2Offset=7, strokeCap="round")
    point = partial(layer, "point", yOffset=7, opacity=1, strokeWidth=1.2)
    raw_layers = [
        line(at("raw_low", "raw_high"), "!isValid(datum.value)", stroke=FAINT, strokeDash=[1, 4], strokeWidth=2),
        point(at("raw") | {key: {"datum": RAW} for key in looks}, size=60),
    ]
    layers = [
        line({"y": _ROW}, stroke=TRACK),
        reference("x", scale.even),
        *_captions(),
        line(at("low", "high") | {"stroke": looks["stroke"]}, strokeWidth=6, opacity=0.4),
        *(raw_layers if raw else []),
        point(at("value") | looks, size=90),
        layer("rect", {"y": _ROW} | tooltip(columns), opacity=0),  # a whole row is a target for a finger
    ]
    return stack(layers, {"step": 38})


@cache
def bars(columns: Columns, parts: tuple[tuple[str, str], ...], format: str) -> Plot:
    """A row per `label`, in pieces from `start` to `end`. `parts` gives each `part` its colour."""
    axis = {"format": format, "orient": "top", "title": None, "tickCount": 5, "grid": False, "labelFlush": True}
    scale = {"domain": [name for name, _ in parts], "range": [colour for _, colour in parts]}
    encoding = {
        "y": _ROW,
        "x": number("start", axis=axis, scale={"nice": False}),
        "x2": {"field": "end"},
        "color": {"field": "part", "type": "nominal", "scale": scale, "legend": {"title": None}},
        "opacity": {"condition": {"test": "datum.few", "value": 0.35}, "value": 1},
    }
    pieces = layer("bar", encoding | tooltip(columns), height=13, yOffset=8, stroke=PAPER, cornerRadius=2)
    return stack([pieces, *_captions("datum.first")], {"step": 38})


@cache
def grid(columns: Columns, title: str, around: float | None = None, turned: bool = True) -> Plot:
    """Cells by `label` and `column`, coloured by `value`: either side of `around`, else from 0. A null is a dot."""
    names = {"title": None, "labelColor": INK, "labelExpr": short("trim(datum.label)")}
    top = names | {"orient": "top", "labelAngle": -90 if turned else 0, "labelOverlap": not turned}
    cell = {
        channel: {
            "field": f"{field}_key",
            "type": "nominal",
            "sort": {"field": f"{field}_order", "op": "min"},
            "axis": axis,
        }
        for channel, field, axis in (("y", "label", names), ("x", "column", top))
    }
    if around is None:
        scale: dict[str, Any] = {"range": SEQUENTIAL, "zero": True}
    else:
        scale = {"range": DIVERGING, "domain": [around - 0.15, around, around + 0.15], "clamp": True}
    legend = {"title": title, "format": "+.0%" if around == 0 else ".0%", "gradientLength": 150, "tickCount": 3}
    colour = number("value", scale=scale | {"interpolate": "lab"}, legend=legend)
    dark = "datum.dark" if around is None else f"abs(datum.value - {around}) > 0.115"
    figure = {"text": {"field": "text"}, "color": {"condition": {"test": dark, "value": PAPER}, "value": INK}}
    layers = [
        layer("rect", cell | {"color": colour}, "isValid(datum.value)", stroke=PAPER, cornerRadius=2),
        layer("circle", cell, "!isValid(datum.value)", color=FAINT, size=10),
        layer("rect", cell, "datum.flagged", filled=False, stroke=INK, strokeWidth=2, cornerRadius=2),
        layer("text", cell | figure, "datum.text", fontSize=10, opacity={"expr": "bandwidth('x') < 14 ? 0 : 1"}),
        layer("rect", cell | tooltip(columns), opacity=0),
    ]
    plot = stack(layers, {"step": 22})
    # Vega's axes break on the name "__proto__", so each name gets a space.
    plot.transform = [{"calculate": f"datum.{field} + ' '", "as": f"{field}_key"} for field in ("label", "column")]
    return plot
