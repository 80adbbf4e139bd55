"""The list under other rules, beside today's. Both are built in memory from the raw files as they are."""

from pathlib import Path
from typing import Any

from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.read.files import RawFile, find_files, in_memory
from its_analytics.queries.answer import Answer
from its_analytics.queries.rankings import rankings
from its_analytics.warehouse.connection import connect
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Rows
from its_analytics.warehouse.steps import fill
from its_analytics.workspace.reading import no_results, read, refuse_errors

_ADDED = {"rating_today": "DOUBLE", "rank_today": "BIGINT", "rating_change": "DOUBLE", "moved": "BIGINT"}


def _read(folders: Folders, files: list[RawFile]) -> Ingested:
    data = read(files)
    refuse_errors(data, True, "nothing can be compared")
    if data.events.is_empty():
        raise no_results(folders, data.problems)
    return data


def _list_of(folders: Folders, data: Ingested, choice: dict[str, Any]) -> Answer:
    db = connect().execute("ATTACH ':memory:' AS its; USE its")
    with Reader(folders, db) as reader:
        fill(db, data)
        return rankings(reader, **choice)


def what_if(folders: Folders, path: Path, **choice: Any) -> Answer:
    """A file that is named after a season stands in for that season's. Any other is laid over the chosen season's."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    files = find_files(folders.raw)
    now = _read(folders, files)
    is_season = path.stem in now.context.rules.seasons
    if is_season and not choice.get("season"):
        choice["season"] = path.stem
    today, about = _list_of(folders, now, choice)
    file = in_memory(path.name, path.read_bytes())._replace(
        role="season", amends=None if is_season else about["season"]
    )
    then = _read(
        folders, [*(each for each in files if not is_season or (each.role, each.stem) != ("season", path.stem)), file]
    )
    if lost := sorted(set(then.skipped) - set(now.skipped)):
        errors = [finding for finding in then.findings if finding.severity == "error"]
        raise InputError(f"Under those rules these events have errors: {', '.join(lost)}.", then.in_words(errors))
    other = _list_of(folders, then, choice | {"season": about["season"]}).rows

    rank, old, rows = f"{about['scope']}_rank", {row["player_id"]: row for row in today.dicts()}, other.dicts()
    for row in rows:
        if before := old.pop(row["player_id"], None):
            row |= {"rating_today": before["rating"], "rating_change": row["rating"] - before["rating"]}
            row |= {"rank_today": before[rank], "moved": before[rank] - row[rank]}
    for before in old.values():  # no longer ranked
        rows.append({name: before[name] for name in ("season", "player_id", "player_name")})
        rows[-1] |= {"rating_today": before["rating"], "rank_today": before[rank]}
    compared = Rows.of([*other.columns, *_ADDED], rows)._replace(types=[*other.types, *_ADDED.values()])
    simulated = any(source.file.simulated for source in now.sources)
    return Answer(compared, about | {"simulated": simulated, "skipped": now.skipped})
