"""Points and rectangles as values. Coordinates lie between pixels, so a far edge is outside."""

import struct
from typing import NamedTuple

from machines.core.lines import along

_PAIR, _SIGNED_PAIR = struct.Struct("<2H"), struct.Struct("<2h")
_FOUR, _SIGNED_FOUR = struct.Struct("<4H"), struct.Struct("<4h")
LIMIT = 0x3FFF  # of the drawing space, in each direction


def _scaled(length: int, source: int, target: int) -> int:
    return along(length, source, target) if source else length


class Point(NamedTuple):
    """In memory `y` comes first."""

    x: int
    y: int

    @classmethod
    def unpack(cls, data: bytes, at: int = 0) -> "Point":
        y, x = _SIGNED_PAIR.unpack_from(data, at)
        return cls(x, y)

    def pack(self) -> bytes:
        return _PAIR.pack(self.y & 0xFFFF, self.x & 0xFFFF)

    def offset(self, right: int, down: int) -> "Point":
        return Point(self.x + right, self.y + down)

    def scaled(self, source: "Rect", target: "Rect") -> "Point":
        """As a width and a height."""
        return Point(
            _scaled(self.x, source.width, target.width),
            _scaled(self.y, source.height, target.height),
        )

    def mapped(self, source: "Rect", target: "Rect") -> "Point":
        within = self.offset(-source.left, -source.top)
        return within.scaled(source, target).offset(target.left, target.top)


class Rect(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def unpack(cls, data: bytes, at: int = 0) -> "Rect":
        return cls(*_SIGNED_FOUR.unpack_from(data, at))

    @classmethod
    def at(cls, x: int, y: int, width: int, height: int) -> "Rect":
        return cls(y, x, y + height, x + width)

    def pack(self) -> bytes:
        return _FOUR.pack(*[edge & 0xFFFF for edge in self])

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def corner(self) -> Point:
        return Point(self.left, self.top)

    @property
    def is_empty(self) -> bool:
        return self.top >= self.bottom or self.left >= self.right

    def offset(self, right: int, down: int) -> "Rect":
        return Rect(self.top + down, self.left + right, self.bottom + down, self.right + right)

    def inset(self, across: int, down: int) -> "Rect":
        return Rect(self.top + down, self.left + across, self.bottom - down, self.right - across)

    def contains(self, point: Point) -> bool:
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        return self & other is not NO_RECT

    def mapped(self, source: "Rect", target: "Rect") -> "Rect":
        left, top = self.corner.mapped(source, target)
        right, bottom = Point(self.right, self.bottom).mapped(source, target)
        return Rect(top, left, bottom, right)

    def __and__(self, other: "Rect") -> "Rect":
        top, left, bottom, right = self
        top, left = max(top, other[0]), max(left, other[1])
        bottom, right = min(bottom, other[2]), min(right, other[3])
        return Rect(top, left, bottom, right) if top < bottom and left < right else NO_RECT

    def __or__(self, other: "Rect") -> "Rect":
        """The smallest rectangle around both."""
        top, left = min(self.top, other.top), min(self.left, other.left)
        return Rect(top, left, max(self.bottom, other.bottom), max(self.right, other.right))


NO_RECT = Rect(0, 0, 0, 0)
EVERYWHERE = Rect(-LIMIT, -LIMIT, LIMIT, LIMIT)
