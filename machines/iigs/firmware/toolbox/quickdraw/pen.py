"""The pen: its place, size, patterns and mode, and the lines that it draws or outlines."""

from dataclasses import dataclass, field

from machines.iigs.firmware.toolbox.calls import Integer, Pointer, System, SystemData, Word, tool
from machines.iigs.firmware.toolbox.quickdraw import recorder
from machines.iigs.firmware.toolbox.quickdraw.canvas import canvas_of, port_brush
from machines.iigs.firmware.toolbox.quickdraw.geometry import Point
from machines.iigs.firmware.toolbox.quickdraw.pixels import PATTERN_SIZE, Mode
from machines.iigs.firmware.toolbox.quickdraw.records import (
    BLACK,
    FULL_MASK,
    MODE_640,
    GrafPort,
    MaskAt,
    PatternAt,
    StoredPoint,
    port,
)


@dataclass
class Outlines(SystemData):
    """What open regions and polygons have collected, by their handles."""

    lines: dict[int, list[bytes]] = field(default_factory=dict)  # each two packed points
    frames: dict[int, list[bytes]] = field(default_factory=dict)  # each a packed region


def colour_byte(colour: int, scb: int) -> int:
    """A byte of pixels of one colour: 0 to 3 in 640 mode, and 0 to 15 in 320 mode."""
    return (colour & 3) * 0x55 if scb & MODE_640 else (colour & 15) * 0x11


def dithered(colour: int) -> bytes:
    """The pattern of one of the 16 colours that colour tables of windows and controls name."""
    return bytes([(colour & 15) * 0x11]) * PATTERN_SIZE


def _solid(system: System, colour: int) -> bytes:
    return bytes([colour_byte(colour, port(system).scb)]) * PATTERN_SIZE


def stroke(system: System, current: GrafPort, start: Point, end: Point) -> None:
    size = current.pen_size
    if current.pen_level >= 0 and size.x > 0 and size.y > 0:
        ink = port_brush(current, current.pen_pattern, current.pen_mode)
        canvas_of(system, current).paint_line(system, start, end, size, ink)


@tool(0x3C04)
def line_to(system: System, x: Integer, y: Integer) -> None:
    current = port(system)
    start, current.pen = current.pen, Point(x, y)
    end = current.pen
    if outline := current.open_polygon or current.open_region:
        system.data(Outlines).lines.get(outline, []).append(start.pack() + end.pack())
    elif current.open_picture:
        recorder.record(system, current, recorder.Opcode.LINE, start.pack() + end.pack())
    stroke(system, current, start, end)


@tool(0x3D04)
def line(system: System, right: Integer, down: Integer) -> None:
    line_to(system, *port(system).pen.offset(right, down))


@tool(0x3A04)
def move_to(system: System, x: Integer, y: Integer) -> None:
    port(system).pen = Point(x, y)


@tool(0x3B04)
def move(system: System, right: Integer, down: Integer) -> None:
    move_to(system, *port(system).pen.offset(right, down))


@tool(0x2704)
def hide_pen(system: System) -> None:
    port(system).pen_level -= 1


@tool(0x2804)
def show_pen(system: System) -> None:
    port(system).pen_level += 1


@tool(0x2904)
def get_pen(system: System, result: StoredPoint) -> None:
    result.value = port(system).pen


@tool(0x2A04, cycles=900)
def set_pen_state(system: System, state: Pointer) -> None:
    current = port(system)
    current.pen_state = system.memory.read(state, len(current.pen_state))


@tool(0x2B04, cycles=900)
def get_pen_state(system: System, result: Pointer) -> None:
    system.memory.write(result, port(system).pen_state)


@tool(0x2C04)
def set_pen_size(system: System, width: Integer, height: Integer) -> None:
    port(system).pen_size = Point(width, height)


@tool(0x2D04)
def get_pen_size(system: System, result: StoredPoint) -> None:
    result.value = port(system).pen_size


@tool(0x2E04)
def set_pen_mode(system: System, mode: Word) -> None:
    port(system).pen_mode = mode


@tool(0x2F04)
def get_pen_mode(system: System) -> Word:
    return port(system).pen_mode


@tool(0x3004, cycles=800)
def set_pen_pat(system: System, pattern: PatternAt) -> None:
    port(system).pen_pattern = pattern


@tool(0x3104, cycles=800)
def get_pen_pat(system: System, result: Pointer) -> None:
    system.memory.write(result, port(system).pen_pattern)


@tool(0x3204)
def set_pen_mask(system: System, mask: MaskAt) -> None:
    port(system).pen_mask = mask


@tool(0x3304)
def get_pen_mask(system: System, result: Pointer) -> None:
    system.memory.write(result, port(system).pen_mask)


@tool(0x3404, cycles=800)
def set_back_pat(system: System, pattern: PatternAt) -> None:
    port(system).back_pattern = pattern


@tool(0x3504, cycles=800)
def get_back_pat(system: System, result: Pointer) -> None:
    system.memory.write(result, port(system).back_pattern)


@tool(0x3604, cycles=900)
def pen_normal(system: System) -> None:
    current = port(system)
    current.pen_size, current.pen_mode = Point(1, 1), Mode.COPY
    current.pen_pattern, current.pen_mask = BLACK, FULL_MASK


@tool(0x3704, cycles=800)
def set_solid_pen_pat(system: System, colour: Word) -> None:
    set_pen_pat(system, _solid(system, colour))


@tool(0x3804, cycles=800)
def set_solid_back_pat(system: System, colour: Word) -> None:
    set_back_pat(system, _solid(system, colour))


@tool(0x3904, cycles=800)
def solid_pattern(system: System, colour: Word, result: Pointer) -> None:
    system.memory.write(result, _solid(system, colour))


@tool(0xDB04, cycles=800)
def set_640_color(system: System, colour: Word) -> None:
    set_pen_pat(system, dithered(colour))
