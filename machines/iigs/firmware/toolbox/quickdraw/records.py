"""QuickDraw's records in guest memory, what it remembers itself, and its values on the stack."""

import enum
import struct
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, TypeAlias

from machines.core.structures import Field, Structure
from machines.iigs.firmware.system import heap
from machines.iigs.firmware.system.records import (
    Raw,
    Record,
    integer,
    long,
    long_integer,
    pointer,
    word,
)
from machines.iigs.firmware.toolbox.calls import CallError, Passed, System, SystemData
from machines.iigs.firmware.toolbox.quickdraw.geometry import Point, Rect
from machines.iigs.firmware.toolbox.quickdraw.pixels import PATTERN_SIZE
from machines.iigs.firmware.toolbox.quickdraw.regions import LARGEST, Region
from machines.iigs.memory import ADDRESS_MASK

SCREEN = 0xE12000
SHADOW_SCREEN = 0x012000
SCREEN_ROW_BYTES = 160
SCREEN_HEIGHT = 200
SCREEN_SIZE = SCREEN_ROW_BYTES * SCREEN_HEIGHT
MODE_640 = 0x80  # in a scan-line control byte, or SCB
MASK_SIZE = 8
FULL_MASK = b"\xff" * MASK_SIZE
GREY_MASK = b"\x55\xaa" * (MASK_SIZE // 2)
BLACK, WHITE = bytes(PATTERN_SIZE), b"\xff" * PATTERN_SIZE

_LOC_INFO = struct.Struct("<HIH")


class Error(enum.IntEnum):
    ALREADY_STARTED = 0x0401
    NOT_STARTED = 0x0403
    SCREEN_RESERVED = 0x0410
    UNEQUAL_DEPTHS = 0x0420
    REGION_ALREADY_OPEN = 0x0430
    REGION_NOT_OPEN = 0x0431
    REGION_FULL = 0x0433
    POLYGON_ALREADY_OPEN = 0x0440
    POLYGON_NOT_OPEN = 0x0441
    POLYGON_TOO_BIG = 0x0442
    BAD_TABLE_NUMBER = 0x0450
    BAD_COLOUR_NUMBER = 0x0451
    BAD_SCAN_LINE = 0x0452
    PICTURE_EMPTY = 0x1210
    PICTURE_ALREADY_OPEN = 0x1211
    BAD_PICTURE = 0x1212
    BAD_PICTURE_OPCODE = 0x121F
    BAD_RECT = 0x1221
    BAD_MODE = 0x1222
    BAD_ICON_REQUEST = 0x1230
    BAD_STRING_FLAGS = 0x1231


class Verb(enum.IntEnum):
    FRAME = 0
    PAINT = 1
    ERASE = 2
    INVERT = 3
    FILL = 4


class LocInfo(NamedTuple):
    """A pixel map. `bounds` gives its top left pixel its coordinates."""

    scb: int
    image: int
    row_bytes: int
    bounds: Rect

    @classmethod
    def unpack(cls, data: bytes) -> "LocInfo":
        scb, image, row_bytes = _LOC_INFO.unpack_from(data)
        return cls(scb, image & ADDRESS_MASK, row_bytes, Rect.unpack(data, _LOC_INFO.size))

    def pack(self) -> bytes:
        return _LOC_INFO.pack(self.scb, self.image, self.row_bytes) + self.bounds.pack()

    @property
    def depth(self) -> int:
        return 2 if self.scb & MODE_640 else 4

    @property
    def is_screen(self) -> bool:
        return self.image in (SCREEN, SHADOW_SCREEN)


class PointField(Field):
    def __init__(self, at: int | None = None) -> None:
        super().__init__(4, at)

    def __get__(self, view: Structure, owner: type | None = None) -> Point:
        return Point.unpack(view._memory.read(view + self.offset, self.size))

    def __set__(self, view: Structure, point: Point) -> None:
        view._memory.write(view + self.offset, point.pack())


class RectField(Field):
    def __init__(self, at: int | None = None) -> None:
        super().__init__(8, at)

    def __get__(self, view: Structure, owner: type | None = None) -> Rect:
        return Rect.unpack(view._memory.read(view + self.offset, self.size))

    def __set__(self, view: Structure, rect: Rect) -> None:
        view._memory.write(view + self.offset, rect.pack())


class LocInfoField(Field):
    def __init__(self, at: int | None = None) -> None:
        super().__init__(16, at)

    def __get__(self, view: Structure, owner: type | None = None) -> LocInfo:
        return LocInfo.unpack(view._memory.read(view + self.offset, self.size))

    def __set__(self, view: Structure, location: LocInfo) -> None:
        view._memory.write(view + self.offset, location.pack())


class StoredPoint(Record):
    value = PointField()


class StoredRect(Record):
    value = RectField()


class GrafPort(Record):
    location = LocInfoField()
    scb = word(at=0)
    bounds = RectField(at=8)
    port_rect = RectField()
    clip_region = pointer()
    visible_region = pointer()
    back_pattern = Raw(PATTERN_SIZE)
    pen_state = Raw(50)
    pen = PointField(at=64)
    pen_size = PointField()
    pen_mode = word()
    pen_pattern = Raw(PATTERN_SIZE)
    pen_mask = Raw(MASK_SIZE)
    pen_level = integer()
    font = pointer()
    font_id = long()
    font_flags = word()
    text_size = word()
    text_face = word()
    text_mode = word()
    space_extra = long_integer()
    character_extra = long_integer()
    fore_colour = word()
    back_colour = word()
    open_picture = long()
    open_region = long()
    open_polygon = long()
    procedures = pointer()
    arc_rotation = word()
    user_field = long()
    system_field = long()


@dataclass
class QuickDraw(SystemData):
    owner: int = heap.SYSTEM_OWNER  # of the regions, polygons and pictures that it makes
    master_scb: int = 0
    screen: int = SCREEN
    reserved: tuple[int, ...] = ()  # the handles of screen memory
    direct_page: int = 0
    port: int = 0
    first_port: int = 0
    system_font: int = 0
    built_in_font: int = 0
    seed: int = 1
    buffer_sizes: tuple[int, ...] = (0, 0, 0, 0)
    tables: dict[str, int] = field(default_factory=dict)


def table(system: System, name: str, content: bytes) -> int:
    """The address of constant data, which is put into memory when a program first asks."""
    tables = system.data(QuickDraw).tables
    if name not in tables:
        tables[name] = heap.allocate(system, content)
    return tables[name]


def port(system: System) -> GrafPort:
    """The current one."""
    state = system.data(QuickDraw)
    if not state.first_port:
        raise CallError(Error.NOT_STARTED)
    return GrafPort(system.memory, state.port or _null_port(system, state))


def _null_port(system: System, state: QuickDraw) -> int:
    """After SetPort(NIL), nothing is drawn."""
    if "null port" not in state.tables:
        null = GrafPort(system.memory, table(system, "null port", bytes(GrafPort.SIZE)))
        null.copy_from(state.first_port)
        null.clip_region, null.visible_region = (new_region(system, Region()) for _ in range(2))
    return state.tables["null port"]


def is_640(system: System) -> bool:
    return system.data(QuickDraw).master_scb & MODE_640 != 0


def screen_rect(system: System) -> Rect:
    return Rect(0, 0, SCREEN_HEIGHT, 640 if is_640(system) else 320)


def screen_location(system: System) -> LocInfo:
    state = system.data(QuickDraw)
    return LocInfo(state.master_scb & 0xFF, state.screen, SCREEN_ROW_BYTES, screen_rect(system))


def read_point(system: System, address: int) -> Point:
    return Point.unpack(system.memory.read(address, 4))


def read_rect(system: System, address: int) -> Rect:
    return Rect.unpack(system.memory.read(address, 8))


def read_location(system: System, address: int) -> LocInfo:
    return LocInfo.unpack(system.memory.read(address, 16))


def sized_block(system: System, handle: int) -> bytes:
    """A region or polygon, which starts with its size. Programs make up handles to their own."""
    address = system.pointer(handle) if handle & ADDRESS_MASK else 0
    if not address:
        raise CallError(heap.Error.HANDLE)
    return system.memory.read(address, system.memory.word(address))


def read_region(system: System, handle: int) -> Region:
    return Region.unpack(sized_block(system, handle))


def write_region(system: System, handle: int, shape: Region | Rect) -> None:
    data = Region.of(shape).pack()
    if len(data) > LARGEST:
        raise CallError(Error.REGION_FULL)
    if heap.is_handle(system, handle) or len(data) > len(sized_block(system, handle)):
        heap.set_content(system, handle, data)
    else:
        system.memory.write(system.pointer(handle), data)


def new_region(system: System, shape: Region | Rect) -> int:
    return heap.store(system, Region.of(shape).pack(), system.data(QuickDraw).owner)


def point_of(value: int) -> Point:
    """From a long word, as points go over the stack and stand in event records."""
    return Point.unpack((value & 0xFFFFFFFF).to_bytes(4, "little"))


def long_of(point: Point) -> int:
    return int.from_bytes(point.pack(), "little")


def _bytes_at(size: int) -> Passed:
    return Passed("I", lambda system, address: system.memory.read(address, size))


# Parameters that arrive as values: from pointers, from a handle, and from the stack itself.
PointAt: TypeAlias = Annotated[Point, Passed("I", read_point)]
RectAt: TypeAlias = Annotated[Rect, Passed("I", read_rect)]
LocInfoAt: TypeAlias = Annotated[LocInfo, Passed("I", read_location)]
PatternAt: TypeAlias = Annotated[bytes, _bytes_at(PATTERN_SIZE)]
MaskAt: TypeAlias = Annotated[bytes, _bytes_at(MASK_SIZE)]
RegionIn: TypeAlias = Annotated[Region, Passed("I", read_region)]
PointValue: TypeAlias = Annotated[Point, Passed("I", lambda system, value: point_of(value))]
