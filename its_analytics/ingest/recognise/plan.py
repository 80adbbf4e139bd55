"""What a header row means: the layout, and the place of each quantity in it."""

from collections import defaultdict
from typing import Literal, NamedTuple

from its_analytics.ingest.read.limits import Unreadable
from its_analytics.ingest.recognise.header_words import IGNORED, SIDED, Column
from its_analytics.names.vocabulary import TOML, phrase

Layout = Literal["row per game", "row per player and round", "columns per round", "final table", "list"]
Field = tuple[str, int | None]  # a canonical column, and its round where rounds have columns of their own

EVENT_FACTS = ("season", "kind", "points", "tier", "country", "k", "extras", "rounds", "scenarios")
_UNSIDED = ("event", "date", *EVENT_FACTS, "round", "scenario", "table", "first_turn", "forfeit", "place", "winner")
_SCORES = ("op_", "vp_", "tp_")
_ALIAS_FIX = "Rename it, or say what it is with a row such as `column,{},{}` in aliases.csv."
_AMBIGUOUS = {phrase(word): options for word, options in TOML["ambiguous_column"].items()}


class Plan(NamedTuple):
    layout: Layout
    fields: tuple[tuple[Field, int], ...]  # each with the position of its column
    width: int
    own_side: bool = False  # sides are player and opponent, so a game may be written from both
    winner_first: bool = False
    both_in_one: tuple[str, ...] = ()  # scores whose one column must hold both players'


def _ambiguous(header: str, readings: str, example: str) -> Unreadable:
    return Unreadable(f'The header "{header}" could mean {readings}.', _ALIAS_FIX.format(header, example), value=header)


def _is_person(column: Column) -> bool:
    return column.quantity == "player" or (column.quantity == "pin" and not column.weak)


def looks_like_results(columns: list[Column | None]) -> bool:
    found = [column for column in columns if column]
    people = [column for column in found if _is_person(column)]
    scored = any(c.quantity in ("op", "tp", "vp", "points") or (c.quantity == "place" and not c.weak) for c in found)
    return bool(people) and (scored or any(c.number == 2 or c.role in ("opponent", "loser") for c in people))


def _settle_numbers(columns: dict[int, Column]) -> dict[int, Column]:
    """In "Player, Opponent 1, OP 1, Opponent 2, …" numbers are rounds; else they are sides."""
    people = [column for column in columns.values() if _is_person(column)]
    opponents = [column for column in people if column.role == "opponent"]
    numbered = [column for column in people if column.number]
    alone = len(people) > len(numbered) and all(column in opponents for column in numbered)
    if (
        alone
        and (numbered or not opponents)
        and len({c.quantity for c in people if c not in opponents}) == len(people) - len(opponents)
    ):
        return {i: c._replace(round=c.round or c.number, number=None) for i, c in columns.items()}
    return columns


def _side(column: Column) -> int | None:
    return column.number or {"own": 1, "winner": 1, "opponent": 2, "loser": 2, None: None}[column.role]


def _best(columns: dict[int, Column], positions: list[int]) -> list[int]:
    return [i for i in positions if not columns[i].weak] or positions


def _sides(columns: dict[int, Column], header: list[str]) -> dict[int, int | None]:
    """The side of each column that can have one. A header that stands twice is first one side's, then the other's."""
    sides = {i: _side(column) for i, column in columns.items() if column.quantity in SIDED}
    if extra := [i for i, side in sides.items() if side not in (None, 1, 2)]:
        raise Unreadable(f'The header "{header[extra[0]]}" names a side other than 1 or 2.', "A game has two players.")
    alike = defaultdict(list)
    for i in sides:
        if sides[i] is None:
            alike[columns[i].spelling or header[i], columns[i].round].append(i)
    first = next((sides[i] or 1 for i in sides if _is_person(columns[i])), 1)
    for positions in alike.values():
        if len(positions) == 2:
            sides[positions[0]], sides[positions[1]] = first, 3 - first
    return sides


def make_plan(header: list[str], read: list[Column | None], scored: bool = True) -> Plan:
    columns = {i: column for i, column in enumerate(read) if column and column.quantity != IGNORED}
    scored_rounds = {column.round for column in columns.values() if column.quantity == "op"}
    for i, column in columns.items():
        if column.quantity == "result":
            columns[i] = column._replace(quantity="winner" if column.round in scored_rounds else "op")
    decided = {i for i, column in columns.items() if column.role in ("winner", "loser")}
    if any(_is_person(c) and not c.weak for i, c in columns.items() if i not in decided):
        # Beside both players, "Winner" only says who won.
        named = {i: Column("winner") for i in decided if columns[i][:2] == ("player", "winner")}
        columns = {i: column for i, column in columns.items() if i not in decided} | named
        decided = set()
    if sum(column.quantity == "player" and not column.weak for column in columns.values()) > 1:
        columns = {
            i: c for i, c in columns.items() if not (c.weak and c.quantity == "player" and not c.spelling)
        }  # "vs"
    columns = _settle_numbers(columns)
    sides = _sides(columns, header)
    paired = any(side == 2 and _is_person(columns[i]) for i, side in sides.items())
    own_side = not paired or any(c.role == "opponent" and _is_person(c) and not c.number for c in columns.values())

    claims: dict[Field, list[int]] = defaultdict(list)
    for i, column in columns.items():
        name, side = column.quantity, sides.get(i)
        if name == "event_country" or (name == "country" and not side and not own_side):
            name = "country"
        elif name in SIDED:
            if not side and name == "pin" and (column.weak or not own_side):
                continue  # the row's own id
            if not side and name == "player" and column.weak and not own_side:
                continue
            if not side and not own_side and name == "faction":
                raise _ambiguous(header[i], "either player's faction", "faction_1")
            name = f"{name}_{side or 1}"
        elif name not in _UNSIDED or (name == "points" and (_side(column) or column.round)):
            continue
        elif _side(column) == 2 or (_side(column) and not own_side):
            if name == "forfeit":
                raise Unreadable(
                    f'"{header[i]}" marks a forfeit for one side.', 'Use one column "forfeit", with 1 or 2.'
                )
            continue
        claims[name, column.round].append(i)

    fields = {}
    for field, positions in claims.items():
        best = _best(columns, positions)
        if len(best) > 1 and not ((columns[best[0]].weak and field[0] in ("table", "place")) or field[0] == "winner"):
            message = f'The headers "{header[best[0]]}" and "{header[best[1]]}" both mean {field[0]}.'
            raise Unreadable(message, _ALIAS_FIX.format(header[best[1]], IGNORED), value=header[best[1]])
        fields[field] = best[0]
    layout = _layout(fields, paired, own_side)
    _refuse_ambiguous(columns, header, fields, layout)
    fields = {field: i for field, i in fields.items() if _is_used(field, layout, fields, columns[i])}
    both = tuple(name[:2] for (name, _), i in fields.items() if name[:3] in _SCORES and not own_side and not sides[i])
    if scored:
        _require_scores(fields, both, layout, header)
    return Plan(layout, tuple(fields.items()), len(header), own_side, bool(decided), both)


def _layout(fields: dict[Field, int], paired: bool, own_side: bool) -> Layout:
    names = {name for name, _ in fields}
    if any(number and name in ("player_2", "pin_2", "table") for name, number in fields):
        return "columns per round"
    if paired:
        return "row per player and round" if own_side and "op_2" not in names else "row per game"
    return "row per player and round" if "table" in names and "round" in names else "final table"


def _is_used(field: Field, layout: Layout, fields: dict[Field, int], column: Column) -> bool:
    name, number = field
    if layout == "columns per round" and not number:
        return name[:3] not in _SCORES and name not in ("place", "round", "table", "winner")  # totals
    if layout == "final table":
        return (
            not number
            and not name.endswith("_2")
            and name not in ("table", "first_turn", "forfeit", "scenario", "winner")
        )
    if name == "table":
        return not any(other in ("player_2", "pin_2") for other, _ in fields)
    return name != "place" and (not number or layout == "columns per round")


def _refuse_ambiguous(columns: dict[int, Column], header: list[str], fields: dict[Field, int], layout: Layout) -> None:
    names = {name.removesuffix("_1") for name, _ in fields}
    for i, column in columns.items():
        options = _AMBIGUOUS.get(column.spelling, [])
        if column.quantity == "points" and options:
            if "op" not in names or (layout == "final table" and "tp" not in names):
                raise _ambiguous(header[i], "OP, TP, VP or army points", "op" if "op" not in names else "tp")
        elif options and options[0] not in names:
            raise _ambiguous(header[i], " or ".join(options), options[0])


def _require_scores(fields: dict[Field, int], both: tuple[str, ...], layout: Layout, header: list[str]) -> None:
    names = {name for name, _ in fields}
    written = ", ".join(f'"{cell}"' for cell in header if cell)
    fix = "Rename a header, or add a row such as `column,Your word,op` to aliases.csv."
    if not names & {"player_1", "pin_1"}:
        raise Unreadable(f"No column names the first player. The headers are {written}.", fix)
    if layout != "final table" and "op_1" not in names:
        raise Unreadable(f"No column holds the first player's OP. The headers are {written}.", fix)
    if layout == "row per game" and "op_2" not in names and "op" not in both:
        raise Unreadable(f"No column holds the second player's OP. The headers are {written}.", fix)
    if layout == "final table" and ("round" in names or not names & {"place", "tp_1"}):
        message = (
            f"No column names the opponent, and it is no final table with places or TP. The headers are {written}."
        )
        raise Unreadable(message, fix.replace(",op", ",opponent"))
