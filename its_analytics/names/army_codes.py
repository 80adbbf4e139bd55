"""The codes by which players share an army list."""

import base64
import io
import re
from typing import NamedTuple
from urllib.parse import unquote

_SHORTEST = 12  # characters: no faction's name is mistaken for a code
_LINK = re.compile(r".*/army/list/|[?#].*")


class ArmyList(NamedTuple):
    army_id: int
    slug: str
    points: int


def _number(stream: io.BytesIO) -> int:
    """One byte; or, if its top bit is set, two big-endian bytes without that bit."""
    first = stream.read(1)[0]
    return first if first < 0x80 else (first - 0x80) << 8 | stream.read(1)[0]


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
    return ArmyList(army_id, slug, points) if re.fullmatch(r"[a-z][a-z0-9_.'-]+", slug) else None


def lists_in(text: str) -> list[ArmyList]:
    """A player may bring two lists, and write both in one cell."""
    return list(filter(None, map(decode, re.split(r"[\s|,;]+", text))))
