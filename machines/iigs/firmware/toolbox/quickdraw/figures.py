"""The pixels of each curved or slanted shape, as a region."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from machines.core.lines import along
from machines.iigs.firmware.toolbox.quickdraw.geometry import Point, Rect
from machines.iigs.firmware.toolbox.quickdraw.regions import NO_REGION, Region

FULL_CIRCLE = 360
_EIGHTH = FULL_CIRCLE // 8


@functools.lru_cache(maxsize=256)
def round_rect(rect: Rect, oval: Point) -> Region:
    """A pixel is inside if its centre is. An oval is the case in which `oval` is the whole size."""
    width, height = min(oval.x, rect.width), min(oval.y, rect.height)
    if width <= 0 or height <= 0:
        return Region.of(rect)
    edges = []
    for row in range((height + 1) // 2):
        rise = height - 2 * row - 1
        chord = math.isqrt(width * width * (height * height - rise * rise)) // height
        indent = min((width - chord) // 2, (rect.width - 1) // 2)
        edges.append((rect.left + indent, rect.right - indent))
    upper = [(rect.top + row, each) for row, each in enumerate(edges)]
    lower = [(rect.bottom - 1 - row, each) for row, each in enumerate(edges[: height // 2])]
    return Region([*upper, *reversed(lower), (rect.bottom, ())])


def ring(rect: Rect, oval: Point, pen: Point) -> Region:
    """The frame of a round rectangle, which lies just inside it."""
    inner = round_rect(rect.inset(*pen), oval.offset(-2 * pen.x, -2 * pen.y))
    return round_rect(rect, oval) - inner


def enclosed(lines: Iterable[tuple[Point, Point]]) -> Region:
    """What closed loops of lines surround an odd number of times."""
    changes: defaultdict[int, set[int]] = defaultdict(set)
    for start, end in lines:
        (x, top), (last_x, bottom) = (start, end) if start.y < end.y else (end, start)
        across, down = last_x - x, bottom - top
        before: set[int] = set()
        for row in range(down if across else min(down, 1)):
            now = {x + along(2 * row + 1, 2 * down, across)}  # at the middle of the row
            if now != before:
                changes[top + row] ^= now ^ before
                before = now
        changes[bottom] ^= before
    return Region.from_changes(changes)


def polygon(points: Sequence[Point]) -> Region:
    return enclosed(itertools.pairwise([*points, *points[:1]]))


@functools.lru_cache(maxsize=64)
def wedge(rect: Rect, start: int, sweep: int) -> Region:
    """Degrees go clockwise from the top, and are stretched so that 45 meets the corner."""
    if rect.is_empty or not sweep:
        return NO_REGION
    if abs(sweep) >= FULL_CIRCLE:
        return Region.of(rect)
    first, last = sorted((start, start + sweep))
    centre = Point(rect.left + rect.width // 2, rect.top + rect.height // 2)
    rim = [
        centre.offset(round(rect.width * math.sin(angle)), round(-rect.height * math.cos(angle)))
        for angle in map(math.radians, [*range(first, last, _EIGHTH), last])
    ]
    return polygon([centre, *rim]) & rect
