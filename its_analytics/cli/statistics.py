"""Commands about factions and scenarios."""

from typing import Any

import click

from its_analytics.cli.output import View, number, percent, rate, record, show
from its_analytics.cli.running import DAY, format_option, limit_option, open_reader, options, season_option
from its_analytics.folders import Folders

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
_TRENDS: View = {
    "Faction": "faction",
    "Entries": "entries",
    "Share": percent("share"),
    "Games": "games",
    "Raw win rate": _RAW,
}
_STRENGTH: View = {
    "Faction": "faction",
    "Share ?": percent("share"),
    "W-T-L ?": record,
    "Raw win rate": _RAW,
    "Adjusted": _ADJUSTED,
    "Verdict": "verdict",
}
_TOP_RATIO = "{top_ratio:.1f}× ({top_ratio_low:.1f} to {top_ratio_high:.1f})"
_TOP: View = {
    "Faction": "faction",
    "Entries": "entries",
    "Top finishes": "top_finishes",
    "Against chance": lambda row: None if row["top_ratio"] is None else _TOP_RATIO.format_map(row),
    "Event wins": "event_wins",
    "Undefeated": "undefeated_runs",
    **{name: number(f"mean_{name.lower()}", ".1f") for name in ("TP", "OP", "VP")},
}
_MATCHUPS: View = {
    "Faction": "faction",
    "Against": "opponent_faction",
    "W-T-L": record,
    "Raw win rate": _RAW,
    "Adjusted": _ADJUSTED,
    "Own edge": lambda row: f"{100 * row['edge']:+.0f} points" if row["flagged"] else "",
}
_OUTCOMES: View = {
    "Games": "games",
    "Ties ?": percent("tie_rate"),
    "Margin ?": number("mean_margin", ".1f"),
    "Lopsided ?": percent("lopsided_rate"),
    "Favourite wins ?": percent("favourite_win_rate"),
    "First turn, raw": rate("first_turn_win_rate", "first_turn_low", "first_turn_high"),
}


def _selection(about: dict[str, Any]) -> str:
    return ", ".join([f"season {about['season']}", *(f"{name} {value}" for name, value in about["filters"].items())])


def _footer(about: dict[str, Any], unfiltered: str) -> str:
    return (
        f"{_INTERVALS} {'Filtered figures are raw: they do not allow for skill.' if about['filters'] else unfiltered}"
    )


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
    from its_analytics.queries import statistics

    rows, about = statistics.factions(open_reader(folders), season, parents, by, top, **filters)
    title = f"{'Parent factions' if parents else 'Factions'}, {_selection(about)}"
    if by:
        show(rows, format, f"Factions by {by}, {_selection(about)}", {by.title(): "part", **_TRENDS}, footer=_INTERVALS)
    elif top:
        show(rows, format, title, _TOP, footer=f"{_INTERVALS} These are raw figures; TP, OP and VP are means per game.")
    else:
        adjusted = f"Adjusted: against an equal player with an average faction. {_CHANCE}"
        show(rows, format, title, _STRENGTH, footer=_footer(about, "These are raw figures." if parents else adjusted))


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
    from its_analytics.queries import statistics

    rows, about = statistics.matchups(open_reader(folders), faction, season, **filters)
    footer = _footer(about, "Adjusted: between equally skilled players, shown from 10 games on.")
    show(rows, format, f"Matchups, {_selection(about)}", _MATCHUPS, limit, footer)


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
    from its_analytics.queries import statistics

    rows, about = statistics.scenarios(open_reader(folders), scenario, season, by_objective, **filters)
    if by_objective:
        title = f"Scenarios by objective, {_selection(about)}"
        if not rows.rows:
            title += ": its objectives are not known; try --season 16"
        footer = f"{_INTERVALS} The kinds of objective are model-labelled."
        show(rows, format, title, {"Objective": "main_kind", **_OUTCOMES}, footer=footer)
        return
    name = about["scenario"]
    first: View = {"Season": "season"} if name else {"Scenario": "scenario"}
    view: View = {**first, **_OUTCOMES, "First turn, adjusted ?": _ADJUSTED, "Verdict": "verdict"}
    adjusted = (
        "Adjusted: between equal players and factions. Turns are chosen after a roll, so an edge is no proof of cause."
    )
    title = f"{name} across seasons" if name and not season else f"{name or 'Scenarios'}, {_selection(about)}"
    show(rows, format, title, view, footer=_footer(about, f"{adjusted} {_CHANCE}"))
