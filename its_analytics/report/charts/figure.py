"""A figure: a plot without data, its rows, and the words that go with them."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from textwrap import wrap
from typing import TYPE_CHECKING, Any, NamedTuple

from its_analytics.report.charts.theme import theme
from its_analytics.report.shown import ShownSeason
from its_analytics.text import printable
from its_analytics.warehouse.rows import Row
from its_analytics.words.language import language

if TYPE_CHECKING:
    import altair as alt

# A chart without data, in Vega-Lite. It is a plain dictionary, as Altair would slow down the writing of the site.
Plot = dict[str, Any]

# In pixels. static/save.js has the same sizes.
_WIDTH = 600
_CELL = 28
_CHARACTER = 5.7
_ROW_NAMES = 140


class TableColumn(NamedTuple):
    """A column of a figure's table, and a line of its tooltip."""

    field: str
    title: str  # in English
    format: str = ""  # a number format that Python and static/words.js share; none for text
    link: str = ""  # the kind of page that the value names

    @property
    def text_field(self) -> str:
        """Tooltips show text that we have formatted, as Vega rounds halves in another way."""
        return f"{self.field}_text" if self.format else self.field


def _drawable(value: Any) -> Any:
    """An SVG file cannot hold control characters, so they are spelled out."""
    return printable(value) if isinstance(value, str) else value


@dataclass(frozen=True)
class Figure:
    title: str
    note: str  # the sample size, and how to read it
    empty: str  # what to say without rows
    plot: Plot
    rows: Sequence[Row]
    columns: Sequence[TableColumn]

    @property
    def grid_columns(self) -> int:
        """How many columns a grid has. For other plots it is 0."""
        return len({row["column_order"] for row in self.rows if "column_order" in row})

    def _values(self, row: Row) -> Row:
        plain = {field: _drawable(value) for field, value in row.items() if isinstance(value, str | int | float | None)}
        numbers = [column for column in self.columns if column.format]
        return plain | {
            column.text_field: "–" if row[column.field] is None else language().number(row[column.field], column.format)
            for column in numbers
        }

    @property
    def _width(self) -> int:
        """A grid's cells grow up to twice their size to fill the usual width, but they never shrink."""
        if not self.grid_columns:
            return _WIDTH
        narrowest = _CELL * self.grid_columns
        return max(narrowest, min(_WIDTH - _ROW_NAMES, 2 * narrowest))

    def spec(self, season: ShownSeason) -> Row:
        """The figure with its data, title and theme, in Vega-Lite. It can stand on its own, as an image does."""
        note = wrap(self.note if self.rows else self.empty, int(max(self._width, _WIDTH) / _CHARACTER))
        blank = {"layer": [{"mark": {"type": "text"}}], "height": 1}
        return deepcopy(self.plot if self.rows else blank) | {
            "data": {"name": "rows", "values": [self._values(row) for row in self.rows]},
            "title": {"text": _drawable(self.title), "subtitle": [_drawable(line) for line in (*note, season.credit)]},
            "width": self._width,
            "padding": 16,
            "config": deepcopy(theme()),
        }

    def chart(self, season: ShownSeason) -> "alt.LayerChart":
        """The same as an Altair object. We set its properties directly, since Altair would validate every row."""
        import altair as alt

        spec, chart = self.spec(season), alt.LayerChart()
        chart.config = alt.Config.from_dict(spec.pop("config"), validate=False)
        chart.layer = [_as_altair(layer) for layer in spec.pop("layer")]
        if "params" in spec:
            chart.params = [alt.VariableParameter(**each) for each in spec.pop("params")]
        for name, value in spec.items():
            chart[name] = value
        return chart


def _as_altair(layer: Row) -> "alt.Chart":
    import altair as alt

    chart = alt.Chart()
    chart.encoding = alt.FacetedEncoding()
    for channel, definition in layer.pop("encoding", {}).items():
        chart.encoding[channel] = definition
    for name, value in layer.items():
        chart[name] = value
    return chart
