"""Whether the raw files have changed since the warehouse was built. They are read only if one is newer than it."""

import os

from its_analytics.warehouse.reader import Reader


def _any_newer(folder: str, moment: int, seen: set[str]) -> bool:
    if (real := os.path.realpath(folder)) in seen:
        return False
    seen.add(real)
    with os.scandir(folder) as entries:
        return any(
            entry.stat().st_mtime_ns > moment or (entry.is_dir() and _any_newer(entry.path, moment, seen))
            for entry in entries
            if not entry.name.startswith(".")
        )


def is_stale(reader: Reader) -> bool:
    raw = reader.folders.raw
    try:
        built = reader.folders.warehouse.stat().st_mtime_ns
        if raw.stat().st_mtime_ns <= built and not _any_newer(str(raw), built, set()):
            return False
    except OSError:  # no raw files here, or a link that is away: a build will say so
        return False
    from its_analytics.ingest.read.files import find_files

    now = sorted((file.sha256, file.name) for file in find_files(raw) if file.sha256)
    then = sorted(reader.rows("SELECT sha256, file FROM source_files WHERE sha256 NOTNULL").rows)
    if reader.column("FROM players WHERE anonymous LIMIT 1"):  # the stored file names may have a name struck out
        return [checksum for checksum, _ in now] != [checksum for checksum, _ in then]
    return now != then
