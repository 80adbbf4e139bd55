"""The figures about scenarios."""

from itertools import groupby
from operator import itemgetter

from its_analytics.report.charts import factions, plots
from its_analytics.report.charts.figure import Figure, TableColumn
from its_analytics.report.charts.rows import (
    EDGES,
    FACTION,
    GAMES,
    INTERVAL,
    RATES,
    VERDICT,
    adjustment_note,
    any_raw,
    games_note,
    grid_cells,
    grid_note,
    interval_note,
    sentences,
    with_verdicts,
)
from its_analytics.report.charts.theme import ABOVE, BELOW, FAINT, SLATE
from its_analytics.report.shown import ShownSeason
from its_analytics.warehouse.rows import Row
from its_analytics.words import N_, count, phrase
from its_analytics.words import gettext as _
from its_analytics.words.verdicts import FEW_GAMES, RATE

_SCENARIO = TableColumn("label", N_("Scenario"), link="scenario")
_NO_SCENARIOS = N_("No game of this season names its scenario.")
CHOSEN_TURN = N_("The first turn is chosen after a roll, so an edge does not prove that taking it helps.")


def balance(season: ShownSeason) -> Figure:
    known = [row | {"games": row["first_turn_games"]} for row in season.rows("scenarios") if row["first_turn_games"]]
    columns = (_SCENARIO, *RATES)
    games = sum(row["games"] for row in known)
    counted = _("Games that name both their scenario and the first turn: {games:,}.", games=games)
    if known and (overall := season.rows("first_turn")[0])["value"] is not None:
        figure = RATE.quote(overall["value"], overall["low"], overall["high"])
        counted = sentences(_("Over all games, going first scores {figure}.", figure=figure), counted)
    return Figure(
        _("Win rate with the first turn, by scenario"),
        sentences(counted, adjustment_note(known, _("Adjusted for skill and factions.")), _(CHOSEN_TURN)),
        _("These results do not say who had the first turn.") if season.rows("scenarios") else _(_NO_SCENARIOS),
        plots.intervals(columns, "scenario", dotted=any_raw(known)),
        with_verdicts(known),
        columns,
    )


def skill(season: ShownSeason) -> Figure:
    rows = [row for row in season.rows("skill") if row["value"] is not None]
    columns = (_SCENARIO, TableColumn("value", N_("Skill weight"), ".2f"), INTERVAL, GAMES, VERDICT)
    return Figure(
        _("How much skill decides, by scenario"),
        sentences(
            games_note(rows), _("A typical scenario has the value 1. At 0, luck alone decides."), interval_note()
        ),
        _("Too little is known of the players' skill to compare scenarios.")
        if season.rows("skill")
        else _(_NO_SCENARIOS),
        plots.intervals(columns, "skill", raw=False),
        with_verdicts(rows),
        columns,
    )


def _stacked_bar(label: str, note: str, pieces: list[Row]) -> list[Row]:
    """One bar, with its pieces laid end to end by their `size`."""
    rows: list[Row] = []
    for piece in pieces:
        start = rows[-1]["end"] if rows else 0
        place = {"start": start, "end": round(start + piece["size"], 6), "first": not rows}
        rows.append(piece | place | {"label": label, "note": note})
    return rows


def _with_known_op(season: ShownSeason) -> list[Row]:
    """The scenarios, counting only their games whose OP are known."""
    totals = {row["label"]: row["total"] for row in season.rows("margins")}
    return [row | {"games": totals[row["label"]]} for row in season.rows("scenarios") if row["label"] in totals]


def _why_no_scores(season: ShownSeason) -> str:
    return _("These games say who won, but give no OP.") if season.rows("scenarios") else _(_NO_SCENARIOS)


def outcomes(season: ShownSeason) -> Figure:
    margin = season.facts["lopsided_margin"]
    played = _with_known_op(season)
    ties = {row["label"]: row["games"] for row in season.where("margins", "column", 0)}
    parts = ((_("Won by {margin}+ OP", margin=margin), BELOW), (_("Won by less"), FAINT), (_("Tied"), ABOVE))
    rows = []
    for row in sorted(played, key=lambda row: (row["games"] < FEW_GAMES, -row["lopsided_rate"])):
        games, lopsided, tied = row["games"], row["lopsided_games"], ties[row["label"]]
        few = games < FEW_GAMES
        numbers = (lopsided, games - lopsided - tied, tied)
        pieces = [
            {"part": part, "games": number, "size": number / games, "few": few}
            for part, number in zip(dict(parts), numbers, strict=True)
        ]
        rate = "" if few else f"{RATE.figure(row['lopsided_rate'])} · "
        rows += _stacked_bar(row["label"], rate + count(games, "game"), pieces)
    columns = (_SCENARIO, TableColumn("part", N_("Result")), GAMES, TableColumn("size", N_("Share"), ".0%"))
    note = sentences(
        games_note(played), _("The most lopsided come first. Pale bars have under {few} games.", few=FEW_GAMES)
    )
    return Figure(
        _("Lopsided games and ties, by scenario"),
        note,
        _why_no_scores(season),
        plots.bars(columns, parts, ".0%"),
        rows,
        columns,
    )


def margins(season: ShownSeason) -> Figure:
    played = sorted(
        (row for row in _with_known_op(season) if row["games"] >= FEW_GAMES), key=lambda row: -row["mean_margin"]
    )
    rows: list[Row] = [row | {"value": row["share"]} for row in season.rows("margins") if row["total"] >= FEW_GAMES]
    columns = (_SCENARIO, TableColumn("column", N_("OP margin"), ","), GAMES, TableColumn("share", N_("Share"), ".0%"))
    how = _(
        "Each row is the percentage of a scenario's games at each margin; 0 is a tie. Small numbers count the games. "
        "Scenarios with under {few} are left out.",
        few=FEW_GAMES,
    )
    too_few = _("No scenario has {few} games yet, so margins would show only chance.", few=FEW_GAMES)
    return Figure(
        _("How far apart games end, in OP"),
        sentences(games_note(played), how),
        too_few if season.rows("margins") else _why_no_scores(season),
        plots.grid(columns, N_("Share of the scenario's games"), turned=False),
        grid_cells(rows, columns, (row["label"] for row in played), sorted(row["column"] for row in rows)),
        columns,
    )


def objectives(season: ShownSeason) -> Figure:
    colours = {"each_round": ABOVE, "end_of_game": SLATE, "any": "#e69f00"}
    parts = tuple((phrase("scored", when), colour) for when, colour in colours.items())
    rows = []
    for label, group in groupby(season.where("objectives", "role", "main"), itemgetter("label")):
        pieces = [row | {"part": row["scored"]} for row in group]
        rows += _stacked_bar(label, pieces[0]["main_kind"], pieces)
    columns = (
        _SCENARIO,
        TableColumn("objective", N_("Objective")),
        TableColumn("size", N_("Most OP"), ","),
        TableColumn("part", N_("Scored")),
    )
    return Figure(
        _("What each scenario pays its points for"),
        _(
            "Scenarios played: {scenarios}. Their main objectives in OP, by when they are scored; "
            "on the right, the kind that pays most. Objectives and kinds are model-labelled from the rules.",
            scenarios=sum(row["first"] for row in rows),
        ),
        _("The objectives of this season's scenarios are not known."),
        plots.bars(columns, parts, "d"),
        rows,
        columns,
    )


def _edge_note(rows: list[Row]) -> str:
    """The note under a chart of edges. It counts results, since a game gives one to each of its two factions."""
    results = count(sum(row["games"] for row in rows if row["value"] is not None), "result")
    return _("Points of win rate beyond a faction's usual strength, from {results}.", results=results)


def _no_edges(season: ShownSeason, rows: list[Row]) -> str:
    if not season.rows("factions"):
        return _(factions.NO_FACTIONS)
    if not rows:
        return _("No game names both a scenario and a faction here.")
    return _(
        "No figure yet: each needs {few} games of one faction in one scenario, and as many in others.", few=FEW_GAMES
    )


def _grid(season: ShownSeason, query: str, title: str, first: TableColumn) -> Figure:
    rows = with_verdicts(season.rows(query))
    columns = (first, _SCENARIO._replace(field="column"), *EDGES)
    down, across = (sorted((row[field] for row in rows), key=str.casefold) for field in ("label", "column"))
    return Figure(
        title,
        sentences(_edge_note(rows), grid_note(rows)),
        _no_edges(season, rows),
        plots.grid(columns, N_("Edge"), around=0),
        grid_cells(rows, columns, down, across, "+.0f", most_played=12),
        columns,
    )


def faction_grid(season: ShownSeason) -> Figure:
    return _grid(season, "faction_scenario", _("Scenario edges by faction"), FACTION)


def parent_grid(season: ShownSeason) -> Figure:
    return _grid(
        season, "parent_scenario", _("Scenario edges by parent faction"), TableColumn("label", N_("Parent faction"))
    )


def _edges(season: ShownSeason, title: str, first: TableColumn, rows: list[Row]) -> Figure:
    columns = (first, *EDGES)
    shown = [row for row in rows if row["value"] is not None]
    left_out = _("Rows left out for too few games: {n}.", n=len(rows) - len(shown)) if len(rows) > len(shown) else ""
    return Figure(
        title,
        sentences(_edge_note(shown), interval_note(), left_out),
        _no_edges(season, rows),
        plots.intervals(columns, "edge", raw=False),
        with_verdicts(shown),
        columns,
    )


def for_faction(season: ShownSeason, faction: str) -> Figure:
    rows = [row | {"label": row["column"]} for row in season.where("faction_scenario", "label", faction)]
    return _edges(season, _("{faction}: edge in each scenario", faction=faction), _SCENARIO, rows)


def factions_in(season: ShownSeason, scenario: str) -> Figure:
    rows = season.where("faction_scenario", "column", scenario)
    return _edges(season, _("{scenario}: each faction's edge", scenario=scenario), FACTION, rows)
