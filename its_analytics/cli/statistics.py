"""Commands about factions and scenarios."""

from typing import Any

import click

from its_analytics import commands
from its_analytics.cli.messages import say
from its_analytics.cli.output import Cell, View, number, percent, quoted, record, show
from its_analytics.cli.running import DAY, ask, format_option, limit_option, options
from its_analytics.warehouse.rows import Row, Rows
from its_analytics.words import count
from its_analytics.words.verdicts import POINTS, RATE, WEIGHT, Subject, Verdict

_Seasons = tuple[str, ...]
_selection = options(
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
    format_option(),
)
_parents = click.option("--parents", is_flag=True, help="Count each sectorial under its parent faction.")
_RAW, _ADJUSTED = quoted(RATE, "win_rate"), quoted(RATE, "adjusted_win_rate", "adjusted")
_UNSHRUNK = quoted(RATE, "unshrunk_win_rate", "unshrunk")
_INTERVALS = "Brackets hold 95% intervals."


def _verdict(subject: Subject, figure: str, *games: str, prefix: str = "") -> Cell:
    """Without its figures, which stand in the columns beside it."""

    def headline(row: Row) -> str:
        judged = row[f"{prefix}flagged"], row.get(f"{prefix}chance")
        return Verdict(
            subject, sum(row[name] for name in games), row[figure], row.get(f"{figure}_low"), None, *judged
        ).headline

    return headline


def _share_of(rate: str, ends: str, games: str) -> Cell:
    return lambda row: (text := quoted(RATE, rate, ends)(row)) and f"{text} of {row[games]:,}"


_TRENDS: View = {
    "Faction": "faction",
    "Entries": "entries",
    "Share": percent("share"),
    "Games": "games",
    "Raw win rate": _RAW,
    "For skill": _UNSHRUNK,
}
_STRENGTH: View = {
    "Faction": "faction",
    "Share ?": percent("share"),
    "W-T-L ?": record,
    "Raw win rate": _RAW,
    "For skill ?": percent("unshrunk_win_rate"),
    "Adjusted": _ADJUSTED,
    "Verdict": _verdict("faction", "adjusted_win_rate", "games"),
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
    "Own edge": lambda row: quoted(POINTS, "edge")(row) if row["flagged"] else "",
}
_OUTCOMES: View = {
    "Games": "games",
    "Ties": quoted(RATE, "tie_rate", "tie"),
    "Margin ?": number("mean_margin", ".1f"),
    "Lopsided": _share_of("lopsided_rate", "lopsided", "scored_games"),
    "Favourite wins": _share_of("favourite_win_rate", "favourite", "favourite_games"),
}
_SHIFTED = _verdict("shift", "difference", "games_before", "games_after")
_RAW_FIRST_TURN = _share_of("first_turn_win_rate", "first_turn", "first_turn_games")
_FIRST_TURNS: View = {
    "Raw": _RAW_FIRST_TURN,
    "Adjusted": _ADJUSTED,
    "Verdict": _verdict("scenario", "adjusted_win_rate", "first_turn_games"),
}
_SKILL: View = {
    "Skill weight": quoted(WEIGHT, "skill_weight"),
    "Verdict": _verdict("skill", "skill_weight", "games", prefix="skill_"),
}


def _say_why_empty(rows: Rows, what: str) -> None:
    if not rows.rows:
        say(f"No game of this selection names {what}.", "note")


def _title(what: str, selection: str, parents: bool = False) -> str:
    return f"{what}{' by parent faction' if parents else ''}, {selection}"


@click.command()
@_parents
@click.option(
    "--by", type=click.Choice(["month", "country"]), help="Share and win rate by month, or by the event's country."
)
@click.option("--top", is_flag=True, help="Show top finishes, event wins, undefeated runs and mean scores.")
@_selection
def factions(season: _Seasons, parents: bool, by: str | None, top: bool, format: str, **filters: Any) -> None:
    """Show how each faction does: raw, and once its players' skill is allowed for.

    \b
    Example:
      its factions --season 16
      its factions --parents --kind tournament --since 2026-01-01
    """
    rows, facts = ask(commands.statistics.factions, season, filters, parents, by, top)
    _say_why_empty(rows, "a faction")
    title = _title("Parent factions" if parents else "Factions", facts.selection)
    if by:
        show(rows, format, f"{title}, by {by}", {by.title(): "part", **_TRENDS}, footer=_INTERVALS)
    elif top:
        show(rows, format, title, _TOP, footer=f"{_INTERVALS} These are raw figures; TP, OP and VP are means per game.")
    else:
        footer = (
            f"{_INTERVALS} For skill: against an equal player with an average faction. Adjusted: that, "
            "less what chance explains."
        )
        for row in facts.clear_shifts:
            footer += (
                f" {row['faction']} {_SHIFTED(row)} around {row['date']}, which one figure hides: see `its shifts`."
            )
        show(rows, format, title, _STRENGTH, footer=footer)


@click.command()
@_parents
@limit_option
@_selection
def shifts(season: _Seasons, parents: bool, limit: int | None, format: str, **filters: Any) -> None:
    """Show when each faction's strength changed most, and whether that is more than chance.

    \b
    Example:
      its shifts --limit 5
    """
    rows, selection = ask(commands.statistics.shifts, season, filters, parents)
    _say_why_empty(rows, "a faction that has the 20 games or more which this takes")
    view: View = {
        "Faction": "faction",
        "Around": "date",
        "Before": lambda row: f"{row['win_rate_before']:.0%} of {row['games_before']:,}",
        "After": lambda row: f"{row['win_rate_after']:.0%} of {row['games_after']:,}",
        "Difference": quoted(POINTS, "difference"),
        "Verdict": _SHIFTED,
    }
    footer = (
        "Skill is allowed for. Every faction has some day that looks like a change, "
        "so the intervals allow for the search: go by the verdict."
    )
    show(rows, format, _title("Shifts in strength", selection, parents), view, limit, footer)


@click.command()
@click.argument("what", type=click.Choice(["factions", "scenarios"]))
@click.option("--at", type=DAY, help="Compare the games before this day with those from it on.")
@click.option(
    "--by", metavar="WHAT", help="Compare by region, country, tier, points, kind, edition, season or a kept column."
)
@click.option("--first", help="With --by: the first value. Alone, it is set against all the rest.")
@click.option("--second", help="Likewise. Without either: the latest two, or the two with most games.")
@_parents
@limit_option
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

    def figure(side: str) -> Cell:
        return lambda row: None if row[side] is None else f"{row[side]:.0%} of {row[f'{side}_games']:,}"

    view: View = {
        subject.title(): subject,
        f"First: {one}": figure("first"),
        f"Second: {two}": figure("second"),
        "Difference": quoted(POINTS, "difference"),
        "Verdict": _verdict("difference", "difference", "first_games", "second_games"),
    }
    title = "Adjusted win rates" if subject == "faction" else "Adjusted win rates with the first turn"
    footer = (
        f"{_INTERVALS} {facts.games[0]:,} games against {facts.games[1]:,}. "
        "The difference is second less first, less what chance explains."
    )
    show(rows, format, _title(title, facts.selection, parents), view, limit, footer)


@click.command()
@click.argument("faction", required=False)
@_parents
@limit_option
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
        f"{_INTERVALS} Adjusted: between equally skilled players, from 10 games on. Own edge: "
        "beyond the two factions' strength."
    )
    show(rows, format, _title("Matchups", selection, parents), _MATCHUPS, limit, footer)


@click.command()
@click.argument("scenario", required=False)
@click.option(
    "--by-objective",
    is_flag=True,
    help="Pool the scenarios by their main kind of objective (model-labelled).",
)
@_selection
def scenarios(scenario: str | None, season: _Seasons, by_objective: bool, format: str, **filters: Any) -> None:
    """Show whether each scenario is fair, or compare one SCENARIO across seasons.

    \b
    Example:
      its scenarios
      its scenarios "Last Launch"
    """
    rows, facts = ask(commands.statistics.scenarios, scenario, season, filters, by_objective)
    if by_objective:
        title = _title("Scenarios by objective", facts.selection)
        if not rows.rows:
            title += ": its objectives are not known; try --season 16"
        view: View = {"Objective": "main_kind", **_OUTCOMES, "First turn, raw": _RAW_FIRST_TURN}
        show(rows, format, title, view, footer=f"{_INTERVALS} The kinds of objective are model-labelled.")
        return
    _say_why_empty(rows, "such a scenario")
    name = facts.scenario
    first: View = {"Season": "season"} if name else {"Scenario": "scenario"}
    title = f"{name} across seasons" if facts.is_across_seasons else _title(name or "Scenarios", facts.selection)
    footer = (
        "Adjusted: between equal players and factions. Turns are chosen after a roll, so an edge is no proof of cause."
    )
    show(rows, format, f"{title}: the first turn", {**first, **_FIRST_TURNS}, footer=footer)
    if format == "table" and rows.rows:
        click.echo()
        footer = "1 is the season's usual, and 0 a lottery."
        show(rows, format, "How much skill decides", {**first, **_SKILL}, footer=footer)
        click.echo()
        show(rows, format, "Outcomes", {**first, **_OUTCOMES}, footer=f"{_INTERVALS} These are raw figures.")
