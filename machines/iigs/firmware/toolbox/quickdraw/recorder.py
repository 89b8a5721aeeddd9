"""Adds what is drawn to the port's open picture, in the format of Technical Note 46."""

import enum
import struct
from dataclasses import dataclass, field

from machines.iigs.firmware.system import heap
from machines.iigs.firmware.toolbox.calls import System, SystemData
from machines.iigs.firmware.toolbox.quickdraw.records import GrafPort, sized_block

VERSION = 0x8211
SAME = 8  # added to a shape's opcode: the rectangle, polygon or region is the last one again


class Opcode(enum.IntEnum):
    """A shape's has a Verb added."""

    NOTHING = 0x00
    CLIP = 0x01
    FILL_PATTERN = 0x0A
    OVAL_SIZE = 0x0B
    ORIGIN = 0x0C
    VERSION = 0x11
    LINE = 0x20
    LINE_FROM = 0x21
    SHORT_LINE = 0x22
    SHORT_LINE_FROM = 0x23
    LONG_TEXT = 0x28
    TEXT_ACROSS = 0x29
    TEXT_DOWN = 0x2A
    TEXT_NEARBY = 0x2B
    VERY_LONG_TEXT = 0x2C
    RECT = 0x30
    ROUND_RECT = 0x40
    OVAL = 0x50
    ARC = 0x60
    POLYGON = 0x70
    REGION = 0x80
    PIXELS = 0x90
    MASKED_PIXELS = 0x91
    COMMENT = 0xA1


# The opcodes that set a field of the port, and its size.
SETTINGS = {
    0x02: ("back_pattern", 32),
    0x03: ("font_id", 4),
    0x04: ("text_face", 2),
    0x05: ("text_mode", 2),
    0x06: ("space_extra", 4),
    0x07: ("pen_size", 4),
    0x08: ("pen_mode", 2),
    0x09: ("pen_pattern", 32),
    0x0D: ("text_size", 2),
    0x0E: ("fore_colour", 2),
    0x0F: ("back_colour", 2),
    0x12: ("character_extra", 4),
    0x13: ("pen_mask", 8),
    0x14: ("arc_rotation", 2),
    0x15: ("font_flags", 2),
}


@dataclass
class OpenPictures(SystemData):
    """For each, the settings that it has so far, by opcode."""

    settings: dict[int, dict[int, bytes]] = field(default_factory=dict)


def words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}H", *(number & 0xFFFF for number in numbers))


def append(system: System, picture: int, data: bytes) -> None:
    size = heap.size_of(system, picture)
    heap.resize(system, picture, size + len(data), despite_lock=True)
    system.memory.write(system.pointer(picture) + size, data)


def record(
    system: System, port: GrafPort, opcode: int, data: bytes, more: dict[int, bytes] | None = None
) -> None:
    """After whichever of the port's settings, and of `more`, have changed."""
    picture = port.open_picture
    known = system.data(OpenPictures).settings.get(picture)
    if known is None:
        return
    settings = {int(Opcode.CLIP): sized_block(system, port.clip_region), **(more or {})}
    for number, (name, size) in SETTINGS.items():
        settings[number] = system.memory.read(port.address_of(name), size)
    changes = [words(number) + now for number, now in settings.items() if known.get(number) != now]
    known.update(settings)
    append(system, picture, b"".join(changes) + words(opcode) + data)
