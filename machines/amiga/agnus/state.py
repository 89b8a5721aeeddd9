"""Agnus's registers and counters."""

from enum import IntEnum
from typing import Annotated

from machines.core.records import Bytes, Ints, Record

LINE_SLOTS = 227
NO_SLOT = 256  # past the end of any line
PLANES, SPRITES = 6, 8

# An entry of `Agnus.owners`.
PLANE = 0x07  # which bitplane is fetched, counted from 1
LAST_FETCH = 0x08  # and then its modulo is added
RESERVED = 0x10  # for refresh, disk, audio or a sprite


class Want(IntEnum):
    """What a sprite fetches on this line."""

    NOTHING = 0
    CONTROL = 1
    DATA = 2


class SpriteChannel(Record):
    pointer: int
    vstart: int
    vstop: int
    showing: bool
    wants: int
    # Where it last began, as line << 16 | low-resolution pixel, and in which frame.
    seen_at: int
    seen_in: int = -1


class Agnus(Record):
    v: int
    h: int  # the first slot of this line that the Copper and the blitter haven't had
    line_start: int  # in cycles
    line_slots: int = LINE_SLOTS
    long_frame: bool = True
    is_pal: bool = True
    wants_pal: bool = True  # from the next frame on
    began_long: bool = True
    is_woven: bool  # this frame is a field that lies between the lines of the last
    quiet_until: int  # before this slot only `owners` can keep the CPU waiting
    dmacon: int
    channels: int  # the bits of DMACON that are in force, given its master switch
    owners: Annotated[Bytes, NO_SLOT]

    bplcon0: int
    ddfstrt: int
    ddfstop: int
    vstart: int
    vstop: int
    window_open: bool  # vertically
    fetch_start: int = NO_SLOT
    fetch_end: int = NO_SLOT
    fetched: int  # slots of this line whose bitplane fetches are done
    plan: int = -1  # the settings for which `owners` holds a whole line's fetches
    plane_pointers: Annotated[Ints, 8]
    modulos: Annotated[Ints, 2]

    sprites_fetched: int  # of this line's 16 sprite slots
    sprites_wanting: bool
    sprite_event: int  # while none is wanting, the next line on which one could
    sprites: Annotated[list[SpriteChannel], SPRITES]


class CopperState(IntEnum):
    STOPPED = 0
    FETCH_FIRST = 1
    FETCH_SECOND = 2
    DECODE_WAIT = 3
    WAITING = 4
    LEAVE = 5  # a strobe takes two slots
    JUMP = 6


class Copper(Record):
    state: int
    wake: int = NO_SLOT  # it does nothing on this line before that slot
    pc: int
    first: int  # the instruction's two words
    second: int
    skipping: bool
    danger: bool
    next_list: int
    locations: Annotated[Ints, 2]


class Stage(IntEnum):
    IDLE = 0
    STARTING = 1
    WORKING = 2
    FINISHING = 3


class Channel(Record):
    pointer: int
    modulo: int
    data: int
    previous: int  # the word whose low bits are shifted into the next


class Blitter(Record):
    stage: int
    running: bool  # busy, with its DMA on
    pattern: int  # the slots left for this word, from bit 0 up to a last 1: set where it takes one
    word_pattern: int
    con0: int
    con1: int
    first_mask: int
    last_mask: int
    width: int = 1
    height: int = 1
    column: int
    rows_left: int
    # In the order of their registers.
    c: Channel
    b: Channel
    a: Channel
    d: Channel
    b_shifted: int
    carry: bool  # of a fill; in line mode, whether this row has its dot
    nonzero: bool
    is_holding: bool  # a result waits in `d.data` until the next word's sources are read
    held_address: int
