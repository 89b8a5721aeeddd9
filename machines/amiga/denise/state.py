"""Denise's registers and line buffers. `x` counts low-resolution pixels, as DIWSTRT does."""

from typing import Annotated

from machines.core.jit import inline
from machines.core.records import Bytes, Ints, Longs, Record, Words

# The picture is centred on the standard window, and has two pixels for each of `x`.
LEFT, RIGHT = 0x6D, 0x1D5
WIDTH = 2 * (RIGHT - LEFT)
COUNTER_FIRST, COUNTER_LAST = 0x02, 0x1C7  # a window edge outside these is never met
LINE = 576  # room for a word that begins at any position
MOST_CHANGES = 256
ODD_PLANES, EVEN_PLANES = 0b010101, 0b101010


@inline
def first_line(is_pal: bool) -> int:
    return 28 if is_pal else 22


@inline
def visible_lines(is_pal: bool) -> int:
    return 284 if is_pal else 240


class Sprite(Record):
    x: int  # of its first pixel
    attached: bool
    armed: bool
    data_a: int
    data_b: int
    passed: int  # it can no longer begin before this position


class Denise(Record):
    # What the shifters go by, which follows each write at once.
    plane_data: Annotated[Ints, 8]
    shifter_mode: int  # BPLCON0
    bplcon1: int
    latched: Annotated[Ints, 8]  # `plane_data` and `shifter_mode` as BPL1DAT was last written
    latched_mode: int
    waiting_since: Annotated[Ints, 2]  # for the odd and the even planes: an `x`, or 0 once taken
    clxcon: int
    clxdat: int
    sprites: Annotated[list[Sprite], 8]

    # What the colour stage goes by, as of the start of the line, and the writes since.
    bplcon0: int
    bplcon2: int
    hstart: int
    hstop: int
    window_open: bool
    palette: Annotated[Longs, 64]  # 0xRRGGBB; the second half is the first at half brightness
    entries: Annotated[Bytes, 64]  # the palette entry for each combination of planes
    is_mapped: bool  # unless each is the entry of its own number
    shades: Annotated[Longs, 256]  # and its colour, with room for any byte as an index
    change_count: int
    changes: Annotated[Ints, MOST_CHANGES]  # x << 32 | register << 16 | value

    # This line, by high-resolution pixel: a bit for each plane.
    first_load: int = LINE  # nothing but the background shows before the first word
    planes: Annotated[Bytes, 2 * LINE]
    # By low-resolution pixel: two bits for each sprite.
    sprites_start: int = LINE
    sprites_end: int
    sprite_pixels: Annotated[Words, LINE]
