"""Fonts as values: read from and packed into the documented record, scaled, and our own."""

import enum
import functools
import struct
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox.calls import CallError, System
from machines.iigs.firmware.toolbox.quickdraw import art
from machines.iigs.firmware.toolbox.quickdraw.records import QuickDraw

SYSTEM_FAMILY = 0xFFFE
SYSTEM_FAMILY_NAME = b"Shaston"  # what programs ask for
SYSTEM_SIZE = 8
VERSION = 0x0101
MISSING = 256  # the code of the glyph that stands in for those that a font lacks
TALLEST = 512
_ABSENT = 0xFFFF
_PROPORTIONAL = 0x9000
# The offset in words to the second part, family, style, size, version and widest reach.
_HEADER = struct.Struct("<6H")
_STRIKE_HEADER = struct.Struct("<4H2h3H3hH")
_TABLE_OFFSET_AT = 16


class Style(enum.IntEnum):
    BOLD = 0x01
    ITALIC = 0x02
    UNDERLINE = 0x04
    OUTLINE = 0x08
    SHADOW = 0x10


class _Strike(NamedTuple):
    kind: int
    first: int
    last: int
    widest: int
    kern: int
    negative_descent: int
    width: int
    height: int
    table_offset: int
    ascent: int
    descent: int
    leading: int
    row_words: int


class Glyph(NamedTuple):
    advance: int
    left: int  # of its image, from the pen
    rows: tuple[str, ...]  # of "0" and "1"

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0


_NOTHING = Glyph(0, 0, ())


@dataclass(frozen=True, eq=False)
class Typeface:
    family: int
    style: int
    size: int
    ascent: int
    descent: int
    leading: int
    widest: int
    glyphs: Mapping[int, Glyph] = field(repr=False)

    @property
    def font_id(self) -> int:
        return self.family | (self.style & 0xFF) << 16 | (self.size & 0xFF) << 24

    @property
    def height(self) -> int:
        return self.ascent + self.descent

    @property
    def reach(self) -> int:
        """fbrExtent: how far from the pen a character can draw."""
        reaches = (max(g.advance, g.left + g.width, -g.left) for g in self.glyphs.values())
        return max(reaches, default=0)

    def glyph(self, code: int) -> Glyph:
        return self.glyphs.get(code) or self.glyphs.get(MISSING, _NOTHING)

    def scaled(self, size: int, factor: float) -> "Typeface":
        ascent, descent = max(round(self.ascent * factor), 1), round(self.descent * factor)
        rows = _stretch(self.ascent, ascent)
        rows += [self.ascent + row for row in _stretch(self.descent, descent)]

        def scale(glyph: Glyph) -> Glyph:
            columns = _stretch(glyph.width, round(glyph.width * factor))
            wider = ["".join([row[x] for x in columns]) for row in glyph.rows]
            image = tuple(wider[y] for y in rows if wider)
            return Glyph(round(glyph.advance * factor), round(glyph.left * factor), image)

        return replace(
            self, size=size, ascent=ascent, descent=descent,
            leading=round(self.leading * factor), widest=round(self.widest * factor),
            glyphs={code: scale(glyph) for code, glyph in self.glyphs.items()},
        )  # fmt: skip

    def pack(self) -> bytes:
        codes = [code for code in self.glyphs if code != MISSING] or [0]
        first, last = min(codes), max(codes)
        kern = min(0, *(glyph.left for glyph in self.glyphs.values()))
        rows, places, spacings = [""] * self.height, [], []
        for code in (*range(first, last + 1), MISSING):
            glyph = self.glyphs.get(code)
            places.append(len(rows[0]) & 0xFFFF)
            spacings.append(_spacing(glyph, kern))
            if glyph and glyph.rows:
                rows = [row + more for row, more in zip(rows, glyph.rows, strict=True)]
        words = len(rows[0]) // 16 + 1
        tables = [*places, len(rows[0]) & 0xFFFF, *spacings, _ABSENT]
        high, offset = divmod(5 + words * self.height + len(places) + 1, 0x10000)
        header = _HEADER.pack(7, self.family, self.style, self.size, VERSION, self.reach)
        strike = _Strike(
            _PROPORTIONAL, first, last, self.widest, kern, -self.descent, self.reach - kern,
            self.height, offset, self.ascent, self.descent, self.leading, words,
        )  # fmt: skip
        image = b"".join(int(row.ljust(16 * words, "0"), 2).to_bytes(2 * words) for row in rows)
        start = header + high.to_bytes(2, "little") + _STRIKE_HEADER.pack(*strike)
        return start + image + struct.pack(f"<{len(tables)}H", *tables)


def _spacing(glyph: Glyph | None, kern: int) -> int:
    return min(glyph.left - kern, 0xFE) << 8 | min(glyph.advance, 0xFF) if glyph else _ABSENT


def _stretch(length: int, to: int) -> list[int]:
    return [(2 * n + 1) * length // (2 * to) for n in range(to if length else 0)]


def _headers(data: bytes) -> tuple[int, _Strike]:
    """Where the second part starts, and its header."""
    start = 2 * _HEADER.unpack_from(data)[0]
    strike = _Strike(*_STRIKE_HEADER.unpack_from(data, start))
    if not (strike.first <= strike.last < MISSING and 0 < strike.height <= TALLEST):
        raise ValueError("the program's font is damaged")
    return start, strike


def _size_of(data: bytes) -> int:
    """Of the whole font, from its start."""
    start, strike = _headers(data)
    high = int.from_bytes(data[_HEADER.size : start][:2], "little")
    spacings = start + _TABLE_OFFSET_AT + 2 * (high << 16 | strike.table_offset)
    return spacings + 2 * (strike.last - strike.first + 2)


@functools.lru_cache(maxsize=32)
def unpack(data: bytes) -> Typeface:
    """Raises ValueError or struct.error if it is no font."""
    start, strike = _headers(data)
    count, row_bytes = strike.last - strike.first + 2, 2 * strike.row_words
    image = start + _STRIKE_HEADER.size
    places = struct.unpack_from(f"<{count + 1}H", data, image + row_bytes * strike.height)
    spacings = struct.unpack_from(f"<{count}H", data, _size_of(data) - 2 * count)
    starts = (image + y * row_bytes for y in range(strike.height))
    rows = [f"{int.from_bytes(data[at : at + row_bytes]):0{8 * row_bytes}b}" for at in starts]
    glyphs = {}
    for n, code in enumerate([*range(strike.first, strike.last + 1), MISSING]):
        if spacings[n] != _ABSENT:
            offset, advance = divmod(spacings[n], 0x100)
            picture = tuple([row[places[n] : places[n + 1]] for row in rows])
            glyphs[code] = Glyph(advance, offset + strike.kern, picture)
    _, family, style, size, _, _ = _HEADER.unpack_from(data)
    ascent = max(0, min(strike.ascent, strike.height))
    descent = strike.height - ascent
    return Typeface(family, style, size, ascent, descent, strike.leading, strike.widest, glyphs)


def typeface_in(system: System, handle: int) -> Typeface:
    """Read each time, since programs edit fonts and make up handles to them."""
    address = system.pointer(handle) if handle else 0
    if not address:
        raise CallError(heap.Error.HANDLE)
    start = system.memory.read(address, 2 * system.memory.word(address) + _STRIKE_HEADER.size)
    return unpack(system.memory.read(address, _size_of(start)))


def drawn(file: str, family: int, size: int, ascent: int, widest: int) -> Typeface:
    """One of ours. A drawing's name is its code in hexadecimal, and its width is its advance."""
    dots = str.maketrans(".#", "01")
    glyphs = {
        int(name, 16): Glyph(len(rows[0]), 0, tuple(row.translate(dots) for row in rows))
        for name, rows in art.drawings(file).items()
    }
    height = len(glyphs[MISSING].rows)
    glyphs |= dict.fromkeys(b"\0\r", Glyph(0, 0, ("",) * height))
    return Typeface(family, 0, size, ascent, height - ascent, 1, widest, glyphs)


@functools.cache
def built_in_typeface() -> Typeface:
    return drawn("system-font.txt", SYSTEM_FAMILY, SYSTEM_SIZE, ascent=7, widest=12)


def built_in_font(system: System) -> int:
    state = system.data(QuickDraw)
    if not state.built_in_font:
        packed = built_in_typeface().pack()
        state.built_in_font = heap.store(system, packed, attributes=heap.PERMANENT)
    return state.built_in_font


def system_font(system: System) -> int:
    return system.data(QuickDraw).system_font or built_in_font(system)
