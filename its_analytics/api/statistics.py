"""The methods of `Workspace` that take a selection of games."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

from its_analytics.api.arguments import Frame
from its_analytics.api.lookups import Lookups

if TYPE_CHECKING:
    import altair as alt

    from its_analytics.queries.filters import Filters, Seasons
    from its_analytics.queries.lookups import Day


class Selections(Lookups):
    def factions(
        self,
        *,
        season: Seasons = None,
        parents: bool = False,
        by: str | None = None,
        top: bool = False,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """Each faction's win rate, raw beside adjusted."""
        from its_analytics.queries.statistics import factions

        return self._ask(factions, frame, season=season, parents=parents, by=by, top=top, **filters)

    def matchups(
        self,
        faction: str | None = None,
        *,
        season: Seasons = None,
        limit: int | None = None,
        frame: Frame = "polars",
        parents: bool = False,
        **filters: Unpack[Filters],
    ) -> Any:
        """Faction against faction, the most played first."""
        from its_analytics.queries.statistics import matchups

        return self._ask(matchups, frame, limit, faction=faction, season=season, parents=parents, **filters)

    def scenarios(
        self,
        scenario: str | None = None,
        *,
        season: Seasons = None,
        by_objective: bool = False,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """Whether each scenario is fair; or one scenario across seasons."""
        from its_analytics.queries.statistics import scenarios

        return self._ask(scenarios, frame, scenario=scenario, season=season, by_objective=by_objective, **filters)

    def shifts(
        self,
        *,
        season: Seasons = None,
        parents: bool = False,
        limit: int | None = None,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """When each faction's strength changed most, the clearest first."""
        from its_analytics.queries.statistics import shifts

        return self._ask(shifts, frame, limit, season=season, parents=parents, **filters)

    def compare(
        self,
        what: str,
        *,
        at: Day | None = None,
        by: str | None = None,
        first: str | None = None,
        second: str | None = None,
        season: Seasons = None,
        parents: bool = False,
        limit: int | None = None,
        frame: Frame = "polars",
        **filters: Unpack[Filters],
    ) -> Any:
        """The "factions" or "scenarios" in two selections: before a day and from it on, or by what tells them apart."""
        from its_analytics.queries.comparisons import compare

        sides = {"at": at, "by": by, "first": first, "second": second}
        return self._ask(compare, frame, limit, what=what, season=season, parents=parents, **sides, **filters)

    def charts(self) -> list[str]:
        from its_analytics.report.charts import CHARTS

        return list(CHARTS)

    def chart(
        self,
        name: str,
        *,
        season: Seasons = None,
        player: str | None = None,
        faction: str | None = None,
        parents: bool = False,
        language: str | None = None,
        **filters: Unpack[Filters],
    ) -> alt.TopLevelMixin:
        """One of `charts()`, by default for the latest season. A player's chart needs a name or a PIN."""
        from its_analytics.queries.lookups import Lookup, one_of
        from its_analytics.queries.pages import settings
        from its_analytics.queries.selection import Selection
        from its_analytics.report.charts import chart
        from its_analytics.words.language import LANGUAGES, speaking

        with (
            self._reader() as reader,
            speaking(one_of("language", language or settings(reader)["language"], LANGUAGES)),
        ):
            return chart(
                Selection(reader, season, filters, parents), name, player and Lookup(reader).player(player), faction
            )
