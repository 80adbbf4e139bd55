"""The charts, by name, as Altair objects."""

from collections.abc import Callable, Mapping

import altair as alt

from its_analytics.errors import InputError
from its_analytics.report.charts import factions, players, scenarios
from its_analytics.report.charts.figure import Figure
from its_analytics.report.shown import ShownSeason
from its_analytics.warehouse.reader import Reader
from its_analytics.words import did_you_mean

PLAYER_CHART = "rating_history"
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
}


def chart(reader: Reader, name: str, season: str | None, player_id: str | None = None) -> alt.LayerChart:
    """A chart with its data, title and theme. With nothing to show, it says why."""
    if name not in CHARTS:
        raise InputError(
            f'There is no chart "{name}".{did_you_mean(name, CHARTS)} The charts are: {", ".join(CHARTS)}.'
        )
    if name == PLAYER_CHART and player_id is None:
        raise InputError(f'The chart "{name}" is about one player. Name the player.')
    if name != PLAYER_CHART and player_id is not None:
        raise InputError(f'The chart "{name}" is about a whole season. Only "{PLAYER_CHART}" takes a player.')
    chosen = ShownSeason(reader, reader.season(season))
    figure = CHARTS[name](chosen) if player_id is None else CHARTS[name](chosen, player_id)
    return figure.chart(chosen)
