"""The shapes of chart that several figures share. They hold no data, and are cached: never change one.

They take their words in English, and translate them.

A row's name stands above its marks and not beside them, so that a long name and a whole axis both fit a phone.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial, wraps
from typing import Any, ParamSpec

from its_analytics.report.charts.figure import Plot, TableColumn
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
from its_analytics.words import N_, phrase
from its_analytics.words import gettext as _
from its_analytics.words.language import language
from its_analytics.words.verdicts import SCALES, Subject

Layer = dict[str, Any]  # one mark of a plot, in Vega-Lite
Columns = tuple[TableColumn, ...]
Arguments = ParamSpec("Arguments")
RAW = N_("Raw win rate")
SHORT_NAME = 21  # characters, where there is no room for more
_AXIS_FORMATS = {"rate": ".0%", "points": "+.0%", "weight": ".1f", "rating": "+.0f"}
ROW = {"field": "label", "type": "nominal", "sort": None, "axis": None}


def cached(make: Callable[Arguments, Plot]) -> Callable[Arguments, Plot]:
    """Makes a plot only once for the same arguments and language."""
    in_language = cache(lambda code, *arguments, **options: make(*arguments, **options))
    return wraps(make)(lambda *arguments, **options: in_language(language().code, *arguments, **options))


def number(field: str, **options: Any) -> dict[str, Any]:
    return {"field": field, "type": "quantitative", **options}


def layer(mark: str, encoding: dict[str, Any], where: str = "", **style: Any) -> Layer:
    """One mark, for the rows for which `where` holds."""
    made: Layer = {"mark": {"type": mark, **style}, "encoding": encoding}
    if where:
        made["transform"] = [{"filter": where}]
    return made


def stack(layers: Sequence[Layer], height: int | dict[str, int]) -> Plot:
    return {"data": {"name": "rows"}, "layer": list(layers), "height": height}


def tooltip(columns: Columns) -> dict[str, Any]:
    return {
        "tooltip": [{"field": column.text_field, "title": _(column.title), "type": "nominal"} for column in columns]
    }


def tooltip_targets(place: dict[str, Any], columns: Columns) -> Layer:
    """Invisible points that show the tooltips. They are small, so that they do not cover their neighbours."""
    return layer("circle", place | tooltip(columns), size=160, opacity=0)


def short_name(name: str, cramped: str) -> str:
    """A Vega expression that shortens a long name if `cramped` is true. It keeps the part after "of", if any."""
    cut = f"truncate(replace({name}, regexp('^.* of (the )?'), '…'), {SHORT_NAME})"
    return f"{cramped} && length({name}) > {SHORT_NAME} ? {cut} : {name}"


def dashed_line(channel: str, value: float, opacity: float = 0.8) -> Layer:
    """A dashed line at a value. It has its own single row of data, as each further row would draw it darker."""
    line = layer("rule", {channel: {"datum": value}}, color=MUTED, strokeDash=[3, 3], opacity=opacity)
    return line | {"data": {"name": "once", "values": [{}]}}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def status(subject: Subject, code: str) -> str:
    """A verdict's entry in a legend."""
    key = {"no_edge": "level", "lottery_below": "below"}.get(code, code)
    return capitalised(phrase(f"{subject}_verdict", key))


def verdict_marks(subject: Subject, *, raw: bool = False) -> dict[str, Any]:
    """Encodes the verdict as both colour and shape. The mark of a verdict that says "probably" is hollow."""
    domain = [status(subject, code) for code in ("above", "probably_above", "below", "probably_below", "no_edge")]
    if raw:
        domain.append(_(RAW))
    looks = {
        "fill": [ABOVE, PAPER, BELOW, PAPER, SLATE, PAPER],
        "stroke": [ABOVE, ABOVE, BELOW, BELOW, SLATE, MUTED],
        "shape": ["triangle-up", "triangle-up", "triangle-down", "triangle-down", "circle", "diamond"],
    }
    columns = {"expr": f"width < {12 * max(map(len, domain)) + 50} ? 1 : 2"}
    legend = {"title": None, "columns": columns, "symbolOpacity": 1, "labelLimit": 320}
    shared = {"field": "status", "type": "nominal", "legend": legend}
    return {key: shared | {"scale": {"domain": domain, "range": look}} for key, look in looks.items()}


def captions(where: str = "") -> list[Layer]:
    """Each row's name on the left, and its `note` on the right."""
    name = {"y": ROW, "x": {"value": 0}}
    note = {"y": ROW, "x": {"value": "width"}, "text": {"field": "note"}}
    room = "width - 6.2 * length(datum.note) - 6"
    text = {"expr": short_name("datum.label", f"7 * length(datum.label) > {room}")}
    return [
        layer("text", name, where, align="left", dy=-7, fontWeight=600, text=text, limit={"expr": room}),
        layer("text", note, where, align="right", dy=-7, color=MUTED, fontSize=11),
    ]


@cached
def intervals(columns: Columns, subject: Subject, *, raw: bool = True, dotted: bool = False) -> Plot:
    """A row per `label`: `value` between `low` and `high`, and beside it the `raw` rate.

    `dotted` says that some row has only a raw interval. A legend without an entry would break the chart.
    """
    scale = SCALES[subject]
    axis = {"format": _AXIS_FORMATS[scale.name], "orient": "top", "title": None, "tickCount": 5, "grid": False}
    axis |= {"labelFlush": 24, "labelOverlap": True}
    axis["labelExpr"] = "datum.value ? datum.label : '0'"
    reach = {"zero": False, "padding": 10, "nice": False}

    def at(field: str, end: str = "") -> dict[str, Any]:
        place = {"y": ROW, "x": number(field, axis=axis, scale=reach)}
        if end:
            place["x2"] = {"field": end}
        return place

    looks = verdict_marks(subject, raw=raw)
    line = partial(layer, "rule", yOffset=7, y2Offset=7, strokeCap="round")
    point = partial(layer, "point", yOffset=7, opacity=1, strokeWidth=1.2)
    dots = {"title": None, "symbolType": "stroke", "symbolStrokeColor": SLATE, "symbolSize": 400}
    dashes = {"field": "dotted", "type": "nominal", "scale": {"range": [[1, 4]]}, "legend": dots}
    raw_interval = line(at("raw_low", "raw_high") | {"strokeDash": dashes}, "datum.dotted", stroke=SLATE, strokeWidth=2)
    raw_rate = point(at("raw") | {key: {"datum": _(RAW)} for key in looks}, size=60)
    layers = [
        line({"y": ROW}, stroke=TRACK),
        dashed_line("x", scale.even),
        *captions(),
        line(at("low", "high") | {"stroke": looks["stroke"]}, strokeWidth=6, opacity=0.4),
    ]
    if dotted:
        layers.append(raw_interval)
    if raw:
        layers.append(raw_rate)
    layers.append(point(at("value") | looks, size=90))
    layers.append(layer("rect", {"y": ROW} | tooltip(columns), opacity=0))  # a whole row is a target for a finger
    return stack(layers, {"step": 38})


@cached
def bars(columns: Columns, parts: tuple[tuple[str, str], ...], format: str) -> Plot:
    """One stacked bar per `label`, with pieces from `start` to `end`. `parts` pairs translated names with colours."""
    axis = {"format": format, "orient": "top", "title": None, "tickCount": 5, "grid": False, "labelFlush": True}
    scale = {"domain": list(dict(parts)), "range": list(dict(parts).values())}
    encoding = {
        "y": ROW,
        "x": number("start", axis=axis, scale={"nice": False}),
        "x2": {"field": "end"},
        "color": {"field": "part", "type": "nominal", "scale": scale, "legend": {"title": None, "columns": 2}},
        "opacity": {"condition": {"test": "datum.few", "value": 0.35}, "value": 1},
    }
    pieces = layer("bar", encoding | tooltip(columns), height=13, yOffset=8, stroke=PAPER, cornerRadius=2)
    return stack([pieces, *captions("datum.first")], {"step": 38})


@cached
def grid(columns: Columns, title: str, around: float | None = None, turned: bool = True) -> Plot:
    """A cell for each `label` and `column`, coloured by its `value`. A cell without a value shows a dot.

    Given `around`, values above and below it get two colours. Otherwise one colour deepens from 0.
    """
    names = {
        "title": None,
        "labelColor": INK,
        "labelExpr": short_name("trim(datum.label)", "cramped"),
        "labelLimit": 260,
    }
    top = names | {"orient": "top", "labelAngle": -90 if turned else 0, "labelOverlap": not turned}

    def heads(field: str, axis: dict[str, Any]) -> dict[str, Any]:
        order = {"field": f"{field}_order", "op": "min"}
        return {"field": f"{field}_key", "type": "nominal", "sort": order, "axis": axis}

    cell = {"y": heads("label", names), "x": heads("column", top)}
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
        layer("rect", cell, "datum.probable", filled=False, stroke=INK, strokeDash=[2, 2], cornerRadius=2),
        layer("rect", cell, "datum.flagged", filled=False, stroke=INK, strokeWidth=2, cornerRadius=2),
        layer("text", cell | ink | {"text": {"field": "text"}}, "datum.text", fontSize=10, fontWeight=600, dy=-4),
        layer("text", cell | ink | {"text": {"field": "count"}}, "datum.text", fontSize=8, dy=6, opacity=0.75),
        layer("rect", cell | tooltip(columns), opacity=0),
    ]
    plot = stack(layers, {"step": 26})
    plot["params"] = [{"name": "cramped", "value": False}]  # a page sets it
    # Vega's axes break on the name "__proto__", so each name gets a space.
    plot["transform"] = [{"calculate": f"datum.{field} + ' '", "as": f"{field}_key"} for field in ("label", "column")]
    return plot
