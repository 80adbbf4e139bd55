"""The pages that are written as HTML from templates/, each with the data of its charts and tables."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from its_analytics.report import names
from its_analytics.report.charts import factions, over_time, players, scenarios, units
from its_analytics.report.charts.figure import Figure, TableColumn
from its_analytics.report.shown import ShownSeason, shortened
from its_analytics.report.templating import templates
from its_analytics.warehouse.rows import Row
from its_analytics.words import gettext
from its_analytics.words.seats import reason
from its_analytics.words.verdicts import POINTS, RATE, Verdict

# A season has one page of each of these kinds.
_SINGLE = ("overview", "honours", "qualifiers", "strength", "factions", "scenarios", "methods")
_TEMPLATE_NAMES: dict[str, Any] = {
    "factions": factions,
    "scenarios": scenarios,
    "over_time": over_time,
    "players": players,
    "units": units,
    "names": names,
    "TableColumn": TableColumn,
    "RATE": RATE,
    "POINTS": POINTS,
    "Verdict": Verdict,
    "seat_reason": reason,
}


def _href(*parts: str) -> str:
    return "#/" + "/".join(quote(part, safe="") for part in parts)


@cache
def _words_in(plot_as_json: str) -> frozenset[str]:
    """Every word in a plot, and so every field that it reads."""
    return frozenset(re.findall(r"\w+", plot_as_json))


def column_details(columns: Iterable[TableColumn]) -> list[Row]:
    """The columns as the browser takes them, with translated titles."""
    return [column._replace(title=gettext(column.title))._asdict() for column in columns]


def _table(rows: Sequence[Row], columns: Sequence[TableColumn], plotted: Iterable[str] = ()) -> Row:
    """Turns each row into a list, and keeps only the fields that a column or the plot shows."""
    shown = {column.field for column in columns}
    if rows:
        shown |= rows[0].keys() & plotted
    fields = sorted(shown)
    values = [[shortened(row[field]) for field in fields] for row in rows]
    return {"fields": fields, "values": values, "columns": column_details(columns)}


def page(template: str, season: ShownSeason, specs: list[Row], **context: Any) -> Row:
    """Renders one page. Each chart refers to its plot by a position in `specs`, and new plots are added there."""
    widgets: list[Row] = []

    def table(rows: Sequence[Row], *columns: TableColumn) -> int:
        widgets.append(_table(rows, columns))
        return len(widgets) - 1

    def chart(figure: Figure) -> int:
        spec, words = figure.plot, _words_in(json.dumps(figure.plot))
        if spec not in specs:
            specs.append(spec)
        shown = {"spec": specs.index(spec), "title": figure.title, "note": figure.note, "across": figure.grid_columns}
        widgets.append(_table(figure.rows, figure.columns, words) | shown)
        return len(widgets) - 1

    html = (
        templates()
        .get_template(f"{template}.html")
        .render(_TEMPLATE_NAMES | context, season=season, facts=season.facts, table=table, chart=chart, href=_href)
    )
    return {"html": html, "widgets": widgets}


def season_pages(
    season: ShownSeason, specs: list[Row], downloads: Mapping[str, tuple[str, int]]
) -> dict[str, list[Row]]:
    """A season's pages of each kind. `downloads` holds the name and the size of each table's CSV file."""
    pages = {kind: [page(kind, season, specs)] for kind in _SINGLE}
    pages["downloads"] = [page("downloads", season, specs, files=downloads)]
    for kind in ("faction", "scenario"):
        pages[kind] = [page(kind, season, specs, row=row) for row in season.rows(f"{kind}s")]
    return pages


def signposts(vega: str) -> dict[str, bytes]:
    """The pages that a host serves for an address without its #. Not every host serves 404.html."""
    kinds = {f"{kind}/index.html": kind for kind in (*_SINGLE, "rankings", "events", "downloads")} | {"404.html": None}
    template = templates().get_template("signpost.html")
    return {name: template.render(kind=kind, vega=vega).encode() for name, kind in kinds.items()}


def index(site: Row, overview: str, style: str) -> str:
    """The entry page. It holds the first season's `overview`, so that it can be read without JavaScript."""
    season = site["seasons"][0] if site["seasons"] else None
    return (
        templates()
        .get_template("index.html")
        .render(season=season, site=site, overview=Markup(overview), style=Markup(style), names=names)
    )
