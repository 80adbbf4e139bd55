"""Compares today's rankings with those under other rules. Both are built in memory from the raw files as they are."""

from pathlib import Path

from its_analytics.database import connect
from its_analytics.errors import InputError
from its_analytics.folders import Folders
from its_analytics.ingest.ingested import Ingested
from its_analytics.ingest.read.files import RawFile, find_files, in_memory
from its_analytics.queries.rankings import ListChoice, ListFacts, ranking
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Rows
from its_analytics.warehouse.steps import fill
from its_analytics.workspace.reading import no_results, read, refuse_errors

_ADDED = {"rating_today": "DOUBLE", "rank_today": "BIGINT", "rating_change": "DOUBLE", "moved": "BIGINT"}


def _read(folders: Folders, files: list[RawFile]) -> Ingested:
    data = read(files)
    refuse_errors(data, True, "nothing can be compared")
    if data.is_empty:
        raise no_results(folders, data.problems)
    return data


def _list_of(folders: Folders, data: Ingested, choice: ListChoice) -> tuple[Rows, ListFacts]:
    db = connect().execute("ATTACH ':memory:' AS its; USE its")
    with Reader(folders, db) as reader:
        fill(db, data)
        return ranking(reader, choice)


def _beside_today(tried: Rows, today: Rows, rank: str) -> Rows:
    """Adds today's rating and rank to each row. Players who would no longer be ranked come last."""
    unmatched, rows = {row["player_id"]: row for row in today.dicts()}, tried.dicts()
    for row in rows:
        if before := unmatched.pop(row["player_id"], None):
            row |= {"rating_today": before["rating"], "rating_change": row["rating"] - before["rating"]}
            row |= {"rank_today": before[rank], "moved": before[rank] - row[rank]}
    for before in unmatched.values():
        player = {name: before[name] for name in ("season", "player_id", "player_name")}
        rows.append(player | {"rating_today": before["rating"], "rank_today": before[rank]})
    return Rows.of([*tried.columns, *_ADDED], rows)._replace(types=[*tried.types, *_ADDED.values()])


def compare_rules(folders: Folders, path: Path, choice: ListChoice) -> tuple[Rows, ListFacts]:
    """A file named after a season replaces that season's file. Any other file amends the chosen season's rules."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    files = find_files(folders.raw)
    now = _read(folders, files)
    is_season = path.stem in now.context.rules.seasons
    if is_season and not choice.season:
        choice = choice._replace(season=path.stem)
    today, facts = _list_of(folders, now, choice)

    rules = in_memory(path.name, path.read_bytes())._replace(role="season")
    if is_season:
        files = [file for file in files if (file.role, file.stem) != ("season", path.stem)]
    else:
        rules = rules._replace(amends=facts.season)
    then = _read(folders, [*files, rules])
    if lost := sorted(set(then.skipped) - set(now.skipped)):
        errors = [finding for finding in then.findings if finding.severity == "error"]
        raise InputError(f"Under those rules these events have errors: {', '.join(lost)}.", then.in_words(errors))
    tried, _ = _list_of(folders, then, choice._replace(season=facts.season))

    simulated = any(source.file.simulated for source in now.sources)
    facts = facts._replace(simulated=simulated, skipped_events=now.skipped)
    return _beside_today(tried, today, f"{facts.scope}_rank"), facts
