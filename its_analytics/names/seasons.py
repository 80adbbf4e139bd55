"""Which season a cell or an option names."""

import re
from collections.abc import Mapping

from its_analytics.text import fold

_AROUND_THE_ID = re.compile(r"^(its ?)?(season|temporada|saison|s|t)? ?|[.,]0+$")


def find_season(text: str, names: Mapping[str, str]) -> str | None:
    """The id that "16", "Season 16", "S16" or "16.0" stands for. `names` gives each season's name by its id."""
    ids = {fold(name): season for season, name in names.items()} | {fold(season): season for season in names}
    written = fold(text)
    return ids.get(written) or ids.get(_AROUND_THE_ID.sub("", written))
