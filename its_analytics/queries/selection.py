"""Makes a selection of games look like a season of the warehouse, so that the same queries work on both."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from its_analytics.queries.filters import (
    Seasons,
    chosen_seasons,
    final_table_condition,
    game_condition,
    in_seasons,
    in_words,
    understood,
)
from its_analytics.queries.sql_files import query
from its_analytics.warehouse.catalogue import BALANCE_TABLES, RAW_STATISTICS, literal, sql
from its_analytics.warehouse.connection import register
from its_analytics.warehouse.reader import Reader

if TYPE_CHECKING:
    import polars as pl

    from its_analytics.warehouse.fits import Fits

_NARROWED = {"results": "results", "standings": "entries", "entries": "entries", "by_parent": "false"}
_FITS_OF = {"scenario_balance": ("first_turns", "skill_weights")}  # any other table has one, of its own name


class Selection:
    """Seasons and filters. With `parents`, each sectorial counts as its parent faction."""

    def __init__(
        self,
        reader: Reader,
        season: Seasons = None,
        filters: Mapping[str, Any] | None = None,
        parents: bool = False,
        known: Sequence[str] = (),
    ) -> None:
        self.whole, self.parents = reader, parents
        self.filters = understood(reader, filters) if filters else {}
        self.seasons = list(known) or chosen_seasons(reader, season, self.filters)
        self.season = "+".join(self.seasons)
        self.is_stored = len(self.seasons) == 1 and not self.filters and not parents
        self.description = in_words(reader, self.seasons, self.filters)
        self._made: set[str] = set()

    @classmethod
    def of_season(cls, reader: Reader, season: str) -> Self:
        """A whole season by its id, which may have no results yet."""
        return cls(reader, known=[season])

    def of_final_events(self) -> "Selection":
        """Lists are secret while an event is under way, so this leaves out such events if they have any."""
        if not self.whole.column("FROM lists JOIN events USING (event_id) WHERE NOT is_final LIMIT 1"):
            return self
        final = Selection(self.whole, None, self.filters, self.parents, self.seasons)
        final.filters, final.is_stored = final.filters | {"is_final": True}, False
        return final

    def fits(self, part: str) -> "Fits":
        """`part` is SQL that divides the games. Skills are learnt from all games, separately for each season."""
        import polars as pl

        from its_analytics.warehouse.fits import Fits, games_to_fit, regions_of_players

        games, parent_of, _ = chosen = games_to_fit(self.whole.db, in_seasons(self.seasons), part)
        if self.parents:
            games = games.with_columns(pl.col("faction_1", "faction_2").replace(parent_of))
        regions = regions_of_players(self.whole.db)
        if len(self.seasons) > 1:
            games = games.with_columns(
                pl.format("{} {}", "season", f"player_id_{n}").alias(f"player_id_{n}") for n in (1, 2)
            )
            regions = regions.with_columns(player_id=pl.format("{} {}", "season", "player_id"))
        return Fits(self.season, chosen._replace(games=games), regions.filter(pl.col("season").is_in(self.seasons)))

    @cached_property
    def _fits(self) -> "Fits":
        return self.fits(f"CASE WHEN {game_condition(self.filters)} THEN 0 ELSE 1 END")

    def _fitted(self, name: str) -> dict[str, "pl.DataFrame"]:
        """In one scenario, a faction's adjusted win rate is the one that faction_scenario has."""
        tables = self._fits.tables(_FITS_OF.get(name, [name]))
        if name == "faction_strength" and (scenario := self.filters.get("scenario")):
            others = {key: value for key, value in self.filters.items() if key != "scenario"}
            cells = Selection(self.whole, None, others, self.parents, self.seasons)._fits.strength_in(scenario)
            tables["fit_faction_strength"] = tables["fit_faction_strength"].update(cells, "faction", include_nulls=True)
        return tables

    @cached_property
    def _narrowed(self) -> Reader:
        reader = self.whole.for_thread()  # a connection of its own has temporary tables of its own
        parts = {
            "label": literal(self.season),
            "latest": literal(self.seasons[-1]),
            "seasons": in_seasons(self.seasons),
        }
        conditions = {"games": game_condition(self.filters), "final_tables": final_table_condition(self.filters)}
        reader.rows(query("narrow", **parts, **conditions))
        if self.parents:
            reader.rows(query("by_parent"))
        return reader

    def reader(self, *tables: str) -> Reader:
        """Returns a reader in which those tables of statistics hold the selection, under the id `season`."""
        if self.is_stored:
            return self.whole
        missing = [name for name in (*RAW_STATISTICS, *BALANCE_TABLES) if name in tables and name not in self._made]
        for name in missing:
            if name in BALANCE_TABLES:
                register(self._narrowed.db, self._fitted(name))
            self._narrowed.rows(f"CREATE TEMP TABLE {name} AS {sql(name, **_NARROWED)}")
            self._made.add(name)
        return self._narrowed
