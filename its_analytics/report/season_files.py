"""A season's folder of the site. It depends on that season's rows alone, so it lasts until they change."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from its_analytics.folders import file_name
from its_analytics.queries import pages as page_queries
from its_analytics.report import pages
from its_analytics.report.records import shards
from its_analytics.report.scripts import Files, as_json, compressed, in_folder, scripts
from its_analytics.report.shown import ShownSeason
from its_analytics.warehouse.rows import Row
from its_analytics.warehouse.table_files import print_csv
from its_analytics.words.language import LANGUAGES, speaking

# The queries behind each kind of page that the browser puts together.
_RECORDS = {
    "rankings": ("rankings", "bans"),
    "events": ("events", "annulled"),
    "player": (
        *("player", "player_events", "player_games", "player_honours", "player_medals"),
        *("player_total", "player_factions", "player_opponents", "player_scenarios", "player_rulings"),
    ),
    "event": (
        "event",
        "event_standings",
        "event_games",
        "event_annulled",
        "event_audit",
        "event_rulings",
        "event_pairings",
        "event_held",
    ),
}
# We leave out `results` and `rating_changes`, which would double the size of the site.
_DOWNLOADS = (
    *("rankings", "player_strength", "region_strength", "honours", "events", "standings", "games", "audit"),
    *("faction_stats", "faction_strength", "balance_shifts", "matchups", "adjusted_matchups"),
    *("scenario_stats", "first_turn_balance", "scenario_balance"),
    *("faction_scenario", "faction_turn", "parent_faction_scenario", "lists", "list_units"),
)


def _download_prefix(season: ShownSeason) -> str:
    """The start of the name of each file that a reader saves."""
    prefix = f"season-{file_name(season.id)}-"
    return f"simulated-{prefix}" if season.facts["simulated"] else prefix


def _downloads(season: ShownSeason) -> dict[str, bytes]:
    files = {}
    for name in _DOWNLOADS:
        table = page_queries.download(season.reader, name, season.id)
        if table.height:
            print_csv(table, csv := BytesIO())
            files[name] = csv.getvalue()
    return files


def _season_words(season: ShownSeason) -> Row:
    """The texts about this season that the browser needs for the pages that it puts together."""
    return {
        "credit": season.credit,
        "few_games": season.few_games_note,
        "area_spellings": page_queries.spellings_of_areas(season.chosen),
        "regions_in_doubt": season.regions_in_doubt,
        "tie_breaks": season.tie_breaks if season.has_own_tie_breaks else None,
        "sentences": [(stored, shown) for stored, shown in season.sentences().items() if shown != stored],
    }


def season_files(season: ShownSeason) -> tuple[Files, Row]:
    """A season's files, and what the browser must know to find them."""
    parts: dict[str, list[str]] = {}
    prefix = _download_prefix(season)
    overviews = {}
    with season.reader.for_thread() as reader, ThreadPoolExecutor(1) as other_core:
        records = {kind: other_core.submit(shards, reader, season.id, queries) for kind, queries in _RECORDS.items()}
        downloads = _downloads(season)
        zipped = {name: other_core.submit(compressed, csv) for name, csv in downloads.items()}
        file_names = {name: f"{prefix}{name}.csv" for name in downloads}
        names_and_sizes = {name: (file_names[name], len(csv)) for name, csv in downloads.items()}
        for code in LANGUAGES:
            with speaking(code):
                specs: list[Row] = []
                written = pages.season_pages(season, specs, names_and_sizes)
                written["words"] = [_season_words(season) | {"specs": specs}]
            overviews[code] = written["overview"][0]["html"]
            parts |= {f"{code}/{kind}": [as_json(page) for page in each] for kind, each in written.items()}
    parts |= {f"csv/{name}": [future.result()] for name, future in zipped.items()}
    parts |= {kind: future.result() for kind, future in records.items()}
    folder, files = in_folder({file_names[name]: csv for name, csv in downloads.items()} | scripts(parts))
    return files, season.facts | {
        "folder": folder,
        "prefix": prefix,
        "areas": {row["area"]: row["area_name"] for row in season.rows("areas")},
        "overviews": overviews,
        "shards": {kind: len(parts[kind]) for kind in _RECORDS},
        "names": {kind: [row["id"] for row in season.rows(f"{kind}s")] for kind in ("faction", "scenario")},
    }
