"""The video registers, counters and interrupts of the VGC and the Mega II, and the border."""

from typing import Annotated

from machines.core.board import NEVER, Board
from machines.core.jit import compiled, inline, table
from machines.core.picture import fill, from_12_bits, row
from machines.core.records import UNSAVED, Bytes, Longs, Record
from machines.iigs.switches import Io, MegaInterrupt, NewVideo, VgcInterrupt
from machines.iigs.timing import (
    BLANKING_CYCLES,
    CLOCK_RATE,
    FIRST_LINE,
    FRAME,
    LINE_CYCLES,
    LINES,
    SLOW_CYCLE,
    VERTICAL_BLANK_LINE,
    line_cycle,
    scan_line,
)

# The picture: Super Hi-Res within a border. A slow cycle is 16 of its pixels.
SCREEN_WIDTH, SCREEN_HEIGHT = 640, 200
LEFT, TOP = 32, 20
WIDTH, HEIGHT = SCREEN_WIDTH + 2 * LEFT, SCREEN_HEIGHT + 2 * TOP
CYCLE_WIDTH = 16
# The slow cycle of a frame at which its top left corner is shown.
CORNER = (LINES - TOP - FIRST_LINE) * LINE_CYCLES + BLANKING_CYCLES - LEFT // CYCLE_WIDTH

# In slow RAM.
PIXELS = 0x12000
CONTROL_BYTES = 0x19D00
PALETTES = 0x19E00
SCAN_INTERRUPT = 0x40  # in a line's control byte

QUARTER_SECOND_FRAMES = 16
GLYPH_HEIGHT = 8
DOTS = 560  # across the Apple II modes


COLOURS = table("I", map(from_12_bits, [
    0x000, 0xD03, 0x009, 0xD2D, 0x072, 0x555, 0x22F, 0x6AF,
    0x850, 0xF60, 0xAAA, 0xF98, 0x1D0, 0xFF0, 0x4F9, 0xFFF,
]))  # fmt: skip


class Video(Record):
    new_video: int = NewVideo.BANK_LATCH
    text_colours: int
    border: int
    monochrome: int
    language: int
    interrupts: int  # VGCINT
    mega_enables: int
    mega_flags: int
    next_drawing: Annotated[int, UNSAVED] = NEVER  # the cycle at which a line is to be drawn
    border_painted: Annotated[int, UNSAVED]  # up to this cycle
    # Rows of seven dots, leftmost in bit 0: ASCII, with MouseText for the control characters.
    font: Annotated[Bytes, 128 * GLYPH_HEIGHT, UNSAVED]
    dots: Annotated[Bytes, DOTS + 4, UNSAVED]
    palette: Annotated[Longs, 16, UNSAVED]


@inline
def _vgc_is_interrupting(video: Video) -> bool:
    enabled = video.interrupts & (VgcInterrupt.SCAN_ENABLE | VgcInterrupt.SECOND_ENABLE)
    return video.interrupts >> 4 & enabled != 0


@inline
def is_interrupting(video: Video) -> bool:
    return _vgc_is_interrupting(video) or video.mega_flags & video.mega_enables != 0


@inline
def acknowledge_scan(video: Video) -> None:
    video.interrupts &= ~VgcInterrupt.SCAN


@inline
def begin_line(video: Video, slow_ram: Bytes, start: int, line: int) -> None:
    is_shown = video.new_video & NewVideo.SUPER_HIRES != 0 and line < SCREEN_HEIGHT
    if is_shown and slow_ram[CONTROL_BYTES + line] & SCAN_INTERRUPT:
        video.interrupts |= VgcInterrupt.SCAN
    if line == VERTICAL_BLANK_LINE:
        is_quarter = start // FRAME % QUARTER_SECOND_FRAMES == 0
        due = MegaInterrupt.VBL | is_quarter * MegaInterrupt.QUARTER
        video.mega_flags |= due & video.mega_enables
        if start % CLOCK_RATE < FRAME and video.interrupts & VgcInterrupt.SECOND_ENABLE:
            video.interrupts |= VgcInterrupt.SECOND


@inline
def _counters(cycles: int) -> int:
    """Nine bits that count from $0FA to $1FF, then seven that count 0 and $40 to $7F."""
    line, cycle = scan_line(cycles), line_cycle(cycles)
    vertical = line + 0x100 if line < 0x100 else line + 0x100 - LINES
    return vertical << 7 | (cycle + 0x3F if cycle else 0)


@compiled
def peek(video: Video, cycles: int, port: int) -> int:
    match port:
        case Io.MONOCOLOR:
            return video.monochrome
        case Io.TBCOLOR:
            return video.text_colours
        case Io.VGCINT:
            return video.interrupts | _vgc_is_interrupting(video) * VgcInterrupt.ANY
        case Io.NEWVIDEO:
            return video.new_video
        case Io.LANGSEL:
            return video.language
        case Io.VERTCNT:
            return _counters(cycles) >> 8
        case Io.HORIZCNT:
            return _counters(cycles) & 0xFF
        case Io.INTEN:
            return video.mega_enables
    return 0


@compiled
def write(video: Video, port: int, value: int) -> None:
    flags = VgcInterrupt.SCAN | VgcInterrupt.SECOND
    match port:
        case Io.MONOCOLOR:
            video.monochrome = value & 0x80
        case Io.TBCOLOR:
            video.text_colours = value
        case Io.VGCINT:
            video.interrupts = video.interrupts & flags | value & 7
        case Io.NEWVIDEO:
            video.new_video = value
        case Io.LANGSEL:
            video.language = value & 0xF8
        case Io.SCANINT:
            video.interrupts &= value | ~flags
        case Io.INTEN:
            video.mega_enables = value & 0x1F


@compiled
def paint_border(video: Video, board: Board, until: int) -> None:
    """Wherever the beam has been in this frame since the last time."""
    origin = (until - 1) // FRAME * FRAME // SLOW_CYCLE + CORNER
    first, end = max(video.border_painted // SLOW_CYCLE - origin, 0), until // SLOW_CYCLE - origin
    video.border_painted, colour = until, COLOURS[video.border & 15]
    if not board.picture.enabled:
        return
    for y in range(first // LINE_CYCLES, min(end // LINE_CYCLES + 1, HEIGHT)):
        left = max(0, min((first - y * LINE_CYCLES) * CYCLE_WIDTH, WIDTH))
        right = max(left, min((end - y * LINE_CYCLES) * CYCLE_WIDTH, WIDTH))
        pixels = row(board.picture, y)
        if TOP <= y < TOP + SCREEN_HEIGHT:
            fill(pixels[min(left, LEFT) : min(right, LEFT)], colour)
            left, right = max(left, WIDTH - LEFT), max(right, WIDTH - LEFT)
        fill(pixels[left:right], colour)


@inline
def set_border(video: Video, board: Board, colour: int) -> None:
    if colour != video.border:
        paint_border(video, board, board.cycles)
        video.border = colour
