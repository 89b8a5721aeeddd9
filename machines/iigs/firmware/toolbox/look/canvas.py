"""Boxes, text and our drawings, in the colours of the Toolbox's colour tables.

A colour is four bits: a pixel in 320 mode, and a dithered pair in 640.
"""

import contextlib
import functools
from collections.abc import Iterator

from machines.iigs.firmware.toolbox import quickdraw
from machines.iigs.firmware.toolbox.calls import System
from machines.iigs.firmware.toolbox.quickdraw import GrafPort, Mode, Point, Rect, Region, art
from machines.iigs.firmware.toolbox.quickdraw.records import MODE_640

BLACK, WHITE = 0x0, 0xF
BLACK_ON_WHITE, WHITE_ON_BLACK = 0xF0, 0x0F  # a table's word: the background, then the foreground
WHOLE_WORD_COLOURS = 0x0004  # in a port's font flags
# In the standard colour tables of 320 and 640 mode.
_COLOURS = {"r": (0x7, 0x4), "y": (0x9, 0xE), "g": (0xA, 0x8), "b": (0x4, 0x1)}
_PATTERN_ROW = 4  # bytes


def foreground(word: int) -> int:
    return word & 0xF


def background(word: int) -> int:
    return word >> 4 & 0xF


def dot_width(system: System) -> int:
    """How many pixels look as wide as a line is high."""
    return 2 if quickdraw.is_640(system) else 1


def woven(first: int, second: int) -> bytes:
    """A chequered pattern of two colours."""
    rows = [first << 4 | second] * _PATTERN_ROW + [second << 4 | first] * _PATTERN_ROW
    return bytes(rows) * 4


def size_of(name: str) -> Point:
    """Of a drawing, in dots."""
    rows = art.drawings("desktop.txt")[name]
    return Point(len(rows[0]), len(rows))


@functools.cache
def _image(name: str, is_640: bool, ink: int, paper: int) -> tuple[int, bytes, bytes]:
    rows = [row + "." * (len(row) % 2) for row in art.drawings("desktop.txt")[name]]
    colours = {sign: both[is_640] for sign, both in _COLOURS.items()} | {"#": ink, "o": paper}
    dots = "".join(rows)
    image = bytes.fromhex("".join(f"{colours.get(sign, 0):x}" for sign in dots))
    mask = bytes.fromhex("".join("0" if sign == "." else "f" for sign in dots))
    return len(rows[0]) // 2, image, mask


class Canvas:
    def __init__(self, system: System, port: GrafPort) -> None:
        self.system, self.port = system, port
        self.dot = 2 if port.scb & MODE_640 else 1
        port.pen_size, port.pen_mode = Point(self.dot, 1), Mode.COPY
        port.pen_mask, port.text_mode, port.text_face = quickdraw.FULL_MASK, Mode.FORE, 0

    def fill(self, shape: Rect | Region, colour: int | bytes) -> None:
        """With a colour or a pattern."""
        pattern = quickdraw.dithered(colour) if isinstance(colour, int) else colour
        if isinstance(shape, Rect):
            quickdraw.fill_rect(self.system, shape, pattern)
        else:
            quickdraw.fill_rgn(self.system, shape, pattern)

    def erase(self, shape: Rect | Region) -> None:
        self.fill(shape, self.port.back_pattern)

    def invert(self, rect: Rect) -> None:
        quickdraw.invert_rect(self.system, rect)

    def frame(self, rect: Rect, colour: int, thickness: int = 1) -> None:
        self.fill(Region.of(rect) - rect.inset(thickness * self.dot, thickness), colour)

    def box(self, rect: Rect, outline: int, inside: int | bytes) -> None:
        self.fill(rect.inset(self.dot, 1), inside)
        self.frame(rect, outline)

    def fill_round(self, rect: Rect, corner: int, colour: int) -> None:
        pattern = quickdraw.dithered(colour)
        quickdraw.fill_r_rect(self.system, rect, corner * self.dot, corner, pattern)

    def frame_round(self, rect: Rect, corner: int, colour: int) -> None:
        self.port.pen_pattern = quickdraw.dithered(colour)
        quickdraw.frame_r_rect(self.system, rect, corner * self.dot, corner)

    def dim(self, rect: Rect, colour: int) -> None:
        """Lets the background colour through every other pixel."""
        self.port.pen_mask = quickdraw.GREY_MASK
        self.fill(rect, colour)
        self.port.pen_mask = quickdraw.FULL_MASK

    def outline(self, rect: Rect, pattern: bytes) -> None:
        """Drawing it again removes it."""
        self.port.pen_pattern, self.port.pen_mode = pattern, Mode.XOR
        quickdraw.frame_rect(self.system, rect)
        self.port.pen_mode = Mode.COPY

    def width_of(self, text: bytes, face: int = 0) -> int:
        self.port.text_face = face
        return quickdraw.width_of(self.system, text)

    @property
    def text_height(self) -> int:
        font = quickdraw.font_info(self.system)
        return font.ascent + font.descent

    def text(self, x: int, row: Rect, text: bytes, colour: int, face: int = 0) -> None:
        """Midway between the row's top and bottom, over what is there."""
        port, font = self.port, quickdraw.font_info(self.system)
        baseline = row.top + (row.height - font.ascent - font.descent + 1) // 2 + font.ascent
        port.pen, port.text_face = Point(x, baseline), face
        port.font_flags |= WHOLE_WORD_COLOURS
        port.fore_colour = colour * 0x1111
        quickdraw.draw_string(self.system, text)

    def centred_text(self, rect: Rect, text: bytes, colour: int) -> None:
        self.text(rect.left + (rect.width - self.width_of(text) + 1) // 2, rect, text, colour)

    def drawing(self, name: str, at: Point, ink: int = BLACK, paper: int = WHITE) -> None:
        x = at.x - (at.x - self.port.bounds.left) % self.dot  # an odd pixel has other colours
        quickdraw.draw_image(self.system, x, at.y, *_image(name, self.dot == 2, ink, paper))

    def centred_drawing(self, name: str, rect: Rect, ink: int = BLACK, paper: int = WHITE) -> None:
        width, height = size_of(name)
        right, down = (rect.width - width * self.dot + 1) // 2, (rect.height - height) // 2
        self.drawing(name, rect.corner.offset(right, down), ink, paper)


@contextlib.contextmanager
def drawing(system: System, port: int = 0, clip: Rect | None = None) -> Iterator[Canvas]:
    """In that port or the current one, whose pen, text settings and clipping stay as they are."""
    with quickdraw.using(system, port, clip) as current:
        yield Canvas(system, current)
