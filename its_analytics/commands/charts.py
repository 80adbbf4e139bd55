"""Charts, as Altair objects or as files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import altair as alt

from its_analytics.commands.call import Answer, Call
from its_analytics.queries.filters import Seasons
from its_analytics.queries.lookups import Lookup, one_of
from its_analytics.queries.pages import settings
from its_analytics.queries.selection import Selection
from its_analytics.report import charts
from its_analytics.report.chart_files import check_format, write_chart
from its_analytics.warehouse.rows import Rows
from its_analytics.words.language import LANGUAGES, speaking


class ChartFacts(NamedTuple):
    chart: alt.LayerChart
    path: Path | None = None  # if it was written


def names() -> list[str]:
    return list(charts.CHARTS)


def chart(
    call: Call,
    name: str,
    season: Seasons,
    filters: Mapping[str, Any],
    parents: bool,
    player: str | None,
    factions: Sequence[str],
    language: str | None,
    out: Path | None,
) -> Answer[ChartFacts]:
    if out:
        check_format(out)
    with speaking(one_of("language", language or settings(call.reader)["language"], LANGUAGES)):
        chosen = Selection(call.reader, season, filters, parents)
        player_id = Lookup(call.reader).player(player) if player else None
        made = charts.chart(chosen, name, player_id, factions)
    path, problems = write_chart(made.to_dict(validate=False), out, call.folders) if out else (None, [])
    return Answer(Rows([], []), ChartFacts(made, path), problems)
