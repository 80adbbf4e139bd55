"""Every file of the site, by its path below reports/."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import vl_convert

from its_analytics.folders import file_name
from its_analytics.report.bundle import VEGA
from its_analytics.report.charts import CHARTS, PLAYER_CHART
from its_analytics.report.charts.players import rating_plot
from its_analytics.report.pages import Pages
from its_analytics.report.records import shards
from its_analytics.report.shown import ShownSeason
from its_analytics.report.store import ASSETS, INDEX, checksum
from its_analytics.warehouse.rows import Row
from its_analytics.warehouse.table_files import write_csv

_STATIC = Path(__file__).with_name("static")
_SCRIPTS = ("dom", "load", "table", "chart", "lists", "player", "event", "router")
_RECORDS = {
    "rankings": ("rankings",),
    "events": ("events", "annulled"),
    "player": (
        *("player", "player_events", "player_games", "player_honours", "player_medals", "player_seasons"),
        *("player_total", "player_factions", "player_opponents", "player_scenarios", "player_rulings"),
    ),
    "event": ("event", "event_standings", "event_games", "event_audit", "event_rulings"),
}
# Not `results` or `rating_changes`, which would double the size of the site.
_DOWNLOADS = (
    *("rankings", "honours", "events", "standings", "games", "audit", "faction_stats", "faction_strength"),
    *("matchups", "adjusted_matchups", "scenario_stats", "scenario_balance", "faction_scenario"),
    "parent_faction_scenario",
    *("balance_shifts", "player_strength", "region_strength"),
)


def _script(payload: str) -> bytes:
    """A page opened from a folder may run scripts, but not fetch data."""
    return f"document.currentScript.payload={payload}\n".encode()


def _downloads(season: ShownSeason, scratch: Path) -> dict[str, bytes]:
    files = {}
    for name in (name for name in _DOWNLOADS if name in season.reader.tables()):  # an earlier release has fewer
        table = season.reader.frame(*season.reader.select(name, season.id))
        if table.height:
            private = [column for column in table.columns if column.startswith("source_")]  # file names
            write_csv(table.drop(private), scratch / "table.csv")
            files[name] = (scratch / "table.csv").read_bytes()
    return files


def _season_files(season: ShownSeason, pages: Pages, scratch: Path) -> tuple[dict[str, bytes], Row]:
    """A season's files, and what the browser must know to find them."""
    with season.reader.for_thread() as reader, ThreadPoolExecutor(1) as other_core:
        records = {kind: other_core.submit(shards, reader, season.id, queries) for kind, queries in _RECORDS.items()}
        downloads = _downloads(season, scratch)
        written = pages.of(season, {name: len(csv) for name, csv in downloads.items()})
    files = {f"{name}.csv": content for name, content in downloads.items()}
    parts = {kind: found.result() for kind, found in records.items()}
    parts |= {kind: [json.dumps(page, separators=(",", ":")) for page in each] for kind, each in written.items()}
    for kind, texts in parts.items():
        files |= {f"{kind}-{number}.js": _script(text) for number, text in enumerate(texts)}
    return files, season.facts | {
        "areas": json.loads(season.facts["areas"] or "{}"),
        "credit": season.credit,
        "tie_breaks": season.tie_breaks if season.own_order else None,
        "shards": {kind: len(parts[kind]) for kind in _RECORDS},
        "names": {kind: [row["label"] for row in season.rows(f"{kind}s")] for kind in ("faction", "scenario")},
    }


def site_files(seasons: list[ShownSeason], scratch: Path) -> dict[str, bytes]:
    pages = Pages()
    source = "\n".join((_STATIC / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    assets, described = {"site.js": f'(() => {{\n"use strict";\n{source}}})();\n'.encode()}, []
    for number, season in enumerate(seasons):
        files, facts = _season_files(season, pages, scratch)
        assets |= {f"{number}/{name}": content for name, content in files.items()}
        described.append(facts | {"folder": number})
    digest = checksum(repr([(name, checksum(content)) for name, content in assets.items()]).encode())
    folder = f"{ASSETS}{digest[:12]}"
    site = {"assets": folder, "vega": VEGA, "seasons": described, "ratingPlot": pages.spec(rating_plot())}
    style = (_STATIC / "site.css").read_text(encoding="utf-8")
    return {
        **{f"{folder}/{name}": content for name, content in assets.items()},
        INDEX: pages.index(seasons[0] if seasons else None, site, style).encode(),
    }


def image_files(seasons: list[ShownSeason]) -> dict[str, bytes]:
    """Each chart that has something to show, as SVG and PNG."""
    files: dict[str, bytes] = {}
    folders: list[str] = []
    for season in sorted(seasons, key=lambda season: season.id):
        folder = file_name(season.id)
        while folder in folders:
            folder += "_"
        folders.append(folder)
        for name, make in CHARTS.items():
            if name != PLAYER_CHART and (figure := make(season)).rows:
                spec = figure.chart(season).to_dict(validate=False)
                svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
                files[f"images/{folder}/{name}.svg"] = svg.encode()
                files[f"images/{folder}/{name}.png"] = vl_convert.svg_to_png(svg, scale=2)
    return files
