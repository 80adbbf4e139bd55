"""The frame that each stage hands to the next. A stage may use further columns, but keeps them to itself."""

from collections.abc import Mapping
from typing import Any

import polars as pl

Schema = Mapping[str, Any]

EVENT_FACTS = ("season", "kind", "points", "tier", "country", "k", "extras", "rounds", "scenarios")
# Each player has these, as NAME_1 and NAME_2. `army` is a list's code or link.
SIDED = ("player", "pin", "country", "faction", "army", "op", "vp", "tp")
# Columns such as "Winning faction", whose side only the result can tell.
BY_OUTCOME = tuple(f"{outcome}_{name}" for name in ("faction", "army", "op", "vp") for outcome in ("won", "lost"))
DETAILS = ("details", "details_1", "details_2")  # the kept cells of the game and of each side: see reshape/cells.py
SIDE_COLUMNS = ("first_turn", "forfeit", "winner")  # each names a side
BOTH = 3
CANONICAL = (
    *("event", "date", "time", *EVENT_FACTS, "round", "scenario", "first_turn", "forfeit", "place", "winner", "result"),
    *(f"{name}_{side}" for name in SIDED for side in (1, 2)),
    *BY_OUTCOME,
    *DETAILS,
)


def quantity_of(column: str) -> str:
    """A column's name without its side."""
    return column.rstrip("_12").removeprefix("won_").removeprefix("lost_")


def _without(schema: Schema, *names: str) -> dict[str, Any]:
    return {name: dtype for name, dtype in schema.items() if name not in names}


# From reshape/: a row per game, per side of a game, or per line of a final table, as text.
WRITTEN = {
    "at": pl.Int64,
    **dict.fromkeys(CANONICAL, pl.String),
    "table": pl.Int32,  # its number, if one is written
    "is_placing": pl.Boolean,  # a line of a final table, whose player is side 1
    "own_side": pl.Boolean,  # The sides are "player" and "opponent", so the opponent may have a row for the game too.
    "by_winner": pl.Boolean,  # its table has no OP, and only says who won
}

# From parse/: the same rows, typed. `army` is now the faction of the army list, and `result` has become `winner`.
TYPED = {
    **_without(WRITTEN, *BY_OUTCOME, "result"),
    **dict.fromkeys(("points", "rounds", "round", "place", "op_1", "op_2", "vp_1", "vp_2", "tp_1", "tp_2"), pl.Int32),
    **dict.fromkeys(SIDE_COLUMNS, pl.Int8),  # a `winner` of 0 is a draw, and a `forfeit` may be BOTH
    "cut": pl.Int32,  # the players left, in a round that is named for a stage of a cut
    **dict.fromkeys(("list_points_1", "list_points_2"), pl.Int32),
    **dict.fromkeys(("lists_1", "lists_2"), pl.String),  # the keys of army_lists.py, a line for each
    "time": pl.Float64,  # seconds since the start of its date
    "date": pl.Date,
    "k": pl.Float64,
    "is_bye": pl.Boolean,  # the player is side 1
}

# From identify/: the rows with a known event and players, in English names and with a date; and those events.
IDENTIFIED = {
    **_without(TYPED, "event", "kind", "country", "k", "extras", "rounds", "scenarios"),
    "n": pl.UInt32,  # the row's position, as one `at` may hold several games
    "event_n": pl.Int32,
    "id_1": pl.String,
    "id_2": pl.String,
}
IDENTIFIED_EVENTS: Schema = {
    "event_n": pl.Int32,
    "at": pl.Int64,  # of its first row
    "event_id": pl.String,
    "event_name": pl.String,
    "sort_name": pl.String,
    "start_date": pl.Date,
    "season": pl.String,
    "kind": pl.String,
    "points": pl.Int32,
    "tier": pl.String,
    "country": pl.String,
    "own_k": pl.Float64,  # as written
    "k": pl.Float64,
    "by_round": pl.Boolean,  # the tier, and so K, may differ between its games
    "extras": pl.List(pl.String),
    "stated_rounds": pl.Int32,
    "scenarios": pl.String,  # as planned, separated by |
}

# From check/: each game once, with its TP and K; the final tables; and the events with their progress.
GAMES = {
    **_without(IDENTIFIED, "place", "winner", "is_placing", "own_side", "by_winner"),
    "score_1": pl.Float64,  # 1, ½ or 0; a game may have one without OP
    "mirror_at": pl.Int64,  # the row that gave its other side
    "has_result": pl.Boolean,  # true for byes and forfeits too, but not for an unplayed pairing
    "round_written": pl.Boolean,
    "k": pl.Float64,
    "vp_above_points_1": pl.Boolean,
    "vp_above_points_2": pl.Boolean,
}
PLACINGS = {**IDENTIFIED, "k": pl.Float64}
EVENTS = {**IDENTIFIED_EVENTS, "rounds": pl.Int32, "rounds_played": pl.Int32, "is_final": pl.Boolean}
PLAYERS = {
    "id": pl.String,
    "at": pl.Int64,  # of their first row
    "name": pl.String,
    "pin": pl.String,
    "has_pin": pl.Boolean,  # also where it is withheld
    "country": pl.String,
    "listed_country": pl.String,  # in players.csv
    "anonymous": pl.Boolean,
    **dict.fromkeys(("club", "area", "area_name"), pl.String),
}


# A row for each game, or place in a final table, that waits.
HELD = {
    "at": pl.Int64,
    "reason": pl.Int64,  # a position in `Ingested.reasons`
    **dict.fromkeys(("season", "event_id", "event_name", "player_1", "id_1", "player_2", "id_2"), pl.String),
    "date": pl.Date,
    "round": pl.Int32,
}


def declared(frame: pl.DataFrame, schema: Schema) -> pl.DataFrame:
    """Keeps only the schema's columns. It raises if one is missing or has the wrong type, as that is our bug."""
    return frame.match_to_schema(schema, extra_columns="ignore")
