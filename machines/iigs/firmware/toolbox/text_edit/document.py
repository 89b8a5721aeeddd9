"""The text, its styles and its ruler, and the forms in which programs give and get them."""

import enum
import itertools
import struct
from dataclasses import dataclass, field
from typing import NamedTuple

from machines.iigs.firmware.toolbox.editing import Span

MOST_STYLES = 256
_STYLE = struct.Struct("<IHHI")
_RULER = struct.Struct("<hhhhhHIH")
_RUN = struct.Struct("<II")
_END_OF_TABS = b"\xff\xff"
PLAIN_RULER = _RULER.pack(0, 0, 0, 0, 0, 0, 0, 1) + struct.pack("<H", 64) + 2 * _END_OF_TABS


class Style(NamedTuple):
    font: int  # a font ID: the family, then the face and the size in a byte each
    fore: int = 0x0000
    back: int = 0xFFFF
    user_data: int = 0

    @classmethod
    def unpack(cls, data: bytes) -> "Style":
        return cls(*_STYLE.unpack(data[: _STYLE.size].ljust(_STYLE.size, b"\0")))

    def pack(self) -> bytes:
        return _STYLE.pack(*self)


STYLE_SIZE = _STYLE.size


class Tabs(enum.IntEnum):
    NONE = 0
    REGULAR = 1
    LISTED = 2


class Ruler(NamedTuple):
    margin: int
    indent: int  # of a paragraph's first line
    right: int
    justification: int
    spacing: int
    tabs: int
    stops: tuple[int, ...]
    size: int

    @classmethod
    def unpack(cls, data: bytes) -> "Ruler":
        data = data.ljust(_RULER.size + 2, b"\0")
        *margins, _, _, tabs = _RULER.unpack_from(data)
        words = [word for (word,) in struct.iter_unpack("<h", data[_RULER.size : len(data) & -2])]
        stops, size = words[:1], _RULER.size + 2 * (tabs == Tabs.REGULAR)
        if tabs == Tabs.LISTED:
            listed = words[: words.index(-1)] if -1 in words else words
            stops, size = listed[1::2], _RULER.size + 2 * len(listed) + 2
        return cls(*margins, tabs, tuple(stops), size)  # type: ignore[call-arg]

    def after_tab(self, x: int) -> int | None:
        if self.tabs == Tabs.REGULAR and self.stops[0] > 0:
            return x - x % self.stops[0] + self.stops[0]
        return (
            next((stop for stop in self.stops if stop > x), None)
            if self.tabs == Tabs.LISTED
            else None
        )


@dataclass
class Document:
    text: bytes = b""
    marks: bytes = b""  # for each character, the index of its style
    styles: list[tuple[int, int, int, int]] = field(default_factory=list)
    ruler: bytes = PLAIN_RULER
    next_mark: int = 0  # for what is typed next

    def mark_of(self, style: Style) -> int:
        if style not in self.styles and len(self.styles) < MOST_STYLES:
            self.styles.append(style)
        return self.styles.index(style) if style in self.styles else 0

    def style(self, mark: int) -> Style:
        return Style(*self.styles[mark])

    def runs(self, span: Span) -> list[tuple[int, int]]:
        """Each run's mark and length."""
        marks = self.marks[span.start : span.end]
        return [(mark, sum(1 for _ in run)) for mark, run in itertools.groupby(marks)]

    def replace(self, span: Span, text: bytes, marks: bytes = b"") -> None:
        """Text without marks of its own takes the last of them, or the next style."""
        marks = marks[: len(text)].ljust(len(text), marks[-1:] or bytes([self.next_mark]))
        self.text = self.text[: span.start] + text + self.text[span.end :]
        self.marks = self.marks[: span.start] + marks + self.marks[span.end :]

    def read_format(self, data: bytes, most: int) -> tuple[bytes, bytes]:
        """A TEFormat's ruler, and its marks for up to that many characters."""
        place, parts = 2, []
        for unit in (1, 1, _RUN.size):
            size = int.from_bytes(data[place : place + 4], "little") * unit
            parts.append(data[place + 4 : place + 4 + size])
            place += 4 + size
        ruler, styles, runs = parts
        marks = bytearray()
        for length, offset in _RUN.iter_unpack(runs[: len(runs) & -_RUN.size]):
            mark = self.mark_of(Style.unpack(styles[offset : offset + STYLE_SIZE]))
            marks += bytes([mark]) * max(min(length, most + 1 - len(marks)), not marks)
        return ruler, bytes(marks)

    def format(self, span: Span) -> bytes:
        runs = self.runs(span) or [(self.next_mark, 0)]
        used = list(dict.fromkeys(mark for mark, _ in runs))
        styles = b"".join(self.style(mark).pack() for mark in used)
        items = b"".join(_RUN.pack(length, used.index(mark) * STYLE_SIZE) for mark, length in runs)
        parts = ((len(self.ruler), self.ruler), (len(styles), styles), (len(runs), items))
        return bytes(2) + b"".join(struct.pack("<I", count) + part for count, part in parts)
