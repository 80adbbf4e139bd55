"""Charts, which only Python offers."""

from collections.abc import Mapping
from typing import Any

import altair as alt

from its_analytics.commands.call import Call
from its_analytics.queries.filters import Seasons
from its_analytics.queries.lookups import Lookup, one_of
from its_analytics.queries.pages import settings
from its_analytics.queries.selection import Selection
from its_analytics.report import charts
from its_analytics.words.language import LANGUAGES, speaking


def names() -> list[str]:
    return list(charts.CHARTS)


def chart(
    call: Call,
    name: str,
    season: Seasons,
    filters: Mapping[str, Any],
    parents: bool,
    player: str | None,
    faction: str | None,
    language: str | None,
) -> alt.TopLevelMixin:
    with speaking(one_of("language", language or settings(call.reader)["language"], LANGUAGES)):
        chosen = Selection(call.reader, season, filters, parents)
        player_id = Lookup(call.reader).player(player) if player else None
        return charts.chart(chosen, name, player_id, faction)
