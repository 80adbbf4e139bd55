"""The pages that are written as HTML from templates/, each with the data of its charts and tables."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from its_analytics.report.charts import factions, scenarios
from its_analytics.report.charts.figure import Column, Figure
from its_analytics.report.charts.plots import Plot
from its_analytics.report.charts.theme import THEME
from its_analytics.report.shown import ShownSeason
from its_analytics.text import count
from its_analytics.warehouse.catalogue import comments
from its_analytics.warehouse.rows import Row

_SINGLE = ("overview", "honours", "factions", "scenarios", "methods")


def _href(*parts: str) -> str:
    return "#/" + "/".join(quote(part, safe="") for part in parts)


def _day(iso: str) -> str:
    day = date.fromisoformat(iso)
    return f"{day.day} {day:%b %Y}"


def _table(rows: Sequence[Row], columns: Sequence[Column]) -> Row:
    return {"rows": rows, "columns": [column._asdict() for column in columns]}


class Pages:
    def __init__(self) -> None:
        self._specs: dict[int, Row] = {}
        self._templates = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals |= {"factions": factions, "scenarios": scenarios, "Column": Column}
        self._templates.globals |= {"href": _href, "count": count, "comments": comments}
        self._templates.filters["day"] = _day
        self._templates.filters["fmt"] = lambda value, spec: "–" if value is None else format(value, spec)

    def spec(self, plot: Plot) -> Row:
        """Plots are cached and hold no data, so Altair's slow conversion runs once for all pages and seasons."""
        if id(plot) not in self._specs:
            self._specs[id(plot)] = plot.to_dict(validate=False) | {"config": THEME}
        return self._specs[id(plot)]

    def _page(self, template: str, season: ShownSeason, **context: Any) -> Row:
        widgets: list[Row] = []

        def table(rows: Sequence[Row], *columns: Column) -> int:
            widgets.append(_table(rows, columns))
            return len(widgets) - 1

        def chart(figure: Figure) -> int:
            shown = {"spec": self.spec(figure.plot), "title": figure.title, "across": figure.across}
            widgets.append(_table(figure.rows, figure.columns) | shown)
            return len(widgets) - 1

        html = self._templates.get_template(f"{template}.html").render(
            context, season=season, facts=season.facts, table=table, chart=chart
        )
        return {"html": html, "widgets": widgets}

    def of(self, season: ShownSeason, downloads: Mapping[str, int]) -> dict[str, list[Row]]:
        """A season's pages by kind. `downloads` holds the size of each table's CSV file."""
        return {
            **{kind: [self._page(kind, season)] for kind in _SINGLE},
            "downloads": [self._page("downloads", season, sizes=downloads)],
            **{
                kind: [self._page(kind, season, row=row) for row in season.rows(f"{kind}s")]
                for kind in ("faction", "scenario")
            },
        }

    def index(self, season: ShownSeason | None, site: Row, style: str) -> str:
        overview = self._page("overview", season) if season else {"html": "", "widgets": []}
        return self._templates.get_template("index.html").render(
            season=season,
            site=site | {"widgets": overview["widgets"]},
            overview=Markup(overview["html"]),
            style=Markup(style),
        )
