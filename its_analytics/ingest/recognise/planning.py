"""From a header row to a plan, by a few named rules. `make_plan` gives their order."""

from collections import defaultdict

from its_analytics import words
from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.recognise.header_row import Header
from its_analytics.ingest.recognise.header_words import IGNORED, Meaning
from its_analytics.ingest.recognise.layouts import LAYOUTS, final_table
from its_analytics.ingest.recognise.plan import Field, Plan
from its_analytics.ingest.schema import BY_OUTCOME, EVENT_FACTS, SIDED
from its_analytics.names.vocabulary import TOML, phrase_key

Columns = dict[int, Meaning]  # by position
Sides = dict[int, int | None]

_UNSIDED = (
    *("event", "date", "time", *EVENT_FACTS, *BY_OUTCOME),
    *("round", "scenario", "table", "first_turn", "forfeit", "place", "winner"),
)
_HARMLESS = ("winner", "time", "won_faction", "lost_faction", "won_army", "lost_army")  # where they stand twice
_WANTED = {
    "no_first_player": "player_1",
    "no_second_player": "player_2",
    "no_opponent": "opponent",
    "no_first_op": "op_1",
    "no_second_op": "op_2",
}
_AMBIGUOUS = {phrase_key(word): options for word, options in TOML["ambiguous_column"].items()}


def looks_like_results(columns: list[Meaning | None]) -> bool:
    """Whether a row names someone, and either a score or an opponent."""
    found = [column for column in columns if column]
    people = [column for column in found if column.is_person]
    scored = any(c.quantity in ("op", "tp", "vp", "points") or (c.quantity == "place" and not c.weak) for c in found)
    return bool(people) and (scored or any(c.number == 2 or c.role in ("opponent", "loser") for c in people))


def _result_is_op_unless_beside_them(columns: Columns) -> Columns:
    """Beside the OP of its round, "Result" says who won."""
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
    """It then only orders the day's games."""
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


def _sides(columns: Columns, header: list[str]) -> Sides:
    """The side of each column that can have one. A header that stands twice is first one side's, then the other's."""
    sides = {i: column.side for i, column in columns.items() if column.quantity in SIDED}
    if extra := [i for i, side in sides.items() if side not in (None, 1, 2)]:
        raise Unreadable("third_side", header=header[extra[0]])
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
    """The canonical column for something that each player has. With no side marked, it is the row's own player's."""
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
            raise Unreadable("whose_faction", header=header)
    return f"{name}_1"


def _unsided_name(column: Meaning, own_side: bool, header: str) -> str | None:
    """The canonical column for something that a game or an event has."""
    name = column.quantity
    if name == "event_country":
        return "country"
    if name not in _UNSIDED or (name == "points" and (column.side or column.round)):
        return None
    if column.side == 2 or (column.side and not own_side):
        if name == "forfeit":
            raise Unreadable("sided_forfeit", header=header)
        return None
    return name


def _one_column_per_field(columns: Columns, sides: Sides, own_side: bool, header: list[str]) -> tuple[Field, ...]:
    """A weak header gives way to a strong one. Two of equal strength are refused, unless neither bears on a result."""
    claims = defaultdict(list)
    for i, column in columns.items():
        if i in sides:
            name = _sided_name(column, sides[i], own_side, header[i])
        else:
            name = _unsided_name(column, own_side, header[i])
        if name:
            claims[name, column.round].append(i)
    fields = []
    for (name, number), positions in claims.items():
        best, *rivals = [i for i in positions if not columns[i].weak] or positions
        harmless = name in _HARMLESS or (columns[best].weak and name in ("table", "place"))
        if rivals and not harmless:
            raise Unreadable("header_twice", other=header[best], header=header[rivals[0]], name=name)
        fields.append(Field(name, number, best))
    return tuple(fields)


def _points_as(columns: Columns, header: list[str], has_op: bool) -> list[str]:
    """The rows of aliases.csv that make a score of every such header, each on its side."""
    name, rows = "tp" if has_op else "op", []
    for i, column in columns.items():
        if column.quantity == "points" and column.spelling in _AMBIGUOUS:
            target = f"{column.role} {name}" if column.role else f"{name}_{column.number}" if column.number else name
            target = f"R{column.round} {target}" if column.round else target
            rows.append(words.phrase("advice", "alias_row", header=header[i], name=target))
    return list(dict.fromkeys(rows))


def _refuse_ambiguous(columns: Columns, header: list[str], plan: Plan) -> None:
    """A header with several meanings can stand only beside a column for the one that would change results."""
    names = {name.removesuffix("_1") for name in plan.names}
    for i, column in columns.items():
        options = _AMBIGUOUS.get(column.spelling, [])
        if column.quantity == "points" and options:
            if "op" not in names or (plan.layout == final_table.NAME and "tp" not in names):
                raise Unreadable("ambiguous_points", header=header[i], rows=_points_as(columns, header, "op" in names))
        elif options and options[0] not in names:
            raise Unreadable("ambiguous_header", header=header[i], meanings=options, example=options[0])


def make_plan(header: Header) -> Plan:
    """The plan for a header that `looks_like_results`. It may still lack scores, as mere pairings do."""
    columns = {i: column for i, column in enumerate(header.columns) if column and column.quantity != IGNORED}
    columns = _result_is_op_unless_beside_them(columns)
    columns = _winner_beside_players_is_no_side(columns)
    columns = _timestamp_beside_date_is_time(columns)
    columns = _vs_between_players_is_a_divider(columns)
    columns = _numbers_after_one_player_are_rounds(columns)
    sides = _sides(columns, header.cells)
    paired = any(side == 2 and columns[i].is_person for i, side in sides.items())
    roles = {column.role for column in columns.values() if column.is_person and not column.number}
    own_side = not paired or ("opponent" in roles and "winner" not in roles)
    plan = Plan(
        layout="",
        fields=_one_column_per_field(columns, sides, own_side, header.cells),
        width=len(header.cells),
        paired=paired,
        own_side=own_side,
        numbered=any(column and column.is_person and column.number for column in header.columns),
        winner_first=any(column.role in ("winner", "loser") for column in columns.values()),
    )
    layout = next(layout for layout in LAYOUTS.values() if layout.fits(plan))
    _refuse_ambiguous(columns, header.cells, plan._replace(layout=layout.NAME))
    fields = tuple(field for field in plan.fields if layout.uses(field, plan))
    unsided = [field for field in fields if field.is_score and not own_side and not sides[field.position]]
    return plan._replace(layout=layout.NAME, fields=fields, both_in_one=tuple(field.name[:2] for field in unsided))


def require_results(plan: Plan, header: Header) -> None:
    code = "no_first_player" if plan.names.isdisjoint(("player_1", "pin_1")) else LAYOUTS[plan.layout].lacks(plan)
    if code:
        unknown = [cell for cell, column in zip(header.cells, header.columns, strict=True) if cell and not column]
        name = _WANTED[code]
        rows = words.phrase("advice", "alias_row", header=unknown[0], name=name) if len(unknown) == 1 else None
        raise Unreadable(code, headers=[f'"{cell}"' for cell in header.cells if cell], name=name, rows=rows)
