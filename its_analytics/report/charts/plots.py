"""The shapes of chart that several figures share. They hold no data, and are cached: never change one.

They take their words in English, and translate them.

A row's name stands above its marks and not beside them, so that a long name and a whole axis both fit a phone.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial, wraps
from typing import Any, ParamSpec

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
from its_analytics.words import N_
from its_analytics.words import gettext as _
from its_analytics.words.language import language
from its_analytics.words.verdicts import RATE, Scale

Plot = alt.LayerChart
Columns = tuple[Column, ...]
Arguments = ParamSpec("Arguments")
NO_EDGE, NO_DIFFERENCE, RAW = N_("No edge shown"), N_("No difference shown"), N_("Raw win rate")
SHORT_NAME = 21  # characters, where there is no room for more
_AXIS_FORMATS = {"rate": ".0%", "points": "+.0%", "weight": ".1f", "rating": "+.0f"}
_ROW = {"field": "label", "type": "nominal", "sort": None, "axis": None}


def cached(make: Callable[Arguments, Plot]) -> Callable[Arguments, Plot]:
    """Once for each language."""
    in_language = cache(lambda code, *arguments, **options: make(*arguments, **options))
    return wraps(make)(lambda *arguments, **options: in_language(language().code, *arguments, **options))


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
    return {
        "tooltip": [{"field": column.text_field, "title": _(column.title), "type": "nominal"} for column in columns]
    }


def targets(place: dict[str, Any], columns: Columns) -> alt.Chart:
    """Unseen points that bear the tooltips. Larger ones would cover their neighbours; a page takes the nearest."""
    return layer("circle", place | tooltip(columns), size=160, opacity=0)


def short(name: str, cramped: str) -> str:
    """A Vega expression for a name, which is cut where `cramped` holds. What follows "of" tells long names apart."""
    cut = f"truncate(replace({name}, regexp('^.* of (the )?'), '…'), {SHORT_NAME})"
    return f"{cramped} && length({name}) > {SHORT_NAME} ? {cut} : {name}"


def reference(channel: str, value: float, opacity: float = 0.8) -> alt.Chart:
    """The line of an even game. One row draws it, or it would darken with each."""
    line = layer("rule", {channel: {"datum": value}}, color=MUTED, strokeDash=[3, 3], opacity=opacity)
    line.data = {"name": "once", "values": [{}]}
    return line


def verdicts(above: str, below: str, level: str = NO_EDGE, *, raw: bool = False) -> dict[str, Any]:
    """Colour and shape both tell the verdict."""
    domain = [_(status) for status in (above, below, level, *([RAW] if raw else []))]
    looks = {
        "fill": [ABOVE, BELOW, SLATE, PAPER],
        "stroke": [ABOVE, BELOW, SLATE, MUTED],
        "shape": ["triangle-up", "triangle-down", "circle", "diamond"],
    }
    shared = {"field": "status", "type": "nominal", "legend": {"title": None, "columns": 2, "symbolOpacity": 1}}
    return {key: shared | {"scale": {"domain": domain, "range": look}} for key, look in looks.items()}


def _captions(where: str = "") -> list[alt.Chart]:
    """Each row's name on the left, and its `note` on the right."""
    name = {"y": _ROW, "x": {"value": 0}}
    note = {"y": _ROW, "x": {"value": "width"}, "text": {"field": "note"}}
    room = "width - 5.6 * length(datum.note) - 6"
    text = {"expr": short("datum.label", f"6.6 * length(datum.label) > {room}")}
    return [
        layer("text", name, where, align="left", dy=-7, fontWeight=600, text=text, limit={"expr": room}),
        layer("text", note, where, align="right", dy=-7, color=MUTED, fontSize=11),
    ]


@cached
def intervals(
    columns: Columns,
    above: str,
    below: str,
    level: str = NO_EDGE,
    *,
    scale: Scale = RATE,
    raw: bool = True,
    dotted: bool = False,
) -> Plot:
    """A row per `label`: `value` between `low` and `high`, and beside it the `raw` rate.

    `dotted` says that some row has only a raw interval. A legend without an entry would break the chart.
    """
    axis = {"format": _AXIS_FORMATS[scale.name], "orient": "top", "title": None, "tickCount": 5, "grid": False}
    axis |= {"labelFlush": 24, "labelOverlap": True}
    axis["labelExpr"] = "datum.value ? datum.label : '0'"
    reach = {"zero": False, "padding": 10, "nice": False}

    def at(field: str, end: str = "") -> dict[str, Any]:
        return {"y": _ROW, "x": number(field, axis=axis, scale=reach)} | ({"x2": {"field": end}} if end else {})

    looks = verdicts(above, below, level, raw=raw)
    line = partial(layer, "rule", yOffset=7, y2Offset=7, strokeCap="round")
    point = partial(layer, "point", yOffset=7, opacity=1, strokeWidth=1.2)
    dots = {"title": None, "symbolType": "stroke", "symbolStrokeColor": SLATE, "symbolSize": 400}
    dashes = {"field": "dotted", "type": "nominal", "scale": {"range": [[1, 4]]}, "legend": dots}
    raw_interval = line(at("raw_low", "raw_high") | {"strokeDash": dashes}, "datum.dotted", stroke=SLATE, strokeWidth=2)
    raw_rate = point(at("raw") | {key: {"datum": _(RAW)} for key in looks}, size=60)
    layers = [
        line({"y": _ROW}, stroke=TRACK),
        reference("x", scale.even),
        *_captions(),
        line(at("low", "high") | {"stroke": looks["stroke"]}, strokeWidth=6, opacity=0.4),
        *([raw_interval] if dotted else []),
        *([raw_rate] if raw else []),
        point(at("value") | looks, size=90),
        layer("rect", {"y": _ROW} | tooltip(columns), opacity=0),  # a whole row is a target for a finger
    ]
    return stack(layers, {"step": 38})


@cached
def bars(columns: Columns, parts: tuple[tuple[str, str], ...], format: str) -> Plot:
    """A row per `label`, in pieces from `start` to `end`. `parts` gives each `part`, as translated, its colour."""
    axis = {"format": format, "orient": "top", "title": None, "tickCount": 5, "grid": False, "labelFlush": True}
    scale = {"domain": list(dict(parts)), "range": list(dict(parts).values())}
    encoding = {
        "y": _ROW,
        "x": number("start", axis=axis, scale={"nice": False}),
        "x2": {"field": "end"},
        "color": {"field": "part", "type": "nominal", "scale": scale, "legend": {"title": None, "columns": 2}},
        "opacity": {"condition": {"test": "datum.few", "value": 0.35}, "value": 1},
    }
    pieces = layer("bar", encoding | tooltip(columns), height=13, yOffset=8, stroke=PAPER, cornerRadius=2)
    return stack([pieces, *_captions("datum.first")], {"step": 38})


@cached
def grid(columns: Columns, title: str, around: float | None = None, turned: bool = True) -> Plot:
    """Cells by `label` and `column`, coloured by `value`: either side of `around`, else from 0. A null is a dot."""
    names = {"title": None, "labelColor": INK, "labelExpr": short("trim(datum.label)", "cramped"), "labelLimit": 260}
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
    legend = {"title": _(title), "format": "+.0%" if around == 0 else ".0%", "gradientLength": 150, "tickCount": 3}
    colour = number("value", scale=scale | {"interpolate": "lab"}, legend=legend)
    dark = "datum.dark" if around is None else f"abs(datum.value - {around}) > 0.115"
    ink = {"color": {"condition": {"test": dark, "value": PAPER}, "value": INK}}
    layers = [
        layer("rect", cell | {"color": colour}, "isValid(datum.value)", stroke=PAPER, cornerRadius=2),
        layer("circle", cell, "!isValid(datum.value)", color=FAINT, size=10),
        layer("rect", cell, "datum.flagged", filled=False, stroke=INK, strokeWidth=2, cornerRadius=2),
        layer("text", cell | ink | {"text": {"field": "text"}}, "datum.text", fontSize=10, fontWeight=600, dy=-4),
        layer("text", cell | ink | {"text": {"field": "count"}}, "datum.text", fontSize=8, dy=6, opacity=0.75),
        layer("rect", cell | tooltip(columns), opacity=0),
    ]
    plot = stack(layers, {"step": 26})
    plot.params = [alt.VariableParameter(name="cramped", value=False)]  # a page sets it
    # Vega's axes break on the name "__proto__", so each name gets a space.
    plot.transform = [{"calculate": f"datum.{field} + ' '", "as": f"{field}_key"} for field in ("label", "column")]
    return plot
