"""The system's own resources, which every search ends in."""

import functools
import struct

from machines.formats.apple import resources
from machines.formats.apple.resources import Resource, ResourceType
from machines.iigs.firmware.toolbox.quickdraw import cursor

SYSTEM_VERSION = 0x0601A000
I_BEAM = 0x07FF0001
_FOR_640_MODE = 0x0080


@functools.cache
def fork() -> bytes:
    version = struct.pack("<IH7p1p", SYSTEM_VERSION, 0, b"System", b"")
    i_beam = cursor.standard_record("beam", 2) + struct.pack("<H8x", _FOR_640_MODE)
    return resources.build(
        [
            Resource(ResourceType.VERSION, 1, 0, version),
            Resource(ResourceType.CURSOR, I_BEAM, 0, i_beam),
        ]
    )
