"""A season as pages and charts show it: the answers of `queries`, in the plots' terms and the language being spoken."""

import math
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

from its_analytics.queries import events, pages, rankings, statistics
from its_analytics.queries.selection import Selection
from its_analytics.report import names
from its_analytics.warehouse.rows import Row
from its_analytics.words import gettext as _
from its_analytics.words import phrase
from its_analytics.words.language import language
from its_analytics.words.verdicts import Subject, Verdict

_ADJUSTED = {"adjusted_win_rate": "value", "adjusted_low": "low", "adjusted_high": "high"}
_RAW = {"win_rate": "raw", "win_rate_low": "raw_low", "win_rate_high": "raw_high"}
_RAW_FIRST_TURN = {"first_turn_win_rate": "raw", "first_turn_low": "raw_low", "first_turn_high": "raw_high"}
_SKILL = {"skill_weight": "value", "skill_weight_low": "low", "skill_weight_high": "high"}
_SKILL |= {"skill_flagged": "flagged", "skill_chance": "chance", "scenario": "label", "games": "games"}
_CHANGE = {"difference": "value", "difference_low": "low", "difference_high": "high", "faction": "label"}


def _renamed(row: Row, **new: str) -> Row:
    return {new.get(column, column): value for column, value in row.items()}


def _factions(chosen: Selection) -> list[Row]:
    parent = {row["faction"]: row["parent_faction"] for row in pages.rows(chosen, "parents")}
    rows = [_renamed(row, faction="label", **_RAW, **_ADJUSTED) for row in statistics.faction_rows(chosen).dicts()]
    return [row | {"parent_faction": parent[row["label"]]} for row in rows]


def _faction_months(chosen: Selection) -> list[Row]:
    rows, totals = statistics.trend_rows(chosen, "month").dicts(), Counter[str]()
    for row in rows:
        totals[row["part"]] += row["entries"]
    return [_renamed(row, faction="label", part="month") | {"total": totals[row["part"]]} for row in rows]


def _shifts(chosen: Selection) -> list[Row]:
    rows = statistics.shift_rows(chosen).dicts()
    return [_renamed(row, **_CHANGE) | {"games": row["games_before"] + row["games_after"]} for row in rows]


def _matchups(chosen: Selection) -> list[Row]:
    new = {"faction": "label", "opponent_faction": "column"} | _RAW | _ADJUSTED
    return [_renamed(row, **new) | {"edge": row["edge"] or 0} for row in statistics.matchup_rows(chosen).dicts()]


def _scenarios(chosen: Selection) -> list[Row]:
    new = {"scenario": "label"} | _RAW_FIRST_TURN | _ADJUSTED
    return [_renamed(row, **new) for row in statistics.scenario_rows(chosen).dicts()]


def _skill(chosen: Selection) -> list[Row]:
    return [{new: row[old] for old, new in _SKILL.items()} for row in statistics.scenario_rows(chosen).dicts()]


def _regions(chosen: Selection) -> list[Row]:
    """Against the mean player."""
    mean = pages.rows(chosen, "facts")[0]["start_rating"]
    ends = {"value": "strength", "low": "strength_low", "high": "strength_high"}
    return [
        _renamed(row, region="label", crossing_games="games")
        | {new: None if row[old] is None else row[old] - mean for new, old in ends.items()}
        for row in rankings.region_rows(chosen.whole, chosen.season).dicts()
    ]


_ASKED: dict[str, Callable[[Selection], list[Row]]] = {
    **{"factions": _factions, "faction_months": _faction_months, "shifts": _shifts, "matchups": _matchups},
    **{"scenarios": _scenarios, "skill": _skill, "regions": _regions},
    "scenario_kinds": lambda chosen: statistics.kind_rows(chosen).dicts(),
}
_BY_SCENARIO = {"label": names.scenario}
_IN_SCENARIO = {"column": names.scenario}
_TRANSLATED: dict[str, dict[str, Any]] = {
    **dict.fromkeys(("scenarios", "skill", "margins"), _BY_SCENARIO),
    **dict.fromkeys(("faction_scenario", "parent_scenario", "faction_records"), _IN_SCENARIO),
    "objectives": _BY_SCENARIO | {"main_kind": names.objective_kind, "scored": lambda when: phrase("scored", when)},
    "scenario_kinds": {"main_kind": names.objective_kind},
    "regions": {"label": names.region},
    "strongest": {"region": names.region},
    "facts": {"name": names.season},
}
_SUBJECTS: dict[str, Subject] = {
    **{"factions": "faction", "scenarios": "scenario", "skill": "skill", "shifts": "shift", "regions": "region"},
    "faction_scenario": "edge",
}


def shortened(value: Any) -> Any:
    """A number keeps seven decimals, and a 5 after them if it has more. Rounded, it would be rounded twice."""
    return (math.floor(value * 1e7) + math.ceil(value * 1e7)) / 2e7 if isinstance(value, float) else value


def _verdict(row: Row, subject: Subject) -> Verdict:
    games = row["first_turn_games" if subject == "scenario" else "games"]
    return Verdict(subject, games, row["value"], row["low"], row["high"], bool(row["flagged"]), row.get("chance"))


class ShownSeason:
    def __init__(self, chosen: Selection) -> None:
        self.chosen, self.reader, self.id = chosen, chosen.whole, chosen.season
        self._answers: dict[str, list[Row]] = {}
        self._rows: dict[tuple[str, str], list[Row]] = {}
        self._groups: dict[tuple[str, str, str], dict[object, list[Row]]] = {}

    def _answer(self, name: str) -> list[Row]:
        if name not in self._answers:
            rows = _ASKED[name](self.chosen) if name in _ASKED else pages.rows(self.chosen, name)
            if name in _SUBJECTS:
                rows = [row | {"id": row["label"], "judged": _verdict(row, _SUBJECTS[name])} for row in rows]
            if name in ("factions", "scenarios"):
                rows.sort(key=lambda row: row["id"])  # as SQL does: pages/player_games.sql gives positions in these
            self._answers[name] = rows
        return self._answers[name]

    def rows(self, name: str) -> list[Row]:
        """Those of a function above, else of queries/sql/pages/NAME.sql. A `judged` row's `id` is its English label."""
        if name not in _TRANSLATED:
            return self._answer(name)
        if (key := (name, language().code)) not in self._rows:
            fields = _TRANSLATED[name].items()
            self._rows[key] = [row | {field: say(row[field]) for field, say in fields} for row in self._answer(name)]
        return self._rows[key]

    def where(self, name: str, field: str, value: object) -> list[Row]:
        if (key := (name, field, language().code)) not in self._groups:
            self._groups[key] = {}
            for row in self.rows(name):
                self._groups[key].setdefault(row[field], []).append(row)
        return self._groups[key].get(value, [])

    @property
    def facts(self) -> Row:
        return self.rows("facts")[0]

    @cached_property
    def _standings_order(self) -> list[str]:
        return list(events.standings_order(self.reader, self.id))

    @property
    def tie_breaks(self) -> str:
        return _(", then ").join(phrase("tie_break", total) for total in self._standings_order)

    @property
    def own_order(self) -> bool:
        return self._standings_order != list(events.BOOKS_ORDER)

    @property
    def regions_in_doubt(self) -> str:
        return rankings.regions_in_doubt(self.reader, self.id)

    @property
    def credit(self) -> str:
        """What a chart must say about itself, wherever it ends up."""
        name = self.facts["name"] if self.chosen.is_stored else self.chosen.about["selection"]
        return " · ".join([*([_("Simulated data")] if self.facts["simulated"] else []), name, _("Unofficial")])
