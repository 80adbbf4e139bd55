"""The codes by which players share an army list."""

import base64
import io
import re
from typing import NamedTuple
from urllib.parse import unquote

_SHORTEST = 12  # in characters, so that a faction's name is not mistaken for a code
_LINK = re.compile(r".*/army/list/|[?#].*")
_SLUG = re.compile(r"[a-z][a-z0-9_.'-]+")


class Member(NamedTuple):
    unit: int
    group: int  # of the unit's profiles
    option: int


class ArmyList(NamedTuple):
    army_id: int
    slug: str
    points: int
    groups: tuple[tuple[Member, ...], ...] = ()  # the combat groups; none if that part of the code is damaged


def _number(stream: io.BytesIO) -> int:
    """One byte; or, if its top bit is set, two big-endian bytes without that bit."""
    first = stream.read(1)[0]
    return first if first < 0x80 else (first - 0x80) << 8 | stream.read(1)[0]


def _expect(stream: io.BytesIO, *allowed: int) -> int:
    if (number := _number(stream)) not in allowed:
        raise ValueError(number)
    return number


def _member(stream: io.BytesIO) -> Member:
    member = Member(_number(stream), _number(stream), _number(stream))
    _expect(stream, 0)
    return member


def _combat_group(stream: io.BytesIO) -> tuple[Member, ...]:
    """In version 0, each member follows its position. In version 1, each follows a 0."""
    _number(stream)  # the group's own number
    if _expect(stream, 0, 1) == 0:
        members = []
        for _ in range(_number(stream)):
            _number(stream)
            members.append(_member(stream))
        return tuple(members)
    _expect(stream, 0, 1)  # whether they are reinforcements
    size = _number(stream)
    _expect(stream, 0)
    members = []
    for position in range(size):
        if position:
            _expect(stream, 0)
        members.append(_member(stream))
    return tuple(members)


def _combat_groups(stream: io.BytesIO) -> tuple[tuple[Member, ...], ...]:
    try:
        groups = tuple(_combat_group(stream) for _ in range(_number(stream)))
    except (ValueError, IndexError):
        return ()
    return groups if any(groups) and not stream.read().strip(b"\0") else ()


def decode(text: str) -> ArmyList | None:
    """Reads a code or a link. A code starts with the Army id, the army's slug, the list's name and the points."""
    code = unquote(_LINK.sub("", text.strip())).rstrip("=")
    if len(code) < _SHORTEST:
        return None
    try:
        stream = io.BytesIO(base64.b64decode(code + "=" * (-len(code) % 4), altchars=b"-_", validate=True))
        army_id = _number(stream)
        slug = stream.read(_number(stream)).decode("ascii")
        stream.read(_number(stream))  # skips the list's name
        points = _number(stream)
    except (ValueError, IndexError):
        return None
    return ArmyList(army_id, slug, points, _combat_groups(stream)) if _SLUG.fullmatch(slug) else None


def pieces_of(text: str) -> list[str]:
    """Splits a cell into possible codes, as a player may write two lists in one cell."""
    return list(filter(None, re.split(r"[\s|,;<>]+", text)))


def looks_like_a_code(text: str) -> bool:
    """Whether the text looks like a code, even a damaged one. Codes change case more often than names do."""
    runs = re.findall(r"[A-Za-z0-9+/%]{16,}", text)
    return "/army/list" in text or any(len(re.findall("[a-z0-9][A-Z]", run)) > 3 for run in runs)


def lists_in(text: str) -> list[ArmyList]:
    return list(filter(None, map(decode, pieces_of(text))))
