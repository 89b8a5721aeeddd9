"""Why compiled code calls Python. roms/msx/include/firmware.inc has the same numbers."""

from enum import IntEnum


class Trap(IntEnum):
    """States hold ROMs that use these, so they are only ever added to."""

    CONSOLE = 1
    NO_DEVICE = 2
    BASIC_CALL = 3
    SUBROM_CALL = 4
    BASIC_CARTRIDGE = 5
    NOTHING_STARTED = 6
    BASIC_DISK = 7
    MATH = 8
    DISK_INIT = 16
    START = 17
    BDOS = 18
    DSKIO = 19
    DSKCHG = 20
    GETDPB = 21
    FORMAT = 22
