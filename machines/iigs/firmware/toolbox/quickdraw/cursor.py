"""The cursor. As on the real machine it is drawn into screen memory, over bytes that it saves."""

import functools
import struct
from dataclasses import dataclass, field

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox import dispatcher
from machines.iigs.firmware.toolbox.calls import (
    Pointer,
    System,
    SystemData,
    on_tick,
    routine,
    tool,
)
from machines.iigs.firmware.toolbox.quickdraw import art
from machines.iigs.firmware.toolbox.quickdraw.geometry import NO_RECT, Point, Rect
from machines.iigs.firmware.toolbox.quickdraw.records import (
    SCREEN,
    SCREEN_HEIGHT,
    SCREEN_ROW_BYTES,
    SCREEN_SIZE,
    QuickDraw,
    is_640,
    read_point,
    screen_rect,
)
from machines.iigs.firmware.toolbox.sets import ToolSet

_HEADER = struct.Struct("<2H")  # the height, and the width in words
_BLACK, _WHITE, _INVERTED, _HOT = "#", "o", "x", "@"


@dataclass
class Cursor(SystemData):
    record: int = 0
    level: int = -1  # it is hidden below zero
    is_obscured: bool = False
    shields: int = 0
    place: tuple[int, int] = (0, 0)
    mouse: tuple[int, int] = (-1, -1)  # where the host's was last seen
    standard: dict[str, int] = field(default_factory=dict)
    # While it is on the screen: its pixels, and each row's offset with the bytes before and after.
    covers: tuple[int, int, int, int] = NO_RECT
    rows: list[tuple[int, bytes, bytes]] = field(default_factory=list)


def _uncovered(now: bytes, under: bytes, drawn: bytes) -> bytes:
    """What the program has since written there itself stays."""
    if now == drawn:
        return under
    return bytes(u if n == d else n for n, u, d in zip(now, under, drawn, strict=True))


def _erase(system: System, cursor: Cursor) -> None:
    memory, screen = system.memory, system.data(QuickDraw).screen
    for at, under, drawn in cursor.rows:
        memory.write(screen + at, _uncovered(memory.read(screen + at, len(under)), under, drawn))
    cursor.rows, cursor.covers = [], NO_RECT


def _draw(system: System, cursor: Cursor) -> None:
    if cursor.level < 0 or cursor.is_obscured or cursor.shields or not cursor.record:
        return
    memory, screen = system.memory, system.data(QuickDraw).screen
    height, words = _HEADER.unpack(memory.read(cursor.record, _HEADER.size))
    if not (0 < height <= SCREEN_HEIGHT and 0 < 2 * words <= SCREEN_ROW_BYTES):
        return
    size, depth = 2 * words * height, 2 if is_640(system) else 4
    hot = read_point(system, cursor.record + _HEADER.size + 2 * size)
    x, y = cursor.place[0] - hot.x, cursor.place[1] - hot.y
    column, shift = divmod(x * depth, 8)
    first, end = max(column, 0), min(column + 2 * words + 1, SCREEN_ROW_BYTES)
    if first >= end:
        return
    shape = _shifted(memory.read(cursor.record + _HEADER.size, 2 * size), 2 * words, shift)
    beyond, within = 8 * (column + 2 * words + 1 - end), (1 << 8 * (end - first)) - 1
    for row in range(max(-y, 0), min(height, SCREEN_HEIGHT - y)):
        at = (y + row) * SCREEN_ROW_BYTES + first
        under = memory.read(screen + at, end - first)
        bits = (int.from_bytes(under, "big") | shape[height + row] >> beyond) ^ shape[row] >> beyond
        drawn = (bits & within).to_bytes(end - first, "big")
        memory.write(screen + at, drawn)
        cursor.rows.append((at, under, drawn))
    cursor.covers = Rect(y, first * 8 // depth, y + height, end * 8 // depth)


@functools.lru_cache(maxsize=32)
def _shifted(data: bytes, row_bytes: int, shift: int) -> list[int]:
    """The image's rows and then the mask's, each a byte wider."""
    starts = range(0, len(data), row_bytes)
    return [int.from_bytes(data[at : at + row_bytes], "big") << 8 - shift for at in starts]


def _redraw(system: System, cursor: Cursor) -> None:
    _erase(system, cursor)
    _draw(system, cursor)


class Shield:
    """Within `with`, the cursor is off that rectangle of the screen."""

    def __init__(self, system: System, rect: Rect | None) -> None:
        self._system, self._cursor = system, system.data(Cursor)
        self._is_needed = rect is not None and rect.overlaps(Rect(*self._cursor.covers))

    def __enter__(self) -> None:
        if self._is_needed:
            _erase(self._system, self._cursor)

    def __exit__(self, *exception: object) -> None:
        if self._is_needed:
            _draw(self._system, self._cursor)


def bare_screen(system: System) -> bytearray:
    """The pixels without the cursor. Changes nothing."""
    screen = bytearray(system.machine.board.slow_ram[SCREEN & 0x1FFFF :][:SCREEN_SIZE])
    for at, under, drawn in system.peek_data(Cursor).rows:
        screen[at : at + len(under)] = _uncovered(bytes(screen[at : at + len(under)]), under, drawn)
    return screen


def mouse_location(system: System) -> Point:
    """The host's pointer, in global coordinates."""
    adb = system.machine.board.adb
    return Point(adb.pointer_x if is_640(system) else adb.pointer_x // 2, adb.pointer_y)


def move_cursor(system: System, place: Point) -> None:
    """It stays there until the host's pointer moves."""
    cursor, screen = system.data(Cursor), screen_rect(system)
    x, y = max(0, min(place.x, screen.right - 1)), max(0, min(place.y, screen.bottom - 1))
    cursor.mouse = mouse_location(system)
    if (x, y) != cursor.place:
        cursor.place, cursor.is_obscured = (x, y), False
        _redraw(system, cursor)


@on_tick(ToolSet.QUICKDRAW)
def follow_mouse(system: System) -> None:
    """The real one is moved by the Event Manager's mouse interrupts."""
    place = mouse_location(system)
    if place != system.data(Cursor).mouse and dispatcher.is_started(system, ToolSet.EVENT_MANAGER):
        move_cursor(system, place)


def standard_record(name: str, depth: int) -> bytes:
    rows = art.drawings("cursors.txt")[f"{name}{1280 // depth}"]
    words = (len(rows[0]) * depth + 15) // 16 + 1
    image = art.packed(rows, _BLACK + _HOT + _INVERTED, depth, 2 * words)
    mask = art.packed(rows, _BLACK + _HOT + _WHITE, depth, 2 * words)
    hot = next(Point(row.index(_HOT), y) for y, row in enumerate(rows) if _HOT in row)
    return _HEADER.pack(len(rows), words) + image + mask + hot.pack()


def set_standard_cursor(system: System, name: str) -> None:
    """ "arrow", "watch" or "beam"."""
    standard, depth = system.data(Cursor).standard, 2 if is_640(system) else 4
    key = f"{name}{depth}"
    if key not in standard:
        standard[key] = heap.allocate(system, standard_record(name, depth))
    set_cursor(system, standard[key])


def follow_mode(system: System) -> None:
    """After a change between 320 and 640 mode."""
    cursor = system.data(Cursor)
    cursor.mouse = (-1, -1)
    for key, record in list(cursor.standard.items()):
        if record == cursor.record:
            set_standard_cursor(system, key[:-1])
            return


def remove(system: System) -> None:
    cursor = system.data(Cursor)
    _erase(system, cursor)
    for record in cursor.standard.values():
        heap.free(system, record)
    system.forget(Cursor)


@tool(0x8E04, cycles=3000)
def set_cursor(system: System, record: Pointer) -> None:
    cursor = system.data(Cursor)
    cursor.record = record
    _redraw(system, cursor)


@tool(0x8F04)
def get_cursor_adr(system: System) -> Pointer:
    return system.data(Cursor).record


@tool(0x9004, cycles=1500)
def hide_cursor(system: System) -> None:
    cursor = system.data(Cursor)
    cursor.level -= 1
    _erase(system, cursor)


@tool(0x9104, cycles=2500)
def show_cursor(system: System) -> None:
    cursor = system.data(Cursor)
    cursor.level = min(cursor.level + 1, 0)
    if not cursor.rows:
        _draw(system, cursor)


@tool(0x9204)
def obscure_cursor(system: System) -> None:
    cursor = system.data(Cursor)
    cursor.is_obscured = True
    _erase(system, cursor)


@tool(0xCA04, cycles=3000)
def init_cursor(system: System) -> None:
    cursor = system.data(Cursor)
    cursor.level, cursor.is_obscured = 0, False
    set_standard_cursor(system, "arrow")


@tool(0x0A12, cycles=3000)
def wait_cursor(system: System) -> None:
    set_standard_cursor(system, "watch")


@tool(0x1312, cycles=3000)
def i_beam_cursor(system: System) -> None:
    set_standard_cursor(system, "beam")


@tool(0xB604)
def set_int_use(system: System, uses_interrupts: bool) -> None:
    """Our cursor never needs scan-line interrupts."""


@routine
def shield_cursor(system: System) -> None:
    cursor = system.data(Cursor)
    cursor.shields += 1
    _erase(system, cursor)


@routine
def unshield_cursor(system: System) -> None:
    cursor = system.data(Cursor)
    cursor.shields = max(cursor.shields - 1, 0)
    _redraw(system, cursor)
