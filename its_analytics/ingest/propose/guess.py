"""A guess at what a sheet's columns hold, from their contents as well as their headers."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations

from its_analytics.ingest.context import Setup
from its_analytics.ingest.parse import values
from its_analytics.ingest.parse.dates import readings
from its_analytics.ingest.propose.columns import MOST, Sample, SheetColumn
from its_analytics.ingest.propose.players import Pair, find_players, find_winner
from its_analytics.ingest.propose.scores import by_position, in_order, is_within, likely_pairs, score_columns
from its_analytics.ingest.recognise.header_words import Meaning
from its_analytics.names.army_codes import lists_in
from its_analytics.names.factions import Factions
from its_analytics.names.scenarios import Scenarios
from its_analytics.words import phrase

_KNOWN = 0.6  # of a column's cells must be factions or scenarios that we know
_BY_HEADER = ("event", "date", "round", "scenario", "season", "points", "first_turn", "forfeit")
_LEAST_POINTS = 100
_FULL_ROUND = 0.6  # of all players sit down in the mean round; no table's number or score is shared by so many


@dataclass
class Guess:
    """The columns that we could tell, by their keys in [columns], and what stays open."""

    columns: dict[str, SheetColumn] = field(default_factory=dict)
    open: list[str] = field(default_factory=list)  # in words
    blank_is_bye: bool = False

    def take(self, name: str, pair: Pair) -> None:
        self.columns |= {f"{name}_1": pair.one, f"{name}_2": pair.two}

    def leave_open(self, code: str, **fields: object) -> None:
        self.open.append(phrase("open", code, **fields))

    def unused(self, columns: list[SheetColumn]) -> list[SheetColumn]:
        return [column for column in columns if column not in self.columns.values()]


def _is_faction(setup: Setup, column: SheetColumn) -> bool:
    factions, season = Factions(setup.aliases), setup.rules.latest
    return column.is_text and column.mostly(lambda cell: factions.find(cell, season, None), _KNOWN)


def _is_scenario(setup: Setup, column: SheetColumn) -> bool:
    scenarios, season = Scenarios(setup.aliases), setup.rules.latest
    return column.is_text and column.mostly(lambda cell: scenarios.find(cell, season, None), _KNOWN)


def _round(cell: str) -> int | None:
    try:
        return values.round_number(cell)
    except values.BadValue:
        return None


def _cells_agree(column: SheetColumn) -> bool:
    """A header that we know is believed, unless its cells say otherwise."""
    match column.meaning:
        case Meaning(quantity="date"):
            return column.is_date
        case Meaning(quantity="round"):
            return column.mostly(_round)
        case Meaning(quantity="points"):
            return not column.side and min(filter(None, column.numbers), default=0) >= _LEAST_POINTS
        case Meaning(quantity="event", weak=True):
            return len(set(column.filled)) > 1  # an id is no name, but tells events apart
    return True


def _take_known_headers(guess: Guess, columns: list[SheetColumn]) -> None:
    for column in sorted(columns, key=lambda column: bool(column.meaning and column.meaning.weak)):
        name = column.quantity or ""
        if name in _BY_HEADER and name not in guess.columns and _cells_agree(column):
            guess.columns[name] = column


def _find_date(guess: Guess, columns: list[SheetColumn], setup: Setup) -> None:
    """A bare number is a date only within a season, as it may be an id."""

    def in_season(cell: str) -> bool:
        return any(date and setup.rules.holding(date) for date in readings(cell))

    dates = [column for column in columns if column.is_date and (not column.is_whole or column.mostly(in_season))]
    days = {tuple(map(readings, column.cells)) for column in dates}
    if len(days) == 1:
        guess.columns["date"] = dates[0]
    elif dates:
        guess.leave_open("date", options=list(map(str, dates)))


def _is_round(column: SheetColumn, players: Pair, games: list[int], within: list[SheetColumn]) -> bool:
    """Whether nobody plays twice under one of its numbers, and most play under each."""
    numbers = [_round(column.cells[n]) for n in games]
    if None in numbers or min(filter(None, numbers)) > 1 or len(set(numbers)) < max(filter(None, numbers)):
        return False
    events = [tuple(readings(each.cells[n]) if each.is_date else each.cells[n] for each in within) for n in games]
    seats = list(zip(2 * events, 2 * numbers, players.seats(games), strict=True))
    people, rounds = Counter(event for event, _ in {(e, p) for e, _, p in seats}), {(e, n) for e, n, _ in seats}
    full = len(seats) >= _FULL_ROUND * sum(people[event] for event, _ in rounds)
    return full and len(set(seats)) >= (1 + MOST) / 2 * len(seats)


def _find_round(guess: Guess, columns: list[SheetColumn], players: Pair, mirrored: bool) -> None:
    once = [n for n in players.games if players.one.folded[n] < players.two.folded[n]]
    within = [guess.columns[name] for name in ("event", "date") if name in guess.columns]
    unknown = [column for column in columns if column.quantity in (None, "?", "table")]
    found = [column for column in unknown if _is_round(column, players, players.games, within)]
    if mirrored and not found:
        found = [column for column in unknown if _is_round(column, players, once, within)]
    in_sequence = [each for each in found if (numbers := [_round(c) or 0 for c in each.filled]) == sorted(numbers)]
    found = in_sequence or found
    if len({tuple(map(_round, column.filled)) for column in found}) == 1:
        guess.columns["round"] = found[0]
    elif found:
        guess.leave_open("round", options=list(map(str, found)))


def _find_scores(guess: Guess, columns: list[SheetColumn], players: Pair, setup: Setup) -> None:
    games, most = players.games, setup.rules.max_op
    winner, numbers = find_winner(columns, players), score_columns(columns, games)
    small = [column for column in numbers if is_within(column, games, most)]
    joined = [column for column in columns if column.is_pair and is_within(column, games, most)]
    options = likely_pairs(small, "op", players, winner, setup.rules)
    if len(joined) == 1 and not any(pair.are_twins for pair in options):
        guess.columns["op"] = joined[0]
    elif len(options) + len(joined) > 1:
        rivals = [column for column in columns if column in joined or any(column in pair for pair in options)]
        guess.leave_open("op", options=list(map(str, rivals)))
    elif options and (ordered := in_order(options[0], players, winner)):
        guess.take("op", ordered)
    elif options:
        guess.leave_open("whose", scores=options[0], players=players)
    elif high := [column for column in columns if column.is_pair or (column in numbers and column not in small)]:
        guess.leave_open("too_high", options=list(map(str, high)), most=most)
    elif winner:
        guess.columns["winner"] = winner
    else:
        guess.leave_open("no_scores")
    large = [c for c in guess.unused(numbers) if c.quantity == "vp" or not is_within(c, games, 2 * most)]
    options = likely_pairs(large, "vp", players, None, setup.rules)
    if (
        len(options) == 1
        and options[0].are_twins == players.are_twins
        and (ordered := by_position(options[0], players))
    ):
        guess.take("vp", ordered)


def _by_owner(pair: Pair, players: Pair) -> Pair | None:
    """The pair in the order of the players. Players keep their faction, so the order with fewer changes is right."""
    games, swapped = players.games, Pair(pair.two, pair.one)
    kept, other = (len(set(zip(players.seats(games), each.seats(games), strict=True))) for each in (pair, swapped))
    if kept == other:
        return by_position(pair, players)
    return pair if kept < other else swapped


def _find_sided(guess: Guess, name: str, columns: list[SheetColumn], players: Pair) -> None:
    pairs = [Pair(*two) for two in combinations(columns, 2)]
    pairs = [pair for pair in pairs if all(column.quantity == name for column in pair)] or pairs
    if len(pairs) == 1 and (ordered := _by_owner(pairs[0], players)):
        guess.take(name, ordered)


def _is_mirrored(players: Pair) -> bool:
    """Whether each game stands twice, once from each side."""
    meetings = Counter((players.one.folded[n], players.two.folded[n]) for n in players.games)
    return sum(n for (a, b), n in meetings.items() if meetings[b, a] == n) >= MOST * meetings.total()


def _as_row_per_player(guess: Guess, columns: list[SheetColumn], players: Pair, setup: Setup) -> None:
    """Each row is that of the player who stands first. If it has only one score, that is this player's."""
    games, most = players.games, setup.rules.max_op
    scores = [column for column in score_columns(columns, games) if is_within(column, games, most)]
    if len(scores) == 1 and "op_1" not in guess.columns:
        guess.open.clear()
        guess.columns["op"] = scores[0]
    _rename_sides(guess)


def _rename_sides(guess: Guess) -> None:
    names = {"player_1": "player", "player_2": "opponent"}
    guess.columns = {names.get(name, name): column for name, column in guess.columns.items()}


def work_out(sample: Sample, setup: Setup, has_date: bool) -> Guess | None:
    """None if no two columns hold players. With `has_date`, only a header that says so makes a column the date."""
    guess, is_faction = Guess(), partial(_is_faction, setup)
    _take_known_headers(guess, sample.columns)
    options = find_players(guess.unused(sample.columns), is_faction)
    if len(options) != 1:
        guess.leave_open("players", options=list(map(str, options)))
        return guess if options else None
    [players] = options
    guess.take("player", players)
    guess.blank_is_bye = any(
        bool(one) != bool(two) for one, two in zip(players.one.cells, players.two.cells, strict=True)
    )
    if "date" not in guess.columns and not has_date:
        _find_date(guess, guess.unused(sample.columns), setup)
    mirrored = _is_mirrored(players)
    if "round" not in guess.columns:
        _find_round(guess, guess.unused(sample.columns), players, mirrored)
    rest = guess.unused(sample.columns)
    _find_scores(guess, rest, players, setup)
    codes = [column for column in rest if column.mostly(lists_in, _KNOWN)]
    _find_sided(guess, "army", codes, players)
    factions = [c for c in rest if c not in codes and (c.quantity == "faction" or is_faction(c))]
    _find_sided(guess, "faction", factions, players)
    for name in ("pin", "country"):
        headed = [c for c in rest if c.quantity == name and c.meaning and not c.meaning.weak]
        _find_sided(guess, name, headed, players)
    scenarios = [column for column in guess.unused(rest) if _is_scenario(setup, column)]
    if len(scenarios) == 1:
        guess.columns.setdefault("scenario", scenarios[0])
    is_form = players.two.meaning and players.two.meaning.role == "opponent"
    if is_form and "op_1" in guess.columns:
        _rename_sides(guess)
    elif mirrored and ("op_1" not in guess.columns or _scores_mirror(guess, players)):
        _as_row_per_player(guess, rest, players, setup)
    return guess


def _scores_mirror(guess: Guess, players: Pair) -> bool:
    """Whether the two rows of a game have the same scores. A return match has scores of its own."""
    one, two = guess.columns["op_1"], guess.columns["op_2"]
    games = {(*players.seats([n]), one.numbers[n], two.numbers[n]) for n in players.games}
    return sum((b, a, y, x) in games for a, b, x, y in games) >= MOST * len(games)
