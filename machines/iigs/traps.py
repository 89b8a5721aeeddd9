"""Why compiled code calls Python. Numbers up to $FF are the operands of WDM.

States hold programs that contain these numbers, so they never change. Lower ones do nothing,
since programs use them as breakpoints for other emulators and to skip a byte.
"""

from enum import IntEnum

FIRST_TRAP = 0x80
FIRST_SYSTEM_TRAP = 0xA0
FIRST_GUEST_TRAP = 0xF0


class Trap(IntEnum):
    # The monitor and the slots' firmware: roms/iigs/firmware/traps.inc.
    COUT1 = 0x80
    COUTZ = 0x81
    STORADV = 0x82
    ADVANCE = 0x83
    BS = 0x84
    UP = 0x85
    CR = 0x86
    LF = 0x87
    SCROLL = 0x88
    VTABZ = 0x89
    HOME = 0x8A
    CLREOP = 0x8B
    CLREOL = 0x8C
    CLREOLZ = 0x8D
    START_TEXT = 0x8E
    PASCAL_WRITE = 0x8F
    SHOW_CURSOR = 0x90
    HIDE_CURSOR = 0x91
    BOOT = 0x92
    BLOCK_DEVICE = 0x93
    SMARTPORT = 0x94
    MOUSE = 0x95
    READ_BATTERY = 0x96
    WRITE_BATTERY = 0x97
    APPLY_BATTERY = 0x98
    READ_TIME = 0x99
    WRITE_TIME = 0x9A
    BREAK = 0x9B
    COUNT_BANKS = 0x9C
    # The operating systems and tool sets: roms/iigs/system/system.s.
    START_SYSTEM = 0xA0
    RESUME = 0xA1
    TOOL = 0xA2
    TOOL_FROM_GLUE = 0xA3
    USER_TOOL = 0xA4
    USER_TOOL_FROM_GLUE = 0xA5
    ROUTINE = 0xA6
    TICK = 0xA7
    GSOS_INLINE = 0xA8
    GSOS_STACK = 0xA9
    PRODOS8 = 0xAA
    PROGRAM_RETURNED = 0xAB
    LOAD_SEGMENT = 0xAC
    # For programs: roms/iigs/include/guest.inc.
    PRINT = 0xF0
    EXIT = 0xF1
    # For devices whose rare, intricate work is done in Python.
    ADB_COMMAND = 0x100
    TRACK = 0x101
    STOPPED = 0x102
