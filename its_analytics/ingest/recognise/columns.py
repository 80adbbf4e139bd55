"""Gives the columns their canonical names, from the meanings of their headers. Start at `name_columns`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from its_analytics import words
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.recognise.header_words import IGNORED, OUTCOME, Meaning
from its_analytics.ingest.recognise.reading import Column, Record
from its_analytics.ingest.schema import BY_OUTCOME, EVENT_FACTS, SIDED
from its_analytics.names.vocabulary import TOML, phrase_key

Columns = dict[int, Meaning]  # by position
Sides = dict[int, int | None]

_UNSIDED = (
    *("event", "date", "time", *EVENT_FACTS, *BY_OUTCOME),
    *("round", "scenario", "table", "first_turn", "forfeit", "place", "winner"),
)
_MAY_STAND_TWICE = ("winner", "result", "time", "won_faction", "lost_faction", "won_army", "lost_army")
_AMBIGUOUS = {phrase_key(word): options for word, options in TOML["ambiguous_column"].items()}


class NamedColumns(NamedTuple):
    """A header's columns under their canonical names. A layout makes a `Reading` of these."""

    shared: dict[str, Column]  # those that belong to no round
    by_round: dict[int, dict[str, Column]]
    paired: bool  # a column names the second player
    own_side: bool  # the sides are player and opponent, and not 1 and 2
    winner_first: bool  # the sides are winner and loser
    numbered: bool  # a player's header has a number
    both_in_one: tuple[str, ...]  # the scores that have one column for both sides
    ambiguous: list[tuple[str, Meaning]]  # the headers that have several meanings

    def without(self, *names: str) -> Record:
        """Returns a record of the shared columns, without the named ones."""
        return {name: column for name, column in self.shared.items() if name not in names}


def looks_like_results(columns: list[Meaning | None]) -> bool:
    """Whether a row names someone, and either a score or an opponent."""
    known = [column for column in columns if column]
    people = [column for column in known if column.is_person]
    has_score = any(column.quantity in ("op", "tp", "vp", "points") or column.is_place for column in known)
    has_opponent = any(person.number == 2 or person.role in ("opponent", "loser") for person in people)
    return bool(people) and (has_score or has_opponent)


def _result_is_op_unless_beside_them(columns: Columns) -> Columns:
    """A "Result" column says who won if its round has an OP column. Otherwise we take it for the OP."""
    scored_rounds = {column.round for column in columns.values() if column.quantity == "op"}
    return columns | {
        i: column._replace(quantity="winner" if column.round in scored_rounds else "op")
        for i, column in columns.items()
        if column.quantity == "result"
    }


def _winner_beside_players_is_no_side(columns: Columns) -> Columns:
    """Where other columns name the players, "Winner" only says who won, and "Winning faction" goes by the result."""
    others = {i: column for i, column in columns.items() if column.role not in ("winner", "loser")}
    people = [column for column in others.values() if column.is_person]
    if all(column.weak for column in people) or all(column.role == "opponent" for column in people):
        return columns
    scored = any(column.quantity == "op" for column in others.values())
    for i in columns.keys() - others.keys():
        column = columns[i]
        name = f"{'won' if column.role == 'winner' else 'lost'}_{column.quantity}"
        if name == "won_player":
            others[i] = Meaning("winner")
        elif name in BY_OUTCOME and not (scored and column.quantity in ("op", "vp")):
            others[i] = Meaning(name)
    return dict(sorted(others.items()))


def _timestamp_beside_date_is_time(columns: Columns) -> Columns:
    """If the sheet also has a date column, a timestamp only orders the games of one day."""
    if not any(column.quantity == "date" and not column.weak for column in columns.values()):
        return columns
    return columns | {i: Meaning("time", weak=True) for i, c in columns.items() if c.quantity == "date" and c.weak}


def _vs_between_players_is_a_divider(columns: Columns) -> Columns:
    if sum(column.quantity == "player" and not column.weak for column in columns.values()) < 2:
        return columns
    return {i: c for i, c in columns.items() if not (c.weak and c.quantity == "player" and not c.spelling)}


def _numbers_after_one_player_are_rounds(columns: Columns) -> Columns:
    """In "Player, Opponent 1, OP 1, Opponent 2, …" numbers are rounds; else they are sides."""
    people = [column for column in columns.values() if column.is_person]
    opponents = [column for column in people if column.role == "opponent"]
    numbered = [column for column in people if column.number]
    own = [column.quantity for column in people if column.role != "opponent"]
    only_opponents_numbered = len(people) > len(numbered) and all(column in opponents for column in numbered)
    if only_opponents_numbered and (numbered or not opponents) and len(set(own)) == len(own):
        return {i: c._replace(round=c.round or c.number, number=None) for i, c in columns.items()}
    return columns


def _sides(columns: Columns, header: Sequence[str]) -> Sides:
    """Finds each column's side. If a header occurs twice, each side gets one of the two columns."""
    sides = {i: column.side for i, column in columns.items() if column.quantity in SIDED}
    if extra := [i for i, side in sides.items() if side not in (None, 1, 2)]:
        raise Unreadable("unclear_header", why="third_side", header=header[extra[0]])
    alike = defaultdict(list)
    for i in sides:
        if sides[i] is None:
            alike[columns[i].spelling or header[i], columns[i].round].append(i)
    first = next((sides[i] or 1 for i in sides if columns[i].is_person), 1)
    for positions in alike.values():
        if len(positions) == 2:
            sides[positions[0]], sides[positions[1]] = first, 3 - first
    return sides


def _sided_name(column: Meaning, side: int | None, own_side: bool, header: str) -> str | None:
    """Names a column that each player has, such as OP. If no side is marked, it belongs to the row's own player."""
    name = column.quantity
    if side:
        return f"{name}_{side}"
    if name == "pin" and (column.weak or not own_side):
        return None  # the row's own id
    if not own_side:
        if name == "country":
            return name  # the event's
        if name == "army" or (name == "player" and column.weak):
            return None
        if name == "faction":
            raise Unreadable("unclear_header", why="whose_faction", header=header)
    return f"{name}_1"


def _unsided_name(column: Meaning, own_side: bool, header: str) -> str | None:
    """The canonical column for something that a game or an event has."""
    name = column.quantity
    if name == "event_country":
        return "country"
    if name == OUTCOME:
        return None if column.side == 2 else "result"
    if name not in _UNSIDED or (name == "points" and (column.side or column.round)):
        return None
    if column.side == 2 or (column.side and not own_side):
        if name == "forfeit":
            raise Unreadable("sided_forfeit", header=header)
        return None
    return name


def _one_column_per_name(
    columns: Columns, sides: Sides, own_side: bool, header: Sequence[str]
) -> dict[int | None, dict[str, Column]]:
    """Returns the columns of each round. Those that belong to no round are under None.

    A strong header beats a weak one. Two equally strong headers are refused, unless neither can affect a result.
    """
    claims = defaultdict(list)
    for i, column in columns.items():
        if i in sides:
            name = _sided_name(column, sides[i], own_side, header[i])
        else:
            name = _unsided_name(column, own_side, header[i])
        if name:
            claims[column.round or None, name].append(i)
    named: dict[int | None, dict[str, Column]] = {}
    for (number, name), positions in claims.items():
        best, *rivals = [i for i in positions if not columns[i].weak] or positions
        is_harmless = name in _MAY_STAND_TWICE or (columns[best].weak and name in ("table", "place"))
        if rivals and not is_harmless:
            why = "same_header" if phrase_key(header[best]) == phrase_key(header[rivals[0]]) else "twice"
            raise Unreadable("unclear_header", why=why, other=header[best], header=header[rivals[0]], name=name)
        own = named.setdefault(number, {})
        own[name] = Column(best)
        for part, score in enumerate(bundle := columns[best].bundle):
            own[name.replace("op", score)] = Column(best, part, len(bundle))
    return named


def name_columns(header: Sequence[str], meanings: Sequence[Meaning | None]) -> NamedColumns:
    columns = {i: meaning for i, meaning in enumerate(meanings) if meaning and meaning.quantity != IGNORED}
    columns = _result_is_op_unless_beside_them(columns)
    columns = _winner_beside_players_is_no_side(columns)
    columns = _timestamp_beside_date_is_time(columns)
    columns = _vs_between_players_is_a_divider(columns)
    columns = _numbers_after_one_player_are_rounds(columns)
    sides = _sides(columns, header)
    paired = any(side == 2 and columns[i].is_person for i, side in sides.items())
    roles = {column.role for column in columns.values() if column.is_person and not column.number}
    own_side = not paired or ("opponent" in roles and "winner" not in roles)
    named = _one_column_per_name(columns, sides, own_side, header)
    used = {column.position for each in named.values() for column in each.values()}
    unmarked = {columns[i].quantity for i, side in sides.items() if side is None and i in used}
    return NamedColumns(
        shared=named.get(None, {}),
        by_round={number: each for number, each in named.items() if number},
        paired=paired,
        own_side=own_side,
        winner_first=any(column.role in ("winner", "loser") for column in columns.values()),
        numbered=any(meaning and meaning.is_person and meaning.number for meaning in meanings),
        both_in_one=tuple(score for score in ("op", "vp", "tp") if score in unmarked and not own_side),
        ambiguous=[(header[i], column) for i, column in columns.items() if column.spelling in _AMBIGUOUS],
    )


def _alias_row(header: str, meaning: Meaning, score: str) -> str:
    """Writes the row for aliases.csv that makes a header mean `score`, with the same side and round."""
    if meaning.role:
        score = f"{meaning.role} {score}"
    elif meaning.number:
        score = f"{score}_{meaning.number}"
    if meaning.round:
        score = f"R{meaning.round} {score}"
    return words.phrase("advice", "alias_row", header=header, name=score)


def refuse_ambiguous(named: NamedColumns, needs_tp: bool) -> None:
    """A header such as "Points" or "Turn" is refused, unless another column holds what it could be mistaken for."""
    names = {name.removesuffix("_1") for each in (named.shared, *named.by_round.values()) for name in each}
    for header, meaning in named.ambiguous:
        options = _AMBIGUOUS[meaning.spelling]
        if meaning.quantity == "points" and ("op" not in names or (needs_tp and "tp" not in names)):
            score = "tp" if "op" in names else "op"
            rows = {_alias_row(cell, each, score): None for cell, each in named.ambiguous if each.quantity == "points"}
            raise Unreadable("unclear_header", why="points", header=header, rows=list(rows))
        if options[0] not in names:
            raise Unreadable("unclear_header", why="meanings", header=header, meanings=options, example=options[0])


def missing_column(name: str, header: Sequence[str], meanings: Sequence[Meaning | None]) -> Unreadable:
    unknown = [cell for cell, meaning in zip(header, meanings, strict=True) if cell and not meaning]
    row = words.phrase("advice", "alias_row", header=unknown[0], name=name) if len(unknown) == 1 else None
    headers = [f'"{cell}"' for cell in header if cell]
    return Unreadable("missing_column", why=name, headers=headers, name=name, rows=row)
