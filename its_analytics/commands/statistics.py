"""The commands about factions and scenarios. Each takes a selection of games, and returns its description too."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from its_analytics.commands.call import Answer, Call
from its_analytics.errors import WrongCall
from its_analytics.queries import statistics as queries
from its_analytics.queries.filters import Seasons
from its_analytics.queries.lookups import Lookup, one_of
from its_analytics.queries.selection import Selection
from its_analytics.warehouse.rows import Row


class FactionFacts(NamedTuple):
    selection: str
    clear_shifts: list[Row]  # changes in strength, which one figure for the whole selection hides


class ScenarioFacts(NamedTuple):
    selection: str
    scenario: str | None = None
    is_across_seasons: bool = False
    first_turn: Row | None = None  # over all scenarios


def factions(
    call: Call, season: Seasons, filters: Mapping[str, Any], parents: bool, by: str | None, top: bool
) -> Answer[FactionFacts]:
    """The strongest come first or, with `top`, those most often at the top of their events."""
    chosen = Selection(call.reader, season, filters, parents)
    if by and top:
        raise WrongCall("Give either --by or --top.")
    if by:
        split = one_of("split", by, ("turn", "scenario", "month", "country"))
        if split == "turn":
            rows = queries.turn_rows(chosen)
        elif split == "scenario":
            rows = queries.faction_scenario_rows(chosen)
        else:
            rows = queries.trend_rows(chosen, split)
        return Answer(rows, FactionFacts(chosen.description, []))
    clear_shifts = [row for row in queries.shift_rows(chosen).dicts() if row["flagged"]]
    rows = queries.faction_rows(chosen, "top_ratio" if top else "adjusted_win_rate")
    return Answer(rows, FactionFacts(chosen.description, clear_shifts))


def shifts(call: Call, season: Seasons, filters: Mapping[str, Any], parents: bool) -> Answer[str]:
    chosen = Selection(call.reader, season, filters, parents)
    return Answer(queries.shift_rows(chosen), chosen.description)


def matchups(
    call: Call, faction: str | None, season: Seasons, filters: Mapping[str, Any], parents: bool
) -> Answer[str]:
    chosen = Selection(call.reader, season, filters, parents)
    name = queries.played_faction(chosen, faction) if faction else None
    return Answer(queries.matchup_rows(chosen, name), chosen.description)


def units(
    call: Call, faction: str | None, season: Seasons, filters: Mapping[str, Any], parents: bool, by: str | None
) -> Answer[str]:
    chosen = Selection(call.reader, season, filters, parents)
    name = queries.played_faction(chosen, faction) if faction else None
    tables = {"option": "unit_options", "month": "unit_trends"}
    table = tables[one_of("split", by, tables)] if by else "unit_stats"
    return Answer(
        queries.unit_rows(chosen, table, name), f"{name}, {chosen.description}" if name else chosen.description
    )


def scenarios(
    call: Call, scenario: str | None, season: Seasons, filters: Mapping[str, Any], by_objective: bool
) -> Answer[ScenarioFacts]:
    """A named scenario is shown season by season, unless seasons are named too."""
    reader = call.reader
    chosen = Selection(reader, season, filters)
    if by_objective:
        if scenario:
            raise WrongCall("--by-objective groups all scenarios, so it does not take the name of one.")
        if len(chosen.seasons) > 1:
            raise WrongCall("--by-objective takes one season, as a scenario's objectives change between seasons.")
        return Answer(queries.kind_rows(chosen), ScenarioFacts(chosen.description))
    name = Lookup(reader).played("scenario", scenario, chosen.seasons[-1]) if scenario else None
    if not name or season:
        first_turn = next(iter(queries.first_turn_rows(chosen).dicts()), None)
        return Answer(queries.scenario_rows(chosen, name), ScenarioFacts(chosen.description, name, False, first_turn))

    played_in = "SELECT season FROM scenario_stats JOIN seasons USING (season) WHERE scenario = ? ORDER BY start_date"
    seasons = [Selection(reader, season_id, filters) for season_id in reader.column(played_in, [name])]
    tables = [queries.scenario_rows(each, name) for each in seasons]
    rows = tables[0]._replace(rows=[row for table in tables for row in table.rows])
    return Answer(rows, ScenarioFacts(chosen.description, name, is_across_seasons=True))
