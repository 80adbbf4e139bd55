"""Runs the models of `balance` on the games. The SQL reads each result as stage_fit_TABLE."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from its_analytics.balance.differences import compare_factions, compare_first_turns
from its_analytics.balance.season import Model, Table
from its_analytics.balance.shifts import by_period, find_shifts
from its_analytics.balance.skill import Skills, skill_weights
from its_analytics.balance.units import UnitsInGames, unit_edges
from its_analytics.database import Connection
from its_analytics.errors import FitError
from its_analytics.warehouse.catalogue import sql
from its_analytics.warehouse.coded import Coded, codes, distinct
from its_analytics.words.verdicts import Subject, Verdict, decide


class ToFit(NamedTuple):
    games: pl.DataFrame
    parent_of: dict[str, str]
    units: pl.DataFrame  # the units that each side of each game had


def games_to_fit(db: Connection, seasons: str = "true", part: str = "0") -> ToFit:
    """Loads the games to fit. The SQL condition `seasons` selects them, and the SQL `part` splits them into groups."""
    games = pl.DataFrame(db.sql(sql("games_to_fit", seasons=seasons, part=part)))
    parent_of = dict(db.execute("SELECT faction, parent_faction FROM factions").fetchall())
    return ToFit(games, parent_of, pl.DataFrame(db.sql(sql("units_in_games", seasons=seasons))))


def regions_of_players(db: Connection) -> pl.DataFrame:
    return pl.DataFrame(db.sql(sql("regions_of_players")))


def _with_verdicts(rows: pl.DataFrame, subject: Subject, figure: str, prefix: str = "") -> pl.DataFrame:
    """Adds PREFIXverdict and PREFIXverdict_code. This is the one place where a verdict is decided."""
    ends = figure.removesuffix("_win_rate")
    figures = rows.select("games", figure, f"{ends}_low", f"{ends}_high", f"{prefix}flagged", f"{prefix}chance")
    verdicts = [
        Verdict(subject, decide(subject, games, value, low, flagged, chance), games, value, low, high)
        for games, value, low, high, flagged, chance in figures.iter_rows()
    ]
    return rows.with_columns(
        pl.Series(f"{prefix}verdict", list(map(str, verdicts)), pl.String),
        pl.Series(f"{prefix}verdict_code", [verdict.code for verdict in verdicts], pl.String),
    )


def _with_rate_and_edge(rows: pl.DataFrame, rate: Subject = "faction", edge: Subject = "edge") -> pl.DataFrame:
    return _with_verdicts(_with_verdicts(rows, edge, "edge"), rate, "adjusted_win_rate", "favoured_")


class Fits(Coded):
    """The models of one or more seasons. Each public method returns the table of its name, for the games of part 0."""

    def __init__(self, season: str, chosen: ToFit, regions: pl.DataFrame | None = None) -> None:
        super().__init__(chosen.games)
        self.season, self.parent_of, self._regions = season, chosen.parent_of, regions
        self._units = chosen.units
        self.part = self.rows["part"].cast(pl.Int64).to_numpy()

    def tables(self, names: Iterable[str]) -> dict[str, pl.DataFrame]:
        try:
            return {f"fit_{name}": getattr(self, name)().with_columns(season=pl.lit(self.season)) for name in names}
        except FitError as error:
            raise FitError(f"Season {self.season}: {error}") from None

    def _chosen(self, table: Table, column: str) -> pl.DataFrame:
        """Names the table's rows, and drops the factions or scenarios that have no game in part 0."""
        own = self.rows.filter(part=0).select(pl.col(f"^{column}(_[12])?$"))
        return self.named(table).filter(pl.col(column).is_in(distinct(*own).implode()))

    @cached_property
    def _model(self) -> Model:
        return Model(self.games, len(self.factions), self.part)

    @cached_property
    def _region(self) -> pl.Series:
        """Each player's region."""
        assert self._regions is not None
        known = self._regions["player_id"], self._regions["region"]
        return self.players.replace_strict(*known, return_dtype=pl.String) if len(self.players) else self.players

    @cached_property
    def _skills(self) -> Skills:
        return Skills(self.games, self.rows["margin"].to_numpy(), codes(self._region, distinct(self._region)))

    @cached_property
    def _strengths(self) -> list[pl.DataFrame]:
        """The strengths of the players and of the regions, in log odds."""
        names = {"player": self.players, "region": distinct(self._region)}
        return [self.named(table, **names) for table in self._skills.strengths()]

    def faction_strength(self) -> pl.DataFrame:
        rows = self._chosen(self._model.factions(), "faction")
        return _with_verdicts(rows, "faction", "adjusted_win_rate")

    def first_turns(self) -> pl.DataFrame:
        rows = self._chosen(self._model.scenarios(), "scenario")
        rows = _with_verdicts(rows, "scenario", "first_turn_win_rate")
        return _with_verdicts(rows, "scenario_difference", "difference", "difference_")

    def first_turn_balance(self) -> pl.DataFrame:
        rows = _with_verdicts(self.named(self._model.first_turn()), "scenario", "adjusted_win_rate")
        return rows if (self.part == 0).any() else rows.clear()

    def faction_turn(self) -> pl.DataFrame:
        return _with_rate_and_edge(self.named(self._model.faction_turn()))

    def faction_scenario(self) -> pl.DataFrame:
        return _with_rate_and_edge(self.named(self._model.faction_scenario()))

    def strength_in(self, scenario: str) -> pl.DataFrame:
        """The factions' adjusted win rates in one scenario, in the columns of `faction_strength`."""
        rows = self.faction_scenario().filter(scenario=scenario)
        rows = rows.select("faction", pl.col("^(adjusted|favoured)_.*$"))
        return rows.rename(lambda column: column.removeprefix("favoured_"))

    def parent_faction_scenario(self) -> pl.DataFrame:
        parents = pl.Series([self.parent_of[faction] for faction in self.factions], dtype=pl.String)
        table = self._model.parent_scenario(codes(parents, distinct(parents)))
        return _with_verdicts(self.named(table, parent=distinct(parents)), "edge", "edge")

    def adjusted_matchups(self) -> pl.DataFrame:
        return _with_rate_and_edge(self.named(self._model.matchups()), "matchup", "matchup_edge")

    def balance_shifts(self) -> pl.DataFrame:
        rows = self.named(find_shifts(self._model, self.rows["date"].cast(pl.Int64).to_numpy()))
        rows = rows.with_columns(date=pl.col("day").cast(pl.Date), chance=None).drop_nulls("difference")
        return _with_verdicts(rows, "shift", "difference")

    def monthly_strength(self) -> pl.DataFrame:
        month = self.rows["month"]
        return self.named(by_period(self._model, codes(month, distinct(month))), period=distinct(month))

    def unit_stats(self) -> pl.DataFrame:
        chosen = self.rows.select("game_id", "part").with_row_index("game").filter(part=0)
        had = self._units.join(chosen, on="game_id", maintain_order="left")
        names = distinct(had["unit"])
        game, side = (had[column].cast(pl.Int64).to_numpy() for column in ("game", "side"))
        table = unit_edges(
            self._skills, UnitsInGames(game, side, codes(had["unit"], names), had["presence"].to_numpy())
        )
        rows = _with_verdicts(self.named(table, unit=names), "unit", "edge")
        obstacle = pl.col("obstacle").cast(pl.String).replace("", None)
        in_words = {code: Verdict("unit", code, 0).headline for code in ("too_common", "never_alone")}
        return rows.with_columns(
            verdict=pl.coalesce(obstacle.replace(in_words), "verdict"),
            verdict_code=pl.coalesce(obstacle, "verdict_code"),
        )

    def skill_weights(self) -> pl.DataFrame:
        event = codes(self.rows["event_id"], self.rows["event_id"].unique(maintain_order=True))
        lead = self._skills.leads(event, self.rows["round"].cast(pl.Int64).to_numpy())
        scenario = np.where(self.part == 0, self.games.scenario, -1)
        rows = self.named(skill_weights(lead, self.games.score, scenario, len(self.scenarios)))
        return _with_verdicts(rows, "skill", "skill_weight", "skill_")

    def player_strength(self) -> pl.DataFrame:
        return self._strengths[0]

    def region_strength(self) -> pl.DataFrame:
        rows, scale = self._strengths[1], self.rows["points_per_log_odds"].first() or 0
        points = rows.with_columns(pl.col("^strength.*$") * scale)
        return rows.with_columns(_with_verdicts(points, "region", "strength").select("verdict", "verdict_code"))

    def comparison(self, of: str) -> pl.DataFrame:
        """Compares the games of part 1 with those of part 0, by faction or by scenario."""
        rows = self.named((compare_factions if of == "faction" else compare_first_turns)(self._model))
        rows = rows.with_columns(games=pl.col("first_games") + pl.col("second_games"))
        return _with_verdicts(rows, "difference", "difference").filter(pl.col("games") > 0)


def fit_seasons(chosen: ToFit, names: Sequence[str], regions: pl.DataFrame | None) -> dict[str, pl.DataFrame]:
    """Fits each season by itself. Without games the tables are empty, but have their columns."""
    fits = []
    for season in distinct(chosen.games["season"]).to_list() or [""]:
        own_games = chosen._replace(games=chosen.games.filter(season=season))
        own_regions = None if regions is None else regions.filter(season=season)
        fits.append(Fits(season, own_games, own_regions).tables(names))
    return {name: pl.concat(fit[name] for fit in fits) for name in fits[0]}
