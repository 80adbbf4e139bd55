"""Commands about factions and scenarios."""

from typing import TYPE_CHECKING, Any

import click

from its_analytics.cli.output import View, number, percent, rate, record, show
from its_analytics.cli.running import DAY, format_option, limit_option, open_reader, options, season_option
from its_analytics.folders import Folders

if TYPE_CHECKING:
    from its_analytics.warehouse.reader import Reader

_common = options(
    season_option,
    click.option(
        "--kind",
        type=click.Choice(["tournament", "league", "mini", "one_shot"]),
        help="Only events of this kind.",
    ),
    click.option("--tier", type=click.Choice(["low", "mid", "top"]), help="Only games of this army size."),
    click.option("--extra", help="Only events with this extra."),
    click.option("--region", help="Only events held in this region."),
    click.option("--since", type=DAY, help="Only games from this day on."),
    click.option("--until", type=DAY, help="Only games up to this day."),
    format_option(),
    click.pass_obj,
)
_RAW = rate("win_rate", "win_rate_low", "win_rate_high")
_ADJUSTED = rate("adjusted_win_rate", "adjusted_low", "adjusted_high")
_CHANCE = "Estimates are drawn toward 50%, and among so many a few lean by chance: go by the verdict."
_INTERVALS = "Brackets hold 95% intervals."


class _Selection:
    """A season and filters. The model is fitted to whole seasons, so with a filter there are no adjusted figures."""

    def __init__(self, reader: "Reader", season: str | None, filters: dict[str, Any]) -> None:
        from its_analytics.queries.lookups import find_region, one_of
        from its_analytics.warehouse.catalogue import literal

        self.season = reader.season(season)
        given = {
            name: value.date() if name in ("since", "until") else value for name, value in filters.items() if value
        }
        if "region" in given:
            given["region"] = find_region(reader, given["region"], self.season)
        if "extra" in given:
            played = reader.column("SELECT DISTINCT unnest(string_split(extras, '|')) FROM events ORDER BY 1")
            given["extra"] = one_of("event with the extra", given["extra"], played)
        self.arguments = [f"{name} := {literal(value)}" for name, value in given.items()]
        self.title = ", ".join([f"season {self.season}", *(f"{name} {value}" for name, value in given.items())])

    def source(self, table: str, *more: str) -> str:
        arguments = [*self.arguments, *more]
        return f"{table}_where({', '.join(arguments)})" if arguments else table

    def adjusted(self, table: str, wanted: bool = True) -> str:
        return f"(FROM {table} WHERE {wanted and not self.arguments})"

    def footer(self, text: str) -> str:
        return f"{_INTERVALS} {'Filtered figures are raw: they do not allow for skill.' if self.arguments else text}"

    def refuse_filters(self, option: str) -> None:
        if self.arguments:
            raise click.UsageError(f"{option} covers the whole season, and takes no filter.")


@click.command()
@click.option("--parents", is_flag=True, help="Count each sectorial under its parent faction.")
@click.option(
    "--by",
    type=click.Choice(["month", "country"]),
    help="Share and raw win rate by month, or by the event's country.",
)
@click.option("--top", is_flag=True, help="Show top finishes, event wins, undefeated runs and mean scores.")
@_common
def factions(
    folders: Folders,
    parents: bool,
    by: str | None,
    top: bool,
    season: str | None,
    format: str,
    **filters: Any,
) -> None:
    """Show how each faction does: raw, and once its players' skill is allowed for.

    \b
    Example:
      its factions --season 16
      its factions --parents --kind tournament --since 2026-01-01
    """
    reader = open_reader(folders)
    chosen = _Selection(reader, season, filters)
    view: View = {"Faction": "faction", "Entries": "entries", "Share": percent("share"), "Games": "games"}
    if by:
        chosen.refuse_filters("--by")
        if parents:
            raise click.UsageError("--by and --parents do not go together.")
        rows = reader.rows(
            "FROM faction_trends WHERE season = ? AND split = ? ORDER BY part, entries DESC, faction",
            [chosen.season, by],
        )
        show(
            rows,
            format,
            f"Factions by {by}, {chosen.title}",
            {by.title(): "part", **view, "Raw win rate": _RAW},
            footer=_INTERVALS,
        )
        return
    rows = reader.rows(
        f"""SELECT s.*, adjusted_win_rate, adjusted_low, adjusted_high, flagged, verdict
        FROM {chosen.source("faction_stats", *["by_parent := true"] * parents)} s
        LEFT JOIN {chosen.adjusted("faction_strength", not parents)} USING (season, faction)
        WHERE season = ?
        ORDER BY {"top_ratio" if top else "adjusted_win_rate"} DESC NULLS LAST,
            win_rate DESC NULLS LAST, faction""",
        [chosen.season],
    )
    if top:
        view = {
            **{"Faction": "faction", "Entries": "entries", "Top finishes": "top_finishes"},
            "Against chance": lambda row: (
                None
                if row["top_ratio"] is None
                else "{top_ratio:.1f}× ({top_ratio_low:.1f} to {top_ratio_high:.1f})".format_map(row)
            ),
            **{"Event wins": "event_wins", "Undefeated": "undefeated_runs"},
            **{name: number(f"mean_{name.lower()}", ".1f") for name in ("TP", "OP", "VP")},
        }
        footer = f"{_INTERVALS} These are raw figures; TP, OP and VP are means per game."
    else:
        view = {
            "Faction": "faction",
            "Share ?": percent("share"),
            "W-T-L ?": record,
            "Raw win rate": _RAW,
            "Adjusted": _ADJUSTED,
            "Verdict": "verdict",
        }
        footer = chosen.footer(
            "These are raw figures."
            if parents
            else f"Adjusted: against an equal player with an average faction. {_CHANCE}"
        )
    show(rows, format, f"{'Parent factions' if parents else 'Factions'}, {chosen.title}", view, footer=footer)


@click.command()
@click.argument("faction", required=False)
@limit_option
@_common
def matchups(
    folders: Folders, faction: str | None, limit: int | None, season: str | None, format: str, **filters: Any
) -> None:
    """Show how a faction does against each other one, the most played first.

    \b
    Example:
      its matchups Nomads
    """
    from its_analytics.queries.lookups import find_name

    reader = open_reader(folders)
    chosen = _Selection(reader, season, filters)
    rows = reader.rows(
        f"""SELECT m.*, a.* EXCLUDE (season, faction, opponent_faction, games)
        FROM {chosen.source("matchups")} m
        LEFT JOIN {chosen.adjusted("adjusted_matchups")} a USING (season, faction, opponent_faction)
        WHERE season = $season AND ($faction IS NULL OR faction = $faction)
        ORDER BY m.games DESC, faction, opponent_faction""",
        {
            "season": chosen.season,
            "faction": faction and find_name(reader, "faction", faction, chosen.season),
        },
    )
    view: View = {
        **{
            "Faction": "faction",
            "Against": "opponent_faction",
            "W-T-L": record,
            "Raw win rate": _RAW,
            "Adjusted": _ADJUSTED,
        },
        "Own edge": lambda row: f"{100 * row['edge']:+.0f} points" if row["flagged"] else "",
    }
    show(
        rows,
        format,
        f"Matchups, {chosen.title}",
        view,
        limit,
        chosen.footer("Adjusted: between equally skilled players, shown from 10 games on."),
    )


@click.command()
@click.argument("scenario", required=False)
@click.option(
    "--by-objective",
    is_flag=True,
    help="Pool the scenarios by their main kind of objective (model-labelled).",
)
@_common
def scenarios(
    folders: Folders,
    scenario: str | None,
    by_objective: bool,
    season: str | None,
    format: str,
    **filters: Any,
) -> None:
    """Show whether each scenario is fair, or compare one SCENARIO across seasons.

    \b
    Example:
      its scenarios
      its scenarios "Last Launch"
    """
    from its_analytics.queries.lookups import find_name

    reader = open_reader(folders)
    chosen = _Selection(reader, season, filters)
    view: View = {
        **{
            "Games": "games",
            "Ties ?": percent("tie_rate"),
            "Margin ?": number("mean_margin", ".1f"),
            "Lopsided ?": percent("lopsided_rate"),
        },
        "Favourite wins ?": percent("favourite_win_rate"),
        "First turn, raw": rate("first_turn_win_rate", "first_turn_low", "first_turn_high"),
    }
    if by_objective:
        chosen.refuse_filters("--by-objective")
        rows = reader.rows("FROM scenario_kind_stats WHERE season = ?", [chosen.season])
        title = f"Scenarios by objective, {chosen.title}" + ": its objectives are not known; try --season 16" * (
            not rows.rows
        )
        show(
            rows,
            format,
            title,
            {"Objective": "main_kind", **view},
            footer=f"{_INTERVALS} The kinds of objective are model-labelled.",
        )
        return
    name = scenario and find_name(reader, "scenario", scenario, chosen.season)
    rows = reader.rows(
        f"""SELECT s.*, b.first_turn_win_rate AS adjusted_win_rate, b.first_turn_low AS adjusted_low,
            b.first_turn_high AS adjusted_high, flagged, verdict
        FROM {chosen.source("scenario_stats")} s
        LEFT JOIN {chosen.adjusted("scenario_balance")} b USING (season, scenario)
        JOIN seasons USING (season)
        WHERE ($season IS NULL OR season = $season) AND ($name IS NULL OR scenario = $name)
        ORDER BY start_date, flagged DESC, s.games DESC, scenario""",
        {"season": None if name and not season else chosen.season, "name": name},
    )
    view = {
        **({"Season": "season"} if name else {"Scenario": "scenario"}),
        **view,
        "First turn, adjusted ?": _ADJUSTED,
        "Verdict": "verdict",
    }
    footer = (
        "Adjusted: between equal players and factions. Turns are chosen after a roll, so an edge is no proof of cause. "
    )
    title = f"{name} across seasons" if name and not season else f"{name or 'Scenarios'}, {chosen.title}"
    show(rows, format, title, view, footer=chosen.footer(footer + _CHANCE))
