"""Which tables there are, their SQL, and their comments."""

import re
import tomllib
from functools import cache
from pathlib import Path
from string import Template

FORMAT_VERSION = 1
FOLDER = Path(__file__).with_name("sql")

# In the order in which they are built. Each is the SELECT in sql/NAME.sql.
TABLES = (
    *("seasons", "regions", "players", "factions", "scenarios", "scenario_objectives"),
    *("games", "results", "standings", "audit", "events", "rating_changes", "rankings"),
    *(
        "faction_stats",
        "parent_faction_stats",
        "faction_trends",
        "matchups",
        "scenario_stats",
        "scenario_kind_stats",
    ),
    *(
        "faction_strength",
        "scenario_balance",
        "faction_scenario",
        "parent_faction_scenario",
        "adjusted_matchups",
    ),
    *("faction_ranks", "honours", "source_files", "problems"),
)
VIEWS = ("parent_faction_stats", "faction_trends", "scenario_kind_stats", "honours")

FILTERS = ("kind", "tier", "extra", "region", "since", "until")
_FILTERS = ", ".join(f"{name} := NULL" for name in FILTERS)
# A table that is here is its macro called without arguments, so that both have one definition.
MACROS = {
    "events": ("events_where", _FILTERS),
    "results": ("results_where", _FILTERS),
    "standings": ("standings_where", _FILTERS),
    "rankings": ("rankings_as_of", "as_of"),
    "faction_stats": ("faction_stats_where", f"{_FILTERS}, by_parent := false"),
    "matchups": ("matchups_where", _FILTERS),
    "scenario_stats": ("scenario_stats_where", _FILTERS),
}


@cache
def _text(name: str) -> str:
    return (FOLDER / f"{name}.sql").read_text(encoding="utf-8")


def sql(name: str, **parts: str) -> str:
    """A file of sql/, with its $parts filled in."""
    if name == "audit":
        rules = sorted(path.stem for path in (FOLDER / "audit").glob("*.sql"))
        parts["rules"] = "UNION ALL ".join(
            f"SELECT '{rule}' AS rule, * FROM ({_text(f'audit/{rule}')})\n" for rule in rules
        )
    return Template(_text(name)).substitute(parts, filters=", ".join(f"{each} := {each}" for each in FILTERS))


@cache
def _shared_comments() -> dict[str, str]:
    return tomllib.loads((FOLDER / "columns.toml").read_text(encoding="utf-8"))


def comments(name: str) -> tuple[str, dict[str, str]]:
    """A table's comment, which is its file's first line, and those of the columns that it may have."""
    own = dict(re.findall(r"^-- (\w+): (.*)$", _text(name), re.MULTILINE))
    inherited = comments("faction_stats")[1] if name == "parent_faction_stats" else _shared_comments()
    return _text(name).partition("\n")[0].removeprefix("-- "), inherited | own


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
