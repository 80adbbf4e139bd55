"""The Official Tournament Manager's event file. Its games and byes, in order, are rows 1, 2 and so on.

We know the format only at second hand. So we refuse or report anything unexpected, and never guess.
"""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeVar

from its_analytics.ingest.read.limits import Unreadable, check_limit
from its_analytics.ingest.read.sheet import Caveat, Sheet, as_text, join_rows
from its_analytics.text import fold

T = TypeVar("T")
Cells = dict[str, object]

MANAGERS_FILE = "the official manager's JSON"
_SIDE = ("player", "pin", "faction", "army code", "op", "vp")
_HEADER = ["event", "date", "army points", "rounds", "round", "scenario", *(f"{n} {s}" for s in (1, 2) for n in _SIDE)]
_KINDS = {str: "text", int: "whole", list: "list", dict: "object"}
_ARMY_POINTS = range(50, 1001, 5)
_MILLISECONDS = range(10**12, 7 * 10**12)  # from 2001 to 2191


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:60]


def _differs(path: str, value: object, expected: str) -> Unreadable:
    return Unreadable("otm_differs", path=path, found=_shown(value), why=expected)


def _checked(value: Any, kind: type[T], path: str, optional: bool = False) -> T:
    if value is None and optional:
        return kind()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise _differs(path, value, _KINDS[kind])
    return value


def _objects(value: Any, path: str, optional: bool = False) -> Iterator[tuple[str, dict[str, Any]]]:
    for n, item in enumerate(_checked(value, list, path, optional)):
        yield f"{path}[{n}]", _checked(item, dict, f"{path}[{n}]")


def _holds_identity(value: Any) -> bool:
    if isinstance(value, dict):
        return "identityId" in value or any(map(_holds_identity, value.values()))
    return isinstance(value, list) and any(map(_holds_identity, value))


def is_event_file(document: Any) -> bool:
    return isinstance(document, dict) and _holds_identity([document.get("playerList"), document.get("rounds")])


def _players(event: dict[str, Any]) -> dict[str, Cells]:
    players: dict[str, Cells] = {}
    people = Counter[str]()
    for path, entry in _objects(event.get("playerList"), "playerList"):
        identity = _checked(entry.get("identityId"), str, f"{path}.identityId")
        nick, pin = (_checked(entry.get(key), str, f"{path}.{key}", optional=True) for key in ("nick", "pin"))
        lists = _checked(entry.get("lists"), dict, f"{path}.lists", optional=True)
        codes = _checked(lists.get("codes"), list, f"{path}.lists.codes", optional=True)
        people[person := fold(pin or nick)] += 1
        if identity in players or not person or people[person] > 1:
            raise _differs(path, nick or pin or identity, "person")
        players[identity] = {
            "player": nick,
            "pin": pin,
            "faction": _checked(lists.get("faction"), str, f"{path}.lists.faction", optional=True),
            "army code": " ".join(_checked(code, str, f"{path}.lists.codes", optional=True) for code in codes),
        }
    return players


def _player(identity: Any, path: str, players: dict[str, Cells]) -> Cells:
    if _checked(identity, str, path) not in players:
        raise _differs(path, identity, "identity")
    return players[identity]


def _side(value: Any, path: str, players: dict[str, Cells], unread: dict[str, object]) -> Cells:
    side, scores = _checked(value, dict, path), Cells()
    for place, point in _objects(side.get("points"), f"{path}.points", optional=True):
        code = _checked(point.get("code"), str, f"{place}.code")
        if code not in ("OP", "VP"):
            unread.setdefault("points[].code", code)
        elif code.lower() in scores:
            raise _differs(place, code, "once")
        else:
            scores[code.lower()] = _checked(point.get("value"), int, f"{place}.value")
    return _player(side.get("identityId"), f"{path}.identityId", players) | scores


def _games(event: dict[str, Any], unread: dict[str, object]) -> Iterator[Cells]:
    players = _players(event)
    for number, (path, each) in enumerate(_objects(event.get("rounds"), "rounds"), 1):
        about: Cells = {"round": number, "scenario": _checked(each.get("round"), str, f"{path}.round", optional=True)}
        pairs = [
            [_side(match.get(key), f"{place}.{key}", players, unread) for key in ("player1", "player2")]
            for place, match in _objects(each.get("matches"), f"{path}.matches")
        ]
        if each.get("bye") not in ("", None):
            pairs.append([_player(each["bye"], f"{path}.bye", players), {"player": "BYE"}])
        for pair in pairs:
            yield about | {f"{name} {n}": cell for n, side in enumerate(pair, 1) for name, cell in side.items()}


def read_event_file(event: dict[str, Any], max_size: int) -> Sheet:
    """`max_size` is how many characters its cells may take."""
    if (moment := _checked(event.get("date"), int, "date")) not in _MILLISECONDS:
        raise _differs("date", moment, "milliseconds")
    facts: Cells = {
        "event": _checked(event.get("name"), str, "name"),
        "date": moment,
    }
    caveats = []
    if event.get("tier") in _ARMY_POINTS:
        facts["army points"] = event["tier"]
    else:
        caveats.append(Caveat("otm_tier", {"tier": _shown(event.get("tier"))}, "points"))
    unread = {key: event[key] for key in ("operation", "extras") if event.get(key)}
    games = list(_games(event, unread))
    if games and games[-1]["round"] != len(event["rounds"]):  # later rounds are not yet paired
        facts["rounds"] = len(event["rounds"])
    rows = [[as_text((facts | game).get(name)) for name in _HEADER] for game in games]
    check_limit(sum(len(cell) for row in rows for cell in row), max_size, "unpacked")
    for key, value in unread.items():
        code = "otm_extras" if key == "extras" else "otm_unread"
        caveats.append(Caveat(code, {"key": key, "found": _shown(value)}, "extras"))
    return Sheet(join_rows([_HEADER, *rows]), MANAGERS_FILE, first_row=0, caveats=tuple(caveats))
