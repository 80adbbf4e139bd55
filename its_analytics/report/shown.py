"""A season as pages and charts show it: the answers of `queries`, under the names that the plots know."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from its_analytics.queries import events, pages, statistics
from its_analytics.warehouse.reader import Reader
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
    headline = Verdict(subject, games, row["value"], row["low"], row["high"], flagged).headline
    return row | {"flagged": flagged, "headline": headline, "effect": abs((row["value"] or 0.5) - 0.5)}


def _by_name(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row["label"].lower(), row["label"]))


def _factions(reader: Reader, season: str) -> list[Row]:
    parent = {row["faction"]: row["parent_faction"] for row in pages.rows(reader, "parents", season)}
    rows = [
        _renamed(row, faction="label", **_RAW, **_ADJUSTED) for row in statistics.factions(reader, season).rows.dicts()
    ]
    return _by_name([_judged(row, "faction", row["games"]) | {"parent_faction": parent[row["label"]]} for row in rows])


def _faction_months(reader: Reader, season: str) -> list[Row]:
    rows = [row for row in statistics.factions(reader, season, by="month").rows.dicts() if row["entries"]]
    totals = Counter[str]()
    for row in rows:
        totals[row["part"]] += row["entries"]
    return [_renamed(row, faction="label", part="month") | {"total": totals[row["part"]]} for row in rows]


def _matchups(reader: Reader, season: str) -> list[Row]:
    names = {"faction": "label", "opponent_faction": "column"} | _RAW | _ADJUSTED
    rows = [_renamed(row, **names) for row in statistics.matchups(reader, season=season).rows.dicts()]
    return [row | {"edge": row["edge"] or 0, "flagged": bool(row["flagged"])} for row in rows]


def _scenarios(reader: Reader, season: str) -> list[Row]:
    names = {"scenario": "label"} | _RAW_FIRST_TURN | _ADJUSTED
    rows = [_renamed(row, **names) for row in statistics.scenarios(reader, season=season).rows.dicts()]
    return _by_name([_judged(row, "scenario", row["first_turn_games"]) for row in rows])


def _scenario_seasons(reader: Reader, season: str) -> list[Row]:
    """Every season's scenarios, the latest season first, each under the season's `name`."""
    rows = []
    for each in pages.rows(reader, "seasons", season):
        name = f"{each['name']} (simulated)" if each["simulated"] else each["name"]
        rows += [row | {"name": name} for row in _scenarios(reader, each["season"])]
    return rows


def _scenario_kinds(reader: Reader, season: str) -> list[Row]:
    rows = statistics.scenarios(reader, season=season, by_objective=True).rows.dicts()
    return [row | {"kind": row["main_kind"].replace("_", " ")} for row in rows]


def _objectives(reader: Reader, season: str) -> list[Row]:
    return [
        row | {"part": phrase("scored", row["scored"]), "main_kind": (row["main_kind"] or "").replace("_", " ")}
        for row in pages.rows(reader, "objectives", season)
    ]


_SHAPED: dict[str, Callable[[Reader, str], list[Row]]] = {
    "factions": _factions,
    "faction_months": _faction_months,
    "matchups": _matchups,
    "scenarios": _scenarios,
    "scenario_seasons": _scenario_seasons,
    "scenario_kinds": _scenario_kinds,
    "objectives": _objectives,
}


class ShownSeason:
    def __init__(self, reader: Reader, id: str) -> None:
        self.reader, self.id = reader, id
        self._rows: dict[str, list[Row]] = {}

    def rows(self, name: str) -> list[Row]:
        """Those of a function above, else of queries/sql/pages/NAME.sql; without the digits that only take up room."""
        if name not in self._rows:
            rows = _SHAPED[name](self.reader, self.id) if name in _SHAPED else pages.rows(self.reader, name, self.id)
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
        return f"{label}{self.facts['name']} · Unofficial"
