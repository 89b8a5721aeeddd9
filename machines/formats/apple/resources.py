"""The IIGS's resource fork: a header, a map, and resources by type and ID."""

import enum
import struct
from collections.abc import Iterable
from dataclasses import dataclass, field

from machines.core.errors import BadFile

HEADER = struct.Struct("<III128s")  # version, the map's offset and size, the application's memo
MAP = struct.Struct("<IHIIHHHIIHH")
FREE_BLOCK = struct.Struct("<II")
REFERENCE = struct.Struct("<HIIHII")
_FREE_BLOCKS = 10
_NO_END = 0xFFFFFFFF


class ResourceType(enum.IntEnum):
    ICON = 0x8001
    PICTURE = 0x8002
    CONTROL_LIST = 0x8003
    CONTROL_TEMPLATE = 0x8004
    C1_INPUT_STRING = 0x8005
    PASCAL_STRING = 0x8006
    STRING_LIST = 0x8007
    MENU_BAR = 0x8008
    MENU = 0x8009
    MENU_ITEM = 0x800A
    TEXT_FOR_LE_TEXT_BOX2 = 0x800B
    CONTROL_DEF_PROC = 0x800C
    CONTROL_COLOR_TABLE = 0x800D
    WINDOW_PARAM1 = 0x800E
    WINDOW_PARAM2 = 0x800F
    WINDOW_COLOR = 0x8010
    TEXT_BLOCK = 0x8011
    STYLE_BLOCK = 0x8012
    TOOL_STARTUP = 0x8013
    RESOURCE_NAME = 0x8014
    ALERT_STRING = 0x8015
    TEXT = 0x8016
    CODE_RESOURCE = 0x8017
    TWO_RECTS = 0x801A
    LIST_REF = 0x801C
    C_STRING = 0x801D
    ERROR_STRING = 0x8020
    WORD_STRING = 0x8022
    C1_OUTPUT_STRING = 0x8023
    SOUND_SAMPLE = 0x8024
    TE_RULER = 0x8025
    CURSOR = 0x8027
    ITEM_STRUCT = 0x8028
    VERSION = 0x8029
    COMMENT = 0x802A
    BUNDLE = 0x802B
    FINDER_PATH = 0x802C
    RECT_LIST = 0xC001
    PRINT_RECORD = 0xC002
    FONT = 0xC003


@dataclass(frozen=True)
class Resource:
    type: int
    id: int
    attributes: int
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Reference:
    """Where a fork keeps a resource."""

    type: int
    id: int
    offset: int
    attributes: int
    size: int

    def read(self, fork: bytes) -> Resource:
        return Resource(
            self.type, self.id, self.attributes, fork[self.offset : self.offset + self.size]
        )


def is_iigs_fork(fork: bytes) -> bool:
    """A Macintosh's starts with the offset of its data, where the IIGS has version 0."""
    return fork.startswith(bytes(4))


def references(fork: bytes) -> list[Reference]:
    if not fork:
        return []
    damaged = BadFile("the resource map points outside its fork; find another copy")
    try:
        _, start, _, _ = HEADER.unpack_from(fork)
        *_, to_index, _, _, _, used, _, _ = MAP.unpack_from(fork, start)
    except struct.error:
        raise damaged from None
    index = fork[start + to_index :][: used * REFERENCE.size]
    if len(index) < used * REFERENCE.size:
        raise damaged
    found = [Reference(*fields[:-1]) for fields in REFERENCE.iter_unpack(index) if fields[0]]
    if any(reference.size and reference.offset + reference.size > len(fork) for reference in found):
        raise damaged
    return found


def build(resources: Iterable[Resource], memo: bytes = b"") -> bytes:
    ordered = sorted(resources, key=lambda resource: (resource.type, resource.id))
    to_index = MAP.size + _FREE_BLOCKS * FREE_BLOCK.size + 4
    # The index ends with an unused reference.
    size = to_index + (len(ordered) + 1) * REFERENCE.size
    place, index = HEADER.size + size, b""
    for resource in ordered:
        length = len(resource.data)
        index += REFERENCE.pack(resource.type, resource.id, place, resource.attributes, length, 0)
        place += length
    head = MAP.pack(
        0, 0, HEADER.size, size, to_index, 0, 0, len(ordered) + 1, len(ordered), _FREE_BLOCKS, 1
    )
    head += FREE_BLOCK.pack(place, _NO_END - place)
    whole_map = (head.ljust(to_index, b"\0") + index).ljust(size, b"\0")
    return HEADER.pack(0, HEADER.size, size, memo) + whole_map + b"".join(r.data for r in ordered)
