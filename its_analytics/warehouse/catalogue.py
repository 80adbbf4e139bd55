"""Which tables there are, their SQL, and their comments."""

import re
import tomllib
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

FORMAT_VERSION = 2
FOLDER = Path(__file__).with_name("sql")

# Each table is the SELECT in sql/NAME.sql. steps.py says when each group is built.
REFERENCE_TABLES = ("seasons", "regions", "players", "factions", "scenarios", "scenario_objectives")
LIST_TABLES = ("lists", "list_units", "game_lists")
RESULT_TABLES = ("games", "results", "standings", "details", "rulings", "pairings", "held", *LIST_TABLES)
EVENT_TABLES = ("audit", "events")
LEDGER = "rating_changes"
RATING_TABLES = ("starting_ratings", "rankings")
QUALIFIERS = "qualifiers"
RAW_STATISTICS = (
    "faction_stats",
    "parent_faction_stats",
    "faction_trends",
    "matchups",
    "scenario_stats",
    "scenario_kind_stats",
    "unit_options",
    "unit_trends",
)
BALANCE_TABLES = (
    "faction_strength",
    "first_turn_balance",
    "scenario_balance",
    "faction_scenario",
    "faction_turn",
    "parent_faction_scenario",
    "adjusted_matchups",
    "balance_shifts",
    "monthly_strength",
    "player_strength",
    "region_strength",
    "unit_stats",
)
# The methods of `Fits` behind those tables. BALANCE_FITS need only the games, and SKILL_FITS also the rankings.
BALANCE_FITS = (
    *("faction_strength", "first_turns", "faction_scenario", "parent_faction_scenario", "adjusted_matchups"),
    *("first_turn_balance", "faction_turn", "balance_shifts", "monthly_strength"),
)
SKILL_FITS = ("skill_weights", "player_strength", "region_strength", "unit_stats")
HONOUR_TABLES = ("faction_ranks", "honours")
ACCOUNT_TABLES = ("closed_honours", "source_files", "problems")
TABLES = (
    *(REFERENCE_TABLES + RESULT_TABLES + EVENT_TABLES),
    *(LEDGER, *RATING_TABLES, QUALIFIERS),
    *(RAW_STATISTICS + BALANCE_TABLES + HONOUR_TABLES + ACCOUNT_TABLES),
)
VIEWS = ("parent_faction_stats", "faction_trends", "scenario_kind_stats", "unit_options", "unit_trends", "honours")
STORED_TABLES = tuple(name for name in TABLES if name not in VIEWS)
# In the schema `internal`, for our own commands.
INTERNAL_TABLES = ("build", "changes", "rules", "other_names", "ruled", "annulled_games", "sentences", "site")

# The one definition of a game that was really played, and so counts in ratings and statistics. SQL says $played.
PLAYED = "(NOT is_bye AND NOT is_forfeit AND NOT has_ringer)"
# Side 1's margin as a share of the season's max_op. A win without OP counts as a margin of 4 OP in 10.
_MARGIN = "coalesce((op_1 - op_2) / max_op, 0.8 * (score_1 - 0.5))"
# Whether the row `entrant`, with its season and player, may be in a ranking or an honour. SQL says $not_banned.
_NOT_BANNED = """NOT EXISTS (
    FROM rulings b
    WHERE ruling = 'ban' AND b.player_id = entrant.player_id AND coalesce(b.season = entrant.season, true)
)"""
_PLAYED_GAMES = f"""(FROM (
    SELECT games.*, coalesce(score_of(op_1, op_2), score) AS score_1, false AS is_bye, forfeit IS NOT NULL AS is_forfeit
    FROM games LEFT JOIN (SELECT game_id, player_id AS player_id_1, score FROM results WHERE op IS NULL)
    USING (game_id, player_id_1)
) WHERE {PLAYED})"""


class Macro(NamedTuple):
    name: str
    parameters: str
    unfiltered: str = ""  # the arguments for which it gives all rows


FILTERS = ("kind", "tier", "extra", "region", "since", "until")
_FILTERS = ", ".join(f"{name} := NULL" for name in FILTERS)
SCALAR_MACROS = ("wilson", "score_of", "games_in_words", "rate_in_words")
# Each of these filters a finished table, by sql/macros/NAME.sql.
FILTER_MACROS = tuple(Macro(f"{table}_where", _FILTERS) for table in ("events", "results", "standings"))
# Each of these tables is made by calling its macro without filters, so that both share one definition.
MACRO_OF = {
    "rankings": Macro("rankings_as_of", "as_of", unfiltered="NULL"),
    "faction_stats": Macro("faction_stats_where", f"{_FILTERS}, by_parent := false"),
    "matchups": Macro("matchups_where", _FILTERS),
    "scenario_stats": Macro("scenario_stats_where", _FILTERS),
}
OWN_OBJECTS = {
    *(f"main.{name}" for name in (*TABLES, *SCALAR_MACROS)),
    *(f"main.{macro.name}" for macro in (*FILTER_MACROS, *MACRO_OF.values())),
    *(f"internal.{name}" for name in INTERNAL_TABLES),
}


@cache
def _text(name: str, folder: Path = FOLDER) -> str:
    return (folder / f"{name}.sql").read_text(encoding="utf-8")


def sql(name: str, folder: Path = FOLDER, /, **parts: str) -> str:
    """A file of SQL, with its $parts filled in. Any other $name is left as a parameter of the query."""
    filters = ", ".join(f"{each} := {each}" for each in FILTERS)
    shared = {
        "filters": filters,
        "results": f"results_where({filters})",
        "standings": f"standings_where({filters})",
        "entries": "standings",
        "by_parent": "by_parent",
        "effective_games": _text("effective_games"),
        "record": _text("record") + f", {_text('effective_games')} AS effective",
        "brought": _text("brought"),
        "margin": _MARGIN,
        "played": PLAYED,
        "played_games": _PLAYED_GAMES,
        "not_banned": _NOT_BANNED,
    }
    return Template(_text(name, folder)).safe_substitute(shared, **parts)


@cache
def _shared_comments() -> dict[str, str]:
    return tomllib.loads((FOLDER / "columns.toml").read_text(encoding="utf-8"))


def comments(name: str) -> tuple[str, dict[str, str]]:
    """Returns a table's description, which is the first line of its file, and the descriptions of its columns."""
    own = dict(re.findall(r"^-- (\w+): (.*)$", _text(name), re.MULTILINE))
    inherited = comments("faction_stats")[1] if name == "parent_faction_stats" else _shared_comments()
    return _text(name).partition("\n")[0].removeprefix("-- "), inherited | own


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
