"""Scenarios, from what was written to their English names."""

from functools import cache

from its_analytics.names.vocabulary import TOML, Aliases, alias_chain, aliases_by_term
from its_analytics.rules.reference import listed_scenarios, reference
from its_analytics.rules.season import Season
from its_analytics.text import term, words

_ARTICLES = ("the", "la", "l", "le", "el")


def _key(scenario: str) -> str:
    return term(" ".join(word for word in words(scenario) if word not in _ARTICLES) or scenario)


@cache
def _shipped() -> dict[str, str]:
    """Each spelling's English name. The translations are those of a scenario's first row."""
    translations = {
        row["scenario"]: [row["name_es"], *row["name_fr"].split("|")] for row in reversed(reference("scenarios"))
    }
    return {
        _key(spelling): name
        for name, others in translations.items()
        for spelling in filter(None, (name, *others, *TOML["scenario"].get(name, ())))
    }


class Scenarios:
    """Has the same methods as `Factions`, so that callers can use either. The edition makes no difference here."""

    def __init__(self, aliases: Aliases) -> None:
        self._aliases = aliases_by_term(aliases, "scenario")

    def unaliased(self, text: str) -> str:
        return alias_chain(text, self._aliases)[-1]

    def find(self, text: str, season: Season, edition: str | None) -> str | None:
        own = {term(name): name for name in season.scenarios}
        found = (own.get(term(name)) or _shipped().get(_key(name)) for name in alias_chain(text, self._aliases))
        return next(filter(None, found), None)

    def known(self, season: Season) -> list[str]:
        return [row["scenario"] for row in listed_scenarios(season)]
