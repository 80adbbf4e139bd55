"""One look for all charts. Blue and vermilion are Okabe and Ito's, which colour-blind readers can tell apart."""

from typing import Any

from its_analytics.words.language import language

INK, MUTED, SLATE, FAINT, TRACK, PAPER = "#17212e", "#566273", "#76839a", "#b4bdca", "#e6eaf0", "#ffffff"
ABOVE, BELOW = "#0072b2", "#d55e00"
SERIES = [ABOVE, BELOW, "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
DIVERGING = [BELOW, "#eef0f3", ABOVE]
SEQUENTIAL = ["#eef3f8", "#6fb1d8", "#08457e"]

_LABELS = {"labelColor": MUTED, "labelFontSize": 11, "titleColor": MUTED, "titleFontSize": 11}
_THEME: dict[str, Any] = {
    "font": "Helvetica, Arial, 'Liberation Sans', sans-serif",
    "background": PAPER,
    "view": {"stroke": None},
    "axis": _LABELS | {"domain": False, "ticks": False, "gridColor": TRACK, "labelPadding": 6},
    "legend": _LABELS
    | {
        "orient": "top",
        "labelFontSize": 12,
        "offset": 10,
        "labelLimit": 260,
        "titleLimit": 280,
        "gradientThickness": 9,
    },
    "text": {"color": INK, "fontSize": 12},
    "title": {
        "anchor": "start",
        "frame": "bounds",
        "color": INK,
        "fontSize": 18,
        "offset": 16,
        "subtitleColor": MUTED,
        "subtitleFontSize": 12,
        "subtitleLineHeight": 17,
        "subtitlePadding": 8,
    },
}


def theme() -> dict[str, Any]:
    """The Vega-Lite settings, with the number format of the current language."""
    signs = {".": ".", ",": ",", "%": "%", **language().symbols}
    numbers = {
        "decimal": signs["."],
        "thousands": signs[","],
        "percent": signs["%"],
        "grouping": [3],
        "currency": ["", ""],
    }
    return _THEME | {"locale": {"number": numbers}}
