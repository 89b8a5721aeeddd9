"""What the ROM itself asks of Python: the first vectors of the catalogue's part "rom"."""

from enum import IntEnum


class Trap(IntEnum):
    """States hold ROMs that use these, so they are only ever added to."""

    RESUME = 0
    COLD_START = 1
    BOOT = 2
    START_DOS = 3
    CRASH = 4
    TASK_ENDED = 5
    RUN_SHELL = 6
    TIMER_DUE = 7
    NEXT_INPUT_EVENT = 8
    INTUITION_EVENTS = 9
    AUDIO_INTERRUPT = 10
    PACKET = 11
    BCPL_CALL = 12
    BOOT_FAILED = 13
