"""Factions, from what was written to their English names."""

from collections import defaultdict
from functools import cache

from its_analytics.names.vocabulary import Aliases, aliases_by_term, word_set
from its_analytics.rules.reference import reference
from its_analytics.rules.season import Season
from its_analytics.text import term


def _spellings(army: dict[str, str]) -> list[str]:
    return [army["name"], *filter(None, army["aliases"].split("|"))]


@cache
def _armies() -> dict[str, list[dict[str, str]]]:
    """The armies that each spelling or Army id may stand for: "JSA" is three, in different editions."""
    armies = defaultdict(list)
    for army in reference("factions"):
        spellings = _spellings(army)
        if army["kind"] == "vanilla":
            marked = [(word + name, name + word) for word in word_set("vanilla") for name in spellings]
            spellings += [spelling for both in marked for spelling in both]
        for key in {*map(term, spellings), army["army_id"]}:
            armies[key].append(army)
    return dict(armies)


class Factions:
    def __init__(self, aliases: Aliases) -> None:
        self._aliases = aliases_by_term(aliases, "faction")

    def unaliased(self, text: str) -> str:
        return self._aliases.get(term(text), text)

    def find(self, text: str, season: Season, edition: str | None) -> str | None:
        """The user's alias goes first, then the season file's names, then the army that fits the edition."""
        key = term(self.unaliased(text).removesuffix(".0").removesuffix(",0"))
        own = {term(written): name for written, name in season.faction_names.items()}
        own |= {term(name): name for name in season.factions}
        if own.get(key):
            return own[key]
        armies = _armies().get(key, [])
        fitting = [army for army in armies if edition in army["editions"].split("|")] or armies
        return fitting[-1]["name"] if fitting else None

    def known(self, season: Season) -> list[str]:
        return [*season.factions, *(name for army in reference("factions") for name in _spellings(army))]
