"""Frames, paints, erases, inverts and fills each kind of shape."""

import itertools
from typing import NamedTuple

from machines.iigs.firmware.toolbox.calls import CallError, Handle, Integer, System, Word, tool
from machines.iigs.firmware.toolbox.quickdraw import figures, recorder
from machines.iigs.firmware.toolbox.quickdraw.canvas import brush, canvas_of, port_brush
from machines.iigs.firmware.toolbox.quickdraw.geometry import Point, Rect
from machines.iigs.firmware.toolbox.quickdraw.pen import Outlines, dithered, stroke
from machines.iigs.firmware.toolbox.quickdraw.pixels import Mode
from machines.iigs.firmware.toolbox.quickdraw.recorder import Opcode
from machines.iigs.firmware.toolbox.quickdraw.records import (
    FULL_MASK,
    WHITE,
    Error,
    GrafPort,
    PatternAt,
    RectAt,
    RegionIn,
    Verb,
    port,
    sized_block,
)
from machines.iigs.firmware.toolbox.quickdraw.regions import HEADER_SIZE, Region

BAND_CYCLES = 500  # to work out a row of a shape that isn't a rectangle
LONGEST_OUTLINE = 1 << 18  # rows that a polygon's edges cross; more is a wild handle
SQUARE = Point(0, 0)


class Conic(NamedTuple):
    """A rectangle, round rectangle, oval or arc."""

    kind: int
    rect: Rect
    corners: Point = SQUARE
    start: int = 0
    sweep: int = figures.FULL_CIRCLE

    def region(self, pen: Point | None = None) -> Region:
        """With a pen's size, only its frame."""
        rect = self.rect
        oval = Point(rect.width, rect.height) if self.kind >= Opcode.OVAL else self.corners
        whole = figures.round_rect(rect, oval) if pen is None else figures.ring(rect, oval, pen)
        if self.kind == Opcode.ARC:
            return whole & figures.wedge(rect, self.start, self.sweep)
        return whole

    def pack(self) -> bytes:
        angles = recorder.words(self.start, self.sweep) if self.kind == Opcode.ARC else b""
        return self.rect.pack() + angles


def polygon_points(data: bytes) -> list[Point]:
    return [Point.unpack(data, at) for at in range(HEADER_SIZE, len(data) - 3, 4)]


def pack_polygon(points: list[Point]) -> bytes:
    columns, rows = [x for x, _ in points] or [0], [y for _, y in points] or [0]
    bounds = Rect(min(rows), min(columns), max(rows), max(columns))
    size = recorder.words(HEADER_SIZE + 4 * len(points))
    return size + bounds.pack() + b"".join(point.pack() for point in points)


def _cover(
    system: System, current: GrafPort, verb: int, shape: Region | Rect, pattern: bytes
) -> None:
    if verb == Verb.ERASE:
        ink = port_brush(current, current.back_pattern, Mode.COPY)
    elif verb == Verb.INVERT:
        ink = port_brush(current, WHITE, Mode.XOR)
    elif verb == Verb.FILL:
        ink = port_brush(current, pattern, Mode.COPY)
    else:
        ink = port_brush(current, current.pen_pattern, current.pen_mode)
    if isinstance(shape, Region):
        system.owed += len(shape.bands) * BAND_CYCLES
    canvas_of(system, current).paint(system, shape, ink)


def _record(
    system: System, current: GrafPort, opcode: int, data: bytes, pattern: bytes, oval: bytes = b""
) -> None:
    more = {int(Opcode.FILL_PATTERN): pattern, int(Opcode.OVAL_SIZE): oval}
    recorder.record(system, current, opcode, data, {n: each for n, each in more.items() if each})


def _has_pen(current: GrafPort, verb: int) -> bool:
    return current.pen_level >= 0 and (verb != Verb.FRAME or min(current.pen_size) > 0)


def draw_conic(system: System, verb: int, conic: Conic, pattern: bytes = b"") -> None:
    current = port(system)
    if current.open_picture:
        oval = conic.corners.pack() if conic.kind == Opcode.ROUND_RECT else b""
        _record(system, current, conic.kind + verb, conic.pack(), pattern, oval)
    if verb == Verb.FRAME and conic.kind != Opcode.ARC and current.open_region:
        system.data(Outlines).frames.get(current.open_region, []).append(conic.region().pack())
    if not _has_pen(current, verb):
        return
    if verb == Verb.FRAME:
        _cover(system, current, verb, conic.region(current.pen_size), pattern)
    else:
        shape = conic.rect if conic.kind == Opcode.RECT else conic.region()
        _cover(system, current, verb, shape, pattern)


def draw_region(system: System, verb: int, region: Region, pattern: bytes = b"") -> None:
    current = port(system)
    if current.open_picture:
        _record(system, current, Opcode.REGION + verb, region.pack(), pattern)
    if _has_pen(current, verb):
        shape = region - region.inset(*current.pen_size) if verb == Verb.FRAME else region
        _cover(system, current, verb, shape, pattern)


def draw_polygon(system: System, verb: int, points: list[Point], pattern: bytes = b"") -> None:
    current = port(system)
    rows = sum(abs(start.y - end.y) for start, end in itertools.pairwise(points))
    pen_rows = len(points) * max(current.pen_size.y, 0) if verb == Verb.FRAME else 0
    if rows + pen_rows > LONGEST_OUTLINE:
        raise CallError(Error.POLYGON_TOO_BIG)
    if current.open_picture:
        _record(system, current, Opcode.POLYGON + verb, pack_polygon(points), pattern)
    if verb == Verb.FRAME:
        outline = system.data(Outlines).lines.get(current.open_region, [])
        for start, end in itertools.pairwise(points):
            outline.append(start.pack() + end.pack())
            stroke(system, current, start, end)
            current.pen = end
    elif current.pen_level >= 0:
        _cover(system, current, verb, figures.polygon(points), pattern)


def _points_in(system: System, polygon: int) -> list[Point]:
    return polygon_points(sized_block(system, polygon))


@tool(0x0C12)
def special_rect(system: System, rect: RectAt, frame_colour: Word, fill_colour: Word) -> None:
    """Only the low four bits of a colour count, so in 640 mode they are dithered."""
    current = port(system)
    canvas, inner = canvas_of(system, current), rect.inset(*current.pen_size)
    for shape, colour in ((Region.of(rect) - inner, frame_colour), (inner, fill_colour)):
        pattern = dithered(colour)
        canvas.paint(system, shape, brush(pattern, FULL_MASK, Mode.COPY, canvas.depth))


@tool(0x5304)
def frame_rect(system: System, rect: RectAt) -> None:
    draw_conic(system, Verb.FRAME, Conic(Opcode.RECT, rect))


@tool(0x5404)
def paint_rect(system: System, rect: RectAt) -> None:
    draw_conic(system, Verb.PAINT, Conic(Opcode.RECT, rect))


@tool(0x5504)
def erase_rect(system: System, rect: RectAt) -> None:
    draw_conic(system, Verb.ERASE, Conic(Opcode.RECT, rect))


@tool(0x5604)
def invert_rect(system: System, rect: RectAt) -> None:
    draw_conic(system, Verb.INVERT, Conic(Opcode.RECT, rect))


@tool(0x5704)
def fill_rect(system: System, rect: RectAt, pattern: PatternAt) -> None:
    draw_conic(system, Verb.FILL, Conic(Opcode.RECT, rect), pattern)


@tool(0x5804)
def frame_oval(system: System, rect: RectAt) -> None:
    draw_conic(system, Verb.FRAME, Conic(Opcode.OVAL, rect))


@tool(0x5904)
def paint_oval(system: System, rect: RectAt) -> None:
    draw_conic(system, Verb.PAINT, Conic(Opcode.OVAL, rect))


@tool(0x5A04)
def erase_oval(system: System, rect: RectAt) -> None:
    draw_conic(system, Verb.ERASE, Conic(Opcode.OVAL, rect))


@tool(0x5B04)
def invert_oval(system: System, rect: RectAt) -> None:
    draw_conic(system, Verb.INVERT, Conic(Opcode.OVAL, rect))


@tool(0x5C04)
def fill_oval(system: System, rect: RectAt, pattern: PatternAt) -> None:
    draw_conic(system, Verb.FILL, Conic(Opcode.OVAL, rect), pattern)


@tool(0x5D04)
def frame_r_rect(system: System, rect: RectAt, width: Integer, height: Integer) -> None:
    draw_conic(system, Verb.FRAME, Conic(Opcode.ROUND_RECT, rect, Point(width, height)))


@tool(0x5E04)
def paint_r_rect(system: System, rect: RectAt, width: Integer, height: Integer) -> None:
    draw_conic(system, Verb.PAINT, Conic(Opcode.ROUND_RECT, rect, Point(width, height)))


@tool(0x5F04)
def erase_r_rect(system: System, rect: RectAt, width: Integer, height: Integer) -> None:
    draw_conic(system, Verb.ERASE, Conic(Opcode.ROUND_RECT, rect, Point(width, height)))


@tool(0x6004)
def invert_r_rect(system: System, rect: RectAt, width: Integer, height: Integer) -> None:
    draw_conic(system, Verb.INVERT, Conic(Opcode.ROUND_RECT, rect, Point(width, height)))


@tool(0x6104)
def fill_r_rect(
    system: System, rect: RectAt, width: Integer, height: Integer, pattern: PatternAt
) -> None:
    draw_conic(system, Verb.FILL, Conic(Opcode.ROUND_RECT, rect, Point(width, height)), pattern)


@tool(0x6204)
def frame_arc(system: System, rect: RectAt, start: Integer, sweep: Integer) -> None:
    draw_conic(system, Verb.FRAME, Conic(Opcode.ARC, rect, SQUARE, start, sweep))


@tool(0x6304)
def paint_arc(system: System, rect: RectAt, start: Integer, sweep: Integer) -> None:
    draw_conic(system, Verb.PAINT, Conic(Opcode.ARC, rect, SQUARE, start, sweep))


@tool(0x6404)
def erase_arc(system: System, rect: RectAt, start: Integer, sweep: Integer) -> None:
    draw_conic(system, Verb.ERASE, Conic(Opcode.ARC, rect, SQUARE, start, sweep))


@tool(0x6504)
def invert_arc(system: System, rect: RectAt, start: Integer, sweep: Integer) -> None:
    draw_conic(system, Verb.INVERT, Conic(Opcode.ARC, rect, SQUARE, start, sweep))


@tool(0x6604)
def fill_arc(
    system: System, rect: RectAt, start: Integer, sweep: Integer, pattern: PatternAt
) -> None:
    draw_conic(system, Verb.FILL, Conic(Opcode.ARC, rect, SQUARE, start, sweep), pattern)


@tool(0x7904)
def frame_rgn(system: System, region: RegionIn) -> None:
    draw_region(system, Verb.FRAME, region)


@tool(0x7A04)
def paint_rgn(system: System, region: RegionIn) -> None:
    draw_region(system, Verb.PAINT, region)


@tool(0x7B04)
def erase_rgn(system: System, region: RegionIn) -> None:
    draw_region(system, Verb.ERASE, region)


@tool(0x7C04)
def invert_rgn(system: System, region: RegionIn) -> None:
    draw_region(system, Verb.INVERT, region)


@tool(0x7D04)
def fill_rgn(system: System, region: RegionIn, pattern: PatternAt) -> None:
    draw_region(system, Verb.FILL, region, pattern)


@tool(0xBC04)
def frame_poly(system: System, polygon: Handle) -> None:
    draw_polygon(system, Verb.FRAME, _points_in(system, polygon))


@tool(0xBD04)
def paint_poly(system: System, polygon: Handle) -> None:
    draw_polygon(system, Verb.PAINT, _points_in(system, polygon))


@tool(0xBE04)
def erase_poly(system: System, polygon: Handle) -> None:
    draw_polygon(system, Verb.ERASE, _points_in(system, polygon))


@tool(0xBF04)
def invert_poly(system: System, polygon: Handle) -> None:
    draw_polygon(system, Verb.INVERT, _points_in(system, polygon))


@tool(0xC004)
def fill_poly(system: System, polygon: Handle, pattern: PatternAt) -> None:
    draw_polygon(system, Verb.FILL, _points_in(system, polygon), pattern)
