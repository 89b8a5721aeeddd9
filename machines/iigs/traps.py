"""Why compiled code calls Python. Numbers up to $FF are the operands of WDM.

States hold programs that contain these numbers, so they never change. Lower ones do nothing,
since programs use them as breakpoints for other emulators and to skip a byte.
"""

from enum import IntEnum

FIRST_TRAP = 0x80  # the monitor and the slots' firmware: roms/iigs/firmware/traps.inc
FIRST_SYSTEM_TRAP = 0xA0  # the operating systems and tool sets
FIRST_GUEST_TRAP = 0xF0


class Trap(IntEnum):
    # For programs: roms/iigs/include/guest.inc.
    PRINT = 0xF0
    EXIT = 0xF1
    # For devices whose rare, intricate work is done in Python.
    ADB_COMMAND = 0x100
    TRACK = 0x101
    STOPPED = 0x102
