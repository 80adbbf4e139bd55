"""A season as pages and charts show it: the answers of `queries`, translated and with the plots' field names."""

import math
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

from its_analytics.queries import events, pages, rankings, statistics
from its_analytics.queries.selection import Selection
from its_analytics.report import names
from its_analytics.warehouse.rows import Row
from its_analytics.words import count, phrase, say_again
from its_analytics.words import gettext as _
from its_analytics.words.language import language
from its_analytics.words.verdicts import Subject, Verdict

FEWEST_PLAYERS = 5  # Figures from fewer players would reveal individual army lists.
# From the name of a column to the name that the plots use.
_ADJUSTED = {"adjusted_win_rate": "value", "adjusted_low": "low", "adjusted_high": "high"}
_RAW = {"win_rate": "raw", "win_rate_low": "raw_low", "win_rate_high": "raw_high"}
_RAW_FIRST_TURN = {"first_turn_win_rate": "raw", "first_turn_low": "raw_low", "first_turn_high": "raw_high"}
_SKILL = {
    "skill_weight": "value",
    "skill_weight_low": "low",
    "skill_weight_high": "high",
    "skill_flagged": "flagged",
    "skill_verdict_code": "verdict_code",
    "scenario": "label",
    "games": "games",
}
_CHANGE = {"difference": "value", "difference_low": "low", "difference_high": "high", "faction": "label"}


def _renamed(row: Row, **new: str) -> Row:
    return {new.get(column, column): value for column, value in row.items()}


def _factions(chosen: Selection) -> list[Row]:
    parent = {row["faction"]: row["parent_faction"] for row in pages.rows(chosen, "parents")}
    rows = [_renamed(row, faction="label", **_RAW, **_ADJUSTED) for row in statistics.faction_rows(chosen).dicts()]
    return [row | {"parent_faction": parent[row["label"]]} for row in rows]


def _faction_months(chosen: Selection) -> list[Row]:
    rows = statistics.trend_rows(chosen, "month").dicts()
    totals = Counter[str]()
    for row in rows:
        totals[row["part"]] += row["entries"]
    return [_renamed(row, faction="label", part="month") | {"total": totals[row["part"]]} for row in rows]


def _shifts(chosen: Selection) -> list[Row]:
    return [_renamed(row, **_CHANGE) for row in statistics.shift_rows(chosen).dicts()]


def _matchups(chosen: Selection) -> list[Row]:
    """The matchups. The verdict says who is favoured; `is_unusual` and `edge_code` describe the edge."""
    new = {"faction": "label", "opponent_faction": "column", "flagged": "is_unusual", "verdict_code": "edge_code"}
    new |= {"favoured_flagged": "flagged", "favoured_verdict_code": "verdict_code"} | _RAW | _ADJUSTED
    return [_renamed(row, **new) for row in statistics.matchup_rows(chosen).dicts()]


def _first_turn(chosen: Selection) -> list[Row]:
    rows = statistics.first_turn_rows(chosen).dicts()
    return [_renamed(row, **_RAW, **_ADJUSTED) | {"label": None, "first_turn_games": row["games"]} for row in rows]


def _scenarios(chosen: Selection) -> list[Row]:
    new = {"scenario": "label"} | _RAW_FIRST_TURN | _ADJUSTED
    return [_renamed(row, **new) for row in statistics.scenario_rows(chosen).dicts()]


def _skill(chosen: Selection) -> list[Row]:
    return [{new: row[old] for old, new in _SKILL.items()} for row in statistics.scenario_rows(chosen).dicts()]


def _regions(chosen: Selection) -> list[Row]:
    """The strength of each region, in rating points above the mean player."""
    mean = pages.rows(chosen, "facts")[0]["start_rating"]
    ends = {"value": "strength", "low": "strength_low", "high": "strength_high"}
    return [
        _renamed(row, region="label", crossing_games="games")
        | {new: None if row[old] is None else row[old] - mean for new, old in ends.items()}
        for row in rankings.region_rows(chosen.whole, chosen.season).dicts()
    ]


def _units(chosen: Selection) -> list[Row]:
    """The unit figures that may be published. `top` is None if it would reveal the lists of a few top finishers."""
    rows = statistics.unit_rows(chosen.of_final_events()).dicts()
    return [
        _renamed(row, unit="label", edge="value", edge_low="low", edge_high="high")
        | {"top": row["top_share"] if row["top_entries"] >= FEWEST_PLAYERS else None}
        for row in sorted(rows, key=lambda row: (row["faction"], -row["share"], row["unit"]))
        if row["faction_players"] >= FEWEST_PLAYERS
    ]


_ROW_MAKERS: dict[str, Callable[[Selection], list[Row]]] = {
    "factions": _factions,
    "faction_months": _faction_months,
    "shifts": _shifts,
    "matchups": _matchups,
    "first_turn": _first_turn,
    "scenarios": _scenarios,
    "skill": _skill,
    "regions": _regions,
    "units": _units,
    "scenario_kinds": lambda chosen: statistics.kind_rows(chosen).dicts(),
}
# For each list of rows, the fields to translate and the function that translates each.
_TRANSLATED: dict[str, dict[str, Callable[[Any], str]]] = {
    "scenarios": {"label": names.scenario},
    "skill": {"label": names.scenario},
    "margins": {"label": names.scenario},
    "faction_scenario": {"column": names.scenario},
    "parent_scenario": {"column": names.scenario},
    "objectives": {
        "label": names.scenario,
        "main_kind": names.objective_kind,
        "scored": lambda when: phrase("scored", when),
    },
    "scenario_kinds": {"main_kind": names.objective_kind},
    "regions": {"label": names.region},
    "strongest": {"region": names.region},
    "facts": {"name": names.season},
}
# The lists whose rows get a verdict, and what that verdict is about.
_SUBJECTS: dict[str, Subject] = {
    "factions": "faction",
    "scenarios": "scenario",
    "skill": "skill",
    "shifts": "shift",
    "regions": "region",
    "faction_scenario": "edge",
    "parent_scenario": "edge",
    "matchups": "matchup",
    "units": "unit",
    "first_turn": "scenario",
}


def shortened(value: Any) -> Any:
    """Shortens a number to seven decimals, plus a final 5 if it had more, so that the page still rounds it right."""
    return (math.floor(value * 1e7) + math.ceil(value * 1e7)) / 2e7 if isinstance(value, float) else value


def _verdict(row: Row, subject: Subject) -> Verdict:
    games = row["first_turn_games" if subject == "scenario" else "games"]
    return Verdict(subject, row["verdict_code"], games, row["value"], row["low"], row["high"])


class ShownSeason:
    def __init__(self, chosen: Selection) -> None:
        self.chosen = chosen
        self.reader = chosen.whole
        self.id = chosen.season
        self._english: dict[str, list[Row]] = {}
        self._rows: dict[tuple[str, str], list[Row]] = {}
        self._groups: dict[tuple[str, str, str], dict[object, list[Row]]] = {}

    def _english_rows(self, name: str) -> list[Row]:
        if name not in self._english:
            rows = _ROW_MAKERS[name](self.chosen) if name in _ROW_MAKERS else pages.rows(self.chosen, name)
            if name in _SUBJECTS:
                rows = [row | {"id": row["label"], "judged": _verdict(row, _SUBJECTS[name])} for row in rows]
            if name in ("factions", "scenarios"):
                rows.sort(key=lambda row: row["id"])  # as SQL does: pages/player_games.sql gives positions in these
            self._english[name] = rows
        return self._english[name]

    def rows(self, name: str) -> list[Row]:
        """The translated rows of that function in `_ROW_MAKERS`, or else of queries/sql/pages/NAME.sql.

        A row of one of the `_SUBJECTS` also has its verdict under `judged`, and its English label under `id`.
        """
        if name not in _TRANSLATED:
            return self._english_rows(name)
        if (key := (name, language().code)) not in self._rows:
            fields = _TRANSLATED[name].items()
            self._rows[key] = [
                row | {field: translate(row[field]) for field, translate in fields} for row in self._english_rows(name)
            ]
        return self._rows[key]

    def where(self, name: str, field: str, value: object) -> list[Row]:
        """Those of `rows(name)` whose field has this value."""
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
    def has_own_tie_breaks(self) -> bool:
        return self._standings_order != list(events.BOOKS_ORDER)

    @property
    def regions_in_doubt(self) -> str:
        return rankings.regions_in_doubt(self.reader, self.id)

    def sentences(self) -> dict[str, str]:
        """The warehouse's English sentences on the audit and on rulings, each with the one that the pages show."""
        shown = {row["sentence"]: say_again(row["recipe"]) for row in self.rows("sentences")}
        for ban in self.where("bans", "has_honour", True):
            after_closing = _(
                "{player} was banned after the season was closed. The honours stay as they were at the closing, "
                "but the rankings now leave this player out.",
                player=ban["player_name"],
            )
            shown |= dict.fromkeys(ban["summaries"], after_closing)
        return shown

    @property
    def few_games_note(self) -> str:
        """What the star beside a rating means. In a closed season nothing is provisional any more."""
        games = count(self.facts["provisional_games"], "game")
        if self.facts["is_closed"]:
            return _("Rated on fewer than {games}.", games=games)
        return _("Provisional: under {games}.", games=games)

    @property
    def credit(self) -> str:
        """The line under a chart's title that says where its data is from. It stays with a saved chart."""
        name = self.facts["name"] if self.chosen.is_stored else self.chosen.description
        parts = [_("Simulated data")] if self.facts["simulated"] else []
        return " · ".join([*parts, name, _("Unofficial")])
