"""Every file of the site, by its path below reports/. Each season has a folder, and one more holds what they share."""

import base64
import json
import zlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import vl_convert

from its_analytics.folders import file_name
from its_analytics.queries import pages as questions
from its_analytics.report import pages
from its_analytics.report.browser_words import words_script
from its_analytics.report.bundle import VEGA
from its_analytics.report.charts import CHARTS, PLAYER_CHART
from its_analytics.report.records import shards
from its_analytics.report.shown import ShownSeason
from its_analytics.report.store import ASSETS, INDEX, checksum
from its_analytics.warehouse.catalogue import identifier
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Row
from its_analytics.warehouse.table_files import write_csv
from its_analytics.words import say_again
from its_analytics.words.language import LANGUAGES, speaking

Files = dict[str, bytes]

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
    "lists",
    "player",
    "event",
    "across",
    "frame",
    "router",
)
_RECORDS = {
    "rankings": ("rankings",),
    "events": ("events", "annulled"),
    "player": (
        *("player", "player_events", "player_games", "player_honours", "player_medals"),
        *("player_total", "player_factions", "player_opponents", "player_scenarios", "player_rulings"),
    ),
    "event": ("event", "event_standings", "event_games", "event_audit", "event_rulings", "event_pairings"),
}
_SHARED_RECORDS = ("careers", "scenario_seasons")
# Not `results` or `rating_changes`, which would double the size of the site.
_DOWNLOADS = (
    *("rankings", "player_strength", "region_strength", "honours", "events", "standings", "games", "audit"),
    *("faction_stats", "faction_strength", "balance_shifts", "matchups", "adjusted_matchups"),
    *("scenario_stats", "scenario_balance", "faction_scenario", "parent_faction_scenario"),
)


def _script(payload: str) -> bytes:
    """A page opened from a folder may run scripts, but not fetch data."""
    return f"document.currentScript.payload={payload}\n".encode()


def _scripts(parts: Mapping[str, list[str]]) -> Files:
    return {f"{kind}-{number}.js": _script(text) for kind, texts in parts.items() for number, text in enumerate(texts)}


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _packed(content: bytes) -> str:
    return _json(base64.b64encode(zlib.compress(content, 1)).decode())


def _in_folder(files: Files) -> tuple[str, Files]:
    """The folder's name settles its content, so that a host or a browser may keep it for good."""
    folder = ASSETS + checksum(repr([(name, checksum(content)) for name, content in files.items()]).encode())[:12]
    return folder, {f"{folder}/{name}": content for name, content in files.items()}


def _prefix(season: ShownSeason) -> str:
    """Starts the name of whatever is saved."""
    return f"{'simulated-' if season.facts['simulated'] else ''}season-{file_name(season.id)}-"


def _downloads(season: ShownSeason, scratch: Path) -> dict[str, bytes]:
    files = {}
    for name in (name for name in _DOWNLOADS if name in season.reader.tables()):  # an earlier release has fewer
        table = season.reader.frame(f"FROM {identifier(name)} WHERE season = ?", [season.id])
        if table.height:
            private = [column for column in table.columns if column.startswith("source_")]  # file names
            write_csv(table.drop(private), scratch / "table.csv")
            files[name] = (scratch / "table.csv").read_bytes()
    return files


def _season_words(season: ShownSeason) -> Row:
    """What the pages that the browser puts together say of this season."""
    sentences = {row["sentence"]: say_again(row["recipe"]) for row in season.rows("sentences")}
    return {
        **{"credit": season.credit, "regions_in_doubt": season.regions_in_doubt},
        "tie_breaks": season.tie_breaks if season.own_order else None,
        "sentences": [pair for pair in sentences.items() if pair[0] != pair[1]],
    }


def season_files(season: ShownSeason, scratch: Path) -> tuple[Files, Row]:
    """A season's files, and what the browser must know to find them."""
    parts: dict[str, list[str]] = {}
    prefix = _prefix(season)
    with season.reader.for_thread() as reader, ThreadPoolExecutor(1) as other_core:
        records = {kind: other_core.submit(shards, reader, season.id, queries) for kind, queries in _RECORDS.items()}
        downloads = _downloads(season, scratch)
        packed = {name: other_core.submit(_packed, csv) for name, csv in downloads.items()}
        listed = {name: (f"{prefix}{name}.csv", len(csv)) for name, csv in downloads.items()}
        for code in LANGUAGES:
            with speaking(code):
                written = pages.season_pages(season, listed) | {"words": [_season_words(season)]}
            parts |= {f"{code}/{kind}": [_json(page) for page in each] for kind, each in written.items()}
    parts |= {f"csv/{name}": [found.result()] for name, found in packed.items()}
    parts |= {kind: found.result() for kind, found in records.items()}
    folder, files = _in_folder({listed[name][0]: csv for name, csv in downloads.items()} | _scripts(parts))
    return files, season.facts | {
        **{"folder": folder, "prefix": prefix, "areas": json.loads(season.facts["areas"] or "{}")},
        "shards": {kind: len(parts[kind]) for kind in _RECORDS},
        "names": {kind: [row["id"] for row in season.rows(f"{kind}s")] for kind in ("faction", "scenario")},
    }


def _shared_files(reader: Reader) -> tuple[Files, Row]:
    source = "\n".join((_STATIC / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    parts = {name: shards(reader, None, [name]) for name in _SHARED_RECORDS}
    files = {"site.js": f'(() => {{\n"use strict";\n{source}}})();\n'.encode()} | _scripts(parts)
    for code in LANGUAGES:
        with speaking(code):
            files[f"{code}/words-0.js"] = _script(words_script())
    folder, files = _in_folder(files)
    return files, {"folder": folder, "shards": {name: len(texts) for name, texts in parts.items()}}


def site_files(reader: Reader, seasons: list[ShownSeason], scratch: Path) -> Files:
    files, site = _shared_files(reader)
    site |= questions.settings(reader) | {"vega": VEGA, "languages": LANGUAGES, "seasons": []}
    site["underWay"] = questions.under_way(reader)
    for season in seasons:
        own, facts = season_files(season, scratch)
        files |= own
        site["seasons"].append(facts)
    style = (_STATIC / "site.css").read_text(encoding="utf-8")
    with speaking(site["language"]):
        return files | {INDEX: pages.index(seasons[0] if seasons else None, site, style).encode()}


def image_files(reader: Reader, seasons: list[ShownSeason]) -> Files:
    """Each chart that has something to show, as SVG and PNG, in the site's own language."""
    files: Files = {}
    folders: list[str] = []
    for season in sorted(seasons, key=lambda season: season.id):
        folder = file_name(season.id)
        while folder in folders:
            folder += "_"
        folders.append(folder)
        with speaking(questions.settings(reader)["language"]):
            figures = {name: make(season) for name, make in CHARTS.items() if name != PLAYER_CHART}
            specs = {
                name: figure.chart(season).to_dict(validate=False) for name, figure in figures.items() if figure.rows
            }
        for name, spec in specs.items():
            svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
            files[f"images/{folder}/{name}.svg"] = svg.encode()
            files[f"images/{folder}/{name}.png"] = vl_convert.svg_to_png(svg, scale=2)
    return files
