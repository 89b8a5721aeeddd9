"""The chip's record. Times are in ticks of its 21.48 MHz clock since power-on."""

from typing import Annotated

from machines.core.board import NEVER
from machines.core.records import UNSAVED, Bytes, Longs, Record, Words

TICKS_PER_CYCLE = 6
TICKS_PER_PIXEL = 4
TICKS_PER_LINE = 1368
DISPLAY_TICK = 258  # where the first pixel is, counted from the horizontal sync

VRAM_SIZE = 0x20000
DISPLAY_WIDTH = 256
BORDER = 12
PICTURE_WIDTH = DISPLAY_WIDTH + 2 * BORDER  # 4:3, with pixels of 8:7
PICTURE_HEIGHT = 240

SPRITES = 32
MOST_SPRITES_ON_LINE = 8
INDEX_PITCH = 16


class Beam(Record):
    now: int  # everything has been done up to here
    line: int  # since the vertical sync
    line_start: int
    frame_start: int
    pal: bool  # this frame's
    interlaced: bool
    odd_field: bool
    vertical_adjust: int
    first_line: int  # of the display period
    in_display: bool
    # What happens within a line, and the soonest of these and the line's end
    latch_at: int = NEVER
    display_at: int = NEVER
    border_at: int = NEVER
    match_at: int = NEVER
    next_step: int


class Command(Record):
    sx: int
    sy: int
    dx: int
    dy: int
    nx: int
    ny: int
    colour: int
    argument: int
    opcode: int
    logic: int

    phase: int
    due: int  # the next access takes the first free slot from here on
    source_x: int
    destination_x: int
    columns_left: int
    error: int  # of a line
    source: int  # the byte or pixel in hand
    destination: int
    cpu_done: bool  # CLR has been written or read since the last transfer
    transfer_ready: bool
    border_found: bool


class Sprite(Record):
    """One line of one sprite."""

    x: int
    pixels: int  # the leftmost is bit 31
    colour: int  # with its flags


class Sprites(Record):
    """Which sprites are on which line, as derived from the attribute table."""

    indexed: bool
    watched_block: int  # a write here outdates the index
    last_examined: int
    counts: Annotated[Bytes, 256]
    numbers: Annotated[Bytes, 256 * INDEX_PITCH]
    count: int  # on the beam's line
    on_line: Annotated[list[Sprite], MOST_SPRITES_ON_LINE]


class Canvas(Record):
    """How far the frame is drawn."""

    x: int
    wide: bool  # a line of this frame has 512 pixels
    colours_ready: bool
    colours: Annotated[Longs, 16]  # where colour 0 may show the backdrop
    odd_colours: Annotated[Longs, 16]  # GRAPHIC 5 has another backdrop for every other pixel
    solid_colours: Annotated[Longs, 16]  # for sprites and blinking text
    even_border: int
    odd_border: int
    scratch: Annotated[Longs, 2 * PICTURE_WIDTH]


class V9938(Record):
    tms9918: Annotated[bool, UNSAVED]
    pal: Annotated[bool, UNSAVED]  # which TMS9918 it is; a V9938 has a register for this
    next_event: int  # in CPU cycles
    interrupt: bool

    registers: Annotated[Bytes, 32]
    palette: Annotated[Words, 16]  # 0x0GRB
    status: int  # S#0
    line_matched: bool
    collision_x: int
    collision_y: int
    blink_on: bool
    blink_frames: int  # until it changes; 0 if it won't

    # Taken from the registers once a line
    mode: int
    display_on: bool
    horizontal_adjust: int
    slot_pattern: int

    latch: int  # the first of two bytes
    control_latched: bool
    palette_latched: bool
    address: int  # its low 14 bits
    data: int  # read ahead, or waiting to be written
    cpu_request: int
    cpu_slot: int

    beam: Beam
    command: Command
    sprites: Annotated[Sprites, UNSAVED]
    canvas: Annotated[Canvas, UNSAVED]
    vram: Annotated[Bytes, VRAM_SIZE]  # in the order of the RAM chips: see `vram.physical`
