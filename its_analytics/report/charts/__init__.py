"""The charts, by name, as Altair objects."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from its_analytics.errors import InputError
from its_analytics.queries.selection import Selection
from its_analytics.queries.statistics import played_faction
from its_analytics.report.charts import factions, over_time, players, scenarios, units
from its_analytics.report.charts.figure import Figure
from its_analytics.report.charts.theme import SERIES
from its_analytics.report.shown import ShownSeason
from its_analytics.words import did_you_mean

if TYPE_CHECKING:
    import altair as alt

PLAYER_CHART = "rating_history"
_TIME_CHART = "strength_over_time"
OF_ONE_FACTION = ("units", "unit_edges")
_WITH_FACTIONS = (_TIME_CHART, "faction_strength", *OF_ONE_FACTION)
_WITHOUT_FILTERS = (PLAYER_CHART, "region_strength")
CHARTS: Mapping[str, Callable[..., Figure]] = {
    "scenario_balance": scenarios.balance,
    "scenario_outcomes": scenarios.outcomes,
    "scenario_margins": scenarios.margins,
    "scenario_objectives": scenarios.objectives,
    "faction_scenario": scenarios.faction_grid,
    "parent_faction_scenario": scenarios.parent_grid,
    "faction_strength": factions.strength,
    "faction_popularity": factions.popularity,
    "faction_share": factions.share,
    "matchups": factions.matchups,
    PLAYER_CHART: players.rating_history,
    _TIME_CHART: over_time.strength,
    "scenario_skill": scenarios.skill,
    "region_strength": players.regions,
    "units": units.brought,
    "unit_edges": units.edges,
}


def chart(chosen: Selection, name: str, player_id: str | None = None, faction: Sequence[str] = ()) -> "alt.LayerChart":
    """A chart with its data, title and theme. If there is nothing to show, the chart says why."""
    if name not in CHARTS:
        raise InputError(
            f'There is no chart "{name}".{did_you_mean(name, CHARTS)} The charts are: {", ".join(CHARTS)}.'
        )
    if name == PLAYER_CHART and player_id is None:
        raise InputError(f'The chart "{name}" is about one player. Name the player.')
    if name != PLAYER_CHART and player_id is not None:
        raise InputError(f'The chart "{name}" is about a whole season. Only "{PLAYER_CHART}" takes a player.')
    if faction and name not in _WITH_FACTIONS:
        raise InputError(f"Only the charts {', '.join(_WITH_FACTIONS)} take a faction.")
    if name in OF_ONE_FACTION and len(faction) != 1:
        raise InputError(f'The chart "{name}" is about one faction. Name exactly one.')
    if name == _TIME_CHART and len(faction) > len(SERIES):
        raise InputError(f'The chart "{name}" can show at most {len(SERIES)} factions.')
    if name in _WITHOUT_FILTERS and not chosen.is_stored:
        raise InputError(f'The chart "{name}" shows one whole season, and takes no filter.')
    season = ShownSeason(chosen)
    if player_id:
        figure = CHARTS[name](season, player_id)
    else:
        figure = CHARTS[name](season, *dict.fromkeys(played_faction(chosen, text) for text in faction))
    return figure.chart(season)
