"""Pictures: opening and closing a recording, and playing one back at any size."""

import importlib
import struct

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import dispatcher
from machines.iigs.firmware.toolbox.calls import CallError, Handle, System, Word, tool
from machines.iigs.firmware.toolbox.quickdraw import (
    pen,
    ports,
    recorder,
    shapes,
    text,
    transfers,
    typefaces,
)
from machines.iigs.firmware.toolbox.quickdraw.geometry import EVERYWHERE, NO_RECT, Point, Rect
from machines.iigs.firmware.toolbox.quickdraw.recorder import SAME, SETTINGS, Opcode, OpenPictures
from machines.iigs.firmware.toolbox.quickdraw.records import (
    BLACK,
    Error,
    LocInfo,
    QuickDraw,
    RectAt,
    Verb,
    port,
    read_region,
    write_region,
)
from machines.iigs.firmware.toolbox.quickdraw.regions import Region
from machines.iigs.firmware.toolbox.quickdraw.shapes import Conic
from machines.iigs.firmware.toolbox.sets import ToolSet

HEADER_SIZE = 10
OPCODE_CYCLES = 800
_VERB, _KIND = 0x07, 0xF0


class _Player:
    """Lines and text each have a pen of their own, in the picture's coordinates."""

    def __init__(self, system: System, address: int, size: int, to: Rect) -> None:
        self.system, self.port, self.to = system, port(system), to
        self.at, self.end = address, address + size
        self.scb, self.frame = self.word(), self.rect()
        self.clip = read_region(system, self.port.clip_region)
        self.line_pen = self.text_pen = self.corners = Point(0, 0)
        self.pattern = BLACK
        self.font_id = typefaces.typeface_in(system, typefaces.system_font(system)).font_id
        self.last_rect, self.last_blocks = NO_RECT, {Opcode.POLYGON: b"", Opcode.REGION: b""}

    def skip(self, size: int) -> int:
        self.at += size
        if self.at > self.end:
            raise CallError(Error.BAD_PICTURE)
        return self.at - size

    def take(self, size: int) -> bytes:
        return self.system.memory.read(self.skip(size), size)

    def numbers(self, layout: str) -> tuple[int, ...]:
        return struct.unpack("<" + layout, self.take(struct.calcsize("<" + layout)))

    def word(self) -> int:
        return self.numbers("H")[0]

    def point(self) -> Point:
        return Point.unpack(self.take(4))

    def rect(self) -> Rect:
        return Rect.unpack(self.take(8))

    def sized(self) -> bytes:
        return self.take(self.system.memory.word(self.at))

    def region(self, data: bytes) -> Region:
        region = Region.unpack(data)
        # Scaled, a region that is wide open would overflow.
        return region if region.bounds == EVERYWHERE else region.mapped(self.frame, self.to)

    def play(self) -> None:
        while self.end - self.at >= 2:
            self.system.owed += OPCODE_CYCLES
            opcode = self.word()
            if opcode in SETTINGS:
                self.setting(*SETTINGS[opcode])
            elif Opcode.LINE <= opcode <= Opcode.SHORT_LINE_FROM:
                self.line(opcode)
            elif Opcode.LONG_TEXT <= opcode <= Opcode.VERY_LONG_TEXT:
                self.text(opcode)
            elif Opcode.RECT <= opcode < Opcode.PIXELS and opcode & _VERB <= Verb.FILL:
                self.shape(opcode & _KIND, opcode & _VERB, opcode & SAME != 0)
            elif opcode in (Opcode.PIXELS, Opcode.MASKED_PIXELS):
                self.pixels(opcode == Opcode.MASKED_PIXELS)
            else:
                self.other(opcode)

    def other(self, opcode: int) -> None:
        if opcode == Opcode.CLIP:
            ports.set_clip(self.system, self.clip & self.region(self.sized()))
        elif opcode == Opcode.FILL_PATTERN:
            self.pattern = self.take(len(BLACK))
        elif opcode == Opcode.OVAL_SIZE:
            self.corners = self.point().scaled(self.frame, self.to)
        elif opcode == Opcode.ORIGIN:
            self.frame = self.frame.offset(*self.point())
        elif opcode == Opcode.COMMENT:
            self.skip(self.numbers("2H")[1])
        elif opcode != Opcode.NOTHING and opcode & 0xFF != Opcode.VERSION:
            raise CallError(Error.BAD_PICTURE_OPCODE)

    def setting(self, name: str, size: int) -> None:
        self.system.memory.write(self.port.address_of(name), self.take(size))
        if name == "pen_size":
            size_then = self.port.pen_size
            width, height = size_then.scaled(self.frame, self.to)
            self.port.pen_size = Point(width or min(size_then.x, 1), height or min(size_then.y, 1))
        elif name == "font_id":
            self.font_id = self.port.font_id

    def install_font(self) -> None:
        """At the picture's vertical scale, and in the style that the picture has set."""
        if dispatcher.is_started(self.system, ToolSet.FONT_MANAGER):
            size = Point(0, self.font_id >> 24).scaled(self.frame, self.to).y
            font_id, face = (
                self.font_id & 0xFFFFFF | max(1, min(size, 0xFF)) << 24,
                self.port.text_face,
            )
            # The Font Manager is built on this package.
            fonts = importlib.import_module("machines.iigs.firmware.toolbox.fonts.installing")
            fonts.install_font(self.system, font_id, 0)
            self.port.text_face = face

    def line(self, opcode: int) -> None:
        start = self.point() if opcode in (Opcode.LINE, Opcode.SHORT_LINE) else self.line_pen
        is_short = opcode >= Opcode.SHORT_LINE
        self.line_pen = start.offset(*self.numbers("2b")[::-1]) if is_short else self.point()
        self.port.pen = start.mapped(self.frame, self.to)
        pen.line_to(self.system, *self.line_pen.mapped(self.frame, self.to))

    def text(self, opcode: int) -> None:
        if opcode in (Opcode.LONG_TEXT, Opcode.VERY_LONG_TEXT):
            self.text_pen = self.point()
        else:
            down = 0 if opcode == Opcode.TEXT_ACROSS else self.take(1)[0]
            right = 0 if opcode == Opcode.TEXT_DOWN else self.take(1)[0]
            self.text_pen = self.text_pen.offset(right, down)
        length = self.word() if opcode == Opcode.VERY_LONG_TEXT else self.take(1)[0]
        self.port.pen = self.text_pen.mapped(self.frame, self.to)
        self.install_font()
        text.draw_string(self.system, self.take(length))

    def shape(self, kind: int, verb: int, is_same: bool) -> None:
        if kind < Opcode.POLYGON:
            self.last_rect = self.last_rect if is_same else self.rect()
            angles = self.numbers("2h") if kind == Opcode.ARC else ()
            corners = self.corners if kind == Opcode.ROUND_RECT else shapes.SQUARE
            conic = Conic(kind, self.last_rect.mapped(self.frame, self.to), corners, *angles)
            shapes.draw_conic(self.system, verb, conic, self.pattern)
            return
        data = self.last_blocks[Opcode(kind)] if is_same else self.sized()
        self.last_blocks[Opcode(kind)] = data
        if kind == Opcode.REGION:
            shapes.draw_region(self.system, verb, self.region(data), self.pattern)
        else:
            points = [each.mapped(self.frame, self.to) for each in shapes.polygon_points(data)]
            shapes.draw_polygon(self.system, verb, points, self.pattern)

    def pixels(self, is_masked: bool) -> None:
        scb, _, row_bytes = self.numbers("3H")
        bounds, rect, to, mode = self.rect(), self.rect(), self.rect(), self.word()
        mask = self.region(self.sized()) if is_masked else None
        source = LocInfo(scb, self.skip(row_bytes * max(bounds.height, 0)), row_bytes, bounds)
        to = to.mapped(self.frame, self.to)
        transfers.transfer_to_port(self.system, source, rect, to, mode, mask)


@tool(0xBA04, cycles=8000)
def draw_picture(system: System, picture: Handle, to: RectAt) -> None:
    size = heap.size_of(system, picture)
    if size < HEADER_SIZE:
        raise CallError(Error.PICTURE_EMPTY)
    with ports.using(system) as current:
        player, level = _Player(system, system.pointer(picture), size, to), current.pen_level
        rotation = current.arc_rotation
        ports.reset_drawing_state(system, current)
        current.pen_level = level
        try:
            player.play()
        finally:
            current.arc_rotation = rotation
            write_region(system, current.clip_region, player.clip)


@tool(0xB704, cycles=4000)
def open_picture(system: System, frame: RectAt) -> Handle:
    current = port(system)
    if current.open_picture:
        raise CallError(Error.PICTURE_ALREADY_OPEN)
    header = recorder.words(current.scb & 0xFF) + frame.pack() + recorder.words(recorder.VERSION)
    current.open_picture = picture = heap.store(system, header, system.data(QuickDraw).owner)
    system.data(OpenPictures).settings[picture] = {}
    current.pen_level -= 1
    return picture


@tool(0xB904, cycles=2000)
def close_picture(system: System) -> None:
    current = port(system)
    if system.data(OpenPictures).settings.pop(current.open_picture, None) is not None:
        current.open_picture = 0
        current.pen_level += 1


@tool(0xB804, cycles=2000)
def pic_comment(system: System, kind: Word, size: Word, comment: Handle) -> None:
    data = system.memory.read(system.pointer(comment), size) if comment else b""
    recorder.record(system, port(system), Opcode.COMMENT, recorder.words(kind, len(data)) + data)


@tool(0xBB04, cycles=1500)
def kill_picture(system: System, picture: Handle) -> None:
    heap.dispose(system, picture)
