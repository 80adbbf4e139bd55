"""The pages that are written as HTML from templates/, each with the data of its charts and tables."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from its_analytics.report import names
from its_analytics.report.charts import factions, over_time, players, scenarios
from its_analytics.report.charts.figure import Column, Figure
from its_analytics.report.charts.plots import Plot
from its_analytics.report.shown import ShownSeason, shortened
from its_analytics.report.templating import templates
from its_analytics.warehouse.rows import Row
from its_analytics.words import gettext
from its_analytics.words.verdicts import POINTS, RATE, WEIGHT

_SINGLE = ("overview", "honours", "strength", "factions", "scenarios", "methods")
_HELPERS: dict[str, Any] = {
    "factions": factions,
    "scenarios": scenarios,
    "over_time": over_time,
    "players": players,
    "names": names,
}
_HELPERS |= {"Column": Column, "RATE": RATE, "POINTS": POINTS, "WEIGHT": WEIGHT}
# By a plot's id. Plots are cached and hold no data, so Altair's slow conversion runs once for all pages and seasons.
_specs: dict[int, tuple[Row, set[str]]] = {}


def _href(*parts: str) -> str:
    return "#/" + "/".join(quote(part, safe="") for part in parts)


def spec_of(plot: Plot) -> tuple[Row, set[str]]:
    """Its Vega-Lite, and every word of that which could name a field."""
    if id(plot) not in _specs:
        spec = plot.to_dict(validate=False)
        _specs[id(plot)] = spec, set(re.findall(r"\w+", json.dumps(spec)))
    return _specs[id(plot)]


def described(columns: Iterable[Column]) -> list[Row]:
    return [column._replace(title=gettext(column.title))._asdict() for column in columns]


def _table(rows: Sequence[Row], columns: Sequence[Column], plotted: Iterable[str] = ()) -> Row:
    """Rows as lists, of the fields that are shown."""
    fields = sorted({*(column.field for column in columns), *(rows[0].keys() & plotted if rows else ())})
    values = [[shortened(row[field]) for field in fields] for row in rows]
    return {"fields": fields, "values": values, "columns": described(columns)}


def page(template: str, season: ShownSeason, specs: list[Row], **context: Any) -> Row:
    """Its charts name their plots by position in `specs`, to which new ones are added."""
    widgets: list[Row] = []

    def table(rows: Sequence[Row], *columns: Column) -> int:
        widgets.append(_table(rows, columns))
        return len(widgets) - 1

    def chart(figure: Figure) -> int:
        spec, words = spec_of(figure.plot)
        if spec not in specs:
            specs.append(spec)
        shown = {"spec": specs.index(spec), "title": figure.title, "note": figure.note, "across": figure.across}
        widgets.append(_table(figure.rows, figure.columns, words) | shown)
        return len(widgets) - 1

    html = (
        templates()
        .get_template(f"{template}.html")
        .render(_HELPERS | context, season=season, facts=season.facts, table=table, chart=chart, href=_href)
    )
    return {"html": html, "widgets": widgets}


def season_pages(
    season: ShownSeason, specs: list[Row], downloads: Mapping[str, tuple[str, int]]
) -> dict[str, list[Row]]:
    """By kind. `downloads` holds the name and the size of each table's CSV file."""
    return {
        **{kind: [page(kind, season, specs)] for kind in _SINGLE},
        "downloads": [page("downloads", season, specs, files=downloads)],
        **{
            kind: [page(kind, season, specs, row=row) for row in season.rows(f"{kind}s")]
            for kind in ("faction", "scenario")
        },
    }


def index(site: Row, overview: str, style: str) -> str:
    """`overview` is the first season's, which reads without scripts."""
    season = site["seasons"][0] if site["seasons"] else None
    return (
        templates()
        .get_template("index.html")
        .render(season=season, site=site, overview=Markup(overview), style=Markup(style), names=names)
    )
