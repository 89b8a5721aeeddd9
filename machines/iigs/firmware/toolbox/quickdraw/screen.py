"""Starting and stopping, and the screen itself: its mode, control bytes and colour tables."""

import struct

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.heap import Attribute
from machines.iigs.firmware.toolbox import dispatcher
from machines.iigs.firmware.toolbox.calls import CallError, Handle, Pointer, System, Word, tool
from machines.iigs.firmware.toolbox.quickdraw import bottlenecks, cursor, ports, recorder
from machines.iigs.firmware.toolbox.quickdraw.canvas import Canvas, brush
from machines.iigs.firmware.toolbox.quickdraw.pen import dithered
from machines.iigs.firmware.toolbox.quickdraw.pixels import PATTERN_SIZE, Mode
from machines.iigs.firmware.toolbox.quickdraw.records import (
    FULL_MASK,
    MODE_640,
    SCREEN,
    SCREEN_HEIGHT,
    SCREEN_ROW_BYTES,
    SHADOW_SCREEN,
    Error,
    GrafPort,
    QuickDraw,
    is_640,
    screen_location,
    table,
)
from machines.iigs.firmware.toolbox.quickdraw.regions import Region
from machines.iigs.firmware.toolbox.sets import ToolSet
from machines.iigs.switches import Inhibit, Io, NewVideo

SCREEN_MEMORY = 0x8000
CONTROL_BYTES = 0x7D00  # from the screen's start
COLOUR_TABLES = 0x7E00
TABLES = COLOURS = 16
TABLE_SIZE = 2 * COLOURS
TABLE_NUMBER = 0x0F  # in a control byte
USE_SHADOWING = 0x8000  # in the master SCB
USE_640_COLOURS = 0x8000  # in UseColorTable's flags
INCLUDE_MENU_BAR = 0x2000
MENU_BAR_HEIGHT = 13
LINE_TABLE, EXPANSION_320, EXPANSION_640 = 1, 2, 3

COLOURS_320 = recorder.words(
    0x000, 0x777, 0x841, 0x72C, 0x00F, 0x080, 0xF70, 0xD00,
    0xFA9, 0xFF0, 0x0E0, 0x4DF, 0xDAF, 0x78F, 0xCCC, 0xFFF,
)  # fmt: skip
COLOURS_640 = 2 * recorder.words(0x000, 0xF00, 0x0F0, 0xFFF, 0x000, 0x00F, 0xFF0, 0xFFF)
# What 640 mode's dithered pairs look like.
DITHERED_COLOURS_320 = recorder.words(
    0x000, 0x008, 0x880, 0x888, 0x800, 0x808, 0xF80, 0xF88,
    0x080, 0x088, 0x8F0, 0x8F8, 0x888, 0x88F, 0xFF8, 0xFFF,
)  # fmt: skip


def standard_colours(system: System) -> bytes:
    return COLOURS_640 if is_640(system) else COLOURS_320


def write_screen(system: System, offset: int, data: bytes) -> None:
    """For control bytes and colours, which must show even if the program has stopped shadowing."""
    for screen in {SCREEN, system.data(QuickDraw).screen}:
        system.memory.write(screen + offset, data)


def _reserve(system: System, address: int, owner: int) -> tuple[int, ...]:
    attributes = Attribute.LOCKED | Attribute.FIXED | Attribute.FIXED_ADDRESS
    try:
        return (heap.new_handle(system, SCREEN_MEMORY, owner, attributes, address),)
    except CallError:
        return ()


def _set_shadowing(system: System, is_on: bool) -> None:
    others = system.memory.read_io(Io.SHADOW) & ~Inhibit.SUPER_HIRES
    system.memory.write_io(Io.SHADOW, others if is_on else others | Inhibit.SUPER_HIRES)


@tool(0x0204, cycles=20_000)
def qd_start_up(system: System, direct_page: Word, scb: Word, widest: Word, owner: Word) -> None:
    if dispatcher.is_started(system, ToolSet.QUICKDRAW):
        raise CallError(Error.ALREADY_STARTED)
    state = system.data(QuickDraw)
    state.owner, state.direct_page = owner or heap.SYSTEM_OWNER, direct_page
    state.reserved = _reserve(system, SCREEN, state.owner)
    if not state.reserved:
        raise CallError(Error.SCREEN_RESERVED)
    shadow = _reserve(system, SHADOW_SCREEN, state.owner) if scb & USE_SHADOWING else ()
    state.reserved += shadow
    state.screen = SHADOW_SCREEN if shadow else SCREEN
    state.master_scb = scb if shadow else scb & ~USE_SHADOWING
    state.buffer_sizes = (widest or SCREEN_ROW_BYTES, 8, 80, 12)
    state.system_font, state.seed = 0, 1
    if shadow:
        _set_shadowing(system, True)
    system.data(dispatcher.Tools).work_areas[int(ToolSet.QUICKDRAW)] = direct_page
    bottlenecks.install_vectors(system)
    state.first_port = table(system, "port", bytes(GrafPort.SIZE))
    ports.open_port(system, system.view(GrafPort, state.first_port))
    cursor.set_standard_cursor(system, "arrow")
    write_screen(system, CONTROL_BYTES, bytes(COLOUR_TABLES - CONTROL_BYTES))
    write_screen(system, COLOUR_TABLES, standard_colours(system) * TABLES)
    set_all_scbs(system, scb)
    clear_screen(system, 0)
    graf_on(system)


@tool(0x0304)
def qd_shut_down(system: System) -> None:
    if not dispatcher.is_started(system, ToolSet.QUICKDRAW):
        return
    state = system.data(QuickDraw)
    cursor.remove(system)
    graf_off(system)
    if state.screen == SHADOW_SCREEN:
        _set_shadowing(system, False)
    first = system.view(GrafPort, state.first_port)
    for handle in (*state.reserved, first.clip_region, first.visible_region):
        if heap.is_handle(system, handle) and heap.master_of(system, handle).owner == state.owner:
            heap.dispose(system, handle)
    state.reserved, state.port, state.first_port, state.screen = (), 0, 0, SCREEN
    heap.free(system, state.tables.pop("null port", 0))  # its regions go with their owner
    system.data(dispatcher.Tools).work_areas.pop(ToolSet.QUICKDRAW, None)


@tool(0x0A04)
def graf_on(system: System) -> None:
    shown = NewVideo.SUPER_HIRES | NewVideo.LINEAR
    system.memory.write_io(Io.NEWVIDEO, system.memory.read_io(Io.NEWVIDEO) | shown)


@tool(0x0B04)
def graf_off(system: System) -> None:
    system.memory.write_io(Io.NEWVIDEO, system.memory.read_io(Io.NEWVIDEO) & ~NewVideo.SUPER_HIRES)


@tool(0x1504)
def clear_screen(system: System, colours: Word) -> None:
    screen = screen_location(system)
    pattern = recorder.words(colours) * (PATTERN_SIZE // 2)
    ink = brush(pattern, FULL_MASK, Mode.COPY, screen.depth)
    Canvas(screen, Region.of(screen.bounds)).paint(system, screen.bounds, ink)


@tool(0x0C04)
def get_standard_scb(system: System) -> Word:
    return 0


@tool(0x1604)
def set_master_scb(system: System, scb: Word) -> None:
    """Only its low byte can be changed."""
    state = system.data(QuickDraw)
    changed, state.master_scb = state.master_scb ^ scb, state.master_scb & 0xFF00 | scb & 0xFF
    if changed & MODE_640:
        cursor.follow_mode(system)


@tool(0x1704)
def get_master_scb(system: System) -> Word:
    return system.data(QuickDraw).master_scb


def _control_byte(line: int) -> int:
    if line >= SCREEN_HEIGHT:
        raise CallError(Error.BAD_SCAN_LINE)
    return CONTROL_BYTES + line


@tool(0x1204)
def set_scb(system: System, line: Word, scb: Word) -> None:
    write_screen(system, _control_byte(line), bytes([scb & 0xFF]))


@tool(0x1304)
def get_scb(system: System, line: Word) -> Word:
    return system.memory.byte(SCREEN + _control_byte(line))


@tool(0x1404, cycles=2500)
def set_all_scbs(system: System, scb: Word) -> None:
    write_screen(system, CONTROL_BYTES, bytes([scb & 0xFF]) * SCREEN_HEIGHT)


def _colour(number: int, entry: int = 0) -> int:
    if number >= TABLES:
        raise CallError(Error.BAD_TABLE_NUMBER)
    if entry >= COLOURS:
        raise CallError(Error.BAD_COLOUR_NUMBER)
    return COLOUR_TABLES + number * TABLE_SIZE + 2 * entry


@tool(0x0D04, cycles=800)
def init_color_table(system: System, result: Pointer) -> None:
    system.memory.write(result, standard_colours(system))


@tool(0x0E04, cycles=900)
def set_color_table(system: System, number: Word, colours: Pointer) -> None:
    write_screen(system, _colour(number), system.memory.read(colours, TABLE_SIZE))


@tool(0x0F04, cycles=900)
def get_color_table(system: System, number: Word, result: Pointer) -> None:
    system.memory.write(result, system.memory.read(SCREEN + _colour(number), TABLE_SIZE))


@tool(0x1004)
def set_color_entry(system: System, number: Word, entry: Word, colour: Word) -> None:
    write_screen(system, _colour(number, entry), recorder.words(colour))


@tool(0x1104)
def get_color_entry(system: System, number: Word, entry: Word) -> Word:
    return system.memory.word(SCREEN + _colour(number, entry))


@tool(0x1612, cycles=6000)
def use_color_table(system: System, number: Word, colours: Pointer, flags: Word) -> Handle:
    at, memory = _colour(number), system.memory
    control = memory.read(SCREEN + CONTROL_BYTES, SCREEN_HEIGHT)
    earlier = recorder.words(number) + memory.read(SCREEN + at, TABLE_SIZE) + control
    is_dithered = flags & USE_640_COLOURS and not is_640(system)
    standard = DITHERED_COLOURS_320 if is_dithered else standard_colours(system)
    write_screen(system, at, memory.read(colours, TABLE_SIZE) if colours else standard)
    spares_menus = dispatcher.is_started(system, ToolSet.MENU_MANAGER)
    first = MENU_BAR_HEIGHT if spares_menus and not flags & INCLUDE_MENU_BAR else 0
    changed = bytes(scb & ~TABLE_NUMBER | number for scb in control[first:])
    write_screen(system, CONTROL_BYTES + first, changed)
    return heap.store(system, earlier, system.data(QuickDraw).owner)


@tool(0x1712, cycles=6000)
def restore_color_table(system: System, earlier: Handle, flags: Word) -> None:
    layout = f"<H{TABLE_SIZE}s{SCREEN_HEIGHT}s"
    number, colours, control = struct.unpack(layout, heap.content_of(system, earlier))
    write_screen(system, _colour(number), colours)
    write_screen(system, CONTROL_BYTES, control)
    heap.dispose(system, earlier)


@tool(0xDA04)
def get_640_colors(system: System) -> Pointer:
    return table(system, "patterns", b"".join(map(dithered, range(COLOURS))))


@tool(0x0904)
def get_address(system: System, which: Word) -> Pointer:
    """Each line's address within its bank, or each byte with a pixel for each of its bits."""
    if which == LINE_TABLE:
        lines = (SCREEN + line * SCREEN_ROW_BYTES for line in range(SCREEN_HEIGHT))
        return table(system, "lines", recorder.words(*lines))
    if which not in (EXPANSION_320, EXPANSION_640):
        return 0
    depth = 4 if which == EXPANSION_320 else 2
    rows = ("".join(bit * depth for bit in f"{n:08b}") for n in range(256))
    return table(system, f"expansion {depth}", b"".join(int(r, 2).to_bytes(depth) for r in rows))


# Our drawing needs no buffers, so their sizes are only remembered.


@tool(0xCB04)
def set_buf_dims(system: System, widest: Word, font_height: Word, font_reach: Word) -> None:
    system.data(QuickDraw).buffer_sizes = (widest, font_height, widest // 2, font_reach)


@tool(0xCC04)
def force_buf_dims(system: System, widest: Word, font_height: Word, font_reach: Word) -> None:
    set_buf_dims(system, widest, font_height, font_reach)


@tool(0xCD04)
def save_buf_dims(system: System, result: Pointer) -> None:
    system.memory.write(result, recorder.words(*system.data(QuickDraw).buffer_sizes))


@tool(0xCE04)
def restore_buf_dims(system: System, sizes: Pointer) -> None:
    system.data(QuickDraw).buffer_sizes = struct.unpack("<4H", system.memory.read(sizes, 8))


@tool(0xD704)
def inflate_text_buffer(system: System, font_reach: Word, font_height: Word) -> None:
    widest, height, _, reach = system.data(QuickDraw).buffer_sizes
    set_buf_dims(system, widest, max(height, font_height), max(reach, font_reach))
