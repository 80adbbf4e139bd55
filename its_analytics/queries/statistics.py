"""Questions about factions and scenarios."""

from typing import TypedDict, Unpack, get_args

from its_analytics.errors import WrongCall
from its_analytics.queries.answer import Answer, query
from its_analytics.queries.lookups import Day, Lookup, as_day, one_of
from its_analytics.warehouse.catalogue import FILTERS, literal
from its_analytics.warehouse.reader import Reader


class Filters(TypedDict, total=False):
    kind: str | None
    tier: str | None
    extra: str | None
    region: str | None  # where the event was held
    since: Day | None
    until: Day | None


class _Selection:
    """A season and filters. The model is fitted to whole seasons, so with a filter there are no adjusted figures."""

    def __init__(self, reader: Reader, season: str | None, filters: Filters) -> None:
        from its_analytics.rules.season import Kind, Tier

        if unknown := sorted(set(filters).difference(FILTERS)):
            raise WrongCall(f"There is no filter `{unknown[0]}`. The filters are {', '.join(FILTERS)}.")
        self.lookup, self.season = Lookup(reader), reader.season(season)
        kind, tier, extra, region = (
            filters.get("kind"),
            filters.get("tier"),
            filters.get("extra"),
            filters.get("region"),
        )
        understood = {
            "kind": kind and one_of("kind", kind, get_args(Kind)),
            "tier": tier and one_of("tier", tier, get_args(Tier)),
            "extra": extra and self.lookup.extra(extra),
            "region": region and self.lookup.region(region, self.season),
            "since": as_day(filters.get("since")),
            "until": as_day(filters.get("until")),
        }
        self.filters = {name: value for name, value in understood.items() if value}
        self.about = {"season": self.season, "filters": self.filters}

    def source(self, table: str, **more: bool) -> dict[str, str]:
        """The parts $raw, which is the table's filtered rows, and $adjusted, which says whether the model's apply."""
        arguments = [f"{name} := {literal(value)}" for name, value in self.filters.items()]
        arguments += [f"{name} := true" for name, wanted in more.items() if wanted]
        return {"raw": f"{table}_where({', '.join(arguments)})" if arguments else table, "adjusted": str(not arguments)}

    def refuse_filters(self, option: str) -> None:
        if self.filters:
            raise WrongCall(f"{option} covers the whole season, and takes no filter.")


def factions(
    reader: Reader,
    season: str | None = None,
    parents: bool = False,
    by: str | None = None,
    top: bool = False,
    **filters: Unpack[Filters],
) -> Answer:
    """The strongest first; with `top`, those most often at the top of their events."""
    chosen = _Selection(reader, season, filters)
    if by:
        chosen.refuse_filters("--by")
        if parents:
            raise WrongCall("--by and --parents do not go together.")
        trends = "FROM faction_trends WHERE season = ? AND split = ? ORDER BY part, entries DESC, faction"
        return Answer(reader.rows(trends, [chosen.season, one_of("split", by, ("month", "country"))]), chosen.about)
    order = "top_ratio" if top else "adjusted_win_rate"
    text = query("factions", order=order, **chosen.source("faction_stats", by_parent=parents))
    return Answer(reader.rows(text, {"season": chosen.season}), chosen.about)


def matchups(
    reader: Reader, faction: str | None = None, season: str | None = None, **filters: Unpack[Filters]
) -> Answer:
    chosen = _Selection(reader, season, filters)
    name = chosen.lookup.played("faction", faction, chosen.season) if faction else None
    rows = reader.rows(query("matchups", **chosen.source("matchups")), {"season": chosen.season, "faction": name})
    return Answer(rows, chosen.about)


def scenarios(
    reader: Reader,
    scenario: str | None = None,
    season: str | None = None,
    by_objective: bool = False,
    **filters: Unpack[Filters],
) -> Answer:
    """A named scenario is shown in every season, unless one is named too."""
    chosen = _Selection(reader, season, filters)
    if by_objective:
        chosen.refuse_filters("--by-objective")
        return Answer(reader.rows("FROM scenario_kind_stats WHERE season = ?", [chosen.season]), chosen.about)
    name = chosen.lookup.played("scenario", scenario, chosen.season) if scenario else None
    parameters = {"season": None if name and not season else chosen.season, "name": name}
    rows = reader.rows(query("scenarios", **chosen.source("scenario_stats")), parameters)
    return Answer(rows, chosen.about | {"scenario": name})
