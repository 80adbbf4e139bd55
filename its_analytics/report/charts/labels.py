"""Where the names of a scatter plot's points go, so that each is legible and plainly belongs to its own point."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from its_analytics.arrays import Floats
from its_analytics.report.charts.plots import SHORT_NAME

HEIGHT, PADDING, NARROW = 420, 16, 420  # pixels; names are cut in a plot narrower than that
_WIDTHS = (250, 480, 600)  # on a phone, in a desktop's column, and saved
_LETTER, _LINE, _DOT = 6.2, 12, 5.5


class Spot(NamedTuple):
    """From the point, in pixels."""

    dx: float
    dy: float
    align: str

    @property
    def is_far(self) -> bool:
        """It then needs a line to its point."""
        return math.hypot(self.dx, self.dy) > 13


_SPOTS = [Spot(8, 0, "left"), Spot(-8, 0, "right"), Spot(0, -12, "center"), Spot(0, 12, "center")]
_SPOTS += [
    Spot(side * dx, way * dy, "left" if side > 0 else "right")
    for dy in range(13, 131, 13)
    for dx in (10, 40)
    for way in (-1, 1)
    for side in (1, -1)
]


def _letters(name: str, width: int) -> int:
    return (
        min(len(re.sub("^.* of (the )?", "…", name)), SHORT_NAME)
        if width < NARROW and len(name) > SHORT_NAME
        else len(name)
    )


def _overlaps(boxes: Floats, others: Floats) -> Floats:
    """How many of the others each box touches. A box is left, top, right and bottom."""
    meet = (boxes[:, None, :2] < others[:, 2:]) & (boxes[:, None, 2:] > others[:, :2])
    return np.asarray(meet.all(axis=2).sum(axis=1))


def place_names(names: Sequence[str], across: Floats, down: Floats, needed: Sequence[bool]) -> list[Spot | None]:
    """Points lie from 0 to 1, the more important first. One that is not `needed` is named only where that is easy."""
    dx, dy = (np.array([spot[axis] for spot in _SPOTS], float) for axis in (0, 1))
    before = np.array([{"left": 0, "center": 0.5, "right": 1}[spot.align] for spot in _SPOTS])
    y = PADDING + down * (HEIGHT - 2 * PADDING)
    xs = {width: PADDING + across * (width - 2 * PADDING) for width in _WIDTHS}
    dots = {width: np.column_stack([x - _DOT, y - _DOT, x + _DOT, y + _DOT]) for width, x in xs.items()}
    taken, spots = {width: np.empty((0, 4)) for width in _WIDTHS}, []
    for n, name in enumerate(names):
        boxes, faults, near = {}, np.zeros(len(_SPOTS)), np.zeros(len(_SPOTS))
        for width, x in xs.items():
            length = _LETTER * _letters(name, width)
            left, top = x[n] + dx - before * length, y[n] + dy - _LINE / 2
            box = boxes[width] = np.column_stack([left, top, left + length, top + _LINE])
            others, outside = (
                np.delete(dots[width], n, axis=0),
                (left < 0) | (left + length > width + 8) | (top < 0) | (top > HEIGHT - _LINE),
            )
            faults += _overlaps(box, others) + 4 * _overlaps(box, taken[width]) + 8 * outside
            near += _overlaps(box + np.array([-6, -2, 6, 2]), others)  # without a line, it could be that point's name
        faults += near * [not spot.is_far for spot in _SPOTS]
        best = int((faults if needed[n] else faults[:12]).argmin())
        spots.append(_SPOTS[best] if needed[n] or not faults[best] else None)
        if spots[-1]:
            taken = {width: np.vstack([taken[width], boxes[width][best]]) for width in _WIDTHS}
    return spots
