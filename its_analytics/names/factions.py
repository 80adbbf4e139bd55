"""Factions, from what was written to their English names."""

from collections import defaultdict
from functools import cache

from its_analytics.names.army_codes import lists_in
from its_analytics.names.vocabulary import Aliases, alias_chain, aliases_by_term, word_set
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


def army_of_code(text: str) -> str | None:
    """What an army code or link names: the Army id if we know it, else the army's slug."""
    lists = lists_in(text)
    if not lists:
        return None
    army_id = str(lists[0].army_id)
    return army_id if army_id in _armies() else lists[0].slug


def _find(text: str, season: Season, edition: str | None) -> str | None:
    """The season file's own names come first. Of several armies with one name, we take that of the edition."""
    text = army_of_code(text) or text
    key = term(text.removesuffix(".0").removesuffix(",0"))
    own = {term(written): name for written, name in season.faction_names.items()}
    own |= {term(name): name for name in season.factions}
    if own.get(key):
        return own[key]
    armies = _armies().get(key, [])
    fitting = [army for army in armies if edition in army["editions"].split("|")] or armies
    return fitting[-1]["name"] if fitting else None


class Factions:
    def __init__(self, aliases: Aliases) -> None:
        self._aliases = aliases_by_term(aliases, "faction")

    def unaliased(self, text: str) -> str:
        return alias_chain(text, self._aliases)[-1]

    def find(self, text: str, season: Season, edition: str | None) -> str | None:
        """The faction's English name. Aliases take precedence, and we follow them to the first name that we know."""
        return next(filter(None, (_find(name, season, edition) for name in alias_chain(text, self._aliases))), None)

    def known(self, season: Season) -> list[str]:
        return [*season.factions, *(name for army in reference("factions") for name in _spellings(army))]
