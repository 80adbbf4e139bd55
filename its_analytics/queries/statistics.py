"""Questions about factions and scenarios."""

from typing import Unpack

from its_analytics.errors import WrongCall
from its_analytics.queries.answer import Answer, query
from its_analytics.queries.filters import Filters, Seasons
from its_analytics.queries.lookups import Lookup, one_of
from its_analytics.queries.selection import Selection
from its_analytics.warehouse.reader import Reader
from its_analytics.warehouse.rows import Rows


def faction_rows(chosen: Selection, order: str = "adjusted_win_rate") -> Rows:
    reader = chosen.reader("faction_stats", "faction_strength")
    return reader.rows(query("factions", order=order), {"season": chosen.season})


def trend_rows(chosen: Selection, split: str) -> Rows:
    reader = chosen.reader("faction_trends", "monthly_strength")
    return reader.rows(query("trends"), {"season": chosen.season, "split": split})


def shift_rows(chosen: Selection) -> Rows:
    text = (
        "FROM balance_shifts WHERE season = ? ORDER BY flagged DESC, "
        "abs(difference) / (difference_high - difference_low) DESC"
    )
    return chosen.reader("balance_shifts").rows(f"{text}, faction", [chosen.season])


def matchup_rows(chosen: Selection, faction: str | None = None) -> Rows:
    reader = chosen.reader("matchups", "adjusted_matchups")
    return reader.rows(query("matchups"), {"season": chosen.season, "faction": faction})


def scenario_rows(chosen: Selection, scenario: str | None = None) -> Rows:
    reader = chosen.reader("scenario_stats", "scenario_balance")
    return reader.rows(query("scenarios"), {"season": chosen.season, "name": scenario})


def kind_rows(chosen: Selection) -> Rows:
    reader = chosen.reader("scenario_stats", "scenario_kind_stats")
    return reader.rows("FROM scenario_kind_stats WHERE season = ?", [chosen.season])


def factions(
    reader: Reader,
    season: Seasons = None,
    parents: bool = False,
    by: str | None = None,
    top: bool = False,
    **filters: Unpack[Filters],
) -> Answer:
    """The strongest first; with `top`, those most often at the top of their events."""
    chosen = Selection(reader, season, filters, parents)
    if by:
        return Answer(trend_rows(chosen, one_of("split", by, ("month", "country"))), chosen.about)
    shifted = [row for row in shift_rows(chosen).dicts() if row["flagged"]]
    return Answer(faction_rows(chosen, "top_ratio" if top else "adjusted_win_rate"), chosen.about | {"shifts": shifted})


def shifts(reader: Reader, season: Seasons = None, parents: bool = False, **filters: Unpack[Filters]) -> Answer:
    """The clearest first."""
    chosen = Selection(reader, season, filters, parents)
    return Answer(shift_rows(chosen), chosen.about)


def played_faction(chosen: Selection, text: str) -> str:
    """With `parents`, a sectorial stands for its parent."""
    groups = chosen.whole.column("SELECT DISTINCT faction FROM parent_faction_stats") if chosen.parents else []
    name = Lookup(chosen.whole).played("faction", text, chosen.seasons[-1], groups)
    parent = "SELECT parent_faction FROM factions WHERE faction = ?"
    return str(chosen.whole.column(parent, [name])[0]) if chosen.parents else name


def matchups(
    reader: Reader,
    faction: str | None = None,
    season: Seasons = None,
    parents: bool = False,
    **filters: Unpack[Filters],
) -> Answer:
    chosen = Selection(reader, season, filters, parents)
    return Answer(matchup_rows(chosen, played_faction(chosen, faction) if faction else None), chosen.about)


def scenarios(
    reader: Reader,
    scenario: str | None = None,
    season: Seasons = None,
    by_objective: bool = False,
    **filters: Unpack[Filters],
) -> Answer:
    """A named scenario is shown season by season, unless seasons are named too."""
    chosen = Selection(reader, season, filters)
    if by_objective:
        if chosen.seasons[1:]:
            raise WrongCall("--by-objective takes one season, as a scenario's objectives change between seasons.")
        return Answer(kind_rows(chosen), chosen.about)
    name = Lookup(reader).played("scenario", scenario, chosen.seasons[-1]) if scenario else None
    if not name or season:
        return Answer(scenario_rows(chosen, name), chosen.about | {"scenario": name})
    played = "SELECT season FROM scenario_stats JOIN seasons USING (season) WHERE scenario = ? ORDER BY start_date"
    each = [scenario_rows(Selection(reader, id, filters), name) for id in reader.column(played, [name])]
    return Answer(each[0]._replace(rows=[row for rows in each for row in rows.rows]), chosen.about | {"scenario": name})
