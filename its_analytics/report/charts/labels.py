"""Where the names of a scatter plot's points go, so that each is legible and plainly belongs to its own point."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from its_analytics.arrays import Floats
from its_analytics.report.charts.plots import SHORT_NAME

# All sizes are in pixels.
HEIGHT = 420
PADDING = 16
NARROW = 420  # names are cut in a plot that is narrower
_WIDTHS = (250, 480, 600)  # on a phone, in a desktop's column, and saved
_LETTER_WIDTH = 6.2
_CAPITAL_WIDTH = 8.5
_GAP = np.array([-4, 0, 4, 0])  # between two names on one line
_LINE_HEIGHT = 12
_DOT_RADIUS = 5.5
_CLEARANCE = np.array([-6, -2, 6, 2])  # a name without a line needs this room around it, or it seems another point's

# What a spot costs if the name would cover another name, or leave the plot. Covering a point costs 1.
_COVERS_A_NAME = 4
_OUTSIDE = 8


class Spot(NamedTuple):
    """Where a name stands, measured from its point."""

    dx: float
    dy: float
    align: str

    @property
    def is_far(self) -> bool:
        """Whether the name needs a line to its point."""
        return math.hypot(self.dx, self.dy) > 13


# The nearest come first.
_SPOTS = [Spot(8, 0, "left"), Spot(-8, 0, "right"), Spot(0, -12, "center"), Spot(0, 12, "center")]
_SPOTS += [
    Spot(side * dx, way * dy, "left" if side > 0 else "right")
    for dy in range(13, 131, 13)
    for dx in (10, 40)
    for way in (-1, 1)
    for side in (1, -1)
]
_EASY_SPOTS = 12  # an optional name may take only one of this many nearest spots


def _length(name: str, width: int) -> float:
    """The room that a name takes, as `plots.short_name` shows it in a plot of this width."""
    if width < NARROW and len(name) > SHORT_NAME:
        name = re.sub("^.* of (the )?", "…", name)[:SHORT_NAME]
    return sum(_CAPITAL_WIDTH if letter.isupper() or letter == "…" else _LETTER_WIDTH for letter in name)


def _overlaps(boxes: Floats, others: Floats) -> Floats:
    """How many of the others each box touches. A box is left, top, right and bottom."""
    meet = (boxes[:, None, :2] < others[:, 2:]) & (boxes[:, None, 2:] > others[:, :2])
    return np.asarray(meet.all(axis=2).sum(axis=1))


class _Canvas:
    """The plot at one width, with its points and the names that are placed so far."""

    def __init__(self, width: int, across: Floats, down: Floats) -> None:
        self.width = width
        self.x = x = PADDING + across * (width - 2 * PADDING)
        self.y = y = PADDING + down * (HEIGHT - 2 * PADDING)
        self.dots = np.column_stack([x - _DOT_RADIUS, y - _DOT_RADIUS, x + _DOT_RADIUS, y + _DOT_RADIUS])
        self.names = np.empty((0, 4))

    def boxes(self, point: int, name: str) -> Floats:
        """The box that the name would fill in each of the spots."""
        length = _length(name, self.width)
        share_before = np.array([{"left": 0, "center": 0.5, "right": 1}[spot.align] for spot in _SPOTS])
        left = self.x[point] + np.array([spot.dx for spot in _SPOTS]) - share_before * length
        top = self.y[point] + np.array([spot.dy for spot in _SPOTS]) - _LINE_HEIGHT / 2
        return np.column_stack([left, top, left + length, top + _LINE_HEIGHT])

    def costs(self, point: int, name: str) -> Floats:
        """How badly the name would fit in each of the spots."""
        boxes = self.boxes(point, name)
        left, top, right, _ = boxes.T
        outside = (left < 0) | (right > self.width + 8) | (top < 0) | (top > HEIGHT - _LINE_HEIGHT)
        other_dots = np.delete(self.dots, point, axis=0)
        crowded = _overlaps(boxes + _CLEARANCE, other_dots) * [not spot.is_far for spot in _SPOTS]
        covered = _overlaps(boxes, other_dots) + _COVERS_A_NAME * _overlaps(boxes + _GAP, self.names)
        return np.asarray(covered + crowded + _OUTSIDE * outside)

    def place(self, point: int, name: str, spot: int) -> None:
        self.names = np.vstack([self.names, self.boxes(point, name)[spot]])


def place_names(names: Sequence[str], across: Floats, down: Floats, needed: Sequence[bool]) -> list[Spot | None]:
    """Gives each point the spot for its name that fits best at all widths.

    The more important points come first, and their positions run from 0 to 1. A name that is not `needed` is left
    out unless a spot close by is free.
    """
    canvases = [_Canvas(width, across, down) for width in _WIDTHS]
    spots: list[Spot | None] = []
    for point, name in enumerate(names):
        costs = np.sum([canvas.costs(point, name) for canvas in canvases], axis=0)
        if not needed[point]:
            costs = costs[:_EASY_SPOTS]
        best = int(costs.argmin())
        if needed[point] or costs[best] == 0:
            spots.append(_SPOTS[best])
            for canvas in canvases:
                canvas.place(point, name, best)
        else:
            spots.append(None)
    return spots
