"""Writing the site. A build with nothing to do imports this, so the heavy imports wait until they are needed."""

from pathlib import Path

from its_analytics.folders import Folders
from its_analytics.report.store import INDEX, Store


def is_current(folders: Folders, fingerprint: str) -> bool:
    """Whether the site is whole, and was written from the warehouse with this fingerprint."""
    store = Store(folders)
    return store.fingerprint == fingerprint and store.is_whole()


def write_site(folders: Folders, images: bool = False) -> Path:
    """The caller must hold the workspace's lock. With `images`, each chart is also written as SVG and PNG."""
    from concurrent.futures import ThreadPoolExecutor

    from its_analytics.queries import pages
    from its_analytics.queries.digests import season_digests
    from its_analytics.queries.selection import Selection
    from its_analytics.report.bundle import VEGA, bundling
    from its_analytics.report.shown import ShownSeason
    from its_analytics.warehouse.export import refresh_lists
    from its_analytics.warehouse.reader import Reader

    store = Store(folders)
    with Reader(folders) as reader, store.scratch() as scratch, bundling(store) as vega:
        with reader.for_thread() as other, ThreadPoolExecutor(1) as other_core:
            digesting = other_core.submit(season_digests, other)
            from its_analytics.report import content, season_files  # a slow import, while the other core works

        seasons = [ShownSeason(Selection.of_season(reader, season)) for season in pages.seasons(reader)]
        digests = digesting.result()
        files: dict[str, bytes] = {}
        described = {}  # what the entry page says of each season, by its digest
        for season in seasons:
            facts = store.keep_season(digests[season.id])
            if not facts:
                new_files, facts = season_files.season_files(season)
                files |= new_files
            described[digests[season.id]] = facts
        files |= content.shared_files(reader, list(described.values())) | content.signposts(reader, store)
        if images:
            files |= content.image_files(reader, seasons)
        elif store.fingerprint == reader.fingerprint:
            files |= store.intact("images/")  # the results have not changed since they were drawn
        refresh_lists(reader)
        store.publish(files | {VEGA: vega()}, reader.fingerprint, described, scratch)
    return folders.reports / INDEX
