"""The CGA's registers and counters. Time is in dots, which are ticks of the crystal."""

from enum import IntEnum
from typing import Annotated

from machines.core.jit import inline
from machines.core.records import UNSAVED, Bytes, Record

VRAM_SIZE = 0x4000
FONT_SIZE = 256 * 8
LONGEST_LINE = 1024  # dots; the monitor then starts the next without a sync pulse


class Register(IntEnum):
    """The 6845's."""

    HORIZONTAL_TOTAL = 0
    HORIZONTAL_DISPLAYED = 1
    HORIZONTAL_SYNC_POSITION = 2
    SYNC_WIDTH = 3
    VERTICAL_TOTAL = 4
    VERTICAL_TOTAL_ADJUST = 5
    VERTICAL_DISPLAYED = 6
    VERTICAL_SYNC_POSITION = 7
    INTERLACE_MODE = 8
    MAXIMUM_SCAN_LINE = 9
    CURSOR_START = 10
    CURSOR_END = 11
    START_ADDRESS_HIGH = 12
    START_ADDRESS_LOW = 13
    CURSOR_HIGH = 14
    CURSOR_LOW = 15
    LIGHT_PEN_HIGH = 16
    LIGHT_PEN_LOW = 17


class Mode(IntEnum):
    FAST_CLOCK = 0x01  # 80 columns
    GRAPHICS = 0x02
    NO_COLOUR_BURST = 0x04
    VIDEO_ENABLE = 0x08
    ONE_BIT_PIXELS = 0x10
    BLINK = 0x20


class Crtc(Record):
    registers: Annotated[Bytes, 32]
    selected: int
    column: int
    row: int
    scan_line: int
    adjust_lines: int  # left before the frame ends
    address: int  # of the line's first character
    next_row_address: int
    showing_columns: bool
    showing_rows: bool
    sync_lines: int  # left of the vertical pulse
    in_cursor_lines: bool


class Monitor(Record):
    """The beam, counted from the sync pulses."""

    x: int
    y: int
    flyback_due: bool
    overflowed: bool  # in this frame, something was displayed outside the usual 640 by 200
    frames_unchanged: int
    shows_overscan: bool
    always_overscan: Annotated[bool, UNSAVED]
    is_composite: Annotated[bool, UNSAVED]
    line: Annotated[Bytes, LONGEST_LINE + 16, UNSAVED]  # RGBI colours


class Cga(Record):
    time: int
    mode: int
    colour_select: int
    blink_count: int
    light_pen_latched: bool
    crtc: Crtc
    monitor: Monitor
    font: Annotated[Bytes, FONT_SIZE, UNSAVED]


@inline
def character_dots(cga: Cga) -> int:
    return 8 if cga.mode & Mode.FAST_CLOCK else 16


@inline
def register_pair(crtc: Crtc, high: int) -> int:
    return crtc.registers[high] << 8 | crtc.registers[high + 1]


@inline
def access_delay(now: int) -> int:
    """The CPU waits for its slot in each 16 dots: three to eight cycles at 4.77 MHz."""
    return 24 - (now + 8 & 15)
