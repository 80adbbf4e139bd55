"""Commands about factions, scenarios and units."""

import math
from typing import Any

import click

from its_analytics import commands
from its_analytics.cli.messages import say
from its_analytics.cli.output import Cell, View, is_simulated, number, percent, quoted, record, show, show_sentence
from its_analytics.cli.running import DAY, ask, format_option, limit_option, options
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.words import count
from its_analytics.words.verdicts import POINTS, RATE, WEIGHT, Subject, Verdict

SeasonIds = tuple[str, ...]
selection_options = options(
    click.option(
        "--season",
        multiple=True,
        help="Use this season. Repeat the option to combine seasons, or write `all`. "
        "The default is the latest season. With --since or --until, those dates decide the season.",
    ),
    click.option(
        "--kind", type=click.Choice(["tournament", "league", "mini", "one_shot"]), help="Use only events of this kind."
    ),
    click.option("--tier", type=click.Choice(["low", "mid", "top"]), help="Use only games of this army size."),
    click.option("--points", type=int, help="Use only events with this many army points."),
    click.option("--edition", help="Use only events of this edition, such as N5."),
    click.option("--extra", help="Use only events with this extra."),
    click.option("--region", help="Use only events held in this region, wherever their players are from."),
    click.option("--country", help="Use only events held in this country."),
    click.option("--since", type=DAY, help="Use only games from this day on."),
    click.option("--until", type=DAY, help="Use only games up to this day."),
    click.option("--min-rating", type=float, help="Use only games in which both players had at least this rating."),
    click.option("--max-rating", type=float, help="Use only games in which both players had at most this rating."),
    click.option(
        "--where",
        multiple=True,
        metavar="NAME=VALUE",
        help="Use only games with this value in a column that settings.toml lists under `keep`.",
    ),
    click.option("--scenario", help="Use only games of this scenario."),
)
statistics_options = options(selection_options, limit_option, format_option())
parents_option = click.option("--parents", is_flag=True, help="Count each sectorial under its parent faction.")
_WHOLE = RATE._replace(even=math.nan)  # always in whole percents: the verdict says whether 50% is left out
_RAW, _ADJUSTED = quoted(_WHOLE, "win_rate"), quoted(_WHOLE, "adjusted_win_rate", "adjusted")
_UNSHRUNK = quoted(_WHOLE, "unshrunk_win_rate", "unshrunk")
INTERVALS = "Brackets hold 95% intervals."
_MEANING = (
    "The adjusted win rate says how often a faction would beat an average faction, if both players were equally good."
)
_ONLY_RAW = "There are too few games for adjusted win rates, so we show only the raw rates."
_FAR_APART = 0.05


def verdict_cell(subject: Subject, games: str = "games", prefix: str = "") -> Cell:
    """A cell with the verdict. It leaves out the figures, because they have columns of their own."""
    return lambda row: Verdict(subject, row[f"{prefix}verdict_code"], row[games]).headline


def _finding(subject: Subject, prefix: str = "") -> Cell:
    """A cell with the verdict if a figure is clearly high or low. Otherwise the cell is blank."""
    headline = verdict_cell(subject, prefix=prefix)
    return lambda row: headline(row) if row[f"{prefix}verdict_code"].endswith(("above", "below")) else ""


def _why_adjusted(row: Row) -> str:
    """If the raw and the adjusted win rate are far apart, says whether skill or luck explains more of the gap."""
    raw, for_skill, adjusted = row["win_rate"], row["unshrunk_win_rate"], row["adjusted_win_rate"]
    if adjusted is None or for_skill is None or abs(raw - adjusted) < _FAR_APART:
        return ""
    direction = 1 if raw > adjusted else -1
    if direction * (raw - for_skill) <= direction * (for_skill - adjusted):
        return "partly luck"
    return "strong players use it" if raw > adjusted else "weak players use it"


def _share_of(rate: str, ends: str, games: str) -> Cell:
    return lambda row: (text := quoted(_WHOLE, rate, ends)(row)) and f"{text} of {row[games]:,}"


_TRENDS: View = {
    "Faction": "faction",
    "Entries": "entries",
    "Share of entries": percent("share"),
    "Games": "games",
    "Faction's raw win rate": _RAW,
}
_STRENGTH: View = {
    "Faction": "faction",
    "Games": "games",
    "Faction's raw win rate": percent("win_rate"),
    "Faction's adjusted win rate": _ADJUSTED,
    "Verdict": verdict_cell("faction"),
    "Why the two rates differ": _why_adjusted,
}
_STEPS: View = {"Share of entries ?": percent("share"), "W-T-L ?": record, "Corrected for skill only": _UNSHRUNK}
_EDGE = quoted(POINTS, "edge")
_BY_PART: View = {
    "Games": "games",
    "W-T-L ?": record,
    "Faction's raw win rate": percent("win_rate"),
    "Faction's adjusted win rate": _ADJUSTED,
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
    "Games": "games",
    "Faction's raw win rate": percent("win_rate"),
    "Faction's adjusted win rate": _ADJUSTED,
    "Verdict on the faction": verdict_cell("matchup", prefix="favoured_"),
    "Is that unusual?": _finding("matchup_edge"),
}
_OUTCOMES: View = {
    "Games": "games",
    "Ties": quoted(_WHOLE, "tie_rate", "tie"),
    "Margin ?": number("mean_margin", ".1f"),
    "Lopsided": _share_of("lopsided_rate", "lopsided", "scored_games"),
    "Favourite wins": _share_of("favourite_win_rate", "favourite", "favourite_games"),
}
_RAW_FIRST_TURN = _share_of("first_turn_win_rate", "first_turn", "first_turn_games")
_FIRST_TURNS: View = {
    "Games": "first_turn_games",
    "First turn's raw win rate": percent("first_turn_win_rate"),
    "First turn's adjusted win rate": _ADJUSTED,
    "Verdict": verdict_cell("scenario", "first_turn_games"),
    "Compared with other scenarios": _finding("scenario_difference", "difference_"),
}
_SKILL: View = {
    "Skill weight": quoted(WEIGHT, "skill_weight"),
    "Verdict": verdict_cell("skill", prefix="skill_"),
}
_UNIT_SHARE: View = {"Entries with it": number("entries", "g"), "Share of entries": percent("share")}
_UNITS: dict[str | None, View] = {
    None: {
        **_UNIT_SHARE,
        "Copies per list ?": number("mean_count", ".1f"),
        "Share of top finishers": percent("top_share"),
        "Unit's edge": _EDGE,
        "Verdict": verdict_cell("unit"),
    },
    "option": {"Option": "option", **_UNIT_SHARE, "Copies per list": number("mean_count", ".1f")},
    "month": {"Month": "month", **_UNIT_SHARE},
}


def say_why_empty(rows: Rows, what: str) -> None:
    if not rows.rows:
        say(f"There is nothing to show, because we found no games with {what}.", "note")


def _over_all_games(row: Row) -> str:
    games, verdict = count(row["games"], "simulated game" if is_simulated() else "game"), verdict_cell("scenario")(row)
    if row["adjusted_win_rate"] is None:
        return f"We cannot tell yet whether going first helps: {verdict}."
    return (
        f"In all {games}, the player who goes first has an adjusted win rate of {_ADJUSTED(row)}. Verdict: {verdict}."
    )


def title_of(what: str, selection: str, parents: bool = False) -> str:
    return f"{what}{' by parent faction' if parents else ''}, {selection}"


@click.command()
@parents_option
@click.option(
    "--by",
    type=click.Choice(["turn", "scenario", "month", "country"]),
    help="Split each faction's games by who went first, by scenario, by month, or by the event's country.",
)
@click.option("--top", is_flag=True, help="Show top finishes, event wins, undefeated runs and mean scores.")
@click.option("--skill", is_flag=True, help="Also show the win rate corrected for skill, but not for luck.")
@statistics_options
def factions(
    season: SeasonIds,
    parents: bool,
    by: str | None,
    top: bool,
    skill: bool,
    limit: int | None,
    format: str,
    **filters: Any,
) -> None:
    """Show each faction's raw and adjusted win rate.

    \b
    Example:
      its factions --season 16
      its factions --by turn --parents --kind tournament
    """
    rows, facts = ask(commands.statistics.factions, season, filters, parents, by, top)
    say_why_empty(
        rows,
        {"turn": "a faction and the first turn", "scenario": "a faction and a scenario"}.get(by or "", "a faction"),
    )
    title = title_of("Parent factions" if parents else "Factions", facts.selection) + (f", by {by}" if by else "")
    view: View
    if by == "turn":
        view = {"Faction": "faction", "Turn": lambda row: "first" if row["went_first"] else "second", **_BY_PART}
        view = {**view, "Edge with that turn": _EDGE, "Verdict on the edge": verdict_cell("edge")}
        footer = "The edge is how much more this faction gains from that turn than other factions do."
    elif by == "scenario":
        view = {
            "Faction": "faction",
            "Scenario": "scenario",
            **_BY_PART,
            "Edge here": _EDGE,
            "Verdict on the edge": verdict_cell("edge"),
        }
        footer = "The adjusted win rate is the faction's usual one, plus its edge here. Few games give a small edge."
    elif by:
        view, footer = {by.title(): "part", **_TRENDS, **({"Corrected for skill only": _UNSHRUNK} if skill else {})}, ""
    elif top:
        view, footer = _TOP, "These are raw figures. TP, OP and VP are averages per game."
    else:
        view, footer = {**_STRENGTH, **(_STEPS if skill else {})}, _MEANING
        if all(row["adjusted_win_rate"] is None for row in rows.dicts()):
            show(rows, format, title, view, limit, _ONLY_RAW)
            return
        for row in facts.clear_shifts:
            footer += (
                f"\n{row['faction']} {verdict_cell('shift')(row)} around {row['date']}. `its shifts` shows this change."
            )
    show(rows, format, title, view, limit, f"{INTERVALS}\n{footer}")


@click.command()
@click.argument("faction", required=False)
@parents_option
@statistics_options
def matchups(
    faction: str | None, season: SeasonIds, parents: bool, limit: int | None, format: str, **filters: Any
) -> None:
    """Show how a faction does against each of the others.

    \b
    Example:
      its matchups Nomads
    """
    rows, selection = ask(commands.statistics.matchups, faction, season, filters, parents)
    say_why_empty(rows, "two factions to compare")
    footer = f"{INTERVALS} The adjusted win rate assumes players of equal skill. It needs at least 10 games."
    if any(row["flagged"] for row in rows.dicts()):
        footer += " A matchup is unusual if the strengths of the two factions do not explain its results."
    show(rows, format, title_of("Matchups", selection, parents), _MATCHUPS, limit, footer)


@click.command()
@click.argument("name", metavar="[SCENARIO]", required=False)
@click.option("--by-objective", is_flag=True, help="Group the scenarios by their main objective (model-labelled).")
@click.option("--skill", is_flag=True, help="Show how much skill decides, even if no scenario stands out.")
@statistics_options
def scenarios(
    name: str | None, season: SeasonIds, by_objective: bool, skill: bool, limit: int | None, format: str, **filters: Any
) -> None:
    """Show whether each scenario is fair, or compare one SCENARIO across seasons.

    \b
    Example:
      its scenarios
      its scenarios "Last Launch"
    """
    scenario = filters.pop("scenario")
    rows, facts = ask(commands.statistics.scenarios, name or scenario, season, filters, by_objective)
    if by_objective:
        title = title_of("Scenarios by objective", facts.selection)
        if not rows.rows:
            title += ": its objectives are not known; try --season 16"
        view: View = {"Objective": "main_kind", **_OUTCOMES, "First turn, raw": _RAW_FIRST_TURN}
        show(rows, format, title, view, limit, f"{INTERVALS} The kinds of objective are model-labelled.")
        return
    say_why_empty(rows, "a scenario to judge")
    name = facts.scenario
    first: View = {"Season": "season"} if name else {"Scenario": "scenario"}
    title = f"{name} across seasons" if facts.is_across_seasons else title_of(name or "Scenarios", facts.selection)
    footer = (
        "The adjusted win rate is what we expect if the two players, and their factions, are equally strong.\n"
        "The verdict compares that rate with 50%.\n"
        "Players can often choose to go first. If strong armies usually do, the first turn looks better than it is."
    )
    if format == "table" and facts.first_turn and not name:
        show_sentence(_over_all_games(facts.first_turn))
        click.echo()
    show(rows, format, f"{title}: the first turn", {**first, **_FIRST_TURNS}, limit, footer)
    if format != "table" or not rows.rows:
        return
    if skill or any(row["skill_flagged"] for row in rows.dicts()):
        click.echo()
        footer = "A typical scenario has the weight 1. At 0, skill does not matter at all."
        show(rows, format, "How much skill decides", {**first, **_SKILL}, limit, footer)
    click.echo()
    footer = (
        f'{INTERVALS} These are raw figures. "of 50" means that a figure comes from 50 games.\n'
        "The margin is the difference between the two players' OP. A game is lopsided if its margin is large.\n"
        "The favourite is the player with the higher rating. If the two ratings are equal, there is no favourite."
    )
    show(rows, format, "Outcomes", {**first, **_OUTCOMES}, limit, footer)


@click.command()
@click.argument("faction", required=False)
@click.option("--by", type=click.Choice(["option", "month"]), help="Split each unit by its options, or by month.")
@parents_option
@statistics_options
def units(
    faction: str | None,
    by: str | None,
    parents: bool,
    season: SeasonIds,
    limit: int | None,
    format: str,
    **filters: Any,
) -> None:
    """Show which units are played, and whether any of them wins more.

    \b
    Example:
      its units Nomads
    """
    rows, selection = ask(commands.statistics.units, faction, season, filters, parents, by)
    if not rows.rows:
        say("No entry of this selection has a known army list.", "note")
    view: View = {**({} if faction else {"Faction": "faction"}), "Unit": "unit", **_UNITS[by]}
    footer = "An entry is one player in one event. We count only the entries whose army list we know."
    if not by and any(row["edge"] is not None for row in rows.dicts()):
        footer += f"\nThe edge says how many more games in 100 a player wins with the unit. {INTERVALS}"
        footer += "\nAn edge does not prove that the unit wins those games."
    show(rows, format, f"Units: {selection}", view, limit, footer)
