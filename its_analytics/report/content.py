"""The site's files outside the seasons' folders: the entry page, the folder that all seasons share, and images."""

from pathlib import Path

from its_analytics.folders import file_name
from its_analytics.queries import pages as page_queries
from its_analytics.report import pages
from its_analytics.report.browser_words import words_script
from its_analytics.report.bundle import VEGA
from its_analytics.report.chart_files import as_png, as_svg
from its_analytics.report.charts import CHARTS, OF_ONE_FACTION, PLAYER_CHART
from its_analytics.report.records import shards
from its_analytics.report.scripts import Files, in_folder, scripts
from its_analytics.report.shown import ShownSeason
from its_analytics.report.store import INDEX, Store
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Row
from its_analytics.words.language import LANGUAGES, speaking

_STATIC = Path(__file__).with_name("static")
_SCRIPTS = (
    "dom",
    "words",
    "load",
    "memory",
    "table",
    "chart",
    "save",
    "search",
    "rulings",
    "lists",
    "player",
    "event",
    "across",
    "frame",
    "router",
)
_SHARED_RECORDS = ("careers", "scenario_seasons")


def _site_script() -> bytes:
    source = "\n".join((_STATIC / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    return f'(() => {{\n"use strict";\n{source}}})();\n'.encode()


def shared_files(reader: Reader, seasons: list[Row]) -> Files:
    """The shared folder and the entry page. `seasons` holds each season's description from `season_files`."""
    parts = {name: shards(reader, None, [name]) for name in _SHARED_RECORDS}
    shard_counts = {name: len(texts) for name, texts in parts.items()}
    for code in LANGUAGES:
        with speaking(code):
            parts[f"{code}/words"] = [words_script()]
    folder, files = in_folder({"site.js": _site_script()} | scripts(parts))
    site: Row = page_queries.settings(reader) | {
        "shards": shard_counts,
        "folder": folder,
        "vega": VEGA,
        "languages": LANGUAGES,
        "underWay": page_queries.under_way(reader),
        "seasons": [{name: value for name, value in season.items() if name != "overviews"} for season in seasons],
    }
    overview = seasons[0]["overviews"][site["language"]] if seasons else ""
    style = (_STATIC / "site.css").read_text(encoding="utf-8")
    with speaking(site["language"]):
        return files | {INDEX: pages.index(site, overview, style).encode()}


def signposts(reader: Reader, store: Store) -> Files:
    """A page of the user's own, such as their 404.html, stays where it is."""
    with speaking(page_queries.settings(reader)["language"]):
        return {name: page for name, page in pages.signposts(VEGA).items() if store.can_write(name, page)}


def _chart_specs(season: ShownSeason) -> dict[str, Row]:
    """The Vega-Lite of each of the season's charts that has something to show."""
    figures = {name: make(season) for name, make in CHARTS.items() if name not in (PLAYER_CHART, *OF_ONE_FACTION)}
    return {name: figure.spec(season) for name, figure in figures.items() if figure.rows}


def image_files(reader: Reader, seasons: list[ShownSeason]) -> Files:
    """Each chart that has something to show, as SVG and PNG, in the site's own language."""
    files: Files = {}
    used_folders: set[str] = set()
    for season in sorted(seasons, key=lambda season: season.id):
        folder = file_name(season.id)
        while folder in used_folders:
            folder += "_"
        used_folders.add(folder)
        with speaking(page_queries.settings(reader)["language"]):
            specs = _chart_specs(season)
        for name, spec in specs.items():
            svg = as_svg(spec)
            files[f"images/{folder}/{name}.svg"] = svg.encode()
            files[f"images/{folder}/{name}.png"] = as_png(svg)
    return files
