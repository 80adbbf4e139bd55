"""A figure: a plot without data, its rows, and the words that go with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import Any, NamedTuple

import altair as alt

from its_analytics.report.charts.theme import THEME
from its_analytics.report.shown import ShownSeason
from its_analytics.text import printable
from its_analytics.warehouse.rows import Row

_WIDTH, _CELL, _CHARACTER = 600, 26, 5.7  # pixels


class Column(NamedTuple):
    """A column of a figure's table, and a line of its tooltip."""

    field: str
    title: str
    format: str = ""  # a number format that Python and Vega share; none for text
    link: str = ""  # the kind of page that the value names


def _drawable(value: Any) -> Any:
    """An SVG file cannot hold control characters, so they are spelled out."""
    return printable(value) if isinstance(value, str) else value


@dataclass(frozen=True)
class Figure:
    title: str
    note: str  # the sample size, and how to read it
    empty: str  # what to say without rows
    plot: alt.LayerChart
    rows: Sequence[Row]
    columns: Sequence[Column]

    @property
    def across(self) -> int:
        """The columns of a grid, each of which needs room; 0 for other plots."""
        return len({row["column_order"] for row in self.rows if "column_order" in row})

    def chart(self, season: ShownSeason) -> alt.LayerChart:
        """The figure standing on its own, as in a notebook or an image."""
        width = max(min(_WIDTH - 140, 2 * _CELL * self.across), _CELL * self.across) or _WIDTH
        note = wrap(self.note if self.rows else self.empty, int(max(width, _WIDTH) / _CHARACTER))
        blank = alt.LayerChart(layer=[alt.Chart().mark_text()], height=1)
        chart = (self.plot if self.rows else blank).copy(deep=True)
        # Set directly, since `properties` would validate every row.
        chart.data = {
            "name": "rows",
            "values": [{field: _drawable(value) for field, value in row.items()} for row in self.rows],
        }
        chart.title = {"text": _drawable(self.title), "subtitle": [_drawable(line) for line in (*note, season.credit)]}
        chart.width, chart.padding, chart.config = width, 16, alt.Config.from_dict(THEME, validate=False)
        return chart
