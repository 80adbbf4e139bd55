"""Extras, from what was written to their English names."""

from its_analytics.names.vocabulary import Aliases, aliases_by_term
from its_analytics.rules.load import Rules
from its_analytics.text import term


def known_extras(rules: Rules, aliases: Aliases) -> dict[str, str]:
    """The name for each spelling's `term`, in any season."""
    known = {
        term(spelling): name
        for season in rules.seasons.values()
        for name, extra in season.extras.items()
        for spelling in (name, *extra.aliases)
    }
    return known | {alias: known.get(term(name), name) for alias, name in aliases_by_term(aliases, "extra").items()}
