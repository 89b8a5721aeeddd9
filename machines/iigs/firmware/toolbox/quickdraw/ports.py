"""Graphics ports: making them, their coordinates and clipping, and their plain fields."""

import contextlib
from collections.abc import Iterator

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox.calls import Handle, Integer, Long, Pointer, System, Word, tool
from machines.iigs.firmware.toolbox.quickdraw import typefaces
from machines.iigs.firmware.toolbox.quickdraw.geometry import EVERYWHERE, Point, Rect
from machines.iigs.firmware.toolbox.quickdraw.pixels import Mode
from machines.iigs.firmware.toolbox.quickdraw.records import (
    BLACK,
    FULL_MASK,
    WHITE,
    GrafPort,
    LocInfoAt,
    QuickDraw,
    RectAt,
    RegionIn,
    StoredPoint,
    StoredRect,
    new_region,
    port,
    read_region,
    screen_location,
    write_region,
)
from machines.iigs.firmware.toolbox.quickdraw.regions import NO_REGION

_PEN_AND_TEXT = GrafPort.offset_of("back_pattern")
_PEN_AND_TEXT_SIZE = GrafPort.offset_of("open_picture") - _PEN_AND_TEXT


def reset_drawing_state(system: System, target: GrafPort) -> None:
    """Gives it a new port's patterns, pen and text."""
    system.memory.write(target + _PEN_AND_TEXT, bytes(_PEN_AND_TEXT_SIZE))
    target.back_pattern, target.back_colour = WHITE, 0xFFFF
    target.pen_size, target.pen_mode = Point(1, 1), Mode.COPY
    target.pen_pattern, target.pen_mask = BLACK, FULL_MASK
    target.font = typefaces.system_font(system)
    target.font_id = typefaces.typeface_in(system, target.font).font_id


def drawing_state(system: System) -> bytes:
    """The current port's patterns, pen and text, for `set_drawing_state`."""
    return system.memory.read(port(system) + _PEN_AND_TEXT, _PEN_AND_TEXT_SIZE)


def set_drawing_state(system: System, state: bytes) -> None:
    system.memory.write(port(system) + _PEN_AND_TEXT, state)


@contextlib.contextmanager
def using(system: System, target: int = 0, clip: Rect | None = None) -> Iterator[GrafPort]:
    """Draw in that port, or the current one, and leave no change to its pen, text or clipping."""
    earlier = get_port(system)
    set_port(system, target or earlier)
    current, state = port(system), drawing_state(system)
    earlier_clip = NO_REGION if clip is None else read_region(system, current.clip_region)
    if clip is not None:
        write_region(system, current.clip_region, earlier_clip & clip)
    try:
        yield current
    finally:
        if clip is not None:
            write_region(system, current.clip_region, earlier_clip)
        system.memory.write(current + _PEN_AND_TEXT, state)
        set_port(system, earlier)


def to_global(target: GrafPort, point: Point) -> Point:
    bounds = target.bounds
    return point.offset(-bounds.left, -bounds.top)


def to_local(target: GrafPort, point: Point) -> Point:
    return point.offset(*target.bounds.corner)


@tool(0x1804, cycles=8000)
def open_port(system: System, target: GrafPort) -> None:
    target.clip_region, target.visible_region = (new_region(system, NO_REGION) for _ in range(2))
    init_port(system, target)


@tool(0x1904, cycles=3000)
def init_port(system: System, target: GrafPort) -> None:
    clip, visible, screen = target.clip_region, target.visible_region, screen_location(system)
    write_region(system, clip, EVERYWHERE)
    write_region(system, visible, screen.bounds)
    target.erase()
    target.location, target.port_rect = screen, screen.bounds
    target.clip_region, target.visible_region = clip, visible
    reset_drawing_state(system, target)
    set_port(system, target)


@tool(0x1A04, cycles=3000)
def close_port(system: System, target: GrafPort) -> None:
    """Its memory is about to be freed, so it can't stay current."""
    state = system.data(QuickDraw)
    if state.port == target:
        state.port = state.first_port
    heap.dispose(system, target.clip_region)
    heap.dispose(system, target.visible_region)


@tool(0x1B04)
def set_port(system: System, address: Pointer) -> None:
    system.data(QuickDraw).port = int(address)


@tool(0x1C04)
def get_port(system: System) -> Pointer:
    return system.data(QuickDraw).port


@tool(0x1D04)
def set_port_loc(system: System, location: LocInfoAt) -> None:
    port(system).location = location


@tool(0x1E04)
def get_port_loc(system: System, result: Pointer) -> None:
    system.memory.write(result, port(system).location.pack())


@tool(0x1F04)
def set_port_rect(system: System, rect: RectAt) -> None:
    port(system).port_rect = rect


@tool(0x2004)
def get_port_rect(system: System, result: StoredRect) -> None:
    result.value = port(system).port_rect


@tool(0x2104)
def set_port_size(system: System, width: Integer, height: Integer) -> None:
    current = port(system)
    current.port_rect = Rect.at(*current.port_rect.corner, width, height)


@tool(0x2204)
def move_port_to(system: System, x: Integer, y: Integer) -> None:
    current = port(system)
    now = to_global(current, current.port_rect.corner)
    current.bounds = current.bounds.offset(now.x - x, now.y - y)


@tool(0x2304, cycles=1500)
def set_origin(system: System, x: Integer, y: Integer) -> None:
    """The visible region keeps its place on the screen; the clipping region doesn't."""
    current = port(system)
    rect = current.port_rect
    right, down = x - rect.left, y - rect.top
    if right or down:
        visible = read_region(system, current.visible_region)
        current.port_rect = rect.offset(right, down)
        current.bounds = current.bounds.offset(right, down)
        write_region(system, current.visible_region, visible.offset(right, down))


@tool(0x8404)
def local_to_global(system: System, point: StoredPoint) -> None:
    point.value = to_global(port(system), point.value)


@tool(0x8504)
def global_to_local(system: System, point: StoredPoint) -> None:
    point.value = to_local(port(system), point.value)


@tool(0x2404, cycles=1500)
def set_clip(system: System, region: RegionIn) -> None:
    write_region(system, port(system).clip_region, region)


@tool(0x2504, cycles=1500)
def get_clip(system: System, result: Handle) -> None:
    write_region(system, result, read_region(system, port(system).clip_region))


@tool(0x2604, cycles=1500)
def clip_rect(system: System, rect: RectAt) -> None:
    write_region(system, port(system).clip_region, rect)


@tool(0xB404, cycles=1500)
def set_vis_rgn(system: System, region: RegionIn) -> None:
    write_region(system, port(system).visible_region, region)


@tool(0xB504, cycles=1500)
def get_vis_rgn(system: System, result: Handle) -> None:
    write_region(system, result, read_region(system, port(system).visible_region))


@tool(0xC604)
def set_clip_handle(system: System, value: Handle) -> None:
    port(system).clip_region = value


@tool(0xC704)
def get_clip_handle(system: System) -> Handle:
    return port(system).clip_region


@tool(0xC804)
def set_vis_handle(system: System, value: Handle) -> None:
    port(system).visible_region = value


@tool(0xC904)
def get_vis_handle(system: System) -> Handle:
    return port(system).visible_region


@tool(0x3E04)
def set_pic_save(system: System, value: Long) -> None:
    port(system).open_picture = value


@tool(0x3F04)
def get_pic_save(system: System) -> Long:
    return port(system).open_picture


@tool(0x4004)
def set_rgn_save(system: System, value: Long) -> None:
    port(system).open_region = value


@tool(0x4104)
def get_rgn_save(system: System) -> Long:
    return port(system).open_region


@tool(0x4204)
def set_poly_save(system: System, value: Long) -> None:
    port(system).open_polygon = value


@tool(0x4304)
def get_poly_save(system: System) -> Long:
    return port(system).open_polygon


@tool(0x4604)
def set_user_field(system: System, value: Long) -> None:
    port(system).user_field = value


@tool(0x4704)
def get_user_field(system: System) -> Long:
    return port(system).user_field


@tool(0x4804)
def set_sys_field(system: System, value: Long) -> None:
    port(system).system_field = value


@tool(0x4904)
def get_sys_field(system: System) -> Long:
    return port(system).system_field


@tool(0xB004)
def set_arc_rot(system: System, value: Word) -> None:
    port(system).arc_rotation = value


@tool(0xB104)
def get_arc_rot(system: System) -> Word:
    return port(system).arc_rotation
