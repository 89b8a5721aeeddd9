"""Regions as values: any set of pixels, as bands of rows that are alike.

In memory a region is its size and its bounds. Unless it is a rectangle, a list follows: each row
at which it changes, with the columns at which the change starts and stops.
"""

import array
import bisect
import functools
import itertools
import struct
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import TypeAlias

from machines.iigs.firmware.toolbox.quickdraw.geometry import LIMIT, NO_RECT, Point, Rect

Edges: TypeAlias = tuple[int, ...]  # where a row's runs start and stop, in turn
Band: TypeAlias = tuple[int, Edges]  # from that row down to the next band's

HEADER_SIZE = 10
LARGEST = 0xFFFF
_END = LIMIT
# Truth tables, with a bit for each of: in neither, in the first, in the second, in both.
_UNION, _INTERSECTION, _DIFFERENCE, _EITHER = 0b1110, 0b1000, 0b0010, 0b0110


@functools.lru_cache(maxsize=4096)
def _combine_edges(first: Edges, second: Edges, table: int) -> Edges:
    edges: list[int] = []
    for x in sorted({*first, *second}):
        case = bisect.bisect(first, x) & 1 | (bisect.bisect(second, x) & 1) << 1
        if (table >> case ^ len(edges)) & 1:
            edges.append(x)
    return tuple(edges)


class Region:
    """Immutable, and false when empty. `|`, `&`, `-` and `^` take a region or a rectangle."""

    def __init__(self, bands: Iterable[Band] = ()) -> None:
        """The last band must be empty."""
        kept: list[Band] = []
        before: Edges = ()
        for band in bands:
            if band[1] != before:
                kept.append(band)
                before = band[1]
        self.bands = tuple(kept)

    @staticmethod
    def of(shape: "Rect | Region") -> "Region":
        return shape if isinstance(shape, Region) else _of_rect(shape)

    @classmethod
    def from_changes(cls, changes: Mapping[int, Set[int]]) -> "Region":
        """Each point inverts all that is below it and to its right."""
        bands: list[Band] = []
        edges: set[int] = set()
        for y in sorted(changes):
            edges ^= changes[y]
            bands.append((y, tuple(sorted(edges))[: len(edges) & ~1]))
        return cls([*bands[:-1], (bands[-1][0], ())] if bands else ())

    @staticmethod
    @functools.lru_cache(maxsize=256)
    def unpack(data: bytes) -> "Region":
        if len(data) <= HEADER_SIZE:
            return Region.of(Rect.unpack(data.ljust(HEADER_SIZE, b"\0"), 2))
        words = iter(struct.unpack_from(f"<{(len(data) - HEADER_SIZE) // 2}h", data, HEADER_SIZE))
        rows = itertools.takewhile(_END.__gt__, words)
        return Region.from_changes({y: set(itertools.takewhile(_END.__gt__, words)) for y in rows})

    def pack(self) -> bytes:
        """The size is cut short if it is over LARGEST."""
        words: list[int] = []
        if not self.is_rect:
            before: Edges = ()
            for y, edges in (self & Rect(-LIMIT, -LIMIT, _END - 1, _END - 1)).bands:
                words += [y, *sorted({*before} ^ {*edges}), _END]
                before = edges
            words.append(_END)
        size = min(HEADER_SIZE + 2 * len(words), LARGEST).to_bytes(2, "little")
        return size + self.bounds.pack() + struct.pack(f"<{len(words)}h", *words)

    @functools.cached_property
    def bounds(self) -> Rect:
        rows = [edges for _, edges in self.bands if edges]
        if not rows:
            return NO_RECT
        left, right = min([edges[0] for edges in rows]), max([edges[-1] for edges in rows])
        return Rect(self.bands[0][0], left, self.bands[-1][0], right)

    @functools.cached_property
    def boxes(self) -> memoryview:
        """`rects`, for compiled code."""
        return memoryview(array.array("q", itertools.chain.from_iterable(self.rects())))

    @property
    def is_rect(self) -> bool:
        return not self.bands or (len(self.bands) == 2 and len(self.bands[0][1]) == 2)

    def rects(self) -> Iterator[Rect]:
        """From the top down."""
        for (top, edges), (bottom, _) in itertools.pairwise(self.bands):
            for n in range(0, len(edges), 2):
                yield Rect(top, edges[n], bottom, edges[n + 1])

    def edges_at(self, y: int) -> Edges:
        index = bisect.bisect_left(self.bands, (y + 1, ()))
        return self.bands[index - 1][1] if index else ()

    def contains(self, point: Point) -> bool:
        return bisect.bisect(self.edges_at(point.y), point.x) % 2 == 1

    def offset(self, right: int, down: int) -> "Region":
        if not (right or down):
            return self
        return Region([(y + down, tuple([x + right for x in edges])) for y, edges in self.bands])

    def inset(self, across: int, down: int) -> "Region":
        """Negative distances grow it."""
        return self._inset_along(across, 1, 0)._inset_along(down, 0, 1)

    def _inset_along(self, distance: int, right: int, down: int) -> "Region":
        table = _INTERSECTION if distance > 0 else _UNION
        region, reached = self, 0
        while reached < abs(distance):
            more = min(reached + 1, abs(distance) - reached)
            moved = region.offset(more * right, more * down)
            back = region.offset(-more * right, -more * down)
            region = region._combine(moved, table)._combine(back, table)
            reached += more
        return region

    def mapped(self, source: Rect, target: Rect) -> "Region":
        changes: dict[int, set[int]] = {}
        before: Edges = ()
        for y, edges in self.bands:
            for x in {*before} ^ {*edges}:
                point = Point(x, y).mapped(source, target)
                changes.setdefault(point.y, set()).symmetric_difference_update([point.x])
            before = edges
        return Region.from_changes(changes)

    def _combine(self, other: "Rect | Region", table: int) -> "Region":
        first, second = dict(self.bands), dict(Region.of(other).bands)
        ours: Edges = ()
        theirs: Edges = ()
        bands = []
        for y in sorted(first.keys() | second.keys()):
            ours, theirs = first.get(y, ours), second.get(y, theirs)
            bands.append((y, _combine_edges(ours, theirs, table)))
        return Region(bands)

    def __and__(self, other: "Rect | Region") -> "Region":
        if isinstance(other, Region):
            if not other.is_rect:
                return self._combine(other, _INTERSECTION)
            other = other.bounds
        shared = self.bounds & other
        if shared == self.bounds:
            return self
        return _of_rect(shared) if self.is_rect else self._combine(shared, _INTERSECTION)

    def __or__(self, other: "Rect | Region") -> "Region":
        return self._combine(other, _UNION)

    def __sub__(self, other: "Rect | Region") -> "Region":
        return self._combine(other, _DIFFERENCE)

    def __xor__(self, other: "Rect | Region") -> "Region":
        return self._combine(other, _EITHER)

    def __bool__(self) -> bool:
        return bool(self.bands)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Region) and self.bands == other.bands

    def __hash__(self) -> int:
        return hash(self.bands)

    def __repr__(self) -> str:
        return f"Region({self.bands})"


NO_REGION = Region()


def _of_rect(rect: Rect) -> Region:
    top, left, bottom, right = rect
    if top >= bottom or left >= right:
        return NO_REGION
    region = Region([(top, (left, right)), (bottom, ())])
    region.bounds = rect
    return region
