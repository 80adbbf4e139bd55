"""Translates the names that the data gives in English. Any other name stays as it was written."""

import re
from functools import cache

from its_analytics.rules.reference import reference
from its_analytics.words import N_, gettext
from its_analytics.words.language import language

REGIONS = (N_("Spain"), N_("USA"), N_("International"))
_OBJECTIVE_KINDS = {
    "kill": N_("kill"),
    "zone_control": N_("zone control"),
    "button": N_("button"),
    "carry": N_("carry"),
    "classified": N_("classified"),
    "mixed": N_("mixed"),
}


@cache
def scenario_names(code: str) -> dict[str, str]:
    """Each scenario's name in that language, from the latest rule book that translates it."""
    return {row["scenario"]: name.split("|")[0] for row in reference("scenarios") if (name := row.get(f"name_{code}"))}


def scenario(name: str) -> str:
    return scenario_names(language().code).get(name, name)


def region(name: str) -> str:
    return gettext(name) if name in REGIONS else name


def objective_kind(kind: str | None) -> str:
    return gettext(_OBJECTIVE_KINDS[kind]) if kind else ""


def season(name: str) -> str:
    official = re.fullmatch(r"ITS Season (\d+)", name)
    return gettext("ITS Season {number}", number=official[1]) if official else name
