"""Where drawing goes: a pixel map and its clipping. All drawing passes through here, which keeps
the cursor out of the way, the transcript up to date, and the guest waiting as long as it should.
"""

import functools
import struct
from typing import NamedTuple, TypeVar

from machines.core.errors import Fault
from machines.core.records import Record
from machines.iigs.firmware.toolbox.calls import System
from machines.iigs.firmware.toolbox.quickdraw import cursor, pixels, transcript
from machines.iigs.firmware.toolbox.quickdraw.geometry import EVERYWHERE, Point, Rect
from machines.iigs.firmware.toolbox.quickdraw.pixels import (
    OPERATION,
    PATTERN_ROW_BYTES,
    PATTERN_ROWS,
    Brush,
    Mode,
    Pixmap,
)
from machines.iigs.firmware.toolbox.quickdraw.records import (
    FULL_MASK,
    MODE_640,
    GrafPort,
    LocInfo,
    read_region,
    sized_block,
)
from machines.iigs.firmware.toolbox.quickdraw.regions import Region

R = TypeVar("R", bound=Record)

WIDE_PATTERNS = 0x8000  # in a port's arcRot
LARGEST_MAP = 1 << 23
# Roughly what the original takes, in CPU cycles.
SETUP_CYCLES = 2000
ROW_CYCLES = 60
FILL_BYTE_CYCLES = 6
COPY_BYTE_CYCLES = 11
LINE_PIXEL_CYCLES = 45


def _new(kind: type[R]) -> R:
    return kind(memoryview(bytearray(kind._size)))


@functools.lru_cache(maxsize=64)
def pixmap(image: int, row_bytes: int, depth: int) -> Pixmap:
    made = _new(Pixmap)
    made.image, made.row_bytes, made.depth = image, row_bytes, depth
    return made


@functools.lru_cache(maxsize=256)
def brush(pattern: bytes, mask: bytes, mode: int, depth: int, is_wide: bool = True) -> Brush:
    """In 640 mode a pattern's row is two bytes, unless it is wide."""
    made = _new(Brush)
    made.mode = mode
    if depth == 2 and not is_wide:
        pattern = b"".join(2 * pattern[2 * row :][:2] for row in range(PATTERN_ROWS))
    made.inks[:] = pattern
    rows = ("".join(bit * depth for bit in f"{row:08b}") * (4 // depth) for row in mask)
    made.masks[:] = b"".join(int(row, 2).to_bytes(PATTERN_ROW_BYTES, "big") for row in rows)
    return made


def is_opaque(ink: Brush) -> bool:
    return ink.mode & (OPERATION | Mode.FORE) == Mode.COPY and ink.masks == FULL_MASK * 4


class Image(NamedTuple):
    """Pixels held outside guest memory. `rect` is where they belong; an empty mask is full."""

    rect: Rect
    row_bytes: int
    data: bytes | bytearray
    mask: bytes = b""


class Canvas:
    """Shapes come in local coordinates. `clip` and areas count from the map's top left pixel."""

    def __init__(self, location: LocInfo, clip: Region) -> None:
        self.location = location
        self.depth = location.depth
        self.pixmap = pixmap(location.image, location.row_bytes, location.depth)
        self.shift = Point(-location.bounds.left, -location.bounds.top)
        self.local_clip = clip & location.bounds
        self.clip = self.local_clip.offset(*self.shift)

    def area_of(self, shape: Region | Rect) -> Region:
        area = self.clip & shape.offset(*self.shift)
        if self._bytes_in(area.bounds) > LARGEST_MAP:
            raise Fault("the program drew in a pixel map that is larger than memory")
        return area

    def _bytes_in(self, rect: Rect) -> int:
        return rect.height * (rect.width * self.depth // 8 + 1)

    def spend(self, system: System, rect: Rect, byte_cycles: int) -> None:
        system.owed += SETUP_CYCLES + rect.height * ROW_CYCLES + self._bytes_in(rect) * byte_cycles

    def shielded(self, system: System, rect: Rect) -> cursor.Shield:
        return cursor.Shield(system, rect if self.location.is_screen else None)

    def paint(self, system: System, shape: Region | Rect, ink: Brush) -> None:
        area = self.area_of(shape)
        if area:
            with self.shielded(system, area.bounds):
                pixels.paint(system.machine.board, self.pixmap, ink, area.boxes)
            if is_opaque(ink):
                transcript.cover(system, self.location, area)
            else:
                transcript.recolour(system, self.location, area)
        self.spend(system, area.bounds, FILL_BYTE_CYCLES)

    def paint_line(self, system: System, start: Point, end: Point, pen: Point, ink: Brush) -> None:
        if start.y > end.y:
            start, end = end, start
        across, down = end.x - start.x, end.y - start.y
        box = Rect(start.y, min(start.x, end.x), end.y + pen.y, max(start.x, end.x) + pen.x)
        if not (across and down):
            self.paint(system, box, ink)
            return
        reach = self.area_of(box).bounds
        with self.shielded(system, reach):
            x, y = start.offset(*self.shift)
            board, clip = system.machine.board, self.clip.boxes
            pixels.paint_line(board, self.pixmap, ink, clip, x, y, across, down, *pen)
        system.owed += SETUP_CYCLES + (reach.width + 2 * reach.height) * LINE_PIXEL_CYCLES

    def place(self, system: System, image: Image, area: Region, mode: int = Mode.COPY) -> None:
        """`area` lies within the image."""
        if area:
            x, y = image.rect.corner.offset(*self.shift)
            with self.shielded(system, area.bounds):
                pixels.place(
                    system.machine.board, self.pixmap, area.boxes,
                    memoryview(image.data), memoryview(image.mask), image.row_bytes, x, y, mode,
                )  # fmt: skip
            if mode & OPERATION == Mode.COPY and not image.mask:
                transcript.cover(system, self.location, area)
        self.spend(system, area.bounds, COPY_BYTE_CYCLES)


@functools.lru_cache(maxsize=64)
def _clipped_canvas(port_start: bytes, clip: bytes, visible: bytes) -> Canvas:
    port_rect = Rect.unpack(port_start, GrafPort.offset_of("port_rect"))
    region = Region.unpack(visible) & port_rect & Region.unpack(clip)
    return Canvas(LocInfo.unpack(port_start), region)


_PORT_START = struct.Struct(f"<{GrafPort.offset_of('clip_region')}s2I")


def canvas_of(system: System, port: GrafPort) -> Canvas:
    """Read afresh for each call, since programs change ports and regions in place."""
    start, clip, visible = _PORT_START.unpack(system.memory.read(port, _PORT_START.size))
    return _clipped_canvas(start, sized_block(system, clip), sized_block(system, visible))


def canvas_for(system: System, location: LocInfo, mask_handle: int = 0) -> Canvas:
    mask = read_region(system, mask_handle) if mask_handle else Region.of(EVERYWHERE)
    return Canvas(location, mask)


def port_brush(port: GrafPort, pattern: bytes, mode: int) -> Brush:
    depth, is_wide = 2 if port.scb & MODE_640 else 4, port.arc_rotation & WIDE_PATTERNS != 0
    return brush(pattern, port.pen_mask, mode & ~Mode.FORE, depth, is_wide)
