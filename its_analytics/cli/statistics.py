"""Commands about factions and scenarios."""

import math
import shutil
import sys
from typing import Any

import click

from its_analytics import commands
from its_analytics.cli.messages import say
from its_analytics.cli.output import Cell, View, is_simulated, number, percent, quoted, record, show
from its_analytics.cli.running import DAY, ask, format_option, limit_option, options
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.words import count
from its_analytics.words.verdicts import POINTS, RATE, WEIGHT, Subject, Verdict

_Seasons = tuple[str, ...]
selection_options = options(
    click.option(
        "--season",
        multiple=True,
        help="A season's id; several, or all, are pooled. Default: by the dates, else the latest.",
    ),
    click.option(
        "--kind", type=click.Choice(["tournament", "league", "mini", "one_shot"]), help="Only events of this kind."
    ),
    click.option("--tier", type=click.Choice(["low", "mid", "top"]), help="Only games of this army size."),
    click.option("--points", type=int, help="Only events of so many army points."),
    click.option("--edition", help="Only events of this edition, such as N5."),
    click.option("--extra", help="Only events with this extra."),
    click.option("--region", help="Only events held in this region, wherever their players are from."),
    click.option("--country", help="Only events held in this country."),
    click.option("--since", type=DAY, help="Only games from this day on."),
    click.option("--until", type=DAY, help="Only games up to this day."),
    click.option("--min-rating", type=float, help="Only games before which both players were rated at least so."),
    click.option("--max-rating", type=float, help="Only games before which both were rated at most so."),
    click.option("--where", multiple=True, metavar="NAME=VALUE", help="Only games with this value in a kept column."),
    click.option("--scenario", help="Only games of this scenario."),
)
_selection = options(selection_options, limit_option, format_option())
parents_option = click.option("--parents", is_flag=True, help="Count each sectorial under its parent faction.")
_WHOLE = RATE._replace(even=math.nan)  # always in whole percents: the verdict says whether 50% is left out
_RAW, _ADJUSTED = quoted(_WHOLE, "win_rate"), quoted(_WHOLE, "adjusted_win_rate", "adjusted")
_UNSHRUNK = quoted(_WHOLE, "unshrunk_win_rate", "unshrunk")
_INTERVALS = "Brackets hold 95% intervals."
_MEANING = "Adjusted: against an equally good player with an average faction, less what luck explains."
_FAR_APART = 0.05


def _verdict(subject: Subject, games: str = "games", prefix: str = "") -> Cell:
    """Without its figures, which stand in the columns beside it."""
    return lambda row: Verdict(subject, row[f"{prefix}verdict_code"], row[games]).headline


def _finding(subject: Subject, prefix: str = "") -> Cell:
    """The same, but blank unless there is something to say."""
    headline = _verdict(subject, prefix=prefix)
    return lambda row: headline(row) if row[f"{prefix}verdict_code"].endswith(("above", "below")) else ""


def _why_adjusted(row: Row) -> str:
    """The larger of the two steps from the raw rate to the adjusted one, if those are far apart."""
    raw, for_skill, adjusted = row["win_rate"], row["unshrunk_win_rate"], row["adjusted_win_rate"]
    if adjusted is None or for_skill is None or abs(raw - adjusted) < _FAR_APART:
        return ""
    direction = 1 if raw > adjusted else -1
    if direction * (raw - for_skill) <= direction * (for_skill - adjusted):
        return "may be luck"
    return "stronger players" if raw > adjusted else "weaker players"


def _rate_of(rate: str, games: str) -> Cell:
    return lambda row: None if row[rate] is None else f"{row[rate]:.0%} of {row[games]:,}"


def _share_of(rate: str, ends: str, games: str) -> Cell:
    return lambda row: (text := quoted(_WHOLE, rate, ends)(row)) and f"{text} of {row[games]:,}"


_TRENDS: View = {
    "Faction": "faction",
    "Entries": "entries",
    "Its share": percent("share"),
    "Games": "games",
    "Its raw win rate": _RAW,
}
_STRENGTH: View = {
    "Faction": "faction",
    "Games": "games",
    "Its raw win rate": percent("win_rate"),
    "Its adjusted win rate": _ADJUSTED,
    "Verdict": _verdict("faction"),
    "Why they differ": _why_adjusted,
}
_STEPS: View = {"Its share of entries ?": percent("share"), "W-T-L ?": record, "Its rate for skill": _UNSHRUNK}
_EDGE = quoted(POINTS, "edge")
_BY_PART: View = {
    "Games": "games",
    "W-T-L ?": record,
    "Its raw win rate": percent("win_rate"),
    "Its adjusted win rate": _ADJUSTED,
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
    "Who is favoured?": _verdict("matchup", prefix="favoured_"),
    "Is that unusual?": _finding("matchup_edge"),
}
_OUTCOMES: View = {
    "Games": "games",
    "Ties": quoted(_WHOLE, "tie_rate", "tie"),
    "Margin ?": number("mean_margin", ".1f"),
    "Lopsided": _share_of("lopsided_rate", "lopsided", "scored_games"),
    "Favourite wins": _share_of("favourite_win_rate", "favourite", "favourite_games"),
}
_SHIFTED = _verdict("shift")
_RAW_FIRST_TURN = _share_of("first_turn_win_rate", "first_turn", "first_turn_games")
_FIRST_TURNS: View = {
    "Games": "first_turn_games",
    "First turn's raw win rate": percent("first_turn_win_rate"),
    "First turn's adjusted win rate": _ADJUSTED,
    "Verdict": _verdict("scenario", "first_turn_games"),
    "Against the other scenarios": _finding("scenario_difference", "difference_"),
}
_SKILL: View = {
    "Skill weight": quoted(WEIGHT, "skill_weight"),
    "Verdict": _verdict("skill", prefix="skill_"),
}


def _say_why_empty(rows: Rows, what: str) -> None:
    if not rows.rows:
        say(f"No game of this selection names {what}.", "note")


def _over_all_games(row: Row) -> str:
    text = f"Over all {'simulated ' if is_simulated() else ''}games: {_verdict('scenario')(row)}."
    if row["adjusted_win_rate"] is not None:
        text += f" Going first scores {_ADJUSTED(row)} in {count(row['games'], 'game')}."
    return click.wrap_text(text, shutil.get_terminal_size().columns if sys.stdout.isatty() else 10_000)


def _title(what: str, selection: str, parents: bool = False) -> str:
    return f"{what}{' by parent faction' if parents else ''}, {selection}"


@click.command()
@parents_option
@click.option(
    "--by",
    type=click.Choice(["turn", "scenario", "month", "country"]),
    help="Split each faction's games by who went first, by scenario, by month, or by the event's country.",
)
@click.option("--top", is_flag=True, help="Show top finishes, event wins, undefeated runs and mean scores.")
@click.option("--skill", is_flag=True, help="Also show the win rate with only the players' skill allowed for.")
@_selection
def factions(
    season: _Seasons,
    parents: bool,
    by: str | None,
    top: bool,
    skill: bool,
    limit: int | None,
    format: str,
    **filters: Any,
) -> None:
    """Show how each faction does: raw, and once its players' skill is allowed for.

    \b
    Example:
      its factions --season 16
      its factions --by turn --parents --kind tournament
    """
    rows, facts = ask(commands.statistics.factions, season, filters, parents, by, top)
    _say_why_empty(
        rows,
        {"turn": "a faction and the first turn", "scenario": "a faction and a scenario"}.get(by or "", "a faction"),
    )
    title = _title("Parent factions" if parents else "Factions", facts.selection) + (f", by {by}" if by else "")
    view: View
    if by == "turn":
        view = {"Faction": "faction", "Turn": lambda row: "first" if row["went_first"] else "second", **_BY_PART}
        view = {**view, "Its own edge with that turn": _EDGE, "Verdict on the edge": _verdict("edge")}
        footer = "The edge is what it gains from that turn, beyond what every faction gains."
    elif by == "scenario":
        view = {
            "Faction": "faction",
            "Scenario": "scenario",
            **_BY_PART,
            "Its edge here": _EDGE,
            "Verdict on the edge": _verdict("edge"),
        }
        footer = "Adjusted: its usual win rate, plus its edge here. With few games, that stays close to the usual one."
    elif by:
        view, footer = {by.title(): "part", **_TRENDS, **({"Its rate for skill": _UNSHRUNK} if skill else {})}, ""
    elif top:
        view, footer = _TOP, "These are raw figures; TP, OP and VP are means per game."
    else:
        view, footer = {**_STRENGTH, **(_STEPS if skill else {})}, _MEANING
        for row in facts.clear_shifts:
            footer += (
                f" {row['faction']} {_SHIFTED(row)} around {row['date']}, which one figure hides: see `its shifts`."
            )
    show(rows, format, title, view, limit, f"{_INTERVALS} {footer}")


@click.command()
@parents_option
@_selection
def shifts(season: _Seasons, parents: bool, limit: int | None, format: str, **filters: Any) -> None:
    """Show whether each faction's strength changed by more than chance, and when.

    \b
    Example:
      its shifts --limit 5
    """
    rows, selection = ask(commands.statistics.shifts, season, filters, parents)
    _say_why_empty(rows, "a faction that has the 20 games or more which this takes")
    view: View = {
        "Faction": "faction",
        "Around": "date",
        "Its win rate before": _rate_of("win_rate_before", "games_before"),
        "Its win rate after": _rate_of("win_rate_after", "games_after"),
        "Difference": quoted(POINTS, "difference"),
        "Verdict": _SHIFTED,
    }
    footer = (
        "These rates allow for skill but not for luck, so a change looks larger than it is. "
        "Every faction has some day that looks like a change, "
        "so we give a day only where the change is more than chance."
    )
    show(rows, format, _title("Shifts in strength", selection, parents), view, limit, footer)


@click.command()
@click.argument("what", type=click.Choice(["factions", "scenarios"]))
@click.option(
    "--at",
    type=DAY,
    help="Compare the games before this day with those from it on. "
    "It must be a day known beforehand, such as that of a patch.",
)
@click.option(
    "--by", metavar="WHAT", help="Compare by region, country, tier, points, kind, edition, season or a kept column."
)
@click.option("--first", help="With --by: the first value. Alone, it is set against all the rest.")
@click.option("--second", help="Likewise. Without either: the latest two, or the two with most games.")
@parents_option
@_selection
def compare(what: str, season: _Seasons, parents: bool, limit: int | None, format: str, **filters: Any) -> None:
    """Compare two selections of games: each faction's strength, or each scenario's first turn.

    \b
    Example:
      its compare factions --at 2026-03-01
      its compare scenarios --by region --first Spain
    """
    sides = {name: filters.pop(name) for name in ("at", "by", "first", "second")}
    rows, facts = ask(commands.comparisons.compare, what, season, filters, parents, **sides)
    (one, two), subject = facts.names, facts.subject
    _say_why_empty(rows, "a faction" if subject == "faction" else "a scenario and its first turn")
    if facts.games_in_neither:
        note = f"In neither selection, with another value or none: {count(facts.games_in_neither, 'game')}."
        if facts.other_values:
            note += f" --first and --second can choose {', '.join(facts.other_values)}."
        say(note, "note")
    if facts.games_in_both:
        say(f"Left out, as their players have one value each: {count(facts.games_in_both, 'game')}.", "note")

    view: View = {
        subject.title(): subject,
        f"First: {one}": _rate_of("first", "first_games"),
        f"Second: {two}": _rate_of("second", "second_games"),
        "Likely difference": quoted(POINTS, "difference"),
        "Verdict": _verdict("difference", "first_games"),
    }
    title = "Adjusted win rates" if subject == "faction" else "Adjusted win rates with the first turn"
    footer = (
        f"{_INTERVALS} {facts.games[0]:,} games against {facts.games[1]:,}. "
        "The likely difference is an estimate of its own, which allows for luck. It is not the plain gap."
    )
    if sides["at"]:
        footer += (
            " The verdicts hold only if you chose the day without looking at the results. `its shifts` finds a day."
        )
    show(rows, format, _title(title, facts.selection, parents), view, limit, footer)


@click.command()
@click.argument("faction", required=False)
@parents_option
@_selection
def matchups(
    faction: str | None, season: _Seasons, parents: bool, limit: int | None, format: str, **filters: Any
) -> None:
    """Show how a faction does against each other one, the most played first.

    \b
    Example:
      its matchups Nomads
    """
    rows, selection = ask(commands.statistics.matchups, faction, season, filters, parents)
    _say_why_empty(rows, "such a pair of factions")
    footer = (
        f"{_INTERVALS} Adjusted: between equally skilled players, from 10 games on. "
        "Where a result differs from what the two factions' strengths explain, a last column says so."
    )
    show(rows, format, _title("Matchups", selection, parents), _MATCHUPS, limit, footer)


@click.command()
@click.argument("name", metavar="[SCENARIO]", required=False)
@click.option(
    "--by-objective",
    is_flag=True,
    help="Pool the scenarios by their main kind of objective (model-labelled).",
)
@click.option("--skill", is_flag=True, help="Show how much skill decides, even if no scenario stands out.")
@_selection
def scenarios(
    name: str | None, season: _Seasons, by_objective: bool, skill: bool, limit: int | None, format: str, **filters: Any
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
        title = _title("Scenarios by objective", facts.selection)
        if not rows.rows:
            title += ": its objectives are not known; try --season 16"
        view: View = {"Objective": "main_kind", **_OUTCOMES, "First turn, raw": _RAW_FIRST_TURN}
        show(rows, format, title, view, limit, f"{_INTERVALS} The kinds of objective are model-labelled.")
        return
    _say_why_empty(rows, "such a scenario")
    name = facts.scenario
    first: View = {"Season": "season"} if name else {"Scenario": "scenario"}
    title = f"{name} across seasons" if facts.is_across_seasons else _title(name or "Scenarios", facts.selection)
    footer = (
        "Adjusted: between equal players and factions. Turns are chosen after a roll, so an edge is no proof of cause."
    )
    if format == "table" and facts.first_turn and not name:
        click.echo(f"{_over_all_games(facts.first_turn)}\n")
    show(rows, format, f"{title}: the first turn", {**first, **_FIRST_TURNS}, limit, footer)
    if format != "table" or not rows.rows:
        return
    if skill or any(row["skill_flagged"] for row in rows.dicts()):
        click.echo()
        footer = "1 is the typical scenario, and 0 a lottery."
        show(rows, format, "How much skill decides", {**first, **_SKILL}, limit, footer)
    click.echo()
    show(rows, format, "Outcomes", {**first, **_OUTCOMES}, limit, f"{_INTERVALS} These are raw figures.")
