"""The commands about the rankings and the honours, and about what the last build changed in them."""

from pathlib import Path
from typing import Any, NamedTuple

from its_analytics.commands.call import Answer, Call
from its_analytics.errors import WrongCall
from its_analytics.queries.lookups import Day, Lookup, as_day
from its_analytics.queries.rankings import ListChoice, ListFacts, closed_differs, ranking, region_rows
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.rows import Rows


class StrengthFacts(NamedTuple):
    season: str
    region: str | None
    regions: Rows  # how the regions compare


class HonoursFacts(NamedTuple):
    season: str
    min_games: int
    closed_differs: bool


class DiffFacts(NamedTuple):
    """The rows of `diff`, sorted into their three kinds."""

    is_first_build: bool
    decisions: list[str]  # rules, starting ratings and rulings that changed
    events: Rows
    players: Rows


def rankings(
    call: Call, /, what_if: Path | None, out: Path | None, limit: int | None, **chosen: Any
) -> Answer[ListFacts]:
    """`chosen` are the fields of `ListChoice`. `limit` shortens only the workbook `out`, and never the rows."""
    choice = ListChoice(**chosen)
    if what_if and out:
        raise WrongCall("--what-if writes nothing, so you cannot use it with --out.")
    if what_if and call.unsaved:
        raise WrongCall("`what_if` needs a workspace. Call `analyse` again with the other rules.")
    if what_if:
        from its_analytics.workspace.what_if import compare_rules

        call.progress("Building both rankings")
        return Answer(*compare_rules(call.folders, what_if, choice))
    rows, facts = ranking(call.reader, choice)
    if out:
        from its_analytics.workspace.list_to_send import write_list

        path, problems = write_list(call.reader, rows, facts, out, limit)
        return Answer(rows, facts._replace(workbook=path), [*problems, *call.reader.waiting(facts.season)])
    return Answer(rows, facts, call.reader.waiting(facts.season))


def strength(
    call: Call, season: str | None, region: str | None, regions: bool, min_games: int
) -> Answer[StrengthFacts]:
    """Lists the players by our estimate of their skill, or the regions."""
    season = call.reader.season(season)
    region = Lookup(call.reader).region(region, season) if region else None
    facts = StrengthFacts(season, region, region_rows(call.reader, season))
    if regions:
        return Answer(facts.regions, facts)
    players = (
        "FROM player_strength WHERE season = $season AND ($region IS NULL OR region = $region) "
        "AND games >= $min_games ORDER BY strength_rank, player_id"
    )
    return Answer(call.reader.rows(players, {"season": season, "region": region, "min_games": min_games}), facts)


def honours(call: Call, season: str | None, veterans: bool) -> Answer[HonoursFacts]:
    reader = call.reader
    season = reader.season(season)
    rows = reader.rows(f"FROM ({query('honours')}) WHERE season = ? AND (? OR honour <> 'veteran')", [season, veterans])
    [min_games] = reader.column("SELECT min_games FROM seasons WHERE season = ?", [season])
    return Answer(rows, HonoursFacts(season, min_games, closed_differs(reader, season)), reader.waiting(season))


def news(call: Call, since: Day | None, until: Day | None, out: Path | None) -> Answer[tuple[str, list[Path]]]:
    """Returns no rows, but the post's text and the paths of the files that were written."""
    from its_analytics.report.news import write_news

    text, paths, problems = write_news(call.reader, as_day(since), as_day(until), out)
    return Answer(Rows([], []), (text, paths), [*problems, *call.reader.waiting()])


def qualifiers(call: Call, season: str | None) -> Answer[str]:
    season = call.reader.season(season)
    return Answer(call.reader.rows("FROM qualifiers WHERE season = ?", [season]), season, call.reader.waiting(season))


def diff(call: Call, since: Day | None, player: str | None) -> Answer[DiffFacts | None]:
    """Returns the last build's changes. With a day or a player, it returns those of all the recorded builds."""
    if since or player:
        from its_analytics.workspace.history import story

        return Answer(story(call.reader, as_day(since), player), None)
    return Answer(*last_changes(call))


def last_changes(call: Call) -> Answer[DiffFacts]:
    rows = call.reader.rows(query("diff"))
    changes = rows.dicts()
    facts = DiffFacts(
        is_first_build=call.reader.column("SELECT is_first FROM internal.build")[0],
        decisions=[row["detail"] for row in changes if row["detail"] and not row["date"]],
        events=Rows.of(rows.columns, (row for row in changes if row["date"])),
        players=Rows.of(rows.columns, (row for row in changes if not row["date"] and not row["detail"])),
    )
    return Answer(rows, facts)
