"""The figures about scenarios."""

from itertools import groupby
from operator import itemgetter

from its_analytics.report.charts import plots
from its_analytics.report.charts.figure import Column, Figure
from its_analytics.report.charts.rows import (
    BARS,
    EDGES,
    FEW_GAMES,
    GAMES,
    INTERVAL,
    RATES,
    VERDICT,
    cells,
    judged,
    sample,
    standing_out,
)
from its_analytics.report.charts.theme import ABOVE, BELOW, FAINT, SLATE
from its_analytics.report.shown import ShownSeason
from its_analytics.text import count
from its_analytics.warehouse.rows import Row
from its_analytics.words.verdicts import POINTS, WEIGHT

_SCENARIO = Column("label", "Scenario", link="scenario")
_TURNS = ("Favours going first", "Favours going second")
_SUITS = ("Better than usual", "Worse than usual")
_NONE = "No game of this season names its scenario."
_EDGE = "Points of win rate beyond a faction's usual strength"


def balance(season: ShownSeason) -> Figure:
    known = [row | {"games": row["first_turn_games"]} for row in season.rows("scenarios") if row["first_turn_games"]]
    columns = (_SCENARIO, *RATES)
    return Figure(
        "Win rate with the first turn, by scenario",
        f"{sample(known)} with a known first turn. Adjusted for skill and factions. {BARS} "
        "The first turn is chosen after a roll, so an edge does not prove that taking it helps.",
        "These results do not say who had the first turn." if season.rows("scenarios") else _NONE,
        plots.intervals(columns, *_TURNS),
        judged(known, *_TURNS),
        columns,
    )


def skill(season: ShownSeason) -> Figure:
    names = {"value": "skill_weight", "low": "skill_weight_low", "high": "skill_weight_high"}
    names |= {"flagged": "skill_flagged", "chance": "skill_chance", "label": "label", "games": "games"}
    rows = [
        {new: row[old] for new, old in names.items()}
        for row in season.rows("scenarios")
        if row["skill_weight"] is not None
    ]
    columns, words = (
        (_SCENARIO, Column("value", "Skill weight", ".2f"), INTERVAL, GAMES, VERDICT),
        ("Skill decides more", "Luck decides more", "No difference shown"),
    )
    return Figure(
        "How much skill decides, by scenario",
        f"{sample(rows)}. 1 is the season's usual, and 0 a lottery. {BARS}",
        "Too little is known of the players' skill to compare scenarios." if season.rows("scenarios") else _NONE,
        plots.intervals(columns, *words, scale=WEIGHT, raw=False),
        judged(rows, *words, scale=WEIGHT),
        columns,
    )


def _pieces(label: str, note: str, pieces: list[Row]) -> list[Row]:
    """One bar, with its pieces laid end to end by their `size`."""
    rows: list[Row] = []
    for piece in pieces:
        start = rows[-1]["end"] if rows else 0
        place = {"start": start, "end": round(start + piece["size"], 6), "first": not rows}
        rows.append(piece | place | {"label": label, "note": note})
    return rows


def _scored(season: ShownSeason) -> list[Row]:
    """The scenarios, counting only their games whose OP are known."""
    totals = {row["label"]: row["total"] for row in season.rows("margins")}
    return [row | {"games": totals[row["label"]]} for row in season.rows("scenarios") if row["label"] in totals]


def outcomes(season: ShownSeason) -> Figure:
    margin, played = season.facts["lopsided_margin"], _scored(season)
    ties = {row["label"]: row["games"] for row in season.rows("margins") if row["column"] == 0}
    parts = ((f"Won by {margin}+ OP", BELOW), ("Won by less", FAINT), ("Tied", ABOVE))
    rows = []
    for row in sorted(played, key=lambda row: (row["games"] < FEW_GAMES, -row["lopsided_rate"])):
        games, few = row["games"], row["games"] < FEW_GAMES
        numbers = (row["lopsided_games"], games - row["lopsided_games"] - ties[row["label"]], ties[row["label"]])
        pieces = [
            {"part": part, "games": number, "size": round(number / games, 6), "few": few}
            for (part, _), number in zip(parts, numbers, strict=True)
        ]
        rate = "" if few else f"{row['lopsided_rate']:.0%} · "
        rows += _pieces(row["label"], rate + count(games, "game"), pieces)
    columns = (_SCENARIO, Column("part", "Result"), GAMES, Column("size", "Share", ".0%"))
    note = f"{sample(played)}, the most lopsided first. Pale bars have under {FEW_GAMES} games."
    return Figure("Lopsided games and ties, by scenario", note, _NONE, plots.bars(columns, parts, ".0%"), rows, columns)


def margins(season: ShownSeason) -> Figure:
    played = sorted(_scored(season), key=lambda row: (row["games"] < FEW_GAMES, -row["mean_margin"]))
    rows: list[Row] = [
        row | {"value": row["share"] if row["total"] >= FEW_GAMES else None} for row in season.rows("margins")
    ]
    columns = (_SCENARIO, Column("column", "OP margin", ","), GAMES, Column("share", "Share", ".0%"))
    return Figure(
        "How far apart games end, in OP",
        f"{sample(played)}. Each row is the percentage of a scenario's games at each margin; 0 is a tie. "
        f"Scenarios with under {FEW_GAMES} games are left out.",
        f"No scenario has {FEW_GAMES} games yet, so margins would show only chance." if played else _NONE,
        plots.grid(columns, "Share of the scenario's games", turned=False),
        cells(rows, columns, (row["label"] for row in played), sorted(row["column"] for row in rows)),
        columns,
    )


def objectives(season: ShownSeason) -> Figure:
    parts = (("Each round", ABOVE), ("At the end", SLATE), ("Any time", "#e69f00"))
    rows = []
    for label, group in groupby(season.where("objectives", role="main"), itemgetter("label")):
        pieces = list(group)
        rows += _pieces(label, pieces[0]["main_kind"] or "", pieces)
    columns = (_SCENARIO, Column("objective", "Objective"), Column("size", "Most OP", ","), Column("part", "Scored"))
    return Figure(
        "What each scenario pays its points for",
        f"The main objectives of {count(sum(row['first'] for row in rows), 'scenario')} played, in OP, by when they "
        "are scored; on the right, the kind that pays most. Objectives and kinds are model-labelled from the rules.",
        "The objectives of this season's scenarios are not known.",
        plots.bars(columns, parts, "d"),
        rows,
        columns,
    )


def _results(rows: list[Row]) -> str:
    """Not games, since a game gives a result to each of its two factions."""
    return count(sum(row["games"] for row in rows), "result")


def _grid(season: ShownSeason, query: str, title: str, other: Column) -> Figure:
    rows = judged(season.rows(query), *_SUITS, scale=POINTS)
    columns = (Column("label", other.title, link=other.link), Column("column", "Scenario", link="scenario"), *EDGES)
    down, across = (sorted((row[field] for row in rows), key=str.casefold) for field in ("label", "column"))
    return Figure(
        title,
        f"{_EDGE}, from {_results(rows)}. " + standing_out(rows, "chance"),
        f"No {other.title.lower()} has enough games in one scenario to show an edge.",
        plots.grid(columns, "Edge", around=0),
        cells(rows, columns, down, across, "+.0f", context=12),
        columns,
    )


def faction_grid(season: ShownSeason) -> Figure:
    faction = Column("label", "Faction", link="faction")
    return _grid(season, "faction_scenario", "Scenario edges by faction", faction)


def parent_grid(season: ShownSeason) -> Figure:
    parent = Column("label", "Parent faction")
    return _grid(season, "parent_scenario", "Scenario edges by parent faction", parent)


def _edges(title: str, first: Column, rows: list[Row]) -> Figure:
    columns = (first, *EDGES)
    shown = [row for row in rows if row["value"] is not None]
    note = f"{_EDGE}, from {_results(shown)}; bars are 95% intervals."
    if left_out := len(rows) - len(shown):
        note += f" Too few games for {count(left_out, 'other ' + first.link)}."
    return Figure(
        title,
        note,
        f"No figure yet: each needs at least {FEW_GAMES} games of one faction in one scenario.",
        plots.intervals(columns, *_SUITS, scale=POINTS, raw=False),
        judged(shown, *_SUITS, scale=POINTS),
        columns,
    )


def for_faction(season: ShownSeason, faction: str) -> Figure:
    rows = [row | {"label": row["column"]} for row in season.where("faction_scenario", label=faction)]
    return _edges("Its edge in each scenario", _SCENARIO, rows)


def factions_in(season: ShownSeason, scenario: str) -> Figure:
    rows = season.where("faction_scenario", column=scenario)
    return _edges("Each faction's edge here", Column("label", "Faction", link="faction"), rows)
