"""A season as pages and charts show it: the answers of `queries`, under the names that the plots know."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from its_analytics.queries import events, pages, rankings, statistics
from its_analytics.queries.selection import Selection
from its_analytics.warehouse.rows import Row
from its_analytics.words import phrase
from its_analytics.words.verdicts import Subject, Verdict

_ADJUSTED = {"adjusted_win_rate": "value", "adjusted_low": "low", "adjusted_high": "high"}
_RAW = {"win_rate": "raw", "win_rate_low": "raw_low", "win_rate_high": "raw_high"}
_RAW_FIRST_TURN = {"first_turn_win_rate": "raw", "first_turn_low": "raw_low", "first_turn_high": "raw_high"}


def _renamed(row: Row, **names: str) -> Row:
    return {names.get(column, column): value for column, value in row.items()}


def _judged(row: Row, subject: Subject, games: int) -> Row:
    """Adds the verdict's `headline`, and the size of the `effect`."""
    flagged = bool(row["flagged"])
    headline = Verdict(subject, games, row["value"], row["low"], row["high"], flagged, row["chance"]).headline
    return row | {"flagged": flagged, "headline": headline, "effect": abs((row["value"] or 0.5) - 0.5)}


def _by_name(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row["label"].lower(), row["label"]))


def _factions(chosen: Selection) -> list[Row]:
    parent = {row["faction"]: row["parent_faction"] for row in pages.rows(chosen, "parents")}
    rows = [_renamed(row, faction="label", **_RAW, **_ADJUSTED) for row in statistics.faction_rows(chosen).dicts()]
    return _by_name([_judged(row, "faction", row["games"]) | {"parent_faction": parent[row["label"]]} for row in rows])


def _faction_months(chosen: Selection) -> list[Row]:
    rows = [row for row in statistics.trend_rows(chosen, "month").dicts() if row["entries"]]
    totals = Counter[str]()
    for row in rows:
        totals[row["part"]] += row["entries"]
    return [_renamed(row, faction="label", part="month") | {"total": totals[row["part"]]} for row in rows]


def _matchups(chosen: Selection) -> list[Row]:
    names = {"faction": "label", "opponent_faction": "column"} | _RAW | _ADJUSTED
    rows = [_renamed(row, **names) for row in statistics.matchup_rows(chosen).dicts()]
    return [row | {"edge": row["edge"] or 0, "flagged": bool(row["flagged"])} for row in rows]


def _scenarios(chosen: Selection) -> list[Row]:
    names = {"scenario": "label"} | _RAW_FIRST_TURN | _ADJUSTED
    rows = [_renamed(row, **names) for row in statistics.scenario_rows(chosen).dicts()]
    return _by_name([_judged(row, "scenario", row["first_turn_games"]) for row in rows])


def _scenario_seasons(chosen: Selection) -> list[Row]:
    """Every season's scenarios, the latest season first, each under the season's `name`."""
    rows = []
    for each in pages.rows(chosen, "seasons"):
        name = f"{each['name']} (simulated)" if each["simulated"] else each["name"]
        rows += [row | {"name": name} for row in _scenarios(Selection(chosen.whole, each["season"]))]
    return rows


def _scenario_kinds(chosen: Selection) -> list[Row]:
    rows = statistics.kind_rows(chosen).dicts()
    return [row | {"kind": row["main_kind"].replace("_", " ")} for row in rows]


def _objectives(chosen: Selection) -> list[Row]:
    return [
        row | {"part": phrase("scored", row["scored"]), "main_kind": (row["main_kind"] or "").replace("_", " ")}
        for row in pages.rows(chosen, "objectives")
    ]


_SHAPED: dict[str, Callable[[Selection], list[Row]]] = {
    "factions": _factions,
    "faction_months": _faction_months,
    "shifts": lambda chosen: statistics.shift_rows(chosen).dicts(),
    "regions": lambda chosen: rankings.region_rows(chosen.whole, chosen.season).dicts(),
    "matchups": _matchups,
    "scenarios": _scenarios,
    "scenario_seasons": _scenario_seasons,
    "scenario_kinds": _scenario_kinds,
    "objectives": _objectives,
}


class ShownSeason:
    def __init__(self, chosen: Selection) -> None:
        self.chosen, self.reader, self.id = chosen, chosen.whole, chosen.season
        self._rows: dict[str, list[Row]] = {}

    def rows(self, name: str) -> list[Row]:
        """Those of a function above, else of queries/sql/pages/NAME.sql; without the digits that only take up room."""
        if name not in self._rows:
            rows = _SHAPED[name](self.chosen) if name in _SHAPED else pages.rows(self.chosen, name)
            self._rows[name] = [
                {key: round(value, 6) if isinstance(value, float) else value for key, value in row.items()}
                for row in rows
            ]
        return self._rows[name]

    def where(self, name: str, **wanted: object) -> list[Row]:
        return [row for row in self.rows(name) if wanted.items() <= row.items()]

    @cached_property
    def facts(self) -> Row:
        return self.rows("facts")[0]

    @property
    def tie_breaks(self) -> list[str]:
        return [phrase("tie_break", total) for total in events.standings_order(self.reader, self.id)]

    @property
    def own_order(self) -> bool:
        return events.standings_order(self.reader, self.id) != events.BOOKS_ORDER

    @property
    def credit(self) -> str:
        """What a chart must say about itself, wherever it ends up."""
        label = "Simulated data · " if self.facts["simulated"] else ""
        return f"{label}{self.facts['name'] if self.chosen.is_stored else self.chosen.about['selection']} · Unofficial"
