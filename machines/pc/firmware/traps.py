"""Why compiled code calls Python. roms/pc/include/firmware.inc has the same numbers."""

from enum import IntEnum


class Trap(IntEnum):
    """States hold ROMs that use these, so they are only ever added to."""

    DISK = 1
    NO_BASIC = 2
    VIDEO_MODE = 3
    DOS_BOOT = 16
    DOS = 17
    RESUME = 18
    FINISHED = 19
    BREAK_RETURNED = 20
    READ_SECTORS = 21
    WRITE_SECTORS = 22
    STAY_RESIDENT = 23
    MOUSE = 24
    MOUSE_EVENT = 25
    DIVIDE_OVERFLOW = 26


# The board's own, past the nine bits of an ESC instruction.
FLOPPY_COMMAND = 0x200
EXIT_WITH_CODE = 0x300
