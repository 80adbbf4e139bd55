"""A guess at what a sheet's columns hold, from their contents as well as their headers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations

from its_analytics.ingest.context import Setup
from its_analytics.ingest.parse import values
from its_analytics.ingest.parse.dates import readings
from its_analytics.ingest.propose.columns import MOST, Sample, SheetColumn
from its_analytics.ingest.propose.players import Pair, find_players
from its_analytics.ingest.propose.scores import by_position, is_within, score_columns, score_pairs
from its_analytics.ingest.propose.verdicts import Scores, VerdictColumn, find_verdicts, scores_of
from its_analytics.ingest.recognise.header_words import Meaning, says_total
from its_analytics.names.army_codes import lists_in
from its_analytics.names.factions import Factions
from its_analytics.names.scenarios import Scenarios
from its_analytics.words import phrase

_KNOWN = 0.6  # This share of a column's cells must be factions or scenarios that we know.
_BY_HEADER = ("event", "date", "round", "scenario", "season", "points", "first_turn", "forfeit")
_LEAST_POINTS = 100
_FULL_ROUND = 0.6  # At least this share of the players play in an average round. Far fewer share a table or a score.

Keys = dict[str, SheetColumn]


@dataclass
class Guess:
    """The columns that we could tell, by their keys in [columns], and what stays open."""

    columns: dict[str, SheetColumn] = field(default_factory=dict)
    options: list[Keys] = field(default_factory=list)  # the ways to read who won, each as further columns
    open: list[str] = field(default_factory=list)  # in words
    games: int = 0  # how many the sheet should give
    blank_is_bye: bool = False

    def take(self, name: str, pair: Pair) -> None:
        self.columns |= {f"{name}_1": pair.one, f"{name}_2": pair.two}

    def leave_open(self, code: str, **fields: object) -> None:
        if (reason := phrase("open", code, **fields)) not in self.open:
            self.open.append(reason)

    def unused(self, columns: list[SheetColumn]) -> list[SheetColumn]:
        return [column for column in columns if column not in self.columns.values()]


def _holds_known(names: Factions | Scenarios, setup: Setup, column: SheetColumn) -> bool:
    return column.is_text and column.mostly(lambda cell: names.find(cell, setup.rules.latest, None), _KNOWN)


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
        case Meaning(quantity="first_turn" | "forfeit"):
            return not column.is_date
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


def date_columns(columns: list[SheetColumn], setup: Setup) -> list[SheetColumn]:
    """Finds the columns of dates, without duplicates. A bare number may be an id, so it must fall within a season."""

    def in_season(cell: str) -> bool:
        return any(date and setup.rules.holding(date) for date in readings(cell))

    dates = [column for column in columns if column.is_date and (not column.is_whole or column.mostly(in_season))]
    return list({tuple(map(readings, column.cells)): column for column in reversed(dates)}.values())


def _is_round(column: SheetColumn, players: Pair, games: list[int], within: list[SheetColumn]) -> bool:
    """Whether a column looks like the round: for each of its numbers, most players play and nobody plays twice."""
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


def _score_options(
    columns: list[SheetColumn], players: Pair, verdicts: list[VerdictColumn], setup: Setup
) -> Iterator[tuple[Keys, Scores]]:
    """Each way to read the OP, with how the games then ended."""
    games, most = players.games, setup.rules.max_op
    columns = [column for column in columns if all(column is not each.column for each in verdicts)]
    for column in columns:
        if column.is_pair and is_within(column, games, most):
            yield {"op": column}, scores_of([*column.pairs])
    small = [column for column in score_columns(columns, games) if is_within(column, games, most)]
    for pair in score_pairs(small, "op", games, setup.rules):
        usual = by_position(pair, players)
        for one, two in (pair, pair[::-1]):
            scores = scores_of(list(zip(one.numbers, two.numbers, strict=True)))
            # We offer the scores in the unusual order only if every column that says who won agrees with that.
            speaks_for = [not each.differences(scores) for each in verdicts]
            if usual in (None, (one, two)) or (speaks_for and all(speaks_for)):
                yield {"op_1": one, "op_2": two}, scores


def _find_scores(guess: Guess, columns: list[SheetColumn], players: Pair, setup: Setup) -> None:
    games, most = players.games, setup.rules.max_op
    verdicts, numbers = find_verdicts(columns, players), score_columns(columns, games)
    options = list(_score_options(columns, players, verdicts, setup))
    guess.options = [keys for keys, scores in options if all(each.agrees_with(scores) for each in verdicts)]
    headed_op = [keys for keys in guess.options if all(each.quantity == "op" for each in keys.values())]
    totals = [keys for keys in guess.options if all(says_total(each.header) for each in keys.values())]
    if headed_op:
        guess.options = headed_op + [keys for keys in totals if keys not in headed_op]
    usable = [
        each
        for each in verdicts
        if each.column.side != 2 and (each.column.meaning is None or each.column.meaning.role != "loser")
    ]
    high = [column for column in columns if column.is_pair or column in numbers]
    high = [column for column in high if all(column is not each.column for each in verdicts)]
    if guess.options:  # Later builds then check the scores against these too.
        taken = [scores for keys, scores in options if keys in guess.options]
        exact = [each for each in usable if each.is_sure and not any(map(each.differences, taken))]
        guess.columns |= {each.key: each.column for each in exact}
    elif options:
        worst = max(verdicts, key=lambda each: each.differences(options[0][1]))
        guess.leave_open(
            "disagree",
            scores=list(map(str, options[0][0].values())),
            verdict=worst.column,
            games=worst.differences(options[0][1]),
        )
    elif len(high) > 1 or any(column.is_pair for column in high):
        guess.leave_open("too_high", options=list(map(str, high)), most=most)
    else:
        whole = [
            each for each in usable if len(each.scores) >= MOST * len(games) and (each.is_sure or each.key == "result")
        ]
        guess.options = [
            {each.key: each.column} for each in whole if all(other.agrees_with(each.scores) for other in verdicts)
        ]
        guess.options = [keys for n, keys in enumerate(guess.options) if n == 0 or not whole[0].is_sure]
        if not guess.options:
            guess.leave_open("no_scores")

    large = [column for column in numbers if column.quantity == "vp" or not is_within(column, games, 2 * most)]
    pairs = score_pairs(large, "vp", games, setup.rules)
    if len(pairs) == 1 and pairs[0].are_twins == players.are_twins and (ordered := by_position(pairs[0], players)):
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


def _is_row_per_player(guess: Guess, columns: list[SheetColumn], players: Pair, setup: Setup) -> bool:
    """Whether each row is one player's side of a game. If it has only one score, that is this player's."""
    games, most = players.games, setup.rules.max_op
    if players.two.meaning and players.two.meaning.role == "opponent" and guess.options:
        return True
    if not _is_mirrored(players):
        return False
    scores = [column for column in score_columns(columns, games) if is_within(column, games, most)]
    if len(scores) == 1 and not find_verdicts(columns, players):
        guess.open, guess.options = [], [{"op": scores[0]}]
    return all("op_1" not in keys or _scores_mirror(keys, players) for keys in guess.options)


def work_out(sample: Sample, setup: Setup, has_date: bool) -> Guess | None:
    """Returns None if no two columns hold players. If FILE.toml `has_date`, we need not choose a date column."""
    guess, is_faction = Guess(), partial(_holds_known, Factions(setup.aliases), setup)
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
    if "date" not in guess.columns:
        dates = date_columns(guess.unused(sample.columns), setup)
        if len(dates) == 1:
            guess.columns["date"] = dates[0]
        elif dates and not has_date:
            guess.leave_open("date", options=list(map(str, dates)))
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
    scenarios = [column for column in guess.unused(rest) if _holds_known(Scenarios(setup.aliases), setup, column)]
    if len(scenarios) == 1:
        guess.columns.setdefault("scenario", scenarios[0])
    guess.games = len(players.games)
    if _is_row_per_player(guess, rest, players, setup):
        names = {"player_1": "player", "player_2": "opponent"}
        guess.columns = {names.get(name, name): column for name, column in guess.columns.items()}
        guess.games //= 2
    return guess


def _scores_mirror(keys: Keys, players: Pair) -> bool:
    """Whether the two rows of a game have the same scores. A return match has scores of its own."""
    one, two = keys["op_1"], keys["op_2"]
    games = {(*players.seats([n]), one.numbers[n], two.numbers[n]) for n in players.games}
    return sum((b, a, y, x) in games for a, b, x, y in games) >= MOST * len(games)
