"""The layouts of results. Each is a function that gives a `Reading`, or None if the columns are not in that layout."""

from functools import lru_cache

from its_analytics.ingest.recognise.columns import NamedColumns, missing_column, name_columns, refuse_ambiguous
from its_analytics.ingest.recognise.header_words import Meaning
from its_analytics.ingest.recognise.reading import FINAL_TABLE, Constant, Reading, Record
from its_analytics.ingest.schema import BY_OUTCOME

ROW_PER_GAME = "row per game"
_TOTALS = ("place", "round", "table", "winner", "result", "op_1", "op_2", "vp_1", "vp_2", "tp_1", "tp_2")
_OF_A_GAME = (*BY_OUTCOME, "time", "table", "first_turn", "forfeit", "scenario", "winner", "result")


def columns_per_round(named: NamedColumns) -> Reading | None:
    """A row holds all of one player's games: `player, R1 opponent, R1 op, R2 opponent, R2 op`."""
    if not any(columns.keys() & {"player_2", "pin_2", "table"} for columns in named.by_round.values()):
        return None
    # A player with nothing in a round's columns was absent.
    signs = ("player_2", "pin_2", "op_1") if named.paired else ("table", "op_1")
    records: list[Record] = []
    for number, columns in sorted(named.by_round.items()):
        if columns.keys() & signs:
            own = {name: column for name, column in columns.items() if name != "place"}
            records.append(named.without(*_TOTALS) | own | {"round": Constant(str(number))})
    return Reading("columns per round", records, signs, named.own_side, named.both_in_one) if records else None


def row_per_game(named: NamedColumns) -> Reading | None:
    """A row holds a whole game: `player_1, op_1, player_2, op_2`."""
    if not named.paired or (named.own_side and "op_2" not in named.shared):
        return None
    record = named.without("place")
    if named.winner_first:
        record["winner"] = Constant("1")
    return Reading(ROW_PER_GAME, [record], own_side=named.own_side, both_in_one=named.both_in_one)


def row_per_player(named: NamedColumns) -> Reading | None:
    """A row holds one player's side of a game: `player, round, opponent, op`. A table may stand for the opponent."""
    if not named.paired and not {"table", "round"} <= named.shared.keys():
        return None
    return Reading("row per player and round", [named.without("place")], own_side=True)


def final_table(named: NamedColumns) -> Reading | None:
    """A row holds a player's place or totals, and no game: `place, player, tp, op, vp`."""
    if "round" in named.shared or not named.shared.keys() & {"place", "tp_1"}:
        return None
    of_opponent = [name for name in named.shared if name.endswith("_2")]
    return Reading(FINAL_TABLE, [named.without(*_OF_A_GAME, *of_opponent) | {"round": Constant(None)}], own_side=True)


LAYOUTS = (columns_per_round, row_per_game, row_per_player, final_table)  # the first that fits is taken


def _missing(reading: Reading | None, named: NamedColumns) -> str | None:
    """The canonical name of a column that results need, and that the sheet lacks."""
    if not (reading.names if reading else named.shared.keys()) & {"player_1", "pin_1"}:
        return "player_1"
    if reading is None:
        return "player_2" if named.numbered else "opponent"
    if reading.layout == FINAL_TABLE or reading.by_winner or {"won_op", "lost_op", "winner"} <= reading.names:
        return None
    if "op_1" not in reading.names:
        return "op_1"
    if "op_2" not in reading.names and not reading.own_side and "op" not in reading.both_in_one:
        return "op_2"
    return None


@lru_cache  # most files share their header
def reading_of(cells: tuple[str, ...], meanings: tuple[Meaning | None, ...]) -> Reading:
    """The reading of a header of results. Raises `Unreadable` if a column is unclear or missing."""
    named = name_columns(cells, meanings)
    reading = next(filter(None, (layout(named) for layout in LAYOUTS)), None)
    refuse_ambiguous(named, needs_tp=reading is None or reading.layout == FINAL_TABLE)
    if name := _missing(reading, named):
        raise missing_column(name, cells, meanings)
    assert reading
    return reading
